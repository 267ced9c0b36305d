"""Each formula against enumeration, or against a value worked out by hand."""

from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics import bounds, chances, clusterings, triangles
from tests.strategies import graphs


def test_a_miss_has_the_share_of_the_samples_without_a_neighbour():
    for neighbours, size in product(range(8), range(1, 8)):
        misses = [min(sample) >= neighbours for sample in combinations(range(7), size)]
        assert chances.count_samples(7, neighbours, size) == (sum(misses), len(misses))
        assert chances.miss_chance(7, neighbours, size) == pytest.approx(sum(misses) / len(misses))


def test_probes_miss_with_the_share_of_the_draws_without_an_edge():
    for edges in range(7):
        misses = [min(draw) >= edges for draw in product(range(6), repeat=3)]
        assert chances.probe_miss_chance(6, edges, 3) == pytest.approx(sum(misses) / len(misses))


@given(graphs(7))
def test_bad_triangles_are_the_triples_with_two_edges(graph):
    similar = graph.adjacency()
    triples = combinations(range(graph.n), 3)
    expected = [
        list(nodes) for nodes in triples if sum(similar[pair] for pair in combinations(nodes, 2)) == 2
    ]
    assert sorted(map(sorted, triangles.bad_triangles(similar).tolist())) == expected


def test_a_miss_that_cannot_happen_has_the_chance_zero_and_no_other_has():
    assert chances.miss_chance(7, 5, 3) == chances.probe_miss_chance(6, 6, 3) == 0
    assert 1 - chances.miss_chance(400, 200, 200) < 1
    assert 1 - chances.probe_miss_chance(6, 5, 100) < 1


def test_a_triangle_is_charged_in_the_share_of_the_pivot_orders_that_charge_it():
    """On a path of six nodes, a bad triangle can also be the last three nodes that remain."""
    similar = EdgeGraph(6, [(node, node + 1) for node in range(5)]).adjacency()
    bad = triangles.bad_triangles(similar)
    orders = list(permutations(range(6)))
    charged = np.zeros(len(bad))
    for order in orders:
        remaining = set(order)
        for pivot in order:
            if pivot in remaining:
                charged += [pivot in corners and remaining.issuperset(corners) for corners in bad.tolist()]
                remaining -= {pivot, *np.flatnonzero(similar[pivot])}
    assert triangles.charge_chances(similar, bad) == pytest.approx(charged / len(orders))


def test_clusterings_are_counted_by_the_bell_numbers():
    for n, bell in enumerate([1, 2, 5, 15, 52, 203, 877], 1):
        assert clusterings.partition_count(n) == len({*map(tuple, clusterings.all_clusterings(n))}) == bell


def test_the_bounds_of_kwikcluster_and_acc():
    settings = ACC.settings(100, alpha=0.5)  # R = 10 and D = 9.9499.
    assert (KWIKCLUSTER.query_bound(settings), KWIKCLUSTER.additive_cost(settings)) == (4950, 0)
    assert (ACC.query_bound(settings), ACC.most_rounds(settings)) == (1000, 10)
    assert ACC.additive_cost(settings) == pytest.approx(1290.99 + 36.79, abs=0.01)
    assert bounds.missed_samples_bound(settings) == pytest.approx(36.60, abs=0.01)
    assert bounds.acc_stop_bound(settings) == pytest.approx(497.49 + 783.08, abs=0.01)
    assert bounds.edges_left_bound(100, 4) == 1250


@pytest.mark.parametrize(
    ("n", "stop_test", "stop", "missed", "queries"),
    [
        (100, "light", 5605.17, 367.88, 1400),
        (100, "careful", 1217.15, 367.88, 1400),
        (4, "light", 24, 2.94, 24),
    ],
)
def test_the_bounds_of_access(n, stop_test, stop, missed, queries):
    settings = ACCESS.settings(n, alpha=0.5, stop_test=stop_test)
    assert bounds.access_stop_bound(settings) == pytest.approx(stop, abs=0.01)
    assert ACCESS.additive_cost(settings) == pytest.approx(stop + missed, abs=0.02)
    assert ACCESS.query_bound(settings) == queries
