"""Run an algorithm: on a graph, which can be scored, or on a user's own costly function."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from cclust_viz.algorithms.events import Clustered, Event, final_labels
from cclust_viz.algorithms.oracle import CostlyTruth, Oracle, Truth
from cclust_viz.algorithms.settings import PIVOT_ALGORITHMS, Settings
from cclust_viz.analysis.cost import CAUSES, Ledger, cost
from cclust_viz.arrays import members_by_label
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.graph import Graph

Item = TypeVar("Item")

# A longer trace is not kept but replayed on demand, so memory follows n and not the questions asked.
_KEPT_QUESTIONS = 1_000_000


class Trace:
    """One finished run of an algorithm: its labels, its question count and its events."""

    def __init__(self, truth: Truth, settings: Settings) -> None:
        self._truth = truth
        self.settings = settings
        self.algorithm, self.alpha, self.seed = settings.algorithm, settings.alpha, settings.seed
        self._kept: list[Event] = []
        oracle = Oracle(truth, settings.budget)
        self.labels = final_labels(truth.n, self._keeping(oracle))
        self.queries = oracle.queries

    def _keeping(self, oracle: Oracle) -> Iterator[Event]:
        for event in self.settings.events(oracle):
            if oracle.queries <= _KEPT_QUESTIONS:
                self._kept.append(event)
            yield event
        self.proved = not isinstance(event, Clustered) or event.proved

    def iter_events(self) -> Iterator[Event]:
        if self.queries <= _KEPT_QUESTIONS:
            return iter(self._kept)
        return self.settings.events(Oracle(self._truth, self.settings.budget))

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(self.iter_events())


class Run(Trace):
    """A run on a graph, with its score."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        self.graph = graph
        self.cost = cost(graph, self.labels)

    @cached_property
    def clusters(self) -> list[list[str]]:
        return self.graph.names_by_cluster(self.labels)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger.of(self.graph, self.labels, self.iter_events())

    @property
    def blame(self) -> dict[str, int] | None:
        """The cost by cause. ACR and USERM have none."""
        if self.algorithm not in PIVOT_ALGORITHMS:
            return None
        return dict(zip(CAUSES, self.ledger.blame(), strict=True))

    def to_html(self, title: str = "", credit: str = "") -> str:
        """The player for this run, as one page that works offline."""
        from cclust_viz.views.offline import offline_html
        from cclust_viz.views.run_scene import scene_of

        return offline_html(scene_of(self, title, credit).to_json(), title or self.settings.title)

    def _repr_html_(self) -> str | None:
        """A notebook shows the player, or the plain text for a run that is too large for it."""
        from cclust_viz.views.offline import notebook_html

        try:
            return notebook_html(self.to_html())
        except InputError:
            return None

    def __repr__(self) -> str:
        return f"<Run: {self.settings.title}, seed {self.seed}: cost {self.cost:,}, {self.queries:,} queries>"


class Clustering(Trace, Generic[Item]):
    """A run on a user's function. It has no cost: scoring would ask about every pair."""

    def __init__(self, items: list[Item], truth: CostlyTruth, settings: Settings) -> None:
        super().__init__(truth, settings)
        self.clusters = [[items[node] for node in members] for members in members_by_label(self.labels)]
        self.calls = len(truth.answers)

    def __repr__(self) -> str:
        return f"<Clustering: {len(self.clusters):,} clusters, {self.queries:,} queries>"


def checked_graph(graph: object) -> Graph:
    if not isinstance(graph, Graph):
        raise InputError(
            f"Pass this {type(graph).__name__} to cv.load first, and use the graph that it returns."
        )
    return graph


def run(graph: Graph, algorithm: str = "acc", **options: Any) -> Run:
    """Options: alpha, seed, budget, stop_test (ACCESS), repetitions (ACR), time_limit (USERM)."""
    return Run(graph, Settings.checked(checked_graph(graph).n, algorithm, **options))


def cluster(
    items: Iterable[Item],
    similar: Callable[[Item, Item], bool],
    algorithm: str = "kwikcluster",
    **options: Any,
) -> Clustering[Item]:
    """Cluster items by `similar`, calling it once at most for a pair. Takes the options of `run`."""
    if hasattr(items, "columns"):
        raise InputError(
            'A table would be read as its column names. Pass its rows: table.to_dict("records").'
        )
    listed = list(items)
    if not listed:
        raise InputError("There are no items to cluster.")

    def answer(u: int, v: int) -> bool:
        reply: object = similar(listed[u], listed[v])
        # A score such as 0.2, or the text "no", would silently count as similar.
        if not isinstance(reply, int | np.integer | np.bool_) or reply not in (0, 1):
            raise InputError(f"similar(a, b) must return True or False, not {quoted(repr(reply))}.")
        return bool(reply)

    settings = Settings.checked(len(listed), algorithm, **options)
    return Clustering(listed, CostlyTruth(len(listed), answer), settings)
