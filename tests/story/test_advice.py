"""Each number and claim of the advice, against one found another way."""

import re
from itertools import combinations
from math import ceil, log, prod
from statistics import median_low

import numpy as np
import pytest
from hypothesis import given, settings

import cclust_viz as cv
from cclust_viz.algorithms.events import PivotChosen, Singleton
from cclust_viz.story import advice as module
from cclust_viz.story.advice import advice
from cclust_viz.words import amount, percent
from tests.strategies import cost_by_all_pairs, graphs, pivot_options

TWINS = cv.cliques([2] * 150 + [1] * 700)


def numbers(pattern, text):
    """The numbers that stand for each # in the pattern, or None if the text does not hold it."""
    found = re.search(pattern.replace("#", r"(\d+(?:,\d{3})*)"), text)
    return found and [int(number.replace(",", "")) for number in found.groups()]


def losses(run, network):
    """The similar pairs that lone pivots took with them, and those among the nodes that the stop left."""
    left, missed = set(run.graph.nodes), 0
    for event in run.events:
        if hasattr(event, "joined") or isinstance(event, Singleton):
            leaving = {run.graph.nodes[node] for node in [event.pivot, *getattr(event, "joined", [])]}
            left -= leaving
            missed += len(left & {*network[leaving.pop()]}) if len(leaving) == 1 else 0
    return missed, network.subgraph(left).number_of_edges(), len(left)


def check(run):
    graph, network, said = run.graph, run.graph.to_networkx(), advice(run)
    missed, stopped, left = losses(run, network)
    assert bool(said) == (missed + stopped > graph.m / 2)
    if not said:
        return
    why, remedy = said
    assert numbers("lost # of the # similar", why) == [missed + stopped, graph.m]
    assert numbers("# to missed samples", why) == ([missed] if missed else None)
    assert numbers("# to the stop", why) == ([stopped] if stopped else None)

    typical = median_low(degree for _, degree in network.degree if degree)
    others = graph.n - 1
    sample = ceil(round(others**run.alpha, 9))
    chance = prod(max(others - typical - drawn, 0) / (others - drawn) for drawn in range(sample))
    if odds := numbers("similar to # of the # other nodes. So its sample of #", why):
        assert odds == [typical, others, sample]
        assert any(
            f"misses with probability {percent(chance * nudge)}." in why for nudge in (1 - 1e-9, 1, 1 + 1e-9)
        )
    else:
        assert chance < 0.5 + 1e-9 or not missed
        assert missed <= stopped

    reason = run.events[-1].reason if stopped else None
    rounds = sum(isinstance(event, PivotChosen) for event in run.events)
    assert numbers("with # of the # nodes left", why) == ([left, graph.n] if stopped else None)
    assert numbers("only # round", why) == ([rounds] if reason == "round limit" else None)
    assert numbers("budget of # quer", why) == ([run.settings.budget] if reason == "budget" else None)
    caution = max(1, log(graph.n)) if run.settings.stop_test == "careful" else 1
    given_up = f"may give up about {amount(graph.n**2 / (caution * graph.n**run.alpha))} similar pairs"
    assert (given_up in why) == (reason in ("probe", "size test"))

    kwik = cv.run(graph, "kwikcluster", seed=run.seed)
    kept = sum(network.has_edge(*pair) for cluster in kwik.clusters for pair in combinations(cluster, 2))
    cost = cost_by_all_pairs(graph, kwik.clusters)
    assert numbers("keeps # of the # similar pairs? together, costs # and asks # quer", remedy) == [
        kept,
        graph.m,
        cost,
        kwik.queries,
    ]
    assert remedy.startswith("Without a budget") == (run.settings.budget is not None)
    assert ("no lower" in remedy) == (cost >= run.cost)
    assert ("loses the other similar pairs" in remedy) == (cost < run.cost and kept < graph.m / 2)
    assert kwik.blame["bad triangle"] == cost


@settings(max_examples=300)
@given(graphs(), pivot_options)
def test_every_number_is_true(graph, options):
    check(cv.run(graph, **options))


@pytest.mark.parametrize(
    ("graph", "options", "words"),
    [
        (TWINS, {}, "ACC may take only 32 rounds"),
        (TWINS, {"algorithm": "access"}, "by design"),
        (
            TWINS,
            {"algorithm": "kwikcluster", "budget": 5000},
            "The budget of 5,000 queries stopped KwikCluster",
        ),
        (cv.cliques([2] * 200), {"alpha": 0.4}, "misses with probability 97%"),
    ],
)
def test_each_kind_of_stop_is_explained(graph, options, words):
    run = cv.run(graph, **options)
    assert words in advice(run)[0]
    check(run)


@pytest.mark.parametrize("algorithm", ["acc", "acr", lambda nodes, ask, rng: []])
def test_a_good_run_and_a_run_without_blame_get_no_advice(algorithm):
    assert advice(cv.run(cv.cliques([30, 30]), algorithm, repetitions=1)) == []


@pytest.mark.parametrize("seed", range(3))
def test_the_price_of_a_run_too_long_to_follow_lies_between_its_bounds(monkeypatch, seed):
    monkeypatch.setattr(module, "MOST_ROUNDS", 400)
    graph = cv.load(np.random.default_rng(seed).integers(2000, size=(900, 2)).tolist(), layout="list")
    least, most = numbers("between # and # queries", advice(cv.run(graph, seed=seed))[1])
    assert least < cv.run(graph, "kwikcluster", seed=seed).queries <= most < graph.n * (graph.n - 1) / 2
