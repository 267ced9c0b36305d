"""The verdict and the charts beneath a race."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.figures.curves import with_margin
from cclust_viz.figures.exhibit import Chart
from cclust_viz.palette import ALGORITHM_MARKS, BLUE, GREEN, INK, MUTED, ORANGE, PAPER, PURPLE, RED, Mark
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.estimates import Estimate
from cclust_viz.story.race import lane_names
from cclust_viz.topics.compare.paired import PairedRuns
from cclust_viz.words import amount, percent

_SPARE_MARKS = [
    Mark(PURPLE, "triangle-up"),
    Mark(GREEN, "square"),
    Mark(ORANGE, "diamond"),
    Mark(BLUE, "circle"),
]
_CAUSE_FILLS = [(RED, ""), (ORANGE, "/"), (MUTED, "|")]
_WIDEST_NAME = 26  # That a phone's legend can hold on one line with its numbers.


def _questions_clause(difference: Estimate, baseline: float) -> str:
    if difference.mean == difference.margin == 0:
        return "asked exactly as many questions"
    if difference.within_noise:
        return "asked about as many questions (the difference is within noise)"
    size = percent(abs(difference.mean) / baseline) if baseline else amount(abs(difference.mean))
    return f"asked {size} {'more' if difference.mean > 0 else 'fewer'} questions"


def _mistakes_clause(difference: Estimate) -> str:
    if difference.mean == difference.margin == 0:
        return "made exactly as many mistakes"
    if difference.within_noise:
        return "made about as many mistakes (the difference is within noise)"
    size = amount(abs(difference.mean))
    return f"made {size} {'more' if difference.mean > 0 else 'fewer'} mistake{'' if size == '1' else 's'}"


def _differences(paired: PairedRuns) -> list[tuple[str, Estimate, Estimate]]:
    """Each later setting against the first, seed by seed."""
    return [
        (name, Estimate.of(queries - paired.queries[0]), Estimate.of(cost - paired.cost[0]))
        for name, queries, cost in zip(lane_names(paired.settings), paired.queries, paired.cost, strict=True)
    ][1:]


def verdict(paired: PairedRuns) -> str:
    baseline = float(paired.queries[0].mean())
    findings = [
        f"{name} {_questions_clause(queries, baseline)} and {_mistakes_clause(cost)}"
        for name, queries, cost in _differences(paired)
    ]
    first = lane_names(paired.settings)[0]
    return f"Against {first}, on average over {paired.runs:,} seeds: {'; '.join(findings)}."


def verdict_details(paired: PairedRuns) -> str:
    def interval(estimate: Estimate) -> str:
        return f"{estimate.mean:+,.2f} ± {estimate.margin:,.2f}".replace("-", "−")

    listed = [
        f"{name} {interval(q)} questions, {interval(c)} mistakes" for name, q, c in _differences(paired)
    ]
    return f"Paired differences with 95% confidence intervals: {'; '.join(listed)}."


def _marks(paired: PairedRuns) -> list[Mark]:
    """An algorithm keeps its usual mark, unless it races against itself."""
    usual = [ALGORITHM_MARKS[settings.algorithm] for settings in paired.settings]
    spare = (mark for mark in _SPARE_MARKS if mark not in usual)
    return [next(spare) if mark in usual[:index] else mark for index, mark in enumerate(usual)]


def runs_figure(paired: PairedRuns, this_run: PairedRuns, seed: int) -> tuple[go.Figure, pd.DataFrame]:
    names, seeds = lane_names(paired.settings), list(range(paired.runs))
    clouds, means, tables = [], [], []
    gap = "<br>" if max(map(len, names)) > _WIDEST_NAME else " "
    for index, (name, mark) in enumerate(zip(names, _marks(paired), strict=True)):
        queries, cost = paired.queries[index], paired.cost[index]
        marker = {"color": mark.colour, "symbol": mark.symbol}
        hover = "Seed %{customdata}: %{x:,} queries, cost %{y:,}<br>Click to choose it<extra></extra>"
        cloud = {"x": queries.tolist(), "y": cost.tolist(), "customdata": seeds, "hovertemplate": hover}
        clouds.append({**cloud, "marker": {**marker, "size": 8, "opacity": 0.35}, "showlegend": False})
        x, y = Estimate.of(queries), Estimate.of(cost)
        means.append(
            {
                "x": [x.mean],
                "y": [y.mean],
                "error_x": {"array": [x.margin], "color": INK},
                "error_y": {"array": [y.margin], "color": INK},
                "name": f"{name}:{gap}{with_margin(x)} queries, cost {with_margin(y)}",
                "marker": {**marker, "size": 17, "line": {"color": INK, "width": 2}},
                "hoverinfo": "skip",
            }
        )
        blame = dict(zip(CAUSES, paired.blame[index].T, strict=True))
        tables.append(
            pd.DataFrame({"setting": name, "seed": seeds, "queries": queries, "cost": cost, **blame})
        )
    shown = {
        "x": this_run.queries[:, 0].tolist(),
        "y": this_run.cost[:, 0].tolist(),
        "name": f"The chosen seed, {seed}",
        "marker": {"symbol": "circle-open", "size": 26, "color": INK, "line": {"width": 3}},
        "hoverinfo": "skip",
    }
    layout = {
        "xaxis": {"title": {"text": "Queries"}, "rangemode": "tozero"},
        "yaxis": {"title": {"text": "Cost (mistakes)"}, "rangemode": "tozero"},
    }
    traces = [go.Scatter(mode="markers", cliponaxis=False, **trace) for trace in [*clouds, *means, shown]]
    return go.Figure(traces, layout), pd.concat(tables)


def causes_figure(paired: PairedRuns) -> tuple[go.Figure, pd.DataFrame]:
    names = lane_names(paired.settings)
    labels = [name.replace(" (", "<br>(").replace(", ", ",<br>") for name in names]
    means = paired.blame.mean(axis=1)
    bars = [
        go.Bar(
            x=labels,
            y=column.tolist(),
            name=cause,
            marker={"color": colour, "pattern": {"shape": shape, "fgcolor": PAPER, "fillmode": "overlay"}},
            hovertemplate=f"{cause}: %{{y:,.2f}}<extra></extra>",
        )
        for cause, column, (colour, shape) in zip(CAUSES, means.T, _CAUSE_FILLS, strict=True)
    ]
    totals = means.sum(axis=1)
    text = {"text": [amount(total) for total in totals], "textposition": "top center", "hoverinfo": "skip"}
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal"},
        "yaxis": {"title": {"text": "Mean cost, by cause"}, "range": [0, max(1, 1.15 * totals.max())]},
    }
    figure = go.Figure(
        [*bars, go.Scatter(x=labels, y=totals.tolist(), mode="text", showlegend=False, **text)], layout
    )
    return figure, pd.DataFrame({"setting": names, **dict(zip(CAUSES, np.round(means.T, 3), strict=True))})


def charts(paired: PairedRuns, this_run: PairedRuns, seed: int) -> tuple[Chart, Chart]:
    described = "Cost against queries, one point for each seed and setting"
    return (
        Chart.of(*runs_figure(paired, this_run, seed), described),
        Chart.of(*causes_figure(paired), "Mean cost by cause"),
    )
