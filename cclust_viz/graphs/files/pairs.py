"""Hold the pairs as a file lists them, and turn them into a graph and a line that says how it was read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files.options import Choices, Question
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.words import counted

NO_WEIGHTS = "This graph has no weights, so a threshold has nothing to act on."
_ROUNDING = 1e-3  # A value this close to 0 or 1 may be that number, rounded.
# Weights leave many cells of a matrix at 0. Distances and scores fill more than this share.
_MOSTLY_FILLED = 0.8
_FEW_NEGATIVE = 0.2  # Fractions of which less than this share are negative may be cosines.


class Scale(NamedTuple):
    """The histogram of values on which a user chooses a threshold.

    `opening` is the threshold to start from. If it is None, the user has to choose one.
    """

    values: Floats
    counts: Ints
    opening: float | None
    title: str = "Weight"
    distance: bool = False
    bin_width: float = 0.0  # If set, `values` are the lower edges of bins.


@dataclass
class Pairs:
    """The named nodes and the listed pairs. Pair i joins the nodes at the positions `us[i]` and `vs[i]`."""

    names: Sequence[str]
    us: Ints
    vs: Ints
    values: Floats | None = None  # A listed pair with no value, or with NaN, is similar.
    signs: bool = False  # The values are 1 for similar and 0 for dissimilar.
    weighted: bool = True  # The values are a graph's weights: each positive one is a similar pair.
    doubt: str = ""  # This says why the values may be distances, if they may.
    distance: bool | None = None  # This is the user's answer to whether they are distances.
    directed: bool = False
    from_matrix: bool = False
    notes: list[str] = field(default_factory=list)  # These say what the reader decided or skipped.

    def __post_init__(self) -> None:
        if not self.names:
            raise InputError("There are no nodes to read: a graph needs at least one.")
        limits.check_size(len(self.names), limits.MAX_NODES, "nodes", "The graph has")
        longest = max(self.names, key=len)
        limits.check_size(
            len(longest), limits.MAX_NAME_LENGTH, "characters", f"The name {quoted(longest)} has"
        )

    def two_sided(self) -> "Pairs":
        """Return the pairs with the ids of their two sides kept apart, so that 1 becomes L1 or R1."""
        left, us = np.unique(self.us, return_inverse=True)
        right, vs = np.unique(self.vs, return_inverse=True)
        alone = np.setdiff1d(np.arange(len(self.names)), np.concatenate([left, right]))
        sides = (("L", left), ("R", right), ("L", alone))
        listed = [(side, self.names[node]) for side, nodes in sides for node in nodes.tolist()]
        names = [side + (name if name.isdecimal() else f": {name}") for side, name in listed]
        return replace(
            self, names=names, us=us, vs=vs + len(left), notes=[*self.notes, "two sides, named L and R"]
        )

    @cached_property
    def _weights(self) -> Floats:
        """The values that a threshold acts on, which leaves out signs and the values of loops."""
        if self.values is None or self.signs:
            return np.zeros(0)
        return self.values[(self.us != self.vs) & ~np.isnan(self.values)]

    def _default(self, distance: bool) -> float | None:
        """Return the threshold if the values leave no doubt about it, and otherwise None.

        The rule “similar above 0” is returned as the least positive value.
        """
        weights = self._weights
        if (weights >= -_ROUNDING).all() and (weights <= 1 + _ROUNDING).all():
            return 0.5  # This also parts the two values of signs, which have no weights.
        low = weights.min()
        high = weights.max()
        if distance or (high <= 0 and (weights % 1).any()):
            return None
        least_positive = float(weights[weights > 0].min(initial=math.inf))
        if low < 0:
            # Cosines are seldom negative, and just above 0 they mean nothing.
            are_fractions = max(high, -low) <= 1 + _ROUNDING and (weights % 1).any()
            if are_fractions and (weights < 0).mean() < _FEW_NEGATIVE:
                return None
            return min(least_positive, max(high, 1.0))
        return least_positive if self.weighted or low == high else None

    def scale(self) -> Scale | None:
        """Return the histogram of the values, or None if a threshold has nothing to act on."""
        if not len(self._weights):
            return None
        distance = bool(self.distance)
        values, counts = np.unique(self._weights, return_counts=True)
        if self.doubt and self.distance is None:
            return Scale(values, counts, None, "Value")
        return Scale(values, counts, self._default(distance), "Distance" if distance else "Weight", distance)

    def _ask_if_distances(self, threshold: float | None) -> Question:
        """Ask whether the values are distances or similarities. Offer a threshold if they still need one."""
        weights = self._weights
        if threshold is not None or not len(weights):
            choices: Choices = {"Distances": {"distance": True}, "Similarities": {"distance": False}}
        else:
            most = self._default(distance=True) or _clearest_cut(weights)
            least = self._default(distance=False) or _clearest_cut(weights)
            choices = {
                f"Distances: similar up to {most:g}": {"distance": True, "threshold": most},
                f"Similarities: similar from {least:g} up": {"distance": False, "threshold": least},
            }
        return Question(self.doubt, choices)

    def _ask_threshold(self) -> Question:
        """Ask for a threshold, and offer the one that most clearly parts the values in two."""
        weights = self._weights
        cut = _clearest_cut(weights)
        choices: Choices = {}
        if self.distance in (None, False):
            choices[f"Similarities: similar from {cut:g} up"] = {"threshold": cut}
            choices["Every listed pair is similar"] = {"threshold": float(weights.min())}
        if self.distance in (None, True):
            choices[f"Distances: similar up to {cut:g}"] = {"distance": True, "threshold": cut}
        span = f"The values run from {weights.min():g} to {weights.max():g}"
        return Question(f"{span}, so it takes a threshold to say which pairs are similar.", choices)

    def _cut(self, threshold: float | None) -> tuple[Bools, list[str]]:
        """Return which of the listed pairs are similar, and a list that holds the rule in words, if any."""
        weights = self._weights
        if (threshold is not None and not len(weights)) or (self.distance and self.values is None):
            raise InputError(NO_WEIGHTS)
        if self.values is None:
            return np.ones(len(self.us), dtype=bool), []
        if self.doubt and self.distance is None:
            raise self._ask_if_distances(threshold)
        cut = self._default(bool(self.distance)) if threshold is None else checked_threshold(threshold)
        if cut is None:
            raise self._ask_threshold()
        # The comparisons are negated so that a pair whose value is NaN counts as similar.
        if self.distance:
            return ~(self.values > cut), [f"distances up to {cut:.12g} count as similar"]
        rule = f"from {cut:.12g} up" if threshold is not None or cut == 0.5 else "above 0"
        notes = [f"weights {rule} count as similar"] if len(weights) else []
        return ~(self.values < cut), notes

    def read(self, threshold: float | None = None) -> tuple[Graph, str]:
        """Return the graph, and one line that says how it was read.

        A pair that is listed several times follows the majority of its answers. A tie is similar.
        """
        similar, rule = self._cut(threshold)
        ends, answers, similar_answers = self._count_answers(similar)
        graph = EdgeGraph(len(self.names), ends[2 * similar_answers >= answers], self.names)
        merged = self._notes_on_merging(ends, answers, similar_answers)
        return graph, "; ".join([describe(graph), *rule, *merged, *self.notes]).replace("\n", " ")

    def _count_answers(self, similar: Bools) -> tuple[Ints, Ints, Ints]:
        """Return the distinct pairs without loops, how often each is listed, and how often as similar."""
        n = len(self.names)
        not_loop = self.us != self.vs
        us = self.us[not_loop]
        vs = self.vs[not_loop]
        # A key holds the pair, and the answer in its last bit. Sorting thus groups a pair's answers.
        keys = np.sort((np.minimum(us, vs) * n + np.maximum(us, vs)) * 2 + similar[not_loop])
        starts = np.flatnonzero(np.diff(keys >> 1, prepend=-1))
        answers = np.diff(starts, append=len(keys))
        similar_answers = np.add.reduceat(keys & 1, starts)
        return np.column_stack(np.divmod(keys[starts] >> 1, n)), answers, similar_answers

    def _notes_on_merging(self, ends: Ints, answers: Ints, similar_answers: Ints) -> list[str]:
        """Describe the repeats, the loops and the pairs whose answers disagree."""
        notes = []
        expected_answers = 2 if self.directed else 1
        repeats = int(np.maximum(answers - expected_answers, 0).sum())
        if repeats and not self.from_matrix:
            notes.append(f"{counted(repeats, 'repeat')} merged")
        loops = int(np.count_nonzero(self.us == self.vs))
        if loops:
            notes.append(f"{counted(loops, 'self loop')} dropped")
        disputed = ends[(similar_answers > 0) & ((similar_answers < answers) | (answers < expected_answers))]
        if len(disputed):
            if self.from_matrix:
                kind = "asymmetric"
            elif self.directed:
                kind = "one-way or conflicting"
            else:
                kind = "conflicting"
            first, second = (quoted(self.names[end]) for end in disputed[0])
            count = counted(len(disputed), f"{kind} pair")
            notes.append(f"{count} settled by the majority, a tie as similar, such as {first} and {second}")
        return notes


def checked_threshold(threshold: object) -> float:
    """Return the threshold as a float, or raise an error if it is not a finite number."""
    if not isinstance(threshold, int | float | np.number) or not -math.inf < threshold < math.inf:
        raise InputError(f"The threshold must be a number, not {quoted(threshold)}.")
    return float(threshold)


def _clearest_cut(weights: Floats) -> float:
    """Return a round number that parts the weights most clearly in two groups, by Otsu's method."""
    values, counts = np.unique(weights, return_counts=True)
    below = np.cumsum(counts)[:-1]
    excess = np.cumsum((values - weights.mean()) / np.abs(values).max() * counts)[:-1]
    if not len(below):
        return float(values[0])
    # This is the variance between the two groups, up to a factor, for a cut after each distinct value.
    variance = excess**2 / below / (len(weights) - below)
    best = np.argmax(variance)
    low, high = values[best : best + 2].tolist()
    rounded = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in range(1, 18))
    return next((cut for cut in rounded if low < cut < high), high)


def describe(graph: Graph) -> str:
    """Say how many nodes and similar pairs the graph has."""
    return f"{counted(graph.n, 'node')}, {counted(graph.m, 'similar pair')}"


def numbered(n: int) -> list[str]:
    """Return the names "1", "2" and so on, for n nodes."""
    return [str(node + 1) for node in range(n)]


def distance_doubt(diagonal: Floats, others: Floats, cells: int) -> str:
    """Say why a matrix may hold distances, or return the empty text.

    `others` are the values of `cells` cells off the diagonal. They may leave out zeros.
    """
    if np.fmin.reduce(diagonal) > 1 - _ROUNDING or (others < -_ROUNDING).any():
        return ""
    positive = others[others > _ROUNDING**2]
    # Whole numbers among many zeros are a graph's weights, since a distance is seldom 0.
    if (positive % 1).any() or (len(positive) > _MOSTLY_FILLED * cells and (positive != 1).any()):
        return "The diagonal is not filled with 1s, as in a matrix of distances."
    return ""


def matrix_pairs(names: Sequence[str], cells: Floats, notes: Sequence[str] = ()) -> Pairs:
    """Return the pairs of a square matrix, in which NaN is an empty cell.

    The diagonal gives no pairs. It only hints at whether the values are weights, scores or distances.
    """
    diagonal = np.diag(cells)
    above = ~np.tri(len(cells), dtype=bool)
    for half, other in ((above, above.T), (above.T, above)):
        # Zeros that fill one half, as np.tril leaves it, are no values if the other half holds weights.
        if not cells[half].any() and ((cells[other] % 1 > 0).any() or (cells[other] > 1).any()):
            cells = np.where(half, np.nan, cells)
    # A pair is listed once, unless its two cells differ.
    us, vs = np.nonzero(~np.isnan(cells) & (above | (above.T & (cells != cells.T))))
    either = np.nan_to_num(np.fmax(cells, cells.T))
    others = either[above]
    # Two items in one place are at distance 0, and have the same row.
    if all(np.allclose(either[u], either[v]) for u, v in np.argwhere(above & (either == 0))[:100]):
        others = others[others != 0]
    sparse = int(np.count_nonzero(others)) <= _MOSTLY_FILLED * len(others)
    # Scores, such as percentages, have their one highest value all along the diagonal.
    scores = len(set(diagonal)) == 1 and diagonal[0] >= others.max(initial=0) > 1
    pairs = Pairs(
        names, us, vs, cells[us, vs], weighted=sparse and not scores, from_matrix=True, notes=[*notes]
    )
    return replace(pairs, doubt=distance_doubt(diagonal, others, len(others)))
