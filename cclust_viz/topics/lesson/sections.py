"""The live picture of each section of the lesson."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cclust_viz.algorithms.settings import Settings
from cclust_viz.figures.exhibit import Chart
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.story.run_scene import scene_for
from cclust_viz.topics.lesson import exhibits as lesson
from cclust_viz.topics.limits.sections import show_twins
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.component import mount
from cclust_viz.ui.player import ready_scene, show_player
from cclust_viz.ui.text import say

_TEXT_HEIGHT = 268


def _grouping(name: str, _: Address) -> None:
    mount("grouping", lesson.exercise(name), f"grouping-{name}")


def _player(name: str, algorithm: str, address: Address) -> None:
    entry = GALLERY[name]
    graph = entry.build()
    build = partial(scene_for, graph, Settings.checked(graph.n, algorithm, alpha=entry.alpha))
    if scene := ready_scene(("lesson", name, algorithm), build):
        show_player(address, scene, _TEXT_HEIGHT, compact=True)


def _questions(address: Address) -> None:
    def ready() -> tuple[str, Chart]:
        sentence, figure, table = lesson.price_of_questions(size)
        return sentence, Chart.of(figure, table, sentence)

    controls, picture = st.columns([1, 2], gap="large", vertical_alignment="center")
    with controls:
        size = address.slider("size", "Nodes in each cluster", 1, 20, 4)
        sentence, chart = remember(("lesson questions", size), ready)
        say(sentence, "lead")
    with picture:
        show_chart(chart, "questions", 400)


def _limits(address: Address) -> None:
    controls, headline = st.columns([1, 4], gap="medium", vertical_alignment="center")
    with controls:
        budget = address.slider("budget", "Budget Q for KwikCluster", 0, 300, 120, step=5)
    show_twins("attachments", "kwikcluster", budget, 0, 335, headline)


PICTURES: dict[str, Callable[[Address], None]] = {
    "group": partial(_grouping, "group"),
    "triangle": partial(_grouping, "triangle"),
    "pivot": partial(_player, "planted", "kwikcluster"),
    "questions": _questions,
    "acc": partial(_player, "planted", "acc"),
    "access": partial(_player, "few-large", "access"),
    "limits": _limits,
}
