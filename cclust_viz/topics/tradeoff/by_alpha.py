"""The runs on one graph as α varies: ACC, ACCESS, and KwikCluster with and without a budget.

α sets the query rate f(n) = n^α. A point holds the runs of one setting, and a curve has a point for each α.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import MAX_BOUNDED_NODES
from cclust_viz.runs.trials import Outcomes, Trials

RATED = (ACC, ACCESS)  # The algorithms that take a query rate α.
ALPHA_STEP = 0.05
ALPHAS = [round(step * ALPHA_STEP, 2) for step in range(21)]
_SECONDS_PER_TASK = 0.25


def nearest_alpha(alpha: float) -> float:
    """Return the value in ALPHAS that is nearest to `alpha`."""
    return min(ALPHAS, key=lambda measured: abs(measured - alpha))


def check_bounded(graph: Graph) -> None:
    """Raise InputError if the graph is larger than those on which the charts' cost bounds were checked."""
    if graph.n > MAX_BOUNDED_NODES:
        raise InputError(
            f"These charts take thousands of runs, so they are limited to {MAX_BOUNDED_NODES:,} nodes. "
            f"This graph has {graph.n:,}. Choose a smaller graph, or use the command “cclust-viz sweep”."
        )


def _seconds_per_run(graph: Graph) -> float:
    """Guess how long one run takes. The guess only sets the size of the tasks, so it can be rough."""
    setup = 1e-4
    rounds = 1e-6 * graph.n
    queries = 5e-10 * graph.n**2
    scoring = 3e-9 * min(graph.m, 3e6)
    return setup + rounds + queries + scoring


def tradeoff_trials(graph: Graph, runs: int, seed: int, stop_test: str) -> Trials:
    """Plan the runs of ACC, ACCESS and KwikCluster at each α, and last of KwikCluster without a budget.

    At each α, KwikCluster's budget is the most queries that ACC can ask there.
    """
    check_bounded(graph)
    n = graph.n
    shared: dict[str, Any] = {"seed": seed, "stop_test": stop_test}
    acc = [ACC.settings(n, alpha=alpha, **shared) for alpha in ALPHAS]
    access = [ACCESS.settings(n, alpha=alpha, **shared) for alpha in ALPHAS]
    budgeted = [KWIKCLUSTER.settings(n, budget=int(setting.query_bound), **shared) for setting in acc]
    unlimited = KWIKCLUSTER.settings(n, budget=None, **shared)
    settings = [*acc, *access, *budgeted, unlimited]
    seconds = len(settings) * runs * _seconds_per_run(graph)
    return Trials(graph, settings, runs, pieces=math.ceil(seconds / _SECONDS_PER_TASK))


@dataclass(frozen=True)
class Tradeoff:
    """The results of `tradeoff_trials` on a graph of n nodes and m edges, for which lower ≤ OPT ≤ upper."""

    n: int
    m: int
    lower: int
    upper: int
    points: Sequence[Outcomes]

    @cached_property
    def curves(self) -> dict[Algorithm, dict[float, Outcomes]]:
        """The points of ACC, of ACCESS and of KwikCluster under a budget, by algorithm and then by α."""
        points = iter(self.points)
        return {algorithm: {alpha: next(points) for alpha in ALPHAS} for algorithm in (*RATED, KWIKCLUSTER)}

    @property
    def kwikcluster(self) -> Outcomes:
        """The runs of KwikCluster without a budget."""
        return self.points[-1]

    @property
    def opt_is_known(self) -> bool:
        """Whether the lower and the upper bound on OPT meet."""
        return self.lower == self.upper

    def cost_bound(self, point: Outcomes) -> float:
        """Return the guarantee on a point's mean cost. It takes `upper` for OPT, so that it surely holds."""
        return 3 * self.upper + point.settings.algorithm.additive_cost(point.settings)

    def last_useless_alpha(self, algorithm: Algorithm) -> float:
        """Return the largest α at which the cost guarantee is above m, the cost of asking nothing.

        There is always such an α, since every guarantee is above m at α = 0.
        """
        curve = self.curves[algorithm]
        return max(alpha for alpha, point in curve.items() if self.cost_bound(point) > self.m)

    def budgeted_nearest(self, queries: float) -> Outcomes:
        """Return the point of KwikCluster under a budget whose mean queries are nearest to `queries`.

        The curve is convex, so reading between its points would overstate KwikCluster's cost.
        """
        return min(self.curves[KWIKCLUSTER].values(), key=lambda point: abs(point.queries.mean - queries))
