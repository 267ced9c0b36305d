"""Means and their margins, checked against SciPy's own confidence intervals."""

import math

import numpy as np
import pytest
from scipy import stats

from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes
from cclust_viz.user_code.choice import settings_for


def scipy_margin(sample):
    low, high = stats.ttest_1samp(sample, 0).confidence_interval(0.95)
    return (high - low) / 2


@pytest.mark.parametrize("size", [2, 3, 10, 200])
def test_the_margin_is_that_of_a_95_percent_interval(size):
    sample = np.random.default_rng(size).exponential(50, size)
    estimate = Estimate.of(sample)
    assert estimate.mean == pytest.approx(sum(sample) / size)
    assert estimate.margin == pytest.approx(scipy_margin(sample))


def test_one_run_gives_no_finite_margin():
    assert Estimate.of([7]) == Estimate(7, math.inf)


def test_a_mean_is_within_noise_exactly_when_a_t_test_cannot_tell_it_from_zero():
    noise = np.random.default_rng(0).normal(size=12)
    samples = [noise + shift for shift in np.linspace(-2, 2, 81)]
    expected = [stats.ttest_1samp(sample, 0).pvalue >= 0.05 for sample in samples]
    assert set(expected) == {True, False}
    assert [Estimate.of(sample).within_noise for sample in samples] == expected


def test_a_charts_row_gives_each_mean_its_own_margin():
    costs = np.array([3, 5, 10])
    queries = np.array([100, 140, 270])
    row = Outcomes(settings_for(10), {"cost": costs, "queries": queries}).row
    assert (row["runs"], row["mean_cost"], row["mean_queries"]) == (3, 6, 170)
    assert row["cost_margin_95"] == pytest.approx(scipy_margin(costs), abs=0.001)
    assert row["queries_margin_95"] == pytest.approx(scipy_margin(queries), abs=0.001)


@pytest.mark.parametrize(
    ("mean", "margin", "text"),
    [
        (12.34, 1.26, "12.3 ± 1.3"),
        (99.9, 1.26, "99.9 ± 1.3"),
        (100, 1.26, "100 ± 1"),
        (1234.4, 56.7, "1,234 ± 57"),
        (1234.4, 0.4, "1,234"),
        (5, 0, "5"),
    ],
)
def test_a_margin_is_written_as_precisely_as_its_mean(mean, margin, text):
    assert str(Estimate(mean, margin)) == text.replace(" ", "\N{NO-BREAK SPACE}")


def test_a_mean_of_exactly_zero_is_within_noise_even_if_all_runs_agree():
    assert Estimate.of([0, 0, 0]).within_noise
