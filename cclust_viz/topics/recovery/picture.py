"""The graph with a set of nodes C on it: its flaws, or its difference from a cluster that was found."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import BLUE, INK, MUTED, ORANGE, PAPER, RED, as_label
from cclust_viz.story.layout import ASPECT
from cclust_viz.topics.recovery.adversaries import Planting
from cclust_viz.words import short

MAX_PICTURED_NODES = 2500
_MOST_LINES = 2500
_MOST_NAMED_INSIDE = 70
_MOST_NAMED_ABOVE = 25


def ring_positions(planting: Planting) -> Floats:
    """A ring for each clique and one for the loners, so that the picture holds still as ε changes."""
    sizes = [planting.size] * planting.count + [planting.loners] * (planting.loners > 0)
    radius = 0.78 * math.sin(math.pi / len(sizes))
    turns = np.arange(len(sizes)) / len(sizes)
    centres = -np.exp(
        2j * np.pi * (turns + (0.0 if len(sizes) == 2 else 0.125 if len(sizes) == 4 else 1 / 12))
    )
    rings = [
        c - 1j * radius * np.exp(2j * np.pi * np.arange(s) / s) for c, s in zip(centres, sizes, strict=True)
    ]
    points = np.concatenate(rings)
    return np.column_stack([points.real, points.imag])


def widened(unit_positions: Floats) -> Floats:
    return unit_positions * [ASPECT, 1]


@dataclass(frozen=True, eq=False)
class Picture:
    graph: Graph
    points: Floats
    members: Ints

    def _marked(self, nodes: Ints) -> Bools:
        return np.isin(np.arange(self.graph.n), nodes)

    def _lines(self, name: str, pairs: Ints, colour: str, width: float, dash: str = "solid") -> go.Scatter:
        every = math.ceil(len(pairs) / _MOST_LINES) or 1
        ends = np.full((len(pairs[::every]), 3, 2), np.nan, dtype=np.float32)
        ends[:, :2] = self.points[pairs[::every]]
        weight = min(1.0, 5 / math.sqrt(len(ends) or 1))
        return go.Scatter(
            x=ends[..., 0].ravel(),
            y=ends[..., 1].ravel(),
            name=name + (f" (1 in {every} drawn)" if every > 1 else ""),
            mode="lines",
            line={"color": colour, "width": max(0.6, width * weight), "dash": dash},
            opacity=0.45 if colour == MUTED else 1,
            hoverinfo="skip",
        )

    def _nodes(self, name: str, chosen: Bools, colour: str, symbol: str = "circle") -> go.Scatter:
        graph, nodes = self.graph, np.flatnonzero(chosen).tolist()
        inside = graph.n <= _MOST_NAMED_INSIDE and all(len(name) <= 2 for name in graph.nodes)
        size = min(28.0, max(4.0, (165 if inside else 100) / math.sqrt(graph.n)))
        filled = colour != PAPER
        return go.Scatter(
            x=self.points[nodes, 0].tolist(),
            y=self.points[nodes, 1].tolist(),
            name=name,
            mode="markers+text" if inside or graph.n <= _MOST_NAMED_ABOVE else "markers",
            marker={
                "color": colour,
                "symbol": symbol,
                "size": max(8.0 if filled else 0.0, size if symbol == "circle" else 1.1 * size),
                "line": {"color": PAPER if filled else MUTED, "width": 1},
                "opacity": 1,
            },
            text=[as_label(short(graph.nodes[node], 14)) for node in nodes],
            textposition="middle center" if inside else "top center",
            textfont={"color": PAPER if filled and inside else INK, "size": 0.6 * size if inside else 15},
            hovertext=[as_label(short(graph.nodes[node], 80)) for node in nodes],
            hoverinfo="text",
            customdata=nodes,
            cliponaxis=False,
        )

    def _figure(self, traces: list[go.Scatter]) -> go.Figure:
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        margin = 0.06 * max(*(high - low), 1)
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        layout = {
            "xaxis": {**hidden, "range": [low[0] - margin, high[0] + margin]},
            "yaxis": {**hidden, "range": [high[1] + margin, low[1] - margin], "scaleanchor": "x"},
            "legend": {"itemclick": False, "itemdoubleclick": False},
            "showlegend": True,
        }
        return go.Figure([trace for trace in traces if len(trace.x)], layout)

    def flaws(self) -> tuple[go.Figure, pd.DataFrame]:
        within, edges = self._marked(self.members), self.graph.edges
        leaves = within[edges[:, 0]] != within[edges[:, 1]]
        missing = np.argwhere(np.triu(~self.graph.adjacency()[np.ix_(self.members, self.members)], 1))
        traces = [
            self._lines("similar", edges[~leaves], MUTED, 3),
            self._lines("leaves C", edges[leaves], ORANGE, 4),
            self._lines("missing in C", self.members[missing], RED, 3.5, "6px,4px"),
            self._nodes("outsider", ~within, PAPER),
            self._nodes("in C", within, BLUE),
        ]
        return self._figure(traces), pd.DataFrame({"node": self.graph.nodes, "in_C": within})

    def difference(self, nearest: Ints) -> tuple[go.Figure, pd.DataFrame]:
        within, found = self._marked(self.members), self._marked(nearest)
        traces = [
            self._lines("similar", self.graph.edges, MUTED, 3),
            self._nodes("in neither", ~within & ~found, PAPER),
            self._nodes("in both", within & found, BLUE),
            self._nodes("in C only", within & ~found, RED, "square"),
            self._nodes("in Ĉ only", ~within & found, ORANGE, "diamond"),
        ]
        table = {"node": self.graph.nodes, "in_C": within, "in_nearest_cluster": found}
        return self._figure(traces), pd.DataFrame(table)
