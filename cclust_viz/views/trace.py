"""A run's events as JSON Lines. docs/trace.md is the format; a change to it needs a new version."""

import json
from collections.abc import Iterator
from typing import Any

from cclust_viz.algorithms import events as ev
from cclust_viz.arrays import Ints
from cclust_viz.runs import Run

VERSION = 1


def _fields(event: ev.Event, run: Run) -> dict[str, Any]:
    names = run.graph.nodes

    def named(nodes: Ints) -> list[str]:
        return [names[node] for node in nodes.tolist()]

    match event:
        case ev.PivotChosen(pivot, residual_size):
            return {"event": "pivot", "pivot": names[pivot], "residual_size": residual_size}
        case ev.SampleQueried(pivot, nodes, answers) | ev.RestQueried(pivot, nodes, answers):
            kind = "sample" if isinstance(event, ev.SampleQueried) else "rest"
            return {"event": kind, "pivot": names[pivot], "nodes": named(nodes), "answers": answers.tolist()}
        case ev.ClusterFormed(pivot, joined):
            return {"event": "cluster", "pivot": names[pivot], "joined": named(joined)}
        case ev.Singleton(pivot):
            return {"event": "singleton", "pivot": names[pivot]}
        case ev.ResidualProbed(us, vs, answers) | ev.PairsSampled(us, vs, answers):
            asked = {"pairs": list(zip(named(us), named(vs), strict=True)), "answers": answers.tolist()}
            if isinstance(event, ev.PairsSampled):
                return {"event": "pairs", **asked}
            return {"event": "probe", **asked, "allowed": event.allowed}
        case ev.Stopped(reason, leftover):
            return {"event": "stop", "reason": reason, "leftover": named(leftover)}
        case ev.RunTagged(tags):
            return {"event": "tags", "tags": named(tags)}
        case ev.Clustered(labels, proved):
            return {"event": "clustering", "clusters": run.graph.names_by_cluster(labels), "proved": proved}


def _records(run: Run) -> Iterator[dict[str, Any]]:
    graph, settings = run.graph, run.settings
    yield {
        "format": "cclust-viz-trace",
        "version": VERSION,
        "n": graph.n,
        "m": graph.m,
        "nodes": graph.nodes,
        "algorithm": settings.algorithm,
        "alpha": settings.alpha,
        "seed": settings.seed,
        "budget": settings.budget,
        "stop_test": settings.stop_test if settings.algorithm == "access" else None,
        "repetitions": settings.repetitions if settings.algorithm == "acr" else None,
        "steered": [{"round": number, "pivot": graph.nodes[node]} for number, node in settings.steered],
    }
    queries = 0
    for event in run.iter_events():
        queries += ev.questions(event)
        yield {**_fields(event, run), "queries": queries}
    yield {
        "event": "result",
        "cost": run.cost,
        "blame": run.blame,
        "clusters": run.clusters,
        "queries": queries,
    }


def trace_lines(run: Run) -> Iterator[str]:
    return (json.dumps(record) + "\n" for record in _records(run))
