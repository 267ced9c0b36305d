"""Let the visitor upload, paste or draw a graph."""

from cclust_viz.topics.own_graph.editor import show_editor
from cclust_viz.topics.own_graph.importer import show_importer
from cclust_viz.topics.own_graph.saving import Saveable, show_downloads, show_link_note
from cclust_viz.ui.page import page
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.sections import control_row

MODES = {"load": "Upload or paste", "draw": "Draw"}

with page("graphs") as address:
    bar = control_row()
    with bar:
        mode = address.buttons("mode", "Bring your own graph", MODES, "load")
        picked = pick_graph(address, "florentine")
    in_view: Saveable | None = Saveable(picked.graph, picked.title)
    if mode == "draw":
        show_editor(address, picked)
    else:
        in_view = show_importer(address, picked)
    with bar:
        show_downloads(in_view)
        show_link_note(address, picked)
