"""A page of several sections, of which one is shown."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.navigation import link_to_page

# A section's title, and the function that adds its controls to a row and then draws it.
Sections = Mapping[str, tuple[str, Callable[[Address, DeltaGenerator], None]]]
# For each section that has several views, the name of the value that chooses one, and its values in order.
Views = Mapping[str, tuple[str, Sequence[str]]]


def control_row() -> DeltaGenerator:
    """Return the row that holds a page's settings. A phone folds it away, and Present hides it."""
    return st.container(horizontal=True, vertical_alignment="bottom", key="cc-settings")


def _clicker_path(sections: Sequence[str], views: Views) -> list[dict[str, str]]:
    """Return the values of every view of every section, in the order in which a clicker reaches them."""
    path = []
    for section in sections:
        if section in views:
            name, values = views[section]
            path += [{"section": section, name: value} for value in values]
        else:
            path.append({"section": section})
    return path


def _follow_clicker(
    address: Address, section: str, path: list[dict[str, str]], resets: Sequence[str]
) -> None:
    """Let a presenter's clicker move along `path`, once any player has nowhere left to step."""
    shown = {name: str(value).lower() for name, value in address.values.items()} | {"section": section}
    in_section = [index for index, place in enumerate(path) if place["section"] == section]
    chosen = (index for index in in_section if path[index].items() <= shown.items())
    position = next(chosen, in_section[0])
    neighbours = {
        "previous": path[position - 1] if position > 0 else None,
        "next": path[position + 1] if position + 1 < len(path) else None,
    }
    if position + 1 in in_section:
        address.next_view = path[position + 1]

    def turn_to(place: object) -> None:
        if isinstance(place, dict) and place in path:
            stale = resets if place["section"] != section else ()
            address.set(**dict.fromkeys(stale), **{name: value or None for name, value in place.items()})

    mount("page/pager", neighbours, "pager", turn_to)


def choose_section(
    address: Address,
    titles: Mapping[str, str],
    views: Views | None = None,
    resets: Sequence[str] = (),
    menu: str = "",
) -> str:
    """Draw a tab for each section, and return the name of the chosen one, which is the first by default.

    If `menu` gives a label, a menu takes the place of the tabs, for more sections than a row holds.
    A presenter's clicker goes through the sections too, and through the `views` of each.
    """
    names = list(titles)
    if menu:
        name = address.menu("section", menu, titles, names[0], resets=resets, width=360)
    else:
        name = address.buttons(
            "section", "Section", titles, names[0], resets=resets, label_visibility="collapsed", wrap=True
        )
    _follow_clicker(address, name, _clicker_path(names, views or {}), resets)
    return name


def show_sections(
    address: Address,
    sections: Sections,
    views: Views | None = None,
    resets: Sequence[str] = (),
    menu: str = "",
) -> None:
    """Draw the tabs and the chosen section. The tabs share a line with its controls where both fit."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="cc-tabs"):
        titles = {name: title for name, (title, _) in sections.items()}
        name = choose_section(address, titles, views, resets, menu)
        controls = control_row()
    _, draw_section = sections[name]
    draw_section(address, controls)


def link_to_argument(section: str, label: str) -> None:
    """Draw a link to a section of the page “Why”."""
    link_to_page("why", label, {"section": section}, icon=":material/help:")
