"""What the oracle answers and charges, and what the residual graph draws among candidates."""

import numpy as np

import cclust_viz as cv
from cclust_viz.algorithms import candidate_residual
from cclust_viz.algorithms.candidate_residual import CandidateResidual
from cclust_viz.algorithms.oracle import CostlyTruth, Oracle
from cclust_viz.algorithms.residual import Residual
from cclust_viz.graphs.graph import EdgeGraph


def test_a_probe_asks_only_what_is_left_of_the_budget():
    oracle = Oracle(cv.cliques([1] * 6), budget=7)
    oracle.pay(4)
    asked = oracle.ask_until_similar(Residual(6, seed=0).draw_pairs, allowed=10)
    assert (len(asked.answers), asked.out_of_budget, oracle.queries) == (3, True, 7)


def test_each_node_of_a_costly_truth_has_its_own_neighbours():
    neighbours = CostlyTruth(3, None, {(0, 1): True, (0, 2): False, (1, 2): True}).neighbours
    assert 2 not in neighbours[0]
    assert 2 in neighbours[1]
    assert 0 not in neighbours[2]


def test_a_sample_of_all_the_other_nodes_holds_every_candidate(monkeypatch):
    monkeypatch.setattr(candidate_residual, "MOST_NODES_DRAWN_WHOLE", 0)
    residual = CandidateResidual(10, cv.load("star"), seed=0, steered={1: 0})
    residual.pick_pivot()
    for _ in range(20):
        assert np.sort(residual.pick_sample(9)).tolist() == list(range(1, 10))


def test_a_pair_that_is_no_candidate_is_dissimilar_and_free():
    truth = CostlyTruth(3, None, {(0, 1): True, (0, 2): True}, candidates=EdgeGraph(3, [(0, 1)]))
    oracle = Oracle(truth)
    assert oracle.ask(0, np.array([1, 2])).tolist() == [True, False]
    assert oracle.queries == 1


def test_the_answers_about_no_pair_are_still_booleans():
    """A probe joins the answers of its batches, and a batch may hold no candidate."""
    truth = CostlyTruth(3, None, {})
    nobody = np.arange(0)
    assert truth.until_similar(nobody, nobody).dtype == truth.similar_pairs(nobody, nobody).dtype == bool


def test_a_residual_graph_starts_with_the_first_pivot_of_the_run_with_its_seed():
    graph = cv.load("karate")
    pivot = cv.run(graph, seed=5).events[0].pivot
    assert Residual(graph.n, seed=5).nodes[0] == CandidateResidual(graph.n, graph, seed=5).nodes[0] == pivot
