"""The exact values that the arguments show. None is simulated."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from cclust_viz.algorithms.rates import rate
from cclust_viz.algorithms.record import Settings
from cclust_viz.algorithms.userm import partition_count
from cclust_viz.arrays import Floats, Ints, pair_count
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.narration import miss_chance

MAX_EXACT_NODES = 20  # The programme holds a number for every set of nodes.


def bad_triangles(graph: Graph) -> Ints:
    """A row for each: the node that is similar to both others, then those two."""
    similar = graph.adjacency()
    return np.argwhere(similar[:, :, None] & similar[:, None, :] & np.triu(~similar, 1))


def sides(triangle: Sequence[int]) -> list[tuple[int, int]]:
    """The pair opposite each corner."""
    centre, u, v = triangle
    return [(min(a, b), max(a, b)) for a, b in ((u, v), (centre, v), (centre, u))]


def charge_chances(graph: Graph, triangles: Ints) -> Floats:
    """p(t): that a corner of t becomes KwikCluster's pivot while all three are in the residual graph."""
    bits = 1 << np.arange(graph.n)
    leaving, sets = graph.adjacency() @ bits | bits, np.arange(1 << graph.n)
    sizes = np.bitwise_count(sets)
    reached = np.zeros(len(sets))
    reached[-1] = 1
    for size in range(graph.n, 2, -1):
        live = np.flatnonzero((sizes == size) & (reached > 0))
        for pivot, bit in enumerate(bits):
            holding = live[live & bit > 0]
            np.add.at(reached, holding & ~leaving[pivot], reached[holding] / size)
    # From each residual set's chance of pivoting on a given three of its nodes, to the sum over supersets.
    chances = 3 * reached / np.maximum(sizes, 1)
    for bit in bits:
        halves = chances.reshape(-1, 2, bit)
        halves[:, 0] += halves[:, 1]
    return np.asarray(chances[bits[triangles].sum(axis=1)])


def loads(triangles: Ints, chances: Floats) -> dict[tuple[int, int], float]:
    """For each pair of these triangles, Σ p(t)/3."""
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for triangle, chance in zip(triangles.tolist(), chances.tolist(), strict=True):
        for pair in sides(triangle):
            totals[pair] += chance / 3
    return totals


def star_triangle_cost(leaves: int, alpha: float) -> float:
    """ACC's mean cost from bad triangles on a star. While the hub is there, only missed leaves have left."""
    cost, hub_is_there = 0.0, 1.0
    for left in range(leaves, leaves - rate(leaves, alpha), -1):
        hits = rate(left, alpha) / left
        # The hub as pivot joins all the leaves. A leaf that hits takes the hub from all the others.
        cost += hub_is_there * (pair_count(left) + left * hits * (left - 1)) / (left + 1)
        hub_is_there *= left * (1 - hits) / (left + 1)
    return cost


def sure_degree(settings: Settings) -> float:
    """D: a pivot with so many neighbours hits with chance 1 − 1/e or more."""
    return float((settings.n - 1) ** (1 - settings.alpha))


def first_miss_chances(settings: Settings) -> Floats:
    """Of ACC's first sample, for each number of neighbours from 0."""
    others = settings.n - 1
    return np.array(
        [miss_chance(others, degree, rate(others, settings.alpha)) for degree in range(settings.n)]
    )


def sample_margin(n: int, queries: int, failure_chance: float) -> float:
    """ε, by Hoeffding's inequality and a union bound over all clusterings."""
    return math.sqrt(math.log(2 * partition_count(n) / failure_chance) / (2 * queries))


def fraction(value: float) -> str:
    """Such as 17/6, or three decimals where no small fraction is exact."""
    near = Fraction(value).limit_denominator(60)
    return str(near) if abs(near - value) < 1e-10 else f"{value:.3f}"
