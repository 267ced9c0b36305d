"""Repeated runs behind the recovery charts: ACC's distance from C, and ACR's exact recoveries."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR, VoteCount
from cclust_viz.algorithms.events import RunTagged
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.algorithms.rates import guaranteed_repetitions
from cclust_viz.algorithms.record import Settings
from cclust_viz.arrays import Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import Trace
from cclust_viz.runs.trials import Trials
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, MOST_EPSILON, Planting
from cclust_viz.topics.recovery.knit import FAILURE_CHANCE, nearest_cluster

DIFFERENCE_RUNS = 100
EPSILONS = [0.0, 0.05, 0.1, 0.2, 0.3, 0.4, MOST_EPSILON]
_FEW_REPETITIONS = [1, 2, 3, 5, 9, 15]
_MANY_REPETITIONS = [40, 100]
# For each effort: the trials at few repetitions, and how many of those go on to the guarantee's K.
EFFORTS = {"quick": (100, 20), "thorough": (200, 200)}
_SHORT_TRIALS_A_TASK = 20


def _difference(members: Ints, graph: Graph, settings: Settings) -> dict[str, int]:
    trace = Trace(graph, settings)
    return {"queries": trace.queries, "difference": nearest_cluster(trace.labels, members)[1]}


def difference_trials(graph: Graph, members: Ints, alphas: Sequence[float]) -> Trials:
    settings = [ACC.settings(graph.n, alpha=alpha) for alpha in alphas]
    return Trials(graph, settings, DIFFERENCE_RUNS, len(alphas), partial(_difference, members))


def corruptions(planting: Planting) -> list[Planting]:
    """Every adversary at every ε, so the planting's own play no part."""
    return [replace(planting, adversary=name, epsilon=share) for name in ADVERSARIES for share in EPSILONS]


def epsilon_plan(planting: Planting, graph: Graph, members: Ints, alpha: float) -> list[Trials]:
    """`graph` is any of the planting's size. The workers build the others."""
    trials = difference_trials(graph, members, [alpha])
    return [replace(trials, graph=partial(getattr, each, "graph")) for each in corruptions(planting)]


def _votes(
    clusters: Sequence[Ints], repetitions: Sequence[int], graph: Graph, settings: Settings
) -> dict[str, Any]:
    """ACR with K runs is the start of ACR with more, so one pass gives a value for every K."""
    count, rows = VoteCount(graph.n), []
    for event in settings.events(Oracle(graph)):
        count.follow(event)
        if isinstance(event, RunTagged) and count.runs in repetitions:
            labels = count.votes.majority()
            exact = all(nearest_cluster(labels, members)[1] == 0 for members in clusters)
            rows.append((count.runs, exact, count.queries, count.distinct_pairs()))
    return dict(zip(("K", "exact", "queries", "distinct"), zip(*rows, strict=True), strict=True))


def vote_trials(
    graph: Graph, clusters: Sequence[Ints], alpha: float, repetitions: Sequence[int], seeds: range
) -> Trials:
    settings = ACR.settings(graph.n, alpha=alpha, seed=seeds.start, repetitions=max(repetitions))
    pieces = len(seeds) // (_SHORT_TRIALS_A_TASK if repetitions == _FEW_REPETITIONS else 1)
    return Trials(graph, [settings], len(seeds), pieces, partial(_votes, clusters, repetitions))


def vote_plan(graph: Graph, clusters: Sequence[Ints], alpha: float, effort: str) -> list[Trials]:
    trials, long_trials = EFFORTS[effort]
    every = [*_FEW_REPETITIONS, *_MANY_REPETITIONS, guaranteed_repetitions(graph.n, FAILURE_CHANCE)]
    parts = (every, range(long_trials)), (_FEW_REPETITIONS, range(long_trials, trials))
    return [vote_trials(graph, clusters, alpha, repetitions, seeds) for repetitions, seeds in parts if seeds]
