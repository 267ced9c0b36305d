"""Keep the visitor's work in their browser's tab.

The session on the server has only a copy, which may vanish at any moment.

`work` is small JSON. It goes to the browser after every run, and comes back as a *snapshot* after a reload,
Back or Forward, and a lost connection. Large content is stored in the browser under a name, which is all
that `work` holds of it. assets/page/tab.js is the other end.
"""

import base64
import hashlib
import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from cclust_viz.errors import InputError
from cclust_viz.paths import asset_text
from cclust_viz.ui.component import mount
from cclust_viz.ui.internals.components import component
from cclust_viz.ui.internals.session import in_fragment

Value = TypeVar("Value")

_MAX_CONTENT_BYTES = 250_000_000


class Fetching(Exception):
    """The page cannot go on until the browser has sent something that it stored."""


@dataclass
class _Widget:
    """A widget's key in Streamlit, its last known value, and the function to call when that changes."""

    key: str
    value: object
    changed: Callable[[Any], None]


@dataclass
class Tab:
    """The session's copy of what one browser tab holds."""

    work: dict[str, Any] = field(default_factory=dict)
    snapshot: str | None = None  # The id of the snapshot that `work` builds on.
    page: str | None = None  # None until a page has read the address that the tab was loaded with.
    returned: bool = False  # Whether a snapshot has put the visitor on `page`, which does not know yet.
    inherited: dict[str, str] = field(default_factory=dict)  # The widget keys of the tab's last session.
    receipt: int | None = None  # The page returns it, to show what it has heard: see assets/page/actions.js.
    unfinished_place: DeltaGenerator | None = None  # Each run sets it, for `keep_unfinished`.
    _widgets: dict[str, _Widget] = field(default_factory=dict)
    # For each slot, the name of the stored content that was used last, and its value.
    _opened: dict[str, tuple[str, Any]] = field(default_factory=dict)
    # Packed content on its way to and from the browser, by name. None means that the browser lacks it.
    _outgoing: dict[str, str] = field(default_factory=dict)
    _incoming: dict[str, str | None] = field(default_factory=dict)
    _wanted: str | None = None  # The name of the content to ask the browser for.

    def widget(self, name: str, value: object, changed: Callable[[Any], None]) -> str:
        """Return the key for a widget that must show `value`. `changed` gets the visitor's next value.

        A value changed from outside gets a new widget, since one in a closed popover would miss the update.
        A new session takes over the last one's widgets, which the visitor may be typing in.
        """
        before = self._widgets.get(name)
        key = None
        if before is None:
            key = self.inherited.pop(name, None)
        elif before.value == value:
            key = before.key
        if not key:
            key = f"{name}:{secrets.token_hex(4)}"
        self._widgets[name] = _Widget(key, value, changed)
        return key

    @property
    def widget_keys(self) -> dict[str, str]:
        """Each widget's key in Streamlit, by the widget's name."""
        return {name: widget.key for name, widget in self._widgets.items()}

    def hear_widgets(self) -> bool:
        """Call `changed` for each widget that the visitor has changed, and return whether there was any.

        Streamlit's own callbacks are not used: a new session has none for the widgets that it takes over.
        """
        any_changed = False
        for widget in list(self._widgets.values()):
            value = st.session_state.get(widget.key, widget.value)
            if value != widget.value:
                widget.value = value
                any_changed = True
                widget.changed(value)
        return any_changed

    def store_in_browser(self, slot: str, value: object, content: bytes) -> str:
        """Give `content` to the browser to store, and return the name that it is stored under.

        `value` is what the content encodes. The session keeps the latest value of each `slot`.
        """
        name = _name_of(content)
        self._opened[slot] = (name, value)
        self._incoming.pop(name, None)
        self._outgoing[name] = base64.b64encode(zlib.compress(content, 1)).decode()
        return name

    def load_from_browser(self, slot: str, name: str, read: Callable[[bytes], Value], missing: str) -> Value:
        """Return the content that was stored under `name`, decoded by `read`.

        Raise Fetching if the browser must be asked first, and InputError(missing) if it lacks the content.
        """
        opened_name, _ = self._opened.get(slot, ("", None))
        if opened_name != name:
            if name not in self._incoming and name not in self._outgoing:
                self._wanted = name
                raise Fetching
            content = _unpacked(self._outgoing.get(name) or self._incoming.get(name))
            if content is None or _name_of(content) != name:
                self._incoming[name] = None
                raise InputError(missing)
            self._opened[slot] = (name, read(content))
            self._incoming.pop(name, None)
        value: Value = self._opened[slot][1]
        return value

    def keep_unfinished(self) -> None:
        """Send the work to the browser now, before a run waits for a worker.

        Otherwise the browser would hear of the visitor's change only when the run ends.
        """
        if self.unfinished_place is None or in_fragment():  # A fragment may not fill the page's own places.
            return
        place = self.unfinished_place
        self.unfinished_place = None
        with place.container(key="cc-unfinished"):
            if self._outgoing:  # `work` must not name what the browser lacks. The reply starts a new run.
                self.exchange("early-storage")
            else:
                state = {"page": self.page, "snapshot": self.snapshot, "work": self.work}
                mount("page/unfinished", state, "unfinished")

    def exchange(self, key: str = "storage") -> None:
        """Send the browser the content that it should store, and ask it for the content that is wanted."""

        def receive(reply: dict[str, Any]) -> None:
            for name in reply["taken"]:
                self._outgoing.pop(name, None)
            self._incoming |= reply["found"]

        wanted = self._wanted
        self._wanted = None
        if wanted or self._outgoing:
            # The reply may be overtaken, so each run asks anew.
            request = {"give": dict(self._outgoing), "want": wanted, "run": secrets.token_hex(4)}
            # This is not in a fragment: Streamlit would send a click of the same moment to that alone.
            mount("page/storage", request, key, receive)


def _name_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _unpacked(text: str | None) -> bytes | None:
    """Decode and decompress stored content. Return None if it is missing or damaged."""
    if not text:
        return None
    try:
        return zlib.decompressobj().decompress(base64.b64decode(text), _MAX_CONTENT_BYTES)
    except (ValueError, zlib.error):
        return None


def this_tab() -> Tab:
    """Return the present visitor's tab."""
    tab: Tab = st.session_state.setdefault("tab", Tab())
    return tab


def hear_browser() -> None:
    """Add the app's styles, and take in the browser's snapshot and widget changes. Call it before any page.

    The snapshot is a widget's value, so it comes with whichever rerun is first.
    """
    st.html(f"<style>{asset_text('page/streamlit.css')}{asset_text('page/text.css')}</style>")
    mount_tab_line = component("cclust_viz_tab", "page/tab-line.js")
    sent = mount_tab_line(key="cc-tab", on_snapshot_change=lambda: None, on_receipt_change=lambda: None)
    tab = this_tab()
    tab.receipt = sent.receipt
    snapshot = sent.snapshot
    if snapshot and snapshot["id"] != tab.snapshot:
        tab.work = snapshot["work"]
        tab.snapshot = snapshot["id"]
        tab.page = snapshot["page"]
        tab.returned = True
        tab.inherited = dict(snapshot["widgets"])
    tab.hear_widgets()
