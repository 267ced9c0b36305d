"""The exercise `miss`: the probability that a sample misses, and the edges that this loses in expectation."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.exercises.answers import Line, Number, Part, Slip, decimal, equals
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.exercises.pictures import LETTERS, Picture, lettered, pairs_inside
from cclust_viz.mathematics.chances import count_samples, expected_miss_loss, miss_chance
from cclust_viz.mathematics.rates import rate
from cclust_viz.palette import BLUE

_SAMPLE_SIZE = 4
_ALPHAS = (0.4, 0.45, 0.5)
_CLIQUE_SIZES = range(2, 9)
_LONE_NODES = range(2, 8)


@dataclass(frozen=True)
class Miss(Exercise):
    """A residual graph of three cliques and some lone nodes. The pivot is in the clique of size `asked`."""

    name = "miss"
    title = "The chance of a miss"
    terms = ("graph", "cost", "query", "expectation", "rounding", "clique", "round", "rate", "sampling")
    proof = "misses/exact"

    sizes: list[int]
    lone: int
    asked: int
    alpha: float

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        while True:
            sizes = sorted(rng.permutation(_CLIQUE_SIZES)[:3].tolist(), reverse=True)
            lone = pick(rng, _LONE_NODES)
            alpha = pick(rng, _ALPHAS)
            others = sum(sizes) + lone - 1
            needs_rounding = others**alpha < _SAMPLE_SIZE
            if rate(others, alpha) == _SAMPLE_SIZE and needs_rounding and others < len(LETTERS):
                # With only one neighbour, some slips would change the answer by less than its rounding.
                return cls(sizes, lone, pick(rng, [size for size in sizes if size > 2]), alpha)

    @property
    def _k(self) -> int:
        return sum(self.sizes) + self.lone

    @cached_property
    def _groups(self) -> Ints:
        """Each node's clique. The lone nodes form a last group, which has no edges."""
        return np.repeat(range(4), [*self.sizes, self.lone])

    def _members(self, size: int) -> list[int]:
        return list(np.flatnonzero(self._groups == self.sizes.index(size)).tolist())

    @property
    def _pivot(self) -> int:
        return self._members(self.asked)[0]

    @cached_property
    def picture(self) -> Picture:
        edges = pairs_inside(self._groups[: sum(self.sizes)])
        return Picture.in_groups(lettered(self._k, edges), self._groups)

    @property
    def givens(self) -> list[object]:
        # α is left out, because every α that is drawn gives the same size of sample.
        return [(self.sizes, self.lone), self.asked]

    @property
    def summary(self) -> str:
        first, second, third = self.sizes
        return (
            rf"ACC runs with $\alpha$ = {self.alpha}. Before one of its rounds, the residual graph has "
            f"three disjoint cliques of {first}, {second} and {third} nodes, and {self.lone} nodes with no "
            "neighbour."
        )

    @property
    def statement(self) -> list[str]:
        return [self.summary, "A pivot that misses *loses* all its edges. A pivot that hits loses none."]

    def _chance(self, neighbours: int) -> Fraction:
        return Fraction(*count_samples(self._k - 1, neighbours, _SAMPLE_SIZE))

    def _loss(self, neighbours: int) -> Fraction:
        return expected_miss_loss(self._k - 1, neighbours, _SAMPLE_SIZE)

    def _slips(self, answer_from: Callable[[Callable[[int], float]], float]) -> list[Slip]:
        """Return a part's slips. `answer_from` makes its answer from a rule for the chance of a miss."""
        others = self._k - 1
        size = _SAMPLE_SIZE
        wrong_rules: list[tuple[Callable[[int], float], str]] = [
            (
                lambda d: (1 - d / others) ** size,
                "You may have sampled with replacement. The nodes of a sample are all different, so each "
                "draw leaves one node fewer.",
            ),
            (
                lambda d: miss_chance(others + 1, d, size),
                "You may have counted the pivot among the nodes that it can sample. It samples only among "
                "the k − 1 other nodes.",
            ),
            (
                lambda d: miss_chance(others, d, size - 1),
                "You may have rounded the size of the sample down. It is rounded up.",
            ),
            (
                lambda d: miss_chance(others, d + 1, size),
                "You may have counted the pivot as its own neighbour. It has one neighbour fewer than its "
                "clique has nodes.",
            ),
            (
                lambda d: 1 - miss_chance(others, d, size),
                "You may have used the probability of a hit. A miss is a sample with no neighbour in it.",
            ),
            (
                lambda d: math.exp(-d * size / others),
                "You may have used the exponential bound of the proof. The question asks for the exact "
                "value.",
            ),
        ]
        return [Slip(answer_from(rule), hint) for rule, hint in wrong_rules]

    def _shown(self, size: int) -> dict[str, object]:
        """Return the marks that show the first node of a clique as the pivot."""
        pivot, *neighbours = self._members(size)
        edges = [(pivot, node) for node in neighbours]
        highlight = self.picture.highlight("neighbours", BLUE, nodes=neighbours, pairs=edges)
        return {"nodes": {"pivot": np.array([pivot])}, "highlights": [highlight]}

    def _quotient(self, neighbours: int) -> str:
        missing, samples = count_samples(self._k - 1, neighbours, _SAMPLE_SIZE)
        return f"{missing}/{samples}"

    def _chance_part(self) -> Number:
        others = self._k - 1
        degree = self.asked - 1
        return Number(
            name="miss_chance",
            title="The chance of a miss",
            asks=f"Suppose that the pivot is @{self._pivot}, in the clique of {self.asked} nodes. What is "
            "the probability that it misses?",
            value=self._chance(degree),
            is_probability=True,
            hint="Find the size of the sample. Then divide the number of samples that hold no neighbour by "
            "the number of all samples.",
            slips=self._slips(lambda rule: rule(degree)),
            working=[
                Line(
                    f"There are $k-1$ = {others} other nodes, so the sample has $s$ = {_SAMPLE_SIZE} nodes.",
                    rf"We have $s = \lceil f(k-1) \rceil$, and $f(k-1) = (k-1)^\alpha$ "
                    f"{equals(others**self.alpha)}.",
                    caption=f"The residual graph has $k$ = {self._k} nodes, and @{self._pivot} is the pivot.",
                    shown=self._shown(self.asked),
                ),
                Line(
                    f"The pivot's number of neighbours is $d$ = {degree}. A sample misses if it lies among "
                    f"the other {others - degree} nodes.",
                    "The pivot's neighbours are the other nodes of its clique.",
                ),
                Line(
                    rf"The pivot misses with probability $g = \binom{{k-1-d}}{{s}} / \binom{{k-1}}{{s}}$ = "
                    f"{self._quotient(degree)} {equals(float(self._chance(degree)))}.",
                    r"The symbol $\binom{k-1}{s}$ counts the ways to choose $s$ different nodes among $k-1$. "
                    "All these samples are equally likely.",
                    marks=2,
                ),
            ],
        )

    def _loss_part(self) -> Number:
        degree = self.asked - 1
        chance = self._chance(degree)
        return Number(
            name="miss_loss",
            title="The expected loss of this pivot",
            asks=f"How many edges does the pivot @{self._pivot} lose in expectation?",
            value=self._loss(degree),
            hint="Multiply the number of edges that a miss loses by the probability of a miss.",
            slips=[
                Slip(
                    math.comb(self.asked, 2) * chance,
                    "You may have counted all edges of the clique. Only the pivot leaves, so only its own "
                    "edges are lost.",
                ),
                Slip(degree, "That is the loss if the pivot misses. Weigh it by the probability of a miss."),
                *self._slips(lambda rule: degree * rule(degree)),
            ],
            working=[
                Line(
                    rf"The pivot loses $d \cdot g$ = {degree} · {self._quotient(degree)} "
                    f"{equals(float(self._loss(degree)))} edges in expectation.",
                    "It loses $d$ edges with probability $g$, and otherwise none.",
                    marks=2,
                )
            ],
        )

    def _round_part(self) -> Number:
        total = sum(size * self._loss(size - 1) for size in self.sizes)
        value = float(total / self._k)
        lines = [
            Line(
                f"A pivot in the clique of {size} nodes loses {size - 1} · {self._quotient(size - 1)} "
                f"{equals(float(self._loss(size - 1)))} edges in expectation.",
                f"This is the same calculation, with $d$ = {size - 1}.",
                caption=f"Here the pivot is in the clique of {size} nodes.",
                shown=self._shown(size),
            )
            for size in self.sizes
            if size != self.asked
        ]
        terms = " + ".join(f"{size} · {decimal(self._loss(size - 1))}" for size in self.sizes)
        average = Line(
            f"The round loses ({terms})/{self._k} ≈ {decimal(value)} edges in expectation.",
            "Each of the $k$ nodes is the pivot with probability $1/k$. A node with no neighbour loses "
            "nothing.",
            marks=2,
            caption="Any of these nodes may be the pivot.",
        )
        return Number(
            name="miss_round_loss",
            title="The expected loss of the round",
            asks="Now let the pivot be uniformly random. How many edges does the round lose in expectation?",
            value=value,
            hint="Find the expected loss of a pivot in each clique. Then average over all the nodes.",
            slips=[
                Slip(
                    total / sum(self.sizes),
                    "You may have left out the nodes with no neighbour. They can be the pivot too.",
                ),
                Slip(
                    total,
                    "You may have added up the losses of all nodes. A round has only one pivot, so take "
                    "their average.",
                ),
                Slip(
                    sum(self._loss(size - 1) for size in self.sizes) / Fraction(3),
                    "You may have given each clique the same weight. A larger clique is more likely to hold "
                    "the pivot.",
                ),
                *self._slips(lambda rule: sum(n * (n - 1) * rule(n - 1) for n in self.sizes) / self._k),
            ],
            working=[*lines, average],
        )

    def make_parts(self) -> list[Part]:
        return [self._chance_part(), self._loss_part(), self._round_part()]
