from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms.best_fit import best_fit
from cclust_viz.algorithms.userm import MAX_USERM_BUDGET, MAX_USERM_NODES, USERM
from cclust_viz.graphs.generators import random_graph
from cclust_viz.runs.run import ScoredRun
from tests.partitions import all_partitions, disagreements
from tests.strategies import cost_by_all_pairs, graphs


@given(graphs(most=9), st.integers(0, 150), st.integers(0, 10**6))
def test_it_fits_its_sample_as_well_as_any_partition(graph, budget, seed):
    run = cv.run(graph, "userm", budget=budget, seed=seed)
    sample, _ = run.events
    asked = sample.us, sample.vs, sample.answers
    assert run.proved
    assert run.queries == len(sample.us) == (budget if graph.n > 1 else 0)
    assert (graph.adjacency()[sample.us, sample.vs] == sample.answers).all()
    assert disagreements(run.labels, *asked) == disagreements(all_partitions(graph.n), *asked).min()
    assert run.cost == cost_by_all_pairs(graph, run.clusters)
    assert run.blame is None


@given(graphs(most=14), st.integers(0, 60), st.integers(0, 10**6))
def test_each_cluster_is_connected_by_sampled_similar_pairs(graph, budget, seed):
    run = cv.run(graph, "userm", budget=budget, seed=seed)
    sample, _ = run.events
    seen = nx.empty_graph(graph.n)
    seen.add_edges_from(zip(sample.us[sample.answers], sample.vs[sample.answers], strict=True))
    for label in np.unique(run.labels):
        assert nx.is_connected(seen.subgraph(np.flatnonzero(run.labels == label)))


def test_pairs_are_drawn_uniformly_with_replacement():
    sample, _ = cv.run(cv.cliques([2, 3]), "userm", budget=100_000).events
    pairs, counts = np.unique(np.sort([sample.us, sample.vs], axis=0), axis=1, return_counts=True)
    assert pairs.shape == (2, 10)
    assert np.abs(counts - 10_000).max() < 400


def test_a_pair_that_was_not_sampled_costs_nothing():
    """Only the four edges of a star were asked about, so one cluster agrees with every answer."""
    hub = np.zeros(4, dtype=np.int64)
    leaves = np.arange(1, 5)
    fit = best_fit(hub, leaves, np.ones(4, dtype=bool), USERM.settings(5, budget=4))
    assert len(set(fit.labels)) == 1


def test_a_large_sample_finds_the_optimum():
    assert cv.run(cv.load("florentine"), "userm", budget=200_000).cost == 10


def test_a_result_cut_off_is_not_called_proved():
    run = cv.run(random_graph(80, 0.5), "userm", budget=3000, time_limit=0.2)
    assert not run.proved
    assert sum(map(len, run.clusters)) == 80


def test_a_limit_on_the_work_cuts_the_search_off_too():
    graph = cv.load("florentine")
    settings = USERM.settings(graph.n, budget=500)
    assert ScoredRun(graph, settings).proved
    assert not ScoredRun(graph, replace(settings, work_limit=0)).proved


def test_a_costly_function_is_called_once_a_pair():
    calls = []
    result = cv.cluster(range(6), lambda a, b: calls.append((a, b)) or a % 2 == b % 2, "userm", budget=300)
    assert sorted(result.clusters) == [[0, 2, 4], [1, 3, 5]]
    assert (result.queries, len(calls)) == (300, 15)


@pytest.mark.parametrize(
    ("n", "budget", "message"),
    [
        (5, None, "needs a budget"),
        (MAX_USERM_NODES + 1, 9, "200 nodes"),
        (5, MAX_USERM_BUDGET + 1, "at most"),
    ],
)
def test_limits_are_refused_at_once(n, budget, message):
    with pytest.raises(cv.InputError, match=message):
        cv.run(cv.cliques([n]), "userm", budget=budget)


def test_the_limits_themselves_are_allowed():
    assert USERM.settings(MAX_USERM_NODES, budget=MAX_USERM_BUDGET).budget == MAX_USERM_BUDGET


@pytest.mark.parametrize(("n", "least"), [(1, 0), (2, 1), (3, 1)])
def test_one_query_can_form_a_cluster_if_there_is_a_pair(n, least):
    assert USERM.least_budget(USERM.settings(n, budget=0), False) == least
