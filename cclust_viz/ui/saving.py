"""Downloads of the graph in use, and whether a link carries it."""

from functools import partial

import streamlit as st

from cclust_viz import workers
from cclust_viz.analysis.optimum import Bracket, quick_bracket
from cclust_viz.graphs import link
from cclust_viz.graphs.files.save import clusters_csv, graph_csv, graph_graphml
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.picker import OWN, Picked
from cclust_viz.ui.text import say


def _best_clusters(graph: Graph, bracket: Bracket | None) -> bytes:
    bracket = bracket or workers.start([partial(quick_bracket, graph)], slow=True).results()[0]
    return clusters_csv(bracket.clusters)


def show_downloads(graph: Graph, bracket: Bracket | None) -> None:
    """Each file is made only when it is asked for."""
    files = (
        ("Graph as GraphML", "graph.graphml", "application/xml", partial(graph_graphml, graph)),
        ("Graph as CSV", "graph.csv", "text/csv", partial(graph_csv, graph)),
        ("Best clusters found, as CSV", "clusters.csv", "text/csv", partial(_best_clusters, graph, bracket)),
    )
    with st.popover("Save"):
        for label, name, mime, make in files:
            st.download_button(label, make, name, mime, on_click="ignore", width="stretch")
        say("Both graph files reopen as this graph, isolated nodes included.", "note")


def show_link_note(picked: Picked) -> None:
    """There is always a line, so that the board does not move when the first edit makes a graph one's own."""
    if picked.name != OWN:
        say("A graph of your own goes to every page, and into the link.", "note")
    elif link.pack(picked.graph):
        say("Your graph is in use on every page, and the link carries it.", "note")
    else:
        say("The link does not carry your graph, which is too large. A reload loses it.", "info")
