"""Pictures of a user's graph before it is used: its pairs, and its weights against the threshold."""

from html import escape

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from cclust_viz.arrays import Floats, Ints
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.figures.graph_figure import GraphFigure
from cclust_viz.graphs.files.pairs import Scale, describe
from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph, Graph
from cclust_viz.palette import BLUE, FAINT, MUTED
from cclust_viz.story.layout import positions
from cclust_viz.words import short

MOST_NODES = 300
MOST_EDGES = 5_000
_BINS = 24
_SHOWN_COLUMNS = 12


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


def graph_exhibit(whole: Graph) -> Exhibit:
    graph = shown_part(whole)
    picture, margin = GraphFigure(graph.nodes, positions(graph), MOST_EDGES), 0.14 if graph.n <= 40 else 0.04
    traces = [picture.lines("", graph.edges), picture.nodes("", np.ones(graph.n, dtype=bool), BLUE)]
    figure = picture.of(traces, ([-margin, 1 + margin], [1.05, -max(0.05, 0.65 * margin)]))
    description = f"{describe(whole)}. A line joins a similar pair."
    if graph.n < whole.n:
        part = f"Showing {graph.n:,} of {whole.n:,} nodes"
        figure.update_layout(title={"text": part, "font": {"size": 15}, "x": 0}, margin={"t": 30})
        description += f" {part}."
    table = pd.DataFrame(graph.edges + 1, columns=["source_number", "target_number"])
    return Exhibit(description, [], "", figure, table)


def _bars(scale: Scale, threshold: float | None) -> tuple[Floats, Floats, Ints, float]:
    """Each bar's first value, centre and count, and their width. No bar holds both kinds of pair."""
    flip = -1 if scale.distance else 1  # Distances are similar up to the threshold, and weights from it up.
    values, counts = flip * scale.values[::flip], scale.counts[::flip]
    low, high = values[0], values[-1]
    step = (high / _BINS - low / _BINS) or 1.0
    if scale.bin_width:
        return values, values + scale.bin_width / 2, counts, 0.9 * scale.bin_width
    if len(values) <= _BINS:
        width = max(0.8 * min(np.diff(values), default=1.0), step / 3) if len(values) > 4 else step * 2
        return flip * values, flip * values, counts, width
    anchor = low if threshold is None else float(np.clip(flip * threshold, low, high))
    grid = anchor + step * np.arange(-_BINS - 1, _BINS + 1)
    bins, places = np.unique(np.searchsorted(grid, values, "right") - 1, return_inverse=True)
    starts = values[np.searchsorted(places, np.arange(len(bins)))]
    return flip * starts, flip * (grid[bins] + step / 2), np.bincount(places, counts).astype(int), 0.9 * step


def weights_exhibit(scale: Scale, threshold: float | None) -> Exhibit:
    """A bar's `customdata` is the threshold that makes it the last similar one."""
    starts, centres, counts, width = _bars(scale, threshold)
    kinds = [("pairs", np.ones(len(starts), dtype=bool), MUTED, "")]
    similar = ~kinds[0][1]
    if threshold is not None:
        similar = starts <= threshold if scale.distance else starts >= threshold
        # A bar of overlaps may hold both kinds, so the sides are not counted.
        no, yes = ("" if scale.bin_width else f"{counts[side].sum():,} " for side in (~similar, similar))
        kinds = [(f"{no}not similar", ~similar, FAINT, "/"), (f"{yes}similar", similar, BLUE, "")]
    figure = go.Figure()
    for name, side, colour, pattern in kinds:
        figure.add_bar(
            x=centres[side].tolist(),
            y=counts[side].tolist(),
            width=width,
            customdata=starts[side].tolist(),
            name=name,
            marker={"color": colour, "line": {"color": MUTED, "width": 1}, "pattern": {"shape": pattern}},
            hovertemplate=f"%{{y:,}} {'up to' if scale.distance else 'from'} %{{customdata}}<extra></extra>",
        )
    if threshold is not None:
        figure.add_vline(threshold, line={"color": MUTED, "dash": "dash", "width": 2})
    across: dict[str, object] = {"title": "Pairs listed", "dtick": 1 if counts.max() < 5 else None}
    if scale.bin_width:  # Nearly all pairs of records have nothing in common.
        reach = [-0.3, np.log10(counts.max() + 1) + 0.1]
        across = {"title": "Pairs (log scale)", "type": "log", "dtick": 1, "range": reach}
    figure.update_layout(
        barmode="overlay", showlegend=threshold is not None, xaxis_title=scale.title, yaxis=across
    )
    limit = "greatest_distance" if scale.distance else "least_weight"
    table = pd.DataFrame({limit: starts, "pairs": counts, "similar": similar})
    return Exhibit(f"Histogram: {counts.sum():,} pairs by {scale.title.lower()}.", [], "", figure, table)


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
