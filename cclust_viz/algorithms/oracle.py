"""The only way for an algorithm to learn about a pair. Every question is counted."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from cclust_viz.arrays import Bools, Ints

Answers = dict[tuple[int, int], bool]


class OutOfBudget(Exception):
    """Raised instead of asking a batch that the budget cannot pay for."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted


class Truth(Protocol):
    n: int

    def similar_to(self, node: int, others: Ints) -> Bools: ...

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools: ...

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        """The answers up to the first +."""


class CostlyTruth:
    """A user's own function, called at most once for each pair. `answers` grows with each call."""

    def __init__(self, n: int, similar: Callable[[int, int], bool] | None, answers: Answers) -> None:
        self.n = n
        self._similar = similar
        self.answers = answers

    def _answer(self, u: int, v: int) -> bool:
        pair = (u, v) if u < v else (v, u)
        if self._similar and pair not in self.answers:
            self.answers[pair] = self._similar(*pair)
        return self.answers[pair]

    def similar_to(self, node: int, others: Ints) -> Bools:
        return np.array([self._answer(node, other) for other in others.tolist()], dtype=bool)

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        # Not `map`, which would take a StopIteration from the user's function for the end of the pairs.
        return np.array(
            [self._answer(u, v) for u, v in zip(us.tolist(), vs.tolist(), strict=True)], dtype=bool
        )

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        answers = []
        for u, v in zip(us.tolist(), vs.tolist(), strict=True):
            answers.append(self._answer(u, v))
            if answers[-1]:
                break
        return np.array(answers, dtype=bool)


class Oracle:
    def __init__(self, truth: Truth, budget: int | None = None) -> None:
        self._truth = truth
        self.n = truth.n
        self.budget = budget
        self.queries = 0

    def _pay(self, count: int) -> None:
        if self.budget is not None and self.queries + count > self.budget:
            raise OutOfBudget(count)
        self.queries += count

    def ask(self, node: int, others: Ints) -> Bools:
        self._pay(len(others))
        return self._truth.similar_to(node, others)

    def ask_pairs(self, us: Ints, vs: Ints) -> Bools:
        self._pay(len(us))
        return self._truth.similar_pairs(us, vs)

    def ask_until_similar(self, us: Ints, vs: Ints) -> Bools:
        """Ask pair after pair. The answers end at the first +, or where the budget does."""
        count = len(us) if self.budget is None else min(len(us), self.budget - self.queries)
        answers = self._truth.until_similar(us[:count], vs[:count])
        self._pay(len(answers))
        return answers
