"""One run of an algorithm, and its score on a graph.

An algorithm reports each thing that it does as an event. A follower is a function that is called with each
event while the run is under way.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import (
    Clustered,
    Event,
    PivotChosen,
    RunTagged,
    Stopped,
    final_labels,
    query_count,
)
from cclust_viz.algorithms.oracle import Oracle, Truth
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.accuracy import Accuracy
from cclust_viz.runs.cost import CAUSES, Ledger, cost
from cclust_viz.user_code.algorithm import needs_own_process
from cclust_viz.user_code.clusters import ClusterCollector, described, is_collection
from cclust_viz.user_code.process import run_in_own_process

Follower = Callable[[Event], object]

# If a run's events take more memory than this, they are dropped, and the run is repeated on demand.
# USERM's events always fit, which matters because its time limit makes it unrepeatable.
KEPT_BYTES = 20_000_000
# Upper bounds on the memory that events take.
_EVENT_BYTES = 300  # An event, and the headers of its arrays.
_QUESTION_BYTES = 17  # Two positions and an answer.
_NODE_BYTES = 8  # One position.
_EVENTS_THAT_LIST_NODES = (Stopped, RunTagged, Clustered)


def _events(settings: Settings, oracle: Oracle) -> Iterator[Event]:
    """Run the algorithm. One from a user's file runs in a process of its own, with a copy of the oracle."""
    if not needs_own_process(settings.algorithm):
        yield from settings.events(oracle)
        return
    for event in run_in_own_process(partial(_events, settings, oracle)):
        oracle.pay(query_count(event))
        yield event


class Trace:
    """One finished run of an algorithm: its labels, its question count and its events.

    `followers` see each event as it happens, which spares a long run its replay.
    """

    def __init__(self, truth: Truth, settings: Settings, followers: Sequence[Follower] = ()) -> None:
        self._truth = truth
        self.settings = settings
        self.algorithm = settings.algorithm.name
        self.alpha = settings.alpha
        self.seed = settings.seed
        self._kept_events: list[Event] = []
        oracle = Oracle(truth, settings.budget)
        self.labels = final_labels(truth.n, self._run_and_keep_events(oracle, followers))
        self.queries = oracle.queries

    def _run_and_keep_events(self, oracle: Oracle, followers: Sequence[Follower]) -> Iterator[Event]:
        """Yield the run's events. Show each to the followers, and keep them all if they fit in memory."""
        rounds = 0
        bytes_left = math.inf if self.settings.algorithm.is_own else KEPT_BYTES
        for event in _events(self.settings, oracle):
            if type(event) is PivotChosen:
                rounds += 1
            bytes_left -= _EVENT_BYTES
            if type(event) in _EVENTS_THAT_LIST_NODES:
                bytes_left -= _NODE_BYTES * oracle.n
            if _QUESTION_BYTES * oracle.queries <= bytes_left:
                self._kept_events.append(event)
            else:
                self._kept_events.clear()
            for follow in followers:
                follow(event)
            yield event
        self.proved = not isinstance(event, Clustered) or event.proved
        self._leftover = len(event.leftover) if isinstance(event, Stopped) else 0
        if steered := self.settings.steered:
            # A pivot for a round that never came steered nothing, so no title may name it.
            used = tuple((number, pivot) for number, pivot in steered if number <= rounds)
            self.settings = replace(self.settings, steered=used)

    def iter_events(self) -> Iterator[Event]:
        """Iterate over the run's events. If they were too many to keep, the run is made again."""
        if self._kept_events:
            return iter(self._kept_events)
        return self.settings.events(Oracle(self._truth, self.settings.budget))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """All events of the run, in order."""
        return tuple(self.iter_events())


class ScoredRun(Trace):
    """A run on a graph, with its score."""

    def __init__(self, graph: Graph, settings: Settings, followers: Sequence[Follower] = ()) -> None:
        super().__init__(graph, settings, followers)
        self.graph = graph
        self.cost = cost(graph, self.labels)

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The clusters, as lists of node names."""
        return self.graph.names_by_cluster(self.labels)

    @cached_property
    def ledger(self) -> Ledger:
        """The counts of right and wrong pairs for each cluster."""
        return Ledger.of(self.graph, self.labels, self._leftover)

    @property
    def blame(self) -> dict[str, int] | None:
        """The cost by cause, or None for an algorithm that does not work in rounds."""
        if not self.settings.algorithm.in_rounds:
            return None
        return dict(zip(CAUSES, self.ledger.blame(), strict=True))

    @cached_property
    def accuracy(self) -> Accuracy | None:
        """The comparison with the truth of the graph's records, or None if there is no truth."""
        return Accuracy.of(self.graph, self.labels)

    @property
    def precision(self) -> float | None:
        """The share of the joined pairs that truly match. None without a truth, or if none is joined."""
        return self.accuracy.precision if self.accuracy else None

    @property
    def recall(self) -> float | None:
        """The share of the true matches that are joined. None without a truth, or if it has no match."""
        return self.accuracy.recall if self.accuracy else None

    def __repr__(self) -> str:
        return f"<Run: {self.settings.title}, seed {self.seed}: cost {self.cost:,}, {self.queries:,} queries>"


def checked_graph(graph: object) -> Graph:
    """Return the argument if it is a graph, and otherwise raise an InputError that says what to do."""
    if callable(graph):
        raise InputError("The graph comes first, and then the algorithm.")
    if not isinstance(graph, Graph):
        raise InputError(
            f"Pass this {type(graph).__name__} to cv.load first, and use the graph that it returns."
        )
    return graph


def cost_of(graph: Graph, clusters: Iterable[Iterable[str]]) -> int:
    """Return the number of similar pairs that are apart plus dissimilar pairs that are together.

    A node that is in no cluster counts as a singleton.

    >>> cv.cost(cv.cliques([3, 2]), [["1", "2"], ["3", "4", "5"]])
    4
    """
    collector = ClusterCollector(checked_graph(graph).nodes)
    if not is_collection(clusters):
        raise InputError(f"clusters must be a list of lists of nodes, not {described(clusters)}.")
    for cluster in clusters:
        collector.add(cluster)
    return cost(graph, collector.labels())


def round_count(graph: Graph, settings: Settings) -> int:
    """Make a run, and return the number of its rounds."""
    return sum(isinstance(event, PivotChosen) for event in ScoredRun(graph, settings).iter_events())
