"""Step through one run."""

from functools import partial

import streamlit as st

from cclust_viz.algorithms.settings import PIVOT_ALGORITHMS, Settings
from cclust_viz.story.scene import check_playable
from cclust_viz.ui import run_controls
from cclust_viz.ui.address import page
from cclust_viz.ui.downloads import offer_run_files
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import offer_offline_player, ready_race, show_player

with page("step") as address:
    algorithm = address.read_choice("algorithm", PIVOT_ALGORITHMS, "acc", publish=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = pick_graph(address, run_controls.opening_graph(address, algorithm))
        graph = picked.graph
        address.buttons("algorithm", "Algorithm", PIVOT_ALGORITHMS, "acc", ["steer"])
        alpha = run_controls.alpha_for(address, algorithm, picked)
        seed = address.seed(0, ["steer"], width=130)
        with (more := st.popover("More")):
            budget = run_controls.budget_box(address, "budget", resets=["steer"])
            stop_test = run_controls.stop_test_for(address, algorithm, "stop_test", resets=["steer"])
        check_playable(graph)
        settings = Settings.checked(
            graph.n, algorithm, alpha=alpha, seed=seed, budget=budget, stop_test=stop_test
        )
        steered = run_controls.steered_settings(address, graph, settings)
        if steered:
            st.button("Leave what-if", type="primary", on_click=partial(address.set, steer=None))

    if scene := ready_race(picked, [settings, steered] if steered else [settings]):
        show_player(
            address, scene, start_at_end=bool(steered), on_steer=partial(run_controls.steer, address, graph)
        )
        with more:
            offer_offline_player(scene, picked.title)
            offer_run_files(picked, steered or settings)
