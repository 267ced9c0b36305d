"""The guided lesson: one idea and one live picture at a time."""

from typing import Any

import streamlit as st

from cclust_viz.topics.lesson.sections import PICTURES, VIEWS
from cclust_viz.topics.lesson.text import sections
from cclust_viz.ui.navigation import link_to_page
from cclust_viz.ui.page import page
from cclust_viz.ui.sections import choose_section, link_to_argument

with page("lesson") as address:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="cc-lesson-tabs"):
        tabs = {
            name: f"{number} {section.tab}" for number, (name, section) in enumerate(sections().items(), 1)
        }
        name = choose_section(address, tabs, VIEWS)
        section = sections()[name]
        names = list(tabs)
        later = names[names.index(name) + 1 :]
        if later:
            address.button("Next", {"section": later[0]}, type="primary")
        st.space("stretch")
        if section.why:
            link_to_argument(section.why, "Why?")
        arrow: dict[str, Any] = {"icon": ":material/arrow_forward:", "icon_position": "right"}
        link_to_page(section.page, "Go deeper", section.address, help=section.link, **arrow)
    with st.container(key="cc-lesson"):
        st.html(section.html)
    PICTURES[name](address)
