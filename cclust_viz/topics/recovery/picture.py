"""The graph with a set of nodes C on it: its flaws, or its difference from a cluster that was found."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.arrays import Floats, Ints
from cclust_viz.figures.graph_figure import GraphFigure
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import BLUE, ORANGE, PAPER, PURPLE, RED
from cclust_viz.story.layout import on_circle, ring
from cclust_viz.topics.recovery.adversaries import Planting

MAX_PICTURED_NODES = 2500


def ring_positions(planting: Planting) -> Floats:
    """A ring for each clique and one for the loners, so that the picture holds still as ε changes."""
    sizes = [planting.size] * planting.count + [planting.loners] * (planting.loners > 0)
    first = {2: 0.75, 4: 0.875}.get(len(sizes), 5 / 6)
    centres = on_circle(first + np.arange(len(sizes)) / len(sizes))
    radius = 0.78 * math.sin(math.pi / len(sizes))
    return np.concatenate([centre + radius * ring(size) for centre, size in zip(centres, sizes, strict=True)])


class Picture(NamedTuple):
    graph: Graph
    points: Floats
    members: Ints

    def flaws(self) -> tuple[go.Figure, pd.DataFrame]:
        figure, edges = GraphFigure(self.graph.nodes, self.points), self.graph.edges
        within = np.isin(np.arange(self.graph.n), self.members)
        leaves = within[edges[:, 0]] != within[edges[:, 1]]
        missing = np.argwhere(np.triu(~self.graph.adjacency()[np.ix_(self.members, self.members)], 1))
        traces = [
            figure.lines("similar", edges[~leaves]),
            figure.lines("leaves C", edges[leaves], RED, 3.5, "9px,5px"),
            figure.lines("missing in C", self.members[missing], PURPLE, 4, "3px,3px"),
            figure.nodes("outsider", ~within, PAPER),
            figure.nodes("in C", within, BLUE),
        ]
        return figure.of(traces), pd.DataFrame({"node": self.graph.nodes, "in_C": within})

    def difference(self, nearest: Ints) -> tuple[go.Figure, pd.DataFrame]:
        figure = GraphFigure(self.graph.nodes, self.points)
        within, found = (np.isin(np.arange(self.graph.n), nodes) for nodes in (self.members, nearest))
        traces = [
            figure.lines("similar", self.graph.edges),
            figure.nodes("in neither", ~within & ~found, PAPER),
            figure.nodes("in both", within & found, BLUE),
            figure.nodes("in C only", within & ~found, RED, "square"),
            figure.nodes("in Ĉ only", ~within & found, ORANGE, "diamond"),
        ]
        table = {"node": self.graph.nodes, "in_C": within, "in_nearest_cluster": found}
        return figure.of(traces), pd.DataFrame(table)
