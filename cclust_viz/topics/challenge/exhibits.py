"""What the challenge's browser is told: only the answers paid for, until the grouping is handed in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from cclust_viz.algorithms.settings import ALGORITHMS
from cclust_viz.palette import ALGORITHM_MARKS, INK, MUTED, PAPER
from cclust_viz.runs.cost import cost
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.optimum import Bracket
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import ALPHA_STEP, RUNS, Attempt, Rival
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


def reveal(puzzle: Puzzle, attempt: Attempt, bracket: Bracket, rivals: Sequence[Rival]) -> dict[str, Any]:
    """The truth and the scores. `rivals` is empty while their runs are under way."""
    graph, yours = puzzle.graph, own_cost(puzzle, attempt)
    best = "OPT" if bracket.closed else "Solver's best"
    return {
        "edges": graph.edges.tolist(),
        "groupings": [
            _grouping(puzzle, "Your grouping", attempt.labels or ()),
            _grouping(puzzle, "A best grouping" if bracket.closed else best, bracket.labels.tolist()),
        ],
        "verdict": _verdict(yours, bracket),
        "columns": ["Who", "Cost", "Questions", "You win", "Tie", "You lose"],
        "rows": [
            ["You", str(yours), f"{len(attempt.asked)} of {puzzle.budget}", "", "", ""],
            [best, str(bracket.upper), "sees all", "", "", ""],
            *(_rival_row(rival, yours) for rival in rivals),
        ],
        "note": _note(puzzle, rivals) if rivals else "",
    }


def _grouping(puzzle: Puzzle, title: str, labels: Sequence[int]) -> dict[str, Any]:
    split = puzzle.graph.m - puzzle.graph.edges_inside(np.array(labels))
    total = cost(puzzle.graph, np.array(labels))
    text = f"Cost {total}: {counted(split, 'similar pair')} split, {total - split} not similar but grouped."
    return {"title": title, "labels": labels, "text": text}


def _verdict(yours: int, bracket: Bracket) -> str:
    if yours == bracket.lower:
        return f"Your cost is {yours}. That is OPT: no grouping costs less."
    least = bracket.upper if bracket.closed else f"from {bracket.lower} to {min(yours, bracket.upper)}"
    return f"Your cost is {yours}. The least possible, OPT, is {least}."


def _title(rival: Rival) -> str:
    if rival.algorithm != "acc":
        return ALGORITHMS[rival.algorithm]
    return f"ACC, best α = {rival.alpha:g}"


def _rival_row(rival: Rival, yours: int) -> list[str]:
    mean = Estimate.of(rival.costs)
    outcomes = (rival.costs > yours, rival.costs == yours, rival.costs < yours)
    shares = [percent(float(outcome.mean())) for outcome in outcomes]
    return [
        _title(rival),
        f"{mean.mean:.1f} ± {mean.margin:.1f}",
        amount(float(rival.queries.mean())),
        *shares,
    ]


def _note(puzzle: Puzzle, rivals: Sequence[Rival]) -> str:
    same = (
        "Sampling does not pay on this puzzle and budget: ACC does best at α = 1, where it is KwikCluster. "
    )
    return (same if rivals[0].alpha == 1 else "") + (
        f"Means of {RUNS:,} runs each, capped at {counted(puzzle.budget, 'question')}, with 95% intervals. "
        f"ACC's query rate α sets the size of its samples; this is the best of 0, {ALPHA_STEP}, …, 1. "
        "Both stop at the first batch of questions that they cannot pay for."
    )


def costs_chart(yours: int, bracket: Bracket, rivals: Sequence[Rival]) -> tuple[go.Figure, pd.DataFrame, str]:
    figure, tables = go.Figure(), []
    for rival, pattern in zip(rivals, ("", "/"), strict=True):
        costs, runs = np.unique(rival.costs, return_counts=True)
        tables.append(
            pd.DataFrame({"algorithm": rival.algorithm, "alpha": rival.alpha, "cost": costs, "runs": runs})
        )
        colour = ALGORITHM_MARKS[rival.algorithm].colour
        figure.add_bar(
            x=costs.tolist(),
            y=runs.tolist(),
            name=_title(rival),
            marker={"color": colour, "pattern": {"shape": pattern, "bgcolor": colour, "fgcolor": PAPER}},
            hovertemplate="%{y} runs cost %{x}",
        )
    best = "OPT" if bracket.closed else "Solver's best"
    figure.add_vline(
        bracket.upper, line={"color": MUTED, "width": 9, "dash": "dot"}, name=best, showlegend=True
    )
    figure.add_vline(yours, line={"color": INK, "width": 3}, name="You", showlegend=True)
    table = pd.concat(tables)
    shown = [yours, bracket.upper, *table["cost"]]
    figure.update_layout(
        xaxis={"title": {"text": "Cost (lower is better)"}, "range": [min(shown) - 0.8, max(shown) + 0.8]},
        yaxis={"title": {"text": "Runs"}},
    )
    if max(shown) - min(shown) < 10:
        figure.update_xaxes(dtick=1)
    return figure, table, f"How many runs of ACC and KwikCluster had each cost. Yours is {yours}."
