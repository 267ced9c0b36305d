"""A likely miss is a cheap one; and the star, on which the 3·OPT argument breaks for ACC."""

import math

import numpy as np
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC, MAX_BOUNDED_NODES
from cclust_viz.algorithms.rates import rate
from cclust_viz.algorithms.record import Settings
from cclust_viz.figures.curves import from_zero, guide, mean_trace
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.figures.graph_figure import GraphFigure
from cclust_viz.graphs.generators import star
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import BLUE, INK, MUTED, ORANGE, PAPER, RED, Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.story.argument import Argument, figures
from cclust_viz.story.layout import ring
from cclust_viz.story.scene import Scene
from cclust_viz.topics.why.charts import RUNS, amounts, by_cause, chart, measure_here
from cclust_viz.topics.why.exact import first_miss_chances, star_triangle_cost, sure_degree
from cclust_viz.words import amount, counted, percent

_OUTLINE = {
    "claim": "The claim",
    "chance": "1. Many neighbours are rarely missed",
    "loss": "2. So the mean loss has a peak",
    "total": "3. All rounds lose up to about n/e",
    "star": "4. But misses break the 3·OPT proof",
    "honest": "What is claimed for ACC",
}
STAR_LEAVES, STAR_ALPHA = 65, 0.5


def _tell_losses(argument: Argument, settings: Settings) -> None:
    graph, others, size = argument.graph, settings.n - 1, rate(settings.n - 1, settings.alpha)
    degrees, misses = graph.adjacency().sum(axis=1), first_miss_chances(settings)
    losses, peak = np.arange(settings.n) * misses, others / size
    pivot = int(np.where(degrees > 0, losses[degrees], -1).argmax())
    neighbours = np.flatnonzero(graph.adjacency()[pivot])
    argument.claim(
        "claim",
        f"ACC's first pivot samples s = {size} of the {others} others. If none is similar, it leaves alone, "
        f"and its d similar pairs are lost: here d = {len(neighbours)}. Why does that cost so little?",
        r"s = \lceil f(k-1) \rceil, \text{ with } k \text{ nodes left}",
        rf"f(x) = x^{{{settings.alpha:g}}}",
        nodes={"pivot": np.array([pivot])},
        pairs={"cut": np.column_stack([np.full_like(neighbours, pivot), neighbours])},
    )
    widest = min(others, max(math.ceil(5 * peak), degrees.max()))
    whole, fine, across = range(widest + 1), np.linspace(0, widest, 200), "Neighbours d of the pivot"
    traces = [
        mean_trace("exact, in round 1", ACC.mark, whole, misses[whole], []),
        guide("exp(−d·s/(k − 1))", RED, fine, np.exp(-fine / peak)),
    ]
    argument.claim(
        "chance",
        "Each query of the sample has its chance to find a neighbour, so a miss grows unlikely fast. One "
        f"neighbour is missed with chance {percent(misses[1])}, and {widest} with chance "
        f"{percent(misses[widest])}.",
        r"\Pr[\text{miss}] \le \exp\left( -\frac{d \cdot s}{k-1} \right)",
        chart=chart(traces, across, from_zero("Chance of a miss", 1.05)),
    )
    top, up = peak / math.e, from_zero("Mean pairs lost", 1.25 * peak / math.e)
    traces = [
        guide("exact, in round 1", BLUE, whole, losses[whole], "solid"),
        guide("d·exp(−d·s/(k − 1))", RED, fine, fine * np.exp(-fine / peak)),
        guide(f"peak at d = {amount(peak)}", INK, [peak] * 2, [0, top], "dot"),
    ]
    argument.claim(
        "loss",
        "The mean loss is d times that chance. Few neighbours are cheap to lose, and many are rarely lost. "
        f"The bound peaks in between, at d = {amount(peak)}, where it is {top:.2f}.",
        r"d \cdot \exp\left( -\frac{d \cdot s}{k-1} \right) \le \frac{k-1}{e \cdot s}",
        chart=chart(traces, across, up),
    )
    present, counts = np.unique(degrees, return_counts=True)
    nodes = go.Scatter(
        x=present.tolist(), y=losses[present].tolist(), name="this graph's nodes", text=counts.tolist()
    )
    nodes.update(
        mode="markers+text", marker={"color": ORANGE, "size": 26}, textfont_color=PAPER, cliponaxis=False
    )
    argument.claim(
        "loss",
        "Here are this graph's nodes as first pivots; each dot counts those with so many neighbours. The "
        f"worst loses {losses[degrees].max():.2f} pairs on average, and a uniform one "
        f"{losses[degrees].mean():.2f}.",
        r"\text{mean loss in a round} \le \frac{D}{e}",
        rf"D = \frac{{n-1}}{{f(n-1)}} = {figures(sure_degree(settings))}",
        chart=chart([*traces[:2], nodes], across, up),
    )
    limit, lost = (
        int(ACC.most_rounds(settings)),
        Estimate.of(measure_here(graph, settings, RUNS, by_cause)["missed sample"]),
    )
    bound = limit * sure_degree(settings) / math.e
    argument.claim(
        "total",
        f"ACC takes at most R = {counted(limit, 'round')}, and R·D is about n. So missed samples cost about "
        f"n/e at most, on any graph. Here they cost {lost}, against R·D/e = {amount(bound)}.",
        r"\mathbb{E}[\text{pairs missed}] \le \frac{R \cdot D}{e} \approx \frac{n}{e}",
        r"R = \lceil f(n-1) \rceil",
        chart=amounts(
            "Pairs missed",
            [(f"Mean of {RUNS:,} runs", lost.mean, str(lost), BLUE), ("R·D/e", bound, amount(bound), MUTED)],
        ),
    )


def _tell_star(argument: Argument) -> None:
    graph, hits = star(STAR_LEAVES), percent(rate(STAR_LEAVES, STAR_ALPHA) / STAR_LEAVES)
    picture, hub = (
        GraphFigure([""] * graph.n, np.vstack([[0, 0], ring(STAR_LEAVES)])),
        np.arange(graph.n) == 0,
    )
    traces = [
        picture.lines("similar", graph.edges),
        picture.nodes("hub: always hits", hub, RED, "square"),
        picture.nodes(f"leaf: hits with chance {hits}", ~hub, BLUE).update(marker_size=13),
    ]
    argument.claim(
        "star",
        "KwikCluster's proof needs a triangle's corners to be equally likely to form the cluster. On a "
        f"star with {STAR_LEAVES} leaves at α = {STAR_ALPHA:g} they are not: leaves miss, and the hub lives "
        "on to be a pivot.",
        r"\Pr[\text{the hub hits}] = 1",
        rf"\Pr[\text{{a leaf hits}}] = {rate(STAR_LEAVES, STAR_ALPHA)}/{STAR_LEAVES}",
        chart=figure_json(picture.of(traces)),
    )
    sizes, cost, least = range(2, 121), star_triangle_cost(STAR_LEAVES, STAR_ALPHA), STAR_LEAVES - 1
    traces = [
        guide(
            "ACC, exact",
            BLUE,
            sizes,
            [star_triangle_cost(size, STAR_ALPHA) / (size - 1) for size in sizes],
            "solid",
        ),
        guide("3·OPT", RED, [0, sizes[-1]], [3, 3]),
        mean_trace(
            f"{STAR_LEAVES} leaves", Mark(INK, "diamond"), [STAR_LEAVES], [cost / least], [], 15
        ).update(mode="markers"),
    ]
    figure = chart(traces, "Leaves of the star", "Cost from bad triangles ÷ OPT")
    argument.claim(
        "star",
        f"As a pivot, the hub joins all the leaves left. With {STAR_LEAVES} leaves, bad triangles alone "
        f"cost ACC {cost:.3f} on average, exactly computed. That is more than 3·OPT = {3 * least}.",
        rf"{cost:.3f} > 3 \cdot {least} = {3 * least}",
        chart=figure,
    )
    argument.claim(
        "honest",
        "So ACC's guarantee is the poster's theorem, not a corollary of KwikCluster's. Its additive terms "
        f"are derived here. The whole is checked by computer up to {MAX_BOUNDED_NODES:,} nodes, and not "
        "proved.",
        r"\mathbb{E}[\Delta] \le 3 \cdot \text{OPT} + O\left( \frac{n^2}{f(n)} \right)",
        r"= 3 \cdot \text{OPT} + O\left( \frac{n^3}{Q} \right)",
        r"\text{for a budget } Q = n \cdot f(n)",
        chart=figure,
    )


def misses_argument(graph: Graph, alpha: float) -> Scene:
    argument = Argument(graph, "A likely miss is a cheap one", _OUTLINE)
    _tell_losses(argument, ACC.settings(graph.n, alpha=alpha))
    _tell_star(argument)
    return argument.scene()
