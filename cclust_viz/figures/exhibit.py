"""A chart with its data and its words, and the form in which it is cached and sent."""

import csv
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from cclust_viz.graphs.files.save import spreadsheet_text


def _spreadsheet_csv(table: pd.DataFrame) -> str:
    """Cells may hold a user's names, so they get the guards of a saved graph."""
    guarded = table.map(lambda cell: spreadsheet_text(cell) if isinstance(cell, str) else cell)
    text = guarded.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)
    return text if text.isascii() else f"\ufeff{text}"


class Formula(str):
    """A paragraph of LaTeX. It must hold no text of a user's."""


def figure_json(figure: go.Figure) -> str:
    """Without Plotly's template: the browser brings the theme's."""
    content = figure.to_dict()
    content["layout"].pop("template", None)
    return str(to_json_plotly(content))


class Exhibit(NamedTuple):
    """A chart, its data, and what is said above it, beside it and in small print.

    In the headline, `n^1.5` gets a superscript. Screen readers hear it as the chart's description.
    """

    headline: str
    paragraphs: list[str]
    note: str
    figure: go.Figure
    table: pd.DataFrame


class Chart(NamedTuple):
    """An exhibit ready to send. Building a figure is slow, so workers make these and the cache keeps them."""

    headline: str
    paragraphs: list[str]
    note: str
    figure: str
    table: str

    @classmethod
    def of(cls, make: Callable[[], Exhibit]) -> "Chart":
        headline, paragraphs, note, figure, table = make()
        return cls(headline, paragraphs, note, figure_json(figure), _spreadsheet_csv(table))
