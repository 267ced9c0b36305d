"""A run's events as JSON Lines. docs/trace.md is the format; a change to it needs a new version."""

import json
from collections.abc import Callable
from typing import Any

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import ScoredRun

VERSION = 1


def _fields(event: ev.Event, graph: Graph) -> dict[str, Any]:
    """Return an event as the fields of its line, with the nodes by name."""
    names = graph.nodes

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
        case ev.PairsAsked(us, vs, answers, lines):
            pairs = list(zip(named(us), named(vs), strict=True))
            return {"event": "asked", "pairs": pairs, "answers": answers.tolist(), "lines": lines.tolist()}
        case ev.ClusterGiven(nodes, line):
            return {"event": "given", "nodes": named(nodes), "line": line}
        case ev.Stopped(reason, leftover):
            return {"event": "stop", "reason": reason, "leftover": named(leftover)}
        case ev.RunTagged(tags):
            return {"event": "tags", "tags": named(tags)}
        case ev.Clustered(labels, proved):
            return {"event": "clustering", "clusters": graph.names_by_cluster(labels), "proved": proved}


def _header(graph: Graph, settings: Settings) -> dict[str, Any]:
    return {
        "format": "cclust-viz-trace",
        "version": VERSION,
        "n": graph.n,
        "m": graph.m,
        "nodes": graph.nodes,
        "algorithm": settings.algorithm.name,
        "alpha": settings.alpha,
        "seed": settings.seed,
        "budget": settings.budget,
        "stop_test": settings.used("stop_test"),
        "repetitions": settings.used("repetitions"),
        "steered": [{"round": number, "pivot": graph.nodes[node]} for number, node in settings.steered],
    }


class TraceWriter:
    """A writer that follows a run, and hands each line of its trace to `write`."""

    def __init__(self, graph: Graph, settings: Settings, write: Callable[[str], object]) -> None:
        self._graph = graph
        self._write = write
        self._queries = 0
        write(json.dumps(_header(graph, settings)) + "\n")

    def _add(self, fields: dict[str, Any]) -> None:
        self._write(json.dumps({**fields, "queries": self._queries}) + "\n")

    def follow(self, event: ev.Event) -> None:
        """Write the line of one event."""
        self._queries += ev.query_count(event)
        self._add(_fields(event, self._graph))

    def finish(self, run: ScoredRun) -> None:
        """Write the last line, which holds the result."""
        self._add({"event": "result", "cost": run.cost, "blame": run.blame, "clusters": run.clusters})


def trace_lines(run: ScoredRun) -> list[str]:
    """Return the whole trace of a finished run."""
    lines: list[str] = []
    writer = TraceWriter(run.graph, run.settings, lines.append)
    for event in run.iter_events():
        writer.follow(event)
    writer.finish(run)
    return lines
