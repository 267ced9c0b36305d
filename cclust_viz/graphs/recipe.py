"""A large graph that travels as the way to build it, so that only the workers ever hold its edges."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cclust_viz.cache import remember
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import Graph

Recipe = tuple[str, tuple[tuple[str, float], ...]]  # A gallery graph's name and parameters.


def built(recipe: Recipe) -> Graph:
    """A process keeps one large graph, since one can take 100 MB."""
    entry, values = GALLERY[recipe[0]], dict(recipe[1])
    return remember(recipe, lambda: entry.build(**values), alone=entry.may_be_large(values))


@dataclass(frozen=True)
class Outline:
    """Stands for a graph in the server. In a task it arrives as the graph itself."""

    recipe: Recipe
    n: int
    m: int
    fingerprint: str
    nodes: list[str]
    is_large: bool

    def __reduce__(self) -> tuple[Callable[[Recipe], Graph], tuple[Recipe]]:
        return built, (self.recipe,)

    def __getattr__(self, name: str) -> Any:
        """Anything else works too, but builds the graph in the process that asks."""
        return getattr(built(self.recipe), name)


def outline_of(recipe: Recipe) -> tuple[int, int, str, list[str], bool]:
    """A worker's task."""
    graph = built(recipe)
    return graph.n, graph.m, graph.fingerprint, graph.nodes, graph.is_large
