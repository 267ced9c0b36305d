"""The live picture of each section of the lesson."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.cache import remember
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.recipe import built
from cclust_viz.topics.lesson.exhibits import exercise, lookalikes, price_of_questions
from cclust_viz.topics.limits.sections import show_twins
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.exhibits import drawn, say_headline, show_chart
from cclust_viz.ui.jobs import from_worker
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.ui.text import say

_TEXT_HEIGHT = 268


def _same(address: Address) -> None:
    texts, truth = from_worker("citations", lookalikes, "Reading the citations")
    for column, text in zip(st.columns(2, border=True), texts, strict=True):
        with column:
            say(text, "lead")
    with st.container(horizontal=True):
        for answer, label in ("same", "The same paper"), ("different", "Different papers"):
            address.button(label, {"guess": answer})
    if guess := address.read_choice("guess", ("same", "different"), ""):
        say(f"{'Right.' if guess == 'different' else 'A fair guess, but no.'} {truth}", "info")


def _grouping(name: str, _: Address) -> None:
    scene = remember(("exercise", name), lambda: exercise(name).to_json())
    mount("lesson/grouping", scene, f"grouping-{name}")


def _player(name: str, algorithm: Algorithm, address: Address) -> None:
    graph = built((name, ()))
    if scene := ready_scene(graph, [algorithm.settings(graph.n, alpha=GALLERY[name].alpha)]):
        show_player(address, scene, _TEXT_HEIGHT, compact=True)


def _questions(address: Address) -> None:
    controls, picture = st.columns([1, 2], gap="large", vertical_alignment="center")
    with controls:
        size = address.slider("size", "Nodes in each cluster", 1, 20, 4)
        if chart := drawn("questions", partial(price_of_questions, size)):
            say_headline(chart)
    with picture:
        show_chart(chart, "questions", 400)


def _limits(address: Address) -> None:
    controls, headline = st.columns([1, 4], gap="medium", vertical_alignment="center")
    with controls:
        budget = address.slider("budget", "Budget Q for KwikCluster", 0, 300, 120, step=5)
    show_twins("attachments", KWIKCLUSTER, budget, 0, 335, headline)


PICTURES: dict[str, Callable[[Address], None]] = {
    "same": _same,
    "group": partial(_grouping, "group"),
    "triangle": partial(_grouping, "triangle"),
    "pivot": partial(_player, "loners", KWIKCLUSTER),
    "questions": _questions,
    "acc": partial(_player, "loners", ACC),
    "access": partial(_player, "few-large", ACCESS),
    "limits": _limits,
}
