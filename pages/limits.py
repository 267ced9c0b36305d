"""The limits of any algorithm: USERM from above, two hard families from below, and the gap between."""

from functools import partial

import streamlit as st

from cclust_viz.topics.limits import sections as limits
from cclust_viz.ui.address import page

SECTIONS: dict[str, tuple[str, limits.Section]] = {
    "userm": ("USERM step by step", limits.userm_steps),
    "excess": ("USERM against ACC", limits.excess),
    "time": ("Exponential time", limits.exponential_time),
    "cliques": ("Hidden cliques", partial(limits.hard_family, "cliques")),
    "attachments": ("Hidden attachments", partial(limits.hard_family, "attachments")),
    "map": ("Map of the results", limits.results_map),
}

with page("limits") as address:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        titles = {name: title for name, (title, _) in SECTIONS.items()}
        section = address.menu("section", "Section", titles, "userm", resets=("budget",), width=215)
    SECTIONS[section][1](address, controls)
