"""What the limits page's charts share: mean excess cost, and counts too large to write out."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from cclust_viz.palette import Mark
from cclust_viz.runs.estimates import Estimate


def mean_excess(runs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """For each group of runs: mean queries, mean excess, and half its 95% interval."""
    return runs.groupby(by, as_index=False).agg(
        runs=("excess", "size"),
        mean_queries=("queries", "mean"),
        mean_excess=("excess", "mean"),
        margin=("excess", lambda excess: Estimate.of(excess).margin),
    )


def measured(name: str, mark: Mark, x: ArrayLike, means: pd.DataFrame) -> go.Scatter:
    """A series of `mean_excess` rows, with their intervals."""
    return go.Scatter(
        x=np.asarray(x).tolist(),
        y=means["mean_excess"].tolist(),
        error_y={"array": means["margin"].tolist(), "color": mark.colour},
        customdata=means["mean_queries"].tolist(),
        name=name,
        mode="lines+markers",
        marker={"color": mark.colour, "symbol": mark.symbol, "size": 13},
        hovertemplate="mean excess %{y:,.1f}<br>mean questions asked %{customdata:,.0f}",
        line={"color": mark.colour, "width": 3},
    )


def rounded_count(count: int) -> str:
    """In full while that can be read, else such as “about 5 × 10¹³”."""
    if count < 10**7:
        return f"{count:,}"
    digit, exponent = f"{count:.0e}".split("e+")
    return f"about {digit} × 10{str(int(exponent)).translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
