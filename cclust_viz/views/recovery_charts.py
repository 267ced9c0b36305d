"""Many runs in charts: ACC's mean difference from C beside its bound, and ACR's exact recoveries."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import pandas as pd
import plotly.graph_objects as go
from scipy.special import betaincinv

from cclust_viz.analysis.estimates import Estimate
from cclust_viz.analysis.knit import FAILURE_CHANCE, MOST_EXACT_EPSILON, Conditions, Knit
from cclust_viz.analysis.recovery import DIFFERENCE_RUNS, Row
from cclust_viz.arrays import pair_count
from cclust_viz.graphs.adversaries import ADVERSARIES
from cclust_viz.views.exhibit import Exhibit
from cclust_viz.views.knit_exhibits import NO_BOUND, share
from cclust_viz.views.mean_curves import from_zero, guide, log_axis, mean_trace, with_margin
from cclust_viz.views.style import ALGORITHM_MARKS, BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, RED, Mark
from cclust_viz.views.words import amount, counted, percent

Parts = Sequence[list[Row]]

_ADVERSARY_MARKS = {
    "random": Mark(GREEN, "square"),
    "isolate": Mark(RED, "x"),
    "wire": Mark(ORANGE, "diamond"),
    "even": Mark(BLUE, "circle"),
}
_ACR = "ACR runs ACC K times, and places each node by the runs' vote. A trial does all that afresh."
DIFFERENCE_NOTE = (
    f"The difference |C △ Ĉ| counts the nodes in only one of C and Ĉ, ACC's nearest cluster. Means of "
    f"{DIFFERENCE_RUNS} runs, with 95% intervals. The bound is 3ε|C| + min(2n/f, (1 − f/n)·|C|) + "
    "|C|·exp(−|C|·f/5n), for n nodes and f = n to the power α."
)


def _differences(rows: pd.DataFrame) -> list[Estimate]:
    return [Estimate(*pair) for pair in zip(rows["mean_difference"], rows["margin"], strict=True)]


def _difference_trace(name: str, mark: Mark, rows: pd.DataFrame, across: str) -> go.Scatter:
    means = _differences(rows)
    hover = [f"α = {alpha:g}: {with_margin(mean)}" for alpha, mean in zip(rows["alpha"], means, strict=True)]
    return mean_trace(name, mark, rows[across].tolist(), means, hover)


def _difference_axis(table: pd.DataFrame) -> dict[str, Any]:
    return from_zero("Mean difference |C △ Ĉ|", 1.08 * table[["mean_difference", "bound"]].max(axis=None))


def epsilon_exhibit(parts: Parts) -> Exhibit:
    table = pd.DataFrame(chain(*parts))
    traces = [
        _difference_trace(ADVERSARIES[adversary], _ADVERSARY_MARKS[adversary], rows, "epsilon")
        for adversary, rows in table.groupby("adversary", sort=False)
    ]
    bounds = table.drop_duplicates("epsilon")
    layout = {
        "xaxis": {"title": {"text": f"Share corrupted, ε (at α = {table['alpha'].iloc[0]:g})"}},
        "yaxis": _difference_axis(table),
    }
    figure = go.Figure([*traces, guide("Bound", INK, bounds["epsilon"], bounds["bound"])], layout)
    last = table[table["epsilon"] == table["epsilon"].max()]
    worst = last.loc[last["mean_difference"].idxmax()]
    headline = (
        f"As ε rises to {worst['epsilon']:g}, the difference reaches {amount(worst['mean_difference'])} "
        f"(bound: {amount(worst['bound'])})."
    )
    return Exhibit(headline, [], "", figure, table)


def queries_exhibit(parts: Parts, knit: Knit) -> Exhibit:
    table = pd.DataFrame(chain(*parts))
    traces = [_difference_trace("ACC, α from 0 to 1", ALGORITHM_MARKS["acc"], table, "mean_queries")]
    if knit.is_knit:
        traces.append(
            guide(f"Bound at ε = {share(knit.epsilon)}", INK, table["mean_queries"], table["bound"])
        )
    across = log_axis("Mean questions asked (log scale)", table["mean_queries"].clip(lower=1))
    figure = go.Figure(traces, {"xaxis": across, "yaxis": _difference_axis(table)})
    first, last = table.iloc[0], table.iloc[-1]
    headline = (
        f"The difference is {amount(first['mean_difference'])} after "
        f"{counted(first['mean_queries'], 'question')}, "
        f"and {amount(last['mean_difference'])} after {last['mean_queries']:,.0f}."
    )
    if not knit.is_knit:
        remarks = [NO_BOUND]
    elif table["bound"].min() >= knit.size:
        remarks = [f"The bound never falls below the size of C, {knit.size:,}, so it says little here."]
    else:
        remarks = []
    return Exhibit(headline, remarks, "", figure, table)


def recoveries(parts: Parts) -> pd.DataFrame:
    """A row for each K. The share's 95% interval is Clopper and Pearson's, which holds at 0% and 100% too."""
    table = (
        pd.DataFrame(chain(*parts))
        .groupby("K", as_index=False)
        .agg(
            trials=("exact", "size"),
            exact=("exact", "sum"),
            mean_queries=("queries", "mean"),
            mean_distinct_pairs=("distinct", "mean"),
        )
    )
    hits, misses = table["exact"], table["trials"] - table["exact"]
    return table.assign(
        share=hits / table["trials"],
        share_low=betaincinv(hits, misses + 1, 0.025).where(hits > 0, 0.0),
        share_high=betaincinv(hits + 1, misses, 0.975).where(misses > 0, 1.0),
    )


def _against_repetitions(
    traces: list[go.Scatter], repetitions: pd.Series, yaxis: dict[str, Any]
) -> go.Figure:
    figure = go.Figure(
        traces, {"xaxis": log_axis("Runs that vote, K (log scale)", repetitions), "yaxis": yaxis}
    )
    guaranteed = int(repetitions.max())
    line = {"color": MUTED, "width": 3, "dash": "dot"}
    figure.add_vline(guaranteed, line=line, name=f"Guarantee's K = {guaranteed}", showlegend=True)
    return figure


def _shares_figure(series: Mapping[str, tuple[Mark, pd.DataFrame]]) -> go.Figure:
    traces = []
    for name, (mark, table) in series.items():
        hover = [f"K = {row.K}: {row.exact} of {row.trials} trials" for row in table.itertuples()]
        trace = mean_trace(name, mark, table["K"].tolist(), [Estimate(s, 0) for s in table["share"]], hover)
        above, below = table["share_high"] - table["share"], table["share"] - table["share_low"]
        traces.append(
            trace.update(error_y={"array": above.tolist(), "arrayminus": below.tolist(), "visible": True})
        )
    yaxis = {"title": {"text": "Trials recovered exactly"}, "range": [-0.04, 1.04], "tickformat": ".0%"}
    return _against_repetitions(traces, table["K"], yaxis)


def _trials_note(table: pd.DataFrame) -> str:
    most, fewest = table["trials"].max(), table["trials"].min()
    longest = table.loc[table["trials"] == most, "K"].max()
    trials = (
        f"{most} trials at each K"
        if most == fewest
        else f"{most} trials up to K = {longest} and {fewest} beyond"
    )
    return f"{trials}, with 95% intervals."


def _checklist(conditions: Conditions) -> str:
    lines = (
        f"No similar pair leaves the cluster (here: {conditions.leaving:,}).",
        f"Node by node, ε is at most {MOST_EXACT_EPSILON} (here: {share(conditions.node_epsilon)}).",
        f"It has more than 10n/f(n) = {amount(conditions.size_to_exceed)} nodes (here: {conditions.size:,}).",
    )
    return "\n".join(f"{'✓' if met else '✗'} {line}" for met, line in zip(conditions.met, lines, strict=True))


def exact_exhibit(parts: Parts, conditions: Conditions, target: str) -> Exhibit:
    """`target` names what has to come out exactly."""
    table = recoveries(parts)
    enough = table[table["share"] >= 1 - FAILURE_CHANCE]
    row = enough.iloc[0] if len(enough) else table.iloc[-1]
    headline = f"With K = {row['K']:.0f}, ACR recovers {target} exactly in {percent(row['share'])} of trials."
    promise = f"exact recovery with chance {1 - FAILURE_CHANCE:.0%} or more at K = {table['K'].max()}"
    verdict = (
        f"This graph meets the guarantee's conditions, so it is promised {promise}:"
        if all(conditions.met)
        else f"This graph does not meet the guarantee's conditions, so it is not promised {promise}:"
    )
    note = (
        f"{_trials_note(table)} The guarantee's K is ⌈48·ln(n/p)⌉, for n nodes and a chance of failure "
        f"p = {FAILURE_CHANCE}; f(n) is n to the power α."
    )
    figure = _shares_figure({"ACR": (ALGORITHM_MARKS["acr"], table)})
    return Exhibit(headline, [_ACR, verdict, _checklist(conditions)], note, figure, table)


def questions_exhibit(parts: Parts, n: int) -> Exhibit:
    table, pairs = recoveries(parts), pair_count(n)
    traces = [
        mean_trace(
            name, mark, table["K"].tolist(), [Estimate(v, 0) for v in values], list(map(amount, values))
        )
        for name, mark, values in (
            ("Total", Mark(PURPLE, "hexagon"), table["mean_queries"]),
            ("Distinct pairs", Mark(ORANGE, "diamond"), table["mean_distinct_pairs"]),
        )
    ]
    traces.append(guide(f"All {counted(pairs, 'pair')}", INK, table["K"], [pairs] * len(table)))
    shown = [max(1, count) for count in (pairs, *table["mean_queries"])]
    figure = _against_repetitions(traces, table["K"], log_axis("Mean questions (log scale)", shown))
    last = table.iloc[-1]
    headline = (
        f"At the guarantee's K, ACR asks {counted(last['mean_queries'], 'question')} about "
        f"{counted(last['mean_distinct_pairs'], 'distinct pair')}."
    )
    paragraphs = [
        "ACR runs ACC K times. Each run starts afresh, so runs repeat one another's questions. "
        "The total counts every repeat."
    ]
    if last["mean_queries"] > pairs:
        paragraphs.append(
            f"That is more questions than this graph has pairs ({pairs:,}). Here it is cheaper to ask "
            "about every pair once."
        )
    note = f"Means of {table['trials'].min()} or more trials at each K."
    return Exhibit(headline, paragraphs, note, figure, table)


def adversaries_exhibit(parts: Mapping[str, Parts], conditions: Conditions) -> Exhibit:
    """`conditions` are those of the evenly cut graph."""
    tables = {adversary: recoveries(trials) for adversary, trials in parts.items()}
    figure = _shares_figure({ADVERSARIES[a]: (_ADVERSARY_MARKS[a], table) for a, table in tables.items()})
    isolated, even = (percent(tables[adversary]["share"].iloc[-1]) for adversary in ("isolate", "even"))
    headline = f"C is exact in {isolated} of trials; cut evenly, in {even}."
    paragraph = (
        f"Spread evenly, the same allowance leaves ε = {share(conditions.node_epsilon)} node by node. "
        "The guarantee needs that version of ε to be small, and the poster's version is not enough."
    )
    table = pd.concat([table.assign(adversary=adversary) for adversary, table in tables.items()])
    return Exhibit(headline, [paragraph], _trials_note(tables["even"]), figure, table)
