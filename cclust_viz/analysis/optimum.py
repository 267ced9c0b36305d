"""OPT, bracketed: a proved lower bound, and the cost of the best clustering found."""

import time
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.errors import number
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.runs import checked_graph
from cclust_viz.solver.allowance import Allowance

if TYPE_CHECKING:
    from cclust_viz.solver.search import Search

_QUICK_PROOF_NODES = 40


@dataclass(frozen=True, eq=False)
class Bracket:
    """lower ≤ OPT ≤ upper, and `labels` is a clustering of the graph that costs `upper`."""

    graph: Graph
    lower: int
    upper: int
    labels: Ints

    @property
    def closed(self) -> bool:
        return self.lower == self.upper

    @cached_property
    def clusters(self) -> list[list[str]]:
        return self.graph.names_by_cluster(self.labels)

    @property
    def text(self) -> str:
        return f"OPT = {self.upper:,}" if self.closed else f"OPT is between {self.lower:,} and {self.upper:,}"

    def __repr__(self) -> str:
        return f"<Bracket: {self.text}>"


def _search(graph: Graph) -> "Search":
    from cclust_viz.solver.problem import Problem
    from cclust_viz.solver.search import Search

    us, vs = graph.edges.T
    return Search(Problem(graph.n, us, vs, np.ones(graph.m, dtype=np.int64), unlisted=1))


def _bracket(graph: Graph, search: "Search") -> Bracket:
    return Bracket(graph, search.lower, search.upper, np.unique(search.labels, return_inverse=True)[1])


def _first_look(search: "Search", deadline: float) -> None:
    search.anneal(0, 1, Allowance(deadline, 5e6))
    search.pack(Allowance(deadline, 2e6))
    search.anneal(15, 0.5, Allowance(deadline, 1e6))
    search.prove(Allowance(deadline, 2e6), _QUICK_PROOF_NODES)


def quick_bracket(graph: Graph) -> Bracket:
    """A fixed, small amount of work, so the same graph always gets the same bracket."""
    if isinstance(graph, CliqueGraph):
        return Bracket(graph, 0, 0, graph.clique_of)
    search = _search(graph)
    _first_look(search, np.inf)
    return _bracket(graph, search)


def optimum(graph: Graph, time_limit: float = 10) -> Bracket:
    """The tightest bracket found within `time_limit` seconds. It returns as soon as both ends meet."""
    allowance = Allowance(time.monotonic() + number("time_limit", time_limit, 0, 86_400))
    if isinstance(checked_graph(graph), CliqueGraph):
        return quick_bracket(graph)
    search = _search(graph)
    _first_look(search, allowance.deadline)
    heats = cycle([0.5, 1.0, 2.0])
    early = allowance.share(0.2)
    for _ in range(6):
        search.anneal(60, next(heats), early)
    search.pack(allowance.share(0.3))
    search.prove(allowance.share(0.85))
    while not search.closed and allowance.spend():
        search.anneal(100, next(heats), allowance)
    return _bracket(graph, search)
