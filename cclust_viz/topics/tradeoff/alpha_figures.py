"""The three figures of one graph as α varies, and the table of their data.

The frontier is mean cost against mean queries. The other two figures show the cost and the queries against α,
beside their guarantees. The `customdata` of a point is its α, so that a click can choose that α.
"""

from collections.abc import Callable, Sequence

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import (
    cost_against_queries,
    from_zero,
    guide,
    hover_text,
    log_axis,
    mean_trace,
    plot,
    rule,
    top_of_intervals,
)
from cclust_viz.palette import GREEN, INK, MUTED, PAPER, Mark
from cclust_viz.runs.trials import Outcomes
from cclust_viz.topics.tradeoff.by_alpha import ALPHAS, RATED, Tradeoff
from cclust_viz.words import amount

_BUDGETED_NAME = "KwikCluster, same budget"
_BUDGETED_MARK = Mark(GREEN, "triangle-up")
_ALPHA_AXIS = {"title": {"text": "Query rate α"}, "range": [-0.02, 1.02], "dtick": 0.25, "zeroline": False}
ONLY_CHECKED = "The poster's guarantees: checked, not proved"
# The cost axis is this many times as high as the measurements, so that the guarantees can come into view.
_HEADROOM = 1.9


def _add_level_line(figure: go.Figure, height: float, name: str, dash: str, tag: str, anchor: str) -> None:
    """Draw a line across the chart. Its tag stands in the margin, where no curve can run through it."""
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height, "layer": "below"}
    figure.add_shape(type="line", **rule(name, dash), **across)
    position = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 3, "y": height, "yanchor": anchor}
    figure.add_annotation(text=tag, showarrow=False, **position)
    figure.update_layout(margin_r=44)


def _add_ask_nothing_line(figure: go.Figure, tradeoff: Tradeoff, anchor: str = "middle") -> None:
    """Draw a line at m, which is the cost of asking nothing and leaving every node alone."""
    _add_level_line(figure, tradeoff.m, f"Ask nothing: m = {tradeoff.m:,}", "dot", "m", anchor)


def _add_opt_line(figure: go.Figure, tradeoff: Tradeoff, anchor: str) -> None:
    """Draw a line at OPT. If OPT is only bracketed, draw the bracket as a band with the line at its top."""
    if tradeoff.opt_is_known:
        name = f"OPT = {tradeoff.upper:,}"
    else:
        name = f"OPT: {tradeoff.lower:,} to {tradeoff.upper:,} (band)"
        band = {"xref": "paper", "x0": 0, "x1": 1, "y0": tradeoff.lower, "y1": tradeoff.upper}
        figure.add_shape(type="rect", fillcolor=MUTED, opacity=0.25, line_width=0, layer="below", **band)
    _add_level_line(figure, tradeoff.upper, name, "longdash", "OPT", anchor)


def _enlarge_chosen(trace: go.Scatter, chosen_alpha: float) -> go.Scatter:
    """Enlarge and outline the point at the chosen α, and give every point its α as `customdata`."""
    sizes = [19 if alpha == chosen_alpha else 8 for alpha in ALPHAS]
    outline = {"color": INK, "width": [2 if alpha == chosen_alpha else 0 for alpha in ALPHAS]}
    return trace.update(customdata=ALPHAS, marker={"size": sizes, "opacity": 1, "line": outline})


def frontier_frame(tradeoff: Tradeoff) -> go.Figure:
    """Return empty axes for cost against queries, with the lines of OPT and of asking nothing."""
    most_queries = top_of_intervals(point.queries for point in tradeoff.points)
    highest_cost = max(tradeoff.m, top_of_intervals(point.cost for point in tradeoff.points))
    x_axis = from_zero("Mean queries asked", 1.04 * most_queries)
    y_axis = from_zero("Mean cost", 1.06 * highest_cost)
    figure = plot([], x_axis, y_axis)
    # If the two lines are close, their tags move apart so that they do not overlap.
    crowded = tradeoff.m - tradeoff.upper < 0.1 * figure.layout.yaxis.range[1]
    _add_ask_nothing_line(figure, tradeoff, "bottom" if crowded else "middle")
    _add_opt_line(figure, tradeoff, "top" if crowded else "middle")
    return figure


def frontier_figure(tradeoff: Tradeoff, alpha: float) -> go.Figure:
    """Draw mean cost against mean queries: three curves over α, and a point for unlimited KwikCluster."""
    figure = frontier_frame(tradeoff)
    # The order is reversed so that ACC is drawn over the others. Its rank still lists it first in the legend.
    for rank, (algorithm, curve) in reversed(list(enumerate(tradeoff.curves.items(), start=1))):
        points = list(curve.values())
        if algorithm in RATED:
            trace = cost_against_queries(algorithm.title, algorithm.mark, points)
        else:
            trace = cost_against_queries(_BUDGETED_NAME, _BUDGETED_MARK, points)
        figure.add_trace(_enlarge_chosen(trace, alpha).update(legendrank=rank))
    unlimited = cost_against_queries("KwikCluster", Mark(GREEN, "square-open"), [tradeoff.kwikcluster])
    return figure.add_trace(unlimited.update(mode="markers", marker={"size": 24, "line_width": 3}))


def say_what_is_above(figure: go.Figure, guarantees: Sequence[float]) -> None:
    """Add a label that says how high the guarantees are, if any of them is above the top of the figure."""
    top = figure.layout.yaxis.range[1]
    if max(guarantees) <= top:
        return
    if min(guarantees) > top:
        text = f"↑ Guarantees are all<br>{amount(min(guarantees))} or more"
    else:
        text = f"↑ Guarantees rise<br>to {amount(max(guarantees))}"
    top_left = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "top"}
    figure.add_annotation(text=text, align="left", xshift=12, showarrow=False, bgcolor=PAPER, **top_left)


def say_what_is_proved(figure: go.Figure, status: str) -> go.Figure:
    """Write the status of the figure's guarantees above its legend, where a saved picture shows it too."""
    return figure.update_layout(legend_title={"text": status, "side": "top", "font_color": MUTED})


def _means_and_guarantees(
    tradeoff: Tradeoff, alpha: float, measure: str, bound: Callable[[Outcomes], float], suffix: str = ""
) -> list[go.Scatter]:
    """Draw the means of ACC and ACCESS against α, each followed by the line of its guarantee.

    `measure` is "cost" or "queries". `bound` gives the guarantee at a point, and `suffix` ends its name.
    """
    traces = []
    for algorithm, dash in zip(RATED, ("dash", "dashdot"), strict=True):
        points = tradeoff.curves[algorithm].values()
        estimates = [getattr(point, measure) for point in points]
        hover = [hover_text(point.settings.title, point) for point in points]
        means = mean_trace(algorithm.title, algorithm.mark, ALPHAS, estimates, hover)
        name = f"{algorithm.title} guarantee{suffix}"
        guarantee = guide(name, algorithm.mark.colour, ALPHAS, map(bound, points), dash)
        traces += [_enlarge_chosen(means, alpha), guarantee]
    return traces


def cost_figure(tradeoff: Tradeoff, alpha: float, whole: bool) -> go.Figure:
    """Draw mean costs and their guarantees against α.

    The axis is scaled to the measurements. If `whole` is true, it is high enough for every guarantee too.
    """
    points = [point for algorithm in RATED for point in tradeoff.curves[algorithm].values()]
    guarantees = [tradeoff.cost_bound(point) for point in points]
    highest_cost = max(tradeoff.m, top_of_intervals(point.cost for point in points))
    top = 1.05 * max(*guarantees, highest_cost) if whole else _HEADROOM * highest_cost
    suffix = "" if tradeoff.opt_is_known else " (with OPT's upper bound)"
    traces = _means_and_guarantees(tradeoff, alpha, "cost", tradeoff.cost_bound, suffix)
    figure = plot(traces, _ALPHA_AXIS, from_zero("Mean cost", top))
    _add_ask_nothing_line(figure, tradeoff)
    say_what_is_above(figure, guarantees)
    return say_what_is_proved(figure, ONLY_CHECKED)


def queries_figure(tradeoff: Tradeoff, alpha: float) -> go.Figure:
    """Draw mean queries and their guarantees against α on a log scale, with a line for all pairs."""
    traces = _means_and_guarantees(tradeoff, alpha, "queries", lambda point: point.settings.query_bound)
    pairs = pair_count(tradeoff.n)
    if pairs > 0:
        traces.append(guide("All pairs", MUTED, (0, 1), (pairs, pairs), "dot"))
    # A log scale cannot show 0, so such a point becomes a gap in its line.
    y_axis = log_axis("Mean queries", [height for trace in traces for height in trace.y if height != 0])
    for trace in traces:
        trace.update(y=[None if height == 0 else height for height in trace.y])
    figure = plot(traces, _ALPHA_AXIS, y_axis)
    return say_what_is_proved(figure, "ACC's guarantee is proved; ACCESS's is checked")


def _table_row(tradeoff: Tradeoff, point: Outcomes) -> dict[str, object]:
    """Return the row of one point. Its bounds are blank under a budget, which voids the cost guarantee."""
    settings = point.settings
    return {
        **point.row,
        "budget": settings.budget or "",
        "stop_test": settings.used("stop_test") or "",
        "first_seed": settings.seed,
        "most_queries": point["queries"].max(),
        "query_bound": "" if settings.budget else settings.query_bound,
        "cost_bound": "" if settings.budget else round(tradeoff.cost_bound(point), 3),
        "opt_lower": tradeoff.lower,
        "opt_upper": tradeoff.upper,
        "m": tradeoff.m,
    }


def tradeoff_table(tradeoff: Tradeoff) -> pd.DataFrame:
    """Return a table of everything that the three figures draw."""
    return pd.DataFrame(_table_row(tradeoff, point) for point in tradeoff.points)
