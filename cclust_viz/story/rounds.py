"""A run of pivots in the player: a step for each event."""

from dataclasses import replace
from typing import Any

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.arrays import Bools, Ints
from cclust_viz.runs.cost import STOP, mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story import narration
from cclust_viz.story.advice import advice
from cclust_viz.story.steps import Prediction, Story, answer_marks
from cclust_viz.words import distinct_short


class RoundsStory(Story):
    """The steps of a run that works in rounds, such as KwikCluster, ACC or ACCESS."""

    def tell(self, run: ScoredRun) -> None:
        """Add a step for the start, for each event and for the result."""
        self.labels = run.labels
        self.ledger = run.ledger
        self.names = distinct_short(run.graph.nodes)
        self.shuffling = np.random.default_rng(run.seed)
        self.marks: dict[str, Ints] = {}  # On the nodes of this round.
        self._step(narration.start(self.graph.n, self.graph.m), "start")
        for event in self.events:
            self.queries += ev.query_count(event)
            match event:
                case ev.PivotChosen(pivot, size):
                    self.round += 1
                    self.marks = {"pivot": np.array([pivot])}
                    steered = self.round in dict(self.settings.steered)
                    self._step(narration.pivot(self.round, self.names[pivot], size, steered), "pivot")
                case ev.SampleQueried() | ev.RestQueried():
                    self._ask(event)
                case ev.ClusterFormed() | ev.Singleton():
                    self._leave(event)
                case ev.ResidualProbed():
                    self._probe(event)
                case ev.Stopped():
                    self._stop(event)
        self.placed = len(self.ledger.cause)
        sentence = narration.result(run)
        wrong = mistakes(self.adjacency, run.labels)
        self.add(sentence, "clusters", pairs=wrong, cost=run.cost, blame=self.ledger.blame())
        self.steps[-1] = replace(self.steps[-1], advice=advice(run) or None)

    def causes(self) -> list[int]:
        """Return the causes of mistakes that can arise in this run, and any other cause that did."""
        sampled = "sample" in self.code
        # In the order of the causes: a bad triangle, a missed sample, the stop.
        possible = True, sampled, sampled or self.settings.budget is not None
        return [cause for cause, blamed in enumerate(self.ledger.blame()) if blamed or possible[cause]]

    def _step(self, sentence: str, *lines: str, **shown: Any) -> None:
        blame = self.ledger.blame(None if shown.get("cause") == STOP else self.placed)
        self.add(sentence, "residual", *lines, **{"nodes": self.marks, **shown}, cost=sum(blame), blame=blame)

    def _named(self, nodes: Ints) -> list[str]:
        return [self.names[node] for node in np.sort(nodes).tolist()]

    def _ask(self, event: ev.SampleQueried | ev.RestQueried) -> None:
        """Add the step in which the pivot is compared with its sample, or with the rest."""
        others = (self.labels >= self.placed) & (np.arange(self.graph.n) != event.pivot)
        neighbours = self.adjacency[event.pivot] & others
        hits = int(event.answers.sum())
        name = self.names[event.pivot]
        asked = len(event.nodes)
        other_count = int(others.sum())
        # The step before is the pivot's, or else its sample's.
        pairs = {f"earlier_{mark}": marked for mark, marked in self.steps[-1].pairs.items()}
        pairs |= answer_marks(*ev.asked_pairs(event), event.answers)
        similar = np.concatenate([marked[:, 1] for mark, marked in pairs.items() if mark.endswith("plus")])
        question: Prediction | None
        if isinstance(event, ev.SampleQueried):
            line = "sample"
            sentence, question = narration.sample(name, asked, other_count, int(neighbours.sum()), hits)
        else:
            line = "rest"
            sentence = narration.rest(name, asked, other_count, hits)
            question = self._who_joins(event, neighbours)
        self._step(sentence, line, nodes={**self.marks, "similar": similar}, pairs=pairs, question=question)

    def _who_joins(self, event: ev.RestQueried, neighbours: Bools) -> Prediction | None:
        """Make the question about which of the asked nodes joins the pivot."""
        near_a_member = np.any(self.adjacency[neighbours][:, event.nodes], axis=0)
        joining = self._named(event.nodes[event.answers])
        tempting = self._named(event.nodes[~event.answers & near_a_member])
        unrelated = self._named(event.nodes[~event.answers & ~near_a_member])
        question = narration.who_joins(self.names[event.pivot], joining, tempting, unrelated, self.shuffling)
        if not (question and self.graph.records):
            return question
        nodes = {self.names[node]: node for node in event.nodes.tolist()}
        offered = [option if option in nodes else option.removeprefix("node ") for option in question.options]
        return replace(question, nodes=[nodes[option] for option in offered])

    def _leave(self, event: ev.ClusterFormed | ev.Singleton) -> None:
        """Add the step in which the pivot leaves, with the mistakes that this makes."""
        wrong = mistakes(self.adjacency, self.labels, np.flatnonzero(self.labels == self.placed))
        name = self.names[event.pivot]
        cut = len(wrong["cut"])
        cause = int(self.ledger.cause[self.placed])
        self.placed += 1
        line = "singleton"
        sentence = narration.singleton(name, cut)
        if isinstance(event, ev.ClusterFormed):
            sentence = narration.cluster(name, self._named(event.joined), cut, len(wrong["joined"]))
        if isinstance(event, ev.ClusterFormed) or line not in self.code:
            line = "cluster"
        self._step(sentence, line, pairs=wrong, cause=cause)
        self.marks = {}

    def _probe(self, event: ev.ResidualProbed) -> None:
        nodes_left = int((self.labels >= self.placed).sum())
        edges_left = self.ledger.edges_left(self.placed)
        sentence, question = narration.probe(self.settings, event, nodes_left, edges_left, self.queries)
        answers = answer_marks(event.us, event.vs, event.answers)
        self._step(sentence, "probe", pairs=answers, question=question)

    def _stop(self, event: ev.Stopped) -> None:
        wrong = mistakes(self.adjacency, self.labels, event.leftover)
        sentence, question = narration.stop(self.settings, event, self.round, len(wrong["cut"]), self.queries)
        line = "loop" if event.reason in ("finished", "round limit") else event.reason
        shown = {"banner": narration.BANNERS[event.reason], "question": question, "cause": STOP}
        self._step(sentence, line, "end", nodes={"alone": event.leftover}, pairs=wrong, **shown)
