"""The numbers that the query rate f(x) = x^α sets."""

import math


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


def guaranteed_repetitions(n: int, failure_chance: float = 0.1) -> int:
    """The K of ACR's guarantee."""
    return ceiling(48 * math.log(n / failure_chance))
