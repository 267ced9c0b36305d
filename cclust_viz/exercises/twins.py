"""The exercise `twins`: a second graph that gives a run the same answers, and the cost that this forces."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from typing import Self

import numpy as np

from cclust_viz.arrays import Ints, members_by_label, pair_count
from cclust_viz.exercises.answers import EXACT, Line, Marking, Number, Part, Slip, equals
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
from cclust_viz.palette import BLUE, ORANGE
from cclust_viz.runs.cost import cost, mistakes

_N = 17
_CLIQUES = 5
_SIZES = range(2, 7)
# The sizes of the two cliques that the twin joins. No two products are equal, so the answers differ.
_JOINED_SIZES = ((2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (3, 5), (4, 4), (3, 6), (4, 5), (4, 6), (5, 5))
_SIMILAR_ANSWERS = 6
_DISSIMILAR_ANSWERS = 12


@dataclass(frozen=True)
class Twins(Exercise):
    """Five cliques, and the queries of a run. No query lies between the cliques with the labels 0 and 1."""

    name = "twins"
    title = "Twin graphs"
    terms = ("graph", "cost", "query", "clique")
    proof = "lower/twins"

    cliques: Ints
    similar: list[Pair]
    dissimilar: list[Pair]

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        joined = pick(rng, _JOINED_SIZES)
        sizes: list[int] = []
        while sum(sizes) != _N:
            sizes = [*joined, *(pick(rng, _SIZES) for _ in range(_CLIQUES - 2))]
        cliques = shuffled_labels(rng, sizes)
        members = [group.tolist() for group in members_by_label(cliques)]
        between = [
            [(min(pair), max(pair)) for pair in product(first, second)]
            for first, second in combinations(members, 2)
        ][1:]
        dissimilar = {some_of(rng, pairs, 1)[0] for pairs in between}
        unasked = {pair for pairs in between for pair in pairs} - dissimilar
        dissimilar.update(some_of(rng, unasked, _DISSIMILAR_ANSWERS - len(dissimilar)))
        return cls(cliques, sorted(some_of(rng, pairs_inside(cliques), _SIMILAR_ANSWERS)), sorted(dissimilar))

    @cached_property
    def _in_order(self) -> Ints:
        """The cliques, numbered by their first nodes. So no place or order shows which two are joined."""
        _, first_nodes = np.unique(self.cliques, return_index=True)
        return np.asarray(first_nodes.argsort().argsort()[self.cliques])

    @cached_property
    def picture(self) -> Picture:
        return Picture.in_groups(lettered(_N, pairs_inside(self.cliques)), self._in_order)

    @cached_property
    def _output(self) -> Ints:
        """The run's clustering, in which a chain of similar answers joins its nodes."""
        labels = np.arange(_N)
        for u, v in self.similar:
            labels[labels == labels[v]] = labels[u]
        return labels

    @property
    def _output_clusters(self) -> list[str]:
        return [cluster for cluster in words_by_cluster(self._output) if len(cluster) > 1]

    def _members(self, label: int) -> list[int]:
        return list(np.flatnonzero(self.cliques == label).tolist())

    @property
    def _new_pairs(self) -> list[Pair]:
        """The pairs that are similar in the twin, but not in the first graph."""
        return list(product(self._members(0), self._members(1)))

    @property
    def givens(self) -> list[object]:
        return [words_by_cluster(self.cliques), self.similar, self.dissimilar]

    @property
    def statement(self) -> list[str]:
        return [
            f"The *first graph* is made of the disjoint cliques {', '.join(words_by_cluster(self.cliques))}. "
            "An algorithm that makes no random choices runs on it, and asks only these queries.",
            f"Answered “similar”: {words(self.similar)}.",
            f"Answered “dissimilar”: {words(self.dissimilar)}.",
            f"It returns the clusters {', '.join(self._output_clusters)}, and leaves all other nodes as "
            "singletons. A *twin* is another graph that gives the same answers to these queries.",
        ]

    @property
    def summary(self) -> str:
        return (
            f"A run on the cliques {', '.join(words_by_cluster(self.cliques))} returns "
            f"{', '.join(self._output_clusters)}. Find a twin that gives the same answers, and a cost "
            "that no algorithm can then avoid."
        )

    def _twin_part(self) -> Marking:
        cliques = words_by_cluster(self.cliques)
        joined = word([*self._members(0), *self._members(1)])
        first, second = sorted(word(self._members(label)) for label in (0, 1))
        slips = [
            Slip(
                [word([*self._members(self.cliques[u]), *self._members(self.cliques[v])])],
                f"That graph would answer the query {word((u, v))} with “similar”, so it is not a twin.",
            )
            for u, v in self.dissimilar
        ]
        answers = {"plus": np.array(self.similar), "minus": np.array(self.dissimilar)}
        new_edges = self.picture.highlight(
            "the new clique", BLUE, nodes=[*self._members(0), *self._members(1)]
        )
        return Marking(
            name="twins_clique",
            title="The twin",
            asks="One twin arises if two of the cliques are joined into a single clique. Which nodes does "
            "the new clique have?",
            noun="clique",
            nodes=self.picture.graph.nodes,
            sets=[joined],
            allowed=[joined],
            stray="{name} is not made of two whole cliques of the first graph. Give all nodes of both "
            "cliques.",
            hint="Give all nodes of the two cliques.",
            slips=slips,
            working=[
                Line(
                    "Two cliques can be joined only if no query has a node in each of them.",
                    "Such a query was answered “dissimilar”, and would now be answered “similar”. No other "
                    "answer changes.",
                    caption=f"These are the run's {len(self.similar) + len(self.dissimilar)} queries.",
                    shown={"pairs": answers},
                ),
                Line(
                    f"No query lies between {first} and {second}. So the new clique is {joined}.",
                    f"The {len(cliques)} cliques form {pair_count(len(cliques))} pairs of cliques. Each "
                    "query that was answered “dissimilar” rules out one of them, and only this one remains.",
                    marks=2,
                    caption="No dotted line runs between the two blue cliques.",
                    shown={"pairs": {"minus": answers["minus"]}, "highlights": [new_edges]},
                ),
            ],
        )

    def _cost_part(self) -> Number:
        graph = self.picture.graph
        twin_labels = np.maximum(self.cliques, 1) - 1
        twin = lettered(_N, pairs_inside(twin_labels))
        value = cost(twin, self._output)
        edges = " + ".join(str(pair_count(len(clique))) for clique in words_by_cluster(twin_labels))
        kept = " + ".join(str(pair_count(len(cluster))) for cluster in self._output_clusters)
        wrong = mistakes(twin.adjacency(), self._output)
        return Number(
            name="twins_cost",
            title="The cost on the twin",
            asks="The algorithm now runs on that twin. What is the cost of the clustering that it returns?",
            value=value,
            rounding=EXACT,
            hint="The algorithm gets the same answers, so it returns the same clusters. Count the twin's "
            "edges that are not inside one of these clusters.",
            slips=[
                Slip(
                    cost(graph, self._output), "That is the cost on the first graph. The twin has more edges."
                ),
                Slip(
                    len(self._new_pairs),
                    "That counts only the twin's new edges. The clustering also cuts edges that both graphs "
                    "have.",
                ),
                Slip(
                    twin.m,
                    "That counts all edges of the twin. Those inside a returned cluster are not mistakes.",
                ),
                Slip(
                    twin.m - len(self.similar),
                    "You may have taken only the answers “similar” as right. Every pair inside a returned "
                    "cluster is right, asked or not.",
                ),
            ],
            working=[
                Line(
                    "The algorithm returns the same clusters on the twin.",
                    "It makes no random choices, and knows nothing but the answers. They are the same, so it "
                    "asks the same queries and gives the same output.",
                    caption="This is the twin. Only its solid edges lie inside a returned cluster.",
                    shown={"pairs": {"cut": wrong["cut"]}},
                ),
                Line(
                    f"The twin has {edges} = {twin.m} edges. The clusters hold {kept} of them.",
                    "A clique or a cluster of $x$ nodes has $x(x-1)/2$ pairs. Each cluster lies inside a "
                    "clique, so it holds no dissimilar pair.",
                    marks=2,
                ),
                Line(f"The cost is {twin.m} − {twin.m - value} = {value}.", "Every other edge is a mistake."),
            ],
        )

    def _forced_part(self) -> Number:
        sizes = sorted(len(self._members(label)) for label in (0, 1))
        differing = len(self._new_pairs)
        value = Fraction(differing, 2)
        first_cost = cost(self.picture.graph, self._output)
        new_pairs = self.picture.highlight("similar only in the twin", ORANGE, pairs=self._new_pairs)
        return Number(
            name="twins_forced",
            title="The cost that cannot be avoided",
            asks="Suppose that the algorithm could return any clustering after these queries. Take the "
            "average of its costs on the first graph and on the twin. How small can this average be?",
            value=value,
            rounding=EXACT,
            hint="Count the pairs that are similar in one graph and dissimilar in the other. What can a "
            "clustering do about such a pair?",
            slips=[
                Slip(
                    differing, "That is the least sum of the two costs. The question asks for their average."
                ),
                Slip(
                    first_cost + value,
                    "That is the average for the clustering that was returned. Another clustering does "
                    "better.",
                ),
                Slip(0, "Each graph has a clustering of cost 0, but one clustering must serve for both."),
            ],
            working=[
                Line(
                    f"The two graphs differ in {sizes[0]} · {sizes[1]} = {differing} pairs.",
                    "These are the pairs with one node in each of the two joined cliques.",
                    caption="Each dotted pair is dissimilar in the first graph, and similar in the twin.",
                    shown={"highlights": [new_pairs]},
                ),
                Line(
                    f"Any clustering is wrong about each of them in one graph. So the average is at least "
                    f"{differing}/2 {equals(float(value))}, and this can be reached.",
                    f"The cliques of the first graph reach it: they cost 0 there, and {differing} on the "
                    "twin. An algorithm needs another query to do better, although each graph has a "
                    "clustering of cost 0.",
                    marks=2,
                ),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._twin_part(), self._cost_part(), self._forced_part()]
