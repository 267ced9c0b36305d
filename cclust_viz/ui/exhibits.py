"""The two ways to set an exhibit on a page: beside its words, or under them."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from cclust_viz.figures.exhibit import Exhibit, ReadyExhibit
from cclust_viz.ui.chart import show_chart
from cclust_viz.ui.jobs import from_worker
from cclust_viz.ui.text import say


def cached_exhibit(key: Hashable, make: Callable[[], Exhibit], slow: bool = False) -> ReadyExhibit:
    """Drawn by a worker while the page waits, so `make` must be picklable."""
    return from_worker("drawing", ("exhibit", key), partial(ReadyExhibit.of, make), "Drawing", slow)


def _say_headline(exhibit: ReadyExhibit) -> None:
    raised = re.sub(r"(?<=\bn)\^([\d.]+)", r"<sup>\1</sup>", escape(exhibit.headline))
    st.html(f'<p class="cc-say cc-say-lead">{raised}</p>')


def _say_all(paragraphs: Sequence[str], note: str = "") -> None:
    for paragraph in paragraphs:
        say(paragraph)
    if note:
        say(note, "note")


def show_under_words(exhibit: ReadyExhibit, name: str, height: int) -> None:
    _say_headline(exhibit)
    _say_all(exhibit.paragraphs)
    show_chart(exhibit.chart, name, height)
    _say_all([], exhibit.note)


class BesideWords:
    """A headline over a chart, with a column of words beside it. A page may add to each place."""

    def __init__(self, widths: Sequence[int] = (7, 4)) -> None:
        self.top = st.container()
        self.left, self.right = st.columns(widths, gap="medium")
        self.chart = self.left.container()

    def show(
        self,
        exhibit: ReadyExhibit,
        name: str,
        height: int = 460,
        on_click: Callable[[Any], None] | None = None,
    ) -> None:
        with self.top:
            _say_headline(exhibit)
        with self.chart:
            show_chart(exhibit.chart, name, height, on_click)
        with self.right, st.container(gap="xsmall"):
            _say_all(exhibit.paragraphs, exhibit.note)
