"""The runs behind the limits page: USERM's cost and time, and the cost on the hard families."""

import math
import time
from dataclasses import astuple, replace
from functools import partial
from typing import Any

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.record import Settings
from cclust_viz.algorithms.userm import USERM
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.graphs.generators import random_graph
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import cost
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.runs.trials import Trials, scores
from cclust_viz.topics.limits.hard_graphs import FAMILIES

USERM_RUNS, ACC_RUNS, TIMED_RUNS, MATCHED_RUNS = 12, 60, 3, 6
_COST_WORK, _TIMED_WORK = 1e7, 4e7  # About one second and five.
TIMED_PASSES = 2  # A timed run samples twice as many pairs as there are.
_BUDGETS_PER_NODE = (2, 4, 8, 16, 32)


def check_fittable(graph: Graph) -> None:
    USERM.settings(graph.n, budget=0)


def _userm(n: int, budget: int, work: float) -> Settings:
    """Cut off by work and never by the clock, so that a chart is the same however busy the server is."""
    return replace(USERM.settings(n, budget=budget), time_limit=math.inf, work_limit=work)


def cost_plan(graph: Graph) -> list[Trials]:
    """ACC over all of α, and USERM from a few questions to eight for every pair."""
    n = graph.n
    budgets = np.unique(np.geomspace(max(n // 2, 1), 8 * max(pair_count(n), 1), 9).round())
    acc = [ACC.settings(n, alpha=step / 5) for step in range(6)]
    userm = [_userm(n, budget, _COST_WORK) for budget in budgets]
    return [Trials(graph, acc, ACC_RUNS, len(acc)), Trials(graph, userm, USERM_RUNS, 3 * len(userm))]


def _timed(graph: Graph, settings: Settings) -> dict[str, Any]:
    scores(random_graph(2, 1), USERM.settings(2, budget=1))  # Loads the solver before the clock starts.
    started = time.thread_time()
    return {**scores(graph, settings), "seconds": time.thread_time() - started}


def timed_sizes(largest: int) -> list[int]:
    return [*range(8, largest, 4), largest]


def timing_plan(largest: int) -> list[Trials]:
    """Random graphs, which have no clusters to guide the search."""
    plan = []
    for n in timed_sizes(largest):
        settings = [_userm(n, TIMED_PASSES * pair_count(n), _TIMED_WORK)]
        build = partial(random_graph, n, 0.5)
        plan.append(Trials(build, settings, TIMED_RUNS, TIMED_RUNS, _timed, graph_per_seed=True))
    return plan


def _above_planted(planted: tuple[Graph, Ints], settings: Settings) -> dict[str, int]:
    run, least = ScoredRun(planted[0], settings), cost(*planted)
    return {"queries": run.queries, "excess": run.cost - least, "ask nothing": run.graph.m - least}


def matched_plan(name: str) -> list[Trials]:
    """Each budget gets graphs of its own, with as many cliques as make that budget too small."""
    family, n, plan = FAMILIES[name], FAMILIES[name].measured_nodes, []
    for budget in (n * each for each in _BUDGETS_PER_NODE):
        settings = [algorithm.settings(n, budget=budget) for algorithm in (ACC, KWIKCLUSTER)]
        plant = partial(family.plant, n, family.cliques_for(n, budget))
        plan.append(Trials(plant, settings, MATCHED_RUNS, measure=_above_planted, graph_per_seed=True))
    return plan


def mean_excess(excess: Ints, queries: Ints) -> dict[str, float]:
    """For a chart's table; the margin is half the 95% interval."""
    mean, margin = astuple(Estimate.of(excess))
    return {"runs": len(excess), "mean_queries": queries.mean(), "mean_excess": mean, "margin": margin}
