"""What the challenge's browser is told: only the answers paid for, until the grouping is handed in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import bars, plot, rule
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import INK, PURPLE
from cclust_viz.runs.cost import cost, mistakes
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.trials import Outcomes
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import ALPHA_STEP, RUNS, Attempt
from cclust_viz.words import amount, counted, percent


def table_top(puzzle: Puzzle, attempt: Attempt) -> dict[str, Any]:
    """All that a student may know while playing."""
    us, vs = np.array(attempt.asked, dtype=np.int64).reshape(-1, 2).T
    return {
        "puzzle": puzzle.name,
        "names": puzzle.graph.nodes,
        "budget": puzzle.budget,
        "asked": attempt.asked,
        "answers": puzzle.graph.similar_pairs(us, vs).tolist(),
    }


def own_cost(puzzle: Puzzle, attempt: Attempt) -> int:
    return cost(puzzle.graph, np.array(attempt.labels))


def reveal(puzzle: Puzzle, attempt: Attempt, bracket: Bracket, rivals: Sequence[Outcomes]) -> dict[str, Any]:
    """The truth and the scores. `rivals` is empty while their runs are under way."""
    yours = own_cost(puzzle, attempt)
    best = "OPT" if bracket.closed else "Solver's best"
    return {
        "groupings": [
            _grouping(puzzle.graph, "Your grouping", attempt.labels or ()),
            _grouping(puzzle.graph, "A best grouping" if bracket.closed else best, bracket.labels.tolist()),
        ],
        "verdict": _verdict(yours, bracket),
        "columns": ["Who", "Cost", "Queries", "You win", "Tie", "You lose"],
        "rows": [
            ["You", str(yours), f"{len(attempt.asked)} of {puzzle.budget}", "", "", ""],
            [best, str(bracket.upper), "sees all", "", "", ""],
            *(_rival_row(rival, yours) for rival in rivals),
        ],
        "note": _note(puzzle, rivals) if rivals else "",
    }


def _grouping(graph: Graph, title: str, labels: Sequence[int]) -> dict[str, Any]:
    wrong = {kind: some.tolist() for kind, some in mistakes(graph.adjacency(), np.array(labels)).items()}
    pairs = {"edge": [[u, v] for u, v in graph.edges.tolist() if labels[u] == labels[v]], **wrong}
    cut, joined = len(pairs["cut"]), len(pairs["joined"])
    text = f"Cost {cut + joined}: {counted(cut, 'similar pair')} split, {joined} not similar but grouped."
    return {"title": title, "labels": labels, "pairs": pairs, "text": text}


def _verdict(yours: int, bracket: Bracket) -> str:
    if yours == bracket.lower:
        return f"Your cost is {yours}. That is OPT: no grouping costs less."
    least = bracket.upper if bracket.closed else f"from {bracket.lower} to {min(yours, bracket.upper)}"
    return f"Your cost is {yours}. The least possible, OPT, is {least}."


def _title(rival: Outcomes) -> str:
    alpha = rival.settings.used("alpha")
    return rival.settings.algorithm.title + ("" if alpha is None else f", best α = {alpha:g}")


def _rival_row(rival: Outcomes, yours: int) -> list[str]:
    shares = (percent(np.mean(np.sign(rival["cost"] - yours) == sign)) for sign in (1, 0, -1))
    mean_cost = f"{rival.cost.mean:.1f} ± {rival.cost.margin:.1f}"
    return [_title(rival), mean_cost, amount(rival.queries.mean), *shares]


def _note(puzzle: Puzzle, rivals: Sequence[Outcomes]) -> str:
    same = (
        "Sampling does not pay on this puzzle and budget: ACC does best at α = 1, where it is KwikCluster. "
    )
    return (same if rivals[0].settings.alpha == 1 else "") + (
        f"Means of {RUNS:,} runs each, capped at {counted(puzzle.budget, 'query')}, with 95% intervals. "
        f"ACC's query rate α sets the size of its samples; this is the best of 0, {ALPHA_STEP}, …, 1. "
        "Both stop at the first batch of queries that they cannot pay for."
    )


def costs_exhibit(yours: int, bracket: Bracket, rivals: Sequence[Outcomes]) -> Exhibit:
    traces, tables = [], []
    for rival, pattern in zip(rivals, ("", "/"), strict=True):
        algorithm, (costs, runs) = rival.settings.algorithm, np.unique(rival["cost"], return_counts=True)
        who = {"algorithm": algorithm.name, "alpha": rival.settings.alpha}
        tables.append(pd.DataFrame({**who, "cost": costs, "runs": runs}))
        counts = {"x": costs.tolist(), "y": runs.tolist(), "hovertemplate": "%{y} runs cost %{x}"}
        traces.append(bars(_title(rival), algorithm.mark.colour, pattern, **counts))
    table = pd.concat(tables)
    low, *_, high = sorted([yours, bracket.upper, *table["cost"]])
    across = {"title": "Cost (lower is better)", "range": [low - 0.8, high + 0.8]}
    figure = plot(traces, {**across, "dtick": 1 if high - low < 10 else None}, {"title": "Runs"})
    figure.add_vline(bracket.upper, **rule("OPT" if bracket.closed else "Solver's best", "dot", 9))
    figure.add_vline(yours, **rule("You", "solid", 3, INK))
    described = f"How many runs of ACC and KwikCluster had each cost. Yours is {yours}."
    return Exhibit(described, [], "", figure, table)


def invitation(puzzle: Puzzle) -> str:
    asks = f"Ask about up to {puzzle.budget} of the {pair_count(puzzle.n)} pairs, and group the nodes."
    return f"{asks} Your first hand-in counts, and no name is kept."


def class_exhibit(counts: Mapping[int, int], bracket: Bracket, rivals: Sequence[Outcomes]) -> Exhibit:
    table = pd.DataFrame({"cost": list(counts), "students": list(counts.values())})
    hover = {"hovertemplate": "%{y} with cost %{x}<extra></extra>", "width": 0.8}
    trace = bars("The class", PURPLE, "", x=list(counts), y=list(counts.values()), **hover)
    low, *_, high = sorted([bracket.upper, *counts, *(rival.cost.mean for rival in rivals)])
    across = {"title": "Cost (lower is better)", "range": [low - 0.8, high + 0.8], "zeroline": False}
    top = max(counts.values(), default=1)
    up = {"title": "Students", "range": [0, 1.1 * top], "dtick": 1 + top // 6}
    figure = plot([trace], {**across, "dtick": 1 + (high - low) // 12}, up, showlegend=True)
    best = f"{'OPT' if bracket.closed else 'The best found'}: {bracket.upper}"
    figure.add_vline(bracket.upper, **rule(best, "dot", 4, INK))
    for rival, dash in zip(rivals, ("solid", "dash"), strict=True):
        name = f"{_title(rival)}: {rival.cost.mean:.1f}"
        figure.add_vline(rival.cost.mean, **rule(name, dash, 4, rival.settings.algorithm.mark.colour))
    headline = "The costs appear here as they come in."
    if total := sum(counts.values()):
        mean = sum(cost * students for cost, students in counts.items()) / total
        acc, kwik = (sum(n for cost, n in counts.items() if cost < rival.cost.mean) for rival in rivals)
        beating = f"Of {total:,}, {acc or 'none'} beat ACC's mean, and {kwik or 'none'} KwikCluster's."
        headline = f"The mean cost is {amount(mean)}. {beating}"
    note = f"The algorithms' lines are means of {RUNS:,} runs under the same budget."
    return Exhibit(headline, [], note, figure, table)
