"""Repeated runs behind the recovery charts: ACC's distance from C, and ACR's exact recoveries."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from cclust_viz.algorithms.acr import Votes
from cclust_viz.algorithms.events import Event, RestQueried, RunTagged, SampleQueried, final_labels
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.rates import guaranteed_repetitions
from cclust_viz.algorithms.settings import Settings
from cclust_viz.arrays import Ints, members_by_label
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.estimates import Estimate
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, MOST_EPSILON, Planting
from cclust_viz.topics.recovery.knit import FAILURE_CHANCE, Knit, difference_bound, nearest_cluster

Row = dict[str, float | str]
Task = Callable[[], list[Row]]

DIFFERENCE_RUNS = 100
_ALPHAS = [step / 10 for step in range(11)]
_EPSILONS = [0.0, 0.05, 0.1, 0.2, 0.3, 0.4, MOST_EPSILON]
_FEW_REPETITIONS = [1, 2, 3, 5, 9, 15]
_MANY_REPETITIONS = [40, 100]
# For each effort: the trials at few repetitions, and how many of those go on to the guarantee's K.
EFFORTS = {"quick": (100, 20), "thorough": (200, 200)}
_SHORT_TRIALS_A_TASK = 20
_MOST_SUGGESTED = 8


def knit_clusters(graph: Graph, labels: Ints) -> list[Ints]:
    """The largest clusters of a clustering, the most knit first, and tiny ones last."""
    largest = sorted(members_by_label(labels), key=len, reverse=True)[:_MOST_SUGGESTED]
    return sorted(largest, key=lambda members: (-min(len(members), 4), Knit.of(graph, members).epsilon))


def mean_difference(graph: Graph, members: Ints, alpha: float, runs: int = DIFFERENCE_RUNS) -> Row:
    differences, queries = [], 0
    for seed in range(runs):
        oracle = Oracle(graph)
        events = Settings.checked(graph.n, "acc", alpha=alpha, seed=seed).events(oracle)
        differences.append(nearest_cluster(final_labels(graph.n, events), members)[1])
        queries += oracle.queries
    mean = Estimate.of(differences)
    return {
        "alpha": alpha,
        "mean_queries": queries / runs,
        "mean_difference": mean.mean,
        "margin": mean.margin,
    }


def _at_alpha(graph: Graph, members: Ints, alpha: float) -> list[Row]:
    knit = Knit.of(graph, members)
    bound = difference_bound(graph.n, alpha, knit.size, knit.epsilon) if knit.is_knit else np.nan
    return [{**mean_difference(graph, members, alpha), "bound": bound}]


def tasks_by_queries(graph: Graph, members: Ints) -> list[Task]:
    return [partial(_at_alpha, graph, members, alpha) for alpha in _ALPHAS]


def _at_epsilon(planting: Planting, members: Ints, alpha: float) -> list[Row]:
    (row,) = _at_alpha(planting.graph, members, alpha)
    return [{"adversary": planting.adversary, "epsilon": planting.epsilon, **row}]


def tasks_by_epsilon(planting: Planting, members: Ints, alpha: float) -> list[Task]:
    """Every adversary at every ε, so the planting's own play no part."""
    return [
        partial(_at_epsilon, replace(planting, adversary=adversary, epsilon=epsilon), members, alpha)
        for adversary in ADVERSARIES
        for epsilon in _EPSILONS
    ]


class Count:
    """Follows ACR's events: the runs that have voted, their votes, and the questions so far."""

    def __init__(self, n: int) -> None:
        self.votes = Votes(n)
        self.runs = self.queries = 0
        self._asked = np.zeros((n, n), dtype=bool)

    def follow(self, event: Event) -> None:
        if isinstance(event, SampleQueried | RestQueried):
            self.queries += len(event.nodes)
            self._asked[event.pivot, event.nodes] = True
        elif isinstance(event, RunTagged):
            self.runs += 1
            self.votes.add(event.tags)

    def distinct_pairs(self) -> int:
        return int(np.count_nonzero(self._asked | self._asked.T)) // 2


def vote_trials(
    graph: Graph, clusters: Sequence[Ints], alpha: float, repetitions: Sequence[int], seeds: range
) -> list[Row]:
    """ACR with K runs is the start of ACR with more, so one pass for a seed serves every K."""
    rows: list[Row] = []
    for seed in seeds:
        settings = Settings.checked(graph.n, "acr", alpha=alpha, seed=seed, repetitions=max(repetitions))
        count = Count(graph.n)
        for event in settings.events(Oracle(graph)):
            count.follow(event)
            if isinstance(event, RunTagged) and count.runs in repetitions:
                labels = count.votes.majority()
                exact = all(nearest_cluster(labels, members)[1] == 0 for members in clusters)
                rows.append(
                    {
                        "K": count.runs,
                        "exact": exact,
                        "queries": count.queries,
                        "distinct": count.distinct_pairs(),
                    }
                )
    return rows


def vote_tasks(graph: Graph, clusters: Sequence[Ints], alpha: float, effort: str) -> list[Task]:
    trials, long_trials = EFFORTS[effort]
    every = [*_FEW_REPETITIONS, *_MANY_REPETITIONS, guaranteed_repetitions(graph.n, FAILURE_CHANCE)]
    measure = partial(vote_trials, graph, clusters, alpha)
    starts = range(long_trials, trials, _SHORT_TRIALS_A_TASK)
    return [
        *(partial(measure, every, range(seed, seed + 1)) for seed in range(long_trials)),
        *(partial(measure, _FEW_REPETITIONS, range(start, start + _SHORT_TRIALS_A_TASK)) for start in starts),
    ]
