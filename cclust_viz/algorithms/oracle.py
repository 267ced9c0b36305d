"""The only way for an algorithm to learn about a pair. Every question is counted."""

from collections.abc import Callable, Container, Mapping
from functools import cached_property, partial
from typing import Protocol

import numpy as np

from cclust_viz.arrays import Bools, Ints

Answers = dict[tuple[int, int], bool]


class OutOfBudget(Exception):
    """Raised instead of asking a batch that the budget cannot pay for."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted


class Lazily(dict[int, Container[int]]):
    """Each node's similar nodes, found when first needed."""

    def __init__(self, find: Callable[[int], Container[int]]) -> None:
        self._find = find

    def __missing__(self, node: int) -> Container[int]:
        return self.setdefault(node, self._find(node))


class Truth(Protocol):
    n: int

    @property
    def nodes(self) -> list[str]: ...

    @property
    def neighbours(self) -> Mapping[int, Container[int]]: ...

    def similar_to(self, node: int, others: Ints) -> Bools: ...

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools: ...

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        """The answers up to the first +."""


class _Passing:
    def __init__(self, test: Callable[[int], bool]) -> None:
        self._test = test

    def __contains__(self, node: object) -> bool:
        return isinstance(node, int) and self._test(node)


class CostlyTruth:
    """A user's own function, called at most once for each pair. `answers` grows with each call."""

    def __init__(self, n: int, similar: Callable[[int, int], bool] | None, answers: Answers) -> None:
        self.n = n
        self._similar = similar
        self.answers = answers

    @cached_property
    def nodes(self) -> list[str]:
        return [str(node + 1) for node in range(self.n)]

    @property
    def neighbours(self) -> Lazily:
        return Lazily(lambda node: _Passing(partial(self.answer, node)))

    def answer(self, u: int, v: int) -> bool:
        pair = (u, v) if u < v else (v, u)
        if self._similar and pair not in self.answers:
            self.answers[pair] = self._similar(*pair)
        return self.answers[pair]

    def similar_to(self, node: int, others: Ints) -> Bools:
        return np.array([self.answer(node, other) for other in others.tolist()], dtype=bool)

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        # Not `map`, which would take a StopIteration from the user's function for the end of the pairs.
        return np.array(
            [self.answer(u, v) for u, v in zip(us.tolist(), vs.tolist(), strict=True)], dtype=bool
        )

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        answers = []
        for u, v in zip(us.tolist(), vs.tolist(), strict=True):
            answers.append(self.answer(u, v))
            if answers[-1]:
                break
        return np.array(answers, dtype=bool)


class Oracle:
    def __init__(self, truth: Truth, budget: int | None = None) -> None:
        self._truth = truth
        self.n = truth.n
        self.budget = budget
        self.queries = 0

    @property
    def names(self) -> list[str]:
        return self._truth.nodes

    @property
    def neighbours(self) -> Mapping[int, Container[int]]:
        """For asking one pair at a time. Whoever looks must `pay`."""
        return self._truth.neighbours

    def pay(self, count: int) -> None:
        if self.budget is not None and self.queries + count > self.budget:
            raise OutOfBudget(count)
        self.queries += count

    def ask(self, node: int, others: Ints) -> Bools:
        self.pay(len(others))
        return self._truth.similar_to(node, others)

    def ask_pairs(self, us: Ints, vs: Ints) -> Bools:
        self.pay(len(us))
        return self._truth.similar_pairs(us, vs)

    def ask_until_similar(self, us: Ints, vs: Ints) -> Bools:
        """Ask pair after pair. The answers end at the first +, or where the budget does."""
        count = len(us) if self.budget is None else min(len(us), self.budget - self.queries)
        answers = self._truth.until_similar(us[:count], vs[:count])
        self.pay(len(answers))
        return answers
