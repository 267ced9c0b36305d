import math
import re
from dataclasses import replace

import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.runs.estimates import Estimate
from cclust_viz.topics.tradeoff.alpha_exhibits import cost_guarantee, frontier, query_guarantee
from cclust_viz.topics.tradeoff.by_alpha import ALPHAS
from cclust_viz.topics.tradeoff.experiment import experiment_plan
from cclust_viz.topics.tradeoff.experiment_exhibit import experiment_exhibit
from cclust_viz.topics.tradeoff.growth import FAMILIES, growth_plan
from cclust_viz.topics.tradeoff.growth_exhibit import growth_exhibit
from cclust_viz.words import amount
from tests.measuring import measure, measured_tradeoff


@pytest.fixture(scope="module")
def karate():
    """Return ten runs of each setting on the karate club, with OPT bracketed from 45 to 52."""
    return measured_tradeoff(cv.load("karate"), 45, 52)


def words(exhibit):
    """Return all the text of an exhibit."""
    return " ".join([exhibit.headline, *exhibit.paragraphs, exhibit.note])


def traces(exhibit):
    """Return the traces of an exhibit's figure, by name."""
    return {trace.name: trace for trace in exhibit.figure.data}


def test_the_frontier_draws_questions_spent_and_both_reference_lines(karate):
    exhibit = frontier(karate, 0.5)
    budgeted = exhibit.table[exhibit.table.budget != ""]
    assert traces(exhibit)["KwikCluster, same budget"].x == pytest.approx(budgeted.mean_queries.tolist())
    assert set(traces(exhibit)) == {"ACC", "ACCESS", "KwikCluster", "KwikCluster, same budget"}
    assert {(shape.y0, shape.y1) for shape in exhibit.figure.layout.shapes} == {(78, 78), (45, 52), (52, 52)}


def test_the_frontier_draws_the_mean_and_95_percent_interval_of_separate_runs(karate):
    runs = [cv.run(cv.load("karate"), "acc", alpha=0.5, seed=seed) for seed in range(10)]
    acc = traces(frontier(karate, 0.5))["ACC"]
    index = ALPHAS.index(0.5)
    for sample, means, margins in [
        ([run.queries for run in runs], acc.x, acc.error_x.array),
        ([run.cost for run in runs], acc.y, acc.error_y.array),
    ]:
        interval = stats.ttest_1samp(sample, 0).confidence_interval(0.95)
        assert (means[index] - margins[index], means[index] + margins[index]) == pytest.approx(interval)


def test_a_guarantee_takes_the_bracket_s_top_and_says_so(karate):
    exhibit = cost_guarantee(karate, 0.5, whole=False)
    bound = 3 * 52 + (2 * math.e - 1) / (2 * math.e - 2) * 34**1.5 + 34 / math.e
    assert traces(exhibit)["ACC guarantee (with OPT's upper bound)"].y[10] == pytest.approx(bound)
    assert rf"3 \cdot \text{{52}} + \text{{{bound - 156:.0f}}} = \text{{{bound:.0f}}}" in words(exhibit)
    assert all(form in exhibit.paragraphs[1] for form in (r"1.291\,n^2\!/f(n)", r"1.291\,n^3\!/Q"))
    assert "its upper bound, 52" in exhibit.note


def test_guarantees_above_m_are_said_in_words_and_do_not_squash_the_measurements(karate):
    near, whole = (cost_guarantee(karate, 0.5, whole) for whole in (False, True))
    assert "Both guarantees are above that at every α" in words(near)
    assert near.figure.layout.yaxis.range[1] < 3 * 78
    assert whole.figure.layout.yaxis.range[1] > karate.cost_bound(karate.curves[ACCESS][0])


def test_the_words_say_where_a_guarantee_starts_to_beat_m():
    # 1.291·60²/60^α + 60/e passes m = 870 at α = 0.416.
    tradeoff = measured_tradeoff(cv.cliques([30, 30]), 0, 0, runs=2)
    assert "above that up to α = 0.4" in words(cost_guarantee(tradeoff, 0.5, whole=False))


@pytest.mark.parametrize(
    ("excess", "verdict"), [(-20, "% of"), (5, "within the margin of error of"), (20, "above")]
)
def test_a_mean_is_judged_by_its_interval(karate, excess, verdict):
    acc = karate.curves[ACC][0.5]
    point = replace(acc)
    vars(point)["cost"] = Estimate(karate.cost_bound(acc) + excess, 10)
    tradeoff = replace(karate, points=[point if other is acc else other for other in karate.points])
    assert f"{verdict} its guarantee" in cost_guarantee(tradeoff, 0.5, False).headline.split("ACCESS")[0]


def test_query_formulas_have_this_graph_s_numbers(karate):
    text = words(query_guarantee(karate, 0.5))
    assert all(formula in text for formula in ("34·6 = 204", "34·10 = 340", "= 561 pairs"))


def test_an_idle_access_is_explained_with_its_numbers():
    tradeoff = measured_tradeoff(cv.cliques([6]), 0, 0, runs=2)
    assert "lose 8.2 similar pairs, and the graph has only 15 pairs" in words(frontier(tradeoff, 0.5))


@pytest.mark.parametrize("sizes", [[1], [1] * 5, [2]])
def test_the_smallest_graphs_make_sense(sizes):
    tradeoff = measured_tradeoff(cv.cliques(sizes), 0, 0, runs=2)
    for exhibit in frontier(tradeoff, 0), cost_guarantee(tradeoff, 1, True), query_guarantee(tradeoff, 0.5):
        assert not re.search(r"\b(nan|inf|None)\b", words(exhibit) + exhibit.table.to_csv())


def test_the_poster_s_example_shows_both_guarantees_and_both_measurements():
    sides = (6, 10)
    exhibit = growth_exhibit("poster", measure(growth_plan("poster", sides)))
    drawn = traces(exhibit)
    assert drawn["ACC guarantee, n·⌈√n⌉"].y == (216 * 15, 1000 * 32)
    first, last = drawn["ACCESS guarantee, n<sup>4/3</sup>·ln n (order of growth)"].y
    assert last / first == pytest.approx((10 / 6) ** 4 * math.log(1000) / math.log(216))
    for algorithm, rows in exhibit.table.groupby("algorithm"):
        points = drawn[f"{algorithm.upper()}: slope {rows.fitted_slope.iloc[0]:.2f}"]
        assert points.y == pytest.approx(rows.mean_queries.tolist())


@pytest.mark.parametrize("side", [6, 10])
def test_the_runs_end_for_the_reasons_that_the_growth_charts_give(side):
    def ending(family, algorithm, seed):
        return cv.run(FAMILIES[family].build(side), algorithm, alpha=0.5, seed=seed).events[-1].reason

    for seed in range(10):
        assert ending("poster", "acc", seed) == "finished"
        assert ending("one-large", "acc", seed) == "round limit"
        assert ending("one-large", "access", seed) == "probe"


def test_the_experiment_puts_published_counts_beside_their_own_runs():
    exhibit = experiment_exhibit("gym", measure([replace(t, runs=2) for t in experiment_plan("gym")]))
    assert len(exhibit.table) == 4 * 21
    published = exhibit.table.dropna()[["algorithm", "alpha", "noise", "published_queries"]]
    assert published.to_numpy().tolist() == [["acc", 0.75, 0, 476.8], ["kwikcluster", 1, 0, 504.5]]
    assert "published 504.5" in words(exhibit)


def test_the_cost_bounds_are_called_checked_and_are_drawn_only_as_far_as_that(karate):
    note = cost_guarantee(karate, 0.5, whole=False).note
    assert all(
        text in note
        for text in ("poster's form", "further logarithm", "up to 10,000 nodes, not proved", "our careful")
    )
    with pytest.raises(cv.InputError, match="limited to 10,000 nodes"):
        measured_tradeoff(cv.cliques([10_001]), 0, 0)


@pytest.mark.parametrize("stop_test", ["careful", "light"])
def test_at_every_alpha_the_words_give_the_numbers_of_the_large_marks(stop_test):
    tradeoff = measured_tradeoff(cv.cliques([6, 5, 1, 1]), 0, 0, runs=30, stop_test=stop_test)
    for index, alpha in list(enumerate(ALPHAS))[::5]:
        exhibits = (
            frontier(tradeoff, alpha),
            cost_guarantee(tradeoff, alpha, False),
            query_guarantee(tradeoff, alpha),
        )
        for exhibit in exhibits:
            acc = traces(exhibit)["ACC"]
            assert acc.marker.size.index(max(acc.marker.size)) == index
            assert f" {amount(acc.y[index])}" in exhibit.headline
        assert ("asks nothing" in words(exhibits[0])) == (traces(exhibits[0])["ACCESS"].x[index] == 0)
        access_bound = traces(exhibits[1])["ACCESS guarantee"].y[index]
        assert f"guarantee of {amount(access_bound)}." in exhibits[1].headline


def test_a_small_mean_is_not_called_zero():
    values = (0, 0.004, 0.26, 3.0, 1234.5678)
    assert [amount(value) for value in values] == ["0", "0.004", "0.3", "3", "1,235"]
