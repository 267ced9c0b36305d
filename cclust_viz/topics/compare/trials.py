"""The runs behind the compare page.

The runs are paired: every setting runs on the same seeds. A difference between two settings then comes from
the algorithms, and not from their random choices.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.run import ScoredRun
from cclust_viz.runs.trials import Trials

MAX_COMPARED_NODES = 10_000
_WORK_PER_TASK = 12_000  # Work is nodes times seeds. This much takes about a quarter of a second.
_EDGES_PER_NODE_OF_WORK = 50  # So many edges take about as long as one node.
_OWN_ALGORITHM_SLOWDOWN = 10  # A user's own algorithm asks about one pair at a time.


def _scores_by_cause(graph: Graph, settings: Settings) -> dict[str, int]:
    """Make one run, and return its queries, its cost and the part of the cost that each cause explains."""
    run = ScoredRun(graph, settings)
    cost_by_cause = run.blame or dict.fromkeys(CAUSES, 0)
    return {"queries": run.queries, "cost": run.cost, **cost_by_cause}


def check_comparable(graph: Graph) -> None:
    """Raise InputError if the graph has too many nodes for the compare page."""
    if graph.n > MAX_COMPARED_NODES:
        raise InputError(
            f"This page compares runs on up to {MAX_COMPARED_NODES:,} nodes, and this graph has {graph.n:,}. "
            "For larger graphs, use the command “cclust-viz sweep”."
        )


def paired_trials(graph: Graph, settings: Sequence[Settings], seeds: range) -> Trials:
    """Plan one run of every setting on each of the seeds."""
    work = len(seeds) * (graph.n + graph.m // _EDGES_PER_NODE_OF_WORK)
    pieces = math.ceil(work / _WORK_PER_TASK)
    if any(setting.algorithm.is_own for setting in settings):
        pieces *= _OWN_ALGORITHM_SLOWDOWN
    from_first_seed = [replace(setting, seed=seeds[0]) for setting in settings]
    return Trials(graph, from_first_seed, len(seeds), pieces, _scores_by_cause)
