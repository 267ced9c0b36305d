import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.topics.challenge.puzzle import FEWEST_NODES, MOST_NODES, Puzzle


@pytest.mark.parametrize("seed", range(3))
def test_sampling_pays_among_loners(seed):
    graph = Puzzle(20, 0.0, 48, seed, "loners").graph
    costs = cv.sweep(graph, ["acc", "kwikcluster"], [0.6], runs=300, budget=48).groupby("algorithm").cost
    assert costs.mean()["acc"] < costs.mean()["kwikcluster"] / 2


def test_a_link_keeps_giving_the_same_puzzle():
    graph = Puzzle(12, 0.15, 24, 2).graph
    assert graph.nodes == list("ABCDEFGHIJKL")
    assert [graph.nodes[v] for u, v in graph.edges if u == 0] == ["C", "I", "J"]
    assert graph.m == 22


def test_no_pair_of_names_is_likelier_to_be_similar_than_another():
    puzzles = 1500
    shares = np.mean([Puzzle(8, 0.15, 16, seed).graph.adjacency() for seed in range(puzzles)], axis=0)
    shares = shares[np.triu_indices(8, 1)]
    standard_error = np.sqrt(shares.mean() * (1 - shares.mean()) / puzzles)
    assert np.abs(shares - shares.mean()).max() < 4 * standard_error


def test_another_budget_or_noise_is_no_way_to_see_this_graph():
    puzzles = [Puzzle(12, 0.0, 24, 0), Puzzle(12, 0.0, 66, 0), Puzzle(12, 0.001, 24, 0)]
    assert len({puzzle.graph.fingerprint for puzzle in puzzles}) == 3


@pytest.mark.parametrize("n", range(FEWEST_NODES, MOST_NODES + 1))
def test_every_size_hides_several_cliques(n):
    for seed in range(5):
        together = Puzzle(n, 0.0, n, seed).graph.adjacency() | np.eye(n, dtype=bool)
        assert (together @ together == together).all()
        assert 2 <= together.sum(axis=1).min() < n
        assert Puzzle(n, 1.0, n, seed).graph.n == n
