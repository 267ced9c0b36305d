"""Bring a graph: upload it, paste it or draw it."""

import streamlit as st

from cclust_viz.graphs.files.drawn import MAX_DRAWN_NODES
from cclust_viz.ui.address import page
from cclust_viz.ui.editor import show_editor
from cclust_viz.ui.importer import show_importer
from cclust_viz.ui.optimum import cached_bracket, shown_bracket
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.saving import show_downloads, show_link_note

MODES = {"load": "Upload or paste", "draw": "Draw"}

with page("graphs") as address:
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        mode = address.buttons("mode", "Bring your own graph", MODES, "load")
        picked = pick_graph(address, "florentine")
    work = st.container()
    drawable = mode == "draw" and picked.graph.n <= MAX_DRAWN_NODES
    bracket = cached_bracket(picked.graph) if drawable else None
    if bracket is not None and not bracket.closed:
        bracket = shown_bracket(picked.graph, "graphs")
    with bar:
        show_downloads(picked.graph, bracket)
        show_link_note(picked)
    with work:
        if mode == "draw":
            show_editor(address, picked, bracket)
        else:
            show_importer(address, picked)
