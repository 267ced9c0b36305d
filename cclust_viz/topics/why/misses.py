"""The example beside the proof of what ACC loses to missed samples and to its stop."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.figures.curves import from_zero, guide
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.chances import first_miss_chances
from cclust_viz.mathematics.rates import rate, round_limit
from cclust_viz.palette import BLUE, INK, MUTED, RED
from cclust_viz.runs.cost import MISSED_SAMPLE
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.topics.why.charts import (
    MEASURED,
    OVER_RUNS,
    by_cause,
    by_round,
    counting_axis,
    means,
    measure_here,
)
from cclust_viz.topics.why.pictures import (
    against_edges,
    as_pivot,
    neighbours_of,
    sample_marks,
    show_acc_round,
    size_of,
)
from cclust_viz.topics.why.rounds import edges_among
from cclust_viz.words import amount, counted, percent

_DEGREE_AXIS = "Neighbours d"
_SEEDS_TO_TRY = 10


def costliest_pivot(graph: Graph, settings: Settings) -> int:
    """Return a node with a neighbour that, as the first pivot, loses the most edges in expectation."""
    degrees = graph.degrees()
    losses = degrees * first_miss_chances(settings)[degrees]
    return int(np.where(degrees > 0, losses, -1).argmax())


def _run_with_a_miss(graph: Graph, settings: Settings) -> ScoredRun:
    """Return a run to draw: among the first few seeds, the one that loses the most edges to misses."""
    runs = (ScoredRun(graph, replace(settings, seed=seed)) for seed in range(_SEEDS_TO_TRY))
    return max(runs, key=lambda run: run.ledger.blame()[MISSED_SAMPLE])


def _degrees_to_chart(argument: Argument, settings: Settings, pivot: int) -> np.ndarray:
    """Return the numbers of neighbours from 0 to where a miss is rare, and at least to the pivot's."""
    widest = max(math.ceil(5 * bounds.sure_degree(settings)), argument.graph.degrees()[pivot])
    return np.arange(min(settings.n - 1, widest) + 1)


def _show_miss_chance(argument: Argument, settings: Settings, pivot: int) -> None:
    """Show one pivot's probability of a miss, and the bounds on it."""
    others = settings.n - 1
    size = rate(others, settings.alpha)
    sure = bounds.sure_degree(settings)
    degree = int(argument.graph.degrees()[pivot])
    exact = first_miss_chances(settings)
    marks, _ = sample_marks(argument, settings, pivot)
    argument.show(
        "exact",
        f"As the first pivot, @{pivot} has $d = {degree}$, and samples $s = {size}$ of {others} nodes. "
        f"It misses with probability {percent(exact[degree])}.",
        **marks,
    )
    degrees = _degrees_to_chart(argument, settings, pivot)
    fine = np.linspace(0, degrees[-1], 100)
    points = dots("exact g", BLUE, degrees.tolist(), exact[degrees].tolist(), 10)
    up = from_zero("Probability of a miss", 1.05)
    curve = guide("exp(−d·s/(k − 1))", RED, fine, np.exp(-fine * size / others))
    argument.show(
        "draws",
        f"The chart is for round 1. At $d = {degree}$, the proof allows "
        f"{percent(math.exp(-degree * size / others))}, and the exact value is {percent(exact[degree])}.",
        chart([points, curve], _DEGREE_AXIS, up),
        **marks,
    )
    sizes = range(2, settings.n + 1)
    traces = [
        guide(
            "(k − 1)/s",
            argument.colour("s"),
            sizes,
            [(k - 1) / rate(k - 1, settings.alpha) for k in sizes],
            "solid",
        ),
        guide("D", argument.colour("D"), [2, settings.n], [sure, sure]),
    ]
    argument.show(
        "ratio",
        f"In round 1, the sample holds one node in every {others / size:.2f}. It is never sparser than one "
        f"in $D = {sure:.2f}$.",
        chart(traces, "Remaining nodes k", "Nodes per sampled node"),
        **marks,
    )
    argument.show(
        "bound",
        f"This curve holds in every round. A pivot with $D = {sure:.2f}$ neighbours or more misses with "
        "probability at most $1/e$, about 37%.",
        chart([points, guide("exp(−d/D)", RED, fine, np.exp(-fine / sure))], _DEGREE_AXIS, up),
        **marks,
    )
    traces = [
        dots("exact d·g", BLUE, degrees.tolist(), (degrees * exact[degrees]).tolist(), 10),
        guide("d·exp(−d/D)", RED, fine, fine * np.exp(-fine / sure)),
        guide("d = D", argument.colour("D"), [sure, sure], [0, sure / math.e], "dot"),
    ]
    argument.show(
        "round",
        "A small $d$ loses few edges, and a large $d$ is rarely missed. The curve peaks at "
        f"$D/e = {sure / math.e:.2f}$. No first pivot of this graph loses more than @{pivot}, "
        f"with {amount(degree * exact[degree])} in expectation.",
        chart(traces, _DEGREE_AXIS, "Expected edges lost"),
        **marks,
    )


def _show_stop(argument: Argument, settings: Settings, run: ScoredRun) -> None:
    """Show the neighbours that ACC's rounds take, and the edges that they leave."""
    graph = argument.graph
    limit = round_limit(settings)
    sure = bounds.sure_degree(settings)
    is_left = run.labels > 0
    left = edges_among(argument, is_left)
    taken_first = np.count_nonzero(~is_left) - 1
    argument.show(
        "names",
        f"In this run, the pale nodes are removed in round 1. So $X_1 = {taken_first}$, and the remaining "
        f"edges fall from $m_0 = {graph.m}$ to $m_1 = {len(left.edges)}$.",
        nodes={"gone": np.flatnonzero(~is_left)},
        highlights=[left],
    )
    pivot = int(graph.degrees().argmax())
    degrees = _degrees_to_chart(argument, settings, pivot)
    taken = degrees * (1 - first_miss_chances(settings)[degrees])
    promised = (1 - 1 / math.e) * (degrees - sure)
    degree = graph.degrees()[pivot]
    traces = [
        dots("exact", BLUE, degrees.tolist(), taken.tolist(), 10),
        guide("at least", RED, degrees, promised),
    ]
    argument.show(
        "takes",
        f"As the first pivot, @{pivot} has $d = {degree}$, and takes {amount(taken[degree])} neighbours in "
        f"expectation. The proof promises {amount(promised[degree])}.",
        chart(traces, _DEGREE_AXIS, "Expected neighbours taken"),
        nodes=as_pivot(pivot),
        highlights=[neighbours_of(argument, pivot)],
    )

    runs = measure_here(graph, settings, partial(by_round, limit))
    neighbours = np.diff(runs["removed"] - runs["pivots"])
    at_least = (1 - 1 / math.e) * (2 * runs["edges"].mean(axis=0)[:-1] / graph.n - sure)
    rounds = range(1, limit + 1)
    across = counting_axis("Round i", limit)
    traces = [means(MEASURED, BLUE, rounds, neighbours), guide("at least", RED, rounds, at_least)]
    argument.show(
        "removed",
        f"Round 1 takes {Estimate.of(neighbours[:, 0])} neighbours on average, and the proof promises "
        f"{amount(at_least[0])}. Where few edges remain, the promise is negative, and says nothing.",
        chart(traces, across, "Neighbours taken"),
    )
    traces = [
        means(MEASURED, BLUE, rounds, neighbours.cumsum(axis=1)),
        guide("n − 1", INK, [0.5, limit], [graph.n - 1] * 2, "dot"),
    ]
    argument.show(
        "supply",
        f"All rounds together take {Estimate.of(neighbours.sum(axis=1))} neighbours on average, and never "
        f"more than {graph.n - 1}.",
        chart(traces, across, from_zero("Taken so far", 1.1 * graph.n)),
    )
    bound = bounds.acc_stop_bound(settings)
    traces = [
        means(MEASURED, argument.colour("m"), range(limit + 1), runs["edges"]),
        dots("allowed", RED, [limit], [bound]),
    ]
    argument.show(
        "stop",
        f"The runs leave {Estimate.of(runs['edges'][:, -1])} edges on average, and the proof allows "
        f"{amount(bound)}. {against_edges(bound, graph)}",
        chart(traces, counting_axis("Rounds", limit), "Remaining edges"),
    )


def _show_totals(argument: Argument, settings: Settings, run: ScoredRun) -> None:
    """Show the measured losses beside the bounds, as the proof adds them up."""
    n = settings.n
    limit = round_limit(settings)
    causes = measure_here(argument.graph, settings, by_cause)
    missed = Estimate.of(causes["missed sample"])
    both = Estimate.of(causes["missed sample"] + causes["stop"])
    miss_bound = bounds.missed_samples_bound(settings)
    stop_bound = bounds.acc_stop_bound(settings)
    result = argument.clustering(run.labels)
    argument.show(
        "missed",
        f"ACC plays at most $R = {limit}$ rounds, so the proof allows {amount(miss_bound)} edges. "
        f"{OVER_RUNS}, misses lose {missed}.",
        amounts("Edges lost to misses", [("Measured", missed.mean, BLUE), ("R·D/e", miss_bound, RED)]),
        **result,
    )
    unrounded = bounds.ACC_COST_FACTOR * n * bounds.sure_degree(settings) + (n - 1) / math.e
    bars = [("With R", miss_bound + stop_bound, RED), ("With F", unrounded, MUTED)]
    argument.show(
        "rounding",
        f"Here $F = {(n - 1) ** settings.alpha:.2f}$ and $R = {limit}$. The bars are the sum of both "
        "bounds, before and after we put $F$ for $R$.",
        amounts("Bound on the edges lost", bars),
        **result,
    )
    bars = [("Bound for misses", miss_bound, BLUE), ("Bound for the stop", stop_bound, argument.colour("m"))]
    total = unrounded + 1 / math.e
    argument.show(
        "total",
        f"Here the two bounds are {amount(miss_bound)} and {amount(stop_bound)}. The simpler form of their "
        f"sum is {amount(total)}.",
        amounts("Bound on the edges lost", [*bars, ("1.291·nD + n/e", total, RED)]),
        **result,
    )
    allowed = bounds.acc_additive_cost(settings)
    bars = [("Measured", both.mean, BLUE), ("Allowed", allowed, RED), ("All edges", argument.graph.m, MUTED)]
    argument.show(
        "theorem",
        f"{OVER_RUNS}, ACC loses {both} edges in these two ways. The theorem allows {amount(allowed)}.",
        amounts("Edges lost", bars),
        **result,
    )
    argument.show(
        "cube",
        f"Here ACC asks at most {bounds.acc_query_bound(settings):,} queries. The run in the picture asks "
        f"{run.queries:,}.",
        **result,
    )


def misses_argument(graph: Graph, alpha: float) -> Argument:
    """Build the proof with its example."""
    argument = Argument("misses", graph)
    settings = ACC.settings(graph.n, alpha=alpha)
    allowed = bounds.acc_additive_cost(settings)
    argument.show(
        0,
        rf"{size_of(graph)} At $\alpha = {alpha:g}$, the theorem says that ACC loses at most "
        f"{amount(allowed)} edges in these two ways. {against_edges(allowed, graph)}",
    )
    pivot = costliest_pivot(graph, settings)
    show_acc_round(argument, 1, settings, pivot)
    run = _run_with_a_miss(argument.graph, settings)
    triangles, missed, stop = run.ledger.blame()
    argument.show(
        2,
        f"Here $R = {round_limit(settings)}$. Of {_SEEDS_TO_TRY} runs, this one loses the most to misses. "
        rf"It makes {counted(run.cost, 'mistake')}: $\Delta_\text{{tri}} = {triangles}$, "
        rf"$\Delta_\text{{miss}} = {missed}$ and $\Delta_\text{{stop}} = {stop}$.",
        **argument.clustering(run.labels),
    )
    _show_miss_chance(argument, settings, pivot)
    _show_stop(argument, settings, run)
    _show_totals(argument, settings, run)
    return argument
