"""What is minimised: the weight of the pairs that a clustering disagrees with."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cclust_viz.arrays import Bools, Ints


def components(n: int, us: Ints, vs: Ints) -> Ints:
    """A label for each node, equal where a chain of the pairs connects two."""
    links = sparse.csr_array((np.ones(len(us)), (us, vs)), shape=(n, n))
    return connected_components(links, directed=False)[1].astype(np.int64)


def totals(groups: Ints, count: int, values: Ints | Bools | None = None) -> Ints:
    return np.bincount(groups, values, minlength=count).astype(np.int64)


@dataclass(frozen=True)
class Problem:
    """Distinct pairs u < v, sorted. A positive weight is the cost of cutting; a negative one, of joining.

    Joining a pair that is not listed costs `unlisted`: 1 for a whole graph, whose edges are listed with
    weight 1, and 0 for a sample.
    """

    n: int
    us: Ints
    vs: Ints
    weights: Ints
    unlisted: int

    @cached_property
    def pull(self) -> sparse.csr_array:
        """For each listed pair, in both directions: what joining it saves, compared with an unlisted one."""
        # In 32 bits, since this is the search's largest array.
        savings, us, vs = (part.astype(np.int32) for part in (self.weights + self.unlisted, self.us, self.vs))
        half = sparse.csr_array((savings, (us, vs)), shape=(self.n, self.n))
        return half + half.T

    def costs(self, labels: Ints, groups: Ints) -> Ints:
        """The cost within each group of nodes. No cluster may span groups; a cut pair counts at its u."""
        count = int(groups.max(initial=-1)) + 1
        inside = labels[self.us] == labels[self.vs]
        listed = np.maximum(self.weights, 0) - inside * (self.weights + self.unlisted)
        joined = totals(groups, count, np.bincount(labels)[labels] - 1) // 2
        return totals(groups[self.us], count, listed) + self.unlisted * joined

    def cost(self, labels: Ints) -> int:
        return int(self.costs(labels, np.zeros(self.n, dtype=np.int64)).sum())

    def connected_parts(self, labels: Ints) -> Ints:
        """Split each cluster into the parts that its + pairs connect, which never raises the cost."""
        kept = (self.weights > 0) & (labels[self.us] == labels[self.vs])
        return components(self.n, self.us[kept], self.vs[kept])

    def among(self, chosen: Bools) -> "Problem":
        """The problem on the chosen nodes, renumbered in order."""
        if chosen.all():
            return self
        position = np.cumsum(chosen) - 1
        kept = chosen[self.us] & chosen[self.vs]
        us, vs = position[self.us[kept]], position[self.vs[kept]]
        return Problem(int(chosen.sum()), us, vs, self.weights[kept], self.unlisted)

    def best_of(self, first: Ints, second: Ints) -> Ints:
        """Two clusterings differ in independent regions; take the cheaper in each, the second on a tie."""
        regions = components(2 * self.n, first, second + self.n)[first]
        better = self.costs(first, regions) < self.costs(second, regions)
        return np.unique(np.where(better[regions], first, second + self.n), return_inverse=True)[1]
