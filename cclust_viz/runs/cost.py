"""The cost of a clustering, and the step and cause that each disagreement is blamed on."""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.graphs.graph import Graph

CAUSES = ("bad triangle", "missed sample", "stop")
BAD_TRIANGLE, MISSED_SAMPLE, STOP, UNBLAMED = range(
    4
)  # The last is for a user's algorithm, of which we have no theory.


def cost(graph: Graph, labels: Ints) -> int:
    """− pairs inside clusters plus + pairs between them. Labels are whole numbers from 0."""
    sizes = np.bincount(labels)
    return int(sizes @ (sizes - 1)) // 2 + graph.m - 2 * graph.edges_inside(labels)


def mistakes(adjacency: Bools, labels: Ints, nodes: Ints | None = None) -> dict[str, Ints]:
    """The pairs `cut` and `joined`, each led by its node of lower label: all, or those led by `nodes`."""
    everyone = np.arange(len(labels))
    leaders = everyone if nodes is None else nodes
    similar, own = adjacency[leaders], labels[leaders, None]
    cut, joined = similar & (labels > own), ~similar & (labels == own) & (everyone > leaders[:, None])

    def listed(wrong: Bools) -> Ints:
        # A dense graph has a million mistakes, so they take 32 bits an end.
        rows, others = np.divmod(np.flatnonzero(wrong).astype(np.int32), len(labels))
        return np.stack([leaders.astype(np.int32)[rows], others]).T

    return {"cut": listed(cut), "joined": listed(joined)}


@dataclass(frozen=True)
class Ledger:
    """A pivot run's accounts, one entry for each cluster in order of leaving."""

    cause: Ints
    kept: Ints  # + pairs inside the cluster
    joined: Ints  # − pairs inside the cluster
    cut: Ints  # + pairs to nodes that left later

    @classmethod
    def of(cls, graph: Graph, labels: Ints, leftover: int) -> "Ledger":
        """The last `leftover` clusters are the nodes that the stop left alone."""
        sizes = np.bincount(labels)
        cause = np.where(sizes > 1, BAD_TRIANGLE, MISSED_SAMPLE)
        cause[len(sizes) - leftover :] = STOP
        kept, cut = graph.edges_by_cluster(labels)
        return cls(cause, kept, sizes * (sizes - 1) // 2 - kept, cut)

    def blame(self, clusters: int | None = None) -> list[int]:
        """The cost by cause, once so many clusters have left; all of them by default."""
        mistakes = (self.joined + self.cut)[:clusters]
        return [int(mistakes[self.cause[:clusters] == cause].sum()) for cause in range(len(CAUSES))]

    def edges_left(self, clusters: int) -> int:
        """The edges of the residual graph, once so many clusters have left."""
        return int(self.kept[clusters:].sum() + self.cut[clusters:].sum())
