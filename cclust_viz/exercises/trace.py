"""The exercise `trace`: follow a run of ACC by hand, and count its queries and its cost."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.acc import ACC
from cclust_viz.exercises.answers import EXACT, Line, Marking, Number, Part, Slip
from cclust_viz.exercises.exercise import Exercise, Table, pick
from cclust_viz.exercises.pictures import (
    LETTERS,
    Pair,
    Picture,
    lettered,
    pairs_inside,
    shuffled_labels,
    some_of,
    word,
    words,
    words_by_cluster,
)
from cclust_viz.palette import BLUE, GREEN
from cclust_viz.runs.cost import mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.words import listed

_N = 12
_ALPHA = 0.5
# An instance first draws its queries and its cost, so that all their values are equally common. Each number
# of queries has the sizes of some cliques on which a run often asks so many.
_CLIQUES_BY_QUERIES = {
    21: (5, 3, 2, 2),
    22: (4, 4, 2, 2),
    23: (4, 3, 3, 2),
    24: (4, 3, 2, 2, 1),
    25: (3, 3, 3, 3),
    26: (3, 3, 2, 2, 2),
    27: (3, 3, 2, 2, 2),
    28: (3, 3, 2, 2, 2),
}
_COSTS = range(5, 14)


@dataclass(frozen=True)
class _Round:
    """One round of the run. `gone` holds the nodes that left before it, and `leaving` its cluster."""

    pivot: int
    sample: list[int]
    gone: list[int]
    leaving: list[int]

    @property
    def hits(self) -> bool:
        return len(self.leaving) > 1

    @property
    def others(self) -> int:
        return _N - len(self.gone) - 1

    @property
    def queries(self) -> int:
        return self.others if self.hits else len(self.sample)


def _is_usual(run: ScoredRun) -> bool:
    """Say whether a run has two or three hits and a miss that loses an edge, and ends at its round limit."""
    hits = sum(isinstance(event, ev.ClusterFormed) for event in run.events)
    stop = run.events[-1]
    assert isinstance(stop, ev.Stopped)
    return hits in (2, 3) and stop.reason == "round limit" and (run.blame or {})["missed sample"] > 0


def _with_cost(rng: np.random.Generator, run: ScoredRun, cost: int) -> ScoredRun:
    """Turn some pairs that the run never asks about into mistakes, to approach this cost.

    The run cannot notice that, so it stays the same. One of the pairs lies inside a cluster.
    """
    edges: set[Pair] = {(u, v) for u, v in run.graph.edges.tolist()}
    unasked = set(combinations(range(_N), 2))
    for event in run.events:
        if isinstance(event, ev.SampleQueried | ev.RestQueried):
            unasked -= {(min(event.pivot, v), max(event.pivot, v)) for v in event.nodes.tolist()}
    together = pairs_inside(run.labels)
    removed = some_of(rng, unasked & together, 1)
    added = some_of(rng, unasked - together - edges, cost - run.cost - 1)
    return ScoredRun(lettered(_N, edges ^ {*removed, *added}), run.settings)


@dataclass(frozen=True)
class Trace(Exercise):
    """A run of ACC in four rounds on twelve nodes, of which the student is given the random choices."""

    name = "trace"
    title = "Trace ACC by hand"
    terms = ("graph", "cost", "query", "rounding", "round", "rate", "sampling", "acc")
    proof = "misses"

    run: ScoredRun

    @classmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        queries, sizes = pick(rng, [*_CLIQUES_BY_QUERIES.items()])
        cost = pick(rng, _COSTS)
        while True:
            cliques = lettered(_N, pairs_inside(shuffled_labels(rng, sizes)))
            run = ScoredRun(cliques, ACC.settings(_N, alpha=_ALPHA, seed=int(rng.integers(2**31))))
            if run.queries == queries and run.cost < cost and _is_usual(run):
                changed = _with_cost(rng, run, cost)
                if changed.cost == cost:
                    return cls(changed)

    @cached_property
    def _rounds(self) -> list[_Round]:
        labels = self.run.labels
        samples = (event for event in self.run.events if isinstance(event, ev.SampleQueried))
        return [
            _Round(
                pivot=sample.pivot,
                sample=sorted(sample.nodes.tolist()),
                gone=np.flatnonzero(labels < done).tolist(),
                leaving=np.flatnonzero(labels == done).tolist(),
            )
            for done, sample in enumerate(samples)
        ]

    @property
    def _leftover(self) -> list[int]:
        """The nodes that remain when ACC stops."""
        return list(np.flatnonzero(self.run.labels >= len(self._rounds)).tolist())

    @cached_property
    def picture(self) -> Picture:
        return Picture.on_ring(self.run.graph)

    @property
    def givens(self) -> list[object]:
        return [self.run.graph.edges.tolist(), [(each.pivot, each.sample) for each in self._rounds]]

    @property
    def statement(self) -> list[str]:
        return [
            rf"Run ACC with $\alpha$ = {_ALPHA} on this graph of $n$ = {_N} nodes. A line joins each similar "
            "pair. The table gives the random choices of every round. ACC never asks about a pair twice."
        ]

    @property
    def summary(self) -> str:
        return rf"Run ACC with $\alpha$ = {_ALPHA}. Find its clusters, its number of queries and its cost."

    def _mistakes_at(self, leaving: list[int]) -> list[list[int]]:
        """Return the mistakes whose first node to leave is among these nodes."""
        wrong = mistakes(self.picture.adjacency, self.run.labels, np.array(leaving))
        return [*wrong["cut"].tolist(), *wrong["joined"].tolist()]

    @property
    def table(self) -> Table:
        rows = []
        for number, each in enumerate(self._rounds, 1):
            given = [str(number), LETTERS[each.pivot], " ".join(word(each.sample))]
            rows.append(
                [*given, word(each.leaving), str(each.queries), words(self._mistakes_at(each.leaving))]
            )
        alone = f"{' '.join(word(self._leftover))}, each alone"
        rows.append(["Stop", "", "", alone, "0", words(self._mistakes_at(self._leftover))])
        return Table(
            [
                "Round",
                "Pivot",
                "Sample",
                "Nodes that leave",
                "Queries",
                "Their mistakes, if not listed above",
            ],
            rows,
            given=3,
        )

    def _round_line(self, number: int, each: _Round) -> Line:
        neighbours = self.picture.neighbours(each.pivot, each.gone)
        found = [f"@{node}" for node in neighbours if node in each.sample]
        if each.hits:
            says = f"Round {number}: @{each.pivot} hits, and the cluster {word(each.leaving)} leaves."
            because = (
                f"The pivot is similar to {listed(found)} in its sample. So it asks about the rest too, and "
                "takes all its neighbours in the residual graph."
            )
        else:
            says = f"Round {number}: @{each.pivot} misses, and becomes a singleton."
            because = "The sample holds no neighbour of the pivot, so the pivot asks nothing more."
        caption = f"The pivot @{each.pivot} samples {len(each.sample)} of the {each.others} other nodes."
        caption += " A dotted line is the answer “dissimilar”."
        if each.gone:
            caption += " The pale nodes have left."
        asked = [(each.pivot, node) for node in each.sample]
        shown = {
            "nodes": {"pivot": np.array([each.pivot]), "gone": np.array(each.gone, dtype=int)},
            "highlights": [self.picture.highlight("sample", GREEN, nodes=each.sample, pairs=asked)],
        }
        return Line(says, because, 1, caption, shown)

    def _clusters_if_no_miss(self) -> list[str]:
        """Return the clusters that the same pivots form if each takes its neighbours, whatever its sample."""
        clusters = []
        gone: list[int] = []
        for each in self._rounds:
            if each.pivot not in gone:
                cluster = [each.pivot, *self.picture.neighbours(each.pivot, gone)]
                clusters.append(word(cluster))
                gone += cluster
        return clusters

    def _clusters_part(self) -> Marking:
        clusters = words_by_cluster(self.run.labels)
        sampled = [{each.pivot, *each.sample} & {*each.leaving} for each in self._rounds]
        stop = Line(
            f"ACC stops, and {listed([f'@{node}' for node in self._leftover], _N)} become singletons.",
            rf"ACC plays at most $R = \lceil f(n-1) \rceil$ rounds, which is {len(self._rounds)} here.",
            caption="Each square is a node that remains at the stop.",
            shown={
                "nodes": {
                    "alone": np.array(self._leftover),
                    "gone": np.flatnonzero(self.run.labels < len(self._rounds)),
                }
            },
        )
        return Marking(
            name="clusters",
            title="The clusters",
            asks="Which clusters does ACC return? You may leave out the singletons.",
            noun="cluster",
            nodes=self.picture.graph.nodes,
            sets=clusters,
            allowed=clusters,
            stray="ACC does not form the cluster {name}. A pivot that hits takes all its neighbours that "
            "have not left yet, and no other node.",
            hint="A cluster is missing. Each pivot that hits forms one.",
            slips=[
                Slip(
                    self._clusters_if_no_miss(),
                    "A pivot whose sample holds no neighbour becomes a singleton, even if it has neighbours "
                    "outside the sample.",
                ),
                Slip(
                    [*map(word, sampled)],
                    "After a hit, the pivot asks about the rest too. So its cluster also holds the "
                    "neighbours that were not in the sample.",
                ),
                Slip(
                    [*clusters, word(self._leftover)],
                    "The nodes that remain at the stop do not form a cluster. Each becomes a singleton.",
                ),
            ],
            working=[*(self._round_line(number, each) for number, each in enumerate(self._rounds, 1)), stop],
        )

    def _queries_part(self) -> Number:
        rounds = self._rounds
        queries = self.run.queries
        pivots = self.picture.highlight("pivots", BLUE, nodes=[each.pivot for each in rounds])
        return Number(
            name="queries",
            title="The queries",
            asks="How many queries does ACC ask in all?",
            value=queries,
            rounding=EXACT,
            hint="Count each round separately. A miss asks only about its sample. A hit asks about every "
            "other node of the residual graph.",
            slips=[
                Slip(
                    queries + sum(len(each.sample) for each in rounds if each.hits),
                    "You may have counted the sample twice. After a hit, the pivot asks only about the "
                    "nodes that were not in its sample.",
                ),
                Slip(
                    sum(each.others for each in rounds),
                    "You may have let every pivot ask about all other nodes. A pivot that misses asks only "
                    "about its sample.",
                ),
                Slip(
                    sum(len(each.sample) for each in rounds),
                    "You may have counted only the samples. A pivot that hits asks about the rest too.",
                ),
                Slip(
                    queries + sum(len(each.gone) for each in rounds if each.hits),
                    "You may have asked about nodes that have left. A pivot asks only about nodes of the "
                    "residual graph.",
                ),
            ],
            working=[
                Line(
                    f"The rounds ask {' + '.join(str(each.queries) for each in rounds)} = {queries} queries.",
                    "A miss asks only about its sample. A hit asks once about each of the $k-1$ other nodes "
                    "of the residual graph.",
                    marks=2,
                    caption=f"These are the {len(rounds)} pivots. Every query is about a pivot.",
                    shown={"highlights": [pivots]},
                )
            ],
        )

    def _cost_part(self) -> Number:
        wrong = mistakes(self.picture.adjacency, self.run.labels)
        cut = wrong["cut"]
        joined = wrong["joined"]
        cost = self.run.cost
        blame = self.run.blame or {}
        clusters = self.picture.coloured_clusters(self.run.labels)
        return Number(
            name="cost",
            title="The cost",
            asks="What is the cost of the clustering that ACC returns?",
            value=cost,
            rounding=EXACT,
            hint="Count the edges whose nodes are in different clusters, also those that ACC never asked "
            "about. Then add the dissimilar pairs inside the clusters.",
            slips=[
                Slip(
                    len(cut),
                    "You may have left out the dissimilar pairs inside a cluster. They are mistakes too.",
                ),
                Slip(
                    cost - blame["stop"],
                    "You may have left out the edges that remain at the stop. Their nodes become "
                    "singletons, so these edges are mistakes.",
                ),
                Slip(
                    cost - blame["missed sample"],
                    "You may have left out the edges of a pivot that missed. It becomes a singleton, so "
                    "these edges are mistakes.",
                ),
                Slip(
                    cost + len(cut),
                    "You may have counted each edge from both of its ends. A pair counts once.",
                ),
            ],
            working=[
                Line(
                    f"Similar, but apart: {words(cut.tolist())}.",
                    "Go through all the edges, and keep those whose nodes are in different clusters.",
                    caption="The dashed edges join different clusters. Uncoloured nodes are singletons.",
                    shown={"pairs": {"cut": cut}, "highlights": clusters},
                ),
                Line(
                    f"Dissimilar, but together: {words(joined.tolist())}.",
                    "Go through the pairs inside each cluster, and keep those that are not edges.",
                    caption="These are all the mistakes. A dotted pair is in one cluster, but is not "
                    "similar.",
                    shown={"pairs": wrong, "highlights": clusters},
                ),
                Line(f"The cost is {len(cut)} + {len(joined)} = {cost}.", "The cost counts both kinds."),
            ],
        )

    def make_parts(self) -> list[Part]:
        return [self._clusters_part(), self._queries_part(), self._cost_part()]
