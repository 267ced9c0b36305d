"""Questions against n on log-log axes, where a power of n is a straight line and its exponent the slope."""

import math

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.rates import tolerance
from cclust_viz.algorithms.settings import ALGORITHMS
from cclust_viz.figures.curves import guide, hover_text, log_axis, mean_trace, times, with_margin
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.palette import ALGORITHM_MARKS, BLUE, ORANGE, Mark
from cclust_viz.story.odds import query_bound
from cclust_viz.topics.tradeoff.by_alpha import RATED
from cclust_viz.topics.tradeoff.growth import GROWTH_ALPHA, Growth

_GRAPHS = {
    "poster": "The n nodes form ∛n equal cliques.",
    "one-large": "Half of the n nodes form one clique, and the rest form cliques of ∛n.",
}
_WHY = {
    "poster": "The poster compares the two guarantees, and ACCESS's grows more slowly. But ACC also ends "
    "once the cliques are used up, long before its √n rounds.",
    "one-large": "Once the large clique is gone, ACCESS soon finds too few similar pairs and stops. ACC "
    "goes on for all its √n rounds, picking off small cliques.",
}


def _bounds(growth: Growth) -> list[int]:
    return [query_bound(n, "acc", GROWTH_ALPHA) for n in growth.sizes]


def _poster_order(growth: Growth) -> list[float]:
    """O(n^(4/3)·ln n) has no constant, so it is drawn from ACCESS's first measurement."""
    shape = [n ** (4 / 3) * math.log(n) for n in growth.sizes]
    return [height * growth.curves["access"][0].queries.mean / shape[0] for height in shape]


def _figure(growth: Growth) -> go.Figure:
    figure = go.Figure()
    for algorithm in RATED:
        points, (colour, symbol) = growth.curves[algorithm], ALGORITHM_MARKS[algorithm]
        slope, factor = growth.fit(algorithm)
        name = f"{ALGORITHMS[algorithm]}: slope {slope:.2f}"
        fitted = guide(name, colour, growth.sizes, [factor * n**slope for n in growth.sizes], "solid")
        figure.add_trace(fitted.update(showlegend=False, hoverinfo="skip", line_width=2, legendgroup=name))
        hover = [
            hover_text(f"{ALGORITHMS[algorithm]}, n = {n:,}", point)
            for n, point in zip(growth.sizes, points, strict=True)
        ]
        # ACC's marks are rings, so that ACCESS's show inside them where the two agree.
        mark = Mark(colour, f"{symbol}-open" if algorithm == "acc" else symbol)
        trace = mean_trace(name, mark, growth.sizes, [point.queries for point in points], hover)
        look = {"size": 21, "line_width": 3} if algorithm == "acc" else {"size": 11}
        figure.add_trace(trace.update(mode="markers", marker=look, legendgroup=name))
    figure.add_trace(guide("ACC guarantee, n·⌈√n⌉", BLUE, growth.sizes, _bounds(growth)))
    if growth.family == "poster":
        name = "ACCESS guarantee, n<sup>4/3</sup>·ln n (order of growth)"
        figure.add_trace(guide(name, ORANGE, growth.sizes, _poster_order(growth), "dashdot"))
    heights = [height for trace in figure.data for height in trace.y]
    return figure.update_layout(
        xaxis=log_axis("Nodes n (log scale)", growth.sizes),
        yaxis=log_axis("Mean questions (log scale)", heights),
    )


def _table(growth: Growth) -> pd.DataFrame:
    tables = []
    for algorithm in RATED:
        slope, factor = growth.fit(algorithm)
        table = pd.DataFrame([point.row for point in growth.curves[algorithm]])
        table.insert(0, "n", growth.sizes)
        table = table.assign(fitted_slope=round(slope, 4), fitted_factor=round(factor, 4))
        if algorithm == "acc":
            table["query_bound"] = _bounds(growth)
        elif growth.family == "poster":
            table["order_of_growth"] = _poster_order(growth)
        tables.append(table)
    return pd.concat(tables).round(4)


def growth_exhibit(growth: Growth) -> Exhibit:
    acc, access = (growth.curves[name][-1] for name in RATED)
    acc_slope, access_slope = (growth.fit(name)[0] for name in RATED)
    largest = f"n = {growth.sizes[-1]:,}"
    ratio = acc.queries.mean / access.queries.mean
    apart = (
        "they ask within 1% of each other" if abs(ratio - 1) < 0.01 else f"ACC asks {times(ratio)} as many"
    )
    headline = (
        f"ACC's questions grow with slope {acc_slope:.2f}, and ACCESS's with slope {access_slope:.2f}. "
        f"At {largest}, {apart}."
    )
    tolerated = tolerance(growth.sizes[-1], GROWTH_ALPHA, access.settings.stop_test)
    paragraphs = [
        f"{_GRAPHS[growth.family]} {_WHY[growth.family]}",
        f"At {largest}:\n"
        f"ACC asks {with_margin(acc.queries)} and costs {with_margin(acc.cost)}.\n"
        f"ACCESS asks {with_margin(access.queries)} and costs {with_margin(access.cost)}.",
        f"Its stop has a price: by design it may give up about {tolerated:,.0f} similar pairs at this n.",
    ]
    runs = [point.runs for curve in growth.curves.values() for point in curve]
    note = (
        f"The query rate α is {GROWTH_ALPHA:g}: a pivot samples about √n nodes. Slope s means growth as n to "
        f"the power s; ACC's guarantee has slope 1.5. Solid lines are least-squares fits to means of "
        f"{min(runs)} to {max(runs)} runs; bars and ± are 95% intervals."
    )
    if growth.family == "poster":
        note += " An order of growth has no height of its own, so it is drawn from the first point."
    return Exhibit(headline, paragraphs, note, _figure(growth), _table(growth))
