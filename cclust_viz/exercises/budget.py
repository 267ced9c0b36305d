"""The exercise `budget`: choose α for a budget, and say what the guarantee then promises."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import pair_count
from cclust_viz.exercises.answers import EXACT, THREE_DECIMALS, Line, Number, Part, Slip, decimal, equals
from cclust_viz.exercises.exercise import Exercise, pick
from cclust_viz.figures.curves import guide
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.mathematics.bounds import (
    ACC_COST_FACTOR,
    MAX_BOUNDED_NODES,
    acc_additive_cost,
    acc_proved_additive_cost,
    acc_query_bound,
)
from cclust_viz.mathematics.rates import alpha_for_budget
from cclust_viz.palette import BLUE, MUTED, ORANGE, PURPLE

_NODES = range(2000, MAX_BOUNDED_NODES, 100)
_RATES = range(8, 25)  # The values of f(n) that the budget pays for.
_WANTED_RATES = range(30, 61)  # The values of f(n) that the wanted guarantee needs.
_GUARANTEE = rf"3 \cdot \OPT + {ACC_COST_FACTOR:.3f} \cdot n^2/f(n) + n/e"


def _additive_cost(n: int, budget: int) -> float:
    """Return what the guarantee adds to 3·OPT, at the α that this budget pays for."""
    return acc_additive_cost(ACC.settings(n, budget=budget))


def _roughly(cost: float) -> str:
    """Write a large cost with four significant digits, which is all that the printed factor 1.291 gives."""
    return decimal(float(f"{cost:.4g}"))


@dataclass(frozen=True)
class Budget(Exercise):
    """A graph of n nodes with a known OPT, and a budget. `wanted_rate` is the f(n) that part (c) needs."""

    name = "budget"
    title = "What does a budget buy?"
    terms = ("graph", "cost", "opt", "query", "expectation", "rounding")
    proof = "guarantee"

    n: int
    opt: int
    budget: int
    wanted_rate: int

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        n = pick(rng, _NODES)
        # The budget is far from a multiple of n, so that it shows whether Q/n was rounded down.
        budget = int(round(n * (pick(rng, _RATES) + rng.uniform(0.5, 0.8)), -2))
        opt = int(round(n**2 * rng.uniform(0.002, 0.006), -2))
        return cls(n, opt, budget, pick(rng, _WANTED_RATES))

    @property
    def _settings(self) -> Settings:
        return ACC.settings(self.n, budget=self.budget)

    def _bound(self, budget: int) -> float:
        return 3 * self.opt + _additive_cost(self.n, budget)

    @property
    def _wanted_cost(self) -> int:
        """A round cost halfway between two guarantees, so that careful rounding cannot change the answer."""
        below = self._bound(self.n * self.wanted_rate)
        above = self._bound(self.n * (self.wanted_rate - 1))
        return int(round((below + above) / 2, -2))

    @property
    def givens(self) -> list[object]:
        return [self.n, self.opt, self.budget, self._wanted_cost]

    @property
    def summary(self) -> str:
        return (
            rf"A graph has $n$ = {self.n:,} nodes and $\OPT$ = {self.opt:,}. You have a *budget* of $Q$ = "
            f"{self.budget:,} queries, which no run may exceed."
        )

    @property
    def statement(self) -> list[str]:
        return [
            r"The algorithm *ACC* (Active Correlation Clustering) has a setting $\alpha$ from 0 to 1, and "
            r"the *query rate* $f(n) = n^\alpha$. Its *query bound* says that no run asks more than "
            r"$n \cdot \lceil f(n) \rceil$ queries. Its *guarantee* says that its expected cost is at most "
            f"${_GUARANTEE}$. This form of the guarantee is "
            f"not proved, but has held in checks by computer on graphs of up to {MAX_BOUNDED_NODES:,} nodes.",
            self.summary,
        ]

    def _queries_chart(self) -> str:
        alpha = self._settings.alpha
        alphas = np.linspace(alpha - 0.05, alpha + 0.05, 201).round(5).tolist()
        bounds = [acc_query_bound(ACC.settings(self.n, alpha=each)) for each in alphas]
        traces = [
            guide("query bound", PURPLE, alphas, bounds, "solid"),
            guide("budget Q", MUTED, [alphas[0], alphas[-1]], [self.budget] * 2),
            dots("largest α", BLUE, [alpha], [acc_query_bound(self._settings)]),
        ]
        return chart(traces, {"title": "α"}, {"title": "Queries"})

    def _terms_chart(self) -> str:
        bars = [
            ("3·OPT", 3.0 * self.opt, ORANGE),
            ("The other two terms", _additive_cost(self.n, self.budget), PURPLE),
            ("The guarantee", self._bound(self.budget), BLUE),
        ]
        return amounts("Mistakes", bars)

    def _guarantees_chart(self) -> str:
        budgets = [self.n * rate for rate in range(self.budget // self.n, self.wanted_rate + 15)]
        needed = self.n * self.wanted_rate
        traces = [
            guide("guarantee", PURPLE, budgets, [round(self._bound(each)) for each in budgets], "solid"),
            guide("wanted", MUTED, [budgets[0], budgets[-1]], [self._wanted_cost] * 2),
            dots("least budget", BLUE, [needed], [self._bound(needed)]),
        ]
        return chart(traces, "Budget Q", "Expected cost")

    def _alpha_part(self) -> Number:
        n = self.n
        rate = self.budget // n
        alpha = alpha_for_budget(n, self.budget)
        return Number(
            name="budget_alpha",
            title="The setting α",
            asks=r"Find the largest $\alpha$ for which the query bound is at most $Q$.",
            value=alpha,
            rounding=THREE_DECIMALS,
            hint="First find the largest whole number that ⌈f(n)⌉ may be. Then take logarithms.",
            slips=[
                Slip(
                    math.log(self.budget / n, n),
                    "You may have taken f(n) = Q/n. The query bound rounds f(n) up, so Q/n must be rounded "
                    "down first.",
                ),
                Slip(
                    math.log(rate + 1, n),
                    "You may have rounded Q/n up. The query bound is then above the budget.",
                ),
                Slip(
                    math.log(self.budget, n),
                    "You may have solved f(n) = Q. The query bound has a further factor n.",
                ),
            ],
            working=[
                Line(
                    f"As $Q/n$ {equals(self.budget / n)}, the query rate $f(n)$ can be at most {rate}.",
                    r"The whole number $\lceil f(n) \rceil$ must be at most $Q/n$, so it is at most "
                    r"$\lfloor Q/n \rfloor$.",
                    marks=2,
                    caption="The query bound rises in steps of $n$. The answer is at the end of the last "
                    "step that is below the budget.",
                    chart=self._queries_chart,
                ),
                Line(
                    rf"So $\alpha$ = ln {rate} / ln {n:,} {equals(alpha)}.",
                    rf"Take logarithms on both sides of $n^\alpha$ = {rate}. To use this $\alpha$, round it "
                    "down, because any larger value breaks the budget.",
                ),
            ],
        )

    def _bound_part(self) -> Number:
        n = self.n
        rate = self.budget // n
        additive = _additive_cost(n, self.budget)
        middle = additive - n / math.e
        bound = self._bound(self.budget)
        proved = 3 * self.opt + acc_proved_additive_cost(self._settings)
        comparison = f"This graph has {pair_count(n):,} pairs, and no clustering can cost more."
        if proved >= pair_count(n):
            comparison += " So the proved bound says nothing here."
        return Number(
            name="budget_guarantee",
            title="The guarantee",
            asks=r"What bound on the expected cost does the guarantee give at that $\alpha$?",
            value=bound,
            hint="Put the f(n) of part (a) into the guarantee, and add up its three terms.",
            slips=[
                Slip(additive, "You may have left out the term 3·OPT."),
                Slip(self.opt + additive, "You may have added OPT only once. The guarantee has 3·OPT."),
                Slip(
                    bound - middle * (1 - rate * n / self.budget),
                    "You may have taken f(n) = Q/n without rounding it down.",
                ),
                Slip(
                    bound - middle + middle / ACC_COST_FACTOR,
                    "You may have left out the factor before n²/f(n).",
                ),
            ],
            working=[
                Line(
                    f"With $f(n)$ = {rate}, the middle term is about {_roughly(middle)}.",
                    f"The guarantee is ${_GUARANTEE}$. So the middle term is {ACC_COST_FACTOR:.3f} · "
                    f"{n:,}²/{rate}.",
                ),
                Line(
                    f"The expected cost is at most {3 * self.opt:,} + {_roughly(middle)} + "
                    f"{decimal(n / math.e)} ≈ {_roughly(bound)}.",
                    r"These are $3 \cdot \OPT$, the middle term and $n/e$. The bound is on the expectation, "
                    "so a single run may cost more.",
                    marks=2,
                    caption="The guarantee has a part that depends on the graph, and a part that depends on "
                    "the budget.",
                    chart=self._terms_chart,
                ),
                Line(
                    f"The bound that the notes prove for every $n$ is larger. Here it is {_roughly(proved)}.",
                    "That bound has a further logarithm, because the simpler form fails on some huge graphs. "
                    f"{comparison}",
                    marks=0,
                ),
            ],
        )

    def _needed_part(self) -> Number:
        n = self.n
        wanted = self._wanted_cost
        room = wanted - 3 * self.opt - n / math.e
        least_rate = ACC_COST_FACTOR * n**2 / room
        needed = n * self.wanted_rate
        return Number(
            name="budget_needed",
            title="The budget for a better guarantee",
            asks=rf"Now you want the guarantee to give at most {wanted:,}, so you choose a larger $\alpha$. "
            "What is the least budget that is enough for the query bound?",
            value=needed,
            rounding=EXACT,
            hint="Solve the guarantee for f(n). Then put that f(n) into the query bound, which rounds it up.",
            slips=[
                Slip(needed - n, "You may have rounded f(n) down. The guarantee is then too large."),
                Slip(self.wanted_rate, "That is ⌈f(n)⌉. The query bound is n times as much."),
                Slip(
                    n * math.ceil(ACC_COST_FACTOR * n**2 / (room + 3 * self.opt)),
                    "You may have left out the term 3·OPT, which no budget lowers.",
                ),
            ],
            working=[
                Line(
                    f"The middle term may be at most {wanted:,} − {3 * self.opt:,} − {decimal(n / math.e)} ≈ "
                    f"{decimal(room)}.",
                    f"The guarantee should be at most {wanted:,}. Its other two terms do not depend on the "
                    "budget.",
                    caption=r"A larger budget lowers the guarantee, but never below $3 \cdot \OPT$.",
                    chart=self._guarantees_chart,
                ),
                Line(
                    f"So $f(n)$ must be at least {ACC_COST_FACTOR:.3f} · {n:,}²/{decimal(room)} ≈ "
                    f"{decimal(least_rate)}.",
                    "Solve the middle term for $f(n)$.",
                ),
                Line(
                    f"The least budget is {n:,} · {self.wanted_rate} = {needed:,}.",
                    r"The query bound is $n \cdot \lceil f(n) \rceil$.",
                    marks=2,
                ),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._alpha_part(), self._bound_part(), self._needed_part()]
