"""Check the numbers on the trade-off page against formulas typed here, SciPy and separate runs."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.topics.tradeoff.alpha_exhibits import cost_guarantee, frontier, query_guarantee
from cclust_viz.topics.tradeoff.by_alpha import ALPHAS
from cclust_viz.topics.tradeoff.experiment import (
    cost_replications,
    experiment_plan,
    published_plan,
    replications,
)
from cclust_viz.topics.tradeoff.experiment_exhibit import (
    experiment_exhibit,
    published_data,
    published_table,
    published_words,
)
from cclust_viz.topics.tradeoff.growth_exhibit import growth_exhibit
from cclust_viz.words import amount
from tests.measuring import made_up, measure, measured_tradeoff
from tests.topics.tradeoff.test_exhibits import traces, words

KARATE = cv.load("karate")
RUNS = 5


@pytest.fixture(scope="module")
def karate():
    """Return the page's runs on the karate club, whose OPT is 50."""
    return measured_tradeoff(KARATE, 50, 50, runs=RUNS)


def separate_runs(graph, algorithm, runs, **options):
    """Return the queries and the costs of runs that are made one by one, without the page's harness."""
    results = [cv.run(graph, algorithm, seed=seed, **options) for seed in range(runs)]
    return np.array([run.queries for run in results]), np.array([run.cost for run in results])


def margin_95(sample):
    """Return half the width of the 95% confidence interval of the mean."""
    return stats.t.ppf(0.975, len(sample) - 1) * stats.sem(sample)


def acc_guarantee(opt, n, alpha):
    """Return the poster's bound on the mean cost of ACC."""
    return 3 * opt + (2 * math.e - 1) / (2 * (math.e - 1)) * n**2 / n**alpha + n / math.e


# On 6 nodes ln n is below 2, so the two graphs take different sides of max(2, ln n).
@pytest.mark.parametrize(("graph", "opt"), [(KARATE, 50), (cv.cliques([3, 3]), 0)])
@pytest.mark.parametrize("stop_test", ["careful", "light"])
def test_the_cost_guarantees_follow_their_formulas_in_the_chart_the_table_and_the_words(
    graph, opt, stop_test
):
    n = graph.n
    caution = max(1, math.log(n)) if stop_test == "careful" else 1
    factor = (1 + max(2, math.log(n))) / caution + 1 / math.e
    expected = {
        "acc": [acc_guarantee(opt, n, alpha) for alpha in ALPHAS],
        "access": [3 * opt + factor * n**2 / n**alpha for alpha in ALPHAS],
    }
    exhibit = cost_guarantee(measured_tradeoff(graph, opt, opt, runs=2, stop_test=stop_test), 0, whole=True)
    for name, bounds in expected.items():
        assert traces(exhibit)[f"{name.upper()} guarantee"].y == pytest.approx(bounds)
        rows = exhibit.table[exhibit.table.algorithm == name]
        assert rows.cost_bound.tolist() == pytest.approx(bounds, abs=1e-3)

    assert rf"{factor:.3f}\,n^2\!/f(n)" in exhibit.paragraphs[2]
    # The words are for α = 0, where f(n) = 1.
    additive = factor * n**2
    assert rf"\text{{{amount(additive)}}} = \text{{{amount(3 * opt + additive)}}}" in exhibit.paragraphs[2]
    assert f"c = {caution:.3g} for" in exhibit.note
    assert f"Its guarantee is 3·OPT = {3 * opt}." in words(exhibit)


def test_the_query_guarantees_follow_their_formulas(karate):
    drawn = traces(query_guarantee(karate, 0.5))
    samples = np.ceil(34 ** np.array(ALPHAS))
    assert drawn["ACC guarantee"].y == pytest.approx(34 * samples)
    assert drawn["ACCESS guarantee"].y == pytest.approx(34 * (samples + 4))
    assert set(drawn["All pairs"].y) == {math.comb(34, 2)}


def test_the_percentages_and_ratios_are_those_of_separate_runs(karate):
    queries, costs = separate_runs(KARATE, "acc", RUNS, alpha=0.5)
    kwikcluster_queries, _ = separate_runs(KARATE, "kwikcluster", RUNS)
    share_of_queries = queries.sum() / kwikcluster_queries.sum()
    assert f"ACC asks {share_of_queries:.0%} as many queries as KwikCluster" in frontier(karate, 0.5).headline

    bound = acc_guarantee(50, 34, 0.5)
    headline = cost_guarantee(karate, 0.5, whole=False).headline
    assert f"{costs.mean() / bound:.0%} of its guarantee of {bound:.0f}. ACCESS's" in headline

    exhibit = query_guarantee(karate, 0.5)
    printed_ratio = float(exhibit.headline.split("which is ")[1].split()[0])
    assert printed_ratio == pytest.approx(34 * 6 / queries.mean(), abs=0.05)
    assert f"largest Q of ACC here was {queries.max()}." in words(exhibit)
    assert "f(n) = 5.83 is n to the power α." in exhibit.note


def test_the_table_holds_the_means_and_95_percent_margins_of_separate_runs(karate):
    queries, costs = separate_runs(KARATE, "access", RUNS, alpha=0.75)
    row = frontier(karate, 0.5).table.query("algorithm == 'access' and alpha == 0.75").iloc[0]
    shown = [row.mean_queries, row.queries_margin_95, row.mean_cost, row.cost_margin_95]
    expected = [queries.mean(), margin_95(queries), costs.mean(), margin_95(costs)]
    assert shown == pytest.approx(expected, abs=1e-3)


def test_the_growth_chart_recovers_known_power_laws():
    sizes = [100, 400, 10_000]
    laws = {ACC: lambda n: 2 * n**1.5, ACCESS: lambda n: 5 * n}
    results = [
        [made_up(algorithm.settings(n, alpha=0.5), queries=[law(n) - 1, law(n) + 1], cost=[0, 0])]
        for algorithm, law in laws.items()
        for n in sizes
    ]
    exhibit = growth_exhibit("one-large", results)
    assert exhibit.headline == (
        "ACC's queries grow with slope 1.50, and ACCESS's with slope 1.00. "
        "At n = 10,000, ACC asks 40 times as many queries."
    )
    assert exhibit.table.fitted_factor.tolist() == pytest.approx([2, 2, 2, 5, 5, 5])
    assert exhibit.figure.data[0].y == pytest.approx([2_000, 16_000, 2_000_000])
    # ACCESS tolerates n² / (c·f(n)) lost pairs, with c = ln n.
    assert f"lose about {10_000**2 / (math.log(10_000) * 100):,.0f} similar pairs" in words(exhibit)


def test_the_experiment_gives_the_share_of_queries_of_separate_runs():
    exhibit = experiment_exhibit(
        "gym", measure([replace(trials, runs=2) for trials in experiment_plan("gym")])
    )
    acc_queries, _ = separate_runs(cv.load("gym"), "acc", 2, alpha=0.75)
    kwikcluster_queries, _ = separate_runs(cv.load("gym"), "kwikcluster", 2)
    assert f"asks {acc_queries.sum() / kwikcluster_queries.sum():.0%} as many queries" in exhibit.headline


def test_the_gaps_to_the_published_means_are_shares_of_those_means():
    results = [
        [made_up(setting, queries=[900, 1000, 1100], cost=[1, 2, 6]) for setting in trials.settings]
        for trials in published_plan()
    ]
    queries = replications(results)
    # For gym the authors published 504.5 queries of KwikCluster and 476.8 of ACC, and for captchas 7,792.2.
    assert published_table(queries)["Gap"].tolist()[:3] == ["+98.2%", "+109.7%", "−87.2%"]
    assert published_table(queries)["Ours"][0] == f"1,000\xa0±\xa0{margin_95([900, 1000, 1100]):.0f}"
    headline, _ = published_words(queries)
    assert "with 9 published means. The widest gap is 109.7%, for ACC on gym." in headline

    data = published_data(queries, cost_replications(results)).set_index(["data_set", "algorithm"])
    expected = [60_322.7, 1000, margin_95([900, 1000, 1100]), 125.2, 3, margin_95([1, 2, 6])]
    assert data.loc["cora", "acc"].tolist() == pytest.approx(expected, abs=1e-3)
