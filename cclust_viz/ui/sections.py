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
    """A page's settings. A phone folds them away, and Present hides them."""
    return st.container(horizontal=True, vertical_alignment="bottom", key="cc-settings")


def choose_section(address: Address, titles: Mapping[str, str], resets: Sequence[str] = ()) -> str:
    """Tabs, opening on the first. A clicker turns them too, once any player has nowhere left to step."""
    names, hidden = [None, *titles, None], {"label_visibility": "collapsed", "wrap": True}
    name = address.buttons("section", "Section", titles, next(iter(titles)), resets=resets, **hidden)
    around = {"previous": names[names.index(name) - 1], "next": names[names.index(name) + 1]}
    mount("page/pager", around, "pager", lambda to: address.set(**dict.fromkeys(resets), section=to))
    return name


def show_sections(address: Address, sections: Sections, resets: Sequence[str] = ()) -> None:
    """The tabs share a line with the section's controls where both fit."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="cc-tabs"):
        name = choose_section(address, {name: title for name, (title, _) in sections.items()}, resets)
        controls = control_row()
    sections[name][1](address, controls)


def link_to_argument(section: str, label: str) -> None:
    link_to_page("why", label, {"section": section}, icon=":material/help:")
