"""Cost and questions against their bounds: as α varies, as n grows, and in the authors' experiment."""

import streamlit as st

from cclust_viz.topics.tradeoff import sections as tradeoff
from cclust_viz.ui.address import page

SECTIONS = {
    "alpha": ("As α varies", tradeoff.as_alpha_varies),
    "growth": ("As n grows", tradeoff.as_n_grows),
    "experiment": ("Authors' experiment", tradeoff.authors_experiment),
}

with page("tradeoff") as address:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        titles = {name: title for name, (title, _) in SECTIONS.items()}
        section = address.buttons("section", "Section", titles, "alpha")
    SECTIONS[section][1](address, controls)
