"""The list of the app's pages, and the ways to go to one."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from cclust_viz.paths import SITE

PAGES = {
    "lesson": "Lesson",
    "step": "Step through",
    "why": "Why",
    "notes": "Notes",
    "compare": "Compare",
    "tradeoff": "Trade-off",
    "recovery": "Recovery",
    "limits": "Limits",
    "challenge": "Challenge",
    "graphs": "Your graph",
}


def run_page(default: str = "lesson") -> None:
    """Draw the page menu, and run the page that the address names, or else `default`."""
    pages = [
        st.Page(SITE / "pages" / f"{name}.py", title=title, default=name == default)
        for name, title in PAGES.items()
    ]
    st.navigation(pages, position="top").run()


def link_to_page(name: str, label: str, values: Mapping[str, str], **arguments: Any) -> None:
    """Draw a link that opens the page `name` with `values` in its address."""
    st.page_link(SITE / "pages" / f"{name}.py", label=label, query_params=dict(values), **arguments)
