"""The importer's source, which is an uploaded file or pasted text.

The tab keeps one source of each kind, with its corrections.
"""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.ui.address import Address
from cclust_viz.ui.internals.uploads import release_upload, uploads_blocked
from cclust_viz.ui.tab import Tab
from cclust_viz.ui.text import say
from cclust_viz.words import short

EXAMPLE = """source,target,weight
tea,coffee,0.9
coffee,cocoa,0.7
tea,cocoa,0.4
cocoa,milk,0.6
milk,kefir,0.8
kefir,cider,0.2
cider,juice,0.8
juice,lemonade,0.9
cider,lemonade,0.6
tea,lemonade,0.3
water
"""
_PLACEHOLDER = (
    "Ann,Bo\nBo,Cy\nDi\n\nWrite one similar pair on each line. A name alone is a node with no pair."
)
_QUICK_SIZE = 2_000  # The page waits for the reading of a text with fewer characters than this.
_TEXT = "text"
_FILE = "file"
_CONTENT = "stowed"  # The key of the content's name. Tabs have saved it, so it must not change.


@dataclass(frozen=True)
class Source:
    """An uploaded file (bytes) or pasted text (str). `key` identifies its content."""

    content: bytes | str
    key: str
    title: str
    name: str  # The file's name. It is empty for pasted text.
    choices: dict[str, Any]  # The visitor's corrections and threshold, which the tab keeps.

    @property
    def quick(self) -> bool:
        """Whether the source is a text so short that the page can wait for its reading."""
        return isinstance(self.content, str) and len(self.content) < _QUICK_SIZE


def _import_state(tab: Tab) -> dict[str, Any]:
    """Return what the tab keeps for the importer.

    It has an entry for each kind of source. `shown` is the kind in view, and `over` is the fingerprint of the
    graph that was in use when that source came into view.
    """
    state: dict[str, Any] = tab.work.setdefault("import", {})
    return state


def keep_source_in_view(tab: Tab, graph: Graph) -> None:
    """Keep the source in view for as long as `graph` is in use, and no longer."""
    _import_state(tab)["over"] = graph.fingerprint


def _show(tab: Tab, kind: str) -> None:
    """Bring the source of this kind into view."""
    _import_state(tab).update(shown=kind, over=None)


def _take(tab: Tab, kind: str, content: bytes, name: str = "") -> None:
    """Keep new content in the tab, and show it.

    If its name and first line are the same as before, it is an edit, and keeps the corrections.
    """
    first_line = hashlib.sha256(content.lstrip().partition(b"\n")[0].rstrip()).hexdigest()
    before = _import_state(tab).get(kind, {})
    is_edit = before.get("name") == name and before.get("first line") == first_line
    _import_state(tab)[kind] = {
        _CONTENT: tab.store_in_browser(kind, content, content),
        "name": name,
        "first line": first_line,
        "choices": before["choices"] if is_edit else {},
    }
    _show(tab, kind)


def _take_text(tab: Tab, text: str) -> None:
    """Keep pasted text in the tab, and show it."""
    _take(tab, _TEXT, text.encode(errors="replace"))


def _take_file(tab: Tab, file: Any) -> None:
    """Keep an uploaded file in the tab, show it, and free Streamlit's copy."""
    if file is not None:
        _take(tab, _FILE, file.getvalue(), file.name)
        release_upload(file)


def _title(entry: dict[str, Any]) -> str:
    return f"“{short(entry['name'], 40)}”" if entry["name"] else "The pasted text"


def _source(address: Address, kind: str) -> Source | None:
    """Return the tab's source of this kind, or None if there is none or the browser has lost it."""
    entry = _import_state(address.tab).get(kind)
    if entry is None:
        return None
    try:
        content = address.tab.load_from_browser(
            kind, entry[_CONTENT], bytes, "is no longer kept in this browser."
        )
    except InputError as error:
        address.complain(f"{_title(entry)} {error}")
        del _import_state(address.tab)[kind]
        return None
    decoded = content.decode() if kind == _TEXT else content
    return Source(decoded, f"{kind}:{entry[_CONTENT]}", _title(entry), entry["name"], entry["choices"])


def ask_for_source(address: Address, in_use: Graph) -> Source | None:
    """Draw the controls for uploading and pasting, and return the source in view, if there is one.

    That is the file or the text, whichever was changed or asked for last.
    """
    tab = address.tab
    state = _import_state(address.tab)
    if state.get("over") is None:
        keep_source_in_view(tab, in_use)
    shown = state.get("shown") if state["over"] == in_use.fingerprint else None
    pasted = _source(address, _TEXT)
    text = str(pasted.content) if pasted else ""

    _ask_for_file(tab, is_shown=shown == _FILE)
    st.text_area(
        "Or paste pairs or a matrix",
        text,
        height=190,
        placeholder=_PLACEHOLDER,
        key=tab.widget("import:text", text, partial(_take_text, tab)),
    )
    with st.container(horizontal=True):
        previewed = _TEXT if text.strip() or _FILE not in state else _FILE
        st.button("Preview", "cc-show-preview", on_click=partial(_show, tab, previewed))
        if not text.strip():
            st.button("Paste an example", on_click=partial(_take_text, tab, EXAMPLE))
    say(
        "A CSV, text or xlsx file may hold pairs, a matrix, clusters or records. "
        "Graph formats such as GraphML work too.",
        "note",
    )
    if shown == _FILE:
        return _source(address, _FILE)
    if shown == _TEXT and text.strip():
        return pasted
    return None


def _ask_for_file(tab: Tab, is_shown: bool) -> None:
    """Draw the uploader, and under it the name of the tab's file with its buttons."""
    state = _import_state(tab)
    key = tab.widget("import:file", None, partial(_take_file, tab))
    if uploads_blocked():  # Streamlit itself would show only a failed request's code.
        why = "Uploads are blocked here: the app is inside another site's page, or cookies are off."
        say(f"{why} Paste the file's text, or open the app in a tab of its own.", "info")
    st.file_uploader("Upload a file", key=key, disabled=uploads_blocked())
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="import-file"):
        if _FILE in state:
            say(_title(state[_FILE]))
            show_file = partial(_show, tab, _FILE)
            st.button("Show", "cc-show-file", type="tertiary", on_click=show_file, disabled=is_shown)
            st.button("Remove", type="tertiary", on_click=lambda: _import_state(tab).pop(_FILE, None))
