"""`cv.plot`: the trade-off chart, for a user's own table of runs."""

import json
import math
import re
from html import escape
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC, MAX_BOUNDED_NODES
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.errors import InputError
from cclust_viz.figures.curves import cost_against_queries, guide
from cclust_viz.figures.exhibit import figure_json
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import INK, PURPLE, RED, Mark
from cclust_viz.paths import asset_text
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.runs.trials import Outcomes
from cclust_viz.topics.tradeoff.alpha_figures import frontier_frame, say_what_is_above
from cclust_viz.topics.tradeoff.by_alpha import Tradeoff

_SYMBOLS = ("triangle-up", "star", "x", "cross", "pentagon", "triangle-down", "hourglass")
_OPTIONS = ("alpha", "budget", "stop_test")


def _curve(algorithm: Algorithm, runs: pd.DataFrame, n: int) -> list[Outcomes]:
    points, options = [], [name for name in _OPTIONS if name in runs]
    for values, rows in runs.groupby(options, dropna=False):
        settings = algorithm.settings(
            n, **{k: v for k, v in zip(options, values, strict=True) if pd.notna(v)}
        )
        points.append(Outcomes(settings, {name: rows[name].to_numpy() for name in ("cost", "queries")}))
    return sorted(points, key=lambda point: point.queries.mean)


def _is_guaranteed(point: Outcomes) -> bool:
    """A budget voids a guarantee, unless no run can reach it. ACCESS's query bound is only on the mean."""
    settings, sure = point.settings, point.settings.algorithm in (ACC, KWIKCLUSTER)
    free = settings.budget is None or (sure and settings.budget >= settings.query_bound)
    bounded = settings.algorithm == KWIKCLUSTER or settings.n <= MAX_BOUNDED_NODES
    return free and bounded and math.isfinite(settings.algorithm.additive_cost(settings))


def _in_light_colours(figure: go.Figure) -> go.Figure:
    light = dict(reversed(re.findall(r"(--cc-\w+): (#\w+);", asset_text("shared/theme.css"))))
    text = re.sub(r"var\((--cc-\w+)\)", lambda name: light[name[1]], figure_json(figure))
    return go.Figure(json.loads(text)).update_layout(template="plotly_white", font_size=15)


def sweep_figure(table: pd.DataFrame, graph: Graph) -> go.Figure:
    if not (
        isinstance(table, pd.DataFrame)
        and len(table)
        and {"algorithm", "alpha", "cost", "queries"} <= {*table}
    ):
        raise InputError(
            "The table must come from cv.sweep, with rows of algorithm, alpha, cost and queries."
        )
    marks, curves = map(Mark, cycle([PURPLE, RED, INK]), cycle(_SYMBOLS)), {}
    for name, runs in table.groupby("algorithm", sort=False):
        own = Algorithm(name, escape(str(name)), next(marks), KWIKCLUSTER.generator, KWIKCLUSTER.pseudocode)
        algorithm = ALGORITHMS.get(name) or own
        curves[algorithm] = _curve(algorithm, runs, graph.n)
    bracket = quick_bracket(graph)
    found = Tradeoff(
        graph.n, graph.m, bracket.lower, bracket.upper, [p for each in curves.values() for p in each]
    )
    figure, suffix = frontier_frame(found), "" if bracket.closed else " (OPT at its top)"
    bounds: list[float] = []
    for algorithm, points in curves.items():
        figure.add_trace(cost_against_queries(algorithm.title, algorithm.mark, points))
        if sure := [point for point in points if _is_guaranteed(point)]:
            spent, bounds = [point.queries.mean for point in sure], [*bounds, *map(found.cost_bound, sure)]
            line = guide(
                f"{algorithm.title} guarantee{suffix}", algorithm.mark.colour, spent, bounds[-len(sure) :]
            )
            figure.add_trace(line.update(mode="lines+markers", marker_symbol="line-ew-open"))
    if bounds:
        say_what_is_above(figure, bounds)
    return _in_light_colours(figure)
