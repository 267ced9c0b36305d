"""The wrapper around every page. It shows the page's problems, and sends its state to the browser."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import is_under_way
from cclust_viz.ui.page_values import PLAYER_PLACE
from cclust_viz.ui.tab import Fetching
from cclust_viz.ui.text import say

# The environment variable in which the launcher puts the address that students open.
CLASS_ADDRESS = "CCLUST_VIZ_CLASS_ADDRESS"


def class_address() -> str | None:
    """Return the address that students open, or None if the launcher has named none."""
    return os.environ.get(CLASS_ADDRESS) or None


@contextmanager
def page(name: str, chapter: Sequence[str] = ("section",)) -> Iterator[Address]:
    """Wrap a whole page, and give it its `Address`.

    An InputError inside the page is shown as a message, and ends the page. A change of any value named in
    `chapter` makes an entry in the browser's history.
    """
    address = Address(name)
    st.session_state["address:last"] = address  # The course site reads it after the run.
    top = st.container(key="cc-top")
    unfinished_place = top.empty()
    address.tab.unfinished_place = unfinished_place
    try:
        try:
            yield address
        except InputError as error:
            address.error = str(error)
            say(address.error, "error")
        address.visit.arrival = None
        address.visit.changed.clear()
        # A player that is still being prepared has not taken its place out of the values yet.
        player_place = {key: address.values[key] for key in PLAYER_PLACE if address.has(key)}
        values = address.published | player_place
    except Fetching:
        say("Opening your work from this browser…", "note")
        values = None
    if address.tab.hear_widgets():  # Only now does a new session know what the widgets hold.
        st.rerun()
    unfinished_place.empty()
    with top:
        _send_to_browser(address, values, chapter)
        for problem in [*address.visit.problems, address.notice]:
            if problem:
                say(problem, "error")


def _send_to_browser(address: Address, values: dict[str, str] | None, chapter: Sequence[str]) -> None:
    """Give assets/page/page.js the values to write in the address, and the work to keep in the tab."""
    tab = address.tab
    state = {
        "page": address.page,
        "values": values,
        "scene": address.scene,
        "preparesScene": is_under_way("scene") and not address.error,
        "link": address.visit.linked_place,
        "snapshot": tab.snapshot,
        "work": tab.work,
        "widgets": tab.widget_keys,
        "classAddress": class_address(),
        "lecturerOnly": address.lecturer_only,
        "receipt": tab.receipt,
        "chapter": " ".join(address.published[name] for name in chapter if name in address.published) or None,
    }
    mount("page/page", state, "address")
    tab.exchange()
