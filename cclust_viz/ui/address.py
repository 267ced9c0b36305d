"""Widgets whose values live in the page's address. page_values.py reads and stores those values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import streamlit as st

from cclust_viz.ui.page_values import PageValues, as_text

MAX_SEED = 2**53 - 1  # This is the largest whole number that JavaScript holds exactly.


@dataclass(frozen=True)
class Widget:
    """The description of a widget, from which the course site and a lecture build their own control."""

    kind: Literal["slider", "number", "menu", "buttons"]
    label: str
    options: Mapping[str, str]  # Its values with their labels. A number box has none.
    resets: Sequence[str]


class Address(PageValues):
    """A page's values, with methods that draw a widget for a value and return that value.

    Each widget takes `resets`, the names of the values that go back to their defaults when it changes.
    Any change resets `step` and `mistake`. Other keyword arguments go to Streamlit's widget.
    """

    def __init__(self, page: str) -> None:
        super().__init__(page)
        # host/course/views.py reads the rest.
        self.widgets: dict[str, Widget] = {}
        self.last_step: int | None = None  # The last step of the page's player, if it has one.
        self.packed_scene = ""  # The scene of that player.
        self.next_view: Mapping[str, str] | None = None  # The value that opens this section's next view.
        # This maps a widget's key to its labels, and each label to the values that choosing it sets.
        self.leads: dict[str, Mapping[str, Mapping[str, object]]] = {}

    def _with_key(
        self, name: str, value: object, widget: Widget, arguments: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Return a widget's keyword arguments, with a key that binds the widget to the value `name`."""
        self.widgets[name] = widget

        def store_choice(new: object) -> None:
            new_values = {name: as_text(new), f"by hand:{name}": True}
            self.set(**dict.fromkeys(widget.resets), **new_values)

        return {**arguments, "key": self.tab.widget(f"{self.page}:{name}", value, store_choice)}

    def slider(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        default: Any,
        resets: Sequence[str] = (),
        **arguments: Any,
    ) -> Any:
        """Draw a slider for the number `name`, and return that number."""
        value = self.read_number(name, low, high, default)
        step = arguments.get("step", 1)
        stop_count = round((high - low) / step) + 1
        # Rounding turns a sum such as 0.15000000000000002 into 0.15.
        stops = (as_text(round(low + i * step, 9)) for i in range(stop_count))
        widget = Widget("slider", label, {stop: stop for stop in stops}, resets)
        st.slider(label, low, high, value, **self._with_key(name, value, widget, arguments))
        return value

    def number(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        default: Any,
        resets: Sequence[str] = (),
        **arguments: Any,
    ) -> Any:
        """Draw a box for the number `name`, and return it. With a default of None the box may be empty."""
        value = self.read_number(name, low, high, default)
        arguments = self._with_key(name, value, Widget("number", label, {}, resets), arguments)
        if default is None:
            # Only a box that starts empty can be emptied again, so its value goes through the session.
            st.session_state[arguments["key"]] = value
            st.number_input(label, low, high, None, **arguments)
        else:
            st.number_input(label, low, high, value, **arguments)
        return value

    def seed(self, default: int = 0, **arguments: Any) -> int:
        """Draw the box for the random seed, and return the seed."""
        return int(self.number("seed", "Seed", 0, MAX_SEED, default, **arguments))

    def menu(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str,
        resets: Sequence[str] = (),
        **arguments: Any,
    ) -> str:
        """Draw a menu, and return the chosen value. `options` maps each value to its label."""
        value = self.read_choice(name, options, default)
        arguments = self._with_key(name, value, Widget("menu", label, options, resets), arguments)
        position = list(options).index(value)
        st.selectbox(label, options, position, options.__getitem__, filter_mode=None, **arguments)
        return value

    def buttons(
        self,
        name: str,
        label: str,
        options: Mapping[str, str],
        default: str,
        resets: Sequence[str] = (),
        **arguments: Any,
    ) -> str:
        """Draw a row of buttons, one for each of `options`, and return the chosen value."""
        value = self.read_choice(name, options, default)
        arguments = self._with_key(name, value, Widget("buttons", label, options, resets), arguments)
        st.segmented_control(
            label, options, default=value, required=True, format_func=options.__getitem__, **arguments
        )
        return value

    def button(self, label: str, values: Mapping[str, object], **arguments: Any) -> None:
        """Draw a button that sets `values` when it is pressed."""
        key = f"{self.page}:to:{label}"
        self.leads[key] = {label: values}
        st.button(label, key, on_click=partial(self.set, **values), **arguments)

    def toggle(self, name: str, label: str) -> bool:
        """Draw a switch that is off by default, and return whether it is on."""
        value = self.read_choice(name, ("on", "off"), "off") == "on"
        widget = Widget("buttons", label, {"off": "Off", "on": "On"}, resets=())
        st.toggle(label, value, **self._with_key(name, value, widget, {}))
        return value
