"""What charts of means share: intervals, drawn and said, calculated guides, and axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from cclust_viz.palette import Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.sweeps import Means
from cclust_viz.words import amount


def with_margin(estimate: Estimate) -> str:
    """The margin is as precise as the mean, and stays on its line."""
    margin = amount(round(estimate.margin) if estimate.mean >= 100 else estimate.margin)
    return amount(estimate.mean) if margin == "0" else f"{amount(estimate.mean)}\u00a0±\u00a0{margin}"


def times(ratio: float) -> str:
    return f"{ratio:.2f} times" if ratio < 2 else f"{amount(ratio)} times"


def mean_trace(
    name: str, mark: Mark, xs: Sequence[Estimate | float], ys: Sequence[Estimate], hover: Sequence[str]
) -> go.Scatter:
    """Points joined by a line, with a bar for each 95% interval."""
    across = [x if isinstance(x, Estimate) else Estimate(x, 0) for x in xs]

    def bars(estimates: Sequence[Estimate]) -> dict[str, Any]:
        margins = [estimate.margin for estimate in estimates]
        return {"array": margins, "color": mark.colour, "width": 0, "visible": any(margins)}

    return go.Scatter(
        x=[x.mean for x in across],
        y=[y.mean for y in ys],
        error_x=bars(across),
        error_y=bars(ys),
        name=name,
        mode="lines+markers",
        line={"color": mark.colour, "width": 3},
        marker={"color": mark.colour, "symbol": mark.symbol, "size": 9},
        cliponaxis=False,
        hovertext=list(hover),
        hoverinfo="text",
    )


def hover_text(title: str, point: Means) -> str:
    return f"{title}<br>{with_margin(point.queries)} questions<br>cost {with_margin(point.cost)}"


def cost_against_queries(name: str, mark: Mark, points: Sequence[Means]) -> go.Scatter:
    hover = [hover_text(point.settings.title, point) for point in points]
    return mean_trace(name, mark, [p.queries for p in points], [p.cost for p in points], hover)


def guide(name: str, colour: str, xs: Sequence[float], ys: Sequence[float], dash: str = "dash") -> go.Scatter:
    """A line that was calculated, not measured."""
    line = {"color": colour, "width": 3, "dash": dash}
    return go.Scatter(x=list(xs), y=list(ys), name=name, mode="lines", line=line, hoverinfo="name+y")


def from_zero(title: str, top: float) -> dict[str, Any]:
    top = max(top, 1)
    return {"title": {"text": title}, "range": [-0.02 * top, top], "tickformat": ",~f", "nticks": 7}


def log_axis(title: str, values: ArrayLike) -> dict[str, Any]:
    """Round ticks, written in full, as many as the span has room for."""
    low, high = np.log10(np.min(values)), np.log10(np.max(values))
    steps = (1, 2, 5) if high - low < 2 else (1, 3) if high - low < 3.5 else (1,)
    ticks = [step * 10.0**power for power in range(int(low) - 1, int(high) + 2) for step in steps]
    labels = [f"{tick:,.0f}" if tick >= 1 else f"{tick:g}" for tick in ticks]
    return {"type": "log", "title": {"text": title}, "tickvals": ticks, "ticktext": labels}
