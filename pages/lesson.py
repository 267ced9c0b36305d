"""The guided lesson: one idea and one live picture at a time."""

from functools import partial
from typing import Any

import streamlit as st

from cclust_viz.topics.lesson.sections import PICTURES
from cclust_viz.topics.lesson.text import neighbours, sections
from cclust_viz.ui.address import page
from cclust_viz.ui.component import mount

with page("lesson") as address:
    with st.container(horizontal=True, vertical_alignment="center"):
        tabs = {
            name: f"{number} {section.tab}" for number, (name, section) in enumerate(sections().items(), 1)
        }
        name = address.buttons("section", "Section", tabs, "group", label_visibility="collapsed")
        section = sections()[name]
        previous, following = neighbours(name)
        if following:
            st.button("Next", type="primary", on_click=partial(address.set, section=following))
        st.space("stretch")
        arrow: dict[str, Any] = {"icon": ":material/arrow_forward:", "icon_position": "right"}
        st.page_link(
            f"pages/{section.page}.py",
            label=f"Go deeper: {section.link}",
            query_params=section.address,
            **arrow,
        )
    mount(
        "lesson/pager", {"previous": previous, "next": following}, "pager", lambda to: address.set(section=to)
    )
    with st.container(key="cc-lesson"):
        st.markdown(f"## {section.title}\n{section.text}", anchors=False)
    PICTURES[name](address)
