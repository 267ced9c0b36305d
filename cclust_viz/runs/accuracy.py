"""A clustering of records against their truth. Cost, by contrast, counts disagreements with the answers."""

from dataclasses import dataclass

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.words import counted, percent


@dataclass(frozen=True)
class Accuracy:
    """Counts of pairs. A pair with a record whose truth is unknown is in none of them."""

    joined: int  # In one cluster.
    same: int  # Truly one thing.
    found: int  # Both.
    unknown_records: int

    @classmethod
    def of(cls, graph: Graph, labels: Ints) -> "Accuracy | None":
        """None where the graph has no truth."""
        if graph.records is None or graph.records.truth is None:
            return None
        truth = np.array(graph.records.truth, dtype=object)
        known = truth != ""
        things = CliqueGraph(np.unique(truth[known], return_inverse=True)[1])
        return cls(
            CliqueGraph(labels[known]).m, things.m, things.edges_inside(labels[known]), graph.n - things.n
        )

    @property
    def precision(self) -> float | None:
        return self.found / self.joined if self.joined else None

    @property
    def recall(self) -> float | None:
        return self.found / self.same if self.same else None

    @property
    def sentence(self) -> str:
        return f"Against the truth, precision is {_share(self.precision)} and recall {_share(self.recall)}."

    @property
    def lines(self) -> list[str]:
        """Each share with the pairs that it counts."""
        right = f"{self.found:,} of {counted(self.joined, 'joined pair')} truly match"
        caught = f"{self.found:,} of {counted(self.same, 'true match', 'true matches')} joined"
        unknown = f"Both leave out {counted(self.unknown_records, 'record')} with no truth"
        return [
            f"Precision {_share(self.precision)}: {right if self.joined else 'no pair is joined'}",
            f"Recall {_share(self.recall)}: {caught if self.same else 'no pair matches'}",
            *[unknown] * bool(self.unknown_records),
        ]


def _share(value: float | None) -> str:
    return "undefined" if value is None else percent(value)
