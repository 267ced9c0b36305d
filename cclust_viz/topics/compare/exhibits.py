"""The verdict and the charts beneath a race."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.figures.curves import bars, mean_trace, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.palette import INK, MUTED, ORANGE, PURPLE, RED, Mark
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes
from cclust_viz.story.race import lane_names
from cclust_viz.words import amount, counted, percent

_SPARE_MARKS = [Mark(PURPLE, "triangle-up"), KWIKCLUSTER.mark, ACCESS.mark, ACC.mark]
_CAUSE_FILLS = [(RED, ""), (ORANGE, "/"), (MUTED, "|"), (PURPLE, ".")]
_CAUSE_HOVER = ": %{y:,.2f}<extra></extra>"
_WIDEST_NAME = 26  # That a phone's legend can hold on one line with its numbers.


def _clause(verb: str, noun: str, difference: Estimate, size: str) -> str:
    nouns = counted(2, noun).partition(" ")[2]
    if difference.mean == difference.margin == 0:
        return f"{verb} exactly as many {nouns}"
    if difference.within_noise:
        return f"{verb} about as many {nouns} (the difference is within noise)"
    return f"{verb} {size} {'more' if difference.mean > 0 else 'fewer'} {noun if size == '1' else nouns}"


def _interval(estimate: Estimate) -> str:
    return f"{estimate.mean:+,.2f} ± {estimate.margin:,.2f}".replace("-", "−")


def _by_name(lanes: Sequence[Outcomes]) -> dict[str, Outcomes]:
    return dict(zip(lane_names([lane.settings for lane in lanes]), lanes, strict=True))


def _verdict(lanes: Sequence[Outcomes]) -> tuple[str, str]:
    """Each later setting against the first, seed by seed: in words, and in numbers."""
    (first_name, first), *others = _by_name(lanes).items()
    findings, intervals = [], []
    for name, lane in others:
        queries, cost = (Estimate.of(lane[measure] - first[measure]) for measure in ("queries", "cost"))
        size = percent(abs(queries.mean) / first.queries.mean) if first.queries.mean else amount(queries.mean)
        mistakes = _clause("made", "mistake", cost, amount(abs(cost.mean)))
        findings.append(f"{name} {_clause('asked', 'query', queries, size)} and {mistakes}")
        intervals.append(f"{name} {_interval(queries)} queries, {_interval(cost)} mistakes")
    return (
        f"Against {first_name}, on average over {first.runs:,} seeds: {'; '.join(findings)}.",
        f"Paired differences with 95% confidence intervals: {'; '.join(intervals)}.",
    )


def _marks(lanes: Sequence[Outcomes]) -> list[Mark]:
    """An algorithm keeps its usual mark, unless it races against itself."""
    usual = [lane.settings.algorithm.mark for lane in lanes]
    spare = (mark for mark in _SPARE_MARKS if mark not in usual)
    return [next(spare) if mark in usual[:index] else mark for index, mark in enumerate(usual)]


def runs_exhibit(lanes: Sequence[Outcomes], this_run: Sequence[Outcomes]) -> Exhibit:
    by_name, seeds = _by_name(lanes), list(range(lanes[0].runs))
    clouds, means, tables = [], [], []
    gap = "<br>" if max(map(len, by_name)) > _WIDEST_NAME else " "
    hover = "Seed %{customdata}: %{x:,} queries, cost %{y:,}<extra></extra>"
    for (name, lane), mark in zip(by_name.items(), _marks(lanes), strict=True):
        marker = {"color": mark.colour, "symbol": mark.symbol, "size": 8, "opacity": 0.35}
        cloud = {"x": lane["queries"].tolist(), "y": lane["cost"].tolist(), "customdata": seeds}
        clouds.append(go.Scatter(cloud, marker=marker, hovertemplate=hover, showlegend=False))
        label = f"{name}:{gap}{lane.queries} queries, cost {lane.cost}"
        mean = mean_trace(label, mark, [lane.queries], [lane.cost], [label], 17)
        inked = {"marker_line": {"color": INK, "width": 2}, "error_x_color": INK, "error_y_color": INK}
        means.append(mean.update(**inked, hoverinfo="skip"))
        tables.append(pd.DataFrame({"setting": name, "seed": seeds, **lane.columns}))
    ring = {"symbol": "circle-open", "size": 26, "color": INK, "line": {"width": 3}}
    x, y = ([lane[measure].item() for lane in this_run] for measure in ("queries", "cost"))
    label = f"The chosen seed, {this_run[0].settings.seed}"
    chosen = go.Scatter(x=x, y=y, name=label, marker=ring, hoverinfo="skip")
    axes = ({"title": title, "rangemode": "tozero"} for title in ("Queries", "Cost (mistakes)"))
    figure = plot([*clouds, *means, chosen], *axes).update_traces(mode="markers", cliponaxis=False)
    headline, details = _verdict(lanes)
    return Exhibit(headline, [], details, figure, pd.concat(tables))


def causes_exhibit(lanes: Sequence[Outcomes]) -> Exhibit:
    names = list(_by_name(lanes))
    labels = [name.replace(" (", "<br>(").replace(", ", ",<br>") for name in names]
    table = pd.DataFrame({"setting": names, **{c: [lane[c].mean() for lane in lanes] for c in CAUSES}})
    if any(lane.settings.algorithm.is_own for lane in lanes):
        table["no cause known"] = [lane.cost.mean * lane.settings.algorithm.is_own for lane in lanes]
    traces = [
        bars(cause, *fill, x=labels, y=table[cause].tolist(), hovertemplate=cause + _CAUSE_HOVER)
        for cause, fill in zip(table.columns[1:], _CAUSE_FILLS, strict=False)
    ]
    totals = [lane.cost.mean for lane in lanes]
    text = {"text": list(map(amount, totals)), "textposition": "top center", "hoverinfo": "skip"}
    traces.append(go.Scatter(x=labels, y=totals, mode="text", showlegend=False, **text))
    up = {"title": "Mean cost, by cause", "range": [0, max(1, 1.15 * max(totals))]}
    figure = plot(traces, {}, up, barmode="stack", legend={"traceorder": "normal"})
    return Exhibit("Mean cost by cause", [], "", figure, table.round(3))
