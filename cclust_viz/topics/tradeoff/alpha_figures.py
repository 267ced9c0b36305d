"""The three charts of one graph as α varies. A point's `customdata` is its α."""

from collections.abc import Iterable, Sequence

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.settings import ALGORITHMS
from cclust_viz.figures.curves import cost_against_queries, from_zero, guide, hover_text, log_axis, mean_trace
from cclust_viz.palette import ALGORITHM_MARKS, GREEN, INK, MUTED, PAPER, Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.sweeps import Means
from cclust_viz.story.odds import query_bound
from cclust_viz.topics.tradeoff.by_alpha import ALPHAS, RATED, Tradeoff
from cclust_viz.words import amount

_BUDGETED = ("KwikCluster, same budget", Mark(GREEN, "triangle-up"))
_ALPHA_AXIS = {"title": {"text": "Query rate α"}, "range": [-0.02, 1.02], "dtick": 0.25, "zeroline": False}
# Room above the measurements for the guarantees to come into view.
_HEADROOM = 1.9


def _top(estimates: Iterable[Estimate]) -> float:
    return max(estimate.mean + estimate.margin for estimate in estimates)


def _level(figure: go.Figure, height: float, name: str, dash: str, tag: str, anchor: str) -> None:
    """A line across the chart. Its tag is in the margin, where no curve can run through it."""
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height, "layer": "below"}
    line = {"color": MUTED, "width": 2, "dash": dash}
    figure.add_shape(type="line", line=line, name=name, showlegend=True, **across)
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


def frontier_figure(found: Tradeoff, alpha: float) -> go.Figure:
    points = [found.kwikcluster, *(point for curve in found.curves.values() for point in curve.values())]
    figure = go.Figure(
        layout={
            "xaxis": from_zero("Mean questions asked", 1.04 * _top(point.queries for point in points)),
            "yaxis": from_zero("Mean cost", 1.06 * max(found.m, _top(point.cost for point in points))),
        }
    )
    # ACC is drawn over the others, and listed first.
    for rank, algorithm in enumerate(("kwikcluster", "access", "acc")):
        name, mark = (ALGORITHMS[algorithm], ALGORITHM_MARKS[algorithm]) if algorithm in RATED else _BUDGETED
        trace = cost_against_queries(name, mark, list(found.curves[algorithm].values()))
        figure.add_trace(_chosen(trace, alpha).update(legendrank=3 - rank))
    unlimited = cost_against_queries("KwikCluster", Mark(GREEN, "square-open"), [found.kwikcluster])
    figure.add_trace(unlimited.update(mode="markers", marker={"size": 24, "line_width": 3}))

    crowded = found.m - found.upper < 0.1 * figure.layout.yaxis.range[1]
    _ask_nothing(figure, found, "bottom" if crowded else "middle")
    name = f"OPT = {found.upper:,}"
    if found.lower < found.upper:
        name = f"OPT: {found.lower:,} to {found.upper:,} (band)"
        band = {"y0": found.lower, "y1": found.upper, "fillcolor": MUTED, "opacity": 0.25, "line_width": 0}
        figure.add_shape(type="rect", xref="paper", x0=0, x1=1, layer="below", **band)
    _level(figure, found.upper, name, "longdash", "OPT", "top" if crowded else "middle")
    return figure


def _by_alpha(found: Tradeoff, algorithm: str, measure: str, alpha: float) -> go.Scatter:
    points = found.curves[algorithm].values()
    hover = [hover_text(point.settings.title, point) for point in points]
    values = [getattr(point, measure) for point in points]
    return _chosen(
        mean_trace(ALGORITHMS[algorithm], ALGORITHM_MARKS[algorithm], ALPHAS, values, hover), alpha
    )


def _guarantee(algorithm: str, bounds: Sequence[float], suffix: str = "") -> go.Scatter:
    dash = "dash" if algorithm == "acc" else "dashdot"
    name = f"{ALGORITHMS[algorithm]} guarantee{suffix}"
    return guide(name, ALGORITHM_MARKS[algorithm].colour, ALPHAS, bounds, dash)


def cost_figure(found: Tradeoff, alpha: float, whole: bool) -> go.Figure:
    """Scaled to the measurements, unless the `whole` of the guarantees is wanted."""
    bounds = {name: [found.cost_bound(name, each) for each in ALPHAS] for name in RATED}
    measured = max(found.m, _top(point.cost for name in RATED for point in found.curves[name].values()))
    highest = max(map(max, bounds.values()))
    top = 1.05 * max(highest, measured) if whole else _HEADROOM * measured
    figure = go.Figure(layout={"xaxis": _ALPHA_AXIS, "yaxis": from_zero("Mean cost", top)})
    suffix = "" if found.lower == found.upper else " (OPT at its top)"
    for algorithm in RATED:
        figure.add_trace(_by_alpha(found, algorithm, "cost", alpha))
        figure.add_trace(_guarantee(algorithm, bounds[algorithm], suffix))
    _ask_nothing(figure, found)

    lowest = min(map(min, bounds.values()))
    if highest > max(top, 1):
        reach = f"are all<br>{amount(lowest)} or more" if lowest > top else f"rise<br>to {amount(highest)}"
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "top"}
        text = f"↑ Guarantees {reach}"
        figure.add_annotation(text=text, align="left", xshift=12, showarrow=False, bgcolor=PAPER, **place)
    return figure


def queries_figure(found: Tradeoff, alpha: float) -> go.Figure:
    figure = go.Figure()
    for algorithm in RATED:
        trace = _by_alpha(found, algorithm, "queries", alpha)
        figure.add_trace(trace.update(y=[mean or None for mean in trace.y]))
        figure.add_trace(_guarantee(algorithm, [query_bound(found.n, algorithm, each) for each in ALPHAS]))
    if pairs := query_bound(found.n, "kwikcluster", 1):
        figure.add_trace(guide("All pairs", MUTED, (0, 1), (pairs, pairs), "dot"))
    heights = [height for trace in figure.data for height in trace.y if height]
    return figure.update_layout(xaxis=_ALPHA_AXIS, yaxis=log_axis("Mean questions (log scale)", heights))


def tradeoff_table(found: Tradeoff) -> pd.DataFrame:
    """Everything that the three charts draw. A budget voids the cost guarantee's constants."""

    def row(point: Means) -> dict[str, object]:
        algorithm, alpha, budget = point.settings.algorithm, point.settings.alpha, point.settings.budget
        return {
            **point.row,
            "budget": budget or "",
            "stop_test": found.stop_test if algorithm == "access" else "",
            "first_seed": point.settings.seed,
            "most_queries": point.most_queries,
            "query_bound": query_bound(found.n, algorithm, alpha) if budget is None else "",
            "cost_bound": round(found.cost_bound(algorithm, alpha), 3) if budget is None else "",
            "opt_lower": found.lower,
            "opt_upper": found.upper,
            "m": found.m,
        }

    points = [*(point for curve in found.curves.values() for point in curve.values()), found.kwikcluster]
    return pd.DataFrame(map(row, points))
