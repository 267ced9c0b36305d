"""Worked answers to lab.ipynb. `cclust-viz --with docs/lab_answers.py` steps through them."""

import math


def kwik(nodes, ask, rng):
    while nodes:
        pivot, *others = nodes
        cluster = [pivot] + [v for v in others if ask(pivot, v)]
        yield cluster
        nodes = [v for v in others if v not in cluster]


def thrifty(nodes, ask, rng):
    """It starts no round that it cannot finish."""
    while nodes and ask.left >= len(nodes) - 1:
        pivot, *others = nodes
        cluster = [pivot] + [v for v in others if ask(pivot, v)]
        yield cluster
        nodes = [v for v in others if v not in cluster]


def sampling(nodes, ask, rng):
    """ACC's sample, without its limit on the rounds."""
    while len(nodes) > 1:
        pivot, *others = nodes
        sample = [others[i] for i in rng.permutation(len(others))[: math.ceil(len(others) ** 0.5)]]
        cluster = [pivot] + [v for v in sample if ask(pivot, v)]
        if len(cluster) > 1:
            cluster += [v for v in others if v not in sample and ask(pivot, v)]
        yield cluster
        nodes = [v for v in others if v not in cluster]


def probing(nodes, ask, rng):
    """García-Soriano et al. (2020). A random similar pair is likely to lie in a large cluster."""
    misses = 0
    while len(nodes) > 1 and misses < len(nodes) ** 2:  # Without a budget, it must still end.
        pivot, friend = (nodes[i] for i in rng.integers(len(nodes), size=2))
        if pivot == friend or not ask(pivot, friend):
            misses += 1
            continue
        cluster = [pivot] + [v for v in nodes if v == friend or (v != pivot and ask(pivot, v))]
        yield cluster
        nodes, misses = [v for v in nodes if v not in cluster], 0
