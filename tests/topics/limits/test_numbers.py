"""Check the numbers on the limits page against formulas typed here, SciPy and brute force."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.userm import USERM
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.topics.limits.hard_exhibits import matched_exhibit, twin_exhibit
from cclust_viz.topics.limits.hard_graphs import FAMILIES, twins
from cclust_viz.topics.limits.results_map import map_exhibit
from cclust_viz.topics.limits.trials import matched_plan
from cclust_viz.topics.limits.userm_exhibits import excess_exhibit, seconds_exhibit
from tests.measuring import made_up, measure


def disagreements(similar, labels):
    """Count the pairs that a clustering gets wrong, one pair at a time."""
    return sum(similar[u, v] != (labels[u] == labels[v]) for u, v in combinations(range(len(labels)), 2))


def test_the_excess_chart_draws_means_above_opt_with_95_percent_intervals():
    # The karate club has 34 nodes and 78 edges, and its OPT is 50.
    bracket = replace(quick_bracket(cv.load("karate")), lower=50, upper=50)
    acc = made_up(ACC.settings(34, alpha=1), queries=[200, 210, 250], cost=[60, 70, 95])
    userm = made_up(USERM.settings(34, budget=900), queries=[900] * 3, cost=[50, 51, 55], proved=[True] * 3)
    exhibit = excess_exhibit([[acc], [userm]], bracket)
    assert exhibit.headline == (
        "At α = 1, ACC's mean cost is 25 above OPT, after 220 queries. "
        "USERM's is 2 above OPT, after 900 queries."
    )
    for trace, excesses in zip(exhibit.figure.data, ([0, 1, 5], [10, 20, 45]), strict=True):
        (mean,) = trace.y
        (margin,) = trace.error_y.array
        interval = stats.ttest_1samp(excesses, 0).confidence_interval(0.95)
        assert (mean - margin, mean + margin) == pytest.approx(interval)
    ask_nothing, all_pairs = exhibit.figure.layout.shapes
    assert ask_nothing.y0 == 78 - 50
    assert all_pairs.x0 == math.comb(34, 2)


def test_the_time_at_each_size_is_the_median_of_its_runs():
    results = [
        [made_up(USERM.settings(n, budget=1), queries=[1] * 3, seconds=seconds, proved=[True] * 3)]
        for n, seconds in [(8, [0.9, 0.1, 0.2]), (12, [1, 8, 3])]
    ]
    assert (
        "a median of 0.2 seconds for 8 nodes, and 3 seconds for 12 nodes."
        in seconds_exhibit(results).headline
    )


def test_the_matched_chart_recovers_known_slopes_and_percentages():
    def outcomes(algorithm, budget, queries, excess):
        columns = {"queries": [queries] * 2, "excess": [excess] * 2, "ask nothing": [8e7 / budget] * 2}
        return made_up(algorithm.settings(4000, budget=budget), **columns)

    # Asking nothing has excesses of 8,000 and 2,000. The best saving is KwikCluster's 500 against 2,000.
    results = [
        [outcomes(ACC, 10_000, 1_000, 3_600), outcomes(KWIKCLUSTER, 10_000, 10_000, 8_000)],
        [outcomes(ACC, 40_000, 14_000, 1_800), outcomes(KWIKCLUSTER, 40_000, 35_000, 500)],
    ]
    exhibit = matched_exhibit("attachments", results)
    assert exhibit.headline == (
        "The bound n³/Q has slope −1. The measured slopes are −0.50 for ACC and −2.00 for KwikCluster. "
        "At best, the two algorithms save 75% compared with asking nothing."
    )
    assert (
        "KwikCluster spent 90% of these budgets, and ACC (Active Correlation Clustering) spent 30%"
        in exhibit.note
    )
    assert "in 20 to 80 cliques" in exhibit.note  # There are 8Q/n cliques.
    first, last = exhibit.figure.data[-1].y
    assert first / last == pytest.approx(4)


def test_the_hidden_cliques_number_the_root_of_50_q():
    assert FAMILIES["cliques"].cliques_for(20_000, 80_000) == 2_000


@pytest.mark.parametrize("name", FAMILIES)
def test_an_excess_is_the_cost_above_the_planted_clustering(name):
    graph, planted = FAMILIES[name].plant(60, 6, 0)
    small = replace(matched_plan(name)[0], graph=lambda seed: (graph, planted), runs=1)
    ((acc,),) = measure([replace(small, settings=[ACC.settings(60, budget=120)])])
    planted_cost = disagreements(graph.adjacency(), planted)
    assert acc["excess"].tolist() == [cv.run(graph, "acc", budget=120).cost - planted_cost]
    assert acc["ask nothing"].tolist() == [disagreements(graph.adjacency(), range(60)) - planted_cost]


@pytest.mark.parametrize("name", FAMILIES)
def test_the_twins_numbers_are_those_of_counting_pair_by_pair(name):
    pair = twins(name, KWIKCLUSTER, 30, 0)
    first = pair.first.graph().adjacency()
    second = pair.second.graph().adjacency()
    differing = sum(first[u, v] != second[u, v] for u, v in combinations(range(len(first)), 2))
    planted_costs = disagreements(first, pair.first.homes) + disagreements(second, pair.second.homes)
    forced = math.ceil((differing - planted_costs) / 2)
    headline = twin_exhibit(name, KWIKCLUSTER, 30, 0, second=True).headline
    assert (
        f"They differ in {differing} pairs, so any clustering costs at least {forced} more than OPT"
        in headline
    )


def test_the_map_gives_each_bound_as_a_power_of_n():
    n = 1000
    exhibit = map_exhibit(1.2)
    rows = exhibit.table[:-1]  # In the last row, Q = n² and the lower bounds are blank.
    budget = n ** rows["budget_as_power_of_n"].to_numpy()
    for name, bound in {
        "userm_over_opt": n**2.5 / np.sqrt(budget),
        "acc_over_3_opt": n**3 / budget,
        "lower_bound": n**3 / budget,
        "lower_bound_if_opt_is_0": n**2 / np.sqrt(budget),
    }.items():
        assert n ** rows[f"{name}_as_power_of_n"].to_numpy() == pytest.approx(bound)
    assert (
        "USERM costs OPT + O(n^1.9). Any algorithm can be forced to cost OPT + Ω(n^1.8)." in exhibit.headline
    )
