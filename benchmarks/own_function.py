"""Time a student's `ask` beside a bare function that looks the pair up in a set."""

import random
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import cclust_viz as cv

Ask = Callable[[str, str], bool]


def best(*works: Callable[[], object]) -> list[float]:
    """Return the shortest time of each function. They take turns, since the machine's speed drifts."""
    turns = [[timeit.timeit(work, number=1) for work in works] for _ in range(25)]
    return [min(times) for times in zip(*turns, strict=True)]


def compare(name: str, graph: cv.Graph) -> None:
    """Print the time of one query on this graph, for queries by pivot and for queries at random."""
    names = graph.nodes
    rng = random.Random(0)
    similar = {(names[u], names[v]) for pair in graph.edges.tolist() for u, v in (pair, pair[::-1])}
    pairs = [rng.sample(names, 2) for _ in range(100_000)]

    def bare(u: str, v: str) -> bool:
        return (u, v) in similar

    def by_pivot(nodes: list[str], ask: Ask, _: Any) -> list[Any]:
        for turn in range(100_000 // len(nodes)):
            pivot, *others = nodes[turn % len(nodes) :] + nodes[: turn % len(nodes)]
            [ask(pivot, v) for v in others]
        return []

    def at_random(nodes: list[str], ask: Ask, _: Any) -> list[Any]:
        for u, v in pairs:
            ask(u, v)
        return []

    for algorithm in by_pivot, at_random:
        ours, theirs = best(partial(cv.run, graph, algorithm), partial(algorithm, names, bare, None))
        print(f"{name}, {algorithm.__name__}: {ours * 1e4:.0f} ns a query, {ours / theirs:.1f} times bare")


if __name__ == "__main__":
    compare("karate", cv.load("karate"))
    compare("citations", cv.load("citations", n=1879))
    compare("20,000 nodes", cv.cliques([20] * 1000, noise=0.1))
