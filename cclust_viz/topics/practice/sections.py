"""The practice page: the choice of an instance, and the component that shows and checks it."""

from functools import partial

import streamlit as st

from cclust_viz.exercises.catalogue import KINDS
from cclust_viz.topics.practice.instance import packed_instance
from cclust_viz.ui.address import MAX_SEED, Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import from_worker

FIRST_SEED = 1
_RESERVED_HEIGHT = 205  # The pixels above the player of a solution: the header and two rows of buttons.


def show_practice(address: Address) -> None:
    """Let the visitor choose an instance, and show it. The browser checks the answers and keeps them."""
    titles = {name: kind.title for name, kind in KINDS.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = address.menu("exercise", "Exercise", titles, "trace", resets=("seed",), width=360)
        seed = address.seed(FIRST_SEED, width=130)
        if seed < MAX_SEED:
            address.button("Another one", {"exercise": kind, "seed": seed + 1})
    instance = from_worker("instance", partial(packed_instance, kind, seed), "Making the exercise")
    mount("practice/practice", {"reserved": _RESERVED_HEIGHT}, "practice", instance=instance)
