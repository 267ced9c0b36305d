"""The numbers that the query rate f(x) = x^α sets."""

import math

from cclust_viz.arrays import pair_count


def ceiling(x: float) -> int:
    """Forgives rounding error: 3125**0.2 is 5.000000000000001, and its ceiling is 5."""
    return math.ceil(x * (1 - 1e-12))


def rate(x: int, alpha: float) -> int:
    """⌈f(x)⌉."""
    return ceiling(x**alpha)


def alpha_for_budget(n: int, budget: int) -> float:
    """The α at which ACC's worst case, n·⌈f(n)⌉ questions, fits the budget."""
    if n == 1 or budget < 2 * n:
        return 0.0
    return min(1.0, math.log(budget // n) / math.log(n))


def caution(n: int, stop_test: str) -> float:
    return max(1.0, math.log(n)) if stop_test == "careful" else 1.0


def tolerance(n: int, alpha: float, stop_test: str) -> float:
    """T, the number of edges that ACCESS is willing to give up."""
    return n**2 / (caution(n, stop_test) * n**alpha)


def too_few_pairs(residual_size: int, tolerated: float) -> bool:
    """ACCESS's size test: C(k, 2) ≤ 2T."""
    return ceiling(pair_count(residual_size) / tolerated) <= 2


def probe_size(residual_size: int, tolerated: float) -> int:
    return ceiling(pair_count(residual_size) / tolerated)


def guaranteed_repetitions(n: int, failure_chance: float = 0.1) -> int:
    """The K of ACR's guarantee."""
    return ceiling(48 * math.log(n / failure_chance))
