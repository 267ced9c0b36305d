"""One graph as α varies: what ACC and ACCESS ask and cost, beside KwikCluster with and without a budget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cclust_viz.algorithms.acc import ACC, MAX_BOUNDED_NODES
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.trials import Outcomes, Trials

RATED = (ACC, ACCESS)
ALPHA_STEP = 0.05
ALPHAS = [round(step * ALPHA_STEP, 2) for step in range(21)]
_SECONDS_A_TASK = 0.25


def nearest_alpha(alpha: float) -> float:
    return min(ALPHAS, key=lambda measured: abs(measured - alpha))


def check_bounded(graph: Graph) -> None:
    if (n := graph.n) > MAX_BOUNDED_NODES:  # The charts draw the cost bounds.
        raise InputError(
            f"These charts take thousands of runs, so they are limited to {MAX_BOUNDED_NODES:,} nodes; this "
            f"graph has {n:,}. Choose a smaller one, or use “cclust-viz sweep”."
        )


def tradeoff_trials(graph: Graph, runs: int, seed: int, stop_test: str) -> Trials:
    """KwikCluster's budget at each α is ACC's worst case there."""
    check_bounded(graph)
    n = graph.n
    shared: dict[str, Any] = {"seed": seed, "stop_test": stop_test}
    settings = [algorithm.settings(n, alpha=alpha, **shared) for algorithm in RATED for alpha in ALPHAS]
    budgets = [*(int(acc.query_bound) for acc in settings[: len(ALPHAS)]), None]
    settings += [KWIKCLUSTER.settings(n, budget=budget, **shared) for budget in budgets]
    # A run takes rounds, questions and a score. This only sizes the tasks, so a rough guess will do.
    seconds = len(settings) * runs * (1e-4 + 1e-6 * n + 5e-10 * n**2 + 3e-9 * min(graph.m, 3e6))
    return Trials(graph, settings, runs, math.ceil(seconds / _SECONDS_A_TASK))


@dataclass(frozen=True)
class Tradeoff:
    """`curves` holds ACC, ACCESS and KwikCluster under a budget, each by α. lower ≤ OPT ≤ upper."""

    n: int
    m: int
    lower: int
    upper: int
    points: Sequence[Outcomes]

    @cached_property
    def curves(self) -> dict[Algorithm, dict[float, Outcomes]]:
        swept = iter(self.points)
        return {algorithm: {alpha: next(swept) for alpha in ALPHAS} for algorithm in (*RATED, KWIKCLUSTER)}

    @property
    def kwikcluster(self) -> Outcomes:
        return self.points[-1]

    def cost_bound(self, point: Outcomes) -> float:
        """With the bracket's top for OPT, so that it holds wherever in the bracket OPT lies."""
        return 3 * self.upper + point.settings.algorithm.additive_cost(point.settings)

    def last_empty_alpha(self, algorithm: Algorithm) -> float:
        """The last α at which the cost guarantee is worse than asking nothing. At α = 0 it always is."""
        return max(
            alpha for alpha, point in self.curves[algorithm].items() if self.cost_bound(point) > self.m
        )

    def budgeted_nearest(self, queries: float) -> Outcomes:
        """KwikCluster's point that spends nearest to so many questions.

        The curve is convex, so reading between its points would overstate KwikCluster's cost.
        """
        return min(self.curves[KWIKCLUSTER].values(), key=lambda point: abs(point.queries.mean - queries))
