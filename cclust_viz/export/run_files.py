"""Files to download, each from the start, so that a worker can do all of it."""

from collections.abc import Iterable

from cclust_viz.algorithms.settings import Settings
from cclust_viz.export.trace import trace_lines
from cclust_viz.export.worksheet import worksheet_html
from cclust_viz.graphs.files.save import clusters_csv
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.optimum import Bracket, quick_bracket
from cclust_viz.runs.run import Run


def worksheet_file(graph: Graph, settings: Settings, title: str) -> str:
    return worksheet_html(Run(graph, settings), title)


def clusters_file(graph: Graph, settings: Settings) -> bytes:
    return clusters_csv(Run(graph, settings).clusters)


def best_clusters_file(graph: Graph, tightened: Bracket | None) -> bytes:
    return clusters_csv((tightened or quick_bracket(graph)).clusters)


def trace_file(graph: Graph, settings: Settings) -> Iterable[str]:
    return trace_lines(Run(graph, settings))
