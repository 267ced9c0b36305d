"""Pictures of a user's graph before it is used: its pairs, and its weights against the threshold."""

from html import escape

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from cclust_viz.arrays import Floats
from cclust_viz.graphs.files.pairs import Pairs, describe
from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph, Graph
from cclust_viz.views.layout import positions
from cclust_viz.views.style import BLUE, FAINT, MUTED, PAPER, as_label
from cclust_viz.views.words import short

MOST_NODES = 300
MOST_EDGES = 5_000
_MOST_LABELLED = 40
_BINS = 24
_SHOWN_COLUMNS = 12

Figure = tuple[go.Figure, pd.DataFrame, str]


def shown_part(graph: Graph) -> Graph:
    """The whole graph if it can be drawn; otherwise the nodes nearest to the one with most similar pairs."""
    if graph.n <= MOST_NODES and graph.m <= MOST_EDGES:
        return graph
    if isinstance(graph, CliqueGraph):
        # Its pairs may be millions, so only those among the nodes that could be shown are listed.
        largest = np.bincount(graph.clique_of)[graph.clique_of].argmax()
        kept = np.argsort(graph.clique_of != graph.clique_of[largest], kind="stable")[:MOST_NODES]
        names = [graph.nodes[node] for node in kept]
        return shown_part(EdgeGraph(len(kept), CliqueGraph(graph.clique_of[kept]).edges, names))
    us, vs = graph.edges.T
    hub = int(np.bincount(graph.edges.ravel(), minlength=1).argmax())
    links = csr_array((np.ones(graph.m), (us, vs)), shape=(graph.n, graph.n))
    near = breadth_first_order(links, hub, directed=False, return_predecessors=False)[:MOST_NODES]
    order = np.concatenate([near, np.setdiff1d(np.arange(min(graph.n, MOST_NODES)), near)])[:MOST_NODES]
    rank = np.full(graph.n, len(order))
    rank[order] = np.arange(len(order))
    last_end = np.maximum(rank[us], rank[vs])
    count = int(
        np.count_nonzero(np.bincount(last_end, minlength=len(order))[: len(order)].cumsum() <= MOST_EDGES)
    )
    return EdgeGraph(
        count, rank[graph.edges[last_end < count]], [graph.nodes[node] for node in order[:count]]
    )


def graph_figure(whole: Graph) -> Figure:
    graph = shown_part(whole)
    points = positions(graph).round(4)
    lines = np.full((graph.m, 3, 2), np.nan)
    lines[:, :2] = points[graph.edges]
    labelled = graph.n <= _MOST_LABELLED
    figure = go.Figure()
    figure.add_scatter(
        x=lines[..., 0].ravel(),
        y=lines[..., 1].ravel(),
        mode="lines",
        line={"color": MUTED, "width": 2 if labelled else 0.7},
        opacity=0.55,
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=points[:, 0],
        y=points[:, 1],
        mode="markers+text" if labelled else "markers",
        marker={"color": BLUE, "size": 16 if labelled else 8, "line": {"color": PAPER, "width": 1}},
        text=[as_label(short(name, 14)) for name in graph.nodes],
        textposition="top center",
        textfont={"shadow": "auto"},
        hovertext=[as_label(short(name, 80)) for name in graph.nodes],
        hoverinfo="text",
        cliponaxis=False,
    )
    description = f"{describe(whole)}. A line joins a similar pair."
    margin = 0.14 if labelled else 0.03
    figure.update_layout(
        showlegend=False,
        xaxis={"visible": False, "range": [-margin, 1 + margin]},
        yaxis={"visible": False, "range": [1.04, -0.09 if labelled else -0.04]},
    )
    if graph.n < whole.n:
        part = f"Showing {graph.n:,} of {whole.n:,} nodes"
        figure.update_layout(title={"text": part, "font": {"size": 15}, "x": 0}, margin={"t": 30})
        description += f" {part}."
    table = pd.DataFrame(graph.edges + 1, columns=["source_number", "target_number"])
    return figure, table, description


def opening_threshold(pairs: Pairs, weights: Floats) -> float:
    """The default rule as a number: “above 0” is the same as “from the least positive weight up”."""
    return pairs.default_threshold or float(min(weights[weights > 0], default=1.0))


def weight_figure(weights: Floats, threshold: float) -> Figure:
    """One bar starts at the threshold, so that no bar holds both kinds of pair."""
    distinct, counts = np.unique(weights, return_counts=True)
    low, high = distinct[0], distinct[-1]
    step = (high / _BINS - low / _BINS) or 1.0
    if len(distinct) <= _BINS:
        starts, centres = distinct, distinct
        width = max(0.8 * min(np.diff(distinct), default=1.0), step / 3) if len(distinct) > 4 else step * 2
    else:
        anchor = float(np.clip(threshold, low, high))
        grid = anchor + step * np.arange(-_BINS - 1, _BINS + 1)
        bins, places = np.unique(np.searchsorted(grid, distinct, "right") - 1, return_inverse=True)
        starts = distinct[np.searchsorted(places, np.arange(len(bins)))]
        counts, centres, width = np.bincount(places, counts).astype(int), grid[bins] + step / 2, 0.9 * step
    similar = starts >= threshold
    figure = go.Figure()
    for name, side, colour, pattern in (
        ("not similar", ~similar, FAINT, "/"),
        ("similar", similar, BLUE, ""),
    ):
        figure.add_bar(
            x=centres[side].tolist(),
            y=counts[side].tolist(),
            width=width,
            customdata=starts[side].tolist(),
            name=f"{counts[side].sum():,} {name}",
            marker={"color": colour, "line": {"color": MUTED, "width": 1}, "pattern": {"shape": pattern}},
            hovertemplate="%{y:,} from %{customdata}<extra></extra>",
        )
    figure.add_vline(threshold, line={"color": MUTED, "dash": "dash", "width": 2})
    figure.update_layout(
        barmode="overlay",
        showlegend=True,
        xaxis_title="Weight",
        yaxis={"title": "Pairs listed", "dtick": 1 if counts.max() < 5 else None},
    )
    table = pd.DataFrame({"least_weight": starts, "pairs": counts, "similar": similar})
    passing = counts[similar].sum()
    return figure, table, f"Histogram of the weights: {passing:,} of {len(weights):,} reach the threshold."


def rows_html(rows: list[tuple[int, list[str]]]) -> str:
    """The top of a table, with the line and column numbers that corrections refer to."""
    width = min(_SHOWN_COLUMNS, max(len(row) for _, row in rows))
    head = "".join(f'<th scope="col">{column + 1}</th>' for column in range(width))
    body = "".join(
        f'<tr><th scope="row">{line}</th>'
        + "".join(f"<td>{escape(short(cell.strip(), 16))}</td>" for cell in (row + [""] * width)[:width])
        + "</tr>"
        for line, row in rows
    )
    return (
        '<div class="cc-first-lines" tabindex="0" role="region" aria-label="The first lines">'
        f'<table><tr><th scope="col">Line</th>{head}</tr>{body}</table></div>'
    )
