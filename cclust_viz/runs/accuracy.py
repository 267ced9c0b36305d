"""Compare a clustering of records with their truth, which says which records are really the same thing.

This differs from the cost, which counts disagreements with the oracle's answers.
"""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.words import counted, percent


@dataclass(frozen=True)
class Accuracy:
    """The counts of pairs behind precision and recall.

    A pair is not counted if the truth of one of its records is unknown.
    """

    joined: int  # The pairs that are in one cluster.
    same: int  # The pairs that are truly the same thing.
    correct: int  # The pairs that are in one cluster and are truly the same thing.
    unknown_records: int

    @classmethod
    def of(cls, graph: Graph, labels: Ints) -> "Accuracy | None":
        """Count the pairs of a clustering. Return None if the graph has no truth."""
        if graph.records is None or graph.records.truth is None:
            return None
        truth = np.array(graph.records.truth, dtype=object)
        known = truth != ""
        true_clusters = CliqueGraph(np.unique(truth[known], return_inverse=True)[1])
        return cls(
            joined=CliqueGraph(labels[known]).m,
            same=true_clusters.m,
            correct=true_clusters.edges_inside(labels[known]),
            unknown_records=graph.n - true_clusters.n,
        )

    @property
    def precision(self) -> float | None:
        """The share of the joined pairs that truly match, or None if no pair is joined."""
        return self.correct / self.joined if self.joined else None

    @property
    def recall(self) -> float | None:
        """The share of the true matches that are joined, or None if no pair matches."""
        return self.correct / self.same if self.same else None

    @property
    def sentence(self) -> str:
        """Precision and recall in one sentence."""
        return f"Against the truth, precision is {_share(self.precision)} and recall {_share(self.recall)}."

    @property
    def lines(self) -> list[str]:
        """Lines of text that give precision and recall, each with the pairs that it counts."""
        precision_pairs = f"{self.correct:,} of {counted(self.joined, 'joined pair')} truly match"
        recall_pairs = f"{self.correct:,} of {counted(self.same, 'true match', 'true matches')} joined"
        lines = [
            f"Precision {_share(self.precision)}: {precision_pairs if self.joined else 'no pair is joined'}",
            f"Recall {_share(self.recall)}: {recall_pairs if self.same else 'no pair matches'}",
        ]
        if self.unknown_records:
            lines.append(f"Both leave out {counted(self.unknown_records, 'record')} with no truth")
        return lines


def _share(value: float | None) -> str:
    return "undefined" if value is None else percent(value)
