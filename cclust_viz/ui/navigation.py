"""The list of the app's pages, and the ways to go to one."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from cclust_viz.paths import SITE

# The groups of the menu, with the title of each page. The pages of the first group are one click away.
MENU = {
    "": {"lesson": "Lesson", "step": "Step through", "compare": "Compare", "lectures": "Lectures"},
    "Proofs": {"why": "Why", "notes": "Notes"},
    "Experiments": {"tradeoff": "Trade-off", "recovery": "Recovery", "limits": "Limits"},
    "Try it": {"practice": "Practice", "challenge": "Challenge", "graphs": "Your graph"},
}
PAGES = {name: title for group in MENU.values() for name, title in group.items()}


def run_page(default: str = "lesson") -> None:
    """Draw the page menu, and run the page that the address names, or else `default`."""
    groups = {
        heading: [
            st.Page(SITE / "pages" / f"{name}.py", title=title, default=name == default)
            for name, title in titles.items()
        ]
        for heading, titles in MENU.items()
    }
    st.navigation(groups, position="top").run()


def link_to_page(name: str, label: str, values: Mapping[str, str], **arguments: Any) -> None:
    """Draw a link that opens the page `name` with `values` in its address."""
    st.page_link(SITE / "pages" / f"{name}.py", label=label, query_params=dict(values), **arguments)
