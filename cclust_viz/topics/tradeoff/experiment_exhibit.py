"""The chart of the authors' experiment on one data set, and the tables of published means beside ours."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.figures.curves import cost_against_queries, from_zero, guide, plot, top_of_intervals
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.datasets import CLUSTER_SIZES
from cclust_viz.palette import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, Mark
from cclust_viz.runs.trials import Measured, Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.tradeoff.experiment import (
    EXPERIMENT_ALPHAS,
    EXPERIMENT_RUNS,
    LAST_ALPHA,
    NOISES,
    PUBLISHED_COSTS,
    PUBLISHED_QUERIES,
    Replication,
)
from cclust_viz.words import amount, percent

_NOISE_MARKS = (Mark(BLUE, "circle"), Mark(GREEN, "triangle-up"), Mark(ORANGE, "diamond"), Mark(PURPLE, "x"))
_KWIKCLUSTER_MARKER = {"size": 20, "symbol": "square-open", "line_width": 3}
_TITLES = {KWIKCLUSTER: KWIKCLUSTER.title, ACC: f"ACC at α = {LAST_ALPHA:g}"}


def _figure(name: str, curves: Measured) -> go.Figure:
    """Draw cost against queries at each level of noise, with an upright line at each published count."""
    traces = []
    for noise, mark, (*acc, kwikcluster) in zip(NOISES, _NOISE_MARKS, curves, strict=True):
        label = f"η = {noise:g}"
        curve = cost_against_queries(f"ACC, {label}", mark, acc).update(legendgroup=label)
        square = cost_against_queries(f"KwikCluster, {label}", mark, [kwikcluster])
        square.update(mode="markers", marker=_KWIKCLUSTER_MARKER, legendgroup=label, showlegend=False)
        traces += [curve, square]
    # This empty trace gives all of KwikCluster's squares one entry in the legend.
    legend_marker = _KWIKCLUSTER_MARKER | {"color": INK}
    traces.append(go.Scatter(name="KwikCluster", mode="markers", marker=legend_marker, x=[None], y=[None]))

    points = [point for at_one_noise in curves for point in at_one_noise]
    top = 1.06 * top_of_intervals(point.cost for point in points)
    published = PUBLISHED_QUERIES[name]
    for (algorithm, count), dash in zip(published.items(), ("dash", "dot"), strict=False):
        line = guide(f"Published: {algorithm.title}", MUTED, [count, count], [0, top], dash, width=2)
        traces.append(line.update(hoverinfo="name+x"))
    most_queries = max(*published.values(), top_of_intervals(point.queries for point in points))
    return plot(traces, from_zero("Mean queries asked", 1.04 * most_queries), from_zero("Mean cost", top))


def _cost_range(curve: Sequence[Outcomes]) -> str:
    """Return the mean costs at the first and the last α, as text such as "440 to 2.1"."""
    return f"{amount(curve[0].cost.mean)} to {amount(curve[-1].cost.mean)}"


def _most_noise_paragraph(points: Sequence[Outcomes]) -> str:
    """Describe the costs at the highest noise. ACC is said to get worse only if the intervals are apart."""
    *acc, kwikcluster = points
    first = acc[0].cost
    last = acc[-1].cost
    gets_worse = last.mean - last.margin > first.mean + first.margin
    remark = ", so more queries make it worse" if gets_worse else ""
    return (
        f"At η = {NOISES[-1]:g}, ACC's cost goes from {_cost_range(acc)}{remark}. "
        f"KwikCluster costs {kwikcluster.cost}."
    )


def experiment_exhibit(name: str, curves: Measured) -> Exhibit:
    """Chart the experiment on the named data set, from the results of `experiment_plan(name)`."""
    sizes = CLUSTER_SIZES[name]
    published = PUBLISHED_QUERIES[name]
    *acc, kwikcluster = curves[0]  # These are the runs without noise.
    share = percent(acc[-1].queries.mean / kwikcluster.queries.mean)
    headline = (
        f"On the data set {name} without noise, ACC's mean cost goes from {_cost_range(acc)} "
        f"as α rises to {LAST_ALPHA:g}. There ACC asks {share} as many queries as KwikCluster."
    )
    ours = {KWIKCLUSTER: kwikcluster, ACC: acc[-1]}
    counts = [
        f"{_TITLES[algorithm]}: published {count:,.1f}, ours {ours[algorithm].queries}."
        for algorithm, count in published.items()
    ]
    paragraphs = [
        f"The graph has {sum(sizes):,} nodes in {len(sizes)} cliques, which are clusters with all pairs "
        "similar. "
        "Noise η flips about η pairs for each similar pair.",
        _most_noise_paragraph(curves[-1]),
        "\n".join(["Mean queries without noise:", *counts]),
        f"Mean cost of {_TITLES[ACC]}: published {PUBLISHED_COSTS[name]}, ours {acc[-1].cost}.",
    ]
    note = (
        f"Each curve shows {spelled_out(ACC)} on one graph, at {len(EXPERIMENT_ALPHAS)} values of α "
        f"from 0 to {LAST_ALPHA:g}. A larger query rate α means larger samples. "
        f"Each mean is over {EXPERIMENT_RUNS} runs. Bars and ± show 95% confidence intervals. "
        "The vertical lines are the query counts that ACC's authors published."
    )
    published_by_point = {ours[algorithm]: count for algorithm, count in published.items()}
    rows = [
        {"data_set": name, "noise": noise, **point.row, "published_queries": published_by_point.get(point)}
        for noise, curve in zip(NOISES, curves, strict=True)
        for point in curve
    ]
    return Exhibit(headline, paragraphs, note, _figure(name, curves), pd.DataFrame(rows))


def published_table(replications: Sequence[Replication]) -> pd.DataFrame:
    """Return the published means beside ours, as a table of text to show on the page."""
    return pd.DataFrame(
        {
            "Data set": replication.name,
            "Algorithm": _TITLES[replication.algorithm],
            "Published": f"{replication.published:,.1f}",
            "Ours": str(replication.ours),
            "Gap": f"{replication.gap:+z.1%}".replace("-", "−"),
        }
        for replication in replications
    )


def _numeric_table(replications: Sequence[Replication], measure: str) -> pd.DataFrame:
    """Return the published means beside ours as numbers. `measure` is "queries" or "cost"."""
    columns = ["data_set", "algorithm", f"published_{measure}", f"mean_{measure}", f"{measure}_margin_95"]
    rows = [
        (name, algorithm.name, published, ours.mean, ours.margin)
        for name, algorithm, published, ours in replications
    ]
    return pd.DataFrame(rows, columns=columns)


def published_data(replications: Sequence[Replication], costs: Sequence[Replication]) -> pd.DataFrame:
    """Return the published query counts and costs beside ours, as one table of numbers to download."""
    query_table = _numeric_table(replications, "queries")
    cost_table = _numeric_table(costs, "cost")
    return query_table.merge(cost_table, how="outer", on=["data_set", "algorithm"]).round(3)


def published_words(replications: Sequence[Replication]) -> tuple[str, str]:
    """Return the headline and the note for the table of published query counts."""
    furthest = max(replications, key=lambda replication: abs(replication.gap))
    headline = (
        f"The table compares our mean queries without noise with {len(replications)} published means. "
        f"The widest gap is {abs(furthest.gap):.1%}, for {furthest.algorithm.title} on {furthest.name}."
    )
    note = (
        f"Our means are over {EXPERIMENT_RUNS} runs, with 95% confidence intervals. "
        "The published numbers are means of samples too. "
        "They and the cluster sizes come from the repository AP15/NeurIPS_2019 "
        f"of Bressan, Cesa-Bianchi, Paudice and Vitale, the authors of {spelled_out(ACC)}. "
        "Runs with noise cannot be compared, because their code adds each level of noise on top of the last. "
        "The costs come from their branch CameraReady, "
        "because the master branch puts the leftover nodes into one cluster."
    )
    return headline, note
