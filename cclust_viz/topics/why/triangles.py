"""The example beside the proof that KwikCluster's expected cost is at most 3·OPT. Its numbers are exact."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from cclust_viz.algorithms.events import ClusterFormed
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.arrays import Floats, Ints
from cclust_viz.figures.curves import from_zero, guide
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.figures.graph_figure import GraphFigure, plotly_text
from cclust_viz.figures.step_charts import amounts, chart
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.mathematics.triangles import bad_triangles, charge_chances, loads, sides
from cclust_viz.palette import BLUE, INK, MUTED, RED
from cclust_viz.runs.cost import mistakes
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.story.layout import ring
from cclust_viz.story.steps import Highlight
from cclust_viz.topics.why.pictures import as_pivot, fraction, neighbours_of, proved_optimum, size_of
from cclust_viz.words import counted

_MOST_SHOWN = 5  # The most bars in a chart, triangles in a picture, and captions on pairs.
_MOST_NODES_WITH_CAPTIONS = 7
_PICTURED_CLIQUE = 6


def _bar_name(graph: Graph, nodes: Iterable[int]) -> str:
    return "–".join(plotly_text(graph.nodes[node], 8) for node in sorted(nodes))


def _captions(graph: Graph, values: dict[tuple[int, int], float]) -> list[tuple[int, int, str]]:
    """Return the values to write on these pairs. In a crowded picture they would hide the nodes."""
    if graph.n > _MOST_NODES_WITH_CAPTIONS or len(values) > _MOST_SHOWN:
        return []
    return [(u, v, fraction(value)) for (u, v), value in values.items()]


def _shaded(argument: Argument, triangles: Sequence[Sequence[int]]) -> Highlight:
    """Return a highlight of the first few of these bad triangles."""
    label = "bad triangle t" if len(triangles) == 1 else "bad triangles"
    if len(triangles) > _MOST_SHOWN:
        label += f" ({_MOST_SHOWN} of {len(triangles):,})"
    return argument.highlight(label, argument.colour("t"), triangles=triangles[:_MOST_SHOWN])


def _show_charges(argument: Argument, triangles: list[list[int]]) -> None:
    """Let two corners of one bad triangle be the first pivot in turn."""
    centre, first, second = triangles[0]
    shaded = _shaded(argument, triangles[:1])
    neighbours = neighbours_of(argument, centre)
    argument.show(
        1,
        f"If @{centre} is the first pivot, it forms a cluster with its {len(neighbours.nodes)} neighbours. "
        f"The nodes @{centre}, @{first} and @{second} form a bad triangle. This graph has "
        f"{len(triangles):,} in all.",
        nodes=as_pivot(centre),
        highlights=[neighbours, shaded],
    )
    argument.show(
        "charge",
        rf"If the corner @{centre} is the first pivot $\pi$, then the triangle $t$ charges the opposite pair "
        f"@{first} @{second}. These two are not similar, but both join the cluster.",
        nodes=as_pivot(centre),
        pairs={"joined": np.array([[first, second]])},
        highlights=[shaded],
    )
    argument.show(
        "wrong",
        rf"This is the other case. If @{first} is the pivot $\pi$, it takes @{centre} and leaves @{second} "
        f"behind. So the charged pair @{centre} @{second} is similar, but apart.",
        nodes=as_pivot(first),
        pairs={"cut": np.array([[centre, second]])},
        highlights=[shaded],
    )


def _show_run(argument: Argument) -> None:
    """Trace one mistake of a real run back to the bad triangle that charged it."""
    run = ScoredRun(argument.graph, KWIKCLUSTER.settings(argument.graph.n))
    wrong = mistakes(argument.adjacency, run.labels)
    first, second = min(np.vstack(list(wrong.values())).tolist(), key=lambda pair: run.labels[pair[0]])
    charging_round = run.labels[first]
    pivots = (event.pivot for event in run.events if isinstance(event, ClusterFormed))
    pivot = next(node for node in pivots if run.labels[node] == charging_round)
    shaded = _shaded(argument, [[pivot, first, second]])
    argument.show(
        "charged",
        f"This run makes {counted(run.cost, 'mistake')}. Take the mistake @{first} @{second}. When the "
        f"first of its nodes was removed, the pivot was @{pivot}. These three nodes form a bad triangle.",
        nodes=as_pivot(pivot),
        pairs=wrong,
        highlights=[shaded],
    )
    argument.show(
        "once",
        f"After that round, the pale nodes are removed. The pair @{first} @{second} has lost @{first}, and "
        f"the triangle has lost its pivot @{pivot}.",
        nodes={"gone": np.flatnonzero(run.labels <= charging_round)},
        highlights=[shaded],
    )


def _show_chances(argument: Argument, triangles: list[list[int]], chances: Floats) -> None:
    """Show each triangle's p(t), its thirds, and the loads that they add up to."""
    graph = argument.graph
    bars = [
        (_bar_name(graph, triangle), chance, argument.colour("t"))
        for triangle, chance in zip(triangles[:_MOST_SHOWN], chances.tolist(), strict=False)
    ]
    some = "" if len(bars) == len(triangles) else f" The chart has the largest {len(bars)}."
    argument.show(
        "expected",
        "A computer found each $p(t)$ exactly, by going through all residual graphs. They add up to "
        f"{fraction(chances.sum())}, which is KwikCluster's expected cost here.{some}",
        amounts("Probability p(t)", bars, fraction),
        highlights=[_shaded(argument, triangles)],
    )
    third = fraction(chances[0] / 3)
    argument.show(
        "thirds",
        f"This triangle has $p(t)$ = {fraction(chances[0])}. So it charges each of its pairs with "
        f"probability {third}.",
        highlights=[_shaded(argument, triangles[:1])],
        captions=_captions(graph, dict.fromkeys(sides(triangles[0]), chances[0] / 3)),
    )

    load = loads(np.array(triangles), chances)
    heaviest = sorted(load, key=lambda pair: -round(load[pair], 9))
    u, v = heaviest[0]
    around = [triangle for triangle in triangles if u in triangle and v in triangle]
    marks: dict[str, Any] = {
        "highlights": [_shaded(argument, around), argument.highlight("pair uv", BLUE, [u, v], [(u, v)])],
        "captions": _captions(graph, {(u, v): load[u, v]}),
    }
    argument.show(
        "load",
        f"The pair @{u} @{v} lies in {counted(len(around), 'bad triangle')}. Adding a third of each $p(t)$ "
        rf"gives its $\text{{load}}$, which is {fraction(load[u, v])}.",
        **marks,
    )
    bars = [
        (_bar_name(graph, pair), load[pair], argument.colour("load")) for pair in heaviest[: _MOST_SHOWN - 1]
    ]
    argument.show(
        "light",
        f"The chart has the heaviest pairs. The largest load is {fraction(load[u, v])}, which is the "
        f"probability that KwikCluster makes a mistake on the pair @{u} @{v}.",
        amounts("Load", [*bars, ("The limit", 1, MUTED)], fraction),
        highlights=marks["highlights"][1:],
    )


def _show_cover(argument: Argument, triangles: list[list[int]], chances: Floats, best: Bracket) -> None:
    """Show that an optimum's mistakes touch every bad triangle, and the chain of inequalities."""
    wrong = mistakes(argument.adjacency, best.labels)
    load = loads(np.array(triangles), chances)
    pairs = [(min(pair), max(pair)) for pair in np.vstack(list(wrong.values())).tolist()]
    carried = sum(load[pair] for pair in pairs)
    mean = chances.sum()
    argument.show(
        "cover",
        f"This optimum makes {counted(best.upper, 'mistake')}. Each shaded bad triangle has a mistake as "
        "one of its sides.",
        pairs=wrong,
        highlights=[_shaded(argument, triangles)],
    )
    argument.show(
        "collect",
        f"The loads of the pairs in $W$ add up to {fraction(carried)}. The sum of all $p(t)/3$ is "
        f"{fraction(mean / 3)}.",
        pairs=wrong,
        captions=_captions(argument.graph, {pair: load[pair] for pair in pairs}),
    )
    chain = [
        ("Sum of p(t)/3", mean / 3, argument.colour("t")),
        ("Loads in W", carried, argument.colour("load")),
        ("OPT", best.upper, MUTED),
    ]
    argument.show(
        "few",
        f"Here the chain reads {fraction(mean / 3)} ≤ {fraction(carried)} ≤ {best.upper}.",
        amounts("Mistakes", chain, fraction),
        pairs=wrong,
    )
    totals = [("Expected cost", mean, argument.colour("t")), ("3·OPT", 3 * best.upper, MUTED)]
    argument.show(
        "theorem",
        rf"Here KwikCluster's expected cost is {fraction(mean)}, and $3 \cdot \OPT = {3 * best.upper}$.",
        amounts("Mistakes", totals, fraction),
        pairs=wrong,
    )


def clique_less_an_edge(n: int) -> Graph:
    """Return the graph of n nodes in which all pairs are similar, except the first two nodes."""
    return EdgeGraph(n, list(combinations(range(n), 2))[1:])


def _show_tightness(argument: Argument) -> None:
    """Show the clique that lacks one edge, beside its expected cost against n."""
    n = _PICTURED_CLIQUE
    picture = GraphFigure([""] * n, ring(n))
    is_end = np.arange(n) < 2
    drawing = [
        picture.lines("", clique_less_an_edge(n).edges),
        picture.lines("", np.array([[0, 1]]), INK, 3, "dot"),
        picture.nodes("pivot costs 1", ~is_end, BLUE),
        picture.nodes(f"pivot costs {n - 2}", is_end, RED, "square"),
    ]
    sizes = range(3, 61)
    curves = [
        guide("3·OPT", RED, [0, sizes[-1]], [3, 3]),
        guide("3(n − 2)/n", BLUE, sizes, [3 * (size - 2) / size for size in sizes], "solid"),
    ]
    argument.show(
        "tight",
        f"This is another graph: {n} nodes, with only the dotted pair dissimilar. Its expected cost is "
        f"{fraction(3 * (n - 2) / n)}. The chart shows larger graphs of this kind.",
        figure_json(picture.of(drawing)),
        chart(curves, "Nodes n", from_zero("Expected cost", 3.3)),
        picture="charts",
    )


def likeliest_triangles(graph: Graph) -> tuple[Ints, Floats]:
    """Return the bad triangles with their p(t), the likeliest first."""
    triangles = bad_triangles(graph.adjacency())
    chances = charge_chances(graph.adjacency(), triangles)
    order = np.argsort(-chances.round(9), kind="stable")
    return triangles[order], chances[order]


def triangles_argument(graph: Graph) -> Argument:
    """Build the proof with its example, on a graph of up to MAX_EXACT_NODES nodes."""
    argument = Argument("triangles", graph)
    best = proved_optimum(graph)
    triangles, chances = likeliest_triangles(graph)
    argument.show(
        0,
        rf"{size_of(graph)} The picture shows an optimum, and $\OPT = {best.upper}$. So the theorem allows "
        f"an expected cost of {3 * best.upper}. The true value is {fraction(chances.sum())}.",
        **argument.clustering(best.labels),
    )
    if len(triangles):
        _show_charges(argument, triangles.tolist())
        _show_run(argument)
        _show_chances(argument, triangles.tolist(), chances)
        _show_cover(argument, triangles.tolist(), chances, best)
    else:
        argument.show(
            1,
            "This graph has no bad triangle, so every sum in this proof is 0, and KwikCluster makes no "
            "mistake. Choose a graph with noise to see the proof at work.",
        )
    _show_tightness(argument)
    return argument
