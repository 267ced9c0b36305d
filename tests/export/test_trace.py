import json

from hypothesis import given

import cclust_viz as cv
from cclust_viz.export.trace import trace_lines
from tests.strategies import graphs, pivot_options


def records(run):
    return [json.loads(line) for line in trace_lines(run)]


def test_version_1():
    header, *events = records(cv.run(cv.load("triangle"), "acc", seed=0))
    assert header == {
        **{"format": "cclust-viz-trace", "version": 1, "n": 3, "m": 2, "nodes": ["A", "B", "C"]},
        **{"algorithm": "acc", "alpha": 0.5, "seed": 0, "budget": None},
        **{"stop_test": None, "repetitions": None, "steered": []},
    }
    assert events == [
        {"event": "pivot", "pivot": "C", "residual_size": 3, "queries": 0},
        {"event": "sample", "pivot": "C", "nodes": ["B", "A"], "answers": [True, False], "queries": 2},
        {"event": "cluster", "pivot": "C", "joined": ["B"], "queries": 2},
        {"event": "stop", "reason": "finished", "leftover": ["A"], "queries": 2},
        {
            "event": "result",
            "cost": 1,
            "blame": {"bad triangle": 1, "missed sample": 0, "stop": 0},
            "clusters": [["B", "C"], ["A"]],
            "queries": 2,
        },
    ]


@given(graphs(), pivot_options)
def test_the_trace_alone_gives_the_clusters_and_the_queries(graph, options):
    run = cv.run(graph, **options)
    _, *events, result = records(run)
    left = [[e["pivot"], *e.get("joined", [])] for e in events if e["event"] in ("cluster", "singleton")]
    clusters = left + [[name] for name in events[-1]["leftover"]]
    assert list(map(sorted, clusters)) == list(map(sorted, result["clusters"]))
    assert sum(len(event.get("answers", [])) for event in events) == result["queries"] == run.queries


def test_acr_and_userm_have_traces():
    graph = cv.load("florentine")
    voted, fitted = cv.run(graph, "acr", repetitions=2), cv.run(graph, "userm", budget=20)
    assert [record.get("event") for record in records(voted)].count("tags") == 2
    assert [record["event"] for record in records(fitted)[1:]] == ["pairs", "clustering", "result"]
