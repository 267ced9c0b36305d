"""The cost of a clustering, and the cause that each mistake is blamed on.

A mistake is a similar pair that is cut (its nodes are in different clusters), or a dissimilar pair that is
joined (its nodes are in one cluster). The cost is the number of mistakes. `labels` gives the number of each
node's cluster, counted from 0.
"""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.graphs.graph import Graph

CAUSES = ("bad triangle", "missed sample", "stop")
# The positions of the causes in CAUSES.
BAD_TRIANGLE = 0
MISSED_SAMPLE = 1
STOP = 2
UNBLAMED = 3  # For a user's algorithm, about which we have no theory.


def cost(graph: Graph, labels: Ints) -> int:
    """Return the number of dissimilar pairs inside clusters plus similar pairs between clusters."""
    sizes = np.bincount(labels)
    pairs_inside = int(sizes @ (sizes - 1)) // 2
    similar_inside = graph.edges_inside(labels)
    joined = pairs_inside - similar_inside
    cut = graph.m - similar_inside
    return joined + cut


def mistakes(adjacency: Bools, labels: Ints, nodes: Ints | None = None) -> dict[str, Ints]:
    """Return the mistakes, as two arrays of pairs under the keys "cut" and "joined".

    The first node of a pair is the one with the lower label or, within a cluster, the lower position. If
    `nodes` is given, only the pairs whose first node is among them are listed.
    """
    everyone = np.arange(len(labels))
    first_nodes = everyone if nodes is None else nodes
    similar = adjacency[first_nodes]
    first_labels = labels[first_nodes, None]
    cut = similar & (labels > first_labels)
    joined = ~similar & (labels == first_labels) & (everyone > first_nodes[:, None])

    def listed(wrong: Bools) -> Ints:
        # A dense graph has a million mistakes, so each node is stored in only 32 bits.
        rows, others = np.divmod(np.flatnonzero(wrong).astype(np.int32), len(labels))
        return np.stack([first_nodes.astype(np.int32)[rows], others]).T

    return {"cut": listed(cut), "joined": listed(joined)}


@dataclass(frozen=True)
class Ledger:
    """The counts of pairs in a run that works in rounds.

    Each array has one entry for each cluster, in the order in which the clusters left the graph.
    """

    cause: Ints  # What the cluster's mistakes are blamed on.
    inside: Ints  # The similar pairs inside the cluster.
    joined: Ints  # The dissimilar pairs inside the cluster.
    cut: Ints  # The similar pairs between the cluster and nodes that left later.

    @classmethod
    def of(cls, graph: Graph, labels: Ints, leftover: int) -> "Ledger":
        """Count the pairs of each cluster.

        The last `leftover` clusters are the single nodes that remained when the run stopped.
        """
        sizes = np.bincount(labels)
        cause = np.where(sizes > 1, BAD_TRIANGLE, MISSED_SAMPLE)
        cause[len(sizes) - leftover :] = STOP
        inside, cut = graph.edges_by_cluster(labels)
        joined = sizes * (sizes - 1) // 2 - inside
        return cls(cause, inside, joined, cut)

    def blame(self, clusters: int | None = None) -> list[int]:
        """Return the cost for each of CAUSES, in the first `clusters` clusters or, by default, in all."""
        mistakes = (self.joined + self.cut)[:clusters]
        return [int(mistakes[self.cause[:clusters] == cause].sum()) for cause in range(len(CAUSES))]

    def edges_left(self, clusters: int) -> int:
        """Return how many edges the residual graph has after the first `clusters` clusters have left."""
        return int(self.inside[clusters:].sum() + self.cut[clusters:].sum())
