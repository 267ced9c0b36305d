"""The authors' experiment on one data set, and its published question counts beside ours."""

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
_KWIKCLUSTER = {"size": 20, "symbol": "square-open", "line_width": 3}
_TITLES = {KWIKCLUSTER: KWIKCLUSTER.title, ACC: f"ACC at α = {LAST_ALPHA:g}"}


def _figure(name: str, curves: Measured) -> go.Figure:
    traces, points = [], [point for curve in curves for point in curve]
    for noise, mark, (*acc, kwikcluster) in zip(NOISES, _NOISE_MARKS, curves, strict=True):
        label = f"η = {noise:g}"
        point = cost_against_queries(f"KwikCluster, {label}", mark, [kwikcluster])
        point.update(mode="markers", marker=_KWIKCLUSTER, legendgroup=label, showlegend=False)
        traces += [cost_against_queries(f"ACC, {label}", mark, acc).update(legendgroup=label), point]
    key = {"name": "KwikCluster", "mode": "markers", "marker": _KWIKCLUSTER | {"color": INK}}
    traces.append(go.Scatter(key, x=[None], y=[None]))
    top = 1.06 * top_of_intervals(point.cost for point in points)
    for (algorithm, count), dash in zip(PUBLISHED_QUERIES[name].items(), ("dash", "dot"), strict=False):
        line = guide(f"Published: {algorithm.title}", MUTED, [count] * 2, [0, top], dash, 2)
        traces.append(line.update(hoverinfo="name+x"))
    widest = max(*PUBLISHED_QUERIES[name].values(), top_of_intervals(point.queries for point in points))
    return plot(traces, from_zero("Mean queries asked", 1.04 * widest), from_zero("Mean cost", top))


def _span(curve: Sequence[Outcomes]) -> str:
    return f"{amount(curve[0].cost.mean)} to {amount(curve[-1].cost.mean)}"


def experiment_exhibit(name: str, curves: Measured) -> Exhibit:
    """`curves` are the outcome of `experiment_plan(name)`."""
    sizes, published = CLUSTER_SIZES[name], PUBLISHED_QUERIES[name]
    *clean, kwikcluster = curves[0]
    *noisy, noisy_kwikcluster = curves[-1]
    share = percent(clean[-1].queries.mean / kwikcluster.queries.mean)
    headline = (
        f"On {name} without noise, ACC's cost goes from {_span(clean)} as α rises to {LAST_ALPHA:g}, "
        f"for {share} of KwikCluster's queries."
    )
    ours = {KWIKCLUSTER: kwikcluster, ACC: clean[-1]}
    counts = [
        f"{_TITLES[algorithm]}: published {count:,.1f}, ours {ours[algorithm].queries}."
        for algorithm, count in published.items()
    ]
    first, last = noisy[0].cost, noisy[-1].cost
    worse = ": more queries make it worse" if last.mean - last.margin > first.mean + first.margin else ""
    paragraphs = [
        f"{sum(sizes):,} nodes in {len(sizes)} cliques. Noise η flips about η pairs for each similar pair.",
        f"At η = {NOISES[-1]:g}, ACC's cost goes from {_span(noisy)}{worse}. "
        f"KwikCluster's is {noisy_kwikcluster.cost}.",
        "\n".join(["Queries without noise:", *counts]),
        f"{_TITLES[ACC]} costs: published {PUBLISHED_COSTS[name]}, ours {clean[-1].cost}.",
    ]
    note = (
        f"Each curve is {len(EXPERIMENT_ALPHAS)} values of the query rate α, from 0 to {LAST_ALPHA:g}, on "
        f"one graph; a larger α means larger samples. Means of {EXPERIMENT_RUNS} runs; bars and ± are 95% "
        "intervals. The upright lines are the query counts that the authors published."
    )
    beside = {ours[algorithm]: count for algorithm, count in published.items()}
    rows = [
        {"data_set": name, "noise": noise, **point.row, "published_queries": beside.get(point)}
        for noise, curve in zip(NOISES, curves, strict=True)
        for point in curve
    ]
    return Exhibit(headline, paragraphs, note, _figure(name, curves), pd.DataFrame(rows))


def published_table(replications: Sequence[Replication]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Data set": each.name,
            "Algorithm": _TITLES[each.algorithm],
            "Published": f"{each.published:,.1f}",
            "Ours": str(each.ours),
            "Gap": f"{each.gap:+z.1%}".replace("-", "−"),
        }
        for each in replications
    )


def published_data(replications: Sequence[Replication], costs: Sequence[Replication]) -> pd.DataFrame:
    """The table as plain numbers."""
    rows = [
        (name, algorithm.name, count, ours.mean, ours.margin) for name, algorithm, count, ours in replications
    ]
    columns = ["data_set", "algorithm", "published_queries", "mean_queries", "queries_margin_95"]
    cost_rows = [(name, ACC.name, cost, ours.mean, ours.margin) for name, _, cost, ours in costs]
    by_cost = pd.DataFrame(cost_rows, columns=[*columns[:2], "published_cost", "mean_cost", "cost_margin_95"])
    return pd.DataFrame(rows, columns=columns).merge(by_cost, "outer", columns[:2]).round(3)


def published_words(replications: Sequence[Replication]) -> tuple[str, str]:
    """The finding, and the small print."""
    furthest = max(replications, key=lambda each: abs(each.gap))
    return (
        f"Queries asked without noise: of the {len(replications)} gaps to the published means, the widest "
        f"is {abs(furthest.gap):.1%}, for {furthest.algorithm.title} on {furthest.name}.",
        f"Ours are means of {EXPERIMENT_RUNS} runs with 95% intervals; the published ones are sample means "
        "too. They and the cluster sizes come from the repository AP15/NeurIPS_2019 of Bressan, "
        "Cesa-Bianchi, Paudice and Vitale. Noisy runs are not comparable, since its code piles each "
        "level of noise on the last. The costs are from its branch CameraReady: its master branch puts the "
        "leftover nodes into one cluster.",
    )
