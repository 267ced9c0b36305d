"""The oracle, which is an algorithm's only way to learn about a pair. It counts every query.

The *truth* is where the oracle gets its answers: a graph, or a user's costly function. A user may also list
*candidates*, the only pairs that can be similar. The *budget* is the most queries that a run may ask.
"""

from collections.abc import Callable, Container, Mapping
from functools import cached_property, partial
from typing import NamedTuple, Protocol

import numpy as np

from cclust_viz.arrays import Bools, Ints

Pair = tuple[int, int]

_FIRST_BATCH = 64  # A probe draws so many pairs at once, at first.


class OutOfBudget(Exception):
    """The budget cannot pay for the next `wanted` queries, so none of them was asked."""

    def __init__(self, wanted: int) -> None:
        self.wanted = wanted


class NeighboursOnDemand(dict[int, Container[int]]):
    """A dictionary of each node's neighbours, which are found when they are first needed."""

    def __init__(self, find: Callable[[int], Container[int]]) -> None:
        self._find = find

    def __missing__(self, node: int) -> Container[int]:
        return self.setdefault(node, self._find(node))


class Candidates(Protocol):
    """The only pairs that may be similar, as the m edges of a graph. Every other pair is dissimilar."""

    m: int

    @property
    def edges(self) -> Ints:
        """The candidates, with a row for each pair."""

    @property
    def neighbours(self) -> Mapping[int, Container[int]]:
        """The nodes that share an edge with each node."""

    def similar_nodes(self, node: int) -> Ints:
        """Return the nodes that share an edge with this node."""

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        """Say whether each pair (us[i], vs[i]) is an edge."""


class Truth(Protocol):
    """A source of answers about the pairs of n nodes."""

    n: int
    candidates: Candidates | None

    @property
    def nodes(self) -> list[str]:
        """The names of the nodes."""

    @property
    def neighbours(self) -> Mapping[int, Container[int]]:
        """The nodes that share an edge with each node."""

    def similar_to(self, node: int, others: Ints) -> Bools:
        """Say whether a node is similar to each of the others."""

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        """Say whether each pair (us[i], vs[i]) is an edge."""

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        """Return the answers about the pairs (us[i], vs[i]), up to and including the first +."""


class _NodesThatPass:
    """The set of the nodes that pass a test. A node is tested only when someone looks for it."""

    def __init__(self, test: Callable[[int], bool]) -> None:
        self._test = test

    def __contains__(self, node: object) -> bool:
        return isinstance(node, int) and self._test(node)


class CostlyTruth:
    """A source of answers that must be paid for. It buys the answer about a pair at most once.

    `buy` gets a list of pairs (u, v) with u < v, and adds their answers to `answers`.
    """

    def __init__(
        self,
        n: int,
        buy: Callable[[list[Pair]], None] | None,
        answers: dict[Pair, bool],
        candidates: Candidates | None = None,
    ) -> None:
        self.n = n
        self._buy = buy
        self.answers = answers
        self.candidates = candidates

    @cached_property
    def nodes(self) -> list[str]:
        """The names of the nodes: "1", "2" and so on."""
        return [str(node + 1) for node in range(self.n)]

    @property
    def neighbours(self) -> NeighboursOnDemand:
        """Each node's neighbours. To look for a node among them buys that answer."""
        return NeighboursOnDemand(lambda node: _NodesThatPass(partial(self.answer, node)))

    def answer(self, u: int, v: int) -> bool:
        """Say whether two nodes are similar, and buy the answer if it is not known."""
        pair = (u, v) if u < v else (v, u)
        if self._buy and pair not in self.answers:
            self._buy([pair])
        return self.answers[pair]

    def similar_to(self, node: int, others: Ints) -> Bools:
        """Say whether a node is similar to each of the others."""
        return self.similar_pairs(np.full(len(others), node), others)

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        """Say whether each pair (us[i], vs[i]) is similar. Buy the unknown answers together."""
        pairs = list(zip(np.minimum(us, vs).tolist(), np.maximum(us, vs).tolist(), strict=True))
        if self._buy:
            self._buy([pair for pair in dict.fromkeys(pairs) if pair not in self.answers])
        return np.array([self.answers[pair] for pair in pairs], dtype=bool)

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        """Return the answers up to and including the first +, and buy none after it."""
        answers = []
        for u, v in zip(us.tolist(), vs.tolist(), strict=True):
            answers.append(self.answer(u, v))
            if answers[-1]:
                break
        return np.array(answers, dtype=bool)


class Probes(NamedTuple):
    """The pairs (us[i], vs[i]) that a probe asked about, their answers, and whether the budget ended it."""

    us: Ints
    vs: Ints
    answers: Bools
    out_of_budget: bool


class Oracle:
    """The counter through which every query goes.

    A pair that is not a candidate is dissimilar, and does not count as a query.
    """

    def __init__(self, truth: Truth, budget: int | None = None) -> None:
        self._truth = truth
        self.n = truth.n
        self.candidates = truth.candidates
        self.budget = budget
        self.queries = 0

    @property
    def names(self) -> list[str]:
        """The names of the nodes, in the graph's order."""
        return self._truth.nodes

    @property
    def neighbours(self) -> Mapping[int, Container[int]]:
        """Each node's neighbours, for a caller that asks about one pair at a time.

        The caller must `pay` for every look, and may look only at candidates.
        """
        return self._truth.neighbours

    def pay(self, count: int) -> None:
        """Count so many queries, or raise OutOfBudget if the budget cannot pay for all of them."""
        if self.budget is not None and self.queries + count > self.budget:
            raise OutOfBudget(count)
        self.queries += count

    def ask(self, node: int, others: Ints) -> Bools:
        """Ask whether a node is similar to each of the others. The budget must pay for all or for none."""
        if self.candidates is not None:
            return self.ask_pairs(np.full(len(others), node), others)
        self.pay(len(others))
        return self._truth.similar_to(node, others)

    def ask_pairs(self, us: Ints, vs: Ints) -> Bools:
        """Ask whether each pair (us[i], vs[i]) is similar. The budget must pay for all or for none."""
        answers = np.zeros(len(us), dtype=bool)
        (asked,) = self._are_candidates(us, vs).nonzero()
        if len(asked) > 0:
            self.pay(len(asked))
            answers[asked] = self._truth.similar_pairs(us[asked], vs[asked])
        return answers

    def ask_until_similar(self, draw_pairs: Callable[[int], tuple[Ints, Ints]], allowed: int) -> Probes:
        """Ask about up to `allowed` pairs one by one, until a pair is similar or the budget is spent.

        `draw_pairs(count)` supplies the pairs, in batches for speed. Only the pairs asked are paid for.
        """
        batches = []
        drawn = 0
        out_of_budget = False
        while drawn < allowed and not out_of_budget:
            # Doubling keeps the pairs drawn in proportion to those asked.
            count = min(allowed - drawn, max(_FIRST_BATCH, drawn))
            drawn += count
            us, vs = draw_pairs(count)
            if self.candidates is not None:
                is_candidate = self._are_candidates(us, vs)
                us = us[is_candidate]
                vs = vs[is_candidate]

            affordable = len(us) if self.budget is None else min(len(us), self.budget - self.queries)
            answers = self._truth.until_similar(us[:affordable], vs[:affordable])
            asked = len(answers)
            self.pay(asked)
            batches.append((us[:asked], vs[:asked], answers))
            if answers.any():
                break
            out_of_budget = asked < len(us)
        us, vs, answers = (np.concatenate(column) for column in zip(*batches, strict=True))
        return Probes(us, vs, answers, out_of_budget)

    def only_queries(self, us: Ints, vs: Ints, answers: Bools) -> tuple[Ints, Ints, Bools]:
        """Return the pairs that counted as queries, with their answers. These are the candidates."""
        is_candidate = self._are_candidates(us, vs)
        return us[is_candidate], vs[is_candidate], answers[is_candidate]

    def _are_candidates(self, us: Ints, vs: Ints) -> Bools:
        if self.candidates is None:
            return np.ones(len(us), dtype=bool)
        return self.candidates.similar_pairs(us, vs)
