"""The example beside the proof of the guarantee of ACC and ACCESS. Its numbers for ACC are exact."""

import math
from dataclasses import replace

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import bars
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.figures.graph_figure import GraphFigure, plotly_text
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.graphs.generators import star
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics import bounds
from cclust_viz.mathematics.acc_losses import Losses, expected_losses
from cclust_viz.mathematics.chances import first_miss_chances
from cclust_viz.mathematics.rates import rate
from cclust_viz.mathematics.triangles import bad_triangles, star_triangle_cost
from cclust_viz.palette import BLUE, INK, MUTED, PURPLE, RED
from cclust_viz.runs.cost import mistakes
from cclust_viz.runs.optimum import Bracket
from cclust_viz.story.argument import Argument
from cclust_viz.story.layout import ring
from cclust_viz.topics.why.charts import counting_axis, on_a_large_graph, share_of_pairs
from cclust_viz.topics.why.pictures import (
    as_pivot,
    fraction,
    neighbours_of,
    proved_optimum,
    show_acc_round,
    show_access_test,
)
from cclust_viz.words import amount, counted

STAR_LEAVES = 65
STAR_ALPHA = 0.5
_MOST_PRICES = 12


class Corners:
    """The bad triangle with the largest surplus in round 1, with its corners from the strongest down."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        degrees = graph.degrees()
        self.hits = 1 - first_miss_chances(settings)[degrees]
        triangles = bad_triangles(graph.adjacency())
        surpluses = self.hits[triangles].sum(axis=1) - 3 * self.hits[triangles].min(axis=1)
        self.triangle: list[int] = triangles[surpluses.round(9).argmax()].tolist()
        self.by_strength = sorted(self.triangle, key=lambda node: -degrees[node])
        self.weakest = self.by_strength[-1]
        self.weakest_degree = int(degrees[self.weakest])
        self.base = self.hits[self.weakest] / graph.n
        self.surplus = surpluses.max() / graph.n
        self.most_surplus = 2 * (1 - self.hits[self.weakest]) / graph.n


def _show_star(argument: Argument) -> None:
    """Show the star on which bad triangles cost ACC more than 3·OPT."""
    graph = star(STAR_LEAVES)
    picture = GraphFigure([""] * graph.n, np.vstack([[0, 0], ring(STAR_LEAVES)]))
    is_centre = np.arange(graph.n) == 0
    drawing = [
        picture.lines("", graph.edges),
        picture.nodes("always hits", is_centre, RED, "square"),
        picture.nodes(f"hits {rate(STAR_LEAVES, STAR_ALPHA)} times in {STAR_LEAVES}", ~is_centre, BLUE),
    ]
    drawing[-1].update(marker_size=8)
    cost = star_triangle_cost(STAR_LEAVES, STAR_ALPHA)
    three_opt = 3 * (STAR_LEAVES - 1)
    argument.show(
        "star",
        rf"This is another graph: one centre with {STAR_LEAVES} neighbours, at $\alpha = 1/2$. Bad "
        rf"triangles cost ACC exactly {cost:.3f} in expectation, and $3 \cdot \OPT$ is only {three_opt}.",
        figure_json(picture.of(drawing)),
        amounts(
            "Mistakes", [("Bad triangles", cost, argument.colour("t")), ("3·OPT", three_opt, MUTED)], fraction
        ),
        picture="charts",
    )


def _corner_chart(argument: Argument, corners: Corners) -> str:
    """Chart each corner's probability of charging its opposite pair, as a base and a part of the surplus."""
    graph = argument.graph
    places = [0, 1, 2]
    above_base = corners.hits[corners.by_strength] / graph.n - corners.base
    traces = [
        bars("base", argument.colour("w"), "", x=places, y=[corners.base] * 3),
        bars("surplus", PURPLE, "/", x=places, y=above_base.tolist()),
    ]
    names = [plotly_text(graph.nodes[node], 8) for node in corners.by_strength]
    across = {"title": "Corner", "tickvals": places, "ticktext": names, "tickangle": 0}
    return chart(traces, across, "Pivots and hits", barmode="stack", legend_traceorder="normal")


def _show_triangle(argument: Argument, corners: Corners) -> None:
    """Show one bad triangle in round 1: its unequal corners, its base and its surplus."""
    graph = argument.graph
    centre, first, second = corners.triangle
    shaded = argument.highlight("bad triangle t", argument.colour("t"), triangles=[corners.triangle])
    argument.show(
        3,
        f"The nodes @{centre}, @{first} and @{second} form a bad triangle. This graph has "
        f"{len(bad_triangles(argument.adjacency)):,} in all.",
        highlights=[shaded],
    )
    chances = [fraction(corners.hits[node]) for node in corners.by_strength]
    labels = [(node, f"h = {chance}") for node, chance in zip(corners.by_strength, chances, strict=True)]
    described = (
        f"@{node} has $d = {graph.degrees()[node]}$ and $h$ = {chance}"
        for node, chance in zip(corners.by_strength, chances, strict=True)
    )
    argument.show("hit", f"In round 1, {'; '.join(described)}.", highlights=[shaded], labels=labels)
    argument.show(
        "charge",
        f"If @{centre} is the pivot and hits, the triangle charges the pair @{first} @{second}. These two "
        "are not similar, but both join its cluster.",
        nodes=as_pivot(centre),
        pairs={"joined": np.array([[first, second]])},
        highlights=[shaded],
    )
    argument.show(
        "once",
        f"This is the other case. If @{first} is the pivot and hits, it takes @{centre} but not @{second}. "
        f"So the edge @{centre} @{second} is charged, and it is removed with @{centre}.",
        nodes=as_pivot(first),
        pairs={"cut": np.array([[centre, second]])},
        highlights=[shaded],
    )
    cost = corners.hits[corners.triangle].sum() / graph.n
    argument.show(
        "cost",
        f"In round 1 we have $k = {graph.n}$. So this triangle charges ({' + '.join(chances)})/{graph.n} = "
        f"{fraction(cost)} pairs in expectation.",
        highlights=[shaded],
        labels=labels,
    )
    marks = [shaded, argument.highlight("weakest corner w", argument.colour("w"), [corners.weakest])]
    figure = _corner_chart(argument, corners)
    argument.show(
        "base",
        f"The weakest corner $w$ is @{corners.weakest}, so the base is {fraction(corners.base)}. Each bar "
        "is the probability that one corner is the pivot and hits. No bar is lower than the base.",
        figure,
        highlights=marks,
    )
    argument.show(
        "surplus",
        f"In round 1 this triangle has three bases of {fraction(corners.base)}, and a surplus of "
        f"{fraction(corners.surplus)}. The bound $2g(w)/k$ allows {fraction(corners.most_surplus)}.",
        figure,
        highlights=marks,
    )
    argument.show(
        "averaged",
        f"Later rounds depend on chance. If @{centre} is the pivot of round 1, it leaves whether it hits or "
        "not. Then this triangle has lost a corner, and counts 0 in every later round.",
        nodes=as_pivot(centre),
        highlights=[shaded],
    )


def _price_chart(settings: Settings, with_bound: bool = False) -> str:
    """Chart the price against the number of neighbours, and perhaps the bound on each price."""
    sure = bounds.sure_degree(settings)
    degrees = range(1, min(_MOST_PRICES, math.ceil(3 * sure)) + 1)
    traces = [bars("price(d)", BLUE, "", x=list(degrees), y=[bounds.price(d, settings) for d in degrees])]
    if with_bound:
        traces.append(
            dots("at most", RED, degrees, [2 * sure * math.exp(-d / (2 * sure)) / d for d in degrees], 11)
        )
    return chart(traces, counting_axis("Neighbours d", degrees[-1]), "Price")


def _show_payment(argument: Argument, settings: Settings, corners: Corners) -> None:
    """Show the weakest corner paying for its edge in the triangle."""
    weakest = corners.weakest
    partner = next(node for node in corners.triangle if argument.adjacency[weakest, node])
    (pivot,) = set(corners.triangle) - {weakest, partner}
    price = bounds.price(corners.weakest_degree, settings)
    marks = {
        "nodes": as_pivot(pivot),
        "pairs": {"cut": np.array([[weakest, partner]])},
        "highlights": [
            argument.highlight("bad triangle t", argument.colour("t"), triangles=[corners.triangle]),
            argument.highlight("weakest corner w", argument.colour("w"), [weakest]),
        ],
        "labels": [(weakest, f"pays {price:.2f}")],
    }
    argument.show(
        "price",
        f"If @{pivot} is the first pivot and hits, the edge @{weakest} @{partner} is charged. Node "
        f"@{weakest} has $d = {corners.weakest_degree}$, so it pays {price:.2f}. Node @{partner} pays its "
        "own price too.",
        _price_chart(settings),
        **marks,
    )
    hit = corners.hits[weakest]
    argument.show(
        "enough",
        f"For @{weakest}, we have $g(w)$ = {fraction(1 - hit)} and $h(w)$ = {fraction(hit)}. So the proof "
        f"needs a price of {2 * (1 - hit) / hit:.2f}, and the price is {price:.2f}.",
        **marks,
    )
    paid = price * corners.hits[pivot] / settings.n
    comparison = [
        ("Surplus", corners.surplus, PURPLE),
        ("2g(w)/k", corners.most_surplus, MUTED),
        ("w pays for this edge", paid, argument.colour("w")),
    ]
    argument.show(
        "covers",
        f"In round 1, @{pivot} is the pivot and hits with probability "
        f"{fraction(corners.hits[pivot] / settings.n)}. So @{weakest} pays {paid:.3f} for this edge in "
        f"expectation, which covers the surplus of {fraction(corners.surplus)}.",
        amounts("Expectation in round 1", comparison, fraction),
        **marks,
    )


def _show_sums(argument: Argument, losses: Losses, best: Bracket) -> None:
    """Show the bases, surpluses and payments of a whole run of ACC."""
    bases = ("Bases", losses.bases, argument.colour("w"))
    surpluses = ("Surpluses", losses.surpluses, PURPLE)
    argument.show(
        "split",
        f"Over a whole run of ACC, bad triangles cost {fraction(losses.triangles)} in expectation. That is "
        f"three times {fraction(losses.bases)} in bases, and {fraction(losses.surpluses)} in surpluses.",
        amounts(
            "Expectation",
            [("Bad triangles", losses.triangles, argument.colour("t")), bases, surpluses],
            fraction,
        ),
    )
    argument.show(
        "bases",
        f"The picture shows the {counted(best.upper, 'mistake')} of an optimum. The bases add up to "
        f"{fraction(losses.bases)} in expectation.",
        amounts("Expectation", [bases, ("OPT", best.upper, MUTED)], fraction),
        pairs=mistakes(argument.adjacency, best.labels),
    )
    argument.show(
        "payments",
        f"Over a whole run of ACC, the nodes pay {losses.payments:.3f} in expectation, and the surpluses are "
        f"{fraction(losses.surpluses)}.",
        amounts("Expectation", [surpluses, ("Payments", losses.payments, BLUE)], fraction),
    )


def _show_prices(argument: Argument, settings: Settings) -> None:
    """Show how the prices of one node add up."""
    graph = argument.graph
    sure = bounds.sure_degree(settings)
    node = int(graph.degrees().argmax())
    degree = int(graph.degrees()[node])
    most = sum(bounds.price(d, settings) for d in range(1, degree + 1))
    marks = {"highlights": [neighbours_of(argument, node)], "labels": [(node, f"d = {degree}")]}
    argument.show(
        "node",
        f"Node @{node} starts with {counted(degree, 'neighbour')}. It can pay each price up to "
        f"$d = {degree}$ once, which makes at most {most:.2f}.",
        _price_chart(settings),
        **marks,
    )
    ratio = math.exp(-1 / (2 * sure))
    argument.show(
        "term",
        f"Here $D = {sure:.2f}$ and $y = {ratio:.3f}$. Each red mark lies at or above its price.",
        _price_chart(settings, with_bound=True),
        **marks,
    )
    # Beyond 40·D neighbours, a price is lost in the rounding of the sum.
    all_prices = sum(bounds.price(d, settings) for d in range(1, math.ceil(40 * sure)))
    series = 2 * sure * math.log(1 / (1 - ratio))
    sums = [("All prices", all_prices, BLUE), ("2D·ln(1/(1 − y))", series, RED)]
    argument.show(
        "sum",
        f"All prices together come to {amount(all_prices)}, and the proof allows {amount(series)}.",
        amounts("Sum over all d", sums),
        **marks,
    )
    simplest = bounds.node_payments_bound(settings)
    argument.show(
        "gap",
        f"Here $1 - y = {1 - ratio:.3f}$ and $1/(eD) = {1 / (math.e * sure):.3f}$. So the bound on the sum "
        f"becomes {amount(simplest)}.",
        amounts("Sum over all d", [*sums, ("2D(1 + ln D)", simplest, MUTED)]),
        **marks,
    )


def _show_whole_cost(argument: Argument, settings: Settings, losses: Losses, best: Bracket) -> None:
    """Show the theorem on this graph, where it says nothing, and on large graphs, where it does."""
    graph = argument.graph
    access = ACCESS.settings(graph.n, alpha=settings.alpha)

    def acc_term(n: int) -> float:
        return bounds.acc_proved_additive_cost(replace(settings, n=n))

    def access_term(n: int) -> float:
        return bounds.access_proved_additive_cost(replace(access, n=n))

    def poster_term(n: int) -> float:
        return bounds.acc_additive_cost(replace(settings, n=n))

    acc_curve = ("ACC", ACC.mark.colour, acc_term)
    large = share_of_pairs("Added to 3·OPT", [acc_curve, ("ACCESS", ACCESS.mark.colour, access_term)])
    pairs = pair_count(graph.n)
    verdict = "is more than" if acc_term(graph.n) > pairs else "is a large share of"
    argument.show(
        0,
        f"On this graph, ACC's added term is {amount(acc_term(graph.n))}, which {verdict} its {pairs} "
        rf"pairs. So the chart shows larger graphs, at $\alpha = {settings.alpha:g}$. "
        f"{on_a_large_graph(acc_term)}",
        large,
    )
    allowed = 3 * best.upper + graph.n * bounds.node_payments_bound(settings)
    triangles = ("Bad triangles", losses.triangles, argument.colour("t"))
    argument.show(
        "excess",
        f"Here bad triangles cost ACC {fraction(losses.triangles)}, and the proof allows {amount(allowed)}. "
        "The bound is this loose because it must hold for every graph.",
        amounts("Mistakes", [triangles, ("3·OPT", 3 * best.upper, MUTED), ("Allowed", allowed, RED)]),
    )
    causes = [triangles, ("Misses", losses.missed, BLUE), ("The stop", losses.stop, PURPLE)]
    argument.show(
        "acc",
        f"Here ACC's three causes add up to an expected cost of {fraction(losses.cost)}. The theorem allows "
        f"{amount(3 * best.upper + acc_term(graph.n))}.",
        amounts("Expected mistakes", causes, fraction),
    )
    argument.show(
        "access",
        "The chart shows ACCESS's added term beside ACC's, with the careful test. "
        f"{on_a_large_graph(access_term)}",
        large,
    )
    argument.show(
        "budget",
        r"The chart compares the proved term with the poster's form, $1.291 \cdot n^2/f(n) + n/e$. That "
        "form fails on some special graphs of several hundred thousand nodes.",
        share_of_pairs(
            "Added to 3·OPT", [("proved", ACC.mark.colour, acc_term), ("poster", INK, poster_term)]
        ),
    )


def guarantee_argument(graph: Graph, alpha: float) -> Argument:
    """Build the proof with its example, on a graph that `expected_losses` can take."""
    argument = Argument("guarantee", graph)
    settings = ACC.settings(graph.n, alpha=alpha)
    best = proved_optimum(graph)
    losses = expected_losses(argument.adjacency, settings)
    show_acc_round(argument, 1, settings, int(graph.degrees().argmax()))
    show_access_test(argument, 2, ACCESS.settings(graph.n, alpha=alpha))
    _show_star(argument)
    if len(bad_triangles(argument.adjacency)):
        corners = Corners(graph, settings)
        _show_triangle(argument, corners)
        _show_sums(argument, losses, best)
        _show_payment(argument, settings, corners)
    else:
        for key in (3, "hit"):
            argument.show(
                key,
                "This graph has no bad triangle, so it has no bases, surpluses or payments. Choose a graph "
                "with noise to see them.",
            )
    _show_prices(argument, settings)
    _show_whole_cost(argument, settings, losses, best)
    return argument
