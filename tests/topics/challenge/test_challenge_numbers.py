"""Each kind of number on the challenge page, checked against a value that is found another way."""

import math

import pytest
from scipy import stats

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.topics.challenge.exhibits import board_data, class_exhibit, costs_exhibit, invitation, reveal
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import Attempt
from tests.measuring import made_up
from tests.partitions import optimum_by_enumeration

PUZZLE = Puzzle(8, 0.5, 12, 3)
BRACKET = quick_bracket(PUZZLE.graph)
# ACC's mean cost is 5, and KwikCluster's is 7.5.
RIVALS = [
    made_up(ACC.settings(8), cost=[4, 4, 4, 8], queries=[9] * 4),
    made_up(KWIKCLUSTER.settings(8), cost=[6, 6, 9, 9], queries=[12] * 4),
]


def lines_of(exhibit):
    return {line.name: line.x0 for line in exhibit.figure.layout.shapes}


def test_a_rivals_row_has_a_95_percent_interval_and_the_shares_of_wins_ties_and_losses():
    # With every node alone, the student's cost is the number of edges.
    alone = Attempt((), tuple(range(8)))
    m = PUZZLE.graph.m
    costs = [m + 9] * 6 + [m] * 3 + [m - 2]
    rival = made_up(ACC.settings(8), cost=costs, queries=[7] * 8 + [11] * 2)
    shown = reveal(PUZZLE, alone, BRACKET, [rival])
    row = dict(zip(shown["columns"], shown["rows"][2], strict=True))
    interval = stats.ttest_1samp(costs, 0).confidence_interval(0.95)
    assert row["Cost"] == f"{m + 5.2:.1f} ± {(interval.high - interval.low) / 2:.1f}"
    assert "95% confidence intervals" in shown["note"]
    assert row["Queries"] == "7.8"
    assert (row["You win"], row["Tie"], row["You lose"]) == ("60%", "30%", "10%")


def test_a_caption_tells_split_pairs_from_grouped_ones():
    m = PUZZLE.graph.m
    alone = reveal(PUZZLE, Attempt((), tuple(range(8))), BRACKET, [])
    caption = f"Cost {m}: {m} similar pairs split, 0 dissimilar pairs grouped."
    assert alone["groupings"][0]["text"] == caption
    together = reveal(PUZZLE, Attempt((), (0,) * 8), BRACKET, [])
    caption = f": 0 similar pairs split, {math.comb(8, 2) - m} dissimilar pairs"
    assert caption in together["groupings"][0]["text"]


def test_the_answers_are_those_of_the_hidden_graph():
    pairs = tuple((0, other) for other in range(1, 8))
    edges = set(map(tuple, PUZZLE.graph.edges.tolist()))
    answers = board_data(PUZZLE, Attempt(pairs))["answers"]
    assert answers == [pair in edges for pair in pairs]
    assert set(answers) == {True, False}


def test_the_chart_of_costs_counts_the_runs_and_marks_the_true_optimum():
    exhibit = costs_exhibit(11, BRACKET, RIVALS)
    histograms = [dict(zip(bars.x, bars.y, strict=True)) for bars in exhibit.figure.data]
    assert histograms == [{4: 3, 8: 1}, {6: 2, 9: 2}]
    assert lines_of(exhibit) == {"OPT": optimum_by_enumeration(PUZZLE.graph), "You": 11}


@pytest.mark.parametrize(
    ("counts", "headline"),
    [
        # The student with cost 5 ties with ACC's mean, and so does not beat it.
        (
            {4: 2, 5: 1, 7: 4, 10: 3},
            "The mean cost is 7.1. Of 10 students, 2 beat ACC's mean cost, and 7 beat KwikCluster's.",
        ),
        (
            {8: 1, 9: 1},
            "The mean cost is 8.5. Of 2 students, none beat ACC's mean cost, and none beat KwikCluster's.",
        ),
    ],
)
def test_the_results_of_a_class_match_a_count_by_hand(counts, headline):
    exhibit = class_exhibit(counts, BRACKET, RIVALS)
    assert exhibit.headline == headline
    (bars,) = exhibit.figure.data
    assert dict(zip(bars.x, bars.y, strict=True)) == counts
    least = optimum_by_enumeration(PUZZLE.graph)
    assert lines_of(exhibit) == {f"OPT: {least}": least, "ACC, best α = 0.5: 5.0": 5, "KwikCluster: 7.5": 7.5}


def test_the_invitation_counts_all_pairs():
    assert f"up to 12 of the {math.comb(8, 2)} pairs" in invitation(PUZZLE)
