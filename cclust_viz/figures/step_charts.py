"""The small charts that stand beside a step of a proof or of a worked solution."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from cclust_viz.figures.curves import Axis, mean_trace, plot
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.palette import Mark
from cclust_viz.words import amount

Bar = tuple[str, float, str]  # A name, a length and a colour.


def dots(name: str, colour: str, xs: Iterable[float], ys: Iterable[float], size: int = 14) -> go.Scatter:
    """Return single points, with no line between them."""
    return mean_trace(name, Mark(colour, "diamond"), xs, ys, [], size).update(mode="markers")


def chart(traces: Sequence[Any], across: str | Axis, up: str | Axis, **layout: Any) -> str:
    """Return the JSON of a chart. An axis that is given only by its title starts at zero."""
    axes = [
        {"title": axis, "rangemode": "tozero"} if isinstance(axis, str) else axis for axis in (across, up)
    ]
    return figure_json(plot(traces, *axes, **{"showlegend": True, **layout}))


def amounts(title: str, bars: Sequence[Bar], write: Callable[[float], str] = amount) -> str:
    """Return the JSON of a chart of lying bars. Each has its name and its value written above it."""
    names, lengths, colours = map(list, zip(*bars, strict=True))
    places = list(range(len(bars)))
    texts = [f"{name}: <b>{write(length)}</b>" for name, length in zip(names, lengths, strict=True)]
    traces = [
        go.Bar(x=lengths, y=places, orientation="h", width=0.36, marker_color=colours),
        go.Scatter(x=[0] * len(bars), y=[place - 0.2 for place in places], text=texts, mode="text"),
    ]
    traces[1].update(textposition="top right", cliponaxis=False)
    across = {"title": title, "range": [min(0, *lengths), 1.04 * max(lengths) or 1], "showgrid": False}
    return chart(traces, across, {"visible": False, "range": [len(bars) - 0.6, -0.8]}, showlegend=False)
