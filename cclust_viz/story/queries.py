"""The player's steps for a run of which nothing is assumed: a user's algorithm, or `cv.cluster`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.arrays import Bools, Ints
from cclust_viz.runs.cost import UNBLAMED, mistakes
from cclust_viz.runs.run import ScoredRun, Trace
from cclust_viz.story import narration
from cclust_viz.story.names import node_list
from cclust_viz.story.steps import Story, answer_marks
from cclust_viz.words import clusters_and_singletons, counted, distinct_short

MOST_STEPS = 20_000
_NO_LINE = "0"  # The line number of an event that no single line of the user's code made.
_LINES = {
    ev.SampleQueried: "sample",
    ev.RestQueried: "rest",
    ev.ResidualProbed: "probe",
    ev.PairsSampled: "ask",
}


def _group_starts(event: ev.PairsAsked) -> Iterator[int]:
    """Yield the position at which each group of queries starts.

    A group holds consecutive queries that come from one line of the user's code and share a node.
    """
    shared: set[int] = set()
    last = None
    queries = zip(event.us.tolist(), event.vs.tolist(), event.lines.tolist(), strict=True)
    for position, (u, v, line) in enumerate(queries):
        shared = shared & {u, v} if line == last else set()
        if not shared:
            shared = {u, v}
            last = line
            yield position


class QueriesStory(Story):
    """The steps of a run, made from its events alone.

    A run that is not scored has a graph of its + answers only, so nothing is said of its mistakes.
    """

    round_name = "cluster"

    def tell(self, run: Trace) -> None:
        """Add a step for the start, for each group of queries, for each cluster and for the result."""
        self.labels = run.labels
        self.names = distinct_short(self.graph.nodes)
        self.cost = 0 if isinstance(run, ScoredRun) else None
        self.places_one_by_one = self.settings.algorithm.in_rounds or self.settings.algorithm.is_own
        if isinstance(run, ScoredRun):
            self._step(narration.start(self.settings, self.graph.m))
        else:
            items = counted(self.graph.n, "item")
            self._step(f"The run starts on {items}. A pair appears only once it has been asked about.")
        if self.places_one_by_one:
            self._tell_events()
        else:
            self._tell_all_at_once()
        self.placed = int(run.labels.max()) + 1
        if isinstance(run, ScoredRun):
            wrong = mistakes(self.adjacency, run.labels)
            self.add(narration.result(run), "clusters", pairs=wrong, cost=run.cost)
        else:
            shape = f"{clusters_and_singletons(run.labels)}, after {counted(run.queries, 'query')}"
            unknown = "The cost is unknown, because counting it needs the answer for every pair."
            self.add(f"Result: {shape}. {unknown}", "clusters")

    def _tell_events(self) -> None:
        """Add the steps of an algorithm that places its clusters one by one."""
        batches = [event for event in self.events if isinstance(event, ev.PairsAsked)]
        starts = {id(batch): list(_group_starts(batch)) for batch in batches}
        too_many = sum(map(len, starts.values())) > MOST_STEPS
        for event in self.events:
            match event:
                case ev.PairsAsked(us, vs, answers, lines):
                    step_starts = [0] if too_many else starts[id(event)]
                    for start, end in pairwise([*step_starts, len(us)]):
                        line_names = map(str, set(lines[start:end].tolist()))
                        self._ask(us[start:end], vs[start:end], answers[start:end], *line_names)
                case ev.SampleQueried() | ev.RestQueried() | ev.ResidualProbed():
                    self._ask(*ev.asked_pairs(event), event.answers, _LINES[type(event)])
                case ev.ClusterGiven(nodes, line):
                    self._leave(nodes, str(line))
                case ev.ClusterFormed(pivot, joined):
                    self._leave(np.append(pivot, joined), "cluster")
                case ev.Singleton(pivot):
                    self._leave(np.array([pivot]), "singleton" if "singleton" in self.code else "cluster")
                case ev.Stopped():
                    self._stop(event)

    def _tell_all_at_once(self) -> None:
        """Add one step with all the queries, for ACR and USERM, which place no node before the end."""
        batches = [event for event in self.events if isinstance(event, ev.Asked)]
        asked = [(*ev.asked_pairs(batch), batch.answers) for batch in batches]
        if asked:
            us, vs, answers = map(np.concatenate, zip(*asked, strict=True))
            self._ask(us, vs, answers)

    def _step(self, sentence: str, *lines: str, **shown: Any) -> None:
        """Add a step with the cost so far."""
        picture = "residual" if self.places_one_by_one else "graph"
        self.add(sentence, picture, *lines, cost=self.cost, **shown)

    def _ask(self, us: Ints, vs: Ints, answers: Bools, *lines: str) -> None:
        """Add a step for the queries about the pairs (us[i], vs[i]), which these lines of code asked."""
        self.queries += len(answers)
        first_pair = (us.item(0), vs.item(0))
        in_every_pair = [node for node in first_pair if ((us == node) | (vs == node)).all()]
        is_users_line = len(lines) == 1 and lines[0].isdecimal() and lines[0] != _NO_LINE
        who = f"Line {lines[0]}" if is_users_line else "The algorithm"
        about = ""
        nodes = {}
        if in_every_pair and len(answers) > 1:
            pivot = in_every_pair[0]
            vs = np.where(us == pivot, vs, us)
            us = np.full_like(us, pivot)
            about = f" about {self._named([pivot])}"
            nodes = {"pivot": us[:1], "similar": vs[answers]}
        if len(answers) == 1:
            verdict = "similar" if answers[0] else "not similar"
            sentence = f"{who} asks about {self._named(first_pair)}. They are {verdict}."
        else:
            hits = counted(answers.sum(), "answer is", "answers are") if answers.any() else "no answer is"
            sentence = f"{who} makes {len(answers):,} queries{about}: {hits} +."
        self._step(sentence, *lines, nodes=nodes, pairs=answer_marks(us, vs, answers))

    def _named(self, nodes: Sequence[int]) -> str:
        """Name these nodes for a sentence."""
        return node_list([self.names[node] for node in nodes])

    def _count_mistakes(self, nodes: Ints) -> tuple[str, dict[str, Any]]:
        """Add the mistakes of these leaving nodes to the cost, and return their sentence and marks."""
        if self.cost is None:
            return "", {}
        wrong = mistakes(self.adjacency, self.labels, nodes)
        cut = len(wrong["cut"])
        joined = len(wrong["joined"])
        self.cost += cut + joined
        return f" {narration.damage(cut, joined)}.", {"pairs": wrong, "cause": UNBLAMED}

    def _leave(self, nodes: Ints, line: str) -> None:
        """Add the step in which these nodes leave as a cluster."""
        damage, shown = self._count_mistakes(nodes)
        self.placed += 1
        self.round += 1
        if line == _NO_LINE:
            action = "The algorithm returns"
        elif line.isdecimal():
            action = f"Line {line} yields"
        else:
            action = "The algorithm forms"
        cluster = f"a cluster of size {len(nodes):,}" if len(nodes) > 1 else "a singleton"
        sentence = f"{action} {cluster}: {self._named(nodes.tolist())}.{damage}"
        self._step(sentence, line, nodes={"placed": nodes}, **shown)

    def _stop(self, event: ev.Stopped) -> None:
        """Add the step that says why the run ends, and which nodes it leaves alone."""
        damage, shown = self._count_mistakes(event.leftover)
        if event.reason == "finished":
            sentence = "The algorithm has finished."
        elif event.reason == "budget":
            sentence = f"The budget of {self.settings.budget:,} cannot pay for what the algorithm asks next."
            if self.settings.algorithm.is_own and not self.placed:
                sentence += " Only yielded clusters count, and it has yielded none."
        else:
            sentence = "The algorithm stops early, by design."
        if len(event.leftover):
            nodes_stay = counted(len(event.leftover), "unplaced node stays", "unplaced nodes stay")
            sentence += f" The {nodes_stay} alone.{damage}"
        else:
            sentence += " Every node is placed."
        banner = narration.BANNERS[event.reason]
        self._step(sentence, "end", nodes={"alone": event.leftover}, banner=banner, **shown)
