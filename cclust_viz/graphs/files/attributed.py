"""Nodes with ids and labels, and edges with attributes: what networkx and GML give."""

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


def attributed_pairs(
    labels: Mapping[Any, Any], edges: Iterable[Edge], directed: bool, options: Options
) -> Pairs:
    node_of, ends = {key: node for node, key in enumerate(labels)}, list[int]()
    code_of: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    found: dict[str, dict[int, int]] = defaultdict(dict)
    for edge, (u, v, attributes) in enumerate(edges):
        if edge >= limits.MAX_PAIRS:
            raise limits.too_many(limits.MAX_PAIRS, "pairs")
        ends += node_of[u], node_of[v]
        for name, value in attributes.items():
            found[name][edge] = code_of[cell_text(value).strip()]
    names, notes = names_of(labels)
    us, vs = np.array(ends, dtype=np.int64).reshape(-1, 2).T
    pairs, texts, columns = Pairs(names, us, vs, directed=directed, notes=notes), list(code_of), {}

    def cite(edge: int) -> str:
        return f"The edge from {quoted(names[us[edge]])} to {quoted(names[vs[edge]])}"

    for name in list(found)[:_MOST_ATTRIBUTES]:
        codes = np.zeros(len(us), dtype=np.int64)
        codes[list(found[name])] = list(found[name].values())
        columns[str(name).lower()] = Column(
            str(name), quoted(name), {"attribute": str(name)}, codes, texts, cite
        )
    if options.attribute is None:
        column = choose_column([c for c in columns.values() if c.codes.any()], {"attribute": "none"})
    elif not (column := columns.get(str(options.attribute).lower())) and options.attribute != "none":
        raise InputError(f"No edge has the attribute {quoted(options.attribute)}.")
    # Among weighted edges, one without a weight has weight 1, as in networkx.
    give_values(pairs, column, options, 1.0 if column and column.has(headings.WEIGHTS) else None)
    if column and len(columns) > 1:
        pairs.notes.append(f"attribute {column.title} used")
    return pairs


def from_networkx(graph: Any, options: Options, labelled: bool = False) -> Pairs:
    """In a file a node's id is a handle, and its label is its name."""
    limits.check_size(len(graph), limits.MAX_NODES, "nodes", "The graph has")
    data = ({str(name).lower(): value for name, value in each.items()} for _, each in graph.nodes(data=True))
    labels = [each.get("label") or each.get("name") if labelled else None for each in data]
    defaults = graph.graph.get("edge_default") or {}
    edges = ((u, v, defaults | each) for u, v, each in graph.edges(data=True))
    return attributed_pairs(dict(zip(graph, labels, strict=True)), edges, graph.is_directed(), options)
