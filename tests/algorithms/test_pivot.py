import math
from dataclasses import FrozenInstanceError
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.events import (
    Asked,
    ClusterFormed,
    PivotChosen,
    ResidualProbed,
    Singleton,
    asked_pairs,
    query_count,
)
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.rates import alpha_for_budget, rate
from tests.strategies import cost_by_all_pairs, graphs, pivot_options

SETTINGS = [
    {"algorithm": "kwikcluster"},
    {"algorithm": "acc", "alpha": 0.5},
    {"algorithm": "access", "alpha": 0.75},
    {"algorithm": "access", "alpha": 0.75, "stop_test": "light"},
]
# Exact (cost, queries) for each of SETTINGS, by dynamic programming over residual sets.
EXACT = {
    "star": [(10.800, 34.200), (12.992, 12.600), (10.858, 13.952), (10.154, 7.284)],
    "path": [(4.133, 13.244), (5.050, 12.043), (6.176, 9.587), (6.484, 6.235)],
    "cliques": [(0.000, 24.205), (1.374, 24.052), (8.821, 24.873), (18.236, 14.084)],
    "florentine": [(15.201, 40.890), (18.173, 28.723), (18.652, 31.038), (19.568, 12.701)],
}
GRAPHS = {
    "star": cv.load("star"),
    "path": EdgeGraph(8, [(i, i + 1) for i in range(7)]),
    "cliques": cv.cliques([6, 5, 3]),
    "florentine": cv.load("florentine"),
}


def assert_mean_is(values, expected):
    assert abs(np.mean(values) - expected) <= 4 * np.std(values) / math.sqrt(len(values)) + 5e-4


@pytest.mark.parametrize("name", EXACT)
@pytest.mark.parametrize("column", range(4))
def test_means_match_the_exact_expectations(name, column):
    runs = [cv.run(GRAPHS[name], seed=seed, **SETTINGS[column]) for seed in range(2000)]
    cost, queries = EXACT[name][column]
    assert_mean_is([run.cost for run in runs], cost)
    assert_mean_is([run.queries for run in runs], queries)


def test_kwikcluster_queries_on_cliques_match_the_formula():
    sizes = [20, 9, 4, 4, 1]
    graph = cv.cliques(sizes)
    expected = graph.n - len(sizes) + sum(2 * a * b / (a + b) for a, b in combinations(sizes, 2))
    assert_mean_is([cv.run(graph, "kwikcluster", seed=seed).queries for seed in range(2000)], expected)


@given(graphs(), pivot_options)
def test_a_partition_comes_out_and_blame_sums_to_its_cost(graph, options):
    run = cv.run(graph, **options)
    assert sorted(name for cluster in run.clusters for name in cluster) == sorted(graph.nodes)
    assert run.cost == sum(run.blame.values()) == cost_by_all_pairs(graph, run.clusters)


@given(graphs(), pivot_options)
def test_events_hold_every_question_with_its_true_answer(graph, options):
    run = cv.run(graph, **options)
    assert sum(map(query_count, run.events)) == run.queries
    for event in run.events:
        if isinstance(event, Asked):
            us, vs = asked_pairs(event)
            assert (us != vs).all()
            assert (graph.adjacency()[us, vs] == event.answers).all()


@given(graphs(), pivot_options)
def test_query_bounds_hold_in_every_run(graph, options):
    run = cv.run(graph, **options)
    probes = [event for event in run.events if isinstance(event, ResidualProbed)]
    caution = max(1, math.log(graph.n)) if options["stop_test"] == "careful" else 1
    # A probe takes at most ⌈C(n, 2)/T⌉ questions, and no pivot asks about a pair twice.
    assert all(len(probe.answers) <= math.ceil(caution * graph.n**run.alpha / 2) for probe in probes)
    assert run.queries - sum(map(query_count, probes)) <= math.comb(graph.n, 2)
    if run.algorithm != "access":
        assert run.queries <= run.settings.query_bound <= graph.n * rate(graph.n, run.alpha)
    assert options["budget"] is None or run.queries <= options["budget"]


@given(graphs(), pivot_options)
def test_a_seed_repeats_its_run(graph, options):
    assert repr(cv.run(graph, **options).events) == repr(cv.run(graph, **options).events)


@given(graphs(), st.integers(0, 999))
def test_acc_at_alpha_one_is_kwikcluster(graph, seed):
    acc, kwik = cv.run(graph, "acc", alpha=1, seed=seed), cv.run(graph, "kwikcluster", seed=seed)
    assert (acc.clusters, acc.queries) == (kwik.clusters, kwik.queries)


@given(graphs(), st.integers(0, 999), st.sampled_from([0.5, 0.75, 0.9]))
def test_acc_and_access_share_rounds_until_one_stops(graph, seed, alpha):
    acc, access = (
        [
            repr(event)
            for event in cv.run(graph, algorithm, alpha=alpha, seed=seed).events
            if isinstance(event, PivotChosen | ClusterFormed | Singleton)
        ]
        for algorithm in ("acc", "access")
    )
    shared = min(len(acc), len(access))
    assert acc[:shared] == access[:shared]


def test_ceilings_forgive_rounding_error():
    assert rate(3125, 0.2) == 5


@pytest.mark.parametrize(
    ("n", "budget", "alpha"), [(1, 9, 0), (100, 199, 0), (16, 32, 0.25), (100, 1099, 0.5), (5, 999, 1)]
)
def test_a_budget_sets_alpha(n, budget, alpha):
    assert alpha_for_budget(n, budget) == pytest.approx(alpha)


def test_a_budget_that_ends_mid_round_leaves_the_pivot_alone_and_blames_the_stop():
    run = cv.run(cv.cliques([10]), "acc", alpha=0.5, budget=5)
    assert (run.queries, len(run.clusters), run.events[-1].reason) == (3, 10, "budget")
    assert run.blame == {"bad triangle": 0, "missed sample": 0, "stop": 45}


@pytest.mark.parametrize(("stop_test", "largest"), [("careful", 6), ("light", 17)])
def test_access_takes_no_round_on_small_graphs(stop_test, largest):
    assert cv.run(cv.cliques([largest]), "access", stop_test=stop_test).queries == 0
    assert cv.run(cv.cliques([largest + 1]), "access", stop_test=stop_test).cost == 0


@pytest.mark.parametrize(("left", "reason"), [(1, "finished"), (2, "size test")])
def test_access_needs_its_size_test_only_while_a_pair_is_left(left, reason):
    stop = cv.run(cv.cliques([30, left]), "access", alpha=1, steered={1: 0}).events[-1]
    assert (stop.reason, len(stop.leftover)) == (reason, left)


@pytest.mark.parametrize("budget", [0, 5])
def test_a_probe_spends_the_last_of_the_budget_and_the_stop_is_called_the_budgets(budget):
    run = cv.run(cv.cliques([1] * 30), "access", alpha=1, budget=budget)
    *probes, stop = run.events
    assert [len(probe.answers) for probe in probes] == ([budget] if budget else [])
    assert (run.queries, stop.reason, stop.wanted) == (budget, "budget", 1)


@pytest.mark.parametrize(("n", "least"), [(3, 0), (4, 16), (5, 20)])
def test_the_least_budget_of_access_is_the_first_that_passes_the_size_test(n, least):
    """A budget Q gives f(n) = ⌊Q/n⌋ ≤ n. The test is passed if f(n) > 4n / ((n − 1)·ln n).

    That limit is 5.5 for three nodes, 3.8 for four nodes and 3.1 for five nodes.
    """
    assert ACCESS.least_budget(ACCESS.settings(n, budget=0), False) == least


def test_a_steered_run_keeps_earlier_rounds_and_takes_the_chosen_pivot():
    graph = cv.load("karate")
    plain = cv.run(graph, "acc", seed=3)
    chosen = int(plain.events[-1].leftover[0])
    steered = cv.run(graph, "acc", seed=3, steered={2: chosen})
    before, after = ([e.pivot for e in run.events if isinstance(e, PivotChosen)] for run in (plain, steered))
    assert after[:2] == [before[0], chosen]
    with pytest.raises(cv.InputError, match="no longer"):
        cv.run(graph, "acc", seed=3, steered={2: before[0]})


def test_events_are_immutable():
    sample = cv.run(cv.load("karate")).events[1]
    with pytest.raises(FrozenInstanceError):
        sample.pivot = 0
    with pytest.raises(ValueError, match="read-only"):
        sample.nodes[0] = 0


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "kmeans"},
        {"alpha": 1.5},
        {"alpha": float("nan")},
        {"alpha": "0.5"},
        {"seed": -1},
        {"seed": 10**400},
        {"budget": 2.5},
        {"stop_test": "never"},
        {"algorithm": "userm"},
        {"steered": {1: "B"}},
        {"colour": "red"},
    ],
)
def test_bad_options_raise_our_error(options):
    with pytest.raises(cv.InputError):
        cv.run(cv.load("triangle"), **options)
