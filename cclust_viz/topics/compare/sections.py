"""The part of the compare page that repeats a race on many seeds and charts the results."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.figures.exhibit import Chart
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.trials import Measured, Outcomes
from cclust_viz.story.scene import PackedScene
from cclust_viz.topics.compare.exhibits import causes_exhibit, runs_exhibit
from cclust_viz.topics.compare.trials import paired_trials
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.exhibits import drawn, say_headline, show_chart
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.text import say
from cclust_viz.words import counted

MANY_SEEDS_STEPS = 3  # The player ends with the means, and then with each of the two charts.
_POINTS = "Each small point is a run, and each large point is a mean."


def _player_ending(lanes: Sequence[Outcomes], runs: Chart, causes: Chart) -> list[dict[str, object]]:
    """Return the last steps of the player, as assets/player/many-seeds.js reads them."""
    means = {
        "queries": [{"value": lane.queries.mean, "text": str(lane.queries)} for lane in lanes],
        "cost": [{"value": lane.cost.mean, "text": str(lane.cost)} for lane in lanes],
    }
    return [
        {"sentence": runs.headline, "means": means},
        {
            "sentence": f"{_POINTS} Further left is fewer queries, and lower is fewer mistakes.",
            "figure": runs.figure,
        },
        {"sentence": causes.headline, "figure": causes.figure},
    ]


def show_many_runs(
    address: Address, graph: Graph, settings: Sequence[Settings], runs: int, scene: PackedScene | None
) -> None:
    """Run every setting on `runs` seeds and show the results, also at the end of the player of `scene`."""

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
    causes_chart = drawn("causes", partial(causes_exhibit, many_runs[0]))
    if not (runs_chart and causes_chart):
        return

    def choose_seed(seed: int) -> None:
        address.tab.hear_widgets()  # What was typed before the click must not overrule it.
        address.set(seed=seed)

    say_headline(runs_chart)
    scatter, causes = st.columns([2, 1])
    with scatter:
        show_chart(runs_chart, "runs", 440, on_click=choose_seed)
    with causes:
        show_chart(causes_chart, "causes", 440)
    click = "replay its seed above" if scene else "choose its seed"
    say(f"Click a small point to {click}.", "hint")
    say(f"{_POINTS} Bars and ± show 95% confidence intervals. {runs_chart.note}", "note")
    if scene:
        steps = _player_ending(many_runs[0], runs_chart, causes_chart)
        ending = {"scene": scene.fingerprint, "steps": steps, "clickable": True}
        mount("player/many-seeds", ending, "many-seeds", choose_seed)
