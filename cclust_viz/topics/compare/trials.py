"""Settings run on the same seeds, so that a difference between them is not one between dice."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cclust_viz.algorithms.record import Settings
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.run import ScoredRun
from cclust_viz.runs.trials import Trials

MAX_COMPARED_NODES = 10_000
_SIZE_A_TASK = 12_000  # Nodes times seeds: about a quarter of a second.


def _by_cause(graph: Graph, settings: Settings) -> dict[str, int]:
    run = ScoredRun(graph, settings)
    return {"queries": run.queries, "cost": run.cost, **(run.blame or dict.fromkeys(CAUSES, 0))}


def check_comparable(graph: Graph) -> None:
    if graph.n > MAX_COMPARED_NODES:
        raise InputError(
            f"This page compares runs on up to {MAX_COMPARED_NODES:,} nodes, and this graph has {graph.n:,}. "
            "“cclust-viz sweep” takes larger graphs."
        )


def paired_trials(graph: Graph, settings: Sequence[Settings], seeds: range) -> Trials:
    pieces = math.ceil(len(seeds) * (graph.n + graph.m // 50) / _SIZE_A_TASK)
    if any(one.algorithm.is_own for one in settings):
        pieces *= 10  # It asks one pair at a time.
    return Trials(graph, [replace(one, seed=seeds[0]) for one in settings], len(seeds), pieces, _by_cause)
