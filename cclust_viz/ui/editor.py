"""The drawing board. The browser holds the drawing and sends all of it, so no quick click is lost."""

from typing import Any

import streamlit as st

from cclust_viz.analysis.optimum import Bracket
from cclust_viz.errors import InputError
from cclust_viz.graphs.files.drawn import MAX_DRAWN_NODES, drawn_graph
from cclust_viz.graphs.files.limits import MAX_NAME_LENGTH
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.component import mount
from cclust_viz.ui.picker import OWN, Picked, use_own_graph
from cclust_viz.views.layout import positions

_LAST_DRAWN = "editor:last"


def show_editor(address: Address, picked: Picked, bracket: Bracket | None) -> None:
    """Starts from the graph in use, or empty if that is too large to draw and so has no bracket."""

    def receive(message: Any) -> None:
        try:
            graph = drawn_graph(message["names"], message["pairs"])
        except InputError as error:
            address.complain(str(error))
            return
        use_own_graph(address, graph)
        st.session_state[_LAST_DRAWN] = (graph.fingerprint, message["stamp"])

    graph = picked.graph
    fingerprint, stamp = st.session_state.get(_LAST_DRAWN, (None, None))
    data: dict[str, Any] = {
        "fingerprint": graph.fingerprint,
        # Tells the browser which of its edits this graph is, if it is one.
        "stamp": stamp if picked.name == OWN and fingerprint == graph.fingerprint else None,
        "mostNodes": MAX_DRAWN_NODES,
        "longestName": MAX_NAME_LENGTH,
        "drawing": None,
        "best": None,
    }
    if bracket is not None:
        points = remember(("editor-points", graph.fingerprint), lambda: positions(graph).round(4).tolist())
        data["drawing"] = {"names": graph.nodes, "pairs": graph.edges.tolist(), "points": points}
        data["best"] = {"text": bracket.text, "proved": bracket.closed, "clusters": bracket.clusters}
    mount("editor", data, "editor", receive)
