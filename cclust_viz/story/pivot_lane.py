"""Turn a pivot run's events into the player's steps."""

from dataclasses import replace
from typing import Any

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.rates import tolerance
from cclust_viz.arrays import Bools, Ints
from cclust_viz.runs.cost import STOP
from cclust_viz.runs.run import Run
from cclust_viz.story import narration, predictions
from cclust_viz.story.odds import query_limit
from cclust_viz.story.pseudocode import pseudocode
from cclust_viz.story.scene import Lane, Settlement, Step, questions_of
from cclust_viz.words import short


def pivot_lane(run: Run, watch: str = "") -> Lane:
    """`watch` tells the class what to look for, in the first step."""
    story = _Story(run)
    story.add(narration.start(run.graph.n, run.graph.m, watch), "start")
    for event in run.iter_events():
        story.tell(event)
    sizes = np.bincount(run.labels)
    summary = narration.result(
        int((sizes > 1).sum()), int((sizes == 1).sum()), run.queries, run.cost, run.graph.m
    )
    story.placed = len(sizes)
    story.add(summary, spread=True)
    return Lane(
        run.settings.title,
        list(story.code.values()),
        story.steps,
        [run.labels.tolist()],
        query_limit(run.graph.n, run.settings),
        story.settlements,
    )


class _Story:
    """The steps so far, and where the run stands."""

    def __init__(self, run: Run) -> None:
        self.run, self.ledger, self.n = run, run.ledger, run.graph.n
        self.names = [short(name) for name in run.graph.nodes]
        self.adjacency = run.graph.adjacency()
        self.code = pseudocode(self.n, run.settings)
        self.tolerated = tolerance(self.n, run.alpha, run.settings.stop_test)
        self.steps: list[Step] = []
        self.settlements: list[Settlement] = []
        self.queries = self.round = self.placed = 0
        self.shuffling = np.random.default_rng(run.seed)

    def add(self, sentence: str, *lines: str, **shown: Any) -> None:
        blame = self.ledger.blame(len(self.settlements))
        lit = tuple(index for index, name in enumerate(self.code) if name in lines)
        self.steps.append(
            Step(sentence, lit, self.queries, self.round, sum(blame), blame, placed=self.placed, **shown)
        )

    def tell(self, event: ev.Event) -> None:
        self.queries += ev.questions(event)
        match event:
            case ev.PivotChosen(pivot, residual_size):
                self.round += 1
                steered = self.round in dict(self.run.settings.steered)
                self.add(
                    narration.pivot(self.round, self.names[pivot], residual_size, steered),
                    "pivot",
                    pivot=pivot,
                )
            case ev.SampleQueried():
                self._sample(event)
            case ev.RestQueried():
                self._rest(event)
            case ev.ClusterFormed(pivot, joined):
                cut, wrongly_joined = self._settle(pivot)
                sentence = narration.cluster(self.names[pivot], self._named(joined), cut, wrongly_joined)
                self.add(sentence, "cluster", pivot=pivot)
            case ev.Singleton(pivot):
                missed, _ = self._settle(pivot)
                line = "singleton" if "singleton" in self.code else "cluster"
                self.add(narration.singleton(self.names[pivot], missed), line, pivot=pivot)
            case ev.ResidualProbed():
                self._probe(event)
            case ev.Stopped():
                self._stop(event)

    def _named(self, nodes: Ints) -> list[str]:
        return [self.names[node] for node in np.sort(nodes).tolist()]

    def _others(self, pivot: int) -> Bools:
        return (self.run.labels >= self.placed) & (np.arange(self.n) != pivot)

    def _settle(self, pivot: int) -> tuple[int, int]:
        label = self.placed
        self.settlements.append(Settlement(len(self.steps), int(self.ledger.cause[label]), pivot))
        self.placed += 1
        return int(self.ledger.cut[label]), int(self.ledger.joined[label])

    def _sample(self, event: ev.SampleQueried) -> None:
        others = self._others(event.pivot)
        hits = int(event.answers.sum())
        neighbours = int((self.adjacency[event.pivot] & others).sum())
        numbers = self.names[event.pivot], len(event.nodes), int(others.sum()), neighbours
        self.add(
            narration.sample(*numbers, hits),
            "sample",
            pivot=event.pivot,
            asked=questions_of(event, self.n),
            question=predictions.will_sample_hit(*numbers, hits > 0),
        )

    def _rest(self, event: ev.RestQueried) -> None:
        name, others = self.names[event.pivot], self._others(event.pivot)
        near_a_member = self.adjacency[self.adjacency[event.pivot] & others].any(axis=0)[event.nodes]
        kinds = event.answers, ~event.answers & near_a_member, ~event.answers & ~near_a_member
        joining, tempting, unrelated = (self._named(event.nodes[kind]) for kind in kinds)
        question = predictions.who_joins(name, joining, tempting, unrelated, self.shuffling)
        if question and self.run.graph.records:
            named = {self.names[node]: node for node in event.nodes.tolist()}
            offered = [
                option if option in named else option.removeprefix("node ") for option in question.options
            ]
            question = replace(question, nodes=[named[option] for option in offered])
        self.add(
            narration.rest(name, len(event.nodes), int(others.sum()), int(event.answers.sum())),
            "rest",
            pivot=event.pivot,
            asked=questions_of(event, self.n),
            question=question,
        )

    def _probe(self, event: ev.ResidualProbed) -> None:
        left = int((self.run.labels >= self.placed).sum()), self.ledger.edges_left(self.placed)
        found = bool(event.answers[-1])
        decided = found or len(event.answers) == event.allowed
        question = predictions.will_probe_stop(*left, event.allowed, not found) if decided else None
        self.add(narration.probe(event, *left), "probe", asked=questions_of(event, self.n), question=question)

    def _stop(self, event: ev.Stopped) -> None:
        unspent = (self.run.settings.budget or 0) - self.queries
        sentence = narration.stop(
            event, self.round, self.ledger.edges_left(self.placed), self.tolerated, unspent
        )
        self.settlements += [Settlement(len(self.steps), STOP, node) for node in event.leftover.tolist()]
        by_size = event.reason == "size test"
        self.add(
            sentence,
            "loop" if event.reason in ("finished", "round limit") else event.reason,
            "end",
            banner=narration.BANNERS[event.reason],
            gives_up=True,
            question=predictions.will_size_test_stop(len(event.leftover), self.tolerated)
            if by_size
            else None,
        )
