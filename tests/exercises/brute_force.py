"""Solve each kind of exercise by brute force, from what a student is shown. Nothing here uses the package.

A solver takes a `Sheet`, and returns an answer for each part: a number, or the list of all right markings.
"""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from statistics import mean
from typing import NamedTuple


class Sheet(NamedTuple):
    """A question's text with its parts, its picture's nodes and edges, and the given cells of its table."""

    text: str
    nodes: list
    edges: set
    table: list

    def similar(self, u, v):
        return frozenset((u, v)) in self.edges

    def number(self, before):
        """The number that follows these words."""
        return float(re.search(re.escape(before) + r" ?([\d,]*\.?\d+)", self.text)[1].replace(",", ""))

    def cost(self, clusters):
        together = {frozenset(pair) for cluster in clusters for pair in combinations(cluster, 2)}
        return len(together ^ self.edges)

    def bad_triangles(self):
        triples = combinations(self.nodes, 3)
        return ["".join(t) for t in triples if sum(self.similar(*pair) for pair in combinations(t, 2)) == 2]


def sheet_of(exercise):
    nodes = exercise.picture.graph.nodes if exercise.picture else []
    edges = exercise.picture.graph.edges.tolist() if exercise.picture else []
    text = " ".join([*exercise.statement, *(part.asks for part in exercise.parts.values())])
    text = re.sub(r"@(\d+)", lambda node: nodes[int(node[1])], text)
    table = exercise.table and exercise.table.givens_only()
    rows = [table.head, *table.rows] if table else []
    return Sheet(text, nodes, {frozenset((nodes[u], nodes[v])) for u, v in edges}, rows)


def marking(sets):
    return sorted("".join(sorted(members)) for members in sets if len(members) > 1)


def trace(sheet):
    alpha = sheet.number(r"$\alpha$ =")
    left = set(sheet.nodes)
    asked = set()
    clusters = []
    assert len(sheet.table[1:]) == math.ceil((len(left) - 1) ** alpha)
    for _, pivot, sample in sheet.table[1:]:
        left.remove(pivot)
        targets = set(sample.split())
        assert targets <= left
        assert len(targets) == math.ceil(len(left) ** alpha)
        if any(sheet.similar(pivot, node) for node in targets):
            targets = set(left)
        asked |= {(pivot, node) for node in targets}
        clusters.append({pivot} | {node for node in targets if sheet.similar(pivot, node)})
        left -= clusters[-1]
    return [[marking(clusters)], len(asked), sheet.cost(clusters)]


def miss(sheet):
    size = math.ceil((len(sheet.nodes) - 1) ** sheet.number(r"$\alpha$ ="))

    def chance_and_loss(pivot):
        answers = [sheet.similar(pivot, node) for node in sheet.nodes if node != pivot]
        misses = [not any(sample) for sample in combinations(answers, size)]
        chance = Fraction(sum(misses), len(misses))
        return chance, chance * sum(answers)

    chance, loss = chance_and_loss(re.search(r"the pivot is (\w),", sheet.text)[1])
    return [chance, loss, mean(chance_and_loss(pivot)[1] for pivot in sheet.nodes)]


def _clusterings_within(sheet, limit, clusters=(), cost=0):
    """Yield every clustering of cost at most `limit`. A node at a time joins a cluster, or starts one."""
    placed = "".join(clusters)
    if len(placed) == len(sheet.nodes):
        yield clusters
        return
    node = sheet.nodes[len(placed)]
    for home in [*clusters, ""]:
        added = sum(sheet.similar(node, other) != (other in home) for other in placed)
        if cost + added <= limit:
            rest = [cluster for cluster in clusters if cluster != home]
            yield from _clusterings_within(sheet, limit, (*rest, home + node), cost + added)


def _packings(triangles, count):
    """Yield every choice of so many triangles in which no pair occurs twice."""
    if count == 0:
        yield []
        return
    for position, first in enumerate(triangles):
        pairs = set(combinations(first, 2))
        later = [other for other in triangles[position + 1 :] if pairs.isdisjoint(combinations(other, 2))]
        yield from ([first, *rest] for rest in _packings(later, count - 1))


def opt(sheet):
    limit = 0
    while not (optima := list(_clusterings_within(sheet, limit))):
        limit += 1
    return [[*map(marking, optima)], limit, list(_packings(sheet.bad_triangles(), limit))]


def loads(sheet):
    """Run KwikCluster on every order of the nodes. The load is the chance of a mistake on the pair."""
    triangles = sheet.bad_triangles()
    pair = set(re.search(r"load of the pair (\w\w)\.", sheet.text)[1])

    @cache
    def outcome(order):
        """The triangles whose corner is a pivot while they are whole, and the clusters."""
        if not order:
            return [], []
        cluster = [node for node in order if node == order[0] or sheet.similar(order[0], node)]
        charged, clusters = outcome(tuple(node for node in order if node not in cluster))
        return [*charged, *(t for t in triangles if order[0] in t and set(t) <= set(order))], [
            *clusters,
            cluster,
        ]

    runs = [outcome(order) for order in permutations(sheet.nodes)]
    chances = {t: Fraction(sum(t in charged for charged, _ in runs), len(runs)) for t in triangles}
    given = dict(re.findall(r"p\((\w{3})\) = ([\d/]+)", sheet.text))
    asked = re.search(r"for \$t\$ = (\w+)\.", sheet.text)[1]
    assert given == {t: str(chance) for t, chance in chances.items() if t != asked}
    wrong = [any(pair <= set(each) for each in clusters) != sheet.similar(*pair) for _, clusters in runs]
    return [chances[asked], mean(wrong), mean(sheet.cost(clusters) for _, clusters in runs)]


def rounds(sheet):
    def cluster(pivot, left):
        return {node for node in left if node == pivot or sheet.similar(pivot, node)}

    def removed(left):
        return mean(len(cluster(pivot, left)) for pivot in left)

    everyone = set(sheet.nodes)
    after = everyone - cluster(re.search(r"first pivot is (\w)\.", sheet.text)[1], everyone)
    n = int(sheet.number("any graph of $n$ ="))
    r = int(sheet.number("first $r$ ="))
    # Search for the most edges that can be left, if r rounds of 2m/n nodes each must fit into n nodes.
    low, high = 0, n * n
    for _ in range(60):
        m = (low + high) / 2
        low, high = (m, high) if sum([2 * m / n] * r) <= n else (low, m)
    return [removed(everyone), removed(after), low]


def stop(sheet):
    n, k, m = (sheet.number(f"${symbol}$ =") for symbol in "nkm")
    pairs = sum(range(int(k)))

    def test_with(caution):
        tolerance = n * n / caution / math.exp(sheet.number(r"$\alpha$ =") * math.log(n))
        assert pairs > 2 * tolerance
        probes = 0
        all_fail = Fraction(1)
        while probes * tolerance < pairs:
            probes += 1
            all_fail *= Fraction(pairs - int(m), pairs)
        return [tolerance, probes, all_fail]

    return [*test_with(math.log(n)), test_with(1)[-1]]


def budget(sheet):
    n = sheet.number("$n$ =")
    factor = sheet.number(r"\OPT +")

    def guarantee(alpha):
        return 3 * sheet.number(r"$\OPT$ =") + factor * n**2 / n**alpha + n / math.e

    def query_bound(alpha):
        return n * math.ceil(n**alpha)

    def edge_of(holds):
        """The two values of α between which a condition stops holding."""
        low, high = 0, 1
        for _ in range(50):
            alpha = (low + high) / 2
            low, high = (alpha, high) if holds(alpha) else (low, alpha)
        return low, high

    largest, _ = edge_of(lambda alpha: query_bound(alpha) <= sheet.number("$Q$ ="))
    _, least = edge_of(lambda alpha: guarantee(alpha) > sheet.number("to give at most"))
    return [largest, guarantee(largest), query_bound(least)]


def twins(sheet):
    cliques, similar, dissimilar, output = (
        re.search(f"{before} ([A-Z]+(?:, [A-Z]+)*)", sheet.text)[1].split(", ")
        for before in ("disjoint cliques", "“similar”:", "“dissimilar”:", "returns the clusters")
    )
    assert sheet.cost(cliques) == 0
    found = []
    for first, second in combinations(cliques, 2):
        twin = sheet._replace(edges=sheet.edges | {*map(frozenset, combinations(first + second, 2))})
        if all(
            graph.similar(*pair) == (pair in similar)
            for pair in similar + dissimilar
            for graph in (sheet, twin)
        ):
            found.append((twin, first + second))
    ((twin, clique),) = found
    # No clustering beats deciding each pair by itself, and the first graph's cliques do as well as that.
    pairs = list(combinations(sheet.nodes, 2))
    least = sum(
        min((sheet.similar(*p) != said) + (twin.similar(*p) != said) for said in (True, False)) for p in pairs
    )
    assert sheet.cost(cliques) + twin.cost(cliques) == least
    return [[marking([clique])], twin.cost(output), least / 2]
