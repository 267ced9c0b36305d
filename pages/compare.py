"""Race two or three algorithms side by side on one graph: first on one seed, and then on many seeds."""

import streamlit as st

from cclust_viz.story.steps import MAX_PLAYER_NODES
from cclust_viz.topics.compare.controls import FEW_LARGE, preset_menu, race_settings, uses_shared_alpha
from cclust_viz.topics.compare.sections import MANY_SEEDS_STEPS, show_many_runs
from cclust_viz.topics.compare.trials import check_comparable
from cclust_viz.ui.page import page
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import offer_offline_player, ready_scene, show_player
from cclust_viz.ui.run_controls import alpha_slider
from cclust_viz.ui.sections import control_row
from cclust_viz.ui.text import say, say_terms_of_runs

with page("compare") as address:
    with control_row():
        examples = st.container(width="content")
        picked = pick_graph(address, "few-large", FEW_LARGE, check=check_comparable)
        alpha = alpha_slider(address, picked.alpha) if uses_shared_alpha(address) else picked.alpha
        seed = address.seed(0, width=130)
        settings = race_settings(address, picked.graph.n, alpha, seed)
        more = st.popover("More")
        with more:
            runs = address.number("runs", "Seeds in the charts", 10, 5000, 500, step=100)
        with examples:
            preset_menu(address)

    scene = None
    with st.container():
        if picked.graph.n > MAX_PLAYER_NODES:
            say(
                f"The player shows up to {MAX_PLAYER_NODES:,} nodes, so only the charts are shown here.",
                "info",
            )
        elif scene := ready_scene(picked.graph, settings, picked):
            show_player(address, scene, later_steps=MANY_SEEDS_STEPS)
            with more:
                offer_offline_player(scene, picked.title)
    show_many_runs(address, picked.graph, settings, runs, scene)
    say_terms_of_runs()
