"""Step through one run."""

from functools import partial

import streamlit as st

from cclust_viz.story.steps import check_playable
from cclust_viz.ui import run_controls
from cclust_viz.ui.downloads import offer_run_files
from cclust_viz.ui.page import page
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import offer_offline_player, ready_scene, show_player
from cclust_viz.ui.sections import control_row
from cclust_viz.ui.text import say_terms_of_runs
from cclust_viz.user_code.files import menu_algorithms

with page("step") as address:
    algorithms = menu_algorithms()
    algorithm = algorithms[address.read_choice("algorithm", algorithms, "acc", publish=False)]
    with control_row():
        picked = pick_graph(address, run_controls.opening_graph(address, algorithm), check=check_playable)
        graph = picked.graph
        run_controls.algorithm_buttons(address, algorithms)
        alpha = run_controls.alpha_for(address, algorithm, picked)
        seed = address.seed(resets=["steer"], width=130)
        more = st.popover("More")
        with more:
            budget = run_controls.budget_box(address, "budget", resets=["steer"])
            stop_test = run_controls.stop_test_for(address, algorithm, "stop_test", resets=["steer"])
        settings = algorithm.settings(graph.n, alpha=alpha, seed=seed, budget=budget, stop_test=stop_test)
        steered = run_controls.steered_settings(address, graph, settings)
        if steered:
            st.button("Leave what-if", type="primary", on_click=partial(address.set, steer=None))

    # A what-if is shown as a race between the original run and the steered one.
    runs = [settings, steered] if steered else [settings]
    scene = ready_scene(graph, runs, picked, optimum=not steered)
    if scene:
        steer = partial(run_controls.steer, address, graph) if algorithm.in_rounds else None
        show_player(address, scene, start_at_end=bool(steered), on_steer=steer)
        with more:
            offer_offline_player(scene, picked.title)
            offer_run_files(picked, steered or settings)
            say_terms_of_runs()
