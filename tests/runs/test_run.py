import json
import pickle
import subprocess
import sys
import tracemalloc

import pytest

import cclust_viz as cv
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.events import query_count
from cclust_viz.algorithms.userm import MAX_USERM_BUDGET
from cclust_viz.export.trace import trace_lines
from cclust_viz.runs.run import KEPT_BYTES


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_run_can_be_pickled(algorithm):
    run = cv.run(cv.load("florentine"), algorithm, alpha=0.9, budget=80)
    assert trace_lines(pickle.loads(pickle.dumps(run))) == trace_lines(run)


def test_a_bracket_can_be_pickled():
    bracket = cv.optimum(cv.load("florentine"))
    copy = pickle.loads(pickle.dumps(bracket))
    assert (copy.text, copy.clusters) == (bracket.text, bracket.clusters)


@pytest.mark.parametrize(
    ("algorithm", "steered", "used"),
    [("acr", {1: 3}, 0), ("userm", {1: 3}, 0), ("acc", {30: 3}, 0), ("acc", {1: 3, 30: 4}, 1)],
)
def test_a_run_is_called_steered_only_by_the_pivots_that_it_used(algorithm, steered, used):
    run = cv.run(cv.load("karate"), algorithm, budget=100, steered=steered)
    assert ("steered" in repr(run)) == bool(used)
    assert len(json.loads(trace_lines(run)[0])["steered"]) == used


def test_steered_must_be_a_dict():
    with pytest.raises(cv.InputError, match="must be a dict"):
        cv.run(cv.load("karate"), steered=[3])


def test_kept_events_are_bounded_in_bytes_though_few_questions_are_asked():
    graph = cv.cliques([10] * 10_000)
    tracemalloc.start()
    run = cv.run(graph, "acr", alpha=0, repetitions=60)  # Its events take 96 MB.
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * KEPT_BYTES
    assert sum(map(query_count, run.iter_events())) == run.queries


def test_userm_is_never_replayed_since_its_time_limit_could_change_the_result():
    run = cv.run(cv.cliques([100, 100]), "userm", budget=MAX_USERM_BUDGET, time_limit=0)
    assert next(run.iter_events()) is next(run.iter_events())


def test_a_trace_too_long_to_keep_is_replayed():
    run = cv.run(cv.cliques([2] * 1500), "kwikcluster")
    assert sum(map(query_count, run.events)) == run.queries > 1_000_000


def test_importing_the_package_does_not_import_streamlit():
    program = "import sys, cclust_viz; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
