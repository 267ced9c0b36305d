"""Lower bounds for a whole graph, from pieces that share no pair and each force mistakes of their own."""

from collections import defaultdict
from functools import cache

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.problem import Problem

_MOST_DRAWS = 60_000
_WORK_PER_DRAW = 4
_IDLE_ROUNDS = 3


def _holds(sorted_keys: Ints, keys: Ints) -> Bools:
    return sorted_keys[np.searchsorted(sorted_keys[:-1], keys)] == keys


def _mistakes(problem: Problem, edges: Ints, labels: Ints) -> Ints:
    """The keys u·n + v of the + pairs that are cut and the − pairs that are joined."""
    n = problem.n
    order = np.argsort(labels, kind="stable")
    later = np.searchsorted(labels[order], labels[order], "right") - np.arange(n) - 1
    second = np.arange(later.sum()) + np.repeat(np.arange(n) + 1 + later - np.cumsum(later), later)
    joined = np.repeat(order * n, later) + order[second]
    del second
    inside = labels[problem.us] == labels[problem.vs]
    return np.sort(np.concatenate([edges[:-1][~inside], joined[~_holds(edges, joined)]]))


def _disjoint(triangles: Ints) -> Ints:
    """The rows that share no key with an earlier row."""
    first = np.zeros(triangles.size, dtype=bool)
    first[np.unique(triangles, return_index=True)[1]] = True
    return triangles[first.reshape(-1, 3).all(axis=1)]


def pack_triangles(problem: Problem, labels: Ints, seed: int, allowance: Allowance) -> Ints:
    """Pair-disjoint bad triangles, a row each, as the keys u·n + v of their three pairs.

    Every bad triangle holds a mistake of any clustering, so the search starts from the mistakes of a good
    one. If each of them gets a triangle, that clustering is optimal.
    """
    random = np.random.default_rng(seed)
    n, starts, neighbours = problem.n, problem.pull.indptr, problem.pull.indices
    # The last key is no pair's, and keeps the look-ups in range.
    edges, used = np.append(problem.us * n + problem.vs, n * n), np.array([n * n])
    unmatched = _mistakes(problem, edges, labels)
    packed = [np.zeros((0, 3), dtype=np.int64)]
    # A triangle with a second mistake in it uses up two, so those come last.
    for only_one_mistake in (True, False):
        idle, stage = 0, allowance.share(0.8 if only_one_mistake else 1)
        while len(unmatched) and idle < _IDLE_ROUNDS:
            draws = min(_MOST_DRAWS, 8 * len(unmatched) + 50)
            if not (stage.spend(_WORK_PER_DRAW * draws) and allowance.spend(_WORK_PER_DRAW * draws)):
                break
            anchors = np.sort(random.choice(unmatched, draws))
            ends = np.array(np.divmod(anchors, n))
            u, v = np.where(random.random(draws) < 0.5, ends, ends[::-1])
            w = neighbours[random.integers(starts[u], starts[u + 1])].astype(np.int64)
            near, far = (np.minimum(end, w) * n + np.maximum(end, w) for end in (u, v))
            far_is_edge = _holds(edges, far)
            good = (w != v) & (_holds(edges, anchors) != far_is_edge)
            if only_one_mistake:
                good &= (labels[u] == labels[w]) & ((labels[v] == labels[w]) == far_is_edge)
            found = np.column_stack([anchors, near, far])[good]
            found = found[~_holds(used, found).any(axis=1)]
            found = _disjoint(random.permutation(found[np.diff(found[:, 0], prepend=-1) != 0]))
            packed.append(found)
            taken = np.sort(found, axis=None)
            used = np.insert(used, np.searchsorted(used, taken), taken)
            unmatched = np.delete(unmatched, np.searchsorted(unmatched, taken[_holds(unmatched, taken)]))
            idle = 0 if len(found) else idle + 1
    return np.concatenate(packed)


def pack_stars(problem: Problem, allowance: Allowance) -> list[list[int]]:
    """Pair-disjoint stars, each a centre and then its leaves. No two leaves are similar.

    A star with k leaves forces k − 1 mistakes, so on sparse graphs stars make better use of the edges than
    triangles, which need two for each mistake.
    """
    starts, neighbours = problem.pull.indptr, problem.pull.indices
    degrees = np.diff(starts)

    @cache
    def similar(node: int) -> set[int]:
        allowance.spend(20 + degrees.item(node))
        return set(neighbours[starts[node] : starts[node + 1]].tolist())

    packed: list[list[int]] = []
    # For each node, the packed stars that it is a leaf of: their places in `packed`, by centre.
    leaf_of: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for centre in np.argsort(-degrees, kind="stable").data:
        around = neighbours[starts[centre] : starts[centre + 1]]
        # Each growing star: its leaves, and the packed stars that they are leaves of.
        stars: list[tuple[set[int], set[int]]] = []
        for leaf in around[np.argsort(degrees[around], kind="stable")].tolist():
            if not allowance.spend(40 + 2 * len(stars)):
                break
            if leaf in leaf_of[centre]:
                continue
            unfit, earlier = similar(leaf), leaf_of[leaf].values()
            for leaves, shared in stars:
                if unfit.isdisjoint(leaves) and shared.isdisjoint(earlier):
                    leaves.add(leaf)
                    shared.update(earlier)
                    break
            else:
                stars.append(({leaf}, set(earlier)))
        for leaves, _ in stars:
            if len(leaves) > 1:
                for leaf in leaves:
                    leaf_of[leaf][centre] = len(packed)
                packed.append([centre, *leaves])
        if not allowance.spend():
            break
    return packed
