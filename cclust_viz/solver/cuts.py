"""The inequalities that every clustering satisfies, found where a fractional solution violates them.

With y = 1 for a pair in one cluster, a centre c and any leaves: Σ y(c, leaf) − Σ y(leaf, leaf′) ≤ 1.
Two leaves give the triangle inequality, which is all that a whole-number solution needs. More leaves give
the star inequalities, which close most of the gap that triangles leave.
"""

import numpy as np

from cclust_viz.arrays import Floats, Ints

Star = tuple[int, ...]  # The centre, then the leaves.

_TOLERANCE = 1e-3
_MOST_LEAVES = 40


def violated_triangles(together: Floats, centre: int, near: Ints, most: int) -> list[Star]:
    """`near` are the nodes with y(centre, ·) > 0. Each gets its worst partner, so the cuts spread out."""
    spokes = together[centre, near]
    excess = spokes[:, None] + spokes - together[np.ix_(near, near)] - 1
    np.fill_diagonal(excess, 0)
    # Without the jitter, ties would send every node to the same partner.
    partners = (excess + 1e-5 * np.sin(near[:, None] * (near + centre + 1.0))).argmax(axis=1)
    worst = excess[np.arange(len(near)), partners]
    chosen = np.argsort(-worst, kind="stable")[: min(most, np.count_nonzero(worst > _TOLERANCE))]
    pairs = np.sort([near[chosen], near[partners[chosen]]], axis=0).T.tolist()
    return [(centre, *pair) for pair in pairs]


def violated_stars(together: Floats, centre: int, near: Ints, most: int) -> list[Star]:
    """Grows a star greedily from each first leaf, all at once, and keeps the most violated."""
    spokes = together[centre, near]
    between = together[np.ix_(near, near)]
    np.fill_diagonal(between, np.inf)
    rows = np.arange(len(near))
    leaves = np.eye(len(near), dtype=bool)
    excess, gains = spokes - 1, spokes - between
    for _ in range(_MOST_LEAVES - 1):
        best = gains.argmax(axis=1)
        growing = rows[gains[rows, best] > _TOLERANCE]
        if not len(growing):
            break
        excess[growing] += gains[growing, best[growing]]
        leaves[growing, best[growing]] = True
        gains[growing] -= between[best[growing]]
    ranked = np.argsort(-excess, kind="stable")[: np.count_nonzero(excess > 20 * _TOLERANCE)]
    return list(dict.fromkeys((centre, *near[leaves[row]].tolist()) for row in ranked[: 4 * most]))[:most]
