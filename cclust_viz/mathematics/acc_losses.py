"""ACC's exact expected losses on a small graph, found from the probability of every residual graph.

A set of nodes is written as an integer with a bit for each node. The base, the surplus and the payments are
those of the proof in proofs/text/guarantee.toml.
"""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.mathematics.bounds import price
from cclust_viz.mathematics.chances import miss_chance
from cclust_viz.mathematics.rates import Parameters, rate, round_limit
from cclust_viz.mathematics.triangles import bad_triangles

MAX_NODES = 18


@dataclass(frozen=True)
class Losses:
    """Expectations over a whole run of ACC. The first three are its cost by cause."""

    triangles: float
    missed: float
    stop: float
    bases: float
    payments: float

    @property
    def cost(self) -> float:
        """The expected cost."""
        return self.triangles + self.missed + self.stop

    @property
    def surpluses(self) -> float:
        """What the bad triangles cost beyond three bases each."""
        return self.triangles - 3 * self.bases


class _Residuals:
    """Some residual graphs with their probabilities. A table has a row for each, and a column per node."""

    def __init__(self, adjacency: Bools, alpha: float, sets: Ints, chances: Floats) -> None:
        self._adjacency = adjacency
        self._alpha = alpha
        self._bits = 1 << np.arange(len(adjacency))
        self._neighbours = adjacency @ self._bits
        self.sets, row_of_set = np.unique(sets, return_inverse=True)
        self.chances = np.bincount(row_of_set, chances).astype(float)
        self.is_left = (self.sets[:, None] & self._bits) > 0
        self.degrees = np.bitwise_count(self.sets[:, None] & self._neighbours) * self.is_left
        sizes = self.is_left.sum(axis=1, keepdims=True)
        # These are the probabilities that this graph is the residual graph, and that the node is its pivot.
        pivots = self.is_left * self.chances[:, None] / np.maximum(sizes, 1)
        self.misses = pivots * self._miss_table()[sizes, self.degrees]
        self.hits = pivots - self.misses

    def _miss_table(self) -> Floats:
        """Return the probability of a miss, by the number of nodes left and the pivot's neighbours."""
        n = len(self._adjacency)
        table = np.ones((n + 1, n))
        for k in range(2, n + 1):
            table[k, :k] = [miss_chance(k - 1, degree, rate(k - 1, self._alpha)) for degree in range(k)]
        return table

    def after_round(self) -> "_Residuals":
        """Return the residual graphs after one more round. A run with no node left is dropped."""
        after_miss = self.sets[:, None] & ~self._bits
        after_hit = after_miss & ~self._neighbours
        sets = np.concatenate([after_miss[self.misses > 0], after_hit[self.hits > 0]])
        chances = np.concatenate([self.misses[self.misses > 0], self.hits[self.hits > 0]])
        return _Residuals(self._adjacency, self._alpha, sets, chances)


def expected_losses(adjacency: Bools, settings: Parameters) -> Losses:
    """Return ACC's exact expected losses on a graph of 2 to MAX_NODES nodes, with no budget."""
    everyone = np.array([(1 << len(adjacency)) - 1])
    before_rounds = [_Residuals(adjacency, settings.alpha, everyone, np.ones(1))]
    for _ in range(round_limit(settings)):
        before_rounds.append(before_rounds[-1].after_round())
    at_stop = before_rounds.pop()

    # What a round loses depends on its residual graph alone, so all rounds can be summed at once.
    sets = np.concatenate([residuals.sets for residuals in before_rounds])
    chances = np.concatenate([residuals.chances for residuals in before_rounds])
    played = _Residuals(adjacency, settings.alpha, sets, chances)
    prices = np.array([0, *(price(degree, settings) for degree in range(1, len(adjacency)))])
    triangles = 0.0
    bases = 0.0
    payments = 0.0
    for corners in bad_triangles(adjacency):
        is_whole = played.is_left[:, corners].all(axis=1)
        hits = played.hits[np.ix_(is_whole, corners)]
        triangles += hits.sum()
        bases += hits.min(axis=1).sum()
        # The centre is the first corner. A hit at either end charges the edge from it to the other end.
        centre, first_end, second_end = prices[played.degrees[np.ix_(is_whole, corners)]].T
        payments += hits[:, 1] @ (centre + second_end) + hits[:, 2] @ (centre + first_end)
    missed = (played.misses * played.degrees).sum()
    stop = at_stop.chances @ at_stop.degrees.sum(axis=1) / 2
    return Losses(float(triangles), float(missed), float(stop), float(bases), float(payments))
