"""A page's values: the settings, such as `alpha=0.5`, that stand in the page's address (its URL).

The address is read when the visitor arrives, and from then on the browser writes it. Writing
`st.query_params` would undo the player's `step`, and Streamlit's own binding drops bad values silently.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import streamlit as st

from cclust_viz.errors import InputError, number, one_of, whole_number
from cclust_viz.ui.jobs import leave_all
from cclust_viz.ui.tab import this_tab

Value = TypeVar("Value")
# How the visitor came to a page: by the page menu, by a link in the app, by loading an address, or by a
# return (Back, Forward, a reload or a reconnection).
Arrival = Literal["menu", "link", "load", "return"]

_MAX_NUMBER_CHARACTERS = 30
# The values that say where the player stands and what it shows.
PLAYER_PLACE = ("step", "mistake", "view", "show", "predict", "question", "records")


@dataclass
class Visit:
    """One stay on a page.

    `arrival` and `changed` are kept until a run has finished, since any run may be cut short.
    """

    page: str
    arrival: Arrival | None
    changed: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    linked_place: dict[str, str] | None = None


def as_text(value: object) -> str:
    """Return a value as it is written in an address."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value)


def _as_number(name: str, text: str, low: float, high: float) -> Any:
    """Parse a number from `low` to `high`. It must be a whole number if both limits are integers."""
    value: object = text
    if len(text) <= _MAX_NUMBER_CHARACTERS:
        with suppress(ValueError):
            value = float(text)
    if isinstance(low, int) and isinstance(high, int):
        return whole_number(name, value, int(low), int(high))
    return number(name, value, low, high)


class PageValues:
    """The values of one page, during one run of its script."""

    def __init__(self, page: str) -> None:
        self.page = page
        self.tab = this_tab()
        self.published: dict[str, str] = {}  # The values that this run puts in the address, with defaults.
        self.scene: str | None = None  # The fingerprint of the scene in the player, if there is one.
        self.lecturer_only: tuple[str, ...] = ()  # The values that Copy link leaves out.
        self.notice = ""  # This is shown above the page for as long as each run sets it.
        self.error = ""  # The message of the error that ended the page.
        self.refusals: list[str] = []  # Why values were refused, without what the page shows instead.
        if self.tab.page != page or self.tab.returned:
            self._arrive()
        self.visit: Visit = st.session_state["address:visit"]
        self.arrival = self.visit.arrival
        self.changed = self.visit.changed
        self.from_link = self.arrival in ("link", "load")

    def _arrive(self) -> None:
        """Work out how the visitor came to this page, and take the values of a link that brought them."""
        visit: Visit | None = st.session_state.get("address:visit")
        if visit is None or visit.page != self.page:
            leave_all()
            visit = Visit(self.page, None)
            st.session_state["address:visit"] = visit
        if self.tab.page == self.page:
            visit.arrival = "return"
        elif self.tab.page is None or st.query_params:
            visit.arrival = "load" if self.tab.page is None else "link"
            visit.linked_place = {}
            self.tab.work[f"page:{self.page}"] = st.query_params.to_dict()
        else:
            visit.arrival = "menu"
        self.tab.page = self.page
        self.tab.returned = False

    @property
    def values(self) -> dict[str, str]:
        """The values that a link or the visitor gave. The others have defaults, which may depend on these."""
        values: dict[str, str] = self.tab.work.setdefault(f"page:{self.page}", {})
        return values

    def has(self, name: str) -> bool:
        """Return whether a link or the visitor has given this value."""
        return name in self.values

    def set_by_hand(self, name: str) -> bool:
        """Return whether the visitor has set this value with its widget."""
        return self.has(name) and self.has(f"by hand:{name}")

    def set(self, **values: object) -> None:
        """Change values from a callback, or before their widgets are drawn. None restores the default."""
        self.visit.problems = []
        self.visit.linked_place = None
        self.visit.arrival = None
        self.visit.changed.update(values)
        self.forget("step", "mistake", *values, *(f"by hand:{name}" for name in values))
        self.pin({name: as_text(value) for name, value in values.items() if value is not None})

    def pin(self, values: Mapping[str, str]) -> None:
        """Store values that are already shown. Unlike `set`, this resets nothing."""
        self.values.update(values)

    def forget(self, *names: str) -> None:
        """Let these values go back to their defaults, without counting that as a change."""
        for name in names:
            self.values.pop(name, None)

    def take_linked_place(self) -> dict[str, str] | None:
        """Return where a link put the player, or None once any value has changed.

        The place is removed from the values, because from then on the browser keeps it.
        """
        place = {name: self.values.pop(name) for name in PLAYER_PLACE if self.has(name)}
        if place:
            self.visit.linked_place = place
        return self.visit.linked_place

    @property
    def problems(self) -> list[str]:
        """All the error messages that the page shows."""
        return [problem for problem in (*self.visit.problems, self.notice, self.error) if problem]

    def complain(self, problem: str) -> None:
        """Show an error message above the page until a value changes."""
        if problem not in self.visit.problems:
            self.visit.problems.append(problem)

    def read(self, name: str, parse: Callable[[str], Value], default: Value, publish: bool = True) -> Value:
        """Return the value called `name`, parsed, or `default` if there is none.

        If `parse` raises InputError, the visitor is told and gets the default. With `publish`, the value is
        written to the address, even if it is the default.
        """
        value = default
        text = as_text(default)
        if self.has(name):
            try:
                value = parse(self.values[name])
                text = self.values[name]
            except InputError as error:
                del self.values[name]
                self.refusals.append(str(error))
                self.complain(f"In the address: {error} The default is shown instead.")
        if publish and text:
            self.published[name] = text
        return value

    def read_number(self, name: str, low: float, high: float, default: Any, publish: bool = True) -> Any:
        """Read a number from `low` to `high`. If the default is None, an empty text gives None."""

        def parse(text: str) -> Any:
            if default is None and not text:
                return None
            return _as_number(name, text, low, high)

        return self.read(name, parse, default, publish)

    def read_choice(self, name: str, options: Collection[str], default: str, publish: bool = True) -> str:
        """Read a value that must be one of `options`."""
        return self.read(name, lambda text: one_of(name, text, options), default, publish)
