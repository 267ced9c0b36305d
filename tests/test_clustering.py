import pickle
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.events import Asked, asked_pairs, query_count
from tests.strategies import graphs, pivot_options


def same_remainder(a, b):
    return a % 4 == b % 4


def paying(calls, most=None, error=None):
    """A `similar` that lists its calls, and raises instead of making more than `most`."""

    def similar(a, b):
        if len(calls) == most:
            raise error
        calls.append((a, b))
        return same_remainder(a, b)

    return similar


@given(graphs(), pivot_options)
def test_cluster_calls_the_function_once_for_each_pair_asked_and_for_no_other(graph, options):
    network, calls = graph.to_networkx(), []
    if options["budget"] is not None:
        options["budget"] += graph.n**2 if options["algorithm"] == "access" else graph.n

    def similar(a, b):
        calls.append(frozenset((a, b)))
        return network.has_edge(a, b)

    result, run = cv.cluster(graph.nodes, similar, **options), cv.run(graph, **options)
    asked = {
        frozenset((graph.nodes[u], graph.nodes[v]))
        for event in result.events
        if isinstance(event, Asked)
        for u, v in zip(*asked_pairs(event), strict=True)
    }
    assert (result.clusters, result.queries) == (run.clusters, run.queries)
    assert len(calls) == len(asked) == result.calls == len(result.answers)
    assert set(calls) == asked


def test_cluster_returns_the_users_own_items():
    items = [{"word": word} for word in ["ant", "bee", "ape", "bat", "ant"]]
    result = cv.cluster(items, lambda a, b: a["word"][0] == b["word"][0])
    assert sorted([item["word"] for item in group] for group in result.clusters) == [
        ["ant", "ape", "ant"],
        ["bee", "bat"],
    ]


@pytest.mark.parametrize("reply", [0.2, "no", None, -1])
def test_cluster_refuses_an_answer_that_is_not_yes_or_no(reply):
    with pytest.raises(cv.InputError, match="True or False"):
        cv.cluster([*"abc"], lambda a, b: reply)


def test_cluster_refuses_a_table_rather_than_cluster_its_column_names():
    with pytest.raises(cv.InputError, match="Pass its rows"):
        cv.cluster(pd.DataFrame({"x": [1, 2], "y": [1, 2]}), lambda a, b: a == b)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit, TimeoutError, StopIteration])
def test_a_call_that_keeps_breaking_ends_as_an_unbroken_one_and_pays_for_nothing_twice(algorithm, error):
    options = {"alpha": 0.9, "budget": 90, "repetitions": 3, "seed": 1}
    whole = cv.cluster(range(20), same_remainder, algorithm, **options)
    calls, earlier, result = [], {}, None
    while result is None:
        before = dict(earlier)
        try:
            result = cv.cluster(
                range(20), paying(calls, len(calls) + 7, error), algorithm, answers=earlier, **options
            )
        except BaseException as caught:
            broken = caught
        assert earlier == before
        if result is None:
            earlier = broken.answers
            assert list(earlier) == calls
            assert f"all {len(calls)} so far" in broken.__notes__[-1]
    assert (result.clusters, result.queries, result.answers) == (whole.clusters, whole.queries, whole.answers)
    assert len(calls) == whole.calls == len(earlier) + result.calls > 7


def test_a_larger_budget_pays_only_for_the_rest():
    first, calls = cv.cluster(range(40), same_remainder, budget=39), []
    second = cv.cluster(range(40), paying(calls), answers=first.answers)
    assert second.clusters == cv.cluster(range(40), same_remainder).clusters
    assert len(calls) == second.calls == second.queries - 39


@dataclass(frozen=True)
class FrozenError(Exception):
    pass


class TakenError(Exception):
    answers = property(lambda self: "its own")


def test_a_frozen_exception_that_is_raised_again_carries_the_latest_answers_and_one_note():
    error = FrozenError()
    for most in (5, 3):
        with pytest.raises(FrozenError):
            cv.cluster(range(20), paying([], most, error))
        assert len(error.answers) == most
    (note,) = error.__notes__
    assert "all 3 so far" in note


def test_an_exception_with_answers_of_its_own_is_wrapped():
    with pytest.raises(RuntimeError, match="TakenError") as caught:
        cv.cluster(range(20), paying([], 5, TakenError()))
    assert len(caught.value.answers) == 5
    assert caught.value.__cause__.answers == "its own"


def test_a_bad_reply_keeps_the_good_ones_and_its_error_can_be_pickled():
    numbers = count()
    with pytest.raises(cv.InputError, match="at positions") as caught:
        cv.cluster(range(20), lambda a, b: False if next(numbers) < 6 else 0.5)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (list(copy.answers.values()), copy.__notes__) == ([False] * 6, caught.value.__notes__)


def test_an_interrupt_outside_the_function_keeps_the_answers(monkeypatch):
    def interrupt(labels):
        raise KeyboardInterrupt

    whole = cv.cluster(range(20), same_remainder)
    monkeypatch.setattr("cclust_viz.clustering.result.members_by_label", interrupt)
    with pytest.raises(KeyboardInterrupt) as caught:
        cv.cluster(range(20), same_remainder)
    assert caught.value.answers == whole.answers


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([(0, 1)], "must be a dict"),
        ({(1, 0): True}, "i < j < 3"),
        ({(0, 3): True}, "i < j < 3"),
        ({(-1, 0): True}, "i < j < 3"),
        ({("a", "b"): True}, "positions in items"),
        ({"0,1": True}, "positions in items"),
        ({(0, 1): 0.2}, "True or False"),
    ],
)
def test_bad_answers_are_refused_and_handed_back(answers, cause):
    with pytest.raises(cv.InputError, match=cause) as caught:
        cv.cluster([*"abc"], str.__eq__, answers=answers)
    assert caught.value.answers == answers


def test_answers_may_come_from_numpy():
    result = cv.cluster([*"ab"], str.__eq__, answers={tuple(np.arange(2)): np.True_})
    assert (result.clusters, result.calls, repr(result.answers)) == ([["a", "b"]], 0, "{(0, 1): True}")


def test_events_too_long_to_keep_are_replayed_without_the_function_also_after_pickling(monkeypatch):
    monkeypatch.setattr("cclust_viz.runs.run._EVENT_BYTES", 10**9)
    calls = []
    result = cv.cluster(range(30), paying(calls), "access", alpha=0.9)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.clusters, copy.answers) == (result.clusters, result.answers)
    result.answers.clear()
    for each in result, copy:
        assert sum(map(query_count, each.events)) == result.queries > 0
    assert len(calls) == result.calls


@given(
    st.integers(1, 70), st.sampled_from(sorted(ALGORITHMS)), st.sampled_from([None, 0.0, 0.6]), st.booleans()
)
def test_the_least_budget_is_the_first_that_can_bring_two_items_together(n, algorithm, alpha, light):
    options = {"alpha": alpha, "stop_test": "light" if light else "careful", "repetitions": 2}

    def joins(budget):
        return cv.run(cv.cliques([n]), algorithm, budget=budget, **options).labels.max() < n - 1

    def refusal(budget):
        try:
            cv.cluster(range(n), lambda a, b: True, algorithm, budget=budget, **options)
        except cv.InputError as error:
            return str(error)

    if said := refusal(0):
        least = int(said.rstrip(".").split()[-1].replace(",", ""))
        assert (joins(least - 1), joins(least)) == (False, True)
        assert refusal(least - 1)
        assert not refusal(least)
    else:
        assert not joins(n * n)


def test_acr_without_a_vote_is_an_error_that_keeps_the_answers_and_names_enough():
    def cluster(**options):
        return cv.cluster(range(60), lambda a, b: a % 6 == b % 6, "acr", alpha=0.8, **options)

    with pytest.raises(cv.InputError, match="no run voted") as refusal:
        cluster(budget=100)
    enough = int(str(refusal.value).rstrip(".").split()[-1].replace(",", ""))
    assert len(refusal.value.answers) >= 59
    assert len(cluster(budget=enough, answers=refusal.value.answers).clusters) < 60
