"""A page of several sections, of which one is shown."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.ui.address import Address

# A section's title, and the function that adds its controls to a row and then draws it.
Sections = Mapping[str, tuple[str, Callable[[Address, DeltaGenerator], None]]]


def control_row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def show_sections(address: Address, sections: Sections, choose: Callable[..., str], **look: Any) -> None:
    """`choose` is `address.menu` or `address.buttons`. The page opens on the first section."""
    with (controls := control_row()):
        titles = {name: title for name, (title, _) in sections.items()}
        name = choose("section", "Section", titles, next(iter(titles)), **look)
    sections[name][1](address, controls)
