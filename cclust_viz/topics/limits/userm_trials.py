"""USERM measured: its cost against ACC's as the questions grow, and its time as the nodes grow."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from cclust_viz.algorithms.userm import check_userm_limits
from cclust_viz.arrays import pair_count
from cclust_viz.graphs.generators import random_graph
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import run

Row = dict[str, Any]
Task = Callable[[], list[Row]]

USERM_RUNS, ACC_RUNS, TIMED_RUNS = 12, 60, 3
COST_TIME_LIMIT, TIMED_LIMIT = 1.0, 5.0
TIMED_PASSES = 2  # A timed run samples twice as many pairs as there are.
_RUNS_PER_TASK = 4


def _runs(graph: Graph, algorithm: str, seeds: Sequence[int], setting: float, **options: Any) -> list[Row]:
    done = [run(graph, algorithm, seed=seed, **options) for seed in seeds]
    return [
        {"algorithm": algorithm, "setting": setting, "queries": r.queries, "cost": r.cost, "proved": r.proved}
        for r in done
    ]


def cost_tasks(graph: Graph) -> list[Task]:
    """ACC over all of α, and USERM from a few questions to eight for every pair. `setting` is α or Q."""
    check_userm_limits(graph.n, 0)
    budgets = np.unique(np.geomspace(max(graph.n // 2, 1), 8 * max(pair_count(graph.n), 1), 9).round())
    tasks: list[Task] = [
        partial(_runs, graph, "acc", range(ACC_RUNS), alpha, alpha=alpha) for alpha in np.arange(6) / 5
    ]
    for budget in budgets.astype(int).tolist():
        for first in range(0, USERM_RUNS, _RUNS_PER_TASK):
            seeds = range(first, first + _RUNS_PER_TASK)
            tasks.append(
                partial(_runs, graph, "userm", seeds, budget, budget=budget, time_limit=COST_TIME_LIMIT)
            )
    return tasks


def partition_count(n: int) -> int:
    """The Bell number: the ways to cluster n nodes."""
    row = [1]
    for _ in range(n):
        row = list(accumulate(row, initial=row[-1]))
    return row[0]


def _timed(n: int, seed: int) -> list[Row]:
    run(random_graph(2, 1), "userm", budget=1)  # Loads the solver, which is not what is measured.
    graph, budget = random_graph(n, 0.5, seed), TIMED_PASSES * pair_count(n)
    started = time.thread_time()
    result = run(graph, "userm", budget=budget, seed=seed, time_limit=TIMED_LIMIT)
    seconds = time.thread_time() - started
    return [{"n": n, "seed": seed, "budget": budget, "seconds": seconds, "proved": result.proved}]


def timed_sizes(largest: int) -> list[int]:
    return [*range(8, largest, 4), largest]


def timing_tasks(largest: int) -> list[Task]:
    """Random graphs, which have no clusters to guide the search."""
    return [partial(_timed, n, seed) for n in timed_sizes(largest) for seed in range(TIMED_RUNS)]
