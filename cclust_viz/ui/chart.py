"""A Plotly figure on a page, with its PNG, SVG and CSV downloads."""

from collections.abc import Callable
from typing import Any

from cclust_viz.figures.exhibit import Chart
from cclust_viz.ui.component import mount


def show_chart(
    chart: Chart, name: str, height: int = 420, on_click: Callable[[Any], None] | None = None
) -> None:
    """`name` is the downloads' file name, unique on the page. `on_click` gets the point's `customdata`."""
    data = {**vars(chart), "name": name, "height": height, "clickable": on_click is not None}
    mount("chart", data, f"chart-{name}", on_click)
