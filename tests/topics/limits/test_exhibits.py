from dataclasses import replace
from itertools import count, product

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.userm import USERM
from cclust_viz.graphs.generators import random_graph
from cclust_viz.mathematics.clusterings import partition_count
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.runs.run import ScoredRun
from cclust_viz.topics.limits.hard_exhibits import matched_exhibit, twin_exhibit
from cclust_viz.topics.limits.hard_graphs import FAMILIES, PICTURED_CLIQUES, twins
from cclust_viz.topics.limits.results_map import map_exhibit
from cclust_viz.topics.limits.trials import USERM_RUNS, cost_plan, matched_plan, timing_plan
from cclust_viz.topics.limits.userm_exhibits import excess_exhibit, partitions_exhibit, seconds_exhibit
from tests.measuring import made_up, measure
from tests.partitions import all_partitions


def test_userm_gets_nearer_to_opt_than_acc_and_the_table_repeats():
    graph = cv.load("planted")
    results = measure(cost_plan(graph))
    bracket = quick_bracket(graph)
    exhibit = excess_exhibit(results, bracket)
    last = exhibit.table.groupby("algorithm").last()
    assert 0 <= last["mean_excess"]["userm"] < last["mean_excess"]["acc"]
    budget = last["alpha_or_budget"]["userm"]
    costs = [cv.run(graph, "userm", budget=budget, seed=seed).cost for seed in range(USERM_RUNS)]
    assert last["mean_excess"]["userm"] == pytest.approx(np.mean(costs) - bracket.upper)
    assert "above OPT" in exhibit.headline
    assert "not proved" not in exhibit.note

    results[-1][0]["proved"][0] = False
    unsure = excess_exhibit(results, replace(bracket, lower=bracket.upper - 2))
    assert "OPT" not in unsure.headline
    assert "up to 2 higher" in unsure.note
    assert "In 1 run USERM's search was cut off" in unsure.note
    beaten = excess_exhibit(results, replace(bracket, upper=np.mean(costs) + 0.5))
    assert "USERM's is 0.5 below the best found" in beaten.headline


def test_a_busy_machine_gets_the_same_charts(monkeypatch):
    def fits():
        results = measure([*cost_plan(cv.load("planted"))[1:], *timing_plan(16)])
        return [(point["cost"].tolist(), point["proved"].tolist()) for curve in results for point in curve]

    at_leisure = fits()
    minutes = count(step=60)
    monkeypatch.setattr("time.monotonic", lambda: next(minutes))
    assert fits() == at_leisure


def test_a_search_that_is_cut_off_ends_at_the_same_fit_each_time():
    graph = random_graph(60, 0.5)
    settings = replace(cost_plan(graph)[1].settings[-3], work_limit=1e6)
    first, second = (ScoredRun(graph, settings) for _ in range(2))
    assert not first.proved
    assert first.cost == second.cost


@pytest.mark.parametrize("sizes", [[1], [1, 1], [2]])
def test_the_smallest_graphs_have_a_chart(sizes):
    graph = cv.cliques(sizes)
    assert "USERM's is 0 above" in excess_exhibit(measure(cost_plan(graph)), quick_bracket(graph)).headline


def test_partitions_are_counted():
    assert [partition_count(n) for n in range(1, 9)] == [len(all_partitions(n)) for n in range(1, 9)]
    assert (
        partitions_exhibit(20).headline
        == "8 nodes can be clustered in 4,140 ways, and 20 nodes in about 5\xa0×\xa010¹³ ways."
    )


def test_the_doubling_time_is_fitted_without_runs_that_were_cut_off():
    times = [*((n, 2 ** (n / 2) / 1000, True) for n in (8, 12, 16)), (40, 5.0, False)]
    exhibit = seconds_exhibit(
        [[made_up(USERM.settings(n, budget=1), queries=[1], seconds=[s], proved=[p])] for n, s, p in times]
    )
    assert "doubles about every 2.0 nodes" in exhibit.note
    assert "at least 5 seconds for 40" in exhibit.headline
    assert seconds_exhibit(measure(timing_plan(12))).table["n"].unique().tolist() == [8, 12]


@pytest.mark.parametrize("name", FAMILIES)
def test_measured_cost_on_matched_graphs_has_the_slope_of_the_bound(name):
    exhibit = matched_exhibit(name, measure(matched_plan(name)))
    assert (exhibit.table["mean_queries"] <= exhibit.table["budget"]).all()
    for algorithm, means in exhibit.table.groupby("algorithm"):
        slope = np.polyfit(np.log(means["budget"]), np.log(means["mean_excess"]), 1)[0]
        assert slope == pytest.approx(FAMILIES[name].slope, abs=0.1)
        assert algorithm == "ask nothing" or f"−{-slope:.2f}" in exhibit.headline


def test_the_picture_draws_each_similar_pair_once_as_asked_or_hidden():
    pair = twins("cliques", USERM, 60, 0)
    for second, world in enumerate((pair.first, pair.second)):
        figure = twin_exhibit("cliques", USERM, 60, 0, second).figure
        hidden, answered = (np.isnan(trace.x).sum() for trace in figure.data[:2])
        assert answered == (pair.asked & pair.first.similar()).sum() // 2
        assert hidden + answered == world.graph().m


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "userm"])
def test_the_twins_words_and_marks_agree_at_every_budget(family, algorithm):
    for budget, seed in product([0, 30, 50, 60, 75, 120, 200, 300], range(4)):
        pair = twins(family, ALGORITHMS[algorithm], budget, seed)
        headline, _, _, figure, table = twin_exhibit(family, ALGORITHMS[algorithm], budget, seed, True)
        stuck = "no numbered node can" in headline
        marked = figure.data[-1].name == "Moves in the twin"
        assert stuck == (not marked) == ("No twin" in figure.layout.title.text)

        world = pair.first
        similar = world.similar()
        movable = np.zeros(len(similar), dtype=bool)
        for node in np.flatnonzero(world.attached) if world.attached.any() else range(len(similar)):
            for home in range(PICTURED_CLIQUES):
                homes = np.where(np.arange(len(similar)) == node, home, world.homes)
                changed = replace(world, homes=homes).similar() != similar
                movable[node] |= changed.any() and not changed[pair.asked].any()
        assert not (stuck and movable.any())
        # The lesson says that the square nodes are those that the answers leave open.
        assert family == "cliques" or table["moves"].tolist() == movable.tolist()


def test_a_run_without_a_twin_blames_its_budget_and_not_the_cliques():
    stuck, hiding = (twin_exhibit("cliques", ALGORITHMS["kwikcluster"], 60, seed, True) for seed in (0, 1))
    assert "this run gives no twin. A smaller budget" in stuck.headline
    assert "They differ in 16 pairs" in hiding.headline
    for family, name, seed in product(FAMILIES, ["kwikcluster", "acc", "userm"], range(3)):
        assert twins(family, ALGORITHMS[name], 0, seed).differing_pairs


def test_the_map_gap_is_the_root_of_q_over_n():
    assert "the bounds meet" in map_exhibit(1).headline
    assert "a factor of n^0.25." in map_exhibit(1.5).headline


def test_the_map_claims_no_lower_bound_where_every_pair_can_be_asked():
    exhibit = map_exhibit(2)
    assert "Ω" not in exhibit.headline
    assert exhibit.figure.data[-1].y == (1.5,)
    assert exhibit.table.filter(like="lower").isna().all(axis=1).tolist() == [False] * 20 + [True]
