from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms.events import RunTagged, Stopped, final_labels, query_count
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.rates import guaranteed_repetitions
from cclust_viz.topics.recovery.adversaries import Planting
from tests.measuring import voted
from tests.strategies import cost_by_all_pairs, graphs

options = st.fixed_dictionaries(
    {
        "alpha": st.floats(0, 1),
        "seed": st.integers(0, 10**6),
        "repetitions": st.integers(1, 6),
        "budget": st.none() | st.integers(0, 120),
    }
)


def partition(labels):
    return {frozenset(np.flatnonzero(np.equal(labels, label))) for label in labels}


def ballots(run):
    return [event.tags for event in run.events if isinstance(event, RunTagged)]


@given(graphs(), options)
def test_each_node_keeps_its_most_frequent_tag_and_ties_go_to_the_first(graph, options):
    run = cv.run(graph, "acr", **options)
    piles = [Counter(tags[node] for tags in ballots(run)) or {node: 1} for node in range(graph.n)]
    assert partition(run.labels) == partition([max(sorted(pile), key=pile.get) for pile in piles])
    assert run.cost == cost_by_all_pairs(graph, run.clusters)
    assert run.blame is None


@given(graphs(), options)
def test_a_tag_is_the_first_node_of_the_cluster_and_only_finished_runs_vote(graph, options):
    run, since = cv.run(graph, "acr", **options), []
    for event in run.events:
        if isinstance(event, RunTagged):
            labels = final_labels(graph.n, since)
            assert event.tags.tolist() == [labels.tolist().index(label) for label in labels]
            since = []
        else:
            since.append(event)
    reasons = [event.reason for event in run.events if isinstance(event, Stopped)]
    assert len(ballots(run)) == len(reasons) - reasons.count("budget")
    assert len(reasons) == options["repetitions"] or reasons[-1] == "budget"
    assert run.queries == sum(map(query_count, run.events))
    assert options["budget"] is None or run.queries <= options["budget"]


@given(graphs(), st.floats(0, 1), st.integers(0, 1000))
def test_one_repetition_is_acc(graph, alpha, seed):
    once, acc = (cv.run(graph, name, alpha=alpha, seed=seed, repetitions=1) for name in ("acr", "acc"))
    assert (partition(once.labels), once.queries) == (partition(acc.labels), acc.queries)


def test_the_default_is_the_guarantees_k():
    assert guaranteed_repetitions(120) == 43
    assert len(ballots(cv.run(cv.cliques([2, 1]), "acr"))) == 21


def test_three_cliques_of_40_with_3_pairs_missing_at_each_member():
    missing = nx.caveman_graph(10, 4)
    graph = EdgeGraph(120, [(u + c, v + c) for c in (0, 40, 80) for u, v in nx.complement(missing).edges])
    ((trials,),) = voted(graph, list(np.arange(120).reshape(3, 40)), 0.75, [1, 3, 9], range(500))
    one, three, nine = trials["exact"].mean(axis=0)
    assert one == 0
    # Three runs get a clique right when their pivots come from three different groups of four.
    assert three == pytest.approx((0.9 * 0.8) ** 3, abs=0.065)
    assert nine == pytest.approx(0.97, abs=0.025)


@pytest.mark.parametrize(("adversary", "recovered"), [("even", True), ("isolate", False)])
def test_the_guarantee_needs_its_epsilon_node_by_node(adversary, recovered):
    planting = Planting(3, 21, 0, adversary, 0.1)
    for seed in range(5):
        run = cv.run(planting.graph, "acr", alpha=0.85, seed=seed)
        assert (partition(run.labels) == set(map(frozenset, planting.clusters))) == recovered
