"""A chart with its data and its words, and the form in which it is cached and sent."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly


@dataclass(frozen=True)
class Chart:
    """A figure and its data, ready to send. Building a figure is slow, so cache these."""

    figure: str
    table: str
    description: str

    @classmethod
    def of(cls, figure: go.Figure, table: pd.DataFrame, description: str) -> "Chart":
        """`description` is read to screen readers. The table must hold no user's text."""
        content = figure.to_dict()
        content["layout"].pop("template", None)
        return cls(to_json_plotly(content), table.to_csv(index=False), description)


class Exhibit(NamedTuple):
    """A chart, its data, and what is said above it, beside it and in small print.

    In the headline, `n^1.5` gets a superscript.
    """

    headline: str
    paragraphs: list[str]
    note: str
    figure: go.Figure
    table: pd.DataFrame


class ReadyExhibit(NamedTuple):
    headline: str
    paragraphs: list[str]
    note: str
    chart: Chart

    @classmethod
    def of(cls, make: Callable[[], Exhibit]) -> "ReadyExhibit":
        headline, paragraphs, note, figure, table = make()
        return cls(headline, paragraphs, note, Chart.of(figure, table, headline))
