"""The sections of the limits page, which shows how close to OPT any algorithm can come on a budget."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.userm import MAX_USERM_BUDGET, USERM
from cclust_viz.topics.limits.hard_exhibits import matched_exhibit, twin_exhibit
from cclust_viz.topics.limits.results_map import map_exhibit
from cclust_viz.topics.limits.trials import check_fittable, cost_plan, matched_plan, timing_plan
from cclust_viz.topics.limits.userm_exhibits import excess_exhibit, partitions_exhibit, seconds_exhibit
from cclust_viz.ui.address import Address
from cclust_viz.ui.exhibits import drawn, say_headline, say_with_terms, show_chart, show_under_words
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.optimum import shown_bracket
from cclust_viz.ui.picker import pick_graph
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.ui.sections import Sections, Views, link_to_argument

_HARD_VIEWS = {"picture": "Why it must guess", "measured": "Measured cost"}
_PICTURED = {algorithm.name: algorithm.title for algorithm in (KWIKCLUSTER, ACC, USERM)}
_PICTURED_BUDGETS = {"cliques": 30, "attachments": 120}
_MOST_NODES_FOR_QUICK_USERM = 24


def userm_steps(address: Address, controls: DeltaGenerator) -> None:
    """Show one run of USERM in the step-by-step player."""
    with controls:
        picked = pick_graph(address, "planted", resets=("budget",), check=check_fittable)
        graph = picked.graph
        default = min(8 * graph.n, MAX_USERM_BUDGET)
        budget = address.number(
            "budget", "Budget Q (queries)", 0, MAX_USERM_BUDGET, default, step=10, width=170
        )
        settings = USERM.settings(graph.n, seed=address.seed(width=130), budget=budget)
        link_to_argument("sample", "Why USERM works")
    if scene := ready_scene(graph, [settings], picked, slow=graph.n > _MOST_NODES_FOR_QUICK_USERM):
        show_player(address, scene, reserved=268)
        shown_bracket(graph, "limits")


def excess(address: Address, controls: DeltaGenerator) -> None:
    """Show how far above OPT the mean costs of USERM and ACC are, as they ask more queries."""
    with controls:
        graph = pick_graph(address, "planted", resets=("budget",), check=check_fittable).graph
    results = measured("runs", cost_plan(graph), "Running USERM and ACC", slow=True)
    above_bracket = st.container()
    bracket = shown_bracket(graph, "limits")
    if results:
        with above_bracket:
            show_under_words("excess", partial(excess_exhibit, results, bracket), 365)


def exponential_time(address: Address, controls: DeltaGenerator) -> None:
    """Show the number of partitions and the running time of USERM, as the graph grows."""
    with controls:
        largest = address.slider("largest_n", "Most nodes", 16, 40, 28, step=4, width=220)
    left, right = st.columns(2, gap="medium")
    with left:
        show_under_words("partitions", partial(partitions_exhibit, largest), 390)
    with right:
        if results := measured("runs", timing_plan(largest), "Timing USERM", slow=True):
            show_under_words("time", partial(seconds_exhibit, results), 390)


def hard_family(family: str, address: Address, controls: DeltaGenerator) -> None:
    """Show a family of hard graphs, either as a picture of twins or as a chart of the measured cost."""
    with controls:
        pictured = address.buttons("part", "Show", _HARD_VIEWS, "picture") == "picture"
        if pictured:
            name = address.menu("algorithm", "Algorithm", _PICTURED, KWIKCLUSTER.name, width=160)
            algorithm = ALGORITHMS[name]
            budget = address.slider(
                "budget", "Budget Q", 0, 300, _PICTURED_BUDGETS[family], step=5, width=220
            )
            seed = address.seed(width=130)
    if pictured:
        show_twins(family, algorithm, budget, seed, 355, st.container())
    elif results := measured("runs", matched_plan(family), "Running"):
        show_under_words(f"hidden-{family}", partial(matched_exhibit, family, results), 390)
    link_to_argument("lower", "The proof of the lower bound, which uses other graphs")


def show_twins(
    family: str, algorithm: Algorithm, budget: int, seed: int, height: int, above: DeltaGenerator
) -> None:
    """Show a hard graph and its twin side by side, and write their headline into the container `above`."""
    for column, name in zip(st.columns(2, border=True), ("graph", "twin"), strict=True):
        with column:
            chart = drawn(name, partial(twin_exhibit, family, algorithm, budget, seed, name == "twin"))
            show_chart(chart, name, height)
    if chart:
        say_with_terms([], chart.note)
        with above:
            say_headline(chart)


def results_map(address: Address, controls: DeltaGenerator) -> None:
    """Show the map of the upper and lower bounds."""
    with controls:
        power = address.slider("power", "Budget Q, as a power of n", 1.0, 2.0, 1.5, step=0.05, width=260)
        link_to_argument("lower", "The lower bound")
        link_to_argument("guarantee", "ACC's bound")
        link_to_argument("sample", "USERM's bound")
    show_under_words("map", partial(map_exhibit, power), 390)


SECTIONS: Sections = {
    "userm": ("USERM step by step", userm_steps),
    "excess": ("USERM against ACC", excess),
    "time": ("Exponential time", exponential_time),
    "cliques": ("Hidden cliques", partial(hard_family, "cliques")),
    "attachments": ("Hidden attachments", partial(hard_family, "attachments")),
    "map": ("Map of the results", results_map),
}
VIEWS: Views = {family: ("part", list(_HARD_VIEWS)) for family in ("cliques", "attachments")}
