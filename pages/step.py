"""Step through one run."""

from functools import partial

import streamlit as st

from cclust_viz.algorithms.settings import PIVOT_ALGORITHMS, Settings
from cclust_viz.ui import run_controls
from cclust_viz.ui.address import page
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.views.race import pivot_scene
from cclust_viz.views.scene import check_playable

with page("step") as address:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        picked = pick_graph(address, "planted")
        algorithm = address.buttons("algorithm", "Algorithm", PIVOT_ALGORITHMS, "acc", ["steer"])
        alpha = run_controls.alpha_slider(address, "alpha", picked.alpha)
        seed = address.seed(0, ["steer"], width=130)
    graph = picked.graph
    check_playable(graph)
    settings = [Settings.checked(graph.n, algorithm, alpha=alpha, seed=seed)]
    if st.query_params.get("two"):
        settings.append(Settings.checked(graph.n, "access", alpha=alpha, seed=seed))
    scene = ready_scene(
        (graph.fingerprint, *settings, picked.name),
        partial(pivot_scene, graph, settings, picked.title, picked.watch, picked.credit),
    )
    if scene:
        show_player(address, scene, on_steer=print)
