"""Read graphs whose nodes have ids and labels, and whose edges have attributes, as in networkx and GML."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files import heading_lists
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.table import cell_text
from cclust_viz.graphs.files.value_column import Column, choose_column, give_values

Edge = tuple[Hashable, Hashable, Mapping[Any, Any]]
_MOST_ATTRIBUTES = 100


def names_of(labels: Mapping[Any, Any]) -> tuple[list[str], list[str]]:
    """Return the nodes' names, and notes for the reading. `labels` holds each node's label by its id.

    The names are the labels if these tell the nodes apart, and otherwise the ids.
    """
    names = [cell_text(label).strip() or str(key).strip() for key, label in labels.items()]
    if len(set(names)) == len(names) and all(names):
        return names, []
    names = [str(key).strip() for key in labels]
    seen = set()
    for name in names:
        if not name:
            raise InputError("A node has an empty name.")
        if name in seen:
            raise InputError(f"Two nodes are both called {quoted(name)}.")
        seen.add(name)
    return names, ["labels repeat, so nodes are named by their ids"]


class Edges:
    """Edges that are collected one at a time, even before the nodes are known.

    Each distinct end and each distinct value is held once.
    """

    def __init__(self, edges: Iterable[Edge] = ()) -> None:
        # Each new end, and each new text of a value, gets the next free number.
        self._end_of: dict[Hashable, int] = defaultdict(count().__next__)
        self._code_of: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._ends = array("i")
        # For each attribute, this lists an edge's number and then the code of its value, in turn.
        self._values: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for edge in edges:
            self.add(*edge)

    def __len__(self) -> int:
        return len(self._ends) // 2

    def add(self, u: Hashable, v: Hashable, attributes: Mapping[Any, Any]) -> None:
        """Add the edge between the nodes with the ids u and v."""
        edge = len(self)
        if edge >= limits.MAX_PAIRS:
            raise limits.too_many(limits.MAX_PAIRS, "pairs")
        self._ends.fromlist([self._end_of[u], self._end_of[v]])
        for name, value in attributes.items():
            self._values[name].fromlist([edge, self._code_of[cell_text(value).strip()]])

    def pairs(
        self, options: Options, labels: Mapping[Any, Any] | None = None, directed: bool = False
    ) -> Pairs:
        """Return the edges as pairs, with the values of the attribute that says which are similar.

        `labels` holds the label of each declared node by its id. Without it, the nodes are the edges' ends.
        """
        labels = dict.fromkeys(self._end_of) if labels is None else labels
        node_of = {key: node for node, key in enumerate(labels)}
        for end in self._end_of:
            if end not in node_of:
                raise InputError(f"An edge ends at {quoted(end)}, a node that the file does not declare.")
        nodes = np.array([node_of[end] for end in self._end_of], dtype=np.int64)
        us, vs = nodes[np.asarray(self._ends)].reshape(-1, 2).T
        names, notes = names_of(labels)
        pairs = Pairs(names, us, vs, directed=directed, notes=notes)
        _give_attribute(pairs, self._columns(pairs), options)
        return pairs

    def _columns(self, pairs: Pairs) -> dict[str, Column]:
        """Return each attribute as a column, under its name in lower case."""

        def cite(edge: int) -> str:
            source, target = (quoted(pairs.names[ends[edge]]) for ends in (pairs.us, pairs.vs))
            return f"The edge from {source} to {target}"

        texts = list(self._code_of)
        columns = {}
        for name, values in list(self._values.items())[:_MOST_ATTRIBUTES]:
            codes = np.zeros(len(self), dtype=np.int64)
            codes[np.asarray(values)[::2]] = np.asarray(values)[1::2]
            choice = {"attribute": str(name)}
            columns[str(name).lower()] = Column(str(name), quoted(name), choice, codes, texts, cite)
        return columns


def _give_attribute(pairs: Pairs, columns: dict[str, Column], options: Options) -> None:
    """Give the pairs the values of the attribute that the user named, or that its name points to."""
    if options.attribute is None:
        column = choose_column(list(columns.values()), {"attribute": "none"})
    else:
        column = columns.get(str(options.attribute).lower())
        if column is None and options.attribute != "none":
            raise InputError(f"No edge has the attribute {quoted(options.attribute)}.")
    # Among weighted edges, one without a weight has weight 1, as in networkx.
    default = 1.0 if column and column.has(heading_lists.WEIGHTS) else None
    give_values(pairs, column, options, default)
    if column and len(columns) > 1:
        pairs.notes.append(f"attribute {column.title} used")


def edges_of(graph: Any) -> Edges:
    """Collect the edges of a networkx graph, with the default attributes filled in."""
    defaults = graph.graph.get("edge_default") or {}
    return Edges((u, v, defaults | attributes) for u, v, attributes in graph.edges(data=True))


def from_networkx(graph: Any, options: Options) -> Pairs:
    """Return the pairs of a networkx graph that the user made. Each node is its own name."""
    limits.check_size(len(graph), limits.MAX_NODES, "nodes", "The graph has")
    return edges_of(graph).pairs(options, dict.fromkeys(graph), graph.is_directed())


def labels_of(graph: Any) -> dict[Any, Any]:
    """Return each node's label by its id, for a networkx graph from a file, where an id is only a handle."""
    return {node: _label(attributes) for node, attributes in graph.nodes(data=True)}


def _label(attributes: Mapping[Any, Any]) -> Any:
    """Return a node's attribute `label`, or else `name`, in whatever letter case it is written."""
    lowered = {str(name).lower(): value for name, value in attributes.items()}
    return lowered.get("label") or lowered.get("name")
