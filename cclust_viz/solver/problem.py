"""The problem that the solver minimises: the total weight of the pairs that a clustering disagrees with.

One form serves two uses. For OPT the input is a whole graph, in which every pair has weight +1 or −1. For
USERM it is a sample, in which a pair counts as often as it was drawn. A clustering is given as `labels`, an
array with one number for each node. Nodes with equal labels are in one cluster.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from cclust_viz.arrays import Bools, Ints


def components(n: int, us: Ints, vs: Ints) -> Ints:
    """Label each of n nodes with its connected component in the graph whose edges are (us[i], vs[i])."""
    edges = sparse.csr_array((np.ones(len(us)), (us, vs)), shape=(n, n))
    _, labels = connected_components(edges, directed=False)
    return labels.astype(np.int64)


def totals(groups: Ints, count: int, values: Ints | Bools | None = None) -> Ints:
    """Add up the values in each of `count` groups, where values[i] belongs to the group groups[i].

    Without `values`, count the entries of each group.
    """
    return np.bincount(groups, values, minlength=count).astype(np.int64)


@dataclass(frozen=True)
class Problem:
    """A list of weighted pairs (us[i], vs[i]) on n nodes. The pairs are distinct and sorted, with u < v.

    A positive weight marks a similar pair, and is the cost of cutting it. A negative weight marks a
    dissimilar pair, and its size is the cost of joining it. Joining a pair that is not listed costs
    `unlisted`. That is 1 for a whole graph, whose edges are listed with weight 1, and 0 for a sample.
    """

    n: int
    us: Ints
    vs: Ints
    weights: Ints
    unlisted: int

    @cached_property
    def gains(self) -> sparse.csr_array:
        """The symmetric matrix of how much more is saved by joining a listed pair than an unlisted one.

        For a whole graph, the entries in a node's row are the nodes that are similar to it.
        """
        # This is the largest array of the search, so it uses 32 bits.
        savings = (self.weights + self.unlisted).astype(np.int32)
        us = self.us.astype(np.int32)
        vs = self.vs.astype(np.int32)
        upper_half = sparse.csr_array((savings, (us, vs)), shape=(self.n, self.n))
        return upper_half + upper_half.T

    def costs(self, labels: Ints, groups: Ints) -> Ints:
        """Return the cost of the clustering within each group of nodes.

        Every cluster must lie inside one group. A cut pair between two groups counts in the group of its u.
        """
        group_count = int(groups.max(initial=-1)) + 1
        is_joined = labels[self.us] == labels[self.vs]
        # Every joined pair is charged `unlisted` below, so a listed pair takes that charge back here.
        listed_costs = np.maximum(self.weights, 0) - is_joined * (self.weights + self.unlisted)
        others_in_cluster = np.bincount(labels)[labels] - 1
        joined_pairs = totals(groups, group_count, others_in_cluster) // 2
        return totals(groups[self.us], group_count, listed_costs) + self.unlisted * joined_pairs

    def cost(self, labels: Ints) -> int:
        """Return the total weight of the pairs that the clustering disagrees with."""
        one_group = np.zeros(self.n, dtype=np.int64)
        return int(self.costs(labels, one_group).sum())

    def connected_parts(self, labels: Ints) -> Ints:
        """Split each cluster into the parts that its similar pairs connect. This never raises the cost."""
        connects = (self.weights > 0) & (labels[self.us] == labels[self.vs])
        return components(self.n, self.us[connects], self.vs[connects])

    def among(self, chosen: Bools) -> "Problem":
        """Return the problem on the chosen nodes alone. They are numbered from 0, in the same order."""
        if chosen.all():
            return self
        new_number = np.cumsum(chosen) - 1
        both_chosen = chosen[self.us] & chosen[self.vs]
        us = new_number[self.us[both_chosen]]
        vs = new_number[self.vs[both_chosen]]
        return Problem(int(chosen.sum()), us, vs, self.weights[both_chosen], self.unlisted)

    def best_of(self, first: Ints, second: Ints) -> Ints:
        """Combine two clusterings into one that costs no more than either.

        A region is a smallest set of nodes that no cluster of either clustering leaves. Regions do not
        affect each other's cost, so each takes the cheaper clustering, or the second one on a tie.
        """
        # Adding n keeps the labels of the two clusterings apart. Each node then links its two clusters.
        shifted_second = second + self.n
        regions = components(2 * self.n, first, shifted_second)[first]
        first_is_cheaper = self.costs(first, regions) < self.costs(second, regions)
        combined = np.where(first_is_cheaper[regions], first, shifted_second)
        _, labels = np.unique(combined, return_inverse=True)
        return labels
