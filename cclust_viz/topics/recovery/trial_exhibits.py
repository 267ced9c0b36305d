"""Charts of many runs: ACC's mean difference from C beside its bound, and ACR's exact recoveries.

`knit.py` defines the set C, its ε and the difference |C △ Ĉ|. `trials.py` plans the runs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.special import betaincinv

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.curves import Axis, from_zero, guide, log_axis, mean_trace, plot, rule
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import BLUE, GREEN, INK, ORANGE, RED, Mark
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Measured, Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, Planting
from cclust_viz.topics.recovery.knit import (
    FAILURE_CHANCE,
    MOST_EXACT_EPSILON,
    Conditions,
    Knit,
    difference_bound,
)
from cclust_viz.topics.recovery.knit_exhibits import why_no_bound, written_epsilon
from cclust_viz.topics.recovery.trials import DIFFERENCE_RUNS, corruptions
from cclust_viz.words import amount, counted, listed, percent

_ADVERSARY_MARKS = {
    "random": Mark(GREEN, "square"),
    "isolate": Mark(RED, "x"),
    "wire": Mark(ORANGE, "diamond"),
    "even": Mark(BLUE, "circle"),
}
_ACR_REPEATS_ACC = f"{spelled_out(ACR)} runs {spelled_out(ACC)} K times"
_WHAT_ACR_DOES = (
    f"{_ACR_REPEATS_ACC}, and the runs vote on each node's cluster. A trial is one such vote, with new runs."
)
DIFFERENCE_NOTE = (
    f"Ĉ is the cluster of {spelled_out(ACC)} that is nearest to the set C. "
    "The difference |C △ Ĉ| counts the nodes that are in only one of the two sets. "
    f"Each mean is over {DIFFERENCE_RUNS} runs, with a 95% confidence interval. "
    "The proved bound on the mean is 3ε|C| + min(2n/f, (1 − f/n)·|C|) + |C|·exp(−|C|·f/(5n)). "
    "Here n is the number of nodes, and f is n to the power α. "
    "ε is the least value for which C is (1−ε)-knit, and it may differ from the corrupted share."
)


def _difference_row(runs: Outcomes, knit: Knit) -> dict[str, float]:
    """Summarise the runs of ACC at one α. The bound is NaN if C is not knit."""
    difference = Estimate.of(runs["difference"])
    alpha = runs.settings.alpha
    bound = difference_bound(runs.settings.n, alpha, knit.size, knit.epsilon) if knit.is_knit else np.nan
    return {
        "alpha": alpha,
        "mean_queries": runs.queries.mean,
        "mean_difference": difference.mean,
        "margin": difference.margin,
        "bound": bound,
    }


def _difference_trace(name: str, mark: Mark, rows: pd.DataFrame, x_column: str) -> go.Scatter:
    """Return the curve of the mean difference, with its intervals, against one column of `rows`."""
    means = list(map(Estimate, rows["mean_difference"], rows["margin"]))
    hover = [f"α = {alpha:g}: {mean}" for alpha, mean in zip(rows["alpha"], means, strict=True)]
    return mean_trace(name, mark, rows[x_column], means, hover)


def _difference_axis(table: pd.DataFrame) -> dict[str, Any]:
    """Return a vertical axis that has room for all the means and bounds in the table."""
    highest = table[["mean_difference", "bound"]].max(axis=None)
    return from_zero("Mean difference |C △ Ĉ|", 1.08 * highest)


def _adversary_traces(table: pd.DataFrame, chosen: str) -> list[go.Scatter]:
    """Return a curve for each adversary. The chosen one is in front, and the others are faint."""
    traces = []
    for adversary, rows in table.groupby("adversary", sort=False):
        trace = _difference_trace(ADVERSARIES[adversary], _ADVERSARY_MARKS[adversary], rows, "epsilon")
        if adversary == chosen:
            trace.update(zorder=1)
        else:
            trace.update(opacity=0.45, line_width=1.5, marker_size=7)
        traces.append(trace)
    return traces


def _missing_bound_remarks(rows: pd.DataFrame) -> list[str]:
    """Return a sentence that names the corrupted shares without a bound, if there are any."""
    shares = [f"{epsilon:g}" for epsilon in rows.loc[rows["bound"].isna(), "epsilon"]]
    if not shares:
        return []
    if len(shares) == len(rows):
        where = "every share in this chart"
    else:
        where = f"a share of {listed(shares, len(shares))}"
    return [f"At {where}, C is not knit enough for the bound, so no bound is drawn there."]


def epsilon_exhibit(outcomes: Measured, planting: Planting, members: Ints) -> Exhibit:
    """Chart the mean difference against the corrupted share, from the outcomes of `epsilon_plan`.

    The words and the bound are about the planting's adversary. The other adversaries are drawn faintly.
    """
    rows = []
    for corrupted, (runs,) in zip(corruptions(planting), outcomes, strict=True):
        row = _difference_row(runs, Knit.of(corrupted.graph, members))
        rows.append({"adversary": corrupted.adversary, "epsilon": corrupted.epsilon, **row})
    table = pd.DataFrame(rows)
    name = ADVERSARIES[planting.adversary]
    chosen_rows = table[table["adversary"] == planting.adversary]
    first = chosen_rows.iloc[0]
    last = chosen_rows.iloc[-1]

    traces = _adversary_traces(table, planting.adversary)
    if chosen_rows["bound"].notna().any():
        bound = guide(f"Bound for “{name}”", INK, chosen_rows["epsilon"], chosen_rows["bound"])
        # The bound may apply at only one share, and a line without markers would then be invisible.
        traces.append(bound.update(mode="lines+markers"))
    x_axis = {"title": f"Corrupted share (at α = {last['alpha']:g})"}
    y_axis = _difference_axis(table.assign(bound=chosen_rows["bound"]))
    headline = (
        f"{name}: the mean difference goes from {amount(first['mean_difference'])} "
        f"to {amount(last['mean_difference'])} as the corrupted share grows from 0 to {last['epsilon']:g}."
    )
    return Exhibit(headline, _missing_bound_remarks(chosen_rows), "", plot(traces, x_axis, y_axis), table)


def queries_exhibit(outcomes: Measured, graph: Graph, members: Ints) -> Exhibit:
    """Chart the mean difference against the mean number of queries, with one point for each α."""
    knit = Knit.of(graph, members)
    table = pd.DataFrame(_difference_row(runs, knit) for runs in outcomes[0])
    traces = [_difference_trace("ACC, α from 0 to 1", ACC.mark, table, "mean_queries")]
    if knit.is_knit:
        bound_name = f"Bound at ε = {written_epsilon(knit.epsilon)}"
        traces.append(guide(bound_name, INK, table["mean_queries"], table["bound"]))
    x_axis = log_axis("Mean queries asked", table["mean_queries"].clip(lower=1))
    figure = plot(traces, x_axis, _difference_axis(table), showlegend=True)

    first = table.iloc[0]
    last = table.iloc[-1]
    headline = (
        f"The mean difference is {amount(first['mean_difference'])} "
        f"after {counted(first['mean_queries'], 'query')}, "
        f"and {amount(last['mean_difference'])} after {counted(last['mean_queries'], 'query')}."
    )
    remarks = []
    if not knit.is_knit:
        remarks.append(why_no_bound(knit))
    elif table["bound"].min() >= knit.size:
        remarks.append(f"The bound never falls below {knit.size:,}, the size of C, so it says little here.")
    return Exhibit(headline, remarks, "", figure, table)


def recoveries(parts: Measured) -> pd.DataFrame:
    """Summarise trials of ACR, with one row for each K: the share of exact recoveries, and the mean queries.

    The 95% interval of the share is the Clopper–Pearson interval, which is also valid at 0% and at 100%.
    """
    trials = pd.concat(
        pd.DataFrame({name: values.ravel() for name, values in outcomes.columns.items()})
        for (outcomes,) in parts
    )
    table = trials.groupby("K", as_index=False).agg(
        trials=("exact", "size"),
        exact=("exact", "sum"),
        mean_queries=("queries", "mean"),
        mean_distinct_pairs=("distinct", "mean"),
    )
    successes = table["exact"]
    failures = table["trials"] - successes
    return table.assign(
        share=successes / table["trials"],
        share_low=betaincinv(successes, failures + 1, 0.025).where(successes > 0, 0.0),
        share_high=betaincinv(successes + 1, failures, 0.975).where(failures > 0, 1.0),
    )


def _plot_against_repetitions(traces: list[go.Scatter], repetitions: pd.Series, y_axis: Axis) -> go.Figure:
    """Plot curves against K, with a vertical line at the largest K, which is the guarantee's."""
    figure = plot(traces, log_axis("Runs that vote, K", repetitions), y_axis)
    guaranteed = int(repetitions.max())
    return figure.add_vline(guaranteed, **rule(f"Guarantee's K = {guaranteed}", "dot", 3))


def _shares_figure(series: Mapping[str, tuple[Mark, pd.DataFrame]]) -> go.Figure:
    """Plot the share of exact recoveries against K, for each named table from `recoveries`."""
    traces = []
    for name, (mark, table) in series.items():
        hover = [f"K = {row.K}: {row.exact} of {row.trials} trials" for row in table.itertuples()]
        above = table["share_high"] - table["share"]
        below = table["share"] - table["share_low"]
        intervals = {"array": above.tolist(), "arrayminus": below.tolist(), "visible": True}
        traces.append(mean_trace(name, mark, table["K"], table["share"], hover).update(error_y=intervals))
    y_axis = {"title": "Trials recovered exactly", "range": [-0.04, 1.04], "tickformat": ".0%"}
    # All the tables have the same values of K, so the last one can set the axis.
    return _plot_against_repetitions(traces, table["K"], y_axis)


def _trials_note(table: pd.DataFrame) -> str:
    """Say how many trials were made at each K."""
    return f"There are {table['trials'].min()} trials at each K. Bars show 95% confidence intervals."


def _checklist(conditions: Conditions) -> str:
    """List the three conditions of ACR's guarantee, each with a tick or a cross."""
    lines = (
        f"No similar pair leaves the cluster (here: {conditions.leaving:,}).",
        f"Node by node, ε is at most {MOST_EXACT_EPSILON} "
        f"(here: {written_epsilon(conditions.node_epsilon)}).",
        f"The size is over 10n/f(n), so {conditions.least_size:,} or more (here: {conditions.size:,}).",
    )
    return "\n".join(f"{'✓' if met else '✗'} {line}" for met, line in zip(conditions.met, lines, strict=True))


def exact_exhibit(
    parts: Measured, graph: Graph, clusters: Sequence[Ints], alpha: float, target: str
) -> Exhibit:
    """Chart how often ACR recovers the clusters exactly, and say whether its guarantee covers them.

    `target` names the clusters in the sentences, as in "the set C". The headline gives the first K that
    succeeds as often as the guarantee says, or the largest K if none does.
    """
    table = recoveries(parts)
    conditions = Conditions.of(graph, clusters, alpha)
    reliable = table[table["share"] >= 1 - FAILURE_CHANCE]
    row = reliable.iloc[0] if len(reliable) else table.iloc[-1]
    headline = f"With K = {row['K']:.0f}, ACR recovers {target} exactly in {percent(row['share'])} of trials."
    promise = f"exact recovery with probability {1 - FAILURE_CHANCE:.0%} or more at K = {table['K'].max()}"
    if all(conditions.met):
        verdict = f"The guarantee's conditions hold for {target}, so it promises {promise}:"
    else:
        verdict = f"The guarantee's conditions do not hold for {target}, so it does not promise {promise}:"
    note = (
        f"{_trials_note(table)} The guarantee's K is ⌈6·ln(n/δ)⌉, "
        f"for n nodes and a probability of failure δ = {FAILURE_CHANCE}. f(n) is n to the power α. "
        "Node by node, ε is the largest share of the other members that one member is not similar to."
    )
    figure = _shares_figure({"ACR": (ACR.mark, table)})
    return Exhibit(headline, [_WHAT_ACR_DOES, verdict, _checklist(conditions)], note, figure, table)


def acr_queries_exhibit(parts: Measured, n: int) -> Exhibit:
    """Chart ACR's mean queries against K, in total and as distinct pairs, beside the number of all pairs."""
    table = recoveries(parts)
    pairs = pair_count(n)
    total = table["mean_queries"]
    distinct = table["mean_distinct_pairs"]
    traces = [
        mean_trace("Total", ACR.mark, table["K"], total, map(amount, total)),
        mean_trace("Distinct pairs", Mark(ORANGE, "diamond"), table["K"], distinct, map(amount, distinct)),
        guide(f"All {counted(pairs, 'pair')}", INK, table["K"], [pairs] * len(table)),
    ]
    y_axis = log_axis("Mean queries", np.maximum(1, [pairs, *total]))
    figure = _plot_against_repetitions(traces, table["K"], y_axis)
    last = table.iloc[-1]
    headline = (
        f"At the guarantee's K, ACR asks {counted(last['mean_queries'], 'query')} on average, "
        f"which cover {counted(last['mean_distinct_pairs'], 'distinct pair')}."
    )
    paragraphs = [
        f"{_ACR_REPEATS_ACC}. The runs are independent, so one run may repeat the queries of another. "
        "The total counts every repeat."
    ]
    if last["mean_queries"] > pairs:
        paragraphs.append(
            f"At the guarantee's K, the total is more than the {counted(pairs, 'pair')} of this graph. "
            "Here it is cheaper to ask about every pair once."
        )
    note = f"Each mean is over {table['trials'].min()} trials."
    return Exhibit(headline, paragraphs, note, figure, table)


def _coverage(isolate: Conditions, even: Conditions) -> str:
    """Say which of the two adversaries' graphs ACR's guarantee covers, and why."""
    if isolate.node_epsilon:
        cuts = (
            f"Node by node, ε is {written_epsilon(isolate.node_epsilon)} under “{ADVERSARIES['isolate']}”, "
            f"and {written_epsilon(even.node_epsilon)} under “{ADVERSARIES['even']}”"
        )
        cuts += "." if even.node_epsilon else ", which cuts no pair at this share."
    else:
        cuts = "At this corrupted share neither adversary may cut a pair, so the two graphs are the same."
    if even.size < even.least_size:
        reason = f"at this α it needs {even.least_size:,} nodes in C"
        return f"{cuts} The guarantee covers neither graph, because {reason}."
    if all(isolate.met):
        covered = "both graphs"
    elif all(even.met):
        covered = "only the even cuts"
    else:
        covered = "neither graph"
    return f"{cuts} The guarantee allows ε up to {MOST_EXACT_EPSILON}, so it covers {covered}."


def adversaries_exhibit(parts: Mapping[str, Measured], planting: Planting, alpha: float) -> Exhibit:
    """Chart how often ACR recovers the first planted cluster under the adversaries "isolate" and "even"."""
    tables = {adversary: recoveries(trials) for adversary, trials in parts.items()}
    figure = _shares_figure(
        {ADVERSARIES[adversary]: (_ADVERSARY_MARKS[adversary], table) for adversary, table in tables.items()}
    )
    last_isolate = tables["isolate"].iloc[-1]
    last_even = tables["even"].iloc[-1]
    headline = (
        f"At K = {last_isolate['K']:.0f}, ACR recovers C in {percent(last_isolate['share'])} of trials. "
        f"If the cuts are spread evenly, it does so in {percent(last_even['share'])}."
    )

    clusters = [planting.clusters[0]]
    isolate = Conditions.of(replace(planting, adversary="isolate").graph, clusters, alpha)
    even = Conditions.of(replace(planting, adversary="even").graph, clusters, alpha)
    paragraph = _coverage(isolate, even)
    # The poster measures ε on C as a whole. We call that too weak only if the whole 95% interval lies
    # below the promised probability.
    covered_on_the_poster = all(replace(isolate, node_epsilon=isolate.epsilon).met)
    if covered_on_the_poster and last_isolate["share_high"] < 1 - FAILURE_CHANCE:
        paragraph += " As a whole, ε is within that limit, but that is not enough."
    table = pd.concat([table.assign(adversary=adversary) for adversary, table in tables.items()])
    return Exhibit(headline, [paragraph], _trials_note(tables["even"]), figure, table)
