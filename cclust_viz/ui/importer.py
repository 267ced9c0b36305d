"""Upload or paste a graph: its reading, a preview, and corrections."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from cclust_viz.arrays import Floats
from cclust_viz.errors import InputError
from cclust_viz.graphs.files.options import SEPARATORS, Options
from cclust_viz.graphs.files.pairs import Pairs, describe
from cclust_viz.graphs.files.read import is_zip
from cclust_viz.paths import ASSETS
from cclust_viz.ui.address import Address
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.import_source import Source, ask_for_source, show_over
from cclust_viz.ui.import_tasks import Preview, Top, pairs_of, picture_of, preview_of, top_of
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.picker import Picked, use_own_graph
from cclust_viz.ui.saving import Saveable
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say
from cclust_viz.views.preview import opening_threshold, rows_html

Result = TypeVar("Result")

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
_QUICK_NODES = 60
_CHART_HEIGHT = 400


def show_importer(address: Address, picked: Picked) -> Saveable | None:
    """Returns the graph in view, if there is one."""
    st.html(ASSETS / "importer.css")
    inputs, outcome = st.columns([1, 2.3], gap="medium")
    with inputs:
        source = ask_for_source(address, picked.graph)
    wish = st.session_state.setdefault("import:wish", {})
    if source is None or address.arrival:
        wish.clear()
    with outcome:
        if source is None:
            _show_in_use(picked)
            return Saveable(picked.graph, picked.title)
        # The button is the same in every state: leaving a box reruns the page in the middle of its click.
        with st.container(horizontal=True, wrap=False):
            words = st.container(gap=None)
            st.button("Use this graph", type="primary", on_click=partial(wish.update, use=True))
        finding, corrections = st.container(), st.container()
    try:
        with corrections:
            options = _ask_for_corrections(source)
        with finding:
            preview = options and _show_preview(source, options)
    except InputError as error:
        wish.clear()
        with words:
            say(f"{source.title} was not read. {error}", "error")
            say(f"Still in use: {picked.title}, {describe(picked.graph)}.", "note")
        return None
    if not preview:
        with words:
            say(f"{source.title} {'will be used once it is read' if wish else 'is being read'}.")
        return None
    if wish.pop("use", False):
        use_own_graph(address, preview.graph)
        show_over(address.tab, preview.graph)
        st.rerun()
    with words:
        say(preview.reading + ".")
        used = preview.graph.fingerprint == picked.graph.fingerprint
        say(f"{source.title} is {'in use on every page' if used else 'not in use yet'}.", "note")
    return Saveable(preview.graph, picked.title if used else "The graph in the preview")


def _show_in_use(picked: Picked) -> None:
    say(f"In use: {picked.title}, {describe(picked.graph)}. A line joins a similar pair.")
    task, quick = partial(picture_of, picked.graph), picked.graph.n <= _QUICK_NODES
    key = ("picture", picked.graph.fingerprint)
    chart = _worked_out("picture", key, task, quick)
    if chart is not None:
        show_chart(chart, "preview", _CHART_HEIGHT + 40)


def _worked_out(
    slot: str, key: Hashable, task: Callable[[], Result | InputError], quick: bool
) -> Result | None:
    """The task's result, or None while it is under way. The page waits for a quick one."""
    if quick:
        result = from_worker(slot, (slot, key), task, "Reading")
    elif results := in_background(slot, (slot, key), lambda: [task], "Reading", slow=True):
        result = results[0]
    else:
        return None
    if isinstance(result, InputError):
        raise InputError(str(result))
    return result


def _choice(source: Source, name: str, value: object) -> str:
    """The key of the widget for one of the source's choices. Another reading has other weights."""

    def changed(new: object) -> None:
        source.choices.update({"threshold": None, name: new})

    return this_tab().widget(f"import:{name}", value, changed)


def _ask_for_corrections(source: Source) -> Options | None:
    """None while the top of the file is being read."""
    chosen: dict[str, Any] = {}

    def menu(name: str, label: str, labels: dict[Any, str]) -> None:
        labels = {"": "Automatic", **labels}
        value = source.choices.get(name, "")
        key, index = _choice(source, name, value), list(labels).index(value)
        st.selectbox(label, labels, index, format_func=labels.__getitem__, key=key, width=150)
        chosen[name] = None if value == "" else value

    earlier = {name: source.choices.get(name) or None for name in ("separator", "sheet", "encoding")}
    task = partial(top_of, source.content, Options(**earlier))
    with st.container():  # Progress comes and goes here, and must not move the open section below.
        top: Top | None = _worked_out(
            "top", (source.key, type(source.content), *earlier.values()), task, source.quick
        )
    is_workbook = is_zip(source.content)
    has_encoding = isinstance(source.content, bytes) and not is_workbook
    if top and not top.is_table and not has_encoding:
        return Options()

    with st.expander("Correct the reading"):
        if top and top.rows:
            st.html(rows_html(top.rows))
        with st.container(horizontal=True):
            if top is None or top.is_table:
                menu("layout", "Layout", {"list": "List of pairs", "matrix": "Matrix"})
                menu("header", "Header", {True: "Has a header", False: "No header"})
                chosen["skip"] = source.choices.get("skip")
                key = _choice(source, "skip", chosen["skip"])
                st.session_state[key] = chosen["skip"]  # Only a box that starts empty can be emptied again.
                st.number_input("Lines to skip", 0, 1000, None, key=key, placeholder="Automatic", width=150)
                if not is_workbook:
                    menu("separator", "Separator", {name: name.title() for name in SEPARATORS})
            if is_workbook:
                sheets = [*(top.sheets if top else []), earlier["sheet"]]
                menu("sheet", "Sheet", {name: name for name in sheets if name})
            if has_encoding:
                menu("encoding", "Encoding", _ENCODINGS)
        if top and top.rows and chosen["layout"] != "matrix":
            chosen["columns"] = _ask_for_columns(source, top)
    return Options(**chosen) if top else None


def _ask_for_columns(source: Source, top: Top) -> list[int] | None:
    labels = top.column_labels()
    columns = [column for column in source.choices.get("columns", []) if column in labels]
    st.multiselect(
        "Columns, in order: source, target, and any weight or sign",
        labels,
        columns,
        format_func=labels.__getitem__,
        max_selections=3,
        select_all=False,
        placeholder="Automatic",
        key=_choice(source, "columns", columns),
    )
    return columns if len(columns) > 1 else None


def _ask_for_threshold(source: Source, pairs: Pairs, weights: Floats) -> float | None:
    """None for the reader's own rule."""
    opening, typed = opening_threshold(pairs, weights), source.choices.get("threshold")
    typed = opening if typed is None else float(typed)
    st.number_input(
        "Threshold: similar from this weight up",
        value=typed,
        step=0.05 if abs(weights).max() <= 1 else 1.0,
        format="%g",
        key=_choice(source, "threshold", typed),
        help="Or click a bar to make it the first that counts as similar.",
    )
    # The box's steps add up to such numbers as 0.6000000000000001, which would leave out 0.6.
    typed = typed if typed in weights else float(f"{typed:.15g}")
    return None if typed == opening else typed


def _show_preview(source: Source, options: Options) -> Preview | None:
    key = (source.key, isinstance(source.content, str), repr(options))
    if not (pairs := _worked_out("pairs", key, partial(pairs_of, source.content, options), source.quick)):
        return None
    threshold = None
    if pairs.weights is None:
        picture = weights = st.container()
    else:
        picture, weights = st.columns([3, 2])
        with weights:
            threshold = _ask_for_threshold(source, pairs, pairs.weights)

    quick = source.quick and len(pairs.names) <= _QUICK_NODES
    with picture:
        preview = _worked_out("preview", (key, threshold), partial(preview_of, pairs, threshold), quick)
        if preview is None:
            return None
        show_chart(preview.picture, "preview", _CHART_HEIGHT - 40)
    if preview.histogram is not None:
        with weights:

            def move_threshold(weight: object) -> None:
                if isinstance(weight, int | float):
                    source.choices["threshold"] = float(weight)

            show_chart(preview.histogram, "weights", _CHART_HEIGHT - 124, move_threshold)
    return preview
