"""Downloads of the graph in view, and whether a link carries it."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from cclust_viz.export.run_files import best_clusters_file
from cclust_viz.graphs.files.pairs import describe
from cclust_viz.graphs.files.save import graph_csv, graph_graphml
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.address import Address
from cclust_viz.ui.downloads import File, offer_files
from cclust_viz.ui.optimum import tightened_bracket
from cclust_viz.ui.own_graphs import is_carried, own_graphs
from cclust_viz.ui.picker import OWN, Picked
from cclust_viz.ui.text import say


class Saveable(NamedTuple):
    """The graph in view, with the title under which the Save menu shows it."""

    graph: Graph
    title: str


def show_downloads(in_view: Saveable | None) -> None:
    """Draw the Save menu for the graph in view. Each file is made only when it is asked for."""
    with st.popover("Save"):
        if in_view is None:
            say("There is no graph in view to save.")
        else:
            say(f"{in_view.title}: {describe(in_view.graph)}.")
            _offer_files(in_view.graph)


def _offer_files(graph: Graph) -> None:
    bracket = tightened_bracket(graph)
    files = [
        File("Graph as GraphML", "graph.graphml", partial(graph_graphml, graph)),
        File("Graph as CSV", "graph.csv", partial(graph_csv, graph)),
        File("Best clusters found, as CSV", "clusters.csv", partial(best_clusters_file, graph, bracket)),
    ]
    offer_files("graph", files, graph.is_large)
    say(
        "If you upload either graph file, you get this graph again, even its nodes without any similar pair.",
        "note",
    )


def show_link_note(address: Address, picked: Picked) -> None:
    """Say whether a link carries the visitor's graph.

    There is always a line, so that the board does not move when the first edit makes a graph one's own.
    """
    if picked.name != OWN:
        say("Your own graph will be used on every page that can show it, and in the link.", "note")
    elif is_carried(own_graphs(address)[0]):
        say("Your graph is in use on every page that can show it, and the link carries it.", "note")
    else:
        say("The link does not carry your graph, which is too large. This browser keeps it.", "info")
