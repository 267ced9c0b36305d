"""The exhibits of USERM: its excess beside ACC's, and its time beside the number of partitions.

The excess of a run is its cost minus OPT. A bracket is a lower and an upper bound on OPT, and it is closed
when the two meet. While it is open, the excess is counted from the upper bound.
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.userm import USERM
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import guide, log_axis, mean_trace, plot, rule
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.mathematics.clusterings import partition_count
from cclust_viz.palette import INK, ORANGE, Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.trials import Measured, Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.limits import trials
from cclust_viz.words import amount, counted, rounded_count

_LEAST_SECONDS = 1e-3  # A coarse clock can read 0, which a log scale cannot show.


def excess_trace(name: str, mark: Mark, means: pd.DataFrame, x_column: str, size: int = 13) -> go.Scatter:
    """Draw the mean excess against `x_column`, for a table whose rows come from `trials.mean_excess`."""
    hover = [
        f"mean excess {row.mean_excess:,.1f}<br>mean queries asked {row.mean_queries:,.0f}"
        for row in means.itertuples()
    ]
    excesses = map(Estimate, means["mean_excess"], means["margin"])
    return mean_trace(name, mark, means[x_column], excesses, hover, size)


def _above_or_below(excess: float) -> str:
    """Return text such as "3 above". It can be "below", since runs can beat the top of an open bracket."""
    side = "below" if excess < 0 else "above"
    return f"{amount(abs(excess))} {side}"


def _excess_table(curve: Sequence[Outcomes], bracket: Bracket) -> pd.DataFrame:
    """Return the mean excess and the mean queries of each setting of one algorithm."""
    return pd.DataFrame(
        {
            "algorithm": point.settings.algorithm.name,
            "alpha_or_budget": point.settings.budget or point.settings.alpha,
            **trials.mean_excess(point["cost"] - bracket.upper, point["queries"]),
        }
        for point in curve
    )


def _excess_note(userm_curve: Sequence[Outcomes], bracket: Bracket) -> str:
    """Say how the excess was measured, and warn of an open bracket or of searches that were cut off."""
    note = (
        f"Each mean is over {trials.USERM_RUNS} runs of {spelled_out(USERM)} or {trials.ACC_RUNS} runs of "
        f"{spelled_out(ACC)}, with a 95% confidence interval. The query rate α sets how many queries ACC "
        "asks. "
        "At α = 1, ACC is the same as KwikCluster, and cannot use a larger budget. "
        "USERM may draw a pair again, so it can ask more queries than there are pairs."
    )
    if not bracket.closed:
        note += f" The cost above OPT itself is up to {bracket.upper - bracket.lower:,} higher."
    cut_off = sum(int((~point["proved"]).sum()) for point in userm_curve)
    if cut_off:
        note += f" In {counted(cut_off, 'run')} USERM's search was cut off, so its fit is not proved minimal."
    return note


def excess_exhibit(results: Measured, bracket: Bracket) -> Exhibit:
    """Chart the mean excess of USERM and ACC against their queries, from the results of `cost_plan`."""
    acc_curve, userm_curve = results
    acc = _excess_table(acc_curve, bracket)
    userm = _excess_table(userm_curve, bracket)
    table = pd.concat([acc, userm])
    baseline = "OPT" if bracket.closed else "the best found"

    traces = [
        excess_trace("USERM", USERM.mark, userm, "mean_queries"),
        excess_trace("ACC, α from 0 to 1", ACC.mark, acc, "mean_queries"),
    ]
    x_axis = log_axis("Queries asked, Q", table["mean_queries"].clip(lower=1))
    y_axis = {"title": f"Mean cost above {baseline}", "rangemode": "tozero"}
    figure = plot(traces, x_axis, y_axis)
    pairs = pair_count(bracket.graph.n)
    figure.add_hline(bracket.graph.m - bracket.upper, **rule("Ask nothing", "dot"))
    figure.add_vline(max(pairs, 1), **rule(f"All {counted(pairs, 'pair')}", "dash"))

    last_acc = acc.iloc[-1]
    last_userm = userm.iloc[-1]
    headline = (
        f"At α = 1, ACC's mean cost is {_above_or_below(last_acc['mean_excess'])} {baseline}, "
        f"after {counted(last_acc['mean_queries'], 'query')}. "
        f"USERM's is {_above_or_below(last_userm['mean_excess'])} {baseline}, "
        f"after {counted(last_userm['mean_queries'], 'query')}."
    )
    return Exhibit(headline, [], _excess_note(userm_curve, bracket), figure, table)


def partitions_exhibit(largest: int) -> Exhibit:
    """Chart the number of ways to cluster n nodes, at the sizes at which USERM is timed."""
    sizes = trials.timed_sizes(largest)
    counts = [partition_count(n) for n in sizes]
    hover = [f"{count:.2e} clusterings" for count in counts]
    trace = mean_trace("", Mark(INK, "square"), sizes, map(float, counts), hover, size=11)
    y_axis = {"type": "log", "title": "Clusterings (log scale)", "exponentformat": "power"}
    figure = plot([trace], {"title": "Nodes, n", "tickvals": sizes}, y_axis)
    headline = (
        f"{sizes[0]} nodes can be clustered in {rounded_count(counts[0])} ways, "
        f"and {sizes[-1]} nodes in {rounded_count(counts[-1])} ways."
    )
    note = (
        f"{spelled_out(USERM)} must return a clustering that fits its sample at least as well as any other. "
        "Its search method, called branch and cut, can rule out many clusterings at once, "
        "without trying each one."
    )
    table = pd.DataFrame({"n": sizes, "partitions": [str(count) for count in counts]})
    return Exhibit(headline, [], note, figure, table)


def _timed_runs(point: Outcomes) -> pd.DataFrame:
    """Return a row for each timed run at one size. `proved` is false if the search was cut off."""
    return pd.DataFrame(
        {
            "n": point.settings.n,
            "seed": range(point.runs),
            "budget": point.settings.budget,
            "seconds": point["seconds"].clip(min=_LEAST_SECONDS),
            "proved": point["proved"],
        }
    )


def _seconds_figure(runs: pd.DataFrame, medians: pd.Series) -> go.Figure:
    """Draw the time of each run on a log scale, with a line through the median at each size."""
    traces = [guide("Median", USERM.mark.colour, medians.index, medians, "solid")]
    for proved, rows in runs.groupby("proved"):
        name = "One run" if proved else "Cut off, not proved"
        mark = USERM.mark if proved else Mark(ORANGE, "x")
        hover = [f"{seconds:.2g} s" for seconds in rows["seconds"]]
        points = mean_trace(name, mark, rows["n"], rows["seconds"], hover, size=12)
        traces.append(points.update(mode="markers"))
    x_axis = {"title": "Nodes, n", "tickvals": list(medians.index)}
    return plot(traces, x_axis, log_axis("Seconds", runs["seconds"]))


def seconds_exhibit(results: Measured) -> Exhibit:
    """Chart USERM's running time against the number of nodes, from the results of `timing_plan`."""
    runs = pd.concat(_timed_runs(point) for (point,) in results)
    medians = runs.groupby("n")["seconds"].median()
    all_proved = runs.groupby("n")["proved"].all()

    at_least = "" if all_proved.iloc[-1] else "at least "
    headline = (
        f"USERM's search took a median of {medians.iloc[0]:.2g} seconds for {medians.index[0]} nodes, "
        f"and {at_least}{medians.iloc[-1]:.2g} seconds for {medians.index[-1]} nodes."
    )
    note = (
        f"We measure processor time on {trials.TIMED_RUNS} random graphs of each size, "
        f"in which about half of the pairs are similar. The budget is {trials.TIMED_QUERIES_PER_PAIR} times "
        "the number of pairs, and the search has a fixed limit. On a log scale, "
        "exponential growth is a straight line."
    )
    # A search that was cut off would have taken longer, so its size is left out of the fit.
    complete = medians[all_proved]
    if len(complete) > 2:
        growth_rate, _ = np.polyfit(complete.index, np.log(complete), 1)
        if growth_rate > 0:
            note += f" Here the time doubles about every {math.log(2) / growth_rate:.1f} nodes."
    return Exhibit(headline, [], note, _seconds_figure(runs, medians), runs)
