"""What every reader returns: the pairs as listed. Here they become a graph and its one-line reading."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.views.words import counted

NO_WEIGHTS = "This graph has no weights, so a threshold has nothing to act on."


@dataclass
class Pairs:
    names: Sequence[str]
    us: Ints
    vs: Ints
    # Floats are weights and booleans are signs; with neither, every listed pair is similar.
    values: Floats | Bools | None = None
    directed: bool = False
    from_matrix: bool = False
    # What the reader decided or skipped, for the reading.
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.names:
            raise InputError("There are no nodes to read: a graph needs at least one.")
        limits.check_size(len(self.names), limits.MAX_NODES, "nodes", "The graph has")
        longest = max(self.names, key=len)
        limits.check_size(
            len(longest), limits.MAX_NAME_LENGTH, "characters", f"The name {quoted(longest)} has"
        )

    @cached_property
    def weights(self) -> Floats | None:
        """Those that a threshold acts on, so not those of loops."""
        if self.values is None or self.values.dtype == bool:
            return None
        weights = np.asarray(self.values[self.us != self.vs], dtype=float)
        return weights if len(weights) else None

    @cached_property
    def default_threshold(self) -> float | None:
        """0.5 for weights within [0, 1]; otherwise None, which stands for “above 0”."""
        weights = self.weights
        return 0.5 if weights is not None and weights.min() >= 0 and weights.max() <= 1 else None

    def cut(self, threshold: float | None) -> Bools:
        """Which of the listed pairs are similar."""
        if self.values is None:
            return np.ones(len(self.us), dtype=bool)
        threshold = self.default_threshold if threshold is None else threshold
        return self.values > 0 if threshold is None else self.values >= threshold

    def read(self, threshold: float | None = None) -> tuple[Graph, str]:
        rule = self._rule(threshold)
        similar = self.cut(threshold)
        graph = EdgeGraph(len(self.names), np.column_stack([self.us[similar], self.vs[similar]]), self.names)
        reading = "; ".join([describe(graph), *rule, *self._merges(similar, graph), *self.notes])
        return graph, reading.replace("\n", " ")

    def _rule(self, threshold: float | None) -> list[str]:
        if threshold is not None:
            if not isinstance(threshold, int | float | np.number) or not -math.inf < threshold < math.inf:
                raise InputError(f"The threshold must be a number, not {quoted(threshold)}.")
            if self.weights is None:
                raise InputError(NO_WEIGHTS)
        if self.weights is None:
            return []
        threshold = self.default_threshold if threshold is None else threshold
        if threshold is None:
            return ["weights above 0 count as similar"]
        return [f"weights from {threshold:.12g} up count as similar"]

    def _merges(self, similar: Bools, graph: Graph) -> list[str]:
        n, loop = len(self.names), self.us == self.vs
        us, vs, similar = self.us[~loop], self.vs[~loop], similar[~loop]
        keys = us * n + vs if self.directed else np.minimum(us, vs) * n + np.maximum(us, vs)
        repeats = 0 if self.from_matrix else len(keys) - len(_distinct(keys))
        overruled = graph.similar_pairs(us[~similar], vs[~similar])
        disputed = keys[~similar][overruled]
        if self.directed:
            one_way = np.isin(vs[similar] * n + us[similar], keys[similar], invert=True)
            disputed = np.concatenate([disputed, keys[similar][one_way]])
        parts = [f"{counted(repeats, 'repeat')} merged"] if repeats else []
        if loop.any():
            parts.append(f"{counted(int(loop.sum()), 'self loop')} dropped")
        if len(disputed):
            ends = np.sort(np.divmod(disputed, n), axis=0)
            count = len(_distinct(ends[0] * n + ends[1]))
            first, second = (quoted(self.names[end]) for end in ends[:, 0])
            kind = "one-way or conflicting pair" if self.directed else "conflicting pair"
            kind = "asymmetric pair" if self.from_matrix else kind
            parts.append(f"{counted(count, kind)} taken as similar, such as {first} and {second}")
        return parts


def _distinct(keys: Ints) -> Ints:
    keys = np.sort(keys)
    return keys[np.diff(keys, prepend=-1) != 0]


def describe(graph: Graph) -> str:
    return f"{counted(graph.n, 'node')}, {counted(graph.m, 'similar pair')}"


def numbered(n: int) -> list[str]:
    return [str(node + 1) for node in range(n)]


def matrix_pairs(names: Sequence[str], cells: Floats, notes: Sequence[str] = ()) -> Pairs:
    """The pairs of a square matrix. NaN is an empty cell, and the diagonal is ignored."""
    filled = ~np.isnan(cells)
    np.fill_diagonal(filled, False)
    # A pair is listed once, unless its two cells differ.
    mirrored = np.tril(cells == cells.T)
    us, vs = np.nonzero(filled & ~mirrored)
    return Pairs(names, us, vs, cells[us, vs], notes=list(notes), from_matrix=True)
