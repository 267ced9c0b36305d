"""A hidden graph and a budget of questions: the student against OPT, ACC and KwikCluster."""

from functools import partial

import streamlit as st

from cclust_viz.arrays import pair_count
from cclust_viz.topics.challenge.puzzle import FEWEST_NODES, MOST_NODES, Puzzle
from cclust_viz.topics.challenge.sections import play
from cclust_viz.ui.address import MAX_SEED, page
from cclust_viz.ui.text import say

with page("challenge", chapter="seed") as address:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Settings"):
            n = address.number("n", "Nodes", FEWEST_NODES, MOST_NODES, 12, resets=("budget",))
            budget = address.number("budget", "Questions Q", 1, pair_count(n), 2 * n)
            noise = address.number(
                "noise", "Noise η (flipped pairs per similar pair)", 0.0, 1.0, 0.15, step=0.05
            )
            seed = address.seed(2)
            say("Each setting gives a different puzzle, and each puzzle keeps its own progress.", "note")
            say("“Copy link” gives a whole class this puzzle, without your progress.", "note")
        st.button("Previous", disabled=seed == 0, on_click=partial(address.set, seed=seed - 1))
        st.text(f"Puzzle {seed}")
        st.button("Next puzzle", disabled=seed == MAX_SEED, on_click=partial(address.set, seed=seed + 1))
    play(address, Puzzle(n, noise, budget, seed))
