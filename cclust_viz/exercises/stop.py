"""The exercise `stop`: ACCESS's tolerance, its number of probes, and the probability that it stops."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from cclust_viz.algorithms.access import ACCESS, probe_size
from cclust_viz.arrays import pair_count
from cclust_viz.exercises.answers import EXACT, Line, Number, Part, Slip, decimal, equals
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.figures.curves import guide
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.mathematics.chances import probe_miss_chance
from cclust_viz.mathematics.rates import tolerance
from cclust_viz.palette import BLUE, MUTED, ORANGE, PURPLE
from cclust_viz.proofs.glossary import glossary

_NODES = range(500, 3001, 50)
_ALPHAS = (0.5, 0.55, 0.6)
_LIGHT_PROBES = range(3, 8)
_EDGES_IN_TOLERANCES = (0.6, 3.0)  # The residual graph has between so many times T edges.


@dataclass(frozen=True)
class Stop(Exercise):
    """A run of ACCESS on n nodes, before a round in which k nodes and m edges remain."""

    name = "stop"
    title = "When does ACCESS stop?"
    terms = ("graph", "cost", "query", "rounding", "pairs", "round", "rate", "sampling")
    proof = "stop/batch"

    n: int
    alpha: float
    k: int
    m: int

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        while True:
            n = pick(rng, _NODES)
            alpha = pick(rng, _ALPHAS)
            tolerated = tolerance(ACCESS.settings(n, alpha=alpha))
            m = int(round(rng.uniform(*_EDGES_IN_TOLERANCES) * tolerated, -1))
            exercise = cls(n, alpha, pick(rng, range(n // 5, n, 5)), m)
            # A quotient near a whole number would let a rounded T change the number of probes.
            quotients = (exercise._pairs / tolerated for tolerated in exercise._tolerances.values())
            is_safe = all(0.3 < quotient % 1 < 0.7 for quotient in quotients)
            if is_safe and exercise._probes("light") in _LIGHT_PROBES:
                return exercise

    @property
    def _pairs(self) -> int:
        return pair_count(self.k)

    @cached_property
    def _tolerances(self) -> dict[str, float]:
        """The tolerance T under each stop test."""
        tests = ("careful", "light")
        return {test: tolerance(ACCESS.settings(self.n, alpha=self.alpha, stop_test=test)) for test in tests}

    def _probes(self, test: str) -> int:
        return probe_size(self.k, self._tolerances[test])

    def _chance(self, test: str) -> float:
        return probe_miss_chance(self._pairs, self.m, self._probes(test))

    @property
    def givens(self) -> list[object]:
        return [self.n, self.alpha, self.k, self.m]

    @property
    def summary(self) -> str:
        return (
            rf"ACCESS runs with $\alpha$ = {self.alpha} and the careful stop test, on a graph of $n$ = "
            f"{self.n:,} nodes. Before one of its rounds, the residual graph has $k$ = {self.k:,} nodes and "
            f"$m$ = {self.m:,} edges."
        )

    @property
    def statement(self) -> list[str]:
        purpose = "The algorithm ACCESS stops as soon as few edges seem to be left."
        return [f"{purpose} {glossary()['tolerance'].means}", glossary()["access"].means, self.summary]

    def _nodes_chart(self) -> str:
        return amounts(
            "Nodes", [("All nodes, n", float(self.n), MUTED), ("Nodes left, k", float(self.k), BLUE)]
        )

    def _edges_chart(self) -> str:
        bars = [("Edges left, m", float(self.m), BLUE), ("Tolerance T", self._tolerances["careful"], PURPLE)]
        return amounts("Edges", bars)

    def _chances_chart(self, tests: dict[str, str]) -> str:
        """Chart the probability of a stop against the edges left, for these stop tests in their colours."""
        edges = np.linspace(0, 3 * self.m, 40).round()
        traces = []
        for test, colour in tests.items():
            chances = [round(probe_miss_chance(self._pairs, m, self._probes(test)), 4) for m in edges]
            traces.append(
                guide(f"{test} test", colour, edges, chances, "solid" if test == "careful" else "dash")
            )
        traces.append(dots("this graph", BLUE, [self.m] * len(tests), map(self._chance, tests)))
        return chart(traces, "Edges left", "Probability of a stop")

    def _tolerance_part(self) -> Number:
        n = self.n
        careful = self._tolerances["careful"]
        light = self._tolerances["light"]
        return Number(
            name="stop_tolerance",
            title="The tolerance",
            asks="Find the tolerance $T$.",
            value=careful,
            hint="Work out f(n) and c first. Then divide n² by their product.",
            slips=[
                Slip(light, "That is the tolerance of the light test. The careful test also divides by c."),
                Slip(
                    light / math.log10(n),
                    "You may have taken the logarithm to base 10. Here ln is the natural logarithm.",
                ),
                Slip(
                    light / math.log2(n),
                    "You may have taken the logarithm to base 2. Here ln is the natural logarithm.",
                ),
                Slip(
                    tolerance(ACCESS.settings(self.k, alpha=self.alpha)),
                    "You may have used k in place of n. The tolerance is set once, from the number n of "
                    "all nodes.",
                ),
            ],
            working=[
                Line(
                    rf"We have $f(n) = n^\alpha$ {equals(n**self.alpha)} and $c = \ln n$ "
                    f"{equals(math.log(n))}.",
                    r"The careful test has $c = \max(1, \ln n)$. Both numbers come from $n$, and not from "
                    "$k$.",
                    caption="ACCESS knows both these numbers.",
                    chart=self._nodes_chart,
                ),
                Line(
                    rf"So $T = n^2/(c \cdot f(n))$ {equals(careful)}.",
                    "This is the definition. ACCESS is willing to give up about $T$ edges.",
                    caption="ACCESS knows its tolerance, but it does not know how many edges are left.",
                    chart=self._edges_chart,
                ),
            ],
        )

    def _probes_part(self) -> Number:
        tolerated = self._tolerances["careful"]
        probes = self._probes("careful")
        return Number(
            name="stop_probes",
            title="The probes",
            asks="How many probes does ACCESS ask at most before this round?",
            value=probes,
            rounding=EXACT,
            hint="Count the pairs of the residual graph, divide by T, and round up.",
            slips=[
                Slip(probes - 1, "You may have rounded down. The number of probes is rounded up."),
                Slip(
                    probe_size(self.n, tolerated),
                    "You may have used the pairs of the whole graph. Only the k nodes that remain count.",
                ),
                Slip(
                    math.ceil(2 * self._pairs / tolerated),
                    "You may have counted each pair twice. There are k(k − 1)/2 pairs.",
                ),
            ],
            working=[
                Line(
                    f"The residual graph has $M_k = k(k-1)/2$ = {self._pairs:,} pairs.",
                    "That is more than $2T$, so the size test does not stop ACCESS.",
                ),
                Line(
                    f"As $M_k/T$ {equals(self._pairs / tolerated)}, ACCESS asks at most {probes} probes.",
                    r"The probe test asks up to $\lceil M_k/T \rceil$ probes. It ends early if one finds an "
                    "edge.",
                ),
            ],
        )

    def _chance_slips(self, test: str) -> list[Slip]:
        probes = self._probes(test)
        return [
            Slip(
                1 - self._chance(test),
                "That is the probability that ACCESS goes on. It stops if no probe finds an edge.",
            ),
            Slip(
                probe_miss_chance(self._pairs, self.m, 1),
                "That is the probability that one probe finds no edge. All the probes must fail.",
            ),
            Slip(
                probe_miss_chance(self._pairs, self.m, probes - 1),
                "You may have rounded the number of probes down. It is rounded up.",
            ),
            Slip(
                math.exp(-self.m / self._tolerances[test]),
                "You may have used the exponential bound of the proof. The question asks for the exact "
                "value.",
            ),
        ]

    def _stop_sentence(self, test: str) -> str:
        power = f"$(1 - m/M_k)^{{{self._probes(test)}}}$"
        return f"ACCESS stops with probability {power} ≈ {decimal(self._chance(test))}."

    def _chance_part(self) -> Number:
        one_fails = probe_miss_chance(self._pairs, self.m, 1)
        return Number(
            name="stop_chance",
            title="The chance of a stop",
            asks="What is the probability that ACCESS stops before this round?",
            value=self._chance("careful"),
            is_probability=True,
            hint="Find the probability that one probe finds no edge. The probes are independent.",
            slips=self._chance_slips("careful"),
            working=[
                Line(
                    f"One probe finds no edge with probability $1 - m/M_k$ ≈ {one_fails:.5f}.",
                    "A probe is uniform among the $M_k$ pairs, and $m$ of these are edges.",
                    caption="The more edges are left, the less likely a stop is.",
                    chart=lambda: self._chances_chart({"careful": PURPLE}),
                ),
                Line(
                    self._stop_sentence("careful"),
                    "It stops only if every probe fails. The probes are independent, so their probabilities "
                    "multiply.",
                    marks=2,
                ),
            ],
        )

    def _light_part(self) -> Number:
        tolerated = self._tolerances["light"]
        probes = self._probes("light")
        return Number(
            name="stop_light_chance",
            title="The light test",
            asks="What would that probability be under the light stop test, on the same residual graph?",
            value=self._chance("light"),
            is_probability=True,
            hint="The light test has c = 1. Find its tolerance and its number of probes again.",
            slips=[
                *self._chance_slips("light"),
                Slip(
                    self._chance("careful"),
                    "That is the probability under the careful test. The light test has c = 1.",
                ),
            ],
            working=[
                Line(
                    f"Now $T$ {equals(tolerated)} and $M_k/T$ {equals(self._pairs / tolerated)}, so there "
                    f"are {probes} probes.",
                    "The light test has $c = 1$. The pairs are still more than $2T$, so the size test does "
                    "not stop ACCESS.",
                    marks=2,
                    caption="The light test asks fewer probes, so it is more likely to stop with edges left.",
                    chart=lambda: self._chances_chart({"careful": PURPLE, "light": ORANGE}),
                ),
                Line(
                    self._stop_sentence("light"),
                    "One probe fails with the same probability as before.",
                ),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._tolerance_part(), self._probes_part(), self._chance_part(), self._light_part()]
