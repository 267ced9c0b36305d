"""What the player says beside a run, against that run and the graph."""

import math
import re
from itertools import pairwise, product

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.algorithms.events import ResidualProbed
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.story import narration
from cclust_viz.story.assemble import lane_of
from cclust_viz.ui.run_controls import OPENING_GRAPH

GRAPHS = {
    "one node": cv.cliques([1]),
    "no edges": cv.cliques([1] * 5),
    "triangle": cv.load("triangle"),
    "5-cycle": EdgeGraph(5, [(node, (node + 1) % 5) for node in range(5)]),
    "clique": cv.cliques([7]),
    "star": cv.load("star"),
    "karate": cv.load("karate"),
}


def check_step(run, before, step):
    similar = run.graph.adjacency()
    left = run.labels >= before.placed
    wrong = [pair for kind in ("cut", "joined") for pair in step.pairs.get(kind, ())]
    if "in a bad triangle with the pivot" in step.sentence:
        pivot = step.nodes["pivot"].item()
        assert wrong
        assert all(
            sum(map(int, (similar[pivot, u], similar[pivot, v], similar[u, v]))) == 2 for u, v in wrong
        )
    if "the only other node" in step.sentence:
        assert ("which is similar" in step.sentence) == bool(len(step.pairs["plus"]))
    if step.cause is not None:
        said = re.search(r"(\d+) mistake", step.sentence)
        assert (int(said[1]) if said else 0) == len(wrong)
    if "cannot miss" in step.sentence:
        strangers = (left & ~similar[step.nodes["pivot"].item()]).sum() - 1
        assert strangers < step.queries - before.queries
    if "a larger α" in step.sentence:
        assert run.alpha < 1
    if "at most 2T" in step.banner:
        limit = float(re.search(r"2T = ([\d.]*\d)", step.sentence)[1])
        assert math.comb(left.sum(), 2) <= limit + 0.5
    if step.question and step.question.prompt.endswith("similar one?"):
        assert (step.question.answer == 0) == bool(len(step.pairs["plus"]))


@pytest.mark.parametrize("name", GRAPHS)
def test_each_step_says_what_happened(name):
    graph = GRAPHS[name]
    options = product(["kwikcluster", "acc", "access"], [0, 0.6, 1], [None, 0, 2 * graph.n], range(4))
    for algorithm, alpha, budget, seed in options:
        run = cv.run(graph, algorithm, alpha=alpha, budget=budget, seed=seed)
        steps = lane_of(run).steps
        for before, step in pairwise(steps):
            check_step(run, before, step)


def test_the_chance_of_a_stop_is_given_only_if_the_budget_can_pay_for_every_probe():
    graph = GRAPHS["karate"]
    asked = set()
    for budget, seed in product(range(1, 14), range(4)):
        run = cv.run(graph, "access", alpha=0.5, budget=budget, seed=seed)
        assert isinstance(run.events[0], ResidualProbed)
        asks = lane_of(run).steps[1].question is not None
        assert asks == (budget >= run.events[0].allowed)
        asked.add(asks)
    assert asked == {True, False}


def test_a_tiny_chance_of_a_miss_is_not_called_none():
    sentence, question = narration.sample("A", 900, 1999, 1000, 450)
    assert "misses with probability under 1%" in sentence
    assert question.odds.endswith("over 99%.")
    assert narration.probe_miss_chance(100, 90, 7000) > 0 == narration.probe_miss_chance(100, 100, 3)


@pytest.mark.parametrize(
    ("name", "hub", "most"),
    [
        ("karate", "0", 0.5),
        ("karate", "33", 0.5),
        ("florentine", "Medici", 0.1),
        ("les-miserables", "Valjean", 0.5),
    ],
)
def test_the_hubs_to_watch_have_neighbours_that_are_mostly_strangers(name, hub, most):
    graph = cv.load(name)
    similar = graph.adjacency()
    around = similar[graph.nodes.index(hub)]
    assert around.sum() >= np.sort(similar.sum(axis=1))[-2]
    assert similar[np.ix_(around, around)].sum() / 2 < most * math.comb(around.sum(), 2)


@pytest.mark.parametrize(("name", "largest", "share"), [("gym", 7, 0.9), ("cora", 3, 0.5)])
def test_the_large_clusters_to_watch_hold_most_similar_pairs(name, largest, share):
    graph = cv.load(name)
    sizes = np.sort(np.bincount(cv.run(graph, "kwikcluster").labels))[-largest:]
    assert sum(math.comb(size, 2) for size in sizes) > share * graph.m


def test_the_run_that_opens_step_is_typical_and_saves_a_third_of_the_queries():
    graph = cv.load(OPENING_GRAPH)
    alpha = GALLERY[OPENING_GRAPH].alpha
    acc = [cv.run(graph, alpha=alpha, seed=seed) for seed in range(200)]
    kwikcluster = [cv.run(graph, "kwikcluster", seed=seed) for seed in range(200)]
    shares = [a.queries / k.queries for a, k in zip(acc, kwikcluster, strict=True)]
    assert np.median(shares) <= shares[0] < 2 / 3
    assert acc[0].cost == np.median([run.cost for run in acc]) == kwikcluster[0].cost
