"""A page's state, which lives in its address, and the widgets that edit it.

The address is read on arrival and written by the browser. Writing `st.query_params` would undo the
player's `step`, and Streamlit's own binding drops bad values silently.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from cclust_viz.errors import InputError, number, one_of, whole_number
from cclust_viz.paths import ASSETS
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import leave_all
from cclust_viz.ui.server import class_host
from cclust_viz.ui.text import say

Value = TypeVar("Value")
MAX_SEED = 2**53 - 1  # The largest that a browser holds exactly.
_MAX_NUMBER_CHARACTERS = 30


@dataclass
class _Stored:
    values: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    generations: Counter[str] = field(default_factory=Counter)
    links_followed: int = 0


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value).removesuffix(".0" if isinstance(value, float) else "")


def _as_number(name: str, text: str, low: float, high: float) -> Any:
    """A whole number if the limits are."""
    whole = isinstance(low, int) and isinstance(high, int)
    value: object = text
    if len(text) <= _MAX_NUMBER_CHARACTERS:
        with suppress(ValueError):
            value = float(text)
    return whole_number(name, value, int(low), int(high)) if whole else number(name, value, low, high)


class Address:
    """Widgets take `resets`: the values that a change makes stale. Any change resets `step`."""

    def __init__(self, page: str) -> None:
        self.page = page
        self._stored: _Stored = st.session_state.setdefault(f"address:{page}", _Stored())
        self.published: dict[str, str] = {}
        self.arrived = st.session_state.get("address:page") != page
        self.from_link = self.arrived and bool(st.query_params)
        st.session_state["address:page"] = page
        if self.from_link:
            self._stored.values = st.query_params.to_dict()
            self._stored.links_followed += 1
        if self.arrived:
            self._stored.problems = []
            leave_all()

    @property
    def links_followed(self) -> int:
        return self._stored.links_followed

    def has(self, name: str) -> bool:
        return name in self._stored.values

    def set(self, **values: object) -> None:
        """Change values from a callback, or before their widgets are drawn. None restores the default."""
        self._stored.problems = []
        self.forget("step", *values)
        self._stored.values |= {name: _as_text(value) for name, value in values.items() if value is not None}

    def pin(self, values: Mapping[str, str]) -> None:
        """Store values that are already shown, so nothing is reset."""
        self._stored.values |= values

    def forget(self, *names: str) -> None:
        for name in names:
            self._stored.values.pop(name, None)

    def complain(self, problem: str) -> None:
        if problem not in self._stored.problems:
            self._stored.problems.append(problem)

    def read(self, name: str, parse: Callable[[str], Value], default: Value, publish: bool = True) -> Value:
        """The value under `name`. If `parse` raises InputError, the visitor is told and gets the default."""
        value, text = default, _as_text(default)
        if self.has(name):
            try:
                value, text = parse(self._stored.values[name]), self._stored.values[name]
            except InputError as error:
                del self._stored.values[name]
                self.complain(f"In the address: {error} The default is shown instead.")
        if publish and text:
            self.published[name] = text
        return value

    def read_number(self, name: str, low: float, high: float, default: Any, publish: bool = True) -> Any:
        def parse(text: str) -> Any:
            return None if default is None and not text else _as_number(name, text, low, high)

        return self.read(name, parse, default, publish)

    def read_choice(self, name: str, options: Collection[str], default: str, publish: bool = True) -> str:
        return self.read(name, lambda text: one_of(name, text, options), default, publish)

    def _bound(self, name: str, value: object, resets: Sequence[str]) -> dict[str, Any]:
        # A value changed from outside gets a new widget: one in a closed popover would miss the update.
        generations = self._stored.generations
        if st.session_state.get(f"{self.page}:{name}:{generations[name]}", value) != value:
            generations[name] += 1
        key = f"{self.page}:{name}:{generations[name]}"

        def changed() -> None:
            self.set(**dict.fromkeys(resets), **{name: _as_text(st.session_state[key])})

        return {"key": key, "on_change": changed}

    def slider(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        default: Any,
        resets: Sequence[str] = (),
        **look: Any,
    ) -> Any:
        value = self.read_number(name, low, high, default)
        st.slider(label, low, high, value, **self._bound(name, value, resets), **look)
        return value

    def number(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        default: Any,
        resets: Sequence[str] = (),
        **look: Any,
    ) -> Any:
        """With a default of None the box may be left empty."""
        value = self.read_number(name, low, high, default)
        bound = self._bound(name, value, resets)
        if default is None:
            # Only a box that starts empty can be emptied again.
            st.session_state[bound["key"]] = value
        st.number_input(label, low, high, None if default is None else value, **bound, **look)
        return value

    def seed(self, default: int = 0, resets: Sequence[str] = (), **look: Any) -> int:
        return int(self.number("seed", "Seed", 0, MAX_SEED, default, resets, **look))

    def menu(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str,
        resets: Sequence[str] = (),
        **look: Any,
    ) -> str:
        """`options` maps each value in the address to its label."""
        value = self.read_choice(name, options, default)
        bound = self._bound(name, value, resets)
        index = list(options).index(value)
        st.selectbox(
            label, options, index, format_func=options.__getitem__, filter_mode=None, **bound, **look
        )
        return value

    def buttons(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str,
        resets: Sequence[str] = (),
        **look: Any,
    ) -> str:
        """Like `menu`, with every option in view."""
        value = self.read_choice(name, options, default)
        bound = self._bound(name, value, resets)
        st.segmented_control(
            label, options, default=value, format_func=options.__getitem__, required=True, **bound, **look
        )
        return value

    def toggle(
        self, name: str, label: str, default: bool = False, resets: Sequence[str] = (), **look: Any
    ) -> bool:
        value = self.read_choice(name, ("on", "off"), _as_text(default)) == "on"
        st.toggle(label, value, **self._bound(name, value, resets), **look)
        return value


@contextmanager
def page(name: str) -> Iterator[Address]:
    """Wraps a whole page. An InputError inside it is shown as a message, and ends the page."""
    st.html(ASSETS / "page.css")
    address = Address(name)
    top = st.container(key="cc-top")
    try:
        yield address
    except InputError as error:
        say(str(error), "error")
    with top:
        mount("address", {"values": address.published, "page": name, "classHost": class_host()}, "address")
        for problem in address._stored.problems:
            say(problem, "error")
