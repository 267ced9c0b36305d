"""The graph of hubs and leaves on which ACC needs a logarithm. proofs/text/logarithm.toml defines it.

With strings of b bits, there are H = 2^b strings and n = H² nodes, and α is ½.
"""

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
    # These tables have a row for each round. Column i is for a run in which i leaves have hit, and after
    # `bits` hits no hub remains.
    rounds_done = np.arange(strings)[:, None]
    subspace = strings >> np.arange(bits)
    hubs = subspace - 1
    k = n - (strings - 1) - rounds_done + hubs
    unsampled_share = 1 - np.ceil(np.sqrt(k - 1)) / (k - 1)
    leaves_with_neighbours = (strings - strings // subspace) * (strings - 1)
    leaf_hits = leaves_with_neighbours / k * (1 - unsampled_share ** (subspace // 2))
    hub_pivots = hubs / k
    nothing_happens = 1 - hub_pivots - leaf_hits

    # This is the probability that no hub has been the pivot before the round, and that i leaves have hit.
    reached = np.zeros((strings, bits))
    reached[0, 0] = 1
    for done in range(strings - 1):
        reached[done + 1] = reached[done] * nothing_happens[done]
        reached[done + 1, 1:] += (reached[done] * leaf_hits[done])[:-1]

    hub_degree = strings * (strings - 1) / 2 - rounds_done
    hub_costs = (1 - unsampled_share**hub_degree) * hub_degree * (hub_degree - 1) / 2
    return float((reached * hub_pivots * hub_costs).sum()) / (n**2 / strings)
