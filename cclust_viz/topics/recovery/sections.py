"""The sections of the recovery page. Each function shows one section's controls and exhibits.

`knit.py` defines the terms that they use: the set C, its ε, and the nearest cluster Ĉ.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.runs.trials import Measured, Trials
from cclust_viz.topics.recovery import knit_exhibits, trial_exhibits
from cclust_viz.topics.recovery.controls import (
    Subject,
    pick_members,
    pick_subject,
    plant,
    planted_graph,
    replaced_choice,
    toggle_member,
)
from cclust_viz.topics.recovery.picture import Picture, ring_positions
from cclust_viz.topics.recovery.trials import difference_trials, epsilon_plan, vote_plan
from cclust_viz.ui.address import Address
from cclust_viz.ui.exhibits import BesideWords, drawn, say_with_terms, show_chart, show_under_words
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.player import offer_offline_player, ready_scene, show_player
from cclust_viz.ui.run_controls import alpha_slider, budget_box
from cclust_viz.ui.sections import Sections, Views, link_to_argument
from cclust_viz.ui.text import say

_EFFORTS = {"quick": "Quick", "thorough": "Thorough"}
_FLAWS = {"whole": "As a whole", "node": "Node by node"}
_MOST_REPETITIONS = 500
# Work on a graph with more nodes than this is marked as a slow job.
_QUICK_NODES = 200
_COLUMN_WIDTHS = (11, 9)
_ALPHAS = [step / 10 for step in range(11)]


def _run_trials(slot: str, plan: Sequence[Trials]) -> Measured | None:
    """Return the outcomes of the plan, or None while the workers are still running it."""
    n = plan[0].settings[0].n
    return measured(slot, plan, "Running trials", slow=n > _QUICK_NODES)


def knit(address: Address, controls: DeltaGenerator) -> None:
    """Show how knit the set C is, in a picture where a click adds or removes a node."""
    with controls:
        subject = pick_members(address)
        by_node = address.buttons("flaw", "Measure ε", _FLAWS, "whole") == "node"
    if picture := subject.picture():
        frame = BesideWords(_COLUMN_WIDTHS)
        make = partial(knit_exhibits.knit_exhibit, picture, by_node)
        on_click = partial(toggle_member, address, subject)
        frame.show("knit", make, 480, picture.graph.n > _QUICK_NODES, on_click)
        with frame.right:
            say("Click a node to add it to C or take it out.", "hint")
        if len(subject.members):
            with frame.right:
                make = partial(knit_exhibits.members_exhibit, subject.graph, subject.members)
                show_chart(drawn("members", make, subject.graph.is_large), "members", 220)


def nearest(address: Address, controls: DeltaGenerator) -> None:
    """Show one run of ACC, and how its nearest cluster differs from C."""
    with controls:
        subject = pick_members(address)
        alpha = alpha_slider(address, subject.alpha)
        seed = address.seed(width=125)
    subject.check_has_members()
    if picture := subject.picture():
        settings = ACC.settings(subject.graph.n, alpha=alpha, seed=seed)
        make = partial(knit_exhibits.nearest_exhibit, picture, settings)
        BesideWords(_COLUMN_WIDTHS).show("nearest", make, 480, subject.graph.n > _QUICK_NODES)


def difference(address: Address, controls: DeltaGenerator) -> None:
    """Show ACC's mean difference from C beside its bound, against the corrupted share and the queries."""
    with controls:
        subject = pick_members(address)
        alpha = alpha_slider(address, subject.alpha) if subject.planting else subject.alpha
    subject.check_has_members()
    graph = subject.graph
    members = subject.members
    if subject.planting is None:
        right = st.container()
        say(
            "A second chart needs planted clusters to corrupt. To see it, set “Clusters” to “Planted”.",
            "note",
        )
    else:
        left, right = st.columns(2, gap="medium")
        # This chart covers every share, so the slider's value is left out of its key in the cache.
        planting = replace(subject.planting, epsilon=0.0)
        with left:
            if outcomes := _run_trials("epsilon", epsilon_plan(planting, graph, members, alpha)):
                make = partial(trial_exhibits.epsilon_exhibit, outcomes, planting, members)
                show_under_words("difference-by-epsilon", make, 380, graph.n > _QUICK_NODES)
    with right:
        if outcomes := _run_trials("queries", [difference_trials(graph, members, _ALPHAS)]):
            make = partial(trial_exhibits.queries_exhibit, outcomes, graph, members)
            show_under_words("difference-by-queries", make, 380, graph.is_large)
    say_with_terms([], trial_exhibits.DIFFERENCE_NOTE)
    link_to_argument("knit", "The proof of this bound")


def votes(address: Address, controls: DeltaGenerator) -> None:
    """Show ACR step by step in the player."""
    with controls:
        subject = pick_subject(address)
        repetitions = address.number("repetitions", "Runs K", 1, _MOST_REPETITIONS, 9, width=125)
        more = st.popover("More")
        with more:
            alpha = alpha_slider(address, subject.alpha)
            seed = address.seed()
            budget = budget_box(address, "budget")
    settings = ACR.settings(subject.graph.n, alpha=alpha, seed=seed, repetitions=repetitions, budget=budget)
    if scene := ready_scene(subject.graph, [settings], subject.picked, slow=settings.n > _QUICK_NODES):
        show_player(address, scene, reserved=216, compact=True)
        with more:
            offer_offline_player(scene, subject.picked.title if subject.picked else "Planted clusters")


def _trial_controls(address: Address, subject: Subject) -> tuple[float, str]:
    """Show the controls for trials of ACR, and return the chosen α and effort."""
    with st.popover("More"):
        alpha = alpha_slider(address, subject.alpha)
        effort = address.buttons("trials", "Trials", _EFFORTS, "quick")
    return alpha, effort


def voting_trials(show_queries: bool, address: Address, controls: DeltaGenerator) -> None:
    """Show how often ACR recovers clusters exactly or, with `show_queries`, how many queries it asks.

    Both sections use the same trials.
    """
    with controls:
        subject = pick_members(address)
        alpha, effort = _trial_controls(address, subject)
    subject.check_has_members()
    graph = subject.graph
    needs_all_clusters = subject.planting is not None and subject.chosen is None
    clusters = subject.suggested if needs_all_clusters else [subject.members]
    outcomes = _run_trials("votes", vote_plan(graph, clusters, alpha, effort))
    if not outcomes:
        return
    if show_queries:
        make = partial(trial_exhibits.acr_queries_exhibit, outcomes, graph.n)
        BesideWords(_COLUMN_WIDTHS).show("questions", make, 455)
    else:
        target = f"all {len(clusters)} clusters" if needs_all_clusters else "the set C"
        make = partial(trial_exhibits.exact_exhibit, outcomes, graph, clusters, alpha, target)
        frame = BesideWords(_COLUMN_WIDTHS)
        frame.show("exact-recoveries", make, 455, graph.is_large)
        with frame.left:
            link_to_argument("votes", "The proof of this guarantee")


def defeat(address: Address, controls: DeltaGenerator) -> None:
    """Show ACR against the adversary that isolates members, compared with the one that cuts evenly."""
    with controls:
        subject = plant(address, "isolate")
        alpha, effort = _trial_controls(address, subject)
    assert subject.planting
    if replaced := replaced_choice(address):
        say(
            f"In this section, C is always the first planted cluster, and not {replaced}. "
            "The other sections keep your choice.",
            "info",
        )
    left, right = st.columns(2, gap="medium")
    with left:
        picture = Picture(subject.graph, ring_positions(subject.planting), subject.members)
        make = partial(knit_exhibits.defeat_exhibit, picture, ACR.settings(subject.graph.n, alpha=alpha))
        show_under_words("defeat", make, 375, slow=True)
    with right:
        even_graph = planted_graph(replace(subject.planting, adversary="even"))
        isolate_plan = vote_plan(subject.graph, [subject.members], alpha, effort)
        even_plan = vote_plan(even_graph, [subject.members], alpha, effort)
        if outcomes := _run_trials("adversaries", [*isolate_plan, *even_plan]):
            by_adversary = {"isolate": outcomes[: len(isolate_plan)], "even": outcomes[len(isolate_plan) :]}
            make = partial(trial_exhibits.adversaries_exhibit, by_adversary, subject.planting, alpha)
            show_under_words("adversaries", make, 335)


SECTIONS: Sections = {
    "knit": ("Knit clusters", knit),
    "nearest": ("ACC's nearest cluster", nearest),
    "difference": ("Difference and bound", difference),
    "votes": ("ACR step by step", votes),
    "exact": ("Exact recovery", partial(voting_trials, False)),
    "questions": ("What voting costs", partial(voting_trials, True)),
    "defeat": ("Defeating the vote", defeat),
}
VIEWS: Views = {"knit": ("flaw", list(_FLAWS))}
