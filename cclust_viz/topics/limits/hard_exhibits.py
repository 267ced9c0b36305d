"""The hard families: a picture of two graphs that the answers cannot tell apart, and the measured cost."""

from itertools import chain

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.settings import ALGORITHMS
from cclust_viz.arrays import Bools, Floats, members_by_label
from cclust_viz.figures.curves import log_axis
from cclust_viz.figures.excess import mean_excess, measured
from cclust_viz.figures.exhibit import Chart, Exhibit
from cclust_viz.palette import ALGORITHM_MARKS, BLUE, FAINT, INK, MUTED, ORANGE, PAPER, Mark
from cclust_viz.topics.limits.hard_graphs import FAMILIES, MATCHED_RUNS, PICTURED_CLIQUES, Twins, World, twins
from cclust_viz.topics.limits.userm_trials import Row
from cclust_viz.words import counted, percent

_COLUMNS = 3
_CELL_WIDTH = 1.15
_ORDERS = {"cliques": "n²/√Q", "attachments": "n³/Q"}
_FAMILY_WORDS = {
    "cliques": "Each node joins a clique at random, so OPT = 0. The picture is a miniature. On a large "
    "graph with about √(50Q) cliques, Q questions cannot place most nodes, and any algorithm's mean cost is "
    "Ω(n²/√Q): at least of that order.",
    "attachments": "Each grey disc is a clique, and each numbered node is similar to all of a random one. "
    "Even told the cliques, an algorithm must try them one by one for each node. With cliques in proportion "
    "to Q/n it must guess for most, and its mean cost is Ω(n³/Q) above OPT: at least of that order.",
}


def _places(world: World) -> Floats:
    """A cell for each clique. Its members form a ring, and its attached nodes an arc above that."""
    places = np.zeros((len(world.homes), 2))
    for members in members_by_label(world.homes):
        row, column = divmod(world.homes[members[0]], _COLUMNS)
        core, attached = members[~world.attached[members]], members[world.attached[members]]
        radius = 0.19 if world.attached.any() else min(0.36, 0.13 + 0.035 * len(core))
        ring = 2 * np.pi * np.arange(len(core)) / len(core)
        arc = 0.55 * (np.arange(len(attached)) - (len(attached) - 1) / 2)
        places[core] = radius * np.column_stack([np.sin(ring), np.cos(ring)])
        places[attached] = 0.56 * np.column_stack([np.sin(arc), np.cos(arc)])
        places[members] += column * _CELL_WIDTH, -row
    return places


def _lines(places: Floats, pairs: Bools, name: str, **line: object) -> go.Scatter:
    ends = places[np.argwhere(np.triu(pairs))]
    x, y = ([value for pair in ends[..., axis].tolist() for value in (*pair, None)] for axis in (0, 1))
    return go.Scatter(x=x or [None], y=y or [None], mode="lines", name=name, line=line, hoverinfo="skip")


def world_picture(twins: Twins, world: World) -> tuple[go.Figure, pd.DataFrame]:
    places, similar = _places(world), world.similar()
    numbered = world.attached if world.attached.any() else np.ones(len(places), dtype=bool)
    free = twins.first.homes != twins.second.homes
    hidden = similar & ~twins.asked & (numbered[:, None] | numbered)
    axis = {"visible": False, "fixedrange": True}
    top = 0.72 if world.attached.any() else 0.52
    title = "The graph"
    if world is not twins.first:
        title = "A twin with the same answers" if twins.differing_pairs else "No twin: the same graph"
    layout = {
        "title": {"text": f"<b>{title}</b>", "x": 0.5, "y": 0.98, "yanchor": "top"},
        "margin": {"t": 32},
        "legend": {"x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"},
        "xaxis": axis | {"range": [-0.5 * _CELL_WIDTH, (_COLUMNS - 0.5) * _CELL_WIDTH]},
        "yaxis": axis | {"range": [top - 0.03 - PICTURED_CLIQUES / _COLUMNS, top]},
    }
    figure = go.Figure(
        [
            _lines(places, hidden, "Similar, not asked", color=ORANGE, width=2, dash="dot"),
            _lines(places, similar & twins.asked, "Answered +", color=BLUE, width=3.5),
        ],
        layout,
    )
    for home in np.unique(world.homes[~numbered]):
        x, y = places[~numbered & (world.homes == home)].mean(axis=0)
        disc = {"x0": x - 0.26, "x1": x + 0.26, "y0": y - 0.26, "y1": y + 0.26}
        figure.add_shape(type="circle", fillcolor=FAINT, line_width=0, layer="below", **disc)
    for nodes, name, marker in (
        (~numbered, "", {"color": MUTED, "size": 8}),
        (numbered & ~free, "", {"color": PAPER, "size": 27, "line": {"color": INK, "width": 2}}),
        (
            free,
            "Moves in the twin",
            {"color": PAPER, "size": 25, "symbol": "square", "line": {"color": ORANGE, "width": 3}},
        ),
    ):
        figure.add_scatter(
            x=places[nodes, 0].tolist(),
            y=places[nodes, 1].tolist(),
            text=[str(node + 1) if numbered[node] else "" for node in np.flatnonzero(nodes)],
            textfont={"size": 15},
            mode="markers+text",
            marker=marker | {"opacity": 1},
            name=name,
            showlegend=bool(name and nodes.any()),
            hoverinfo="skip",
        )
    nodes = np.arange(len(places)) + 1
    return figure, pd.DataFrame({"node": nodes, "clique": world.homes + 1, "moves": free})


def twins_words(family: str, algorithm: str, twins: Twins) -> tuple[str, str]:
    """The headline, and the step from this picture to the bound."""
    asked = f"{ALGORITHMS[algorithm]} asked {counted(twins.queries, 'question')}"
    if not twins.differing_pairs:
        headline = (
            f"{asked}, and no numbered node can switch cliques without changing an answer. "
            "Hiding something from this budget takes more cliques."
        )
    else:
        headline = f"{asked}, and both graphs give the same answers."
        headline += f" They differ in {counted(twins.differing_pairs, 'pair')}"
        forced = f", so any guess costs at least {twins.forced_excess} above OPT on one of them."
        headline += forced if twins.forced_excess else "."
    return headline, f"{_FAMILY_WORDS[family]} Here n is the number of nodes, and Q the budget."


def twins_charts(family: str, algorithm: str, budget: int, seed: int) -> tuple[str, str, list[Chart]]:
    """The headline, the note, and a picture of each twin."""
    pair = twins(family, algorithm, budget, seed)
    headline, note = twins_words(family, algorithm, pair)
    return (
        headline,
        note,
        [Chart.of(*world_picture(pair, world), headline) for world in (pair.first, pair.second)],
    )


def matched_exhibit(name: str, parts: list[list[Row]]) -> Exhibit:
    family, order = FAMILIES[name], _ORDERS[name]
    table = mean_excess(pd.DataFrame(chain(*parts)), ["algorithm", "n", "budget", "cliques"])
    series = dict(iter(table.groupby("algorithm")))
    budgets = series["acc"]["budget"].to_numpy()
    # The theorem has no constant, so its slope is drawn just below the lowest measurement.
    shape = budgets**family.slope
    guide = 0.7 * shape * (table["mean_excess"] / table["budget"] ** family.slope).min()

    excess = "Mean cost" if name == "cliques" else "Mean cost above planted"
    figure = go.Figure(
        layout={
            "xaxis": log_axis("Budget Q, each with its own graphs (log scale)", budgets),
            "yaxis": log_axis(f"{excess} (log scale)", [*guide, *table["mean_excess"]]),
        }
    )
    slopes, spent = {}, {}
    for algorithm in ("ask nothing", "kwikcluster", "acc"):
        means, label = series[algorithm], ALGORITHMS.get(algorithm, "Ask nothing")
        slopes[algorithm] = f"{np.polyfit(np.log(budgets), np.log(means['mean_excess']), 1)[0]:.2f}"
        spent[algorithm] = percent(means["mean_queries"].sum() / budgets.sum())
        trace = measured(label, ALGORITHM_MARKS.get(algorithm, Mark(MUTED, "diamond-open")), budgets, means)
        # The series may coincide, so each is smaller than the one beneath it.
        figure.add_trace(trace.update(marker_size=28 - 6 * len(slopes)))
    line = {"color": INK, "width": 3, "dash": "dash"}
    label = f"{order}, order of growth"
    figure.add_scatter(
        x=budgets.tolist(), y=guide.tolist(), name=label, mode="lines", line=line, hoverinfo="skip"
    )

    best = table.groupby("budget")["mean_excess"].min().to_numpy()
    saved = 1 - (best / series["ask nothing"]["mean_excess"].to_numpy()).min()
    headline = (
        f"The bound {order} has slope {family.slope:g}. Measured: {slopes['acc']} for ACC and "
        f"{slopes['kwikcluster']} for KwikCluster, which at best save {percent(saved)} over asking nothing."
    ).replace("-", "−")
    note = (
        f"n = {family.measured_nodes:,} nodes, in {table['cliques'].min():,} to {table['cliques'].max():,} "
        f"cliques as the budget grows: the bound is about the worst graph for each budget, not about one "
        f"graph. Means of {MATCHED_RUNS} graphs, with 95% intervals. Of these budgets KwikCluster spent "
        f"{spent['kwikcluster']} and ACC {spent['acc']}. The dashed line's height is arbitrary."
    )
    if name == "attachments":
        note += " OPT is at most the planted clustering's cost, so the excess over OPT is at least this."
    return Exhibit(headline, [], note, figure, table)
