"""Nodes with ids and labels, and edges with a weight or sign: what GraphML, GML and networkx share."""

from array import array
from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.headings import VALUE_WORDS
from cclust_viz.graphs.files.pairs import Pairs
from cclust_viz.graphs.files.values import SIGNS, number
from cclust_viz.views.words import counted

# In order of preference. GML files call a weight `value`.
VALUE_ATTRIBUTES = (*VALUE_WORDS, "value")


class Fault(Exception):
    """A cause without a place. The reader that catches it knows the line."""


def value_of(text: str) -> float | bool:
    try:
        value = float(text)
    except ValueError:
        if text.strip().lower() in SIGNS:
            return SIGNS[text.strip().lower()]
        value = number(text)
    if value - value != 0:
        raise Fault(f"{quoted(text)} is not a weight or a sign")
    return value


def names_of(ids: list[str], labels: Mapping[int, str]) -> tuple[list[str], list[str]]:
    """The labels if they tell the nodes apart, and otherwise the ids; with a note for the reading."""
    names = [labels.get(node, "").strip() or ids[node].strip() for node in range(len(ids))]
    if len(set(names)) == len(names) and all(names):
        return names, []
    names, seen = [name.strip() for name in ids], set()
    for name in names:
        if not name or name in seen:
            raise InputError(
                f"Two nodes are both called {quoted(name)}." if name else "A node has an empty name."
            )
        seen.add(name)
    return names, ["labels repeat, so nodes are named by their ids"]


class Attributed:
    def __init__(self) -> None:
        self.directed = False
        self._node_of: dict[Hashable, int] = {}
        self._labels: dict[int, str] = {}
        self._ends = array("q")
        self._values = array("d")
        self._only_signs = True
        # Edges may come before their nodes, so an unknown id is a fault only at the end.
        self.undeclared: dict[Hashable, int] = {}

    def _node(self, key: Hashable, place: int) -> int:
        node = self._node_of.get(key)
        if node is None:
            node = self._node_of[key] = len(self._node_of)
            self.undeclared[key] = place
            if node >= limits.MAX_NODES:
                raise limits.too_many(limits.MAX_NODES, "nodes")
        return node

    def add_node(self, key: Hashable | None, label: str | None = None) -> None:
        if key is None:
            raise Fault("a node has no id")
        node = self._node(key, 0)
        if self.undeclared.pop(key, None) is None and label and self._labels.get(node) != label:
            raise Fault(f"two nodes have the id {quoted(key)}")
        if label:
            self._labels[node] = label

    def add_edge(
        self, source: Hashable | None, target: Hashable | None, value: str | None, place: int = 0
    ) -> None:
        if source is None or target is None:
            raise Fault("an edge lacks its source or its target")
        if len(self._values) >= limits.MAX_PAIRS:
            raise limits.too_many(limits.MAX_PAIRS, "pairs")
        self._ends.append(self._node(source, place))
        self._ends.append(self._node(target, place))
        read = np.nan if value is None else value_of(value)
        self._only_signs &= value is None or isinstance(read, bool)
        self._values.append(read)

    def pairs(self) -> Pairs:
        names, notes = names_of([str(key) for key in self._node_of], self._labels)
        us, vs = np.asarray(self._ends).reshape(-1, 2).T
        return partly_weighted(
            Pairs(names, us, vs, directed=self.directed, notes=notes), self._values, self._only_signs
        )


def partly_weighted(pairs: Pairs, listed: Sequence[float], signs: bool = False) -> Pairs:
    """NaN marks an edge without a weight. Among weighted edges it has weight 1, as in networkx and Pajek."""
    values = np.asarray(listed, dtype=float)
    missing = np.isnan(values)
    if not missing.all():
        values = np.where(missing, 1.0, values)
        pairs.values = values > 0 if signs else values
        if missing.any():
            pairs.notes.append(f"{counted(int(missing.sum()), 'edge')} without a weight given weight 1")
    return pairs
