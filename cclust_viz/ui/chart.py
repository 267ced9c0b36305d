"""A Plotly figure on a page, with its PNG, SVG and CSV downloads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from cclust_viz.ui.component import mount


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


def show_chart(
    chart: Chart, name: str, height: int = 420, on_click: Callable[[Any], None] | None = None
) -> None:
    """`name` is the downloads' file name, unique on the page. `on_click` gets the point's `customdata`."""
    data = {**vars(chart), "name": name, "height": height, "clickable": on_click is not None}
    mount("chart", data, f"chart-{name}", on_click)
