"""The plans for the repeated runs behind the recovery charts.

For ACC they measure the difference |C △ Ĉ| (see `knit.py`). For ACR they measure whether clusters come out
exactly. One trial of ACR runs ACC K times and lets the runs vote. K is also called the number of repetitions.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import RunTagged
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.arrays import Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.rates import guaranteed_repetitions
from cclust_viz.runs.run import Trace
from cclust_viz.runs.trials import Trials
from cclust_viz.story.vote_count import VoteCount
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, MOST_EPSILON, Planting
from cclust_viz.topics.recovery.knit import FAILURE_CHANCE, nearest_cluster

DIFFERENCE_RUNS = 100
EPSILONS = [0.0, 0.05, 0.1, 0.2, 0.3, 0.4, MOST_EPSILON]
_FEW_REPETITIONS = [1, 2, 3, 5, 9, 15]
EFFORTS = {"quick": 100, "thorough": 200}  # The number of trials.
_TRIALS_PER_TASK = 4


def _measure_difference(members: Ints, graph: Graph, settings: Settings) -> dict[str, int]:
    """Run the algorithm once, and return its number of queries and the difference |C △ Ĉ|."""
    trace = Trace(graph, settings)
    _, difference = nearest_cluster(trace.labels, members)
    return {"queries": trace.queries, "difference": difference}


def difference_trials(graph: Graph, members: Ints, alphas: Sequence[float]) -> Trials:
    """Plan runs of ACC at each α, to measure how far its nearest cluster is from the set `members`."""
    settings = [ACC.settings(graph.n, alpha=alpha) for alpha in alphas]
    return Trials(graph, settings, DIFFERENCE_RUNS, len(alphas), partial(_measure_difference, members))


def corruptions(planting: Planting) -> list[Planting]:
    """Return the planting with every adversary at every ε, in place of its own adversary and ε."""
    return [replace(planting, adversary=name, epsilon=share) for name in ADVERSARIES for share in EPSILONS]


def epsilon_plan(planting: Planting, graph: Graph, members: Ints, alpha: float) -> list[Trials]:
    """Plan runs of ACC on each graph of `corruptions(planting)`.

    `graph` only gives the number of nodes. The worker processes build the corrupted graphs themselves.
    """
    trials = difference_trials(graph, members, [alpha])
    graph_builders = [partial(getattr, corrupted, "graph") for corrupted in corruptions(planting)]
    return [replace(trials, graph=build) for build in graph_builders]


def _measure_votes(
    clusters: Sequence[Ints], repetitions: Sequence[int], graph: Graph, settings: Settings
) -> dict[str, Any]:
    """Run ACR once, and return for each K in `repetitions` its queries and whether all clusters were exact.

    ACR with K runs is the start of ACR with more runs, so one pass gives the result for every K.
    """
    count = VoteCount(graph.n)
    columns: dict[str, list[int]] = {"K": [], "exact": [], "queries": [], "distinct": []}
    for event in settings.events(Oracle(graph)):
        count.follow(event)
        if isinstance(event, RunTagged) and count.runs in repetitions:
            labels = count.votes.majority()
            columns["K"].append(count.runs)
            columns["exact"].append(all(_is_recovered(labels, members) for members in clusters))
            columns["queries"].append(count.queries)
            columns["distinct"].append(count.distinct_pairs())
    return columns


def _is_recovered(labels: Ints, members: Ints) -> bool:
    """Return whether the set `members` is exactly one cluster of the clustering."""
    _, difference = nearest_cluster(labels, members)
    return difference == 0


def vote_trials(
    graph: Graph, clusters: Sequence[Ints], alpha: float, repetitions: Sequence[int], seeds: range
) -> Trials:
    """Plan one trial of ACR for each seed, to be measured at each K in `repetitions`."""
    settings = ACR.settings(graph.n, alpha=alpha, seed=seeds.start, repetitions=max(repetitions))
    tasks = max(1, len(seeds) // _TRIALS_PER_TASK)
    return Trials(graph, [settings], len(seeds), tasks, partial(_measure_votes, clusters, repetitions))


def vote_plan(graph: Graph, clusters: Sequence[Ints], alpha: float, effort: str) -> list[Trials]:
    """Plan the trials of ACR for one of the `EFFORTS`. Their largest K is the guarantee's."""
    guaranteed = guaranteed_repetitions(graph.n, FAILURE_CHANCE)
    repetitions = [*(few for few in _FEW_REPETITIONS if few < guaranteed), guaranteed]
    return [vote_trials(graph, clusters, alpha, repetitions, range(EFFORTS[effort]))]
