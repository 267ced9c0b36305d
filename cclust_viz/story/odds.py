"""The guarantees, and the exact odds of one step. docs/mathematics.md says which constants are proved."""

import math

from cclust_viz.algorithms.rates import caution, rate
from cclust_viz.algorithms.settings import Settings
from cclust_viz.arrays import pair_count

ACC_COST_FACTOR = (2 * math.e - 1) / (2 * (math.e - 1))
# The cost bounds of ACC and ACCESS are checked this far, and fail on special graphs that are much larger.
MAX_BOUNDED_NODES = 10_000


def query_bound(n: int, algorithm: str, alpha: float) -> int:
    """Holds in every run, except that ACCESS's bounds its mean."""
    if algorithm == "kwikcluster":
        return pair_count(n)
    return n * (rate(n, alpha) + (4 if algorithm == "access" else 0))


def additive_cost(n: int, algorithm: str, alpha: float, stop_test: str = "careful") -> float:
    """What the bound on the mean cost adds to 3·OPT, unless a budget cuts runs short."""
    if algorithm == "kwikcluster":
        return 0.0
    scale = n**2 / n**alpha
    if algorithm == "acc":
        return ACC_COST_FACTOR * scale + n / math.e
    return ((1 + max(2, math.log(n))) / caution(n, stop_test) + 1 / math.e) * scale


def query_limit(n: int, settings: Settings) -> tuple[int, str]:
    """The tightest line to draw a pivot run's questions against, and what kind of line it is."""
    bound = query_bound(n, settings.algorithm, settings.alpha)
    if settings.budget is not None and settings.budget <= bound:
        return settings.budget, "budget"
    return bound, "bound on the mean" if settings.algorithm == "access" else "bound"


def miss_chance(others: int, neighbours: int, sample_size: int) -> float:
    """That a sample of the pivot's others holds none of its neighbours."""
    return math.comb(others - neighbours, sample_size) / math.comb(others, sample_size)


def empty_probe_chance(residual_size: int, edges: int, probes: int) -> float:
    """That so many random pairs of the residual graph hold no edge."""
    return (1 - edges / pair_count(residual_size)) ** probes
