"""The interactive picture of each section of the lesson. `PICTURES` uses the names in lesson.toml."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.cache import remember
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.recipe import built
from cclust_viz.topics.lesson.exhibits import exercise, lookalikes, price_of_queries
from cclust_viz.topics.limits.sections import show_twins
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.exhibits import drawn, say_headline, show_chart
from cclust_viz.ui.jobs import from_worker
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.ui.sections import Views
from cclust_viz.ui.text import say

# The player leaves this many pixels of the window's height for the lesson's text.
_TEXT_HEIGHT = 268
_GUESSES = {"same": "The same paper", "different": "Different papers"}


def _show_lookalikes(address: Address) -> None:
    """Show two citations, and let the student guess whether they cite the same paper."""
    texts, explanation = from_worker("citations", lookalikes, "Reading the citations")
    for column, text in zip(st.columns(2, border=True), texts, strict=True):
        with column:
            say(text, "lead")
    with st.container(horizontal=True):
        for answer, label in _GUESSES.items():
            address.button(label, {"guess": answer})
    if guess := address.read_choice("guess", tuple(_GUESSES), ""):
        verdict = "Right." if guess == "different" else "A fair guess, but no."
        say(f"{verdict} {explanation}", "info")


def _show_exercise(name: str, _: Address) -> None:
    """Show an exercise in which the student groups a few animals by hand."""
    scene = remember(("exercise", name), lambda: exercise(name).to_json())
    mount("lesson/grouping", scene, f"grouping-{name}")


def _show_run(graph_name: str, algorithm: Algorithm, address: Address) -> None:
    """Show one run of an algorithm, step by step, on a graph from the gallery."""
    graph = built((graph_name, ()))
    settings = algorithm.settings(graph.n, alpha=GALLERY[graph_name].alpha)
    if scene := ready_scene(graph, [settings]):
        show_player(address, scene, _TEXT_HEIGHT, compact=True)


def _show_price_of_queries(address: Address) -> None:
    """Show how many queries KwikCluster asks, with a slider for the size of the clusters."""
    controls, picture = st.columns([1, 2], gap="large", vertical_alignment="center")
    with controls:
        size = address.slider("size", "Nodes in each cluster", 1, 20, 4)
        chart = drawn("questions", partial(price_of_queries, size))
        if chart:
            say_headline(chart)
    with picture:
        show_chart(chart, "questions", 400)


def _show_limits(address: Address) -> None:
    """Show two graphs that give the same answers to the queries that KwikCluster's budget pays for."""
    controls, headline = st.columns([1, 4], gap="medium", vertical_alignment="center")
    with controls:
        budget = address.slider("budget", "Budget Q for KwikCluster", 0, 300, 120, step=5)
    show_twins("attachments", KWIKCLUSTER, budget, 0, 335, headline)


PICTURES: dict[str, Callable[[Address], None]] = {
    "same": _show_lookalikes,
    "group": partial(_show_exercise, "group"),
    "triangle": partial(_show_exercise, "triangle"),
    "pivot": partial(_show_run, "loners", KWIKCLUSTER),
    "questions": _show_price_of_queries,
    "acc": partial(_show_run, "loners", ACC),
    "access": partial(_show_run, "few-large", ACCESS),
    "limits": _show_limits,
}
VIEWS: Views = {"same": ("guess", ["", "different"])}  # The clicker first shows the question alone.
