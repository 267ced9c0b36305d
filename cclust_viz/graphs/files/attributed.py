"""Nodes with ids and labels, and edges with attributes: what networkx and GML give."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import headings
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import cell_text
from cclust_viz.graphs.files.value_column import Column, choose_column, give_values

Edge = tuple[Hashable, Hashable, Mapping[Any, Any]]
_MOST_ATTRIBUTES = 100


def names_of(labels: Mapping[Any, Any]) -> tuple[list[str], list[str]]:
    """Each id's label if these tell the nodes apart, and otherwise the ids; with a note for the reading."""
    names = [cell_text(label).strip() or str(key).strip() for key, label in labels.items()]
    if len(set(names)) == len(names) and all(names):
        return names, []
    names, seen = [str(key).strip() for key in labels], set()
    for name in names:
        if not name or name in seen:
            raise InputError(
                f"Two nodes are both called {quoted(name)}." if name else "A node has an empty name."
            )
        seen.add(name)
    return names, ["labels repeat, so nodes are named by their ids"]


class Edges:
    """Taken one at a time, before the nodes need be known. Each distinct end and value is held once."""

    def __init__(self, edges: Iterable[Edge] = ()) -> None:
        self._end_of: dict[Hashable, int] = defaultdict(count().__next__)
        self._code_of: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._ends = array("i")
        self._values: dict[str, array[int]] = defaultdict(lambda: array("i"))  # An edge, then its code.
        for edge in edges:
            self.add(*edge)

    def __len__(self) -> int:
        return len(self._ends) // 2

    def add(self, u: Hashable, v: Hashable, attributes: Mapping[Any, Any]) -> None:
        if (edge := len(self)) >= limits.MAX_PAIRS:
            raise limits.too_many(limits.MAX_PAIRS, "pairs")
        self._ends.fromlist([self._end_of[u], self._end_of[v]])
        for name, value in attributes.items():
            self._values[name].fromlist([edge, self._code_of[cell_text(value).strip()]])

    def pairs(
        self, options: Options, labels: Mapping[Any, Any] | None = None, directed: bool = False
    ) -> Pairs:
        """`labels` are those of the declared nodes, by id. Without them the nodes are the edges' ends."""
        labels = dict.fromkeys(self._end_of) if labels is None else labels
        node_of = {key: node for node, key in enumerate(labels)}
        for unknown in (end for end in self._end_of if end not in node_of):
            raise InputError(f"An edge ends at {quoted(unknown)}, a node that the file does not declare.")
        nodes = np.array([node_of[end] for end in self._end_of], dtype=np.int64)
        us, vs = nodes[np.asarray(self._ends)].reshape(-1, 2).T
        names, notes = names_of(labels)
        pairs = Pairs(names, us, vs, directed=directed, notes=notes)
        _give_attribute(pairs, self._columns(pairs), options)
        return pairs

    def _columns(self, pairs: Pairs) -> dict[str, Column]:
        def cite(edge: int) -> str:
            source, target = (quoted(pairs.names[ends[edge]]) for ends in (pairs.us, pairs.vs))
            return f"The edge from {source} to {target}"

        texts, columns = list(self._code_of), {}
        for name, values in list(self._values.items())[:_MOST_ATTRIBUTES]:
            codes = np.zeros(len(self), dtype=np.int64)
            codes[np.asarray(values)[::2]] = np.asarray(values)[1::2]
            choice = {"attribute": str(name)}
            columns[str(name).lower()] = Column(str(name), quoted(name), choice, codes, texts, cite)
        return columns


def _give_attribute(pairs: Pairs, columns: dict[str, Column], options: Options) -> None:
    if options.attribute is None:
        column = choose_column([c for c in columns.values() if c.codes.any()], {"attribute": "none"})
    elif not (column := columns.get(str(options.attribute).lower())) and options.attribute != "none":
        raise InputError(f"No edge has the attribute {quoted(options.attribute)}.")
    # Among weighted edges, one without a weight has weight 1, as in networkx.
    give_values(pairs, column, options, 1.0 if column and column.has(headings.WEIGHTS) else None)
    if column and len(columns) > 1:
        pairs.notes.append(f"attribute {column.title} used")


def edges_of(graph: Any) -> Edges:
    defaults = graph.graph.get("edge_default") or {}
    return Edges((u, v, defaults | each) for u, v, each in graph.edges(data=True))


def from_networkx(graph: Any, options: Options, labelled: bool = False, edges: Edges | None = None) -> Pairs:
    """In a file a node's id is a handle, and its label is its name. `edges` replace the graph's own."""
    limits.check_size(len(graph), limits.MAX_NODES, "nodes", "The graph has")
    data = ({str(name).lower(): value for name, value in each.items()} for _, each in graph.nodes(data=True))
    labels = [each.get("label") or each.get("name") if labelled else None for each in data]
    edges = edges_of(graph) if edges is None else edges
    return edges.pairs(options, dict(zip(graph, labels, strict=True)), graph.is_directed())
