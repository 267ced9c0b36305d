"""Settings run on the same seeds, so that a difference between them is not one between dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cclust_viz.algorithms.events import PivotChosen
from cclust_viz.algorithms.settings import Settings
from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.run import Run

MAX_COMPARED_NODES = 10_000
_SIZE_A_TASK = 12_000  # Nodes times seeds: about a quarter of a second.


def _measure(graph: Graph, settings: Sequence[Settings], seeds: range) -> Ints:
    runs = ((Run(graph, replace(one, seed=seed)) for one in settings) for seed in seeds)
    return np.array([[[run.queries, *run.ledger.blame()] for run in row] for row in runs])


def round_count(graph: Graph, settings: Settings) -> int:
    return sum(isinstance(event, PivotChosen) for event in Run(graph, settings).iter_events())


def paired_tasks(graph: Graph, settings: Sequence[Settings], seeds: range) -> list[Callable[[], Ints]]:
    if graph.n > MAX_COMPARED_NODES:
        raise InputError(
            f"This page compares runs on up to {MAX_COMPARED_NODES:,} nodes, and this graph has {graph.n:,}. "
            "“cclust-viz sweep” takes larger graphs."
        )
    size = max(1, _SIZE_A_TASK // (graph.n + graph.m // 50))
    return [
        partial(_measure, graph, settings, seeds[start : start + size])
        for start in range(0, len(seeds), size)
    ]


@dataclass(frozen=True)
class PairedRuns:
    """Arrays are settings × seeds, for the seeds from 0 up; `blame` has the causes last."""

    settings: Sequence[Settings]
    queries: Ints
    blame: Ints

    @classmethod
    def of(cls, settings: Sequence[Settings], results: Sequence[Ints]) -> "PairedRuns":
        measured = np.concatenate(results).swapaxes(0, 1)
        return cls(settings, measured[..., 0], measured[..., -len(CAUSES) :])

    @property
    def cost(self) -> Ints:
        return np.asarray(self.blame.sum(axis=-1))

    @property
    def runs(self) -> int:
        return int(self.queries.shape[1])
