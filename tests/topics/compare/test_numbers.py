"""Check the numbers beneath a race against SciPy and runs that are made one by one."""

import re
from itertools import product

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.story.verdict import mean_verdict
from cclust_viz.topics.compare.exhibits import causes_exhibit, runs_exhibit
from cclust_viz.topics.compare.trials import paired_trials
from tests.measuring import measure

KARATE = cv.load("karate")
SEEDS = range(12)
CHOSEN_SEED = 7


@pytest.fixture(scope="module")
def race():
    """Return the page's results for KwikCluster against ACC: on all the seeds, and on the chosen seed."""
    settings = [KWIKCLUSTER.settings(34), ACC.settings(34)]
    chosen = range(CHOSEN_SEED, CHOSEN_SEED + 1)
    return measure([paired_trials(KARATE, settings, seeds) for seeds in (SEEDS, chosen)])


def separate_runs(algorithm):
    """Return a run on each seed, made without the page's harness."""
    return [cv.run(KARATE, algorithm, seed=seed) for seed in SEEDS]


def sample(algorithm, quantity):
    """Return the "queries" or the "cost" of each separate run."""
    return np.array([getattr(run, quantity) for run in separate_runs(algorithm)])


@pytest.mark.parametrize(("quantity", "noun"), [("queries", "queries"), ("cost", "mistakes")])
def test_the_differences_have_the_95_percent_interval_of_a_paired_t_test(race, quantity, noun):
    paired_test = stats.ttest_rel(sample("acc", quantity), sample("kwikcluster", quantity))
    low, high = paired_test.confidence_interval(0.95)
    expected = f"{(low + high) / 2:+.2f} ± {(high - low) / 2:.2f} {noun}".replace("-", "−")
    assert expected in runs_exhibit(*race).note


def test_the_saving_is_a_percentage_of_the_first_lane(race):
    saving = 1 - sample("acc", "queries").sum() / sample("kwikcluster", "queries").sum()
    assert f"asked {saving:.0%} fewer queries" in runs_exhibit(*race).headline


@pytest.mark.parametrize(("axis", "quantity"), [("x", "queries"), ("y", "cost")])
def test_the_chart_draws_each_run_the_mean_with_its_interval_and_the_chosen_seed(race, axis, quantity):
    _, acc_runs, _, acc_mean, rings = runs_exhibit(*race).figure.data
    values = sample("acc", quantity)
    assert list(acc_runs[axis]) == values.tolist()
    assert rings[axis][1] == values[CHOSEN_SEED]
    (mean,) = acc_mean[axis]
    (margin,) = acc_mean[f"error_{axis}"].array
    interval = stats.ttest_1samp(values, 0).confidence_interval(0.95)
    assert (mean - margin, mean + margin) == pytest.approx(interval)


def test_the_bars_are_the_mean_of_each_cause_and_add_up_to_the_mean_cost(race):
    *bars, totals = causes_exhibit(race[0]).figure.data
    for lane, algorithm in enumerate(["kwikcluster", "acc"]):
        runs = separate_runs(algorithm)
        heights = {bar.name: bar.y[lane] for bar in bars}
        expected = {cause: np.mean([run.blame[cause] for run in runs]) for cause in runs[0].blame}
        assert heights == pytest.approx(expected)
        assert totals.y[lane] == pytest.approx(sum(heights.values()))
        assert totals.y[lane] == pytest.approx(np.mean([run.cost for run in runs]))


def direction_by_t_test(later, first):
    """Return the words that a paired t-test allows for the difference of two samples."""
    differences = later - first
    if not differences.any():
        return "exactly as many"
    if np.ptp(differences) and stats.ttest_rel(later, first).pvalue >= 0.05:
        return "neither clearly more nor clearly fewer"
    return "more" if differences.sum() > 0 else "fewer"


def test_the_verdict_on_the_means_claims_only_what_a_paired_t_test_allows():
    graphs = [cv.cliques([1]), cv.cliques([1] * 5), cv.cliques([6]), cv.load("star"), cv.load("loners")]
    pairs = [(ACC, ACCESS), (ACCESS, KWIKCLUSTER), (ACC, ACC)]
    seen = set()
    for graph, algorithms, alpha in product(graphs, pairs, [0, 0.6, 1]):
        settings = [algorithm.settings(graph.n, alpha=alpha) for algorithm in algorithms]
        verdict = mean_verdict(["A", "B"], measure([paired_trials(graph, settings, SEEDS)])[0])
        runs = [[cv.run(graph, each.name, alpha=alpha, seed=seed) for seed in SEEDS] for each in algorithms]
        for quantity, verb, noun in ("queries", "asked", "quer"), ("cost", "made", "mistake"):
            first, later = (np.array([getattr(run, quantity) for run in lane]) for lane in runs)
            size, words = re.search(
                rf"{verb} ((?:under |over )?[\d.]+%? )?([a-z ]+?) {noun}", verdict
            ).groups()
            assert words == direction_by_t_test(later, first), verdict
            seen.add(words)
            if size and size[0].isdigit():
                gap = abs(later.mean() - first.mean())
                if "%" in size:
                    assert float(size.strip("% ")) == pytest.approx(100 * gap / first.mean(), abs=0.501)
                else:
                    assert float(size) == pytest.approx(gap, abs=0.0501)
    assert len(seen) == 4
