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
        self._step(narration.start(self.settings, self.graph.m), "start")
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
        can_miss = "sample" in self.code
        can_stop_early = can_miss or self.settings.budget is not None
        # In the order of the causes: a bad triangle, a missed sample, the stop.
        possible = [True, can_miss, can_stop_early]
        return [cause for cause, blamed in enumerate(self.ledger.blame()) if blamed or possible[cause]]

    def _step(self, sentence: str, *lines: str, **shown: Any) -> None:
        """Add a step with the cost so far. It has this round's marks on nodes, unless `shown` has others."""
        is_stop = shown.get("cause") == STOP
        blame = self.ledger.blame() if is_stop else self.ledger.blame(self.placed)
        shown.setdefault("nodes", self.marks)
        self.add(sentence, "residual", *lines, cost=sum(blame), blame=blame, **shown)

    def _named(self, nodes: Ints) -> list[str]:
        """Return the names of these nodes, in the graph's order."""
        return [self.names[node] for node in np.sort(nodes).tolist()]

    def _ask(self, event: ev.SampleQueried | ev.RestQueried) -> None:
        """Add the step in which the pivot is compared with its sample, or with the rest."""
        others = self.labels >= self.placed  # These nodes are still in the residual graph.
        others[event.pivot] = False
        neighbours = self.adjacency[event.pivot] & others
        hits = int(event.answers.sum())
        name = self.names[event.pivot]
        asked = len(event.nodes)
        other_count = int(others.sum())
        # The step before is the pivot's, or else its sample's.
        pairs = {f"earlier_{mark}": marked for mark, marked in self.steps[-1].pairs.items()}
        pairs |= answer_marks(*ev.asked_pairs(event), event.answers)
        plus_pairs = [marked for mark, marked in pairs.items() if mark.endswith("plus")]
        similar = np.concatenate(plus_pairs)[:, 1]  # The pivot is the first node of each pair.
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
        node_by_name = {self.names[node]: node for node in event.nodes.tolist()}
        nodes = []
        for option in question.options:
            name = option if option in node_by_name else option.removeprefix("node ")
            nodes.append(node_by_name[name])
        return replace(question, nodes=nodes)

    def _leave(self, event: ev.ClusterFormed | ev.Singleton) -> None:
        """Add the step in which the pivot leaves, with the mistakes that this makes."""
        leaving = np.flatnonzero(self.labels == self.placed)
        wrong = mistakes(self.adjacency, self.labels, leaving)
        name = self.names[event.pivot]
        cut = len(wrong["cut"])
        cause = int(self.ledger.cause[self.placed])
        self.placed += 1
        if isinstance(event, ev.ClusterFormed):
            sentence = narration.cluster(name, self._named(event.joined), cut, len(wrong["joined"]))
            line = "cluster"
        else:
            sentence = narration.singleton(name, cut)
            line = "singleton" if "singleton" in self.code else "cluster"
        self._step(sentence, line, pairs=wrong, cause=cause)
        self.marks = {}

    def _probe(self, event: ev.ResidualProbed) -> None:
        """Add the step in which the algorithm asks about random pairs, to decide whether to stop."""
        nodes_left = int((self.labels >= self.placed).sum())
        edges_left = self.ledger.edges_left(self.placed)
        sentence, question = narration.probe(self.settings, event, nodes_left, edges_left, self.queries)
        answers = answer_marks(event.us, event.vs, event.answers)
        self._step(sentence, "probe", pairs=answers, question=question)

    def _stop(self, event: ev.Stopped) -> None:
        """Add the step in which the run stops, and the nodes that are left become singletons."""
        wrong = mistakes(self.adjacency, self.labels, event.leftover)
        sentence, question = narration.stop(self.settings, event, self.round, len(wrong["cut"]), self.queries)
        line = "loop" if event.reason in ("finished", "round limit") else event.reason
        shown = {"banner": narration.BANNERS[event.reason], "question": question, "cause": STOP}
        self._step(sentence, line, "end", nodes={"alone": event.leftover}, pairs=wrong, **shown)
