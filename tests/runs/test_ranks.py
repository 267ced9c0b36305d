"""The order of a ranking, on results that are made up so that each rule decides something."""

import numpy as np
import pytest

import cclust_viz as cv
from cclust_viz.runs.ranking import Place, ranking, with_budgets_spent
from cclust_viz.runs.trials import Outcomes, Trials
from cclust_viz.user_code.choice import settings_for
from tests.measuring import made_up


def result(cost, queries, budget=None):
    """Return the outcomes of two runs that have these means."""
    columns = {"cost": np.array([cost - 1, cost + 1]), "queries": np.array([queries, queries])}
    return Outcomes(settings_for(100, "kwikcluster", budget=budget), columns)


def ranked(*results):
    return [
        (place.rank, place.scores["mean_cost"], place.scores["mean_queries"]) for place in ranking(results)
    ]


def test_a_lower_cost_wins_however_many_queries_it_takes():
    assert ranked(result(30, 1), result(10, 900), result(20, 50)) == [(1, 10, 900), (2, 20, 50), (3, 30, 1)]


def test_queries_decide_between_equal_costs_and_full_equals_share_a_rank():
    places = ranked(result(10, 90), result(10, 50), result(10, 50), result(5, 99))
    assert places == [(1, 5, 99), (2, 10, 50), (2, 10, 50), (4, 10, 90)]


def test_each_budget_has_a_ranking_of_its_own():
    places = ranked(result(10, 200, budget=200), result(40, 90, budget=100), result(30, 100, budget=100))
    assert places == [(1, 30, 100), (2, 40, 90), (1, 10, 200)]


def test_runs_without_a_budget_come_first():
    assert ranked(result(10, 90, budget=100), result(30, 500)) == [(1, 30, 500), (1, 10, 90)]


def test_the_scores_have_two_decimals():
    """The costs have a standard error of 1/3, and a table of Student's t gives 4.303 for three runs."""
    outcomes = made_up(settings_for(100), cost=[1, 1, 2], queries=[10, 10, 12])
    assert Place(1, outcomes).scores == {"mean_cost": 1.33, "cost_margin_95": 1.43, "mean_queries": 10.67}


def test_the_note_counts_the_runs_that_gave_nothing():
    def note(*gave_nothing):
        return Place(1, made_up(settings_for(100), queries=[5, 5, 5], gave_nothing=gave_nothing)).note

    assert note(False, False, False) == ""
    assert note(True, False, True).startswith("In 2 of 3 runs the budget ran out")


@pytest.mark.parametrize(("budget", "alpha"), [(0, 0), (1, 0), (4, 0.31), (9, 0.5), (45, 1)])
def test_acc_gets_the_largest_alpha_that_fits_its_budget(budget, alpha):
    """On 10 nodes without an edge, every sample misses, so the queries can be counted by hand.

    ACC takes ⌈9^α⌉ rounds. It asks 1 query at α = 0, then 2 + 2 up to 9^α = 2, which is α = 0.315, and
    3 + 3 + 3 up to α = 0.5. At α = 1 it asks about all 45 pairs.
    """
    trials = Trials(cv.cliques([1] * 10), [settings_for(10, "acc", budget=budget)], runs=1)
    (tuned,) = with_budgets_spent(trials).settings
    assert (tuned.alpha, tuned.budget) == (alpha, budget)


@pytest.mark.parametrize(("algorithm", "budget"), [("acc", None), ("kwikcluster", 9), ("acr", 9)])
def test_other_settings_keep_their_alpha(algorithm, budget):
    settings = [settings_for(10, algorithm, budget=budget)]
    assert with_budgets_spent(Trials(cv.cliques([1] * 10), settings, runs=1)).settings == settings


def test_a_huge_graph_is_tuned_with_fewer_runs(monkeypatch):
    monkeypatch.setattr("cclust_viz.runs.ranking._MOST_PILOT_NODES", 25)
    trials = Trials(cv.cliques([1] * 10), [settings_for(10, "acc", budget=9)], runs=1)
    assert with_budgets_spent(trials).settings[0].alpha == 0.5
