"""The verdict and the charts beneath a race.

A lane is one algorithm with its settings. The verdict says how each lane differs from the first lane.
"""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.figures.curves import bars, mean_trace, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.palette import FAINT, INK, MUTED, RED, Mark
from cclust_viz.runs.cost import CAUSES
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Outcomes
from cclust_viz.story.race import lane_marks, lane_names
from cclust_viz.story.verdict import mean_verdict, paired_differences
from cclust_viz.words import amount

# A colour and a hatching pattern for each cause of mistakes, as in assets/player/player.css. None has the
# colour of an algorithm. The last is for mistakes of no known cause.
_CAUSE_FILLS = [(RED, ""), (INK, "/"), (MUTED, "|"), (FAINT, ".")]
_CAUSE_HOVER = ": %{y:,.2f}<extra></extra>"
_RUN_HOVER = "Seed %{customdata}: %{x:,} queries, cost %{y:,}<extra></extra>"
_WIDEST_NAME = 26  # The longest name that a phone's legend can hold on one line with its numbers.


def _signed_interval(estimate: Estimate) -> str:
    """Return a confidence interval as text such as "−1.50 ± 0.25"."""
    return f"{estimate.mean:+,.2f} ± {estimate.margin:,.2f}".replace("-", "−")


def _by_name(lanes: Sequence[Outcomes]) -> dict[str, Outcomes]:
    """Return the lanes, keyed by the names that the race gives them."""
    names = lane_names([lane.settings for lane in lanes])
    return dict(zip(names, lanes, strict=True))


def _differences(lanes: Sequence[Outcomes]) -> str:
    """Give the numbers behind the verdict: each later lane's mean differences from the first lane."""
    (first_name, first), *others = _by_name(lanes).items()
    intervals = []
    for name, lane in others:
        queries, cost = map(_signed_interval, paired_differences(lane, first))
        intervals.append(f"{queries} queries and {cost} mistakes for {name}")
    return (
        f"Seed by seed, the mean differences from {first_name} are: {'; '.join(intervals)}. "
        "A difference is clear if its interval does not hold 0. Otherwise it may be due to chance."
    )


def _run_points(lane: Outcomes, mark: Mark, seeds: list[int]) -> go.Scatter:
    """Draw a small point for each run of a lane. The `customdata` of a point is its seed."""
    return go.Scatter(
        x=lane["queries"].tolist(),
        y=lane["cost"].tolist(),
        customdata=seeds,
        marker={"color": mark.colour, "symbol": mark.symbol, "size": 8, "opacity": 0.35},
        hovertemplate=_RUN_HOVER,
        showlegend=False,
    )


def _mean_point(label: str, lane: Outcomes, mark: Mark) -> go.Scatter:
    """Draw the mean of a lane as a large outlined point with error bars."""
    point = mean_trace(label, mark, [lane.queries], [lane.cost], [label], size=17)
    outline = {"color": INK, "width": 2}
    return point.update(marker_line=outline, error_x_color=INK, error_y_color=INK, hoverinfo="skip")


def _chosen_seed_rings(this_run: Sequence[Outcomes]) -> go.Scatter:
    """Draw a ring round each lane's run on the chosen seed."""
    return go.Scatter(
        x=[lane["queries"].item() for lane in this_run],
        y=[lane["cost"].item() for lane in this_run],
        name=f"The chosen seed, {this_run[0].settings.seed}",
        marker={"symbol": "circle-open", "size": 26, "color": INK, "line": {"width": 3}},
        hoverinfo="skip",
    )


def runs_exhibit(lanes: Sequence[Outcomes], this_run: Sequence[Outcomes]) -> Exhibit:
    """Chart the cost and queries of every run, with the verdict as the headline.

    `lanes` holds the runs on the seeds from 0 up, and `this_run` holds the one run on the chosen seed.
    """
    by_name = _by_name(lanes)
    settings = [lane.settings for lane in lanes]
    seeds = list(range(lanes[0].runs))
    separator = "<br>" if max(map(len, by_name)) > _WIDEST_NAME else " "
    run_points = []
    mean_points = []
    tables = []
    for (name, lane), mark in zip(by_name.items(), lane_marks(settings), strict=True):
        label = f"{name}:{separator}{lane.queries} queries, cost {lane.cost}"
        run_points.append(_run_points(lane, mark, seeds))
        mean_points.append(_mean_point(label, lane, mark))
        tables.append(pd.DataFrame({"setting": name, "seed": seeds, **lane.columns}))

    x_axis = {"title": "Queries", "rangemode": "tozero"}
    y_axis = {"title": "Cost (mistakes)", "rangemode": "tozero"}
    figure = plot([*run_points, *mean_points, _chosen_seed_rings(this_run)], x_axis, y_axis)
    figure.update_traces(mode="markers", cliponaxis=False)
    headline = mean_verdict(lane_names(settings, brief=True), lanes)
    return Exhibit(headline, [], _differences(lanes), figure, pd.concat(tables))


def _mean_cost_by_cause(lanes: Sequence[Outcomes]) -> pd.DataFrame:
    """Return a table with a row for each lane: its name, and then its mean cost from each cause."""
    table = pd.DataFrame({"setting": list(_by_name(lanes))})
    for cause in CAUSES:
        table[cause] = [lane[cause].mean() for lane in lanes]
    # The mistakes of a user's own algorithm cannot be traced to a cause.
    if any(lane.settings.algorithm.is_own for lane in lanes):
        table["no cause known"] = [
            lane.cost.mean if lane.settings.algorithm.is_own else 0.0 for lane in lanes
        ]
    return table


def causes_exhibit(lanes: Sequence[Outcomes]) -> Exhibit:
    """Chart the mean cost of each lane as a bar that is divided by the causes of the mistakes."""
    table = _mean_cost_by_cause(lanes)
    labels = [name.replace(" (", "<br>(").replace(", ", ",<br>") for name in table["setting"]]
    traces = [
        bars(cause, colour, pattern, x=labels, y=table[cause].tolist(), hovertemplate=cause + _CAUSE_HOVER)
        for cause, (colour, pattern) in zip(table.columns[1:], _CAUSE_FILLS, strict=False)
    ]
    totals = [lane.cost.mean for lane in lanes]
    totals_above_bars = go.Scatter(
        x=labels,
        y=totals,
        mode="text",
        text=[amount(total) for total in totals],
        textposition="top center",
        hoverinfo="skip",
        showlegend=False,
    )
    y_axis = {"title": "Mean cost, by cause", "range": [0, max(1, 1.15 * max(totals))]}
    figure = plot([*traces, totals_above_bars], {}, y_axis, barmode="stack", legend={"traceorder": "normal"})
    headline = f"Each bar is a mean cost over {lanes[0].runs:,} seeds, split by the causes of the mistakes."
    return Exhibit(headline, [], "", figure, table.round(3))
