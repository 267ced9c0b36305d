import math

import pytest

import cclust_viz as cv
from cclust_viz.graphs.datasets import CLUSTER_SIZES
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.runs.sweeps import sweep
from cclust_viz.story.odds import query_bound
from cclust_viz.topics.tradeoff.by_alpha import ALPHAS, RATED, tradeoff_trials
from cclust_viz.topics.tradeoff.experiment import experiment_plan
from cclust_viz.topics.tradeoff.growth import FAMILIES, SIDES, Growth, growth_plan
from tests.measuring import measure, measured_tradeoff

KARATE = cv.load("karate")


def test_each_point_is_the_mean_of_the_runs_that_it_names():
    found = measured_tradeoff(KARATE, 50, 50, stop_test="light")
    budget = 34 * math.ceil(34**0.3)
    for point, rows in [
        (found.curves["acc"][0.3], sweep(KARATE, "acc", 0.3, 10)),
        (found.curves["access"][0.8], sweep(KARATE, "access", 0.8, 10, stop_test="light")),
        (found.curves["kwikcluster"][0.3], sweep(KARATE, "kwikcluster", runs=10, budget=budget)),
        (found.kwikcluster, sweep(KARATE, "kwikcluster", runs=10)),
    ]:
        assert (point.cost.mean, point.queries.mean) == (rows.cost.mean(), rows.queries.mean())


@pytest.mark.parametrize(("graph", "opt"), [(KARATE, 50), (cv.load("star"), 8), (cv.cliques([9] * 8), 0)])
def test_measurements_keep_their_guarantees(graph, opt):
    found = measured_tradeoff(graph, opt, opt)
    for alpha in ALPHAS:
        assert found.curves["acc"][alpha].most_queries <= query_bound(graph.n, "acc", alpha)
        for algorithm in RATED:
            point = found.curves[algorithm][alpha]
            assert point.cost.mean <= found.cost_bound(algorithm, alpha)
            assert point.queries.mean <= query_bound(graph.n, algorithm, alpha)


def test_the_budgeted_curve_is_matched_by_questions_spent():
    found = measured_tradeoff(cv.cliques([9] * 8), 0, 0, runs=2)
    point = found.curves["kwikcluster"][0.2]
    assert found.budgeted_nearest(point.queries.mean + 1) == point


def test_a_graph_past_the_limit_is_refused():
    with pytest.raises(cv.InputError, match="limited to 10,000 nodes"):
        tradeoff_trials(cv.cliques([10_001]), 50, 0, "careful")


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_the_size_that_its_axis_says(family):
    assert [FAMILIES[family].build(side).n for side in SIDES] == [side**3 for side in SIDES]
    assert SIDES[-1] ** 3 == 10**6


@pytest.mark.parametrize(("family", "slopes"), [("poster", [4 / 3, 4 / 3]), ("one-large", [4 / 3, 1])])
def test_access_pulls_away_on_one_family_only(family, slopes):
    sides = SIDES[:4]
    growth = Growth.of(family, measure(growth_plan(family, sides)), sides)
    assert [growth.fit(algorithm)[0] for algorithm in RATED] == pytest.approx(slopes, abs=0.06)


def test_the_experiment_is_24000_runs_of_acc_on_the_gallery_s_graphs():
    plan = [trials for name in CLUSTER_SIZES for trials in experiment_plan(name)]
    assert sum(trials.runs for trials in plan for s in trials.settings if s.algorithm == "acc") == 24_000
    built = [trials.graph().fingerprint for trials in experiment_plan("gym")]
    assert built == [GALLERY["gym"].build(noise=noise).fingerprint for noise in (0, 0.1, 0.5, 1)]
