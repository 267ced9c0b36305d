"""Show an exhibit on a page: its chart alone, under its words, or beside them.

An exhibit is a figure together with the words about it. Each function here takes `make`, a function that
returns the exhibit, and a worker calls it.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from cclust_viz.figures.exhibit import Chart, Exhibit, Formula
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import from_worker, in_background
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say

MakeExhibit = Callable[[], Exhibit]
OnClick = Callable[[Any], None] | None  # It is called with the clicked point's `customdata`.


def drawn(name: str, make: MakeExhibit, slow: bool = False) -> Chart | None:
    """Return the exhibit's chart, made by a worker.

    The page waits for the chart, unless it is `slow`. A slow chart is None until it is ready.
    """
    work = in_background if slow else from_worker
    return work(f"drawing:{name}", partial(Chart.of, make), "Drawing", slow)


def show_chart(chart: Chart | None, name: str, height: int, on_click: OnClick = None) -> None:
    """Show a chart, if it is ready. `name` is the file name of its downloads, and is unique on the page."""

    def clicked(point: Any) -> None:
        this_tab().hear_widgets()  # What was typed before the click must not overrule it.
        if on_click:
            on_click(point)

    if chart:
        data = {**chart._asdict(), "name": name, "height": height, "clickable": on_click is not None}
        mount("chart/chart", data, f"chart-{name}", clicked)


def say_headline(chart: Chart) -> None:
    """Show the chart's headline, with each power such as n^1.5 written as a superscript."""
    raised = re.sub(r"(?<=\bn)\^(\d+(?:\.\d+)?)", r"<sup>\1</sup>", escape(chart.headline))
    st.html(f'<p class="cc-say cc-say-lead">{raised}</p>')


def say_with_terms(paragraphs: Sequence[str], note: str = "") -> None:
    """Show paragraphs and formulas, and then the note in small print.

    The first mention of each term of the glossary leads to its definition.
    """
    linked: set[str] = set()
    for paragraph in paragraphs:
        if isinstance(paragraph, Formula):
            st.latex(paragraph)
        else:
            say(paragraph, linked=linked)
    if note:
        say(note, "note", linked)


def show_under_words(name: str, make: MakeExhibit, height: int, slow: bool = False) -> None:
    """Show an exhibit from top to bottom: its headline, paragraphs, chart and note."""
    if chart := drawn(name, make, slow):
        say_headline(chart)
        say_with_terms(chart.paragraphs)
        show_chart(chart, name, height)
        say_with_terms([], chart.note)


class BesideWords:
    """A headline over a chart, with a column of words beside it. A page may add to each place."""

    def __init__(self, widths: Sequence[int] = (7, 4)) -> None:
        self.top = st.container()
        self.left, self.right = st.columns(widths, gap="medium")
        self.chart = self.left.container()

    def show(
        self, name: str, make: MakeExhibit, height: int, slow: bool = False, on_click: OnClick = None
    ) -> None:
        """Fill the places with an exhibit's headline, chart and words, once a worker has made it."""
        with self.top:
            chart = drawn(name, make, slow)
            if not chart:
                return
            say_headline(chart)
        with self.chart:
            show_chart(chart, name, height, on_click)
        with self.right, st.container(gap="xsmall"):
            say_with_terms(chart.paragraphs, chart.note)
