"""How close a set of nodes C is to a clique, and what ACC and ACR then promise about it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Ints, members_by_label, pair_count
from cclust_viz.graphs.graph import Graph

MOST_EXACT_EPSILON = 0.1
FAILURE_CHANCE = 0.1
_MOST_SUGGESTED = 8


@dataclass(frozen=True, eq=False)
class Knit:
    """For each member of C: the members that it is not similar to, and the outsiders that it is."""

    strangers: Ints
    outsiders: Ints

    @classmethod
    def of(cls, graph: Graph, members: Ints) -> "Knit":
        rows = graph.adjacency()[members]
        inside = rows[:, members].sum(axis=1)
        return cls(len(members) - 1 - inside, rows.sum(axis=1) - inside)

    @property
    def size(self) -> int:
        return len(self.strangers)

    @property
    def missing(self) -> int:
        return int(self.strangers.sum()) // 2

    @property
    def leaving(self) -> int:
        return int(self.outsiders.sum())

    @property
    def epsilon(self) -> float:
        """The least ε for which C is (1−ε)-knit in the poster's sense. A single node has 0."""
        return max(self.missing, self.leaving) / pair_count(self.size) if self.size > 1 else 0.0

    @property
    def node_epsilon(self) -> float:
        """The least ε for which each member is similar to a share 1−ε of the others."""
        return int(self.strangers.max()) / max(self.size - 1, 1)

    @property
    def is_knit(self) -> bool:
        """Whether ACC's bound says anything. A single node has no pairs to set its edges against."""
        return self.epsilon < 1 and (self.size > 1 or not self.leaving)


def knit_clusters(graph: Graph, labels: Ints) -> list[Ints]:
    """The largest clusters of a clustering, the most knit first, and tiny ones last."""
    largest = sorted(members_by_label(labels), key=len, reverse=True)[:_MOST_SUGGESTED]
    return sorted(largest, key=lambda members: (-min(len(members), 4), Knit.of(graph, members).epsilon))


def nearest_cluster(labels: Ints, members: Ints) -> tuple[Ints, int]:
    """Ĉ, the cluster that differs from C in the fewest nodes, and |C △ Ĉ|."""
    sizes = np.bincount(labels)
    differences = len(members) + sizes - 2 * np.bincount(labels[members], minlength=len(sizes))
    return np.flatnonzero(labels == differences.argmin()), int(differences.min())


def difference_bound(n: int, alpha: float, size: int, epsilon: float) -> float:
    """On the mean of |C △ Ĉ| under ACC, for a (1−ε)-knit C of this size."""
    share = n**alpha / n
    return 3 * epsilon * size + min(2 / share, (1 - share) * size) + size * math.exp(-size * share / 5)


@dataclass(frozen=True)
class Conditions:
    """Those of ACR's guarantee, each for the worst of some clusters."""

    leaving: int
    epsilon: float
    node_epsilon: float
    size: int
    least_size: int

    @classmethod
    def of(cls, graph: Graph, clusters: Sequence[Ints], alpha: float) -> "Conditions":
        knits = [Knit.of(graph, members) for members in clusters]
        return cls(
            max(knit.leaving for knit in knits),
            max(knit.epsilon for knit in knits),
            max(knit.node_epsilon for knit in knits),
            min(knit.size for knit in knits),
            # Rounded, or 10·32^(1 − 0.8) would fall just short of 20.
            math.floor(round(10 * graph.n ** (1 - alpha), 9)) + 1,
        )

    @property
    def met(self) -> tuple[bool, bool, bool]:
        return not self.leaving, self.node_epsilon <= MOST_EXACT_EPSILON, self.size >= self.least_size
