import numpy as np
import pytest

from cclust_viz.algorithms.acc import ACC
from cclust_viz.runs.optimum import Bracket, quick_bracket
from cclust_viz.topics.challenge.exhibits import board_data, reveal
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import Attempt
from tests.measuring import made_up
from tests.strategies import cost_by_all_pairs

PUZZLE = Puzzle(12, 0.15, 24, 2)
ALONE = Attempt(((0, 1),), tuple(range(12)))


def test_before_any_question_puzzles_differ_in_name_alone():
    first, second = (board_data(Puzzle(12, 0.15, 24, seed), Attempt()) for seed in (0, 1))
    assert {key for key in first if first[key] != second[key]} == {"puzzle"}


def test_the_reveal_scores_the_student_against_each_run():
    m = PUZZLE.graph.m
    rival = made_up(ACC.settings(12), cost=[m - 1, m, m + 1, m + 4], queries=[20, 20, 21, 21])
    shown = reveal(PUZZLE, ALONE, quick_bracket(PUZZLE.graph), [rival])
    assert shown["rows"][0][:3] == ["You", str(m), "1 of 24"]
    assert shown["rows"][2][2:] == ["20.5", "50%", "25%", "25%"]
    best = PUZZLE.graph.names_by_cluster(np.array(shown["groupings"][1]["labels"]))
    assert shown["verdict"].endswith(f"OPT, is {cost_by_all_pairs(PUZZLE.graph, best)}.")


def test_a_grouping_that_is_not_proved_best_is_not_called_opt():
    shown = reveal(PUZZLE, ALONE, Bracket(PUZZLE.graph, 3, 5, quick_bracket(PUZZLE.graph).labels), [])
    assert shown["rows"][1][0] == "Best found"
    assert shown["verdict"].endswith("is between 3 and 5.")


@pytest.mark.parametrize(("n", "noise"), [(6, 0.0), (12, 0.15), (18, 1.0)])
def test_the_verdict_and_captions_give_the_costs_of_the_groupings_shown(n, noise):
    for seed in range(4):
        puzzle = Puzzle(n, noise, 24, seed)
        bracket = quick_bracket(puzzle.graph)
        for labels in range(n), [0] * n, bracket.labels.tolist():
            shown = reveal(puzzle, Attempt((), tuple(labels)), bracket, [])
            costs = [
                cost_by_all_pairs(puzzle.graph, puzzle.graph.names_by_cluster(np.array(grouping["labels"])))
                for grouping in shown["groupings"]
            ]
            assert [row[1] for row in shown["rows"]] == [str(cost) for cost in costs]
            assert [each["text"].split(":")[0] for each in shown["groupings"]] == [f"Cost {c}" for c in costs]
            assert ("That is OPT" in shown["verdict"]) == (costs[0] == bracket.lower)
