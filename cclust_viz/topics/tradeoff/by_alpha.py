"""One graph as α varies: what ACC and ACCESS ask and cost, beside KwikCluster with and without a budget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cclust_viz.algorithms.settings import Settings
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.sweeps import Means, Trials
from cclust_viz.story.odds import MAX_BOUNDED_NODES, additive_cost, query_bound

RATED = ("acc", "access")
ALPHA_STEP = 0.05
ALPHAS = [round(step * ALPHA_STEP, 2) for step in range(21)]
MAX_TRADEOFF_NODES = MAX_BOUNDED_NODES  # The charts draw the cost bounds.
_SECONDS_A_TASK = 0.25


def nearest_alpha(alpha: float) -> float:
    return min(ALPHAS, key=lambda measured: abs(measured - alpha))


def tradeoff_trials(graph: Graph, runs: int, seed: int, stop_test: str) -> Trials:
    """KwikCluster's budget at each α is ACC's worst case there."""
    n = graph.n
    if n > MAX_TRADEOFF_NODES:
        raise InputError(
            f"These charts take thousands of runs, so they are limited to {MAX_TRADEOFF_NODES:,} nodes; this "
            f"graph has {n:,}. Choose a smaller one, or use “cclust-viz sweep”."
        )
    checked = partial(Settings.checked, n, seed=seed, stop_test=stop_test)
    settings = [
        *(checked(algorithm, alpha=alpha) for algorithm in RATED for alpha in ALPHAS),
        *(checked("kwikcluster", budget=query_bound(n, "acc", alpha)) for alpha in ALPHAS),
        checked("kwikcluster"),
    ]
    # A run takes rounds, questions and a score. This only sizes the tasks, so a rough guess will do.
    seconds = len(settings) * runs * (1e-4 + 1e-6 * n + 5e-10 * n**2 + 3e-9 * min(graph.m, 3e6))
    return Trials(graph, settings, runs, math.ceil(seconds / _SECONDS_A_TASK))


@dataclass(frozen=True)
class Tradeoff:
    """`curves` holds acc, access and kwikcluster (under a budget), each by α. lower ≤ OPT ≤ upper."""

    n: int
    m: int
    lower: int
    upper: int
    curves: dict[str, dict[float, Means]]
    kwikcluster: Means

    @classmethod
    def of(cls, graph: Graph, lower: int, upper: int, means: Sequence[Means]) -> "Tradeoff":
        *swept, kwikcluster = means
        curves = {
            swept[start].settings.algorithm: dict(zip(ALPHAS, swept[start:], strict=False))
            for start in range(0, len(swept), len(ALPHAS))
        }
        return cls(graph.n, graph.m, lower, upper, curves, kwikcluster)

    @property
    def stop_test(self) -> str:
        return self.kwikcluster.settings.stop_test

    def cost_bound(self, algorithm: str, alpha: float) -> float:
        """With the bracket's top for OPT, so that it holds wherever in the bracket OPT lies."""
        return 3 * self.upper + additive_cost(self.n, algorithm, alpha, self.stop_test)

    def last_empty_alpha(self, algorithm: str) -> float:
        """The last α at which the cost guarantee is worse than asking nothing. At α = 0 it always is."""
        return max(alpha for alpha in ALPHAS if self.cost_bound(algorithm, alpha) > self.m)

    def budgeted_nearest(self, queries: float) -> Means:
        """KwikCluster's point that spends nearest to so many questions.

        The curve is convex, so reading between its points would overstate KwikCluster's cost.
        """
        return min(self.curves["kwikcluster"].values(), key=lambda point: abs(point.queries.mean - queries))
