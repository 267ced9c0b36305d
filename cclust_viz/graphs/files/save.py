"""Files to download: a graph that reopens the same, and clusters under the user's own names."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import quoteattr

from cclust_viz.graphs.graph import Graph

# A spreadsheet would run these as formulas. Leading apostrophes are included so that the guard can be undone.
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)'*[=+\-@\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def spreadsheet_text(name: str) -> str:
    return "'" + name if _FORMULA.match(name) else name


def _csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot cut a formula out of a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def clusters_csv(clusters: list[list[str]]) -> bytes:
    """A row a node: its name and its cluster, numbered from 1."""
    rows = ((spreadsheet_text(name), number) for number, names in enumerate(clusters, 1) for name in names)
    return _csv([("node", "cluster"), *rows])


def graph_csv(graph: Graph) -> bytes:
    """Every node comes first, alone. That keeps isolated nodes, and the order that a seeded run needs."""
    names = [spreadsheet_text(name) for name in graph.nodes]
    pairs = ((names[u], names[v]) for u, v in graph.edges.tolist())
    return _csv([("source", "target"), *((name, "") for name in names), *pairs])


def graph_graphml(graph: Graph) -> bytes:
    ids = [quoteattr(_NOT_XML.sub("\ufffd", name)) for name in graph.nodes]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<graph edgedefault="undirected">',
        *(f"<node id={node}/>" for node in ids),
        *(f"<edge source={ids[u]} target={ids[v]}/>" for u, v in graph.edges.tolist()),
        "</graph>",
        "</graphml>\n",
    ]
    return "\n".join(lines).encode()
