"""Recovering clusters: how knit they are, how near ACC comes, and when ACR's votes get them exactly."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from cclust_viz.topics.recovery import sections as recovery
from cclust_viz.topics.recovery.adversaries import Planting
from cclust_viz.topics.recovery.subject import Example, untouched
from cclust_viz.ui.address import page

SMALL = Example(Planting(3, 12, 0, "random", 0.1), 0.9)
GUARANTEED = Example(Planting(3, 40, 0, "even", 0.08), 0.75)
SECTIONS: dict[str, tuple[str, Callable[..., None], Example]] = {
    "knit": ("Knit clusters", recovery.knit, SMALL),
    "nearest": ("ACC's nearest cluster", recovery.nearest, SMALL),
    "difference": (
        "Difference and bound",
        recovery.difference,
        Example(Planting(2, 40, 20, "random", 0.05), 0.75),
    ),
    "votes": ("ACR step by step", recovery.votes, Example(Planting(3, 8, 0, "even", 0.15), 0.75)),
    "exact": ("Exact recovery", partial(recovery.exact, False), GUARANTEED),
    "questions": ("What voting costs", partial(recovery.exact, True), GUARANTEED),
    "defeat": ("Defeating the vote", recovery.defeat, Example(Planting(3, 21, 0, "isolate", 0.1), 0.85)),
}

with page("recovery") as address:
    _, show, example = SECTIONS[address.read_choice("section", SECTIONS, "knit")]
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        titles = {name: section[0] for name, section in SECTIONS.items()}
        address.menu("section", "Section", titles, "knit", untouched(address, example), width=200)
    show(address, controls, example)
