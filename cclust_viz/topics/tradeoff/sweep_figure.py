"""The figure that `cv.plot` returns: the trade-off chart for a user's own table of runs."""

import json
import math
import re
from html import escape
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Algorithm
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.errors import InputError
from cclust_viz.figures.curves import cost_against_queries, guide
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import MAX_BOUNDED_NODES
from cclust_viz.palette import INK, PURPLE, RED, Mark
from cclust_viz.paths import asset_text
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.runs.trials import Outcomes
from cclust_viz.topics.tradeoff.alpha_figures import (
    ONLY_CHECKED,
    frontier_frame,
    say_what_is_above,
    say_what_is_proved,
)
from cclust_viz.topics.tradeoff.by_alpha import Tradeoff

# The colours and symbols for a user's own algorithms.
_OWN_COLOURS = (PURPLE, RED, INK)
_OWN_SYMBOLS = ("triangle-up", "star", "x", "cross", "pentagon", "triangle-down", "hourglass")
_OPTIONS = ("alpha", "budget", "stop_test")
_REQUIRED_COLUMNS = {"algorithm", "alpha", "cost", "queries"}


def _check_table(table: pd.DataFrame) -> None:
    """Raise InputError unless the table has at least one row, and the columns of a sweep."""
    is_sweep = isinstance(table, pd.DataFrame) and len(table) > 0 and _REQUIRED_COLUMNS.issubset(table)
    if not is_sweep:
        raise InputError(
            "The table must come from cv.sweep, and have the columns algorithm, alpha, cost and queries."
        )


def _curve(algorithm: Algorithm, runs: pd.DataFrame, n: int) -> list[Outcomes]:
    """Group one algorithm's runs by their options, and return the groups in order of mean queries."""
    options = [name for name in _OPTIONS if name in runs]
    points = []
    for values, rows in runs.groupby(options, dropna=False):
        given = {name: value for name, value in zip(options, values, strict=True) if pd.notna(value)}
        columns = {name: rows[name].to_numpy() for name in ("cost", "queries")}
        points.append(Outcomes(algorithm.settings(n, **given), columns))
    return sorted(points, key=lambda point: point.queries.mean)


def _curves(table: pd.DataFrame, n: int) -> dict[Algorithm, list[Outcomes]]:
    """Return the curve of each algorithm in the table."""
    marks = map(Mark, cycle(_OWN_COLOURS), cycle(_OWN_SYMBOLS))
    curves = {}
    for name, runs in table.groupby("algorithm", sort=False):
        # The table holds only the name of a user's algorithm. This stand-in is never run, only drawn.
        own = Algorithm(name, escape(str(name)), next(marks), KWIKCLUSTER.generator, KWIKCLUSTER.pseudocode)
        algorithm = ALGORITHMS.get(name, own)
        curves[algorithm] = _curve(algorithm, runs, n)
    return curves


def _is_guaranteed(point: Outcomes) -> bool:
    """Return whether the algorithm has a cost guarantee that holds with the settings of this point."""
    settings = point.settings
    algorithm = settings.algorithm
    if settings.budget is not None:
        # A budget voids the guarantee if a run can reach it. ACCESS's query bound holds only on average.
        bounded_in_every_run = algorithm in (ACC, KWIKCLUSTER)
        if not bounded_in_every_run or settings.budget < settings.query_bound:
            return False
    # Only KwikCluster's guarantee is proved for every n. The others are checked up to a size.
    if algorithm != KWIKCLUSTER and settings.n > MAX_BOUNDED_NODES:
        return False
    return math.isfinite(algorithm.additive_cost(settings))


def _in_light_colours(figure: go.Figure) -> go.Figure:
    """Replace the app's CSS colour variables by the light theme's colours, for use outside the app."""
    definitions = re.findall(r"(--cc-\w+): (#\w+);", asset_text("shared/theme.css"))
    # The light theme comes first in the file, so reversing lets its definitions win.
    light_colours = dict(reversed(definitions))
    text = re.sub(r"var\((--cc-\w+)\)", lambda match: light_colours[match[1]], figure_json(figure))
    return go.Figure(json.loads(text)).update_layout(template="plotly_white", font_size=15)


def sweep_figure(table: pd.DataFrame, graph: Graph) -> go.Figure:
    """Draw mean cost against mean queries for a table from `cv.sweep`, with the guarantees that hold."""
    _check_table(table)
    curves = _curves(table, graph.n)
    bracket = quick_bracket(graph)
    all_points = [point for curve in curves.values() for point in curve]
    tradeoff = Tradeoff(graph.n, graph.m, bracket.lower, bracket.upper, all_points)
    figure = frontier_frame(tradeoff)
    suffix = "" if bracket.closed else " (with OPT's upper bound)"
    all_bounds: list[float] = []
    for algorithm, points in curves.items():
        figure.add_trace(cost_against_queries(algorithm.title, algorithm.mark, points))
        guaranteed = [point for point in points if _is_guaranteed(point)]
        if guaranteed:
            queries = [point.queries.mean for point in guaranteed]
            bounds = [tradeoff.cost_bound(point) for point in guaranteed]
            line = guide(f"{algorithm.title} guarantee{suffix}", algorithm.mark.colour, queries, bounds)
            figure.add_trace(line.update(mode="lines+markers", marker_symbol="line-ew-open"))
            all_bounds += bounds
            if algorithm is not KWIKCLUSTER:
                say_what_is_proved(figure, ONLY_CHECKED)
    if all_bounds:
        say_what_is_above(figure, all_bounds)
    return _in_light_colours(figure)
