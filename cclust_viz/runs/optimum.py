"""OPT, bracketed: a proved lower bound, and the cost of the best clustering found."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle
from typing import TYPE_CHECKING

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.errors import number
from cclust_viz.graphs.graph import CliqueGraph, Graph
from cclust_viz.runs.run import checked_graph
from cclust_viz.solver.allowance import Allowance

if TYPE_CHECKING:
    from cclust_viz.solver.search import Search

_QUICK_PROOF_NODES = 40
# A graph's size counts its edges and its nodes. The quick size takes in any graph of 2,500 nodes.
_SIZE_OF_A_NODE = 6
_QUICK_SIZE = 3_150_000
_SIZE_PER_SECOND = 1_000_000


# A bracket without its graph, which is all that a cache or a worker's reply needs to carry.
Ends = tuple[int, int, Ints]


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

    @property
    def ends(self) -> Ends:
        return self.lower, self.upper, self.labels

    @cached_property
    def clusters(self) -> list[list[str]]:
        return self.graph.names_by_cluster(self.labels)

    @property
    def text(self) -> str:
        return f"OPT = {self.upper:,}" if self.closed else f"OPT is between {self.lower:,} and {self.upper:,}"

    def __repr__(self) -> str:
        return f"<Bracket: {self.text}>"


def _affordable_nodes(graph: Graph, size: float) -> Bools:
    """The nodes with an edge, or as many of the first of them as can be set up in the time.

    The rest stay singletons. That loosens both ends of the bracket and keeps them valid.
    """
    chosen = np.zeros(graph.n, dtype=bool)
    us, vs = graph.edges.T
    chosen[us] = chosen[vs] = True
    if graph.m + _SIZE_OF_A_NODE * np.count_nonzero(chosen) > size:
        chosen &= np.cumsum(np.bincount(vs, minlength=graph.n) + _SIZE_OF_A_NODE * chosen) <= size
    return chosen


def _bracket(graph: Graph, size: float, improve: Callable[["Search"], None]) -> Bracket:
    if isinstance(graph, CliqueGraph):
        return Bracket(graph, 0, 0, graph.clique_of)
    from cclust_viz.solver.problem import Problem
    from cclust_viz.solver.search import Search

    chosen = _affordable_nodes(graph, size)
    us, vs = graph.edges.T
    problem = Problem(graph.n, us, vs, np.broadcast_to(1, graph.m), unlisted=1).among(chosen)
    search = Search(problem)
    improve(search)
    labels = np.cumsum(~chosen) - 1
    labels[chosen] = graph.n - problem.n + np.unique(search.labels, return_inverse=True)[1]
    return Bracket(graph, search.lower, search.upper + graph.m - len(problem.us), labels)


def _first_look(search: "Search", deadline: float = math.inf) -> None:
    search.anneal(0, 1, Allowance(deadline, 5e6))
    search.pack_triangles(Allowance(deadline, 2e6))
    search.pack_stars(Allowance(deadline, 2e6))
    search.anneal(15, 0.5, Allowance(deadline, 2e6))
    search.prove(Allowance(deadline, 2e6), _QUICK_PROOF_NODES)


def _tighten(search: "Search", allowance: Allowance) -> None:
    _first_look(search, allowance.deadline)
    search.anneal(0, 1, allowance.share(0.5))
    search.pack_triangles(allowance.share(0.3))
    search.pack_stars(allowance.share(0.2))
    heats, early = cycle([0.5, 1.0, 2.0]), allowance.share(0.2)
    for _ in range(6):
        search.anneal(60, next(heats), early)
    search.prove(allowance.share(0.85))
    sweeps = 100
    while search.worth_starting(allowance):
        search.anneal(sweeps, next(heats), allowance)
        search.pack_triangles(allowance.share(0.1))
        sweeps += sweeps // 4


def quick_bracket(graph: Graph) -> Bracket:
    """A fixed, small amount of work, so the same graph always gets the same bracket."""
    return _bracket(graph, _QUICK_SIZE, _first_look)


def quick_ends(graph: Graph) -> Ends:
    return quick_bracket(graph).ends


def optimum(graph: Graph, time_limit: float = 10) -> Bracket:
    """The tightest bracket found within `time_limit` seconds. It returns as soon as both ends meet.

    >>> optimum(cv.load("triangle"))
    <Bracket: OPT = 1>
    """
    seconds = number("time_limit", time_limit, 0, 86_400)
    tighten = partial(_tighten, allowance=Allowance(time.monotonic() + seconds))
    return _bracket(checked_graph(graph), _SIZE_PER_SECOND * (1 + seconds), tighten)


def tightened(known: Bracket, time_limit: float) -> Ends:
    """A new search, keeping either end of the known bracket where that is still the better."""
    found = optimum(known.graph, time_limit)
    best = found if found.upper < known.upper else known
    return max(known.lower, found.lower), best.upper, best.labels
