"""Let a student cluster a hidden graph on a budget of queries, and compare with OPT, ACC and KwikCluster."""

from functools import partial

import streamlit as st

from cclust_viz.arrays import pair_count
from cclust_viz.topics.challenge.puzzle import FEWEST_NODES, KINDS, MOST_NODES, Puzzle
from cclust_viz.topics.challenge.sections import play, show_class
from cclust_viz.ui.address import MAX_SEED
from cclust_viz.ui.page import page
from cclust_viz.ui.text import say

NUMBERS = ("n", "budget", "noise", "seed")

with page("challenge", chapter=["seed"]) as address:
    if not address.has("kind"):  # A link that gives numbers and no kind names a mixed puzzle.
        address.pin({"kind": "mixed" if any(map(address.has, NUMBERS)) else "loners"})
    for_class = address.read_choice("view", ("class",), "") == "class"
    if address.changed.intersection(["kind", *NUMBERS]):
        address.forget("reveal")
    revealed = for_class and address.read_choice("reveal", ("on",), "") == "on"
    with st.container(horizontal=True, vertical_alignment="center"):
        # Each view has a menu of its own, so that the open one does not stay over the class's QR code.
        with st.popover("Settings", key="class-settings" if for_class else "puzzle-settings"):
            titles = {name: kind.title for name, kind in KINDS.items()}
            kind = address.buttons("kind", "Kind", titles, "loners", resets=NUMBERS)
            defaults = KINDS[kind]
            n = address.number("n", "Nodes", FEWEST_NODES, MOST_NODES, defaults.n, resets=("budget",))
            default_budget = round(defaults.queries_a_node * n)
            budget = address.number("budget", "Queries Q", 1, pair_count(n), default_budget)
            noise_label = "Noise η (flipped pairs per similar pair)"
            noise = address.number("noise", noise_label, 0.0, 1.0, defaults.noise, step=0.05)
            seed = address.seed(defaults.seed)
            say("Each setting gives a different puzzle, and each puzzle keeps its own progress.", "note")
            if not for_class:
                address.button("Show it to a class", {"view": "class"})
        st.button("Previous", disabled=seed == 0, on_click=partial(address.set, seed=seed - 1))
        st.text(f"Puzzle {seed}")
        st.button("Next puzzle", disabled=seed == MAX_SEED, on_click=partial(address.set, seed=seed + 1))
        if for_class:
            st.space("stretch")
            toggled = {"reveal": None if revealed else "on"}
            label = "Hide the results" if revealed else "Reveal the results"
            address.button(label, toggled, type="primary")
            address.button("Play", {"view": None, "reveal": None})
    puzzle = Puzzle(n, noise, budget, seed, kind)
    if for_class:
        show_class(address, puzzle, revealed)
    else:
        play(address, puzzle)
