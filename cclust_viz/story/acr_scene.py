"""ACR in the player: each run's clusters and tags, the votes piling up, and the majority's clustering."""

from typing import Any

import numpy as np

from cclust_viz.algorithms.events import Event, RunTagged
from cclust_viz.algorithms.settings import Settings
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import cost
from cclust_viz.runs.run import Run
from cclust_viz.story.scene import Lane, Scene, Step, check_playable, make_scene
from cclust_viz.topics.recovery.knit_exhibits import named
from cclust_viz.topics.recovery.trials import Count
from cclust_viz.words import counted

MAX_VOTES = 1_000_000
_RUNS_SHOWN_SINGLY = 15
_ACC, _TAG, _VOTE, _CLUSTER = (0, 1), (2,), (3,), (4,)


def _check_vote_count(n: int, repetitions: int) -> None:
    if n * repetitions > MAX_VOTES:
        raise InputError(
            f"The player shows up to {MAX_VOTES:,} votes: {MAX_VOTES // n:,} repetitions on this graph."
        )


def acr_scene(run: Run, title: str = "", credit: str = "") -> Scene:
    story = AcrStory(run.graph, run.settings)
    for event in run.iter_events():
        story.follow(event)
    return story.scene(run, title, credit)


def _shape(labels: Ints) -> str:
    sizes = np.bincount(labels)
    return f"{counted(int((sizes > 1).sum()), 'cluster')} and {counted(int((sizes == 1).sum()), 'singleton')}"


class AcrStory:
    """Follows a run. The first grouping is the result; one follows for each run that is shown on its own."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        check_playable(graph)
        if settings.budget is None:
            _check_vote_count(graph.n, settings.repetitions)
        self.graph = graph
        self.count = Count(graph.n)
        self.groupings: list[list[int]] = []
        self.tags: list[list[int]] = []
        self.steps: list[Step] = []
        self.majority = self.shown_majority = self.count.votes.majority()
        self.settled = self.shown_runs = self.queries_of_voters = 0
        self.add(
            "One run of ACC may misplace a few nodes. ACR repeats it with new dice up to run "
            f"K = {settings.repetitions:,}, and lets the runs vote on every node.",
            (),
        )

    def follow(self, event: Event) -> None:
        self.count.follow(event)
        if isinstance(event, RunTagged):
            self._tell_run(event.tags)

    def scene(self, run: Run, title: str, credit: str) -> Scene:
        self._tell_result(run)
        graph, settings = run.graph, run.settings
        pseudocode = [
            f"repeat K = {settings.repetitions:,} times:",
            f"  run ACC afresh, with f(x) = x^{settings.alpha:.3g}",
            "  tag each node with its cluster's first node",
            "each node keeps its most frequent tag",
            "nodes with equal tags form a cluster",
        ]
        limit = (pair_count(graph.n), "all pairs") if settings.budget is None else (settings.budget, "budget")
        groupings = [run.labels.tolist(), *self.groupings]
        lane = Lane(
            settings.title, pseudocode, self.steps, groupings, limit, tags=self.tags, round_name="run"
        )
        return make_scene(graph, [lane], title, credit)

    def add(self, sentence: str, lines: tuple[int, ...], **shown: Any) -> None:
        self.steps.append(
            Step(sentence, lines, **{"queries": self.count.queries, "round": self.count.runs, **shown})
        )

    def _tell_run(self, tags: Ints) -> None:
        runs = self.count.runs
        _check_vote_count(self.graph.n, runs)
        self.tags.append(tags.tolist())
        before, self.majority = self.majority, self.count.votes.majority()
        if runs == 1 or (before != self.majority).any():
            self.settled = runs
        asked, self.queries_of_voters = self.count.queries - self.queries_of_voters, self.count.queries
        if runs <= _RUNS_SHOWN_SINGLY:
            labels = np.unique(tags, return_inverse=True)[1]
            self.groupings.append(labels.tolist())
            mistakes = cost(self.graph, labels)
            sentence = (
                f"Run {runs}: ACC asks {counted(asked, 'question')} and finds {_shape(labels)}, at cost "
                f"{mistakes:,}. Each cluster's first node is the tag of all its members: "
                f"{named(self.graph, np.unique(tags))}."
            )
            self.add(sentence, _ACC + _TAG, cost=mistakes, grouping=runs, spread=True)
        if runs <= _RUNS_SHOWN_SINGLY or runs == 2 * self.shown_runs:
            self._tell_votes()

    def _tell_votes(self) -> None:
        runs, changed = self.count.runs, np.flatnonzero(self.majority != self.shown_majority)
        mistakes = cost(self.graph, self.majority)
        if runs == 1:
            sentence = "Each tag is a vote, and each node has a pile of them. So far run 1 decides alone."
        else:
            voters = (
                f"Run {runs} votes."
                if runs == self.shown_runs + 1
                else f"Runs {self.shown_runs + 1:,} to {runs:,} vote."
            )
            news = (
                f"The leading tag changes for {named(self.graph, changed)}."
                if len(changed)
                else "Every node keeps its leading tag."
            )
            tie = " A tie goes to the first tag in the graph's order." if runs == 2 else ""
            sentence = f"{voters} {news}{tie} Grouping by leading tags costs {mistakes:,}."
        self.add(sentence, _TAG + _VOTE, queries=self.queries_of_voters, cost=mistakes, votes=runs)
        self.shown_runs, self.shown_majority = runs, self.majority

    def _tell_result(self, run: Run) -> None:
        runs = self.count.runs
        if runs > self.shown_runs:
            self._tell_votes()
        if runs < run.settings.repetitions:
            sentence = f"The budget cannot pay for all of run {runs + 1:,}, so that run has no vote."
            self.add(sentence, _ACC, cost=run.cost, votes=runs, banner="Out of budget")
        settled = f"No leading tag changed after run {self.settled:,}. " if self.settled < runs else ""
        outcome = (
            f"{settled}Equal tags form {_shape(run.labels)}"
            if runs
            else "With no votes, every node stays alone"
        )
        self.add(
            f"{outcome}, at cost {run.cost:,}. ACR asked "
            f"{counted(run.queries, 'question')}, covering "
            f"{counted(self.count.distinct_pairs(), 'distinct pair')} of the {pair_count(self.graph.n):,}.",
            _CLUSTER,
            cost=run.cost,
            spread=True,
        )
