"""What charts share: means with their intervals, calculated guides, bars, and axes."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from cclust_viz.palette import MUTED, PAPER, Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes

Axis = dict[str, Any]


def plot(traces: Sequence[Any], across: Axis, up: Axis, **layout: Any) -> go.Figure:
    return go.Figure(list(traces), {"xaxis": across, "yaxis": up, **layout})


def mean_trace(
    name: str,
    mark: Mark,
    xs: Iterable[Estimate | float],
    ys: Iterable[Estimate | float],
    hover: Iterable[str],
    size: int = 9,
) -> go.Scatter:
    """Points joined by a line, with a bar for each 95% interval."""
    axes: dict[str, Any] = {}
    for axis, values in (("x", xs), ("y", ys)):
        estimates = [value if isinstance(value, Estimate) else Estimate(value, 0) for value in values]
        margins = [estimate.margin for estimate in estimates]
        intervals = {"array": margins, "color": mark.colour, "width": 0, "visible": any(margins)}
        axes |= {axis: [estimate.mean for estimate in estimates], f"error_{axis}": intervals}
    marker = {"color": mark.colour, "symbol": mark.symbol, "size": size}
    look = {"mode": "lines+markers", "line": {"color": mark.colour, "width": 3}, "marker": marker}
    return go.Scatter(name=name, hovertext=list(hover), hoverinfo="text", cliponaxis=False, **axes, **look)


def hover_text(title: str, point: Outcomes) -> str:
    return f"{title}<br>{point.queries} queries<br>cost {point.cost}"


def cost_against_queries(name: str, mark: Mark, points: Sequence[Outcomes]) -> go.Scatter:
    hover = [hover_text(point.settings.title, point) for point in points]
    return mean_trace(name, mark, [p.queries for p in points], [p.cost for p in points], hover)


def guide(
    name: str, colour: str, xs: Iterable[float], ys: Iterable[float], dash: str = "dash", width: int = 3
) -> go.Scatter:
    """A line that was calculated, not measured."""
    line = {"color": colour, "width": width, "dash": dash}
    return go.Scatter(x=list(xs), y=list(ys), name=name, mode="lines", line=line, hoverinfo="name+y")


def rule(name: str, dash: str, width: int = 2, colour: str = MUTED) -> dict[str, Any]:
    """The look of a line across a whole chart, for `add_hline` or `add_vline`."""
    return {"name": name, "showlegend": True, "line": {"color": colour, "width": width, "dash": dash}}


def bars(name: str, colour: str, pattern: str, **content: Any) -> go.Bar:
    hatching = {"shape": pattern, "bgcolor": colour, "fgcolor": PAPER}
    return go.Bar(name=name, marker={"color": colour, "pattern": hatching}, **content)


def from_zero(title: str, top: float) -> Axis:
    top = max(top, 1)
    return {"title": title, "range": [-0.02 * top, top], "tickformat": ",~f", "nticks": 7}


def top_of_intervals(estimates: Iterable[Estimate]) -> float:
    return max(estimate.mean + estimate.margin for estimate in estimates)


def log_axis(title: str, values: ArrayLike) -> Axis:
    """Round ticks, written in full, as many as the span has room for."""
    low, high = np.log10(np.min(values)), np.log10(np.max(values))
    steps = (1, 2, 5) if high - low < 2 else (1, 3) if high - low < 3.5 else (1,)
    ticks = [step * 10.0**power for power in range(int(low) - 1, int(high) + 2) for step in steps]
    labels = [f"{tick:,.0f}" if tick >= 1 else f"{tick:g}" for tick in ticks]
    return {"type": "log", "title": f"{title} (log scale)", "tickvals": ticks, "ticktext": labels}
