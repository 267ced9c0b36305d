"""The probability of a miss: that random queries find no similar pair, although there is one.

A pivot's *others* are the other nodes of the residual graph. Its *neighbours* are those similar to it.
"""

import math
import sys
from fractions import Fraction

import numpy as np

from cclust_viz.arrays import Floats
from cclust_viz.mathematics.rates import Parameters, rate

# A smaller chance would be lost in 1 − chance, and something that can happen would be called impossible.
_LEAST_CHANCE = sys.float_info.epsilon


def count_samples(others: int, neighbours: int, sample_size: int) -> tuple[int, int]:
    """Return the number of samples that hold no neighbour, and the number of all samples.

    With k − 1 others, d neighbours and samples of size s, these are C(k − 1 − d, s) and C(k − 1, s).
    See "Pivot algorithms".
    """
    return math.comb(others - neighbours, sample_size), math.comb(others, sample_size)


def miss_chance(others: int, neighbours: int, sample_size: int) -> float:
    """Return the probability that a uniform sample holds no neighbour. See "Pivot algorithms"."""
    missing_samples, all_samples = count_samples(others, neighbours, sample_size)
    if missing_samples == 0:
        return 0.0
    return max(missing_samples / all_samples, _LEAST_CHANCE)


def expected_miss_loss(others: int, neighbours: int, sample_size: int) -> Fraction:
    """Return the expected number of edges that a pivot loses to a miss: all of them, or none."""
    return neighbours * Fraction(*count_samples(others, neighbours, sample_size))


def first_miss_chances(settings: Parameters) -> Floats:
    """Return the probability that ACC's first sample misses, for a pivot with 0, 1, …, n − 1 neighbours."""
    others = settings.n - 1
    sample_size = rate(others, settings.alpha)
    return np.array([miss_chance(others, neighbours, sample_size) for neighbours in range(settings.n)])


def probe_miss_chance(pairs: int, edges: float, probes: int) -> float:
    """Return the probability that uniform, independent pairs include no edge. See "Pivot algorithms"."""
    if edges >= pairs:
        return 0.0
    return max((1 - edges / pairs) ** probes, _LEAST_CHANCE)
