"""The chart of queries against n, for ACC and ACCESS.

Both axes are logarithmic, so a power of n is a straight line, and its exponent is the slope of that line.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.figures.curves import guide, hover_text, log_axis, mean_trace, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.mathematics.rates import tolerance
from cclust_viz.palette import BLUE, ORANGE
from cclust_viz.runs.trials import Measured, Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.tradeoff.by_alpha import RATED
from cclust_viz.topics.tradeoff.growth import GROWTH_ALPHA, power_law
from cclust_viz.words import times

_GRAPHS = {
    "poster": "The n nodes form ∛n equal cliques: clusters with all pairs similar.",
    "one-large": "Half of the n nodes form one clique: a cluster with all pairs similar. "
    "The rest form cliques of ∛n nodes.",
}
_WHY = {
    "poster": "The authors' poster compares the two guarantees, and ACCESS's grows more slowly. But ACC also "
    "ends once the cliques are used up, long before its limit of √n rounds.",
    "one-large": "Once the large clique is gone, ACCESS soon finds too few similar pairs and stops. ACC "
    "goes on for all its √n rounds, with pivots from the small cliques.",
}


def _points_and_fit(points: Sequence[Outcomes], **marker: object) -> tuple[list[go.Scatter], pd.DataFrame]:
    """Draw one algorithm's mean queries with their fitted line. Return the traces and their table."""
    algorithm = points[0].settings.algorithm
    sizes = [point.settings.n for point in points]
    slope, factor = power_law(points)
    name = f"{algorithm.title}: slope {slope:.2f}"
    line = guide(name, algorithm.mark.colour, sizes, [factor * n**slope for n in sizes], "solid", width=2)
    line.update(showlegend=False, hoverinfo="skip", legendgroup=name)
    hover = [hover_text(f"{algorithm.title}, n = {point.settings.n:,}", point) for point in points]
    means = mean_trace(name, algorithm.mark, sizes, [point.queries for point in points], hover)
    means.update(mode="markers", marker=marker, legendgroup=name)
    table = pd.DataFrame({"n": point.settings.n, **point.row} for point in points)
    return [line, means], table.assign(fitted_slope=slope, fitted_factor=factor)


def _figure_and_table(
    family: str, acc: Sequence[Outcomes], access: Sequence[Outcomes]
) -> tuple[go.Figure, pd.DataFrame]:
    """Draw the queries of both algorithms beside their guarantees. Return the figure and its table."""
    # ACC's marks are rings, so that ACCESS's show inside them where the two agree.
    acc_traces, acc_table = _points_and_fit(acc, symbol="circle-open", size=21, line_width=3)
    access_traces, access_table = _points_and_fit(access, size=11)
    sizes = acc_table["n"]
    acc_table["query_bound"] = [point.settings.query_bound for point in acc]
    acc_guarantee = guide("ACC guarantee, n·⌈√n⌉", BLUE, sizes, acc_table["query_bound"])
    traces = [*acc_traces, *access_traces, acc_guarantee]
    if family == "poster":
        # O(n^(4/3)·ln n) has no constant, so it is drawn from ACCESS's first measurement.
        unscaled = sizes ** (4 / 3) * np.log(sizes)
        heights = unscaled * access[0].queries.mean / unscaled[0]
        access_table["order_of_growth"] = heights
        name = "ACCESS guarantee, n<sup>4/3</sup>·ln n (order of growth)"
        traces.append(guide(name, ORANGE, sizes, heights, "dashdot"))
    y_axis = log_axis("Mean queries", [height for trace in traces for height in trace.y])
    figure = plot(traces, log_axis("Nodes n", sizes), y_axis)
    return figure, pd.concat([acc_table, access_table]).round(4)


def _headline(acc: Sequence[Outcomes], access: Sequence[Outcomes]) -> str:
    """Give the two fitted slopes, and compare the queries on the largest graph."""
    acc_slope, _ = power_law(acc)
    access_slope, _ = power_law(access)
    ratio = acc[-1].queries.mean / access[-1].queries.mean
    if abs(ratio - 1) < 0.01:
        comparison = "their queries differ by less than 1%"
    else:
        comparison = f"ACC asks {times(ratio)} as many queries"
    return (
        f"ACC's queries grow with slope {acc_slope:.2f}, and ACCESS's with slope {access_slope:.2f}. "
        f"At n = {acc[-1].settings.n:,}, {comparison}."
    )


def growth_exhibit(family: str, results: Measured) -> Exhibit:
    """Chart the growth of the queries on the named family, from the results of `growth_plan(family)`."""
    points = [point for (point,) in results]
    acc, access = (
        [point for point in points if point.settings.algorithm == algorithm] for algorithm in RATED
    )
    largest_acc = acc[-1]
    largest_access = access[-1]
    tolerated = tolerance(largest_access.settings)
    paragraphs = [
        f"{_GRAPHS[family]} {_WHY[family]}",
        f"At n = {largest_acc.settings.n:,}:\n"
        f"ACC asks {largest_acc.queries} queries and costs {largest_acc.cost}.\n"
        f"ACCESS asks {largest_access.queries} queries and costs {largest_access.cost}.",
        f"Stopping early has a price: here ACCESS is willing to lose about {tolerated:,.0f} similar pairs.",
    ]
    runs = [point.runs for point in points]
    note = (
        f"{spelled_out(ACC)} and {spelled_out(ACCESS)} run at query rate α = {GROWTH_ALPHA:g}, "
        "so a pivot samples about √n nodes. "
        "A slope of s means growth like n to the power s. ACC's guarantee has slope 1.5. "
        f"The solid lines are least-squares fits to means of {min(runs)} to {max(runs)} runs. "
        "Bars and ± show 95% confidence intervals."
    )
    if family == "poster":
        note += " ACCESS's guarantee is the poster's, and is not proved here."
        note += " It has no constant, so its line's height is arbitrary."
    figure, table = _figure_and_table(family, acc, access)
    return Exhibit(_headline(acc, access), paragraphs, note, figure, table)
