"""The sections of the limits page. Each adds its controls to the row `controls`, and then draws itself."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.settings import ALGORITHMS, Settings
from cclust_viz.algorithms.userm import MAX_USERM_BUDGET
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.story.run_scene import scene_for
from cclust_viz.topics.limits.hard_exhibits import matched_exhibit, twins_charts
from cclust_viz.topics.limits.hard_graphs import matched_tasks
from cclust_viz.topics.limits.results_map import map_exhibit
from cclust_viz.topics.limits.userm_exhibits import excess_exhibit, partitions_exhibit, seconds_exhibit
from cclust_viz.topics.limits.userm_trials import cost_tasks, timing_tasks
from cclust_viz.ui.address import Address
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.exhibits import cached_exhibit, show_under_words
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.optimum import shown_bracket
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.ui.text import say

Section = Callable[[Address, DeltaGenerator], None]

_HARD_VIEWS = {"picture": "Why it must guess", "measured": "Measured cost"}
_PICTURED = {name: ALGORITHMS[name] for name in ("kwikcluster", "acc", "userm")}
_PICTURED_BUDGETS = {"cliques": 30, "attachments": 120}


def _show(name: str, key: Hashable, make: Callable[[], Exhibit], height: int = 390) -> None:
    show_under_words(cached_exhibit(("limits", name, key), make), name, height)


def userm_steps(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        picked = pick_graph(address, "planted", resets=("budget",))
        graph = picked.graph
        default = min(8 * graph.n, MAX_USERM_BUDGET)
        budget = address.number(
            "budget", "Budget Q (questions)", 0, MAX_USERM_BUDGET, default, step=10, width=170
        )
        seed = address.seed(width=130)
    settings = Settings.checked(graph.n, "userm", budget=budget, seed=seed)
    build = partial(scene_for, graph, settings, picked.title, picked.credit)
    if scene := ready_scene((graph.fingerprint, settings, picked.name), build, slow=graph.n > 24):
        show_player(address, scene, reserved=212)
        shown_bracket(graph, "limits")


def excess(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        graph = pick_graph(address, "planted", resets=("budget",)).graph
    key = ("userm costs", graph.fingerprint)
    parts = in_background("limits", key, lambda: cost_tasks(graph), "Running USERM and ACC", slow=True)
    above = st.container()
    bracket = shown_bracket(graph, "limits")
    if parts is not None:
        with above:
            _show("excess", (key, bracket.lower, bracket.upper), partial(excess_exhibit, parts, bracket), 365)


def exponential_time(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        largest = address.slider("largest_n", "Most nodes", 16, 40, 28, step=4, width=220)
    left, right = st.columns(2, gap="medium")
    with left:
        _show("partitions", largest, partial(partitions_exhibit, largest))
    with right:
        key = ("userm times", largest)
        parts = in_background("limits", key, lambda: timing_tasks(largest), "Timing USERM", slow=True)
        if parts is not None:
            _show("time", repr(parts), partial(seconds_exhibit, parts))


def hard_family(family: str, address: Address, controls: DeltaGenerator) -> None:
    with controls:
        view = address.buttons("part", "Show", _HARD_VIEWS, "picture")
    if view == "measured":
        parts = in_background("limits", ("matched", family), lambda: matched_tasks(family), "Running")
        if parts is not None:
            _show(f"hidden-{family}", None, partial(matched_exhibit, family, parts))
        return

    with controls:
        algorithm = address.menu("algorithm", "Algorithm", _PICTURED, "kwikcluster", width=160)
        budget = address.slider("budget", "Budget Q", 0, 300, _PICTURED_BUDGETS[family], step=5, width=220)
        seed = address.seed(width=130)
    show_twins(family, algorithm, budget, seed, 355, st.container())


def show_twins(
    family: str, algorithm: str, budget: int, seed: int, height: int, above: DeltaGenerator
) -> None:
    """`above` takes the headline."""
    shown = (family, algorithm, budget, seed)
    headline, note, charts = from_worker(
        "drawing", ("twins", *shown), partial(twins_charts, *shown), "Drawing"
    )
    with above:
        say(headline, "lead")
    for column, chart, name in zip(st.columns(2, border=True), charts, ("graph", "twin"), strict=True):
        with column:
            show_chart(chart, name, height)
    say(note, "note")


def results_map(address: Address, controls: DeltaGenerator) -> None:
    with controls:
        power = address.slider("power", "Budget Q, as a power of n", 1.0, 2.0, 1.5, step=0.05, width=260)
    _show("map", power, partial(map_exhibit, power))
