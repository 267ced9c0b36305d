"""The two families behind the lower bounds: what a budget leaves hidden."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse.csgraph import connected_components

from cclust_viz.algorithms.events import Asked, asked_pairs
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.arrays import Bools, Ints
from cclust_viz.graphs.generators import graph_random, hidden_attachments, hidden_cliques
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.runs.cost import cost
from cclust_viz.runs.run import ScoredRun

PICTURED_CLIQUES = 6


@dataclass(frozen=True)
class World:
    """A graph of either family. Nodes with one home are similar, unless both are attached."""

    homes: Ints
    attached: Bools

    def similar(self) -> Bools:
        apart = np.outer(self.attached, self.attached) | np.eye(len(self.homes), dtype=bool)
        return (self.homes[:, None] == self.homes) & ~apart

    def graph(self) -> Graph:
        return EdgeGraph(len(self.homes), np.argwhere(self.similar()))


@dataclass(frozen=True)
class Family:
    """`plant(n, cliques, seed)` gives a graph and its planted clustering; the excess grows as Q^slope."""

    plant: Callable[[int, int, int], tuple[Graph, Ints]]
    cliques_for: Callable[[int, int], int]
    slope: float
    measured_nodes: int
    pictured_nodes: int
    pictured_attached: int


def _plant_cliques(n: int, count: int, seed: int) -> tuple[Graph, Ints]:
    graph = hidden_cliques(n, count, seed)
    return graph, graph.clique_of


# KwikCluster uses up j equal cliques in about n·j/2 questions, so j must be well above 2Q/n to be hard.
FAMILIES = {
    "cliques": Family(_plant_cliques, lambda n, budget: round(math.sqrt(50 * budget)), -0.5, 20_000, 24, 0),
    "attachments": Family(hidden_attachments, lambda n, budget: 8 * budget // n, -1.0, 4_000, 60, 6),
}


@dataclass(frozen=True)
class Twins:
    """Two graphs that give the same answer to every question that a run asked."""

    first: World
    second: World
    asked: Bools
    queries: int

    @property
    def differing_pairs(self) -> int:
        return int((self.first.similar() != self.second.similar()).sum()) // 2

    @property
    def forced_excess(self) -> int:
        """What any one clustering must cost above OPT, on one graph or the other.

        It is wrong about each differing pair in one of them, and neither OPT exceeds the planted cost.
        """
        planted = sum(cost(world.graph(), world.homes) for world in (self.first, self.second))
        return max(0, math.ceil((self.differing_pairs - planted) / 2))


def twins(name: str, algorithm: Algorithm, budget: int, seed: int) -> Twins:
    """Run an algorithm on a small graph of the family, then move nodes as far as its answers allow."""
    family = FAMILIES[name]
    graph, homes = family.plant(family.pictured_nodes, PICTURED_CLIQUES, 0)
    # Only its questions matter.
    finished = ScoredRun(graph, algorithm.settings(graph.n, budget=budget, seed=seed, time_limit=0))
    asked = np.zeros((graph.n, graph.n), dtype=bool)
    for event in finished.events:
        if isinstance(event, Asked):
            us, vs = asked_pairs(event)
            asked[us, vs] = asked[vs, us] = True

    attached = np.arange(graph.n) >= graph.n - family.pictured_attached
    first = World(homes, attached)
    pair = Twins(first, replace(first), asked, finished.queries)
    answers, random = first.similar()[asked], graph_random(seed)
    for group in _movable_groups(first, asked):
        for home in random.permutation(PICTURED_CLIQUES):
            moved = replace(pair, second=World(np.where(group, home, pair.second.homes), attached))
            # A move that only renames a clique, or undoes a difference, hides nothing.
            if moved.differing_pairs > pair.differing_pairs and np.array_equal(
                moved.second.similar()[asked], answers
            ):
                pair = moved
                break
    return pair


def _movable_groups(world: World, asked: Bools) -> Bools:
    """A row for each attached node, or else for each set of nodes that + answers tie together."""
    if world.attached.any():
        return np.eye(len(asked), dtype=bool)[world.attached]
    count, groups = connected_components(asked & world.similar())
    return np.asarray(groups == np.arange(count)[:, None])
