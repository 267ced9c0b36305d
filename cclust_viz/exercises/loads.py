"""The exercise `loads`: p(t) for a bad triangle, a pair's load, and KwikCluster's expected cost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, compress, product
from typing import Self

import numpy as np

from cclust_viz.arrays import Bools
from cclust_viz.exercises.answers import THREE_DECIMALS, TWO_DECIMALS, Line, Number, Part, Slip, equals
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.exercises.pictures import Pair, Picture, lettered, word, words
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.triangles import bad_triangles, charge_chances, loads, sides
from cclust_viz.palette import BLUE, ORANGE
from cclust_viz.story.layout import positions
from cclust_viz.words import listed

_N = 7
_TRIANGLE_COUNTS = range(6, 10)
_TRIANGLES_AT_PAIR = (2, 3)
_DENOMINATOR = 3 * 5040  # Every p(t)/3 on seven nodes is a multiple of one over this, which is 3 · 7!.
# While a graph is drawn, t is the nodes 0, 1 and 2. Another node is *near* if it has a neighbour in t, and
# otherwise it is *far*.
_CORNERS = [0, 1, 2]
_EDGES_OF_T = [(0, 1), (0, 2)]
_OUTSIDE = range(3, _N)

_Surroundings = tuple[range, list[Pair]]  # The near nodes, and the edges outside t.


def _exact(chance: float) -> Fraction:
    return Fraction(round(chance * _DENOMINATOR), _DENOMINATOR)


def _chance(adjacency: Bools, triangle: Sequence[int], gone: Sequence[int] = ()) -> Fraction:
    """Return p(t) in the residual graph that remains without the nodes in `gone`."""
    left = [node for node in range(_N) if node not in gone]
    corners = np.array([[left.index(corner) for corner in triangle]])
    return _exact(charge_chances(adjacency[np.ix_(left, left)], corners)[0])


@cache
def _surroundings_by_chance() -> list[list[_Surroundings]]:
    """List the ways to surround t, in one group for each value of p(t), which they alone decide.

    There are two or three far nodes, and a far pivot leaves at most one of them. So the cases of the working
    are few, and never more than three rounds deep.
    """
    pairs = list(combinations(_OUTSIDE, 2))
    groups = defaultdict(list)
    for near_count, are_edges in product((1, 2), product((False, True), repeat=len(pairs))):
        near = _OUTSIDE[:near_count]
        far = _OUTSIDE[near_count:]
        edges = list(compress(pairs, are_edges))
        adjacency = lettered(_N, [*_EDGES_OF_T, *edges, *((0, node) for node in near)]).adjacency()
        far_left = len(far) - 1 - adjacency[np.ix_(far, far)].sum(axis=1)
        reaches_t = adjacency[np.ix_(near, far)].any()
        if far_left.max() <= 1 and reaches_t and adjacency.any(axis=1).all():
            groups[_chance(adjacency, _CORNERS)].append((near, edges))
    return [groups[chance] for chance in sorted(groups)]


@dataclass(frozen=True)
class Loads(Exercise):
    """A graph of seven nodes. Every p(t) is given except that of `triangle`, one of whose sides is `pair`."""

    name = "loads"
    title = "Loads, and KwikCluster's expected cost"
    terms = ("graph", "cost", "expectation", "round", "kwikcluster", "triangle")
    proof = "triangles/expected"

    graph: EdgeGraph
    triangle: list[int]
    pair: Pair

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        # The value of p(t) is drawn first, so that all its values are equally common.
        group = pick(rng, _surroundings_by_chance())
        while True:
            near, outer_edges = pick(rng, group)
            edges = [*_EDGES_OF_T, *outer_edges]
            for node in near:
                edges += [(corner, node) for corner in rng.permutation(3)[: pick(rng, (1, 2, 3))].tolist()]
            renamed = rng.permutation(_N).tolist()
            graph = lettered(_N, [(renamed[u], renamed[v]) for u, v in edges])
            triangle = sorted(renamed[:3])
            exercise = cls(graph, triangle, pick(rng, sides(triangle)))
            if exercise._is_usual():
                return exercise

    def _is_usual(self) -> bool:
        """Say whether the sums for the load and for the cost have the usual lengths."""
        return len(self._triangles) in _TRIANGLE_COUNTS and len(self._around_pair) in _TRIANGLES_AT_PAIR

    @cached_property
    def _triangles(self) -> list[list[int]]:
        return sorted(map(sorted, bad_triangles(self.graph.adjacency()).tolist()))

    @cached_property
    def _chances(self) -> dict[str, Fraction]:
        """The p(t) of each bad triangle, by its word."""
        chances = charge_chances(self.graph.adjacency(), np.array(self._triangles))
        return dict(zip(map(word, self._triangles), map(_exact, chances), strict=True))

    @property
    def _around_pair(self) -> list[list[int]]:
        return [triangle for triangle in self._triangles if self.pair in sides(triangle)]

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.graph, positions(self.graph), is_listed=True)

    @property
    def givens(self) -> list[object]:
        return [self.graph.edges.tolist(), self.triangle, self.pair]

    @property
    def statement(self) -> list[str]:
        asked = word(self.triangle)
        known = [f"p({name}) = {chance}" for name, chance in self._chances.items() if name != asked]
        return [
            "KwikCluster runs on this graph, in which a line joins each similar pair. For a bad triangle "
            "$t$, let $p(t)$ be the probability that, in some round, a corner of $t$ is the pivot while all "
            "three corners are still in the residual graph. The pair of the other two corners is then a "
            "mistake, and every mistake arises in this way, from one bad triangle.",
            "The *load* of a pair is the sum of $p(t)/3$ over the bad triangles $t$ that contain both its "
            "nodes.",
            f"The graph has {len(self._chances)} bad triangles. One is {asked}, and the others have "
            f"{listed(known, len(known))}.",
        ]

    @property
    def summary(self) -> str:
        return (
            f"Find $p(t)$ for the bad triangle $t$ = {word(self.triangle)}, the load of the pair "
            f"{word(self.pair)}, and KwikCluster's expected cost."
        )

    def _outsiders(self, gone: Sequence[int] = ()) -> tuple[list[int], list[int]]:
        """Return the near nodes and the far nodes that are left without those in `gone`."""
        left = [node for node in range(_N) if node not in self.triangle and node not in gone]
        near = [node for node in left if self.picture.adjacency[node, self.triangle].any()]
        return near, [node for node in left if node not in near]

    def _cluster_of(self, pivot: int, gone: Sequence[int] = ()) -> list[int]:
        return [pivot, *self.picture.neighbours(pivot, gone)]

    def _chance_without(self, gone: Sequence[int]) -> Fraction:
        return _chance(self.picture.adjacency, self.triangle, gone)

    def _case_line(self, pivot: int) -> Line:
        """Work out the case in which a far node is the first pivot."""
        gone = self._cluster_of(pivot)
        near, far = self._outsiders(gone)
        k = _N - len(gone)
        because = f"Average over the {k} possible next pivots. Each of the 3 corners gives the probability 1."
        because += "".join(f" The pivot @{node} breaks $t$, which gives 0." for node in near)
        chance = self._chance_without(gone)
        calculation = f"3/{k}" if chance.denominator == k else f"3/{k} = {chance}"
        for second in far:
            later = self._chance_without([*gone, *self._cluster_of(second, gone)])
            calculation = f"(3 + {later})/{k} = {chance}"
            nodes_left = k - len(self._cluster_of(second, gone))
            because += f" After @{second}, {nodes_left} nodes remain, which gives 3/{nodes_left}."
        return Line(
            f"If @{pivot} is the first pivot, it removes {word(gone)}. The probability is then "
            f"{calculation}.",
            because,
            caption=f"The pale nodes have left with the pivot @{pivot}, and $t$ is still whole.",
            shown={
                "nodes": {"pivot": np.array([pivot]), "gone": np.array(gone)},
                "highlights": [self.picture.highlight("t", ORANGE, triangles=[self.triangle])],
            },
        )

    def _chance_part(self) -> Number:
        near, far = self._outsiders()
        chance = self._chances[word(self.triangle)]
        later = " + ".join(str(self._chance_without(self._cluster_of(pivot))) for pivot in far)
        breakers = " or ".join(f"@{node}" for node in near)
        opening = Line(
            f"If the first pivot is a corner of $t$, the probability is 1. If it is {breakers}, it is 0.",
            "A pivot outside $t$ that is similar to a corner takes that corner away, which breaks $t$. The "
            f"pivots {listed([f'@{node}' for node in far])} leave $t$ whole, so each needs a case of its "
            "own.",
            marks=4 - len(far),
            caption=f"The bad triangle $t$ = {word(self.triangle)} is shaded. Its dotted pair is dissimilar.",
            shown={
                "highlights": [
                    self.picture.highlight("t", ORANGE, triangles=[self.triangle]),
                    self.picture.highlight("similar to a corner", BLUE, nodes=near),
                ]
            },
        )
        total = Line(
            f"So $p(t)$ = (3 + {later})/{_N} {equals(chance)}.",
            f"Each of the {_N} nodes is the first pivot with probability 1/{_N}.",
            caption=opening.caption,
            shown=opening.shown,
        )
        return Number(
            name="loads_chance",
            title="The missing p(t)",
            asks=f"Find $p(t)$ for $t$ = {word(self.triangle)}. Go through the cases for the first pivot.",
            value=chance,
            is_probability=True,
            rounding=THREE_DECIMALS,
            hint="If the first pivot is a corner, the probability is 1. If it takes a corner away, the "
            "probability is 0. For any other pivot, remove its cluster and ask the same question again.",
            slips=[
                Slip(
                    Fraction(3, _N),
                    "That counts only the first round. A pivot with no neighbour in t leaves t whole, so a "
                    "corner can still be the pivot later.",
                ),
                Slip(
                    Fraction(3, 3 + len(near)),
                    "You may have ignored the pivots that have no neighbour in t. Such a pivot can take "
                    "away a node that would have broken t.",
                ),
                Slip(
                    chance / 3,
                    "That is the probability for one of the three pairs of t. The question asks for all "
                    "three together.",
                ),
            ],
            working=[opening, *map(self._case_line, far), total],
        )

    def _load_part(self) -> Number:
        around = self._around_pair
        chances = [self._chances[word(triangle)] for triangle in around]
        load = _exact(loads(np.array(around), np.array(chances, dtype=float))[self.pair])
        highlights = [
            self.picture.highlight("its bad triangles", ORANGE, triangles=around),
            self.picture.highlight("the pair", BLUE, nodes=self.pair, pairs=[self.pair]),
        ]
        return Number(
            name="loads_load",
            title="The load",
            asks=f"Find the load of the pair {word(self.pair)}.",
            value=load,
            rounding=THREE_DECIMALS,
            hint="Find the listed triangles that hold both nodes. Add up their p(t), and divide by 3.",
            slips=[
                Slip(
                    3 * load,
                    "You may have forgotten to divide by 3. A triangle shares its p(t) among its three "
                    "pairs.",
                ),
                Slip(
                    self._chances[word(self.triangle)] / 3,
                    "You may have used only the triangle of part (a). The pair lies in more bad triangles.",
                ),
            ],
            working=[
                Line(
                    f"The pair {word(self.pair)} lies in the bad triangles {words(around)}.",
                    "These are the listed triangles that hold both its nodes.",
                    caption=f"The pair {word(self.pair)} is a side of each shaded triangle.",
                    shown={"highlights": highlights},
                ),
                Line(
                    f"Its load is ({' + '.join(map(str, chances))})/3 {equals(load)}.",
                    "Each corner is equally likely to be the pivot, so each pair of a triangle gets a third. "
                    "The load is the probability that KwikCluster makes a mistake on this pair.",
                    marks=2,
                ),
            ],
        )

    def _cost_part(self) -> Number:
        cost = sum(self._chances.values())
        return Number(
            name="loads_expected_cost",
            title="The expected cost",
            asks="Find KwikCluster's expected cost on this graph.",
            value=cost,
            rounding=TWO_DECIMALS,
            hint="The cost is the number of bad triangles that cause a mistake. Use linearity of "
            "expectation.",
            slips=[
                Slip(
                    cost / 3,
                    "You may have divided by 3. That is needed for one pair, but a whole triangle causes a "
                    "mistake with probability p(t).",
                ),
                Slip(3 * cost, "You may have multiplied by 3. A triangle causes one mistake, not three."),
                Slip(
                    cost - self._chances[word(self.triangle)],
                    "You may have left out the triangle of part (a).",
                ),
            ],
            working=[
                Line(
                    f"The expected cost is {' + '.join(map(str, self._chances.values()))} {equals(cost)}.",
                    "The cost is the number of bad triangles that cause a mistake. By linearity of "
                    r"expectation, its expectation is $\sum_t p(t)$.",
                    marks=2,
                    caption=f"The graph has {len(self._triangles)} bad triangles: {words(self._triangles)}.",
                )
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._chance_part(), self._load_part(), self._cost_part()]
