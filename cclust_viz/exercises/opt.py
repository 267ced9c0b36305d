"""The exercise `opt`: find an optimum, and prove it with bad triangles that share no pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.exercises.answers import EXACT, Line, Marking, Number, Part, Slip
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.exercises.pictures import (
    Pair,
    Picture,
    lettered,
    pairs_inside,
    shuffled_labels,
    some_of,
    word,
    words,
    words_by_cluster,
)
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.triangles import bad_triangles, clusterings_paid_by
from cclust_viz.palette import ORANGE
from cclust_viz.runs.cost import mistakes

_SIZES = (4, 4, 4)
_N = sum(_SIZES)
_OPTS = range(3, 7)  # Each instance first draws its OPT from these, so that all are equally common.


def _share_a_pair(first: Sequence[object], second: Sequence[object]) -> bool:
    return len({*first} & {*second}) > 1


def _packing(graph: EdgeGraph, flipped: Sequence[Pair]) -> list[list[int]] | None:
    """Take a bad triangle for each flipped pair in turn, so that no two share a pair.

    Return None if that gets stuck. It never goes back on a choice, as a student would not like to.
    """
    triangles = bad_triangles(graph.adjacency()).tolist()
    chosen: list[list[int]] = []
    for pair in flipped:
        taken = [*chosen, *(other for other in flipped if other != pair)]
        around = (triangle for triangle in triangles if _share_a_pair(triangle, pair))
        free = [triangle for triangle in around if not any(_share_a_pair(triangle, each) for each in taken)]
        if not free:
            return None
        chosen.append(free[0])
    return chosen


@dataclass(frozen=True)
class Opt(Exercise):
    """Three cliques in which some pairs are flipped. The cliques, `best`, are the only optimum.

    `packing` holds a bad triangle for each flipped pair. They share no pair, so no clustering costs less.
    """

    name = "opt"
    title = "Find and prove OPT"
    terms = ("graph", "cost", "opt", "triangle")
    proof = "triangles/cover"

    graph: EdgeGraph
    best: Ints
    packing: list[list[int]]

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        opt = pick(rng, _OPTS)
        while True:
            cliques = shuffled_labels(rng, _SIZES)
            inside = pairs_inside(cliques)
            across = set(combinations(range(_N), 2)) - inside
            # Half of the flips remove an edge, so that all instances have 18 or 19 edges.
            flipped = [*some_of(rng, inside, opt // 2), *some_of(rng, across, opt - opt // 2)]
            graph = lettered(_N, inside ^ {*flipped})
            packing = _packing(graph, flipped)
            if packing and len(clusterings_paid_by(graph.adjacency(), packing)) == 1:
                return cls(graph, cliques, packing)

    @cached_property
    def picture(self) -> Picture:
        return Picture.on_ring(self.graph)

    @property
    def givens(self) -> list[object]:
        return [self.graph.edges.tolist()]

    @property
    def statement(self) -> list[str]:
        return [
            f"In this graph of {_N} nodes, a line joins each similar pair. Every clustering makes a mistake "
            "on some pair of each bad triangle. So bad triangles that share no pair prove a lower bound on "
            "the cost. They may share a node."
        ]

    @property
    def summary(self) -> str:
        return "Find an optimum and its cost. Prove with bad triangles that no clustering costs less."

    def _clusters_part(self) -> Marking:
        clusters = words_by_cluster(self.best)
        return Marking(
            name="optimal_clusters",
            title="An optimum",
            asks="Give the clusters of an optimum.",
            noun="cluster",
            nodes=self.graph.nodes,
            sets=clusters,
            allowed=clusters,
            stray="No optimum has the cluster {name}. Try to move one node to the cluster where it has the "
            "most neighbours, or to join two clusters, and count the mistakes again.",
            hint="These clusters belong to an optimum, but leaving all the other nodes alone costs too much.",
            working=[
                Line(
                    f"Take the clusters {', '.join(clusters)}. No other clustering costs as little.",
                    "Nodes that share most of their neighbours belong together. The next parts prove that "
                    "this is an optimum. A computer checked that it is the only one.",
                    marks=3,
                    caption="Each colour is one cluster. Most edges lie inside a cluster.",
                    shown={"highlights": self.picture.coloured_clusters(self.best)},
                )
            ],
        )

    def _cost_part(self) -> Number:
        wrong = mistakes(self.picture.adjacency, self.best)
        cut = wrong["cut"].tolist()
        joined = wrong["joined"].tolist()
        return Number(
            name="opt",
            title="Its cost",
            asks=r"What is $\OPT$?",
            value=len(self.packing),
            rounding=EXACT,
            hint="Count the mistakes of your best clustering. If you cannot find as many bad triangles that "
            "share no pair, look for a better clustering.",
            slips=[
                Slip(
                    len(cut),
                    "You may have counted only one kind of mistake. Count the edges between clusters, and "
                    "also the dissimilar pairs inside a cluster.",
                ),
                Slip(
                    len(self._bad_triangles),
                    "You may have counted all bad triangles. One mistake can lie in several of them.",
                ),
            ],
            working=[
                Line(
                    f"Similar, but apart: {words(cut)}. Dissimilar, but together: {words(joined)}. The cost "
                    f"is {len(cut)} + {len(joined)} = {len(cut) + len(joined)}.",
                    r"These are the two kinds of mistake. So $\OPT$ is at most this cost.",
                    marks=2,
                    caption="These are all the mistakes of the clustering.",
                    shown={"pairs": wrong, "highlights": self.picture.coloured_clusters(self.best)},
                )
            ],
        )

    @cached_property
    def _bad_triangles(self) -> list[str]:
        return sorted(map(word, bad_triangles(self.picture.adjacency).tolist()))

    def _triangle_line(self, triangle: list[int]) -> Line:
        """Show the bad triangle that one mistake of the optimum gets."""
        wrong = mistakes(self.picture.adjacency, self.best)
        inside = {kind: pairs[np.isin(pairs, triangle).all(axis=1)] for kind, pairs in wrong.items()}
        (mistake,) = np.vstack([*inside.values()]).tolist()
        centre, first, second = triangle
        shaded = self.picture.highlight("bad triangle", ORANGE, triangles=[triangle])
        return Line(
            f"The mistake {word(mistake)} lies in the bad triangle {word(triangle)}.",
            "Take each mistake in turn, and look for a third node. Avoid the pairs that you have used, and "
            "the other mistakes.",
            marks=0,
            caption=f"@{centre} is similar to both @{first} and @{second}. The dotted pair is dissimilar.",
            shown={"pairs": inside, "highlights": [shaded]},
        )

    def _triangles_part(self) -> Marking:
        opt = len(self.packing)
        wrong = mistakes(self.picture.adjacency, self.best)
        shaded = self.picture.highlight("bad triangles", ORANGE, triangles=self.packing)
        return Marking(
            name="bad_triangles",
            title="The proof",
            asks="Prove it. List as many bad triangles as your answer to (b), so that no two share a pair.",
            noun="triangle",
            nodes=self.graph.nodes,
            sets=[*map(word, self.packing)],
            allowed=self._bad_triangles,
            stray="{name} is not a bad triangle. A bad triangle is three nodes with exactly two edges.",
            clashes=[pair for pair in combinations(self._bad_triangles, 2) if _share_a_pair(*pair)],
            clash="{name} and {other} share a pair, so one mistake could lie in both. A dissimilar pair "
            "counts too.",
            hint="These bad triangles share no pair, but there are too few. Give each mistake of an optimum "
            "a bad triangle of its own.",
            working=[
                *map(self._triangle_line, self.packing),
                Line(
                    f"These {opt} triangles are bad: {words(self.packing)}.",
                    "Each has two similar pairs and one dissimilar pair. Other choices work too.",
                    marks=3,
                    caption="Each shaded triangle has one of the mistakes as a side.",
                    shown={"pairs": wrong, "highlights": [shaded]},
                ),
                Line(
                    rf"No two of them have two nodes in common, so they share no pair. Hence $\OPT$ = {opt}.",
                    f"Every clustering makes a mistake in each of them, and these are {opt} different pairs. "
                    f"So no clustering costs less than {opt}, and ours costs {opt}.",
                    marks=2,
                ),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._clusters_part(), self._cost_part(), self._triangles_part()]
