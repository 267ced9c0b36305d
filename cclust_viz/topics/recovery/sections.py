"""The sections of the recovery page. Each adds its controls to the row `controls`, and then draws itself."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.settings import Settings
from cclust_viz.figures.exhibit import Exhibit, ReadyExhibit
from cclust_viz.graphs.graph import Graph
from cclust_viz.story.run_scene import scene_for
from cclust_viz.story.scene import check_playable
from cclust_viz.topics.recovery import knit_exhibits
from cclust_viz.topics.recovery import trial_exhibits as recovery_charts
from cclust_viz.topics.recovery.picture import Picture, ring_positions
from cclust_viz.topics.recovery.subject import (
    Example,
    Subject,
    choose_members,
    pick_subject,
    plant,
    planted,
    toggle_member,
)
from cclust_viz.topics.recovery.trials import Row, Task, tasks_by_epsilon, tasks_by_queries, vote_tasks
from cclust_viz.ui.address import Address
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.exhibits import BesideWords, cached_exhibit, show_under_words
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.player import offer_offline_player, ready_scene, show_player
from cclust_viz.ui.run_controls import alpha_slider, budget_box
from cclust_viz.ui.text import say

_EFFORTS = {"quick": "Quick", "thorough": "Thorough"}
_MOST_REPETITIONS = 500
_QUICK_NODES = 200
_WIDTHS = (11, 9)


def _pictured(name: str, key: Hashable, make: Callable[[], Exhibit], quick: bool) -> ReadyExhibit | None:
    """What is not quick is left to a worker."""
    if quick:
        return cached_exhibit(("recovery", name, key), make)
    made = in_background(
        name, ("recovery", name, key), lambda: [partial(ReadyExhibit.of, make)], "Drawing", slow=True
    )
    return made[0] if made else None


def _measured(
    slot: str, key: Hashable, graph: Graph, tasks: Callable[[], Sequence[Task]]
) -> list[list[Row]] | None:
    return in_background(slot, ("recovery", slot, key), tasks, "Running trials", slow=graph.n > _QUICK_NODES)


def knit(address: Address, controls: DeltaGenerator, example: Example) -> None:
    with controls:
        subject = pick_subject(address, example)
        choose_members(address, subject)
    if not (picture := subject.picture()):
        return
    make = partial(knit_exhibits.knit_exhibit, picture)
    if shown := _pictured("knit", subject.key, make, subject.graph.n <= _QUICK_NODES):
        frame = BesideWords(_WIDTHS)
        frame.show(shown, "knit", 480, partial(toggle_member, address, subject))
        with frame.right:
            if len(subject.members):
                bars = partial(knit_exhibits.ready_members_chart, subject.graph, subject.members)
                chart = from_worker(
                    "members", ("members", subject.key), bars, "Drawing", subject.graph.is_large
                )
                show_chart(chart, "members", 220)


def nearest(address: Address, controls: DeltaGenerator, example: Example) -> None:
    with controls:
        subject = pick_subject(address, example)
        choose_members(address, subject)
        alpha, seed = alpha_slider(address, subject.alpha), address.seed(width=125)
    subject.needs_members()
    if not (picture := subject.picture()):
        return
    settings = Settings.checked(subject.graph.n, "acc", alpha=alpha, seed=seed)
    make = partial(knit_exhibits.nearest_exhibit, picture, settings)
    if shown := _pictured("nearest", (subject.key, settings), make, subject.graph.n <= _QUICK_NODES):
        BesideWords(_WIDTHS).show(shown, "nearest", 480)


def difference(address: Address, controls: DeltaGenerator, example: Example) -> None:
    with controls:
        subject = pick_subject(address, example)
        choose_members(address, subject)
        alpha = alpha_slider(address, subject.alpha) if subject.planting else subject.alpha
    subject.needs_members()
    graph, members = subject.graph, subject.members
    if subject.planting is None:
        right = st.container()
        say("For the chart against ε, set “Clusters” to “Planted”: it needs cliques to corrupt.", "note")
    else:
        left, right = st.columns(2, gap="medium")
        clean = replace(subject.planting, adversary="random", epsilon=0.0)
        key, adversary = (clean, members.tobytes(), alpha), subject.planting.adversary
        with left:
            if parts := _measured("epsilon", key, graph, partial(tasks_by_epsilon, clean, members, alpha)):
                by_epsilon = partial(recovery_charts.epsilon_exhibit, parts, adversary)
                shown = cached_exhibit(("by epsilon", key, adversary), by_epsilon)
                show_under_words(shown, "difference-by-epsilon", 380)
    with right:
        if rows := _measured("queries", subject.key, graph, partial(tasks_by_queries, graph, members)):
            shown = cached_exhibit(
                ("by queries", subject.key),
                partial(recovery_charts.queries_exhibit, rows, graph, members),
                graph.is_large,
            )
            show_under_words(shown, "difference-by-queries", 380)
    say(recovery_charts.DIFFERENCE_NOTE, "note")


def votes(address: Address, controls: DeltaGenerator, example: Example) -> None:
    with controls:
        subject = pick_subject(address, example)
        repetitions = address.number("repetitions", "Runs K", 1, _MOST_REPETITIONS, 9, width=125)
        with (more := st.popover("More")):
            alpha, seed = alpha_slider(address, subject.alpha), address.seed()
            budget = budget_box(address, "budget")
    graph = subject.graph
    check_playable(graph)
    settings = Settings.checked(
        graph.n, "acr", alpha=alpha, seed=seed, repetitions=repetitions, budget=budget
    )
    build = partial(scene_for, graph, settings, subject.title, subject.credit)
    if scene := ready_scene((graph.fingerprint, settings, subject.title), build, slow=graph.n > _QUICK_NODES):
        show_player(address, scene, compact=True)
        with more:
            offer_offline_player(scene, subject.title)


def _trial_controls(address: Address, subject: Subject) -> tuple[float, str]:
    with st.popover("More"):
        return alpha_slider(address, subject.alpha), address.buttons("trials", "Trials", _EFFORTS, "quick")


def exact(questions: bool, address: Address, controls: DeltaGenerator, example: Example) -> None:
    """The same trials give the share of exact recoveries, and the questions that they took."""
    with controls:
        subject = pick_subject(address, example)
        choose_members(address, subject)
        alpha, effort = _trial_controls(address, subject)
    subject.needs_members()
    graph, key = subject.graph, (subject.key, alpha, effort)
    every = subject.planting is not None and subject.chosen is None
    clusters = subject.suggested if every else [subject.members]
    target = f"all {len(clusters)} clusters" if every else "the set C"
    if parts := _measured("votes", key, graph, partial(vote_tasks, graph, clusters, alpha, effort)):
        if questions:
            exhibit = partial(recovery_charts.questions_exhibit, parts, graph.n)
        else:
            exhibit = partial(recovery_charts.exact_exhibit, parts, graph, clusters, alpha, target)
        name = "questions" if questions else "exact-recoveries"
        BesideWords(_WIDTHS).show(cached_exhibit((name, key), exhibit, graph.is_large), name, 480)


def defeat(address: Address, controls: DeltaGenerator, example: Example) -> None:
    with controls:
        subject = plant(address, example, "isolate")
        alpha, effort = _trial_controls(address, subject)
    assert subject.planting
    planting, members, key = subject.planting, subject.members, (subject.planting, alpha, effort)
    even = planted(replace(planting, adversary="even"), alpha).graph
    left, right = st.columns(2, gap="medium")
    with left:
        picture = Picture(subject.graph, ring_positions(planting), members)
        make = partial(knit_exhibits.defeat_exhibit, picture, Settings.checked(even.n, "acr", alpha=alpha))
        if shown := _pictured("defeat", (planting, alpha), make, quick=False):
            show_under_words(shown, "defeat", 390)
    with right:
        tasks = [vote_tasks(graph, [members], alpha, effort) for graph in (subject.graph, even)]
        if parts := _measured("adversaries", key, even, lambda: [*tasks[0], *tasks[1]]):
            halves = {"isolate": parts[: len(tasks[0])], "even": parts[len(tasks[0]) :]}
            exhibit = partial(recovery_charts.adversaries_exhibit, halves, planting, alpha)
            show_under_words(cached_exhibit(("adversaries", key), exhibit), "adversaries", 350)
