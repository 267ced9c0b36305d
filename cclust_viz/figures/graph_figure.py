"""The one static figure of a graph: sets of pairs as lines, and sets of nodes as markers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import plotly.graph_objects as go

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.figures.curves import plot
from cclust_viz.palette import INK, MUTED, PAPER
from cclust_viz.words import short

_MOST_NAMED_INSIDE = 70
_MOST_NAMED_ABOVE = 40
_BOW = 0.72


def plotly_text(name: str, limit: int) -> str:
    """A user's text for a Plotly label, which would otherwise render tags."""
    return escape(short(name, limit), quote=False)


@dataclass(frozen=True, eq=False)
class GraphFigure:
    """`points` are the nodes' places, with y growing downward."""

    names: Sequence[str]
    points: Floats
    most_lines: int = 2500  # Of one set. Past that, a share of them is drawn.
    bowed: bool = False  # For nodes on an oval: lines bend inward, clear of the nodes between their ends.

    def lines(
        self, name: str, pairs: Ints, colour: str = MUTED, width: float = 3, dash: str = "solid"
    ) -> go.Scatter:
        every = math.ceil(len(pairs) / self.most_lines) or 1
        ends = np.full((len(pairs[::every]), 3, 2), np.nan, dtype=np.float32)
        ends[:, :2] = self.points[pairs[::every]]
        if self.bowed:
            ends = np.insert(ends, 1, _BOW * ends[:, :2].mean(axis=1), axis=1)
        x, y = ends.reshape(-1, 2).T
        weight = min(1, 5 / math.sqrt(len(ends) or 1))
        line = {"color": colour, "width": max(0.6, width * weight), "dash": dash}
        line["shape"] = "spline" if self.bowed else "linear"
        name += f" (1 in {every} drawn)" if every > 1 else ""
        opacity = 0.5 if colour == MUTED else 1
        return go.Scatter(x=x, y=y, name=name, mode="lines", line=line, opacity=opacity, hoverinfo="skip")

    def nodes(self, name: str, chosen: Bools, colour: str, symbol: str = "circle") -> go.Scatter:
        """A marker's `customdata` is its node."""
        n, nodes, filled = len(self.names), np.flatnonzero(chosen).tolist(), colour != PAPER
        inside = n <= _MOST_NAMED_INSIDE and all(len(name) <= 2 for name in self.names)
        size = min(28.0 if inside else 18.0, max(4.0, (165 if inside else 100) / math.sqrt(n)))
        across = max(8.0 if filled else 0.0, size if symbol == "circle" else 1.1 * size)
        rim = {"color": PAPER if filled else MUTED, "width": 1}
        font = {"color": PAPER if filled else INK, "size": 0.6 * size} if inside else {"shadow": "auto"}
        return go.Scatter(
            x=self.points[nodes, 0].tolist(),
            y=self.points[nodes, 1].tolist(),
            name=name,
            mode="markers+text" if inside or n <= _MOST_NAMED_ABOVE else "markers",
            marker={"color": colour, "symbol": symbol, "size": across, "line": rim, "opacity": 1},
            text=[plotly_text(self.names[node], 14) for node in nodes],
            textposition="middle center" if inside else "top center",
            textfont=font,
            hovertext=[plotly_text(self.names[node], 80) for node in nodes],
            hoverinfo="text",
            customdata=nodes,
            cliponaxis=False,
        )

    def of(self, traces: Sequence[go.Scatter], frame: Sequence[Sequence[float]] | None = None) -> go.Figure:
        """It keeps its shape, unless a `frame` (left, right), (bottom, top) is to fill the chart."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        margin = 0.06 * max(*(high - low), 1)
        across, up = frame or ([low[0] - margin, high[0] + margin], [high[1] + margin, low[1] - margin])
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        axes = {**hidden, "range": across}, {**hidden, "range": up, "scaleanchor": None if frame else "x"}
        drawn = [trace.update(showlegend=bool(trace.name)) for trace in traces if len(trace.x)]
        return plot(drawn, *axes, legend={"itemclick": False, "itemdoubleclick": False}, showlegend=True)
