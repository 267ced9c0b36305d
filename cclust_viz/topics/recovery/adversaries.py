"""Planted cliques, and adversaries that corrupt a share ε of each while leaving it (1−ε)-knit."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cclust_viz.arrays import Ints, pair_count
from cclust_viz.graphs.generators import graph_random
from cclust_viz.graphs.graph import EdgeGraph, Graph

ADVERSARIES = {
    "random": "Cuts at random",
    "isolate": "Isolates members",
    "wire": "Wires to outsiders",
    "even": "Cuts evenly",
}
MOST_EPSILON = 0.5


def _share(epsilon: float, count: int) -> int:
    """⌊ε·count⌋, forgiving rounding error."""
    return int(epsilon * count + 1e-9)


@dataclass(frozen=True)
class Planting:
    """`count` cliques of `size` nodes, then `loners` nodes that are similar to nobody."""

    count: int
    size: int
    loners: int
    adversary: str
    epsilon: float
    seed: int = 0

    @property
    def clusters(self) -> Ints:
        """A row of nodes for each clique."""
        return np.arange(self.count * self.size).reshape(self.count, self.size)

    @cached_property
    def graph(self) -> Graph:
        random = graph_random(self.seed)
        victims = random.permuted(self.clusters, axis=1)
        pairs = np.column_stack(np.triu_indices(self.size, 1))
        edges = [members[np.delete(pairs, self._cut(pairs, random), axis=0)] for members in victims]
        if self.adversary == "wire":
            # A cluster's allowance is shared between its own wires and those of the cluster before it.
            member, outsider = np.divmod(np.arange(_share(self.epsilon, len(pairs)) // 2), self.size)
            edges += [
                np.column_stack([members[member], following[::-1][outsider]])
                for members, following in zip(victims, np.roll(victims, -1, axis=0), strict=True)
            ]
        return EdgeGraph(self.clusters.size + self.loners, np.concatenate(edges))

    def _cut(self, pairs: Ints, random: np.random.Generator) -> Ints:
        """Which of a clique's pairs go. They are listed member by member."""
        allowed = _share(self.epsilon, pair_count(self.size))
        if self.adversary == "random":
            return random.choice(len(pairs), allowed, replace=False)
        if self.adversary == "even":
            # Seated in a ring, each member loses its nearest neighbours, and for an odd loss its opposite.
            loss, (first, second) = _share(self.epsilon, self.size - 1), pairs.T
            near = np.minimum(second - first, self.size + first - second) <= loss // 2
            opposite = (second - first == self.size // 2) & (first < self.size // 2) & (loss % 2 == 1)
            return np.flatnonzero(near | opposite)
        return np.arange(allowed if self.adversary == "isolate" else 0)
