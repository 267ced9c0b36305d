"""Each kind of number on the recovery page, checked against a value that is found another way."""

import math

import numpy as np
import pytest
from scipy import stats

import cclust_viz as cv
from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.story.layout import positions
from cclust_viz.topics.recovery import knit_exhibits, trial_exhibits
from cclust_viz.topics.recovery.adversaries import Planting
from cclust_viz.topics.recovery.picture import Picture, ring_positions
from cclust_viz.topics.recovery.trials import difference_trials, vote_plan
from tests.measuring import made_up, measure

# C is the first five nodes. Two of its 10 pairs are missing, both at node 0, and three edges leave it.
# So its ε is 3/10 as a whole, and 2/4 node by node.
INSIDE = [(0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)]
GRAPH = EdgeGraph(9, [*INSIDE, (3, 5), (4, 5), (4, 6), (5, 6), (7, 8)])
MEMBERS = np.arange(5)
PICTURE = Picture(GRAPH, positions(GRAPH), MEMBERS)


def published_bound(n, alpha, size, epsilon):
    f = n**alpha
    return 3 * epsilon * size + min(2 * n / f, (1 - f / n) * size) + size * math.exp(-size * f / (5 * n))


def nearest_by_sets(run):
    """Return the size of the run's cluster that is nearest to C, and its difference from C."""
    wanted = set(GRAPH.nodes[:5])
    nearest = min(map(set, run.clusters), key=lambda cluster: len(cluster ^ wanted))
    return len(nearest), len(nearest ^ wanted)


def made_up_votes(successes_at_nine=18):
    """Return 20 trials at K = 1, 9 and 50, and 10 more at K = 1 alone.

    At K = 1, 5 + 1 of the 30 trials succeed. At K = 50, 19 of the 20 do.
    """
    long_trials = made_up(
        ACR.settings(9),
        K=[[1, 9, 50]] * 20,
        exact=np.arange(20)[:, None] < [5, successes_at_nine, 19],
        queries=[[10, 90, 400]] * 15 + [[10, 90, 800]] * 5,
        distinct=[[10, 20, 30]] * 15 + [[10, 20, 34]] * 5,
    )
    short_trials = made_up(
        ACR.settings(9), K=[1] * 10, exact=np.arange(10) < 1, queries=[16] * 10, distinct=[13] * 10
    )
    return [[long_trials], [short_trials]]


def test_both_epsilons_match_a_count_by_hand():
    as_a_whole = knit_exhibits.knit_exhibit(PICTURE)
    assert as_a_whole.headline == "The set C is (1−ε)-knit, with ε = 0.3."
    assert (
        "2 of the 10 pairs are dissimilar (“missing”), and 3 similar pairs leave" in as_a_whole.paragraphs[1]
    )
    by_node = knit_exhibits.knit_exhibit(PICTURE, node_by_node=True)
    assert by_node.headline.endswith("ε = 0.5.")
    assert "is dissimilar to 2 of the 4 other members." in by_node.paragraphs[1]
    assert "2 members are similar to nodes outside C" in by_node.paragraphs[1]


@pytest.mark.parametrize("seed", range(3))
def test_one_run_shows_its_own_numbers_and_the_published_bound(seed):
    exhibit = knit_exhibits.nearest_exhibit(PICTURE, ACC.settings(9, alpha=0.5, seed=seed))
    run = cv.run(GRAPH, "acc", alpha=0.5, seed=seed)
    size, difference = nearest_by_sets(run)
    assert f"differs from C in {difference} node" in exhibit.headline
    assert f"Clustering) asked {run.queries} queries" in exhibit.paragraphs[0]
    assert f"C has 5 nodes, and Ĉ has {size}." in exhibit.paragraphs[0]
    assert "C has ε = 0.3," in exhibit.paragraphs[2]
    assert f"expected difference is {published_bound(9, 0.5, 5, 0.3):.1f}." in exhibit.paragraphs[2]


def test_the_mean_differences_have_95_percent_intervals_and_the_published_bound():
    alphas = [0.3, 0.8]
    outcomes = measure([difference_trials(GRAPH, MEMBERS, alphas)])
    exhibit = trial_exhibits.queries_exhibit(outcomes, GRAPH, MEMBERS)
    curve, bound = exhibit.figure.data
    assert "over 100 runs, with a 95% confidence interval" in trial_exhibits.DIFFERENCE_NOTE
    for point, alpha in enumerate(alphas):
        runs = [cv.run(GRAPH, "acc", alpha=alpha, seed=seed) for seed in range(100)]
        differences = [nearest_by_sets(run)[1] for run in runs]
        interval = stats.ttest_1samp(differences, 0).confidence_interval(0.95)
        assert curve.x[point] == pytest.approx(np.mean([run.queries for run in runs]))
        assert curve.y[point] == pytest.approx(np.mean(differences))
        assert curve.error_y.array[point] == pytest.approx((interval.high - interval.low) / 2)
        assert bound.y[point] == pytest.approx(published_bound(9, alpha, 5, 0.3))


def test_the_headline_gives_the_means_at_the_first_and_the_last_alpha():
    first = made_up(ACC.settings(9, alpha=0), queries=[4, 8], difference=[3, 4])
    last = made_up(ACC.settings(9, alpha=1), queries=[14, 16], difference=[1, 2])
    exhibit = trial_exhibits.queries_exhibit([[first, last]], GRAPH, MEMBERS)
    assert exhibit.headline == "The mean difference is 3.5 after 6 queries, and 1.5 after 15 queries."


def test_the_drawn_success_rates_and_intervals_match_scipy():
    exhibit = trial_exhibits.exact_exhibit(made_up_votes(), GRAPH, [MEMBERS], 0.5, "C")
    (curve,) = exhibit.figure.data
    assert list(curve.x) == [1, 9, 50]
    for point, (successes, trials) in enumerate([(6, 30), (18, 20), (19, 20)]):
        interval = stats.binomtest(successes, trials).proportion_ci(0.95, "exact")
        assert curve.y[point] == pytest.approx(successes / trials)
        assert curve.y[point] - curve.error_y.arrayminus[point] == pytest.approx(interval.low)
        assert curve.y[point] + curve.error_y.array[point] == pytest.approx(interval.high)
        assert curve.hovertext[point].endswith(f"{successes} of {trials} trials")
    assert "20 trials at each K. Bars show 95% confidence" in exhibit.note


@pytest.mark.parametrize(("successes_at_nine", "k", "rate"), [(18, 9, "90%"), (17, 50, "95%")])
def test_the_headline_gives_the_first_k_that_succeeds_nine_times_in_ten(successes_at_nine, k, rate):
    exhibit = trial_exhibits.exact_exhibit(made_up_votes(successes_at_nine), GRAPH, [MEMBERS], 0.5, "C")
    assert exhibit.headline == f"With K = {k}, ACR recovers C exactly in {rate} of trials."


def test_the_checklist_gives_the_numbers_of_the_worst_cluster():
    clusters = [MEMBERS, np.array([7, 8])]
    exhibit = trial_exhibits.exact_exhibit(made_up_votes(), GRAPH, clusters, 0.5, "C")
    leaving, epsilon, size = exhibit.paragraphs[2].splitlines()
    assert leaving.endswith("(here: 3).")
    assert epsilon.endswith("at most 0.1 (here: 0.5).")
    assert size.endswith("31 or more (here: 2).")  # 10n/f(n) is 10·9/3 = 30.


def test_the_trials_go_up_to_the_k_whose_formula_is_printed():
    note = trial_exhibits.exact_exhibit(made_up_votes(), GRAPH, [MEMBERS], 0.5, "C").note
    assert "⌈6·ln(n/δ)⌉" in note
    assert "δ = 0.1. " in note
    (trials,) = vote_plan(GRAPH, [MEMBERS], 0.5, "quick")
    assert trials.settings[0].repetitions == 27  # 6·ln(90) is 26.999.
    assert trials.tasks()[0]()["K"][0].tolist() == [1, 2, 3, 5, 9, 15, 27]


def test_no_seed_is_counted_twice_in_a_success_rate():
    seeds = []
    for trials in vote_plan(GRAPH, [MEMBERS], 0.5, "quick"):
        first_seed = trials.settings[0].seed
        seeds += range(first_seed, first_seed + trials.runs)
    assert seeds == list(range(100))


def test_the_price_of_voting_is_the_mean_over_all_trials():
    exhibit = trial_exhibits.acr_queries_exhibit(made_up_votes(), 9)
    total, distinct, all_pairs = exhibit.figure.data
    assert list(total.y) == [12, 90, 500]
    assert list(distinct.y) == [11, 20, 31]
    assert set(all_pairs.y) == {math.comb(9, 2)}
    assert exhibit.headline.endswith("500 queries on average, which cover 31 distinct pairs.")


def test_the_epsilons_of_an_attack_match_a_count_by_hand():
    # A clique of 21 has 210 pairs. The adversary cuts 16 of them, all at one member, who has 20.
    # Cutting evenly, it takes one of the 20 pairs of each member.
    planting = Planting(2, 21, 0, "isolate", 0.08)
    picture = Picture(planting.graph, ring_positions(planting), np.arange(21))
    (paragraph,) = knit_exhibits.defeat_exhibit(picture, ACR.settings(42, repetitions=1)).paragraphs
    assert f"a corrupted share of 2/|C| = {20 / 210:.3g}." in paragraph
    assert f"strongly knit with ε = {16 / 210:.3g}." in paragraph
    assert "Node by node, its ε is 0.8." in paragraph

    never = made_up(ACR.settings(42), K=[50] * 4, exact=[False] * 4, queries=[1] * 4, distinct=[1] * 4)
    parts = {"isolate": [[never]], "even": made_up_votes()}
    exhibit = trial_exhibits.adversaries_exhibit(parts, planting, 0.85)
    assert exhibit.headline == (
        "At K = 50, ACR recovers C in 0% of trials. If the cuts are spread evenly, it does so in 95%."
    )
    assert "ε is 0.8 under “Isolates members”, and 0.05 under “Cuts evenly”" in exhibit.paragraphs[0]
