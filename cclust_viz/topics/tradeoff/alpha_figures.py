"""The three charts of one graph as α varies. A point's `customdata` is its α."""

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

_BUDGETED = ("KwikCluster, same budget", Mark(GREEN, "triangle-up"))
_ALPHA_AXIS = {"title": {"text": "Query rate α"}, "range": [-0.02, 1.02], "dtick": 0.25, "zeroline": False}
# Room above the measurements for the guarantees to come into view.
_HEADROOM = 1.9


def _level(figure: go.Figure, height: float, name: str, dash: str, tag: str, anchor: str) -> None:
    """A line across the chart. Its tag is in the margin, where no curve can run through it."""
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height, "layer": "below"}
    figure.add_shape(type="line", **rule(name, dash), **across)
    place = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 3, "y": height, "yanchor": anchor}
    figure.add_annotation(text=tag, showarrow=False, **place)
    figure.update_layout(margin_r=44)


def _ask_nothing(figure: go.Figure, found: Tradeoff, anchor: str = "middle") -> None:
    _level(figure, found.m, f"Ask nothing: m = {found.m:,}", "dot", "m", anchor)


def _chosen(trace: go.Scatter, alpha: float) -> go.Scatter:
    """Enlarges the point at the chosen α."""
    sizes = [19 if each == alpha else 8 for each in ALPHAS]
    outline = {"color": INK, "width": [2 if each == alpha else 0 for each in ALPHAS]}
    return trace.update(customdata=ALPHAS, marker={"size": sizes, "opacity": 1, "line": outline})


def frontier_frame(found: Tradeoff) -> go.Figure:
    """Axes for cost against queries, between the lines of OPT and of asking nothing."""
    across = from_zero("Mean queries asked", 1.04 * top_of_intervals(p.queries for p in found.points))
    highest = max(found.m, top_of_intervals(point.cost for point in found.points))
    figure = plot([], across, from_zero("Mean cost", 1.06 * highest))
    crowded = found.m - found.upper < 0.1 * figure.layout.yaxis.range[1]
    _ask_nothing(figure, found, "bottom" if crowded else "middle")
    name = f"OPT = {found.upper:,}"
    if found.lower < found.upper:
        name = f"OPT: {found.lower:,} to {found.upper:,} (band)"
        band = {"y0": found.lower, "y1": found.upper, "fillcolor": MUTED, "opacity": 0.25, "line_width": 0}
        figure.add_shape(type="rect", xref="paper", x0=0, x1=1, layer="below", **band)
    _level(figure, found.upper, name, "longdash", "OPT", "top" if crowded else "middle")
    return figure


def frontier_figure(found: Tradeoff, alpha: float) -> go.Figure:
    figure = frontier_frame(found)
    # ACC is drawn over the others, and listed first.
    for rank, (algorithm, curve) in enumerate(reversed(found.curves.items())):
        name, mark = (algorithm.title, algorithm.mark) if algorithm in RATED else _BUDGETED
        trace = cost_against_queries(name, mark, list(curve.values()))
        figure.add_trace(_chosen(trace, alpha).update(legendrank=3 - rank))
    unlimited = cost_against_queries("KwikCluster", Mark(GREEN, "square-open"), [found.kwikcluster])
    return figure.add_trace(unlimited.update(mode="markers", marker={"size": 24, "line_width": 3}))


def say_what_is_above(figure: go.Figure, guarantees: Sequence[float]) -> None:
    lowest, highest, top = min(guarantees), max(guarantees), figure.layout.yaxis.range[1]
    if highest > top:
        reach = f"are all<br>{amount(lowest)} or more" if lowest > top else f"rise<br>to {amount(highest)}"
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "top"}
        text = f"↑ Guarantees {reach}"
        figure.add_annotation(text=text, align="left", xshift=12, showarrow=False, bgcolor=PAPER, **place)


def _against_guarantees(
    found: Tradeoff, alpha: float, measure: str, bound: Callable[[Outcomes], float], suffix: str = ""
) -> list[go.Scatter]:
    """For each algorithm, its measurements and then its guarantee."""
    traces = []
    for algorithm, dash in zip(RATED, ("dash", "dashdot"), strict=True):
        points, title, mark = found.curves[algorithm].values(), algorithm.title, algorithm.mark
        hover = [hover_text(point.settings.title, point) for point in points]
        means = mean_trace(title, mark, ALPHAS, [getattr(point, measure) for point in points], hover)
        promised = guide(f"{title} guarantee{suffix}", mark.colour, ALPHAS, map(bound, points), dash)
        traces += [_chosen(means, alpha), promised]
    return traces


def cost_figure(found: Tradeoff, alpha: float, whole: bool) -> go.Figure:
    """Scaled to the measurements, unless the `whole` of the guarantees is wanted."""
    points = [point for algorithm in RATED for point in found.curves[algorithm].values()]
    guarantees = list(map(found.cost_bound, points))
    measured = max(found.m, top_of_intervals(point.cost for point in points))
    top = 1.05 * max(*guarantees, measured) if whole else _HEADROOM * measured
    suffix = "" if found.lower == found.upper else " (OPT at its top)"
    traces = _against_guarantees(found, alpha, "cost", found.cost_bound, suffix)
    figure = plot(traces, _ALPHA_AXIS, from_zero("Mean cost", top))
    _ask_nothing(figure, found)
    say_what_is_above(figure, guarantees)
    return figure


def queries_figure(found: Tradeoff, alpha: float) -> go.Figure:
    traces = _against_guarantees(found, alpha, "queries", lambda point: point.settings.query_bound)
    if pairs := pair_count(found.n):
        traces.append(guide("All pairs", MUTED, (0, 1), (pairs, pairs), "dot"))
    up = log_axis("Mean queries", [height for trace in traces for height in trace.y if height])
    return plot([trace.update(y=[height or None for height in trace.y]) for trace in traces], _ALPHA_AXIS, up)


def tradeoff_table(found: Tradeoff) -> pd.DataFrame:
    """Everything that the three charts draw. A budget voids the cost guarantee's constants."""
    return pd.DataFrame(
        {
            **point.row,
            "budget": point.settings.budget or "",
            "stop_test": point.settings.used("stop_test") or "",
            "first_seed": point.settings.seed,
            "most_queries": point["queries"].max(),
            "query_bound": "" if point.settings.budget else point.settings.query_bound,
            "cost_bound": "" if point.settings.budget else round(found.cost_bound(point), 3),
            **{"opt_lower": found.lower, "opt_upper": found.upper, "m": found.m},
        }
        for point in found.points
    )
