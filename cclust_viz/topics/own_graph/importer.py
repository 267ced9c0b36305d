"""Let the visitor upload or paste a graph, see how it was read, correct that, and use it."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.figures.exhibit import Chart
from cclust_viz.graphs.files.options import Options, Question
from cclust_viz.graphs.files.pairs import Scale, describe
from cclust_viz.graphs.files.tabular import Reading
from cclust_viz.topics.own_graph.corrections import ask_for_corrections, choice_key
from cclust_viz.topics.own_graph.exhibits import graph_exhibit, rows_html, weights_exhibit
from cclust_viz.topics.own_graph.reading import Preview, first_rows_of, preview_of, reading_of
from cclust_viz.topics.own_graph.saving import Saveable
from cclust_viz.topics.own_graph.source import Source, ask_for_source, keep_source_in_view
from cclust_viz.ui.address import Address
from cclust_viz.ui.exhibits import drawn, show_chart
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.picker import OWN, Picked, use_own_graph
from cclust_viz.ui.text import as_label, say

Result = TypeVar("Result")

_THRESHOLDS = {
    "Weight": "Threshold: similar from this weight up",
    "Distance": "Threshold: similar up to this distance",
    "Word overlap": "Threshold: the share of words in common",
    "Value": "Threshold",
}
_IN_USE = "in use on every page that can show it"
_QUICK_NODES = 60
_CHART_HEIGHT = 400


def show_importer(address: Address, picked: Picked) -> Saveable | None:
    """Draw the importer, and return the graph in view, or None if there is none."""
    inputs, outcome = st.columns([1, 2.3], gap="medium")
    with inputs:
        source = ask_for_source(address, picked.graph)
    # It is not empty from a click on “Use this graph” until the graph has been read and used.
    use_request = st.session_state.setdefault("import:wish", {})
    if source is None or address.arrival:
        use_request.clear()
    with outcome, st.container(key="cc-result"):  # A phone scrolls to it: see assets/page/results.js.
        if source is None:
            _show_in_use(picked)
            return Saveable(picked.graph, picked.title)
        # The button is the same in every state: leaving a box reruns the page in the middle of its click.
        # It also stands at the right from the start, so that the words do not push it away from the pointer.
        with st.container(horizontal=True, wrap=False, horizontal_alignment="right"):
            words = st.container(gap=None)
            st.button("Use this graph", type="primary", on_click=partial(use_request.update, use=True))
        answers = st.container()
        finding = st.container()
        corrections = st.container()
    with corrections:
        table_choices = {
            name: source.choices.get(name) for name in ("separator", "sheet", "encoding", "layout")
        }
        with st.container():  # Progress comes and goes here, and must not move the open section below.
            task = partial(first_rows_of, source.content, Options(**table_choices))
            first = _task_result("first", (source.key, *table_choices.values()), task, source.quick)
        ask_for_corrections(source, first)
    picture = finding.container()
    try:
        with picture:
            read = _read(source)
        preview = None
        if read is not None:
            reading, scale = read
            threshold = None
            if scale is not None:
                picture, weights = finding.columns([3, 2])
                with weights:
                    threshold = _ask_for_threshold(source, scale)
            with picture:
                preview = _show_preview(source, reading, threshold)
    except InputError as error:
        use_request.clear()
        with words:
            _explain_refusal(source, error, picked)
        if isinstance(error, Question):
            with answers:
                _show_answer_buttons(source, error)
            if first and first.rows:
                picture.html(rows_html(first.rows))
        return None
    if not preview:
        with words:
            status = "will be used once it is read" if use_request else "is being read"
            say(f"{source.title} {status}.")
        return None
    if use_request:
        use_own_graph(address, preview.graph)
        keep_source_in_view(address.tab, preview.graph)
        # It is cleared only now, since the run that the click cut short sees it too, and may end above.
        use_request.clear()
        st.rerun()
    with words:
        say(preview.reading + ".")
        used = picked.name == OWN and preview.graph.fingerprint == picked.graph.fingerprint
        say(f"{source.title} is {_IN_USE if used else 'not in use yet'}.", "note")
    return Saveable(preview.graph, picked.title if used else "The graph in the preview")


def _explain_refusal(source: Source, error: InputError, picked: Picked) -> None:
    """Say why the source was not read, and which graph is still in use."""
    if isinstance(error, Question):
        say(f"{error.cause} How should it be read?", "info")
    else:
        say(f"{source.title} was not read. {error}", "error")
    say(f"Still in use: {picked.title}, {describe(picked.graph)}.", "note")


def _show_answer_buttons(source: Source, question: Question) -> None:
    """Draw a button for each answer to the reader's question. A click adds it to the source's choices."""
    with st.container(horizontal=True, gap="xsmall"):
        for number, (label, choice) in enumerate(question.choices.items()):
            choose = partial(source.choices.update, choice)
            st.button(as_label(label), key=f"import:choice:{number}", on_click=choose, wrap=True)


def _show_in_use(picked: Picked) -> None:
    """Describe and draw the graph that is in use."""
    say(f"In use: {picked.title}, {describe(picked.graph)}. A line joins a similar pair.")
    chart = drawn("in use", partial(graph_exhibit, picked.graph), picked.graph.n > _QUICK_NODES)
    show_chart(chart, "preview", _CHART_HEIGHT + 40)


def _task_result(
    slot: str, key: Hashable, task: Callable[[], Result | InputError], quick: bool
) -> Result | None:
    """Return a task's result, or None while it is under way. The page waits for a `quick` task.

    If the result is an InputError, raise it.
    """
    run = from_worker if quick else in_background
    result = run(slot, task, "Reading", slow=not quick, key=(slot, key))
    if isinstance(result, InputError):
        # Raise a copy, because visitors share the result, and a traceback would keep this page in memory.
        raise type(result)(*result.args)
    return result


def _ask_for_threshold(source: Source, scale: Scale) -> float | None:
    """Draw the threshold's box and histogram, and return the threshold.

    Return None if the reader's own rule applies, or if there is no threshold yet.
    """
    threshold = source.choices.get("threshold")
    threshold = scale.opening if threshold is None else float(threshold)
    key = choice_key(source, "threshold", threshold)
    st.session_state[key] = threshold  # Only a box that starts empty can be emptied again.
    largest_size = max(-scale.values[0], scale.values[-1])
    st.number_input(
        _THRESHOLDS[scale.title],
        value=None,
        step=0.05 if largest_size <= 1.01 else 1.0,
        format="%g",
        key=key,
        help="You can also click a bar of the chart. It becomes the last bar whose pairs count as similar.",
    )
    # The box's steps add up to such numbers as 0.6000000000000001, which would leave out 0.6.
    if threshold not in (None, scale.opening) and threshold not in scale.values:
        threshold = float(f"{threshold:.15g}")

    def move_threshold(value: object) -> None:
        if isinstance(value, int | float):
            source.choices["threshold"] = float(value)

    task = partial(Chart.of, partial(weights_exhibit, scale, threshold))
    chart = _task_result("histogram", (_reading_key(source), threshold), task, source.quick)
    show_chart(chart, "weights", _CHART_HEIGHT - 124, move_threshold)
    return None if threshold == scale.opening else threshold


def _options(source: Source) -> Options:
    """Return the visitor's corrections, without the threshold, which applies after the reading."""
    return Options(**{name: value for name, value in source.choices.items() if name != "threshold"})


def _reading_key(source: Source) -> Hashable:
    """Return what the reading of a source depends on, as a key for the cache."""
    return source.key, source.name, repr(_options(source))


def _read(source: Source) -> tuple[Reading, Scale | None] | None:
    """Return the source's reading and the scale of its weights, or None while it is being read."""
    task = partial(reading_of, source.content, _options(source), source.name)
    return _task_result("reading", _reading_key(source), task, source.quick)


def _show_preview(source: Source, reading: Reading, threshold: float | None) -> Preview | None:
    """Draw the graph that this threshold gives, and return its preview, or None until that is ready."""
    quick = source.quick and len(reading.names) <= _QUICK_NODES
    task = partial(preview_of, reading, threshold)
    preview = _task_result("preview", (_reading_key(source), threshold), task, quick)
    if preview:
        show_chart(preview.picture, "preview", _CHART_HEIGHT - 40)
    return preview
