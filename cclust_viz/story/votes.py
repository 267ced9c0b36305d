"""ACR in the player: each run's clusters and tags, the votes piling up, and the majority's clustering."""

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import Event, RunTagged
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import cost, mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.names import spelled_out
from cclust_viz.story.steps import Story
from cclust_viz.story.vote_count import VoteCount
from cclust_viz.words import clusters_and_singletons, counted, named

MAX_VOTES = 1_000_000
_RUNS_SHOWN_SINGLY = 15


def _check_vote_count(n: int, repetitions: int) -> None:
    """Raise InputError if so many runs on n nodes cast more votes than the player can show."""
    if n * repetitions > MAX_VOTES:
        raise InputError(
            f"The player shows up to {MAX_VOTES:,} votes, which is {MAX_VOTES // n:,} repetitions on this "
            "graph."
        )


class VotesStory(Story):
    """The steps of a run of ACR.

    They are added as each run of ACC ends, since its events are too many to keep.
    """

    round_name = "run"

    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__(graph, settings)
        if settings.budget is None:
            _check_vote_count(graph.n, settings.repetitions)
        self.count = VoteCount(graph.n)
        self.majority = self.count.votes.majority()
        self.shown_majority = self.majority
        self.last_change = 0
        self.shown_runs = 0
        opening = (
            f"One run of {spelled_out(ACC)} may misplace some nodes. So {spelled_out(settings.algorithm)} "
            f"makes K = {counted(settings.repetitions, 'independent run')}, "
            "and they vote on each node's cluster."
        )
        self.add(opening, "graph")

    def follow(self, event: Event) -> None:
        """Count an event, and add steps if it ends a run of ACC."""
        self.count.follow(event)
        if isinstance(event, RunTagged):
            self._tell_run(event.tags)

    def _show_clusters(self, sentence: str, labels: Ints, *lines: str, grouping: int = 0) -> None:
        """Add a step that shows a clustering with its mistakes."""
        wrong = mistakes(self.adjacency, labels)
        total = cost(self.graph, labels)
        self.add(sentence, "clusters", *lines, pairs=wrong, cost=total, grouping=grouping)

    def _show_votes(self, sentence: str, *lines: str, banner: str = "") -> None:
        """Add a step that shows the votes so far, with each node's leading tag."""
        leading_tags = np.column_stack([np.arange(self.graph.n), self.majority])
        total = cost(self.graph, self.majority)
        self.add(sentence, "votes", *lines, pairs={"leader": leading_tags}, cost=total, banner=banner)

    def _tell_run(self, tags: Ints) -> None:
        """Add the steps for one run of ACC. After the first few, show votes only when the runs double."""
        runs = self.count.runs
        self.round = runs
        _check_vote_count(self.graph.n, runs)
        self.tags.append(tags.tolist())
        before = self.majority
        self.majority = self.count.votes.majority()
        if runs == 1 or (before != self.majority).any():
            self.last_change = runs
        asked = self.count.queries - self.queries
        self.queries = self.count.queries
        if runs <= _RUNS_SHOWN_SINGLY:
            used, labels = np.unique(tags, return_inverse=True)
            self.other_groupings.append(labels.tolist())
            sentence = (
                f"Run {runs}: ACC asks {counted(asked, 'query')} and finds "
                f"{clusters_and_singletons(labels)}, at cost {cost(self.graph, labels):,}. "
                "A node's tag is the first node of its cluster. "
                f"The tags are {named(self.graph.nodes, used)}."
            )
            self._show_clusters(sentence, labels, "loop", "run", "tag", grouping=runs)
        if runs <= _RUNS_SHOWN_SINGLY or runs == 2 * self.shown_runs:
            self._tell_votes()

    def _tell_votes(self) -> None:
        """Add a step for the votes that have come in since votes were last shown."""
        runs = self.round
        first = self.shown_runs + 1
        changed = np.flatnonzero(self.majority != self.shown_majority)
        if runs == 1:
            sentence = (
                "Each tag is a vote, and each node collects a pile of votes. "
                "A node's leading tag is the one with the most votes. So far, run 1 decides alone."
            )
        else:
            sentence = f"Run {runs} votes." if runs == first else f"Runs {first:,} to {runs:,} vote."
            if len(changed):
                sentence += f" The leading tag changes for {named(self.graph.nodes, changed)}."
            else:
                sentence += " Every node keeps its leading tag."
            if runs == 2:
                sentence += " A tie goes to the first tag in the graph's order."
            sentence += f" Grouping by leading tags costs {cost(self.graph, self.majority):,}."
        self._show_votes(sentence, "tag", "vote")
        self.shown_runs = runs
        self.shown_majority = self.majority

    def tell(self, run: ScoredRun) -> None:
        """Add the steps for the last votes and for the result."""
        runs = self.round
        if runs > self.shown_runs:
            self._tell_votes()
        self.queries = run.queries
        if runs < run.settings.repetitions:
            sentence = f"The budget cannot pay for all of run {runs + 1:,}, so that run has no vote."
            self._show_votes(sentence, "loop", "run", banner="Out of budget")
        if runs == 0:
            outcome = "With no votes, every node stays alone"
        else:
            outcome = f"Equal tags form {clusters_and_singletons(run.labels)}"
        if self.last_change < runs:
            outcome = f"No leading tag changed after run {self.last_change:,}. {outcome}"
        distinct = self.count.distinct_pairs()
        sentence = (
            f"{outcome}, at cost {run.cost:,}. ACR asked {counted(run.queries, 'query')}, "
            f"which covered {distinct:,} of the {counted(pair_count(self.graph.n), 'pair')}."
        )
        self._show_clusters(sentence, run.labels, "end")
