"""The exhibits of the hard families: a picture of twin graphs, and the cost measured at each budget.

`hard_graphs.py` defines the families, twins, homes and attached nodes. The excess of a run is its cost minus
the cost of the planted clustering.
"""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.arrays import Bools, Floats
from cclust_viz.figures.curves import guide, log_axis, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.figures.graph_figure import GraphFigure
from cclust_viz.palette import BLUE, FAINT, INK, MUTED, ORANGE, PAPER, Mark
from cclust_viz.runs.trials import Measured
from cclust_viz.story.layout import ring
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.limits.hard_graphs import FAMILIES, PICTURED_CLIQUES, Twins, World, twins
from cclust_viz.topics.limits.trials import MATCHED_RUNS, mean_excess
from cclust_viz.topics.limits.userm_exhibits import excess_trace
from cclust_viz.words import counted, percent

_CLIQUES_PER_ROW = 3
_ASK_NOTHING = "ask nothing"
_ORDERS = {"cliques": "n²/√Q", "attachments": "n³/Q"}
_FAMILY_WORDS = {
    "cliques": "Each node joins a random clique, in which all pairs are similar. So the least possible cost, "
    "OPT, is 0. This small picture proves no bound. For n nodes and a budget of Q queries, "
    "the bound on the poster of ACC's authors needs about √(50Q) cliques, and far more nodes than cliques. "
    "Then the expected cost of any algorithm is Ω(n²/√Q), which means at least a constant times n²/√Q.",
    "attachments": "Each grey disc is a clique, in which all pairs are similar. Each numbered node is "
    "similar to all nodes of one random clique. The picture is only a small example. For n nodes, "
    "the bound on the poster of ACC's authors needs a budget Q from n to far below n², "
    "and a number of cliques in proportion to Q/n. "
    "Then the expected cost of any algorithm exceeds the least possible cost, OPT, "
    "by Ω(n³/Q): at least a constant times n³/Q.",
}


def _oval(count: int) -> Floats:
    """Return points on an oval that look evenly spaced on screen, where it is about twice as wide as high."""
    candidates = ring(50 * count)
    on_screen = candidates * [2.2, 1]
    arc_lengths = np.linalg.norm(np.diff(on_screen, axis=0), axis=1).cumsum()
    even_lengths = arc_lengths[-1] * np.arange(count) / count
    return candidates[np.searchsorted(arc_lengths, even_lengths)] * [1.25, 0.92]


def _positions(world: World) -> Floats:
    """Return the position of each node in the picture.

    Attached nodes stand in a row between two rows of cliques. If there are none, all nodes stand on one
    oval, clique by clique.
    """
    count = len(world.homes)
    if not world.attached.any():
        nodes_by_home = np.argsort(world.homes, kind="stable")
        rank_of_node = np.argsort(nodes_by_home)
        return _oval(count)[rank_of_node]
    positions = np.zeros((count, 2))
    for home in range(PICTURED_CLIQUES):
        members = ~world.attached & (world.homes == home)
        row, column = divmod(home, _CLIQUES_PER_ROW)
        centre = [0.95 * (column - 1), 1.5 * row - 0.75]
        positions[members] = ring(members.sum()) * [0.17, 0.2] + centre
    positions[world.attached, 0] = np.linspace(-1.15, 1.15, world.attached.sum())
    return positions


def _bow_inward(ends: Floats) -> Floats:
    """Bend each line into the oval, clear of the nodes between its ends."""
    return np.asarray(0.72 * ends.mean(axis=1))


def _bow_off_the_row(ends: Floats) -> Floats:
    """Bend each line away from the middle row, clear of the other attached nodes."""
    middles = np.asarray(ends.mean(axis=1))
    middles[:, 1] += 0.08 * np.sign(middles[:, 1]) * np.ptp(ends[:, :, 1], axis=1)
    return middles


def _large_marker(rim: str, width: int) -> dict[str, object]:
    """Return the style of a numbered node, with a rim of the given colour and width."""
    return {"marker": {"size": 26, "line": {"color": rim, "width": width}}, "textfont": {"size": 15}}


def _heading(pair: Twins, world: World) -> str:
    """Return the title above one graph of the pair."""
    if world is pair.first:
        return "The graph"
    if pair.differing_pairs:
        return "A twin with the same answers"
    return "No twin found: the same graph"


def _world_figure(pair: Twins, world: World, moved: Bools) -> go.Figure:
    """Draw one graph of the pair. The `moved` nodes, which have another home in the twin, are squares."""
    # Both graphs use the positions of the first, so that only their lines differ.
    positions = _positions(pair.first)
    if world.attached.any():
        numbered = world.attached
        bow = _bow_off_the_row
    else:
        numbered = np.ones(len(positions), dtype=bool)
        bow = _bow_inward
    names = [str(node + 1) if has_number else "" for node, has_number in enumerate(numbered)]
    picture = GraphFigure(names, positions, bow=bow)

    similar = world.similar()
    has_numbered_end = numbered[:, None] | numbered
    unasked = np.argwhere(np.triu(similar & ~pair.asked & has_numbered_end))
    answered = np.argwhere(np.triu(similar & pair.asked))
    traces = [
        picture.lines("Similar, not asked", unasked).update(line_width=1.5, opacity=0.7),
        picture.lines("Answered +", answered, BLUE).update(line_width=3.5),
        picture.nodes("", ~numbered, MUTED).update(marker_size=10),
        picture.nodes("", numbered & ~moved, PAPER).update(_large_marker(INK, 2)),
        picture.nodes("Moves in the twin", moved, PAPER, "square").update(_large_marker(ORANGE, 3)),
    ]
    figure = picture.of(traces, frame=([-1.4, 1.4], [1.08, -1.08]))
    # A grey disc stands for the unasked pairs inside a clique of unnumbered nodes.
    for home in np.unique(world.homes[~numbered]):
        x, y = positions[~numbered & (world.homes == home)].mean(axis=0)
        disc = {"x0": x - 0.23, "x1": x + 0.23, "y0": y - 0.28, "y1": y + 0.28}
        figure.add_shape(type="circle", fillcolor=FAINT, line_width=0, layer="below", **disc)
    title = {"text": f"<b>{_heading(pair, world)}</b>", "x": 0.5, "y": 0.98, "yanchor": "top"}
    legend = {"x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"}
    return figure.update_layout(title=title, margin_t=32, legend=legend, hovermode=False)


def _twin_headline(algorithm: Algorithm, pair: Twins) -> str:
    """Say how the twins differ and what that must cost, or that the run left no twin."""
    asked = f"{algorithm.title} asked {counted(pair.queries, 'query')}"
    if not pair.differing_pairs:
        return (
            f"{asked}, and no numbered node can switch cliques without changing an answer. "
            "So this run gives no twin. A smaller budget would leave one."
        )
    differing = counted(pair.differing_pairs, "pair")
    opening = f"{asked}, and both graphs give the same answers. They differ in {differing}"
    if pair.forced_excess:
        excess = f"at least {pair.forced_excess} more than OPT"
        return f"{opening}, so any clustering costs {excess} on one of the two graphs."
    return f"{opening}."


def twin_exhibit(family: str, algorithm: Algorithm, budget: int, seed: int, second: bool) -> Exhibit:
    """Draw a small graph of the family after a run, or its twin if `second` is true.

    The note explains the step from this picture to the lower bound.
    """
    pair = twins(family, algorithm, budget, seed)
    world = pair.second if second else pair.first
    moved = pair.first.homes != pair.second.homes
    note = _FAMILY_WORDS[family]
    table = pd.DataFrame({"node": np.arange(len(moved)) + 1, "clique": world.homes + 1, "moves": moved})
    return Exhibit(_twin_headline(algorithm, pair), [], note, _world_figure(pair, world, moved), table)


def _matched_table(name: str, results: Measured) -> pd.DataFrame:
    """Return the mean excess of ACC, of KwikCluster and of asking nothing, at each budget."""
    rows = []
    for acc, kwikcluster in results:
        n = acc.settings.n
        budget = acc.settings.budget or 0
        sizes = {"n": n, "budget": budget, "cliques": FAMILIES[name].cliques_for(n, budget)}
        means_by_algorithm = {
            ACC.name: mean_excess(acc["excess"], acc["queries"]),
            KWIKCLUSTER.name: mean_excess(kwikcluster["excess"], kwikcluster["queries"]),
            _ASK_NOTHING: mean_excess(acc[_ASK_NOTHING], np.zeros_like(acc["queries"])),
        }
        for algorithm, means in means_by_algorithm.items():
            rows.append({"algorithm": algorithm, **sizes, **means})
    return pd.DataFrame(rows).sort_values(["algorithm", "budget"])


def _rows_of(table: pd.DataFrame, algorithm: str) -> pd.DataFrame:
    return table[table["algorithm"] == algorithm]


def _fitted_slope(rows: pd.DataFrame) -> float:
    """Return the least-squares slope of the mean excess against the budget, on log-log axes."""
    slope, _ = np.polyfit(np.log(rows["budget"]), np.log(rows["mean_excess"]), 1)
    return float(slope)


def _percent_spent(rows: pd.DataFrame) -> str:
    """Return the queries asked as a percentage of the budgets, both summed over the rows."""
    return percent(rows["mean_queries"].sum() / rows["budget"].sum())


def _best_saving(table: pd.DataFrame) -> float:
    """Return the largest share of the excess of asking nothing that an algorithm saves at any budget."""
    least_excess = table.groupby("budget")["mean_excess"].min().to_numpy()
    without_queries = _rows_of(table, _ASK_NOTHING)["mean_excess"].to_numpy()
    return float(1 - (least_excess / without_queries).min())


def _matched_figure(name: str, table: pd.DataFrame) -> go.Figure:
    """Draw the mean excess against the budget on log-log axes, beside the slope of the lower bound."""
    # The curves may coincide, so each has smaller markers than the curve beneath it.
    curves = [
        (_ASK_NOTHING, "Ask nothing", Mark(MUTED, "diamond-open"), 22),
        (KWIKCLUSTER.name, KWIKCLUSTER.title, KWIKCLUSTER.mark, 16),
        (ACC.name, ACC.title, ACC.mark, 10),
    ]
    traces = [
        excess_trace(title, mark, _rows_of(table, algorithm), "budget", size)
        for algorithm, title, mark, size in curves
    ]
    # The theorem has no constant, so its slope is drawn just below the lowest measurement.
    slope = FAMILIES[name].slope
    budgets = table["budget"].unique()
    lowest_factor = (table["mean_excess"] / table["budget"] ** slope).min()
    heights = 0.7 * budgets**slope * lowest_factor
    traces.append(guide(f"{_ORDERS[name]}, order of growth", INK, budgets, heights).update(hoverinfo="skip"))

    y_title = "Mean cost" if name == "cliques" else "Mean cost above planted"
    y_axis = log_axis(y_title, [*heights, *table["mean_excess"]])
    return plot(traces, log_axis("Budget Q, each with its own graphs", budgets), y_axis)


def matched_exhibit(name: str, results: Measured) -> Exhibit:
    """Chart the excess on graphs that are matched to each budget, from the results of `matched_plan`."""
    family = FAMILIES[name]
    table = _matched_table(name, results)
    acc = _rows_of(table, ACC.name)
    kwikcluster = _rows_of(table, KWIKCLUSTER.name)
    headline = (
        f"The bound {_ORDERS[name]} has slope {family.slope:g}. "
        f"The measured slopes are {_fitted_slope(acc):.2f} for ACC and {_fitted_slope(kwikcluster):.2f} for "
        f"KwikCluster. At best, the two algorithms save {percent(_best_saving(table))} compared with asking "
        "nothing."
    ).replace("-", "−")
    note = (
        "A slope of s means growth like Q to the power s, where Q is the budget of queries. "
        f"Each graph has n = {family.measured_nodes:,} nodes, "
        f"in {table['cliques'].min():,} to {table['cliques'].max():,} cliques as the budget grows. "
        "This is because the bound is about the worst graph for each budget, and not about one graph. "
        f"Each mean is over {MATCHED_RUNS} graphs, with a 95% confidence interval. "
        f"KwikCluster spent {_percent_spent(kwikcluster)} of these budgets, "
        f"and {spelled_out(ACC)} spent {_percent_spent(acc)}. "
        "The height of the dashed line is arbitrary."
    )
    if name == "attachments":
        note += (
            " The planted clustering puts each node with its clique. It costs at least OPT, "
            "so the cost above OPT is at least as high as the chart shows."
        )
    return Exhibit(headline, [], note, _matched_figure(name, table), table)
