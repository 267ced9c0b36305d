"""The pivot algorithms on tiny graphs, by going through every random choice. This uses none of the package.

A graph is a tuple with each node's set of neighbours.
"""

import math
from collections import Counter
from functools import cache
from itertools import combinations

import networkx as nx

from tests.partitions import all_partitions


@cache
def all_graphs(most_nodes):
    """Every graph of 2 to `most_nodes` nodes, once for each shape."""
    shapes = (graph for graph in nx.graph_atlas_g()[:209] if 2 <= len(graph) <= most_nodes)
    return [tuple(frozenset(shape[node]) for node in shape) for shape in shapes]


def edges(graph, nodes):
    return [(u, v) for u, v in combinations(sorted(nodes), 2) if v in graph[u]]


def bad_triangles(graph, nodes):
    return [triple for triple in combinations(sorted(nodes), 3) if len(edges(graph, triple)) == 2]


@cache
def mistakes_of_an_optimum(graph):
    pairs = list(combinations(range(len(graph)), 2))
    partitions = all_partitions(len(graph)).tolist()
    return min(
        ([(u, v) for u, v in pairs if (row[u] == row[v]) != (v in graph[u])] for row in partitions), key=len
    )


def sample_size(k, alpha):
    return math.ceil((k - 1) ** alpha - 1e-9)


@cache
def hit_chance(k, degree, alpha):
    samples = list(combinations(range(k - 1), sample_size(k, alpha)))
    return sum(min(sample) < degree for sample in samples) / len(samples)


def outcomes(graph, nodes, alpha):
    """Yield each outcome of a round: its probability, its pivot, and the neighbours that the pivot takes."""
    for pivot in nodes:
        neighbours = graph[pivot] & nodes
        hit = hit_chance(len(nodes), len(neighbours), alpha)
        for chance, taken in ((hit, neighbours), (1 - hit, frozenset())):
            if chance:
                yield chance / len(nodes), pivot, taken


def residuals(graph, alpha, rounds, plays=lambda nodes: 1):
    """Return the probability of each residual graph after 0, 1, …, `rounds` rounds.

    `plays` gives the probability that a round follows a residual graph. Runs that have ended are left out.
    """
    history = [Counter({frozenset(range(len(graph))): 1})]
    for _ in range(rounds):
        after = Counter()
        for nodes, reached in history[-1].items():
            for chance, pivot, taken in outcomes(graph, nodes, alpha):
                remaining = nodes - taken - {pivot}
                if len(remaining) > 1:
                    after[remaining] += reached * plays(nodes) * chance
        history.append(after)
    return history


def new_mistakes(graph, nodes, pivot, taken):
    """Return the pairs that a round gets wrong."""
    cluster = taken | {pivot}
    touched = (pair for pair in combinations(sorted(nodes), 2) if cluster.intersection(pair))
    return [(u, v) for u, v in touched if (u in cluster and v in cluster) != (v in graph[u])]


def expected(distribution, quantity):
    return sum(chance * quantity(nodes) for nodes, chance in distribution.items())


class Access:
    """ACCESS's two tests on one graph."""

    def __init__(self, graph, alpha, careful):
        n = len(graph)
        self.graph = graph
        self.caution = max(1, math.log(n)) if careful else 1
        self.tolerance = n**2 / (self.caution * n**alpha)
        self.tested = sum(residuals(graph, alpha, n, self.plays), Counter())

    def probes(self, nodes):
        pairs = math.comb(len(nodes), 2)
        return math.ceil(pairs / self.tolerance - 1e-9) if pairs > 2 * self.tolerance + 1e-9 else 0

    def share(self, nodes):
        return len(edges(self.graph, nodes)) / math.comb(len(nodes), 2)

    def plays(self, nodes):
        return 1 - (1 - self.share(nodes)) ** self.probes(nodes)

    @property
    def played(self):
        """The probability that each residual graph has a round."""
        return {nodes: reached * self.plays(nodes) for nodes, reached in self.tested.items()}

    @property
    def stopped(self):
        """The probability of a stop at each residual graph."""
        return {nodes: reached * (1 - self.plays(nodes)) for nodes, reached in self.tested.items()}


def runs_in_order(graph, order, alpha, rounds):
    """Yield each run whose pivots follow the order: its probability, its rounds, and the remaining nodes.

    A round is its pivot, that pivot's neighbours, and those of them that it takes.
    """
    if len(order) < 2 or rounds == 0:
        yield 1, [], order
        return
    pivot = order[0]
    neighbours = graph[pivot].intersection(order)
    hit = hit_chance(len(order), len(neighbours), alpha)
    for chance, taken in ((hit, neighbours), (1 - hit, frozenset())):
        if chance:
            rest = [node for node in order[1:] if node not in taken]
            for later_chance, later, remaining in runs_in_order(graph, rest, alpha, rounds - 1):
                yield chance * later_chance, [(pivot, neighbours, taken), *later], remaining
