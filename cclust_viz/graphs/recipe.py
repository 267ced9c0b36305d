"""A large graph that travels as the way to build it, so that only the workers ever hold its edges."""

import threading
from collections.abc import Callable, Hashable

from cclust_viz.arrays import Bools, Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.records import Records

Build = Callable[[], Graph]
Outline = tuple[int, int, str]

_last: dict[Hashable, Graph] = {}
_lock = threading.Lock()


def _built(key: Hashable, build: Build) -> Graph:
    """A process keeps one graph, since one can take 100 MB."""
    with _lock:
        if key not in _last:
            _last.clear()
            _last[key] = build()
        return _last[key]


def outline(key: Hashable, build: Build) -> Outline:
    """A worker's task. `key` names what `build` makes, a graph whose nodes are named 1 to n."""
    graph = _built(key, build)
    return graph.n, graph.m, graph.fingerprint


class RecipeGraph(Graph):
    """Knows n, m, the names and the fingerprint. In a task it arrives as the graph itself.

    Anything else works too, but builds the graph in the process that asks.
    """

    def __init__(self, key: Hashable, build: Build, outline: Outline) -> None:
        n, self.m, self.fingerprint = outline
        super().__init__(n, None)
        self._recipe = key, build

    def __reduce__(self) -> tuple[Callable[..., Graph], tuple[Hashable, Build]]:
        return _built, self._recipe

    @property
    def records(self) -> Records | None:  # type: ignore[override]
        return _built(*self._recipe).records

    @property
    def edges(self) -> Ints:
        return _built(*self._recipe).edges

    def similar_to(self, node: int, others: Ints) -> Bools:
        return _built(*self._recipe).similar_to(node, others)

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        return _built(*self._recipe).similar_pairs(us, vs)

    def edges_by_cluster(self, labels: Ints) -> tuple[Ints, Ints]:
        return _built(*self._recipe).edges_by_cluster(labels)

    def edges_inside(self, labels: Ints) -> int:
        return _built(*self._recipe).edges_inside(labels)

    def _content(self) -> Ints:
        return _built(*self._recipe)._content()
