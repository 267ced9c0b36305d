"""Lower bounds from a packing of bad triangles or of stars.

A bad triangle is three nodes with two similar pairs and one dissimilar pair. Every clustering makes a mistake
on at least one of the three pairs. A packing is a set of bad triangles that share no pair. Their mistakes are
all different, so the number of triangles is a lower bound on OPT. A packing of stars works in the same way.

Packings are quick, so they give a lower bound where a graph is too large for `programme.py`. Triangles do
best on dense graphs, and stars on sparse ones. Both need a whole graph, and not a weighted sample.

The key of the pair u < v is the number u·n + v. A set of pairs is stored as a sorted array of keys.
"""

from collections import defaultdict
from functools import cache

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.problem import Problem

_MOST_DRAWS = 60_000
_WORK_PER_DRAW = 4
# A stage ends after so many rounds in a row have found no triangle.
_MOST_IDLE_ROUNDS = 3
_FIRST_STAGE_SHARE = 0.8


def _contains(sorted_keys: Ints, keys: Ints) -> Bools:
    """Return, for each of `keys`, whether it is in `sorted_keys`, which must not be empty."""
    return sorted_keys[np.searchsorted(sorted_keys[:-1], keys)] == keys


def _pair_keys(n: int, first: Ints, second: Ints) -> Ints:
    """Return the keys of the pairs whose ends are given, in either order."""
    return np.minimum(first, second) * n + np.maximum(first, second)


def _pairs_inside_clusters(n: int, labels: Ints) -> Ints:
    """Return the keys of all pairs whose two nodes have the same label."""
    # In this order each cluster is one stretch. A node is paired with the later nodes of its stretch.
    order = np.argsort(labels, kind="stable")
    sorted_labels = labels[order]
    places = np.arange(n)
    later_count = np.searchsorted(sorted_labels, sorted_labels, "right") - places - 1
    earlier_pairs = np.cumsum(later_count) - later_count
    partner_places = np.arange(later_count.sum()) + np.repeat(places + 1 - earlier_pairs, later_count)
    return np.repeat(order * n, later_count) + order[partner_places]


def _mistakes(problem: Problem, edges: Ints, labels: Ints) -> Ints:
    """Return the sorted keys of the similar pairs that are cut and the dissimilar pairs that are joined.

    `edges` holds the keys of the similar pairs, and then one key that belongs to no pair.
    """
    joined = _pairs_inside_clusters(problem.n, labels)
    is_cut = labels[problem.us] != labels[problem.vs]
    return np.sort(np.concatenate([edges[:-1][is_cut], joined[~_contains(edges, joined)]]))


def _disjoint(triangles: Ints) -> Ints:
    """Return the triangles that share no pair with a triangle in an earlier row."""
    is_first_use = np.zeros(triangles.size, dtype=bool)
    _, first_uses = np.unique(triangles, return_index=True)
    is_first_use[first_uses] = True
    return triangles[is_first_use.reshape(-1, 3).all(axis=1)]


def _draw_bad_triangles(
    problem: Problem,
    edges: Ints,
    labels: Ints,
    mistakes: Ints,
    only_one_mistake: bool,
    random: np.random.Generator,
) -> Ints:
    """Draw a third node for each of the `mistakes`, and return the triangles that turn out to be bad.

    Each row holds three keys, and the first is the mistake. With `only_one_mistake`, a triangle counts only
    if `labels` is right about its other two pairs.
    """
    starts = problem.gains.indptr
    neighbours = problem.gains.indices
    # The mistake is the pair {u, v}, with its ends in random order. The third node w is similar to u.
    ends = np.array(np.divmod(mistakes, problem.n))
    u, v = np.where(random.random(len(mistakes)) < 0.5, ends, ends[::-1])
    w = neighbours[random.integers(starts[u], starts[u + 1])].astype(np.int64)
    uw = _pair_keys(problem.n, u, w)
    vw = _pair_keys(problem.n, v, w)
    # Since {u, w} is similar, the triangle is bad if exactly one of the other two pairs is similar.
    vw_is_similar = _contains(edges, vw)
    is_wanted = (w != v) & (_contains(edges, mistakes) != vw_is_similar)
    if only_one_mistake:
        uw_is_right = labels[u] == labels[w]
        vw_is_right = (labels[v] == labels[w]) == vw_is_similar
        is_wanted &= uw_is_right & vw_is_right
    return np.column_stack([mistakes, uw, vw])[is_wanted]


def pack_triangles(problem: Problem, labels: Ints, seed: int, allowance: Allowance) -> Ints:
    """Return bad triangles that share no pair. Each row holds the keys of one triangle's three pairs.

    Every bad triangle contains a mistake of every clustering, so the search starts from the mistakes of a
    good clustering, `labels`. If each of its mistakes gets its own triangle, that clustering is optimal.
    """
    random = np.random.default_rng(seed)
    n = problem.n
    # No pair has this key. It keeps the look-ups of `_contains` in range.
    end_key = n * n
    edges = np.append(problem.us * n + problem.vs, end_key)
    used_pairs = np.array([end_key])
    unmatched = _mistakes(problem, edges, labels)
    packed = [np.zeros((0, 3), dtype=np.int64)]
    # A triangle that contains a second mistake uses up both, so such triangles wait for the second stage.
    for only_one_mistake in (True, False):
        stage = allowance.share(_FIRST_STAGE_SHARE if only_one_mistake else 1)
        idle_rounds = 0
        while len(unmatched) and idle_rounds < _MOST_IDLE_ROUNDS:
            # Many draws fail, so each mistake gets several.
            draws = min(_MOST_DRAWS, 8 * len(unmatched) + 50)
            work = _WORK_PER_DRAW * draws
            if not (stage.spend(work) and allowance.spend(work)):
                break
            mistakes = np.sort(random.choice(unmatched, draws))
            triangles = _draw_bad_triangles(problem, edges, labels, mistakes, only_one_mistake, random)
            triangles = triangles[~_contains(used_pairs, triangles).any(axis=1)]
            is_first_for_its_mistake = np.diff(triangles[:, 0], prepend=-1) != 0
            triangles = _disjoint(random.permutation(triangles[is_first_for_its_mistake]))
            packed.append(triangles)

            new_pairs = np.sort(triangles, axis=None)
            used_pairs = np.insert(used_pairs, np.searchsorted(used_pairs, new_pairs), new_pairs)
            matched = new_pairs[_contains(unmatched, new_pairs)]
            unmatched = np.delete(unmatched, np.searchsorted(unmatched, matched))
            idle_rounds = 0 if len(triangles) else idle_rounds + 1
    return np.concatenate(packed)


def pack_stars(problem: Problem, allowance: Allowance) -> list[list[int]]:
    """Return stars that share no pair, each as a list of its centre and then its leaves.

    Here the centre is similar to every leaf, and no two leaves are similar. Such a star with k leaves forces
    k − 1 mistakes. A triangle needs two edges for each mistake, so stars make better use of the few edges of
    a sparse graph. The packing is greedy: it tries centres of high degree and leaves of low degree first.
    """
    starts = problem.gains.indptr
    neighbours = problem.gains.indices
    degrees = np.diff(starts)

    @cache
    def similar_to(node: int) -> set[int]:
        allowance.spend(20 + degrees.item(node))
        return set(neighbours[starts[node] : starts[node + 1]].tolist())

    packed: list[list[int]] = []
    # If a node is a leaf of a packed star, leaf_of[node][centre] is the index of that star in `packed`.
    leaf_of: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for centre in np.argsort(-degrees, kind="stable").data:
        candidates = neighbours[starts[centre] : starts[centre + 1]]
        # Each growing star is the set of its leaves, and the set of packed stars that have those leaves.
        growing: list[tuple[set[int], set[int]]] = []
        for leaf in candidates[np.argsort(degrees[candidates], kind="stable")].tolist():
            if not allowance.spend(40 + 2 * len(growing)):
                break
            if leaf in leaf_of[centre]:
                continue  # This edge is already in a star, with its ends the other way round.
            similar_to_leaf = similar_to(leaf)
            stars_of_leaf = leaf_of[leaf].values()
            for leaves, stars_of_leaves in growing:
                # Two leaves of one packed star may not meet again, since their pair is already used.
                if similar_to_leaf.isdisjoint(leaves) and stars_of_leaves.isdisjoint(stars_of_leaf):
                    leaves.add(leaf)
                    stars_of_leaves.update(stars_of_leaf)
                    break
            else:
                growing.append(({leaf}, set(stars_of_leaf)))
        for leaves, _ in growing:
            if len(leaves) > 1:
                for leaf in leaves:
                    leaf_of[leaf][centre] = len(packed)
                packed.append([centre, *leaves])
        if not allowance.spend():
            break
    return packed
