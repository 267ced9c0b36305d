"""Upload or paste a graph: its reading, a preview, and corrections."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.graphs.files.options import SEPARATORS, Options
from cclust_viz.graphs.files.pairs import Pairs, describe
from cclust_viz.graphs.files.read import is_zip
from cclust_viz.graphs.graph import Graph
from cclust_viz.paths import ASSETS
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.import_tasks import Top, pairs_of, picture_of, preview_of, top_of
from cclust_viz.ui.jobs import in_background
from cclust_viz.ui.picker import Picked, use_own_graph
from cclust_viz.ui.text import say
from cclust_viz.views.preview import opening_threshold, rows_html
from cclust_viz.views.words import short

Result = TypeVar("Result")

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
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "windows-1252": "Western",
    "mac-roman": "Western (Mac)",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "shift_jis": "Japanese",
    "gb18030": "Chinese",
    "euc-kr": "Korean",
}
# Less than this is read sooner than a worker could be asked.
_QUICK_SIZE = 2_000
_QUICK_NODES = 60
_CHART_HEIGHT = 400
_TEXT, _FILE, _LAST = "import:text", "import:file", "import:last"


@dataclass(frozen=True)
class _Source:
    content: bytes | str
    key: str
    title: str

    @property
    def quick(self) -> bool:
        return isinstance(self.content, str) and len(self.content) < _QUICK_SIZE


def show_importer(address: Address, picked: Picked) -> None:
    st.html(ASSETS / "importer.css")
    inputs, outcome = st.columns([1, 2.3], gap="medium")
    with inputs:
        source = _ask_for_source()
    if source is None:
        with outcome:
            say(f"In use: {picked.title}, {describe(picked.graph)}. A line joins a similar pair.")
            task, quick = partial(picture_of, picked.graph), picked.graph.n <= _QUICK_NODES
            key = ("picture", picked.graph.fingerprint)
            chart = remember(key, task) if quick else _held("picture", key, task, quick)
            if chart is not None:
                show_chart(chart, "preview", _CHART_HEIGHT + 40)
        return
    finding, corrections = outcome.container(), outcome.container()
    try:
        with corrections:
            options = _ask_for_corrections(source)
        with finding:
            key = (source.key, repr(options))
            if options and (
                pairs := _held("pairs", key, partial(pairs_of, source.content, options), source.quick)
            ):
                _show_preview(address, source, key, pairs, picked.graph)
    except InputError as error:
        with finding:
            say(f"{source.title} was not read. {error}", "error")
            say(f"Still in use: {picked.title}, {describe(picked.graph)}.", "note")


def _ask_for_source() -> _Source | None:
    """Of a file and pasted text, the one that changed last."""
    state = st.session_state
    file = st.file_uploader("Upload a file", key=_FILE, on_change=state.update, args=({_LAST: _FILE},))
    text = st.text_area(
        "Or paste pairs or a matrix",
        key=_TEXT,
        height=210,
        placeholder="Ann,Bo\nBo,Cy\nDi\n\nOne similar pair to a line; a name alone is a node with no pair.",
        persist_state="session",
        on_change=state.update,
        args=({_LAST: _TEXT},),
    )
    with st.container(horizontal=True):
        st.button("Preview", on_click=state.update, args=({_LAST: _TEXT},))
        if not text.strip():
            st.button("Paste an example", on_click=state.update, args=({_TEXT: EXAMPLE, _LAST: _TEXT},))
    say("Reads CSV, TSV, text, xlsx, GraphML, GML, Pajek, Matrix Market, PACE, SNAP and KONECT.", "note")
    if file is not None and not (state.get(_LAST) == _TEXT and text.strip()):
        return _Source(file.getvalue(), file.file_id, f"“{short(file.name, 40)}”")
    if text.strip():
        return _Source(text, hashlib.sha256(text.encode()).hexdigest(), "The pasted text")
    return None


def _held(slot: str, key: Hashable, task: Callable[[], Result | InputError], quick: bool) -> Result | None:
    """The task's result, or None while it is under way. The session holds it: one may outgrow the cache."""
    held_key, result = st.session_state.get(f"import:{slot}", (None, None))
    if held_key != key:
        results = (
            [task()] if quick else in_background(slot, (slot, key), lambda: [task], "Reading", slow=True)
        )
        if results is None:
            return None
        result = results[0]
        st.session_state[f"import:{slot}"] = (key, result)
    if isinstance(result, InputError):
        raise InputError(str(result))
    return result


def _ask_for_corrections(source: _Source) -> Options | None:
    """None while the top of the file is being read. A new source starts without corrections."""

    def key(name: str) -> str:
        return f"import:{source.key}:{name}"

    def menu(name: str, label: str, labels: dict[Any, str]) -> Any:
        labels = {None: "Automatic", **labels}
        return st.selectbox(
            label, labels, format_func=labels.__getitem__, key=key(name), width=150, placeholder="Automatic"
        )

    earlier: dict[str, Any] = {
        name: st.session_state.get(key(name)) for name in ("separator", "sheet", "encoding")
    }
    task = partial(top_of, source.content, Options(**earlier))
    with st.container():  # Progress comes and goes here, and must not move the open section below.
        top: Top | None = _held("top", (source.key, *earlier.values()), task, source.quick)
    is_workbook = is_zip(source.content)
    has_encoding = isinstance(source.content, bytes) and not is_workbook
    if top and not top.is_table and not has_encoding:
        return Options()

    chosen: dict[str, Any] = {}
    with st.expander("Correct the reading"):
        if top and top.rows:
            st.html(rows_html(top.rows))
        with st.container(horizontal=True):
            if top is None or top.is_table:
                chosen["layout"] = menu("layout", "Layout", {"list": "List of pairs", "matrix": "Matrix"})
                chosen["header"] = menu("header", "Header", {True: "Has a header", False: "No header"})
                chosen["skip"] = st.number_input(
                    "Lines to skip", 0, 1000, None, key=key("skip"), placeholder="Automatic", width=150
                )
                if not is_workbook:
                    chosen["separator"] = menu("separator", "Separator", {n: n.title() for n in SEPARATORS})
            if is_workbook:
                sheets = top.sheets if top else [earlier["sheet"]] * bool(earlier["sheet"])
                chosen["sheet"] = menu("sheet", "Sheet", {name: name for name in sheets})
            if has_encoding:
                chosen["encoding"] = menu("encoding", "Encoding", _ENCODINGS)
        if top and top.rows and chosen["layout"] != "matrix":
            chosen["columns"] = _ask_for_columns(top, key("columns"))
    return Options(**chosen) if top else None


def _ask_for_columns(top: Top, key: str) -> list[int] | None:
    labels = top.column_labels()
    columns = st.multiselect(
        "Columns, in order: source, target, and any weight or sign",
        labels,
        format_func=labels.__getitem__,
        max_selections=3,
        select_all=False,
        placeholder="Automatic",
        key=key,
    )
    return columns if len(columns) > 1 else None


def _show_preview(address: Address, source: _Source, key: Hashable, pairs: Pairs, in_use: Graph) -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    threshold, threshold_key = None, f"import:threshold:{key}"
    if pairs.weights is None:
        picture = weights = st.container()
    else:
        picture, weights = st.columns([3, 2])
        opening = opening_threshold(pairs, pairs.weights)
        st.session_state.setdefault(threshold_key, opening)
        typed = weights.number_input(
            "Threshold: similar from this weight up",
            step=0.05 if abs(pairs.weights).max() <= 1 else 1.0,
            format="%g",
            key=threshold_key,
            help="Or click a bar to make it the first that counts as similar.",
        )
        # The box's steps add up to such numbers as 0.6000000000000001, which would leave out 0.6.
        typed = typed if typed in pairs.weights else float(f"{typed:.15g}")
        threshold = None if typed == opening else typed

    quick = source.quick and len(pairs.names) <= _QUICK_NODES
    with picture:
        preview = _held("preview", (key, threshold), partial(preview_of, pairs, threshold), quick)
        if preview is None:
            return
        show_chart(preview.picture, "preview", _CHART_HEIGHT - 40)
    if preview.histogram is not None:
        with weights:

            def move_threshold(weight: object) -> None:
                if isinstance(weight, int | float):
                    st.session_state[threshold_key] = float(weight)

            show_chart(preview.histogram, "weights", _CHART_HEIGHT - 124, move_threshold)
    with heading:
        with st.container(gap=None):
            say(preview.reading + ".")
            used = preview.graph.fingerprint == in_use.fingerprint
            say(f"{source.title} is {'in use on every page' if used else 'not in use yet'}.", "note")
        # Not a callback: text typed just before the click is read in this same run.
        if st.button("Use this graph", type="secondary" if used else "primary"):
            use_own_graph(address, preview.graph)
            st.rerun()
