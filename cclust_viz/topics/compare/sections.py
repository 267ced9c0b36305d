"""The part of the compare page that repeats a race on many seeds and charts the results."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.trials import Measured
from cclust_viz.story.steps import MAX_PLAYER_NODES
from cclust_viz.topics.compare.exhibits import causes_exhibit, runs_exhibit
from cclust_viz.topics.compare.trials import paired_trials
from cclust_viz.ui.address import Address
from cclust_viz.ui.exhibits import drawn, show_chart
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.text import say
from cclust_viz.words import counted


def show_many_runs(
    address: Address, graph: Graph, settings: Sequence[Settings], runs: int, verdict: DeltaGenerator
) -> None:
    """Run every setting on `runs` seeds and show the charts. The conclusion is written into `verdict`."""

    def run_on_seeds(slot: str, seeds: range) -> Measured | None:
        plan = [paired_trials(graph, settings, seeds)]
        return measured(slot, plan, f"Running {counted(len(seeds), 'seed')}", graph.is_large)

    this_run = run_on_seeds("this run", range(settings[0].seed, settings[0].seed + 1))
    if not this_run:
        return
    many_runs = run_on_seeds("many runs", range(runs))
    if not many_runs:
        return
    runs_chart = drawn("runs", partial(runs_exhibit, many_runs[0], this_run[0]))
    if not runs_chart:
        return

    with verdict:
        say(runs_chart.headline)
    scatter, causes = st.columns([2, 1])
    with scatter:
        show_chart(runs_chart, "runs", 440, on_click=lambda clicked: address.set(seed=clicked))
    with causes:
        show_chart(drawn("causes", partial(causes_exhibit, many_runs[0])), "causes", 440)
    click = "replay its seed above" if graph.n <= MAX_PLAYER_NODES else "choose its seed"
    say(f"Click a small point to {click}.", "hint")
    legend = (
        "Each small point is a run, and each large point is a mean. Bars and ± show 95% confidence intervals."
    )
    say(f"{legend} {runs_chart.note}", "note")
