"""The exercise `rounds`: the nodes that a round removes in expectation, and a bound on the edges left."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from cclust_viz.exercises.answers import Line, Number, Part, Slip, decimal, equals
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.exercises.pictures import Picture, lettered, some_of, word
from cclust_viz.figures.curves import guide
from cclust_viz.figures.step_charts import chart, dots
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.bounds import edges_left_bound, expected_removed
from cclust_viz.palette import BLUE, PURPLE

_NODES = range(10, 13)
_EDGES = range(13, 20)
_PIVOT_DEGREES = (2, 3)
_LARGE_NODES = range(300, 1000, 10)
_LARGE_ROUNDS = range(8, 25)


def _removal_slips(nodes: int, edges: int) -> list[Slip]:
    """Return the slips in finding the nodes that one round removes from such a residual graph."""
    return [
        Slip(
            Fraction(2 * edges, nodes), "You may have left out the pivot. It is removed with its neighbours."
        ),
        Slip(
            1 + Fraction(edges, nodes),
            "You may have counted each edge once. An edge gives a neighbour to both of its nodes.",
        ),
        Slip(
            expected_removed(nodes - 1, edges),
            "You may have divided by the number of the other nodes. Every node of the residual graph can be "
            "the pivot.",
        ),
    ]


@dataclass(frozen=True)
class Rounds(Exercise):
    """Two rounds of KwikCluster on a small graph, and `rounds` rounds on any graph of `large_n` nodes."""

    name = "rounds"
    title = "Few edges outlast the rounds"
    terms = ("graph", "query", "expectation", "round", "kwikcluster")
    proof = "rounds/left"

    graph: EdgeGraph
    pivot: int
    large_n: int
    rounds: int

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        n = pick(rng, _NODES)
        m = pick(rng, _EDGES)
        while True:
            graph = lettered(n, some_of(rng, combinations(range(n), 2), m))
            exercise = cls(graph, pick(rng, range(n)), pick(rng, _LARGE_NODES), pick(rng, _LARGE_ROUNDS))
            degrees = graph.degrees()
            nodes_left, edges_left = exercise._residual_size
            # A whole number could be guessed, and many instances would share it.
            is_whole = expected_removed(nodes_left, edges_left).denominator == 1
            if degrees.min() > 0 and degrees[exercise.pivot] in _PIVOT_DEGREES and not is_whole:
                return exercise

    @cached_property
    def picture(self) -> Picture:
        return Picture.on_ring(self.graph)

    @property
    def _first_cluster(self) -> list[int]:
        return [self.pivot, *self.picture.neighbours(self.pivot)]

    @property
    def _residual_size(self) -> tuple[int, int]:
        """The numbers of nodes and of edges that remain after the first round."""
        gone = set(self._first_cluster)
        return self.graph.n - len(gone), sum(gone.isdisjoint(edge) for edge in self.graph.edges.tolist())

    @property
    def givens(self) -> list[object]:
        return [self.graph.edges.tolist(), self.pivot, self.large_n, self.rounds]

    @property
    def statement(self) -> list[str]:
        return [
            f"KwikCluster runs on this graph of {self.graph.n} nodes, in which a line joins each similar "
            "pair. Let $X_i$ be the number of nodes that round $i$ removes. Let $m_i$ be the number of "
            "edges in the residual graph after $i$ rounds, so $m_0$ counts all edges."
        ]

    @property
    def summary(self) -> str:
        return (
            "Round $i$ of KwikCluster removes $X_i$ nodes, and leaves $m_i$ edges. Find "
            rf"$\E[X_1]$, and $\E[X_2]$ after the pivot @{self.pivot}. Then bound $\E[m_r]$ for $n$ = "
            f"{self.large_n} and $r$ = {self.rounds}."
        )

    def _degree_labels(self, gone: list[int]) -> list[tuple[int, str]]:
        left = (node for node in range(self.graph.n) if node not in gone)
        return [(node, str(len(self.picture.neighbours(node, gone)))) for node in left]

    def _first_part(self) -> Number:
        n = self.graph.n
        m = self.graph.m
        value = expected_removed(n, m)
        return Number(
            name="rounds_first",
            title="The first round",
            asks=r"Find $\E[X_1]$, the expected number of nodes that the first round removes.",
            value=value,
            hint="A round removes its pivot and the pivot's neighbours. Average this number over all pivots.",
            slips=_removal_slips(n, m),
            working=[
                Line(
                    f"The graph has {m} edges, so its nodes have {2 * m} neighbours in all.",
                    "Each edge has two ends.",
                    caption="Each node is marked with its number of neighbours.",
                    shown={"labels": self._degree_labels([])},
                ),
                Line(
                    rf"So $\E[X_1]$ = 1 + {2 * m}/{n} {equals(value)}.",
                    f"The round removes the pivot and its neighbours. Each of the {n} nodes is equally "
                    "likely to be the pivot.",
                    marks=2,
                ),
            ],
        )

    def _second_part(self) -> Number:
        k, m = self._residual_size
        gone = self._first_cluster
        value = expected_removed(k, m)
        old_degrees = int(np.delete(self.graph.degrees(), gone).sum())
        return Number(
            name="rounds_second",
            title="The second round",
            asks=f"Suppose that the first pivot is @{self.pivot}. How many nodes does the second round then "
            "remove in expectation?",
            value=value,
            hint="Cross out the first cluster with all its edges. Then work as in part (a), on what remains.",
            slips=[
                *_removal_slips(k, m),
                Slip(
                    1 + Fraction(old_degrees, k),
                    "You may have counted neighbours that left in the first round. Only the edges of the "
                    "residual graph count.",
                ),
                Slip(
                    expected_removed(self.graph.n, m),
                    "You may have divided by the number of all nodes. The pivot is chosen among those that "
                    "remain.",
                ),
            ],
            working=[
                Line(
                    f"The cluster {word(gone)} leaves. Then $k$ = {k} nodes and $m_1$ = {m} edges remain.",
                    "An edge leaves the residual graph as soon as one of its nodes does.",
                    marks=2,
                    caption=f"The pivot @{self.pivot} and the pale nodes have left. Each other node is "
                    "marked with its number of remaining neighbours.",
                    shown={
                        "nodes": {"pivot": np.array([self.pivot]), "gone": np.array(gone)},
                        "labels": self._degree_labels(gone),
                    },
                ),
                Line(
                    f"The second round removes 1 + {2 * m}/{k} {equals(value)} nodes in expectation.",
                    "As in the first round, this is $1 + 2m_1/k$.",
                ),
            ],
        )

    def _chart(self) -> str:
        counts = range(self.rounds // 3, 2 * self.rounds + 1)
        curve = guide("n²/(2r)", PURPLE, counts, [edges_left_bound(self.large_n, r) for r in counts], "solid")
        here = dots(f"r = {self.rounds}", BLUE, [self.rounds], [edges_left_bound(self.large_n, self.rounds)])
        return chart([curve, here], "Rounds r", "Edges left")

    def _bound_part(self) -> Number:
        n = self.large_n
        r = self.rounds
        bound = edges_left_bound(n, r)
        return Number(
            name="rounds_edges_left",
            title="The edges that are left",
            asks=f"Now take any graph of $n$ = {n} nodes. Every round $i$ has "
            r"$\E[X_i] \ge 2 \E[m_{i-1}]/n$. No node is removed twice, and edges never come back. Add up "
            rf"this inequality over the first $r$ = {r} rounds. Which upper bound on $\E[m_r]$ follows?",
            value=bound,
            hint="The r rounds remove at most n nodes in all. Each of them starts with at least as many "
            "edges as are left at the end.",
            slips=[
                Slip(2 * bound, "You may have lost the factor 2 of the given inequality."),
                Slip(
                    bound / n,
                    "You may have lost a factor n. Each round removes at least 2/n times the edges, and all "
                    "rounds together remove at most n nodes.",
                ),
                Slip(edges_left_bound(n, 1), "You may have used only one round. Add up all r of them."),
            ],
            also_right=[(edges_left_bound(n, r + 1), "Adding up one more round gives this sharper bound.")],
            working=[
                Line(
                    r"$\E[X_1] + \ldots + \E[X_r] \le n$.",
                    "No node is removed twice, so this holds in every run, and hence in expectation.",
                    caption=f"The bound that we are deriving, for any graph of {n} nodes.",
                    chart=self._chart,
                ),
                Line(
                    r"Each of the $r$ terms is at least $2 \E[m_r]/n$.",
                    r"Edges never come back, so $m_{i-1} \ge m_r$. Put this into the given inequality.",
                ),
                Line(
                    rf"So $\E[m_r] \le n^2/(2r)$ = {n}²/{2 * r} {equals(bound)}.",
                    r"The two lines above give $r \cdot 2 \E[m_r]/n \le n$. Multiply by $n/(2r)$. So at "
                    f"most about {decimal(bound)} edges are left in expectation, whatever the graph is.",
                    marks=2,
                ),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._first_part(), self._second_part(), self._bound_part()]
