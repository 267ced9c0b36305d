"""The query rate f(x) = x^α, and the numbers that it sets.

The exponent α lies between 0 and 1. A larger α asks more queries, and has a better guarantee on the cost.
"""

import math
from typing import Protocol


class Parameters(Protocol):
    """What the formulas need to know about a run. The `Settings` of a run have all three."""

    @property
    def n(self) -> int:
        """The number of nodes in the graph."""

    @property
    def alpha(self) -> float:
        """The exponent of the query rate."""

    @property
    def stop_test(self) -> str:
        """The stop test of ACCESS: "careful" or "light"."""


def ceiling(x: float) -> int:
    """Round x up, but ignore floating-point error. See "Model".

    For example, 3125**0.2 is 5.000000000000001, and its ceiling here is 5.
    """
    return math.ceil(x * (1 - 1e-12))


def rate(x: int, alpha: float) -> int:
    """Return ⌈f(x)⌉, the query rate rounded up. See "Model"."""
    return ceiling(x**alpha)


def alpha_for_budget(n: int, budget: int) -> float:
    """Return the α at which ACC's worst case, n·⌈f(n)⌉ queries, fits the budget. See "Model"."""
    if n == 1 or budget < 2 * n:
        return 0.0
    return min(1.0, math.log(budget // n) / math.log(n))


def round_limit(settings: Parameters) -> int:
    """Return R = ⌈f(n − 1)⌉, the most rounds that ACC takes. See "Pivot algorithms"."""
    return rate(settings.n - 1, settings.alpha)


def caution(settings: Parameters) -> float:
    """Return c, the factor by which ACCESS's stop test lowers its tolerance. See "Pivot algorithms"."""
    if settings.stop_test == "careful":
        return max(1.0, math.log(settings.n))
    return 1.0


def tolerance(settings: Parameters) -> float:
    """Return T = n² / (c·f(n)), the number of edges that ACCESS may give up. See "Pivot algorithms"."""
    return settings.n**2 / (caution(settings) * settings.n**settings.alpha)


def guaranteed_repetitions(n: int, failure_chance: float = 0.1) -> int:
    """Return K = ⌈6·ln(n/δ)⌉, the number of runs with which ACR's guarantee holds.

    δ is the probability that the guarantee allows for a failure. See "Recovering clusters".
    """
    return ceiling(6 * math.log(n / failure_chance))
