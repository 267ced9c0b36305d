"""Why a run lost most of its graph's similar pairs, and what it would take to find them."""

from dataclasses import dataclass

import numpy as np

from cclust_viz.algorithms.algorithm import until_stopped
from cclust_viz.algorithms.candidate_residual import CandidateResidual
from cclust_viz.algorithms.events import Event, PivotChosen, Stopped, final_labels
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER, kwikcluster
from cclust_viz.algorithms.oracle import Oracle
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.chances import miss_chance
from cclust_viz.mathematics.rates import rate, tolerance
from cclust_viz.runs.cost import STOP, cost
from cclust_viz.runs.run import ScoredRun
from cclust_viz.words import amount, counted, listed, percent

# So many take under a second. A longer run of KwikCluster is not followed to its end.
MOST_ROUNDS = 20_000


@dataclass(frozen=True)
class _Price:
    """Bounds on the number of queries of a run of KwikCluster.

    If the run was followed to its end, the two bounds are equal, and `labels` holds its clustering.
    """

    least: int
    most: int
    labels: Ints | None


def _price_of_kwikcluster(graph: Graph, seed: int) -> _Price:
    """Count the queries that KwikCluster would ask with this seed.

    It runs on the similar pairs alone, which gives the same clusters in far less time.
    """
    residual = CandidateResidual(graph.n, graph, seed)
    rounds = kwikcluster(Oracle(graph), residual, KWIKCLUSTER.settings(graph.n, seed=seed))
    queries = 0
    events: list[Event] = []
    for event in until_stopped(rounds, residual):
        if isinstance(event, PivotChosen):
            if residual.rounds > MOST_ROUNDS:
                return _Price(queries, queries + pair_count(event.residual_size), None)
            queries += event.residual_size - 1  # The real run asks about every other node.
        events.append(event)
    return _Price(queries, queries, final_labels(graph.n, events))


def _why_samples_miss(run: ScoredRun, mainly: bool) -> list[str]:
    """Say how often the sample of a node of median degree misses.

    Say nothing if it misses less than half of the time, unless misses are `mainly` to blame for the loss.
    """
    degrees = run.graph.degrees()
    typical = int(np.quantile(degrees[degrees > 0], 0.5, method="lower"))
    others = run.graph.n - 1
    sample = rate(others, run.alpha)
    # The formula is the same with the two numbers swapped, and is quicker with the smaller one last.
    chance = miss_chance(others, max(typical, sample), min(typical, sample))
    if chance < 0.5 and not mainly:
        return []
    return [
        f"Among the nodes with any similar pair, a typical node is similar to {typical:,} of the {others:,} "
        f"other nodes. So its sample of {counted(sample, 'node')} misses with probability {percent(chance)}."
    ]


def _why_it_stopped(run: ScoredRun) -> str:
    """Say what stopped the run early: its limit on rounds, its budget, or its stop test."""
    settings = run.settings
    title = settings.algorithm.title
    alone = int(np.count_nonzero(run.ledger.cause == STOP))
    rounds = len(run.ledger.cause) - alone
    left = f"{alone:,} of the {run.graph.n:,} nodes"
    if rounds == settings.algorithm.most_rounds(settings):
        return f"{title} may take only {counted(rounds, 'round')}, so it stopped with {left} left."
    # A long run's events are made again, so they are read only where the reason is in doubt.
    events = () if settings.budget is None else run.iter_events()
    if any(isinstance(event, Stopped) and event.reason == "budget" for event in events):
        return f"The budget of {counted(settings.budget or 0, 'query')} stopped {title} with {left} left."
    given_up = f"about {amount(tolerance(settings))} similar pairs"
    return f"{title} may give up {given_up} by design, and it stopped with {left} left."


def _remedy(run: ScoredRun, name: str) -> list[str]:
    """Return the sentences that say what KwikCluster, called `name`, does on the same graph and seed."""
    graph = run.graph
    price = _price_of_kwikcluster(graph, run.seed)
    subject = name if run.settings.budget is None else f"Without a budget, {name}"
    promise = f"{subject} takes no sample and does not stop early."
    if price.labels is None:
        return [promise, f"With this seed it asks between {price.least:,} and {price.most:,} queries."]
    its_cost = cost(graph, price.labels)
    kept = graph.edges_inside(price.labels)
    outcome = (
        f"With this seed it keeps {kept:,} of the {counted(graph.m, 'similar pair')} together, "
        f"costs {its_cost:,} and asks {counted(price.least, 'query')}."
    )
    if its_cost >= run.cost:
        return [promise, outcome, "That cost is no lower, because of this graph's bad triangles."]
    if 2 * kept < graph.m:
        return [promise, outcome, "It loses the other similar pairs because of this graph's bad triangles."]
    return [promise, outcome]


def advice(run: ScoredRun, name: str = "KwikCluster") -> list[str]:
    """Return two paragraphs, the cause and the remedy, if misses and the stop lost most similar pairs.

    `name` is what the remedy calls KwikCluster.
    """
    if not run.settings.algorithm.in_rounds:
        return []
    _, missed, stopped = run.ledger.blame()
    lost = missed + stopped
    if 2 * lost <= run.graph.m:
        return []
    losses = {"missed samples": missed, "the stop": stopped}
    causes = listed([f"{count:,} to {cause}" for cause, count in losses.items() if count])
    title = run.settings.algorithm.title
    why = [f"{title} lost {lost:,} of the {counted(run.graph.m, 'similar pair')}: {causes}."]
    if missed:
        why += _why_samples_miss(run, mainly=missed > stopped)
    if stopped:
        why.append(_why_it_stopped(run))
    return [" ".join(why), " ".join(_remedy(run, name))]
