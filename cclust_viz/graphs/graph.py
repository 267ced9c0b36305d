"""Define the graph type. Its edges are the similar pairs, and it is never stored as all n² pairs.

A node is a position from 0 to n − 1. A clustering is given as `labels`, with a cluster number for each node.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from cclust_viz.algorithms.oracle import Candidates, NeighboursOnDemand
from cclust_viz.arrays import Bools, Ints, members_by_label
from cclust_viz.errors import InputError
from cclust_viz.graphs.records import Records

if TYPE_CHECKING:
    import networkx as nx

MAX_NODES = 10_000_000
MAX_EDGES = 20_000_000


def check_edge_count(m: float) -> None:
    """Raise an error if a list of m edges would be too long to hold."""
    if m > MAX_EDGES:
        raise InputError(f"This needs a list of {m:,.0f} similar pairs; the limit is {MAX_EDGES:,}.")


class Graph(ABC):
    """A graph of n named nodes and m similar pairs."""

    m: int
    records: Records | None = None  # These are set if the graph was made from records.
    candidates: Candidates | None = None  # An oracle on a graph counts a question about any pair.

    def __init__(self, n: int, names: Sequence[str] | None) -> None:
        if n < 1:
            raise InputError("A graph needs at least one node.")
        self.n = n
        self._names = names

    @cached_property
    def nodes(self) -> list[str]:
        """The names of the nodes, which are 1 to n if none were given."""
        return [str(i + 1) for i in range(self.n)] if self._names is None else list(self._names)

    @property
    def is_large(self) -> bool:
        """Whether a picture of the graph, or a few runs on it, may take a second."""
        return self.n > 500 or self.m > 50_000

    @property
    @abstractmethod
    def edges(self) -> Ints:
        """An m × 2 array of node positions u < v, sorted."""

    @abstractmethod
    def similar_to(self, node: int, others: Ints) -> Bools:
        """Return for each of the other nodes whether it is similar to this node."""

    @abstractmethod
    def similar_nodes(self, node: int) -> Ints:
        """Return the nodes that are similar to this one."""

    @abstractmethod
    def degrees(self) -> Ints:
        """Return for each node how many nodes are similar to it."""

    @abstractmethod
    def _neighbours_of(self, node: int) -> Container[int]:
        """Return a set that answers quickly whether another node is similar to this one."""

    @cached_property
    def neighbours(self) -> NeighboursOnDemand:
        """Each node's set of similar nodes, built on first use, for asking about two different nodes."""
        return NeighboursOnDemand(self._neighbours_of)

    @abstractmethod
    def renamed(self, seed: int) -> "Graph":
        """Return a copy with shuffled nodes, numbered from 1 so that no name gives a cluster away."""

    @abstractmethod
    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        """Return for each i whether the nodes `us[i]` and `vs[i]` are similar."""

    @abstractmethod
    def edges_by_cluster(self, labels: Ints) -> tuple[Ints, Ints]:
        """Count for each label the edges inside its cluster, and those to clusters of a higher label."""

    @abstractmethod
    def edges_inside(self, labels: Ints) -> int:
        """Count the edges that have both ends in one cluster."""

    @abstractmethod
    def _content(self) -> Ints:
        """Return an array that determines the edges, for the fingerprint."""

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the edges, names and records. Different graphs differ in it, so it can key a cache."""
        names = list(self._names) if self._names else self._names
        described = ascii((type(self).__name__, self.n, names, self.records))
        return hashlib.sha256(described.encode() + self._content().tobytes()).hexdigest()

    def until_similar(self, us: Ints, vs: Ints) -> Bools:
        """Return the answers for these pairs, up to and including the first similar pair."""
        answers = self.similar_pairs(us, vs)
        return answers[: answers.argmax() + 1] if answers.any() else answers

    def later_neighbours(self) -> Iterator[Ints]:
        """Yield the edges one node at a time: for each node u, its neighbours v > u."""
        us, vs = self.edges.T
        return (vs[start:end] for start, end in pairwise(np.searchsorted(us, np.arange(self.n + 1)).tolist()))

    def adjacency(self) -> Bools:
        """Return the n × n matrix of similar pairs, for pictures and solvers of small graphs."""
        matrix = np.zeros((self.n, self.n), dtype=bool)
        us, vs = self.edges.T
        matrix[us, vs] = True
        matrix[vs, us] = True
        return matrix

    def names_by_cluster(self, labels: Ints) -> list[list[str]]:
        """Return a list of the members' names for each cluster."""
        names = self.nodes
        return [[names[node] for node in members.tolist()] for members in members_by_label(labels)]

    def to_networkx(self) -> "nx.Graph":
        """Return the graph as a networkx graph whose nodes are the names."""
        import networkx as nx

        names = self.nodes
        graph = nx.Graph()
        graph.add_nodes_from(names)
        graph.add_edges_from((names[u], names[v]) for u, v in self.edges.tolist())
        return graph

    def __getstate__(self) -> dict[str, object]:
        """Leave out of a pickle what can be computed again, which is four times as large as the rest."""
        derived = ("nodes", "edges", "neighbours", "_neighbour_lists", "_members", "_cliques")
        return {name: value for name, value in vars(self).copy().items() if name not in derived}

    def __repr__(self) -> str:
        return f"<Graph: {self.n:,} nodes, {self.m:,} similar pairs>"


class EdgeGraph(Graph):
    """Any graph, stored as its edges. Repeats and directions are merged, and loops are dropped."""

    def __init__(
        self, n: int, pairs: ArrayLike, names: Sequence[str] | None = None, records: Records | None = None
    ) -> None:
        super().__init__(n, names)
        self.records = records
        us, vs = np.asarray(pairs, dtype=np.int64).reshape(-1, 2).T
        keys = self._key(us, vs)[us != vs]
        keys.sort()
        self._keys: Ints = np.delete(keys, np.flatnonzero(keys[1:] == keys[:-1]))
        self.m = len(self._keys)

    def _key(self, us: Ints, vs: Ints) -> Ints:
        """Return each pair as the one number u·n + v, where u is its smaller end."""
        return np.minimum(us, vs) * self.n + np.maximum(us, vs)

    def _content(self) -> Ints:
        return self._keys

    @cached_property
    def edges(self) -> Ints:
        # The array is transposed, so that each column is contiguous for the gathers that score a clustering.
        ends = np.empty((2, self.m), dtype=np.int64)
        np.divmod(self._keys, self.n, out=(ends[0], ends[1]))
        return ends.T

    @cached_property
    def _neighbour_lists(self) -> tuple[list[int], Ints]:
        """Where each node's neighbours start in one long array, and that array."""
        us, vs = self.edges.T
        keys = np.concatenate([self._keys, vs * self.n + us])
        keys.sort()
        starts = np.searchsorted(keys, np.arange(self.n + 1) * self.n)
        return starts.tolist(), np.remainder(keys, self.n, out=keys)

    def similar_to(self, node: int, others: Ints) -> Bools:
        row = np.zeros(self.n, dtype=bool)
        row[self.similar_nodes(node)] = True
        return row[others]

    def similar_nodes(self, node: int) -> Ints:
        starts, targets = self._neighbour_lists
        return targets[starts[node] : starts[node + 1]]

    def _neighbours_of(self, node: int) -> Container[int]:
        return set(self.similar_nodes(node).tolist())

    def degrees(self) -> Ints:
        return np.bincount(self.edges.ravel("K"), minlength=self.n)

    def renamed(self, seed: int) -> Graph:
        order = np.random.default_rng(seed).permutation(self.n)
        records = self.records
        if records:
            texts = [records.texts[node] for node in order]
            truth = [records.truth[node] for node in order] if records.truth else None
            records = Records(texts, truth)
        return EdgeGraph(self.n, np.argsort(order)[self.edges], records=records)

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        keys = self._key(us, vs)
        return np.searchsorted(self._keys, keys, "right") > np.searchsorted(self._keys, keys, "left")

    def edges_by_cluster(self, labels: Ints) -> tuple[Ints, Ints]:
        first, second = labels[self.edges.T]
        inside = first == second
        count = labels.max() + 1
        return (
            np.bincount(first[inside], minlength=count),
            np.bincount(np.minimum(first, second)[~inside], minlength=count),
        )

    def edges_inside(self, labels: Ints) -> int:
        us, vs = self.edges.T
        return int(np.count_nonzero(labels[us] == labels[vs]))


class CliqueGraph(Graph):
    """A graph of disjoint cliques, stored as the number of each node's clique."""

    def __init__(self, clique_of: ArrayLike) -> None:
        self.clique_of: Ints = np.asarray(clique_of, dtype=np.int64)
        super().__init__(len(self.clique_of), None)
        sizes = np.bincount(self.clique_of)
        self.m = int(sizes @ (sizes - 1)) // 2

    def _content(self) -> Ints:
        return self.clique_of

    def _later_members(self) -> tuple[Ints, Ints, Ints]:
        """Return the nodes sorted by clique, and two arrays of positions in that order.

        For each node, they say where the later members of its clique start and end.
        """
        check_edge_count(self.m)
        order = np.argsort(self.clique_of, kind="stable")
        return order, np.argsort(order) + 1, np.cumsum(np.bincount(self.clique_of))[self.clique_of]

    @property
    def edges(self) -> Ints:
        order, starts, ends = self._later_members()
        counts = ends - starts
        # Each node u is repeated once for each later member of its clique. The second row first holds an
        # offset, then the place of that member in `order`, and at last the member itself.
        pairs = np.repeat([np.arange(self.n), ends - np.cumsum(counts)], counts, axis=1)
        pairs[1] += np.arange(self.m)
        pairs[1] = order[pairs[1]]
        return pairs.T

    def later_neighbours(self) -> Iterator[Ints]:
        order, starts, ends = self._later_members()
        return (order[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True))

    def adjacency(self) -> Bools:
        return (self.clique_of[:, None] == self.clique_of) & ~np.eye(self.n, dtype=bool)

    def similar_to(self, node: int, others: Ints) -> Bools:
        # `...` keeps the label an array, which NumPy compares faster than a scalar.
        return self.clique_of[others] == self.clique_of[node, ...]

    @cached_property
    def _members(self) -> tuple[Ints, Ints]:
        """The nodes clique by clique, and where each clique starts among them."""
        return np.argsort(self.clique_of, kind="stable"), np.cumsum(np.bincount(self.clique_of + 1))

    def similar_nodes(self, node: int) -> Ints:
        order, starts = self._members
        clique = self.clique_of[node]
        members = order[starts[clique] : starts[clique + 1]]
        return members[members != node]

    def degrees(self) -> Ints:
        return np.bincount(self.clique_of)[self.clique_of] - 1

    @cached_property
    def _cliques(self) -> dict[int, set[int]]:
        return {
            self.clique_of.item(nodes[0]): set(nodes.tolist()) for nodes in members_by_label(self.clique_of)
        }

    def _neighbours_of(self, node: int) -> Container[int]:
        return self._cliques[self.clique_of.item(node)]

    def renamed(self, seed: int) -> Graph:
        return CliqueGraph(self.clique_of[np.random.default_rng(seed).permutation(self.n)])

    def similar_pairs(self, us: Ints, vs: Ints) -> Bools:
        return self.clique_of[us] == self.clique_of[vs]

    def edges_by_cluster(self, labels: Ints) -> tuple[Ints, Ints]:
        count = int(labels.max()) + 1
        # A cell is the set of nodes that share both a clique and a cluster.
        cells, sizes = np.unique(self.clique_of * count + labels, return_counts=True)
        clique, cluster = np.divmod(cells, count)
        later_in_clique = np.cumsum(np.bincount(self.clique_of))[clique] - np.cumsum(sizes)
        inside, onward = np.zeros((2, count), dtype=np.int64)
        np.add.at(inside, cluster, sizes * (sizes - 1) // 2)
        np.add.at(onward, cluster, sizes * later_in_clique)
        return inside, onward

    def edges_inside(self, labels: Ints) -> int:
        _, sizes = np.unique(labels * self.n + self.clique_of, return_counts=True)
        return int(sizes @ (sizes - 1)) // 2
