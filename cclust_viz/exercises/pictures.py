"""The small graphs of the exercises: their nodes' names, their places, and the marks of a solution."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints, members_by_label
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.palette import BLUE, GREEN, PURPLE
from cclust_viz.story.argument import highlight_on
from cclust_viz.story.layout import ring
from cclust_viz.story.steps import Highlight

Pair = tuple[int, int]

LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # In handwriting, I and O look like digits.
_CLUSTER_COLOURS = (BLUE, GREEN, PURPLE)
_NODE_GAP = 0.42  # The distance between neighbours on a group's ring, if the groups stand on the unit circle.


def word(nodes: Iterable[int]) -> str:
    """Write a set of nodes as one sorted word, such as “ABC”."""
    return "".join(LETTERS[node] for node in sorted(nodes))


def words(sets: Iterable[Iterable[int]]) -> str:
    """Write some sets of nodes in order, such as “AB, CD”. Write “none” if there is no set."""
    return ", ".join(sorted(map(word, sets))) or "none"


def words_by_cluster(labels: Ints) -> list[str]:
    """Return a word for each cluster of a clustering, in order."""
    return sorted(word(members) for members in members_by_label(labels) if len(members))


def shuffled_labels(rng: np.random.Generator, sizes: Sequence[int]) -> Ints:
    """Deal the nodes at random into groups of these sizes, and return each node's group."""
    return rng.permutation(np.repeat(range(len(sizes)), sizes))


def pairs_inside(labels: Ints) -> set[Pair]:
    """Return the pairs whose nodes have the same label. These are the edges, if the groups are cliques."""
    label_of = labels.tolist()
    return {(u, v) for u, v in combinations(range(len(labels)), 2) if label_of[u] == label_of[v]}


def some_of(rng: np.random.Generator, pairs: Iterable[Pair], count: int) -> list[Pair]:
    """Return so many different pairs, chosen at random among these."""
    ordered = sorted(pairs)
    return [ordered[position] for position in rng.permutation(len(ordered))[:count]]


def lettered(n: int, edges: Iterable[Pair]) -> EdgeGraph:
    """Return the graph with these edges whose nodes are called A, B, C and so on."""
    return EdgeGraph(n, sorted(edges), list(LETTERS[:n]))


@dataclass(frozen=True)
class Picture:
    """A graph, and the place of each node in the unit square.

    `is_listed` says that a sheet should also list each node's neighbours, since the lines cross.
    """

    graph: Graph
    places: Floats
    is_listed: bool = False

    @classmethod
    def on_ring(cls, graph: Graph) -> "Picture":
        """Put the nodes on one ring, which hints at no clustering."""
        return cls(graph, (ring(graph.n) + 1) / 2, is_listed=True)

    @classmethod
    def in_groups(cls, graph: Graph, labels: Ints) -> "Picture":
        """Put each group, which has at least two nodes, on a small ring of its own."""
        groups = members_by_label(labels)
        places = np.zeros((graph.n, 2))
        for members, centre in zip(groups, ring(len(groups)), strict=True):
            radius = _NODE_GAP / (2 * np.sin(np.pi / len(members)))
            places[members] = centre + radius * ring(len(members))
        return cls(graph, (places - places.min(axis=0)) / np.ptp(places, axis=0))

    @cached_property
    def adjacency(self) -> Bools:
        """The matrix of similar pairs."""
        return self.graph.adjacency()

    def neighbours(self, node: int, gone: Iterable[int] = ()) -> list[int]:
        """Return a node's neighbours, without the nodes that are `gone`."""
        return sorted(set(np.flatnonzero(self.adjacency[node]).tolist()) - set(gone))

    def neighbours_html(self) -> str:
        """Return the list of each node's neighbours as HTML."""
        lists = (" ".join(word(self.neighbours(node))) or "none" for node in range(self.graph.n))
        items = (f"<li><b>{name}:</b> {text}</li>" for name, text in zip(LETTERS, lists, strict=False))
        return f"<p>The neighbours of each node:</p><ul>{''.join(items)}</ul>"

    def highlight(self, label: str, colour: str, **marked: Any) -> Highlight:
        """Return a highlight of some `nodes`, `pairs` and `triangles`."""
        return highlight_on(self.adjacency, label, colour, **marked)

    def coloured_clusters(self, labels: Ints) -> list[Highlight]:
        """Return a highlight of the nodes of each cluster but the singletons. There may be up to three."""
        clusters = [members.tolist() for members in members_by_label(labels) if len(members) > 1]
        return [
            self.highlight(word(members), _CLUSTER_COLOURS[position], nodes=members)
            for position, members in enumerate(clusters)
        ]
