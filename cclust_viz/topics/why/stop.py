"""The example beside the proof that ACCESS rarely stops too soon."""

import math

import numpy as np
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS, too_few_pairs
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import Floats, pair_count
from cclust_viz.figures.curves import from_zero, guide
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import access_stop_bound, access_stop_factor, longest_probing
from cclust_viz.mathematics.chances import probe_miss_chance
from cclust_viz.mathematics.rates import tolerance
from cclust_viz.palette import BLUE, INK, MUTED, RED
from cclust_viz.runs.cost import STOP
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.topics.why.charts import OVER_RUNS, by_cause, measure_here
from cclust_viz.topics.why.pictures import (
    against_edges,
    first_probes,
    show_acc_round,
    show_access_test,
    size_of,
)
from cclust_viz.words import amount, counted, percent

_ACROSS = "x: remaining edges ÷ T"


def _show_tests(argument: Argument, settings: Settings) -> None:
    """Show how large a residual graph the size test accepts, and how likely the first probes are to fail."""
    graph = argument.graph
    pairs = pair_count(graph.n)
    tolerated = tolerance(settings)
    largest = max(k for k in range(1, graph.n + 1) if too_few_pairs(k, tolerated))
    argument.show(
        "size",
        f"Here $2T = {2 * tolerated:.1f}$. So the size test stops ACCESS when it finds at most "
        f"{counted(largest, 'node')}, like the marked ones. They have "
        f"{counted(pair_count(largest), 'pair')}.",
        highlights=[
            argument.highlight("few enough nodes", argument.colour("T"), range(graph.n - largest, graph.n))
        ],
    )
    if too_few_pairs(graph.n, tolerated):
        xs = np.linspace(0, 5, 100)
        argument.show(
            "probe",
            "With these settings ACCESS makes no probe, so the curve shows only the general bound.",
            chart([guide("exp(−x)", RED, xs, np.exp(-xs))], _ACROSS, from_zero("Probability", 1.05)),
        )
        return
    probes = longest_probing(settings)
    marks = first_probes(argument, settings)
    argument.show(
        "probe",
        f"Before round 1, {graph.m:,} of the {pairs:,} pairs are edges, which is "
        f"{amount(graph.m / tolerated)} times $T$. One probe finds no edge with probability "
        f"{percent(probe_miss_chance(pairs, graph.m, 1))}.",
        pairs=marks,
    )
    xs = np.linspace(0, min(pairs, max(5 * tolerated, 1.1 * graph.m)) / tolerated, 100)
    chance = probe_miss_chance(pairs, graph.m, probes)
    traces = [
        guide(
            "exact",
            BLUE,
            xs,
            [probe_miss_chance(pairs, x * tolerated, probes) for x in xs.tolist()],
            "solid",
            5,
        ),
        guide("exp(−x)", RED, xs, np.exp(-xs)),
        dots("this graph", INK, [graph.m / tolerated], [chance]),
    ]
    argument.show(
        "batch",
        f"Before round 1, all {probes:,} probes fail with probability {percent(chance)}. The chart shows "
        "this probability for other numbers of edges.",
        chart(traces, _ACROSS, from_zero("All probes fail", 1.05)),
        pairs=marks,
    )


def _area(name: str, colour: str, xs: Floats, heights: Floats) -> go.Scatter:
    return guide(name, colour, xs, heights, "solid", 2).update(fill="tozeroy")


def _show_integral(argument: Argument, settings: Settings, sizes: Floats) -> None:
    """Show the union bound, and the expectation as an area. `sizes` holds each measured run's X."""
    n = settings.n
    corner = access_stop_factor(n) - 1
    xs = np.linspace(0, corner + 4, 200)
    up = from_zero("Probability", 1.08)
    traces = [
        guide("one test", RED, xs, np.exp(-xs)),
        guide("any test", BLUE, xs, np.minimum(1, n * np.exp(-xs)), "solid", 4),
    ]
    argument.show(
        "ever",
        rf"Multiplying by $n = {n}$ moves the curve to the right by $\ln n = {math.log(n):.2f}$. A bound "
        "above 1 says nothing, so the chart cuts it off there.",
        chart(traces, _ACROSS, up),
    )
    tail_xs = np.linspace(corner, xs[-1], 100)
    tail = n * np.exp(-tail_xs)
    measured = (sizes[:, None] > xs).mean(axis=0)
    colour = argument.colour("X")
    curve = guide("measured Pr[X > x]", colour, xs, measured, "solid")
    at_corner = guide("L", argument.colour("L"), [corner, corner], [0, 1], "dot")
    argument.show(
        "tail",
        f"Here $L = {corner:.2f}$. From there on, the probability must stay under the dashed curve. In "
        f"{len(sizes):,} runs, the largest $X$ was {amount(sizes.max())}.",
        chart([curve, guide("n·exp(−x)", RED, tail_xs, tail), at_corner], _ACROSS, up),
    )
    argument.show(
        "split",
        f"The shaded area is the mean of $X$ in these runs, which is {amount(sizes.mean())}. The dotted "
        "line cuts it at $L$.",
        chart([_area("measured Pr[X > x]", colour, xs, measured), at_corner], _ACROSS, up),
    )
    block = _area("area L", argument.colour("L"), np.array([0, corner]), np.ones(2))
    argument.show(
        "block",
        f"Up to $L$, the curve lies inside a block of height 1. The block's area is {corner:.2f}.",
        chart([block, curve], _ACROSS, up),
    )
    argument.show(
        "rest",
        "Beyond $L$, the probability lies under the red curve. The area under it is "
        f"{n * math.exp(-corner):.2f}.",
        chart([block, _area("area ≤ 1", RED, tail_xs, tail), curve], _ACROSS, up),
    )


def stop_argument(graph: Graph, alpha: float) -> Argument:
    """Build the proof with its example, which uses the careful stop test until the last step."""
    argument = Argument("stop", graph)
    careful = ACCESS.settings(graph.n, alpha=alpha)
    light = ACCESS.settings(graph.n, alpha=alpha, stop_test="light")
    bound = access_stop_bound(careful)
    argument.show(
        0,
        rf"{size_of(graph)} At $\alpha = {alpha:g}$, the theorem says that ACCESS's stop loses at most "
        f"{amount(bound)} edges. {against_edges(bound, graph)}",
    )
    show_acc_round(argument, 1, ACC.settings(graph.n, alpha=alpha), int(graph.degrees().argmax()))
    show_access_test(argument, 2, careful)
    _show_tests(argument, careful)
    lost = measure_here(graph, careful, by_cause)["stop"]
    _show_integral(argument, careful, lost / tolerance(careful))

    run = ScoredRun(argument.graph, careful)
    at_stop = {"gone": np.flatnonzero(run.ledger.cause[run.labels] != STOP)}
    colour = argument.colour("X")
    argument.show(
        "theorem",
        f"{OVER_RUNS}, the stop loses {Estimate.of(lost)} edges, and the theorem allows {amount(bound)}. "
        "The picture shows what one run leaves.",
        amounts(
            "Edges",
            [("Measured", lost.mean(), colour), ("Allowed", bound, RED), ("All edges", graph.m, MUTED)],
        ),
        nodes=at_stop,
    )
    lost_when_light = measure_here(graph, light, by_cause)["stop"]
    bars = [
        ("Light, measured", lost_when_light.mean(), colour),
        ("Light, allowed", access_stop_bound(light), RED),
        ("Careful, measured", lost.mean(), colour),
        ("Careful, allowed", bound, RED),
    ]
    argument.show(
        "careful",
        f"The light test has $T = {tolerance(light):.1f}$, and the careful test has "
        f"$T = {tolerance(careful):.1f}$. Their stops lose {Estimate.of(lost_when_light)} and "
        f"{Estimate.of(lost)} edges on average.",
        amounts("Edges lost at the stop", bars),
        nodes=at_stop,
    )
    return argument
