"""A page of several sections, of which one is shown."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.navigation import link_to_page

# A section's title, and the function that adds its controls to a row and then draws it.
Sections = Mapping[str, tuple[str, Callable[[Address, DeltaGenerator], None]]]


def control_row() -> DeltaGenerator:
    """Return the row that holds a page's settings. A phone folds it away, and Present hides it."""
    return st.container(horizontal=True, vertical_alignment="bottom", key="cc-settings")


def choose_section(
    address: Address, titles: Mapping[str, str], resets: Sequence[str] = (), menu: str = ""
) -> str:
    """Draw a tab for each section, and return the name of the chosen one, which is the first by default.

    If `menu` gives a label, a menu takes the place of the tabs, for more sections than a row holds.
    A presenter's clicker turns the tabs too, once any player has nowhere left to step.
    """
    names = list(titles)
    if menu:
        name = address.menu("section", menu, titles, names[0], resets=resets, width=360)
    else:
        name = address.buttons(
            "section", "Section", titles, names[0], resets=resets, label_visibility="collapsed", wrap=True
        )
    position = names.index(name)
    neighbours = {
        "previous": names[position - 1] if position > 0 else None,
        "next": names[position + 1] if position + 1 < len(names) else None,
    }

    def turn_to(section: str) -> None:
        address.set(**dict.fromkeys(resets), section=section)

    mount("page/pager", neighbours, "pager", turn_to)
    return name


def show_sections(address: Address, sections: Sections, resets: Sequence[str] = (), menu: str = "") -> None:
    """Draw the tabs and the chosen section. The tabs share a line with its controls where both fit."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="cc-tabs"):
        titles = {name: title for name, (title, _) in sections.items()}
        name = choose_section(address, titles, resets, menu)
        controls = control_row()
    _, draw_section = sections[name]
    draw_section(address, controls)


def link_to_argument(section: str, label: str) -> None:
    """Draw a link to a section of the page “Why”."""
    link_to_page("why", label, {"section": section}, icon=":material/help:")
