"""The graph of hubs and leaves on which ACC needs a logarithm. proofs/text/logarithm.toml defines it.

With strings of b bits, there are H = 2^b strings and n = H² nodes, and α is ½.
"""

import math

import numpy as np


def are_odd(first: int, second: int) -> bool:
    """Say whether two strings of bits both have a 1 in an odd number of places."""
    return (first & second).bit_count() % 2 == 1


def first_hub_cost(bits: int) -> float:
    """Estimate the expected mistakes inside the cluster of ACC's first hub pivot, in units of n²/f(n).

    The recursion follows the number of hits by leaves, until a hub is the pivot. It is not exact: it takes
    every leaf that has left to be a neighbour of every hub, and it draws samples with replacement.
    """
    strings = 2**bits
    n = strings**2
    # Entry i of these arrays is for a run in which i leaves have hit. After `bits` hits, no hub is left.
    subspace = strings >> np.arange(bits)
    hubs = subspace - 1
    leaf_degree = subspace // 2
    leaves_with_neighbours = (strings - strings // subspace) * (strings - 1)
    chances = np.zeros(bits)
    chances[0] = 1
    cost = 0.0
    for rounds_done in range(strings):
        k = n - (strings - 1) - rounds_done + hubs
        unsampled_share = 1 - np.ceil(np.sqrt(k - 1)) / (k - 1)
        hub_degree = strings * (strings - 1) // 2 - rounds_done
        hub_pivots = chances * hubs / k
        cost += float(hub_pivots @ (1 - unsampled_share**hub_degree)) * math.comb(hub_degree, 2)
        leaf_hits = chances * leaves_with_neighbours / k * (1 - unsampled_share**leaf_degree)
        chances = chances - hub_pivots - leaf_hits
        chances[1:] += leaf_hits[:-1]
    return cost / (n**2 / strings)
