"""Bad triangles, and the exact probability that each one causes a mistake. See "Terms of the bounds".

A *bad triangle* is three nodes with two similar pairs and one dissimilar pair. Every clustering makes a
mistake on one of these pairs. A run of KwikCluster *charges* a bad triangle if one of its corners becomes the
pivot while all three are in the residual graph. The pair opposite the pivot is then a mistake.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints, pair_count
from cclust_viz.mathematics.rates import rate

MAX_EXACT_NODES = 20  # `charge_chances` holds a number for every set of nodes.


def bad_triangles(adjacency: Bools) -> Ints:
    """Return a row for each bad triangle: the node that is similar to both others, then those two."""
    dissimilar_pairs = np.triu(~adjacency, 1)
    return np.argwhere(adjacency[:, :, None] & adjacency[:, None, :] & dissimilar_pairs)


def sides(triangle: Sequence[int]) -> list[tuple[int, int]]:
    """Return the pair opposite each corner of a triangle, with the smaller node first."""
    centre, u, v = triangle
    return [(min(a, b), max(a, b)) for a, b in ((u, v), (centre, v), (centre, u))]


def clusterings_paid_by(adjacency: Bools, triangles: Sequence[Sequence[int]]) -> Ints:
    """Return a row of labels for each clustering that costs only as much as there are `triangles`.

    These must be bad triangles that share no pair. So no clustering costs less, and any row is an optimum.
    Such a clustering makes one mistake in each triangle and no other, and all those choices are tried.
    """
    choices = np.array(list(product(*map(sides, triangles))))
    together = np.tile(adjacency | np.eye(len(adjacency), dtype=bool), (len(choices), 1, 1))
    rows = np.arange(len(choices))[:, None]
    us = choices[..., 0]
    vs = choices[..., 1]
    together[rows, us, vs] ^= True
    together[rows, vs, us] ^= True
    # Label each node with the first node that it is together with. In a clustering, the labels say it all.
    labels = together.argmax(axis=2)
    is_clustering = ((labels[:, :, None] == labels[:, None, :]) == together).all(axis=(1, 2))
    return np.asarray(labels[is_clustering])


def charge_chances(adjacency: Bools, triangles: Ints) -> Floats:
    """Return p(t) for each bad triangle t: the probability that KwikCluster charges it.

    Their sum is KwikCluster's expected cost. A set of nodes is written as an integer with a bit for each
    node, so that it can index an array.
    """
    n = len(adjacency)
    bits = 1 << np.arange(n)
    cluster_of_pivot = (adjacency @ bits) | bits
    sizes = np.bitwise_count(np.arange(1 << n))

    # Find the probability that each set is ever the residual graph. The last set holds all the nodes.
    reached = np.zeros(1 << n)
    reached[-1] = 1
    for size in range(n, 2, -1):
        residuals = np.flatnonzero((sizes == size) & (reached > 0))
        for pivot, bit in enumerate(bits):
            with_pivot = residuals[(residuals & bit) > 0]
            np.add.at(reached, with_pivot & ~cluster_of_pivot[pivot], reached[with_pivot] / size)

    # In a residual graph of k nodes, the pivot is one of three given nodes with probability 3/k.
    chances = 3 * reached / np.maximum(sizes, 1)
    # Add to each set the values of all the sets that contain it, one bit at a time.
    for bit in bits:
        halves = chances.reshape(-1, 2, bit)
        halves[:, 0] += halves[:, 1]
    return np.asarray(chances[bits[triangles].sum(axis=1)])


def loads(triangles: Ints, chances: Floats) -> dict[tuple[int, int], float]:
    """Return each pair's load: the sum of p(t)/3 over the given triangles t that contain the pair."""
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for triangle, chance in zip(triangles.tolist(), chances.tolist(), strict=True):
        for pair in sides(triangle):
            totals[pair] += chance / 3
    return totals


def star_triangle_cost(leaves: int, alpha: float) -> float:
    """Return ACC's expected cost from bad triangles on a star. See "What is not proved".

    A star has one hub, which is similar to every leaf. While the hub is in the residual graph, every round
    so far has removed one leaf whose sample missed.
    """
    cost = 0.0
    hub_remains = 1.0  # This is a probability.
    for rounds_done in range(rate(leaves, alpha)):
        left = leaves - rounds_done
        hit_chance = rate(left, alpha) / left
        # The hub as pivot joins all the leaves. A leaf that hits takes the hub from all the other leaves.
        cost_over_all_pivots = pair_count(left) + left * hit_chance * (left - 1)
        cost += hub_remains * cost_over_all_pivots / (left + 1)
        hub_remains *= left * (1 - hit_chance) / (left + 1)
    return cost
