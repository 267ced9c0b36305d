"""USERM's excess over OPT beside ACC's, and its time beside the number of partitions."""

import math
from itertools import chain

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import log_axis
from cclust_viz.figures.excess import mean_excess, measured, rounded_count
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.palette import ALGORITHM_MARKS, INK, MUTED, ORANGE
from cclust_viz.runs.optimum import Bracket
from cclust_viz.topics.limits import userm_trials as trials
from cclust_viz.topics.limits.userm_trials import Row, partition_count
from cclust_viz.words import amount, counted

_USERM = ALGORITHM_MARKS["userm"]


def _against(excess: float) -> str:
    """Runs can beat the top of an open bracket."""
    return f"{amount(abs(excess))} {'below' if excess < 0 else 'above'}"


def excess_exhibit(parts: list[list[Row]], bracket: Bracket) -> Exhibit:
    graph, base = bracket.graph, "OPT" if bracket.closed else "the solver's best"
    runs = pd.DataFrame(chain(*parts)).assign(excess=lambda runs: runs["cost"] - bracket.upper)
    table = mean_excess(runs, ["algorithm", "setting"])
    acc, userm = (table[table["algorithm"] == name] for name in ("acc", "userm"))
    pairs, nothing = pair_count(graph.n), graph.m - bracket.upper

    figure = go.Figure(
        [
            measured("USERM", _USERM, userm["mean_queries"], userm),
            measured("ACC, α from 0 to 1", ALGORITHM_MARKS["acc"], acc["mean_queries"], acc),
        ],
        {
            "xaxis": log_axis("Questions asked, Q (log scale)", table["mean_queries"].clip(lower=1)),
            "yaxis": {"title": {"text": f"Mean cost above {base}"}, "rangemode": "tozero"},
        },
    )
    line = {"color": MUTED, "width": 2, "dash": "dot"}
    figure.add_hline(nothing, line=line, name="Ask nothing", showlegend=True)
    figure.add_vline(
        max(pairs, 1), line=line | {"dash": "dash"}, name=f"All {counted(pairs, 'pair')}", showlegend=True
    )

    most_acc, most_userm = acc.iloc[-1], userm.iloc[-1]
    headline = (
        f"At α = 1, ACC averages {_against(most_acc['mean_excess'])} {base}, after "
        f"{counted(most_acc['mean_queries'], 'question')}. USERM is {_against(most_userm['mean_excess'])} "
        f"it after {most_userm['mean_queries']:,.0f}."
    )
    note = (
        f"Means of {trials.USERM_RUNS} runs of USERM and {trials.ACC_RUNS} of ACC, with 95% intervals. "
        "ACC's query rate α sets how much it asks; at α = 1 it is KwikCluster, and more budget is of no use "
        "to it. USERM draws pairs with repeats, so it can ask more questions than there are pairs."
    )
    if not bracket.closed:
        note += f" The excess over OPT itself is up to {bracket.upper - bracket.lower:,} higher."
    if unproved := int((~runs["proved"]).sum()):
        note += (
            f" In {counted(unproved, 'run')} the time limit of {trials.COST_TIME_LIMIT:g} s cut USERM off, "
            "so its fit is not proved minimal."
        )
    return Exhibit(headline, [], note, figure, table.rename(columns={"setting": "alpha_or_budget"}))


def _seconds(seconds: float) -> str:
    return f"{seconds:.2g} s"


def _nodes_axis(sizes: list[int]) -> dict[str, object]:
    return {"title": {"text": "Nodes, n"}, "tickvals": sizes}


def partitions_exhibit(largest: int) -> Exhibit:
    sizes = trials.timed_sizes(largest)
    counts = [partition_count(n) for n in sizes]
    trace = go.Scatter(
        x=sizes,
        y=[float(count) for count in counts],
        mode="lines+markers",
        line={"color": INK, "width": 3},
        marker={"symbol": "square", "size": 11},
        hovertemplate="%{y:.2e} partitions<extra></extra>",
    )
    count_axis = {"type": "log", "title": {"text": "Partitions (log scale)"}, "exponentformat": "power"}
    return Exhibit(
        f"{sizes[0]} nodes can be clustered in {rounded_count(counts[0])} ways, "
        f"and {sizes[-1]} in {rounded_count(counts[-1])}.",
        [],
        "USERM must return a partition that none of the others beats. It rules out whole families of them "
        "at once by branch and cut, so it never has to try each one.",
        go.Figure(trace, {"xaxis": _nodes_axis(sizes), "yaxis": count_axis}),
        pd.DataFrame({"n": sizes, "partitions": [str(count) for count in counts]}),
    )


def seconds_exhibit(parts: list[list[Row]]) -> Exhibit:
    runs = pd.DataFrame(chain(*parts))
    nodes_axis = _nodes_axis(runs["n"].unique().tolist())
    # A coarse clock can read 0, which a log scale cannot show.
    runs = runs.assign(seconds=runs["seconds"].clip(lower=1e-3))
    medians = runs.groupby("n")["seconds"].median()
    figure = go.Figure(
        layout={"xaxis": nodes_axis, "yaxis": log_axis("Seconds (log scale)", runs["seconds"])}
    )
    line = {"color": _USERM.colour, "width": 3}
    figure.add_scatter(x=medians.index.tolist(), y=medians.tolist(), name="Median", mode="lines", line=line)
    for proved, some in runs.groupby("proved"):
        colour, symbol = _USERM if proved else (ORANGE, "x")
        figure.add_scatter(
            x=some["n"].tolist(),
            y=some["seconds"].tolist(),
            name="One run" if proved else "Cut off, not proved",
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 12},
        )

    last_proved = runs[runs["n"] == medians.index[-1]]["proved"].all()
    headline = (
        f"Finding the best took {_seconds(medians.iloc[0])} for {medians.index[0]} nodes, and "
        f"{'' if last_proved else 'at least '}{_seconds(medians.iloc[-1])} for {medians.index[-1]}."
    )
    note = (
        f"Processor time on this server: {trials.TIMED_RUNS} random graphs a size, half of their pairs "
        f"similar, with {trials.TIMED_PASSES} questions a pair and a limit of {trials.TIMED_LIMIT:g} s. "
        "On a log scale, exponential growth is a straight line."
    )
    complete = medians[runs.groupby("n")["proved"].all()]
    if len(complete) > 2 and (growth := np.polyfit(complete.index, np.log(complete), 1)[0]) > 0:
        note += f" Here the time doubles about every {math.log(2) / growth:.1f} nodes."
    return Exhibit(headline, [], note, figure, runs)
