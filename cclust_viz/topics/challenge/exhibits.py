"""The data, sentences and charts that the challenge sends to the browser.

Until the grouping is handed in, the browser gets only the answers that the student has paid for. In this
module, `rivals` holds the runs of ACC at its best α and then those of KwikCluster, and `bracket` holds the
solver's bounds on OPT.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from cclust_viz.algorithms.acc import ACC
from cclust_viz.arrays import pair_count
from cclust_viz.figures.curves import bars, plot, rule
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import INK, PURPLE
from cclust_viz.runs.cost import cost, mistakes
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.trials import Outcomes
from cclust_viz.story.names import spelled_out
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import ALPHA_STEP, RUNS, Attempt
from cclust_viz.words import amount, counted, percent


def board_data(puzzle: Puzzle, attempt: Attempt) -> dict[str, Any]:
    """Return all that a student may know while playing: the names, the budget, and the answers so far."""
    us, vs = np.array(attempt.asked, dtype=np.int64).reshape(-1, 2).T
    return {
        "puzzle": puzzle.name,
        "names": puzzle.graph.nodes,
        "budget": puzzle.budget,
        "asked": attempt.asked,
        "answers": puzzle.graph.similar_pairs(us, vs).tolist(),
    }


def own_cost(puzzle: Puzzle, attempt: Attempt) -> int:
    """Return the cost of the grouping that the student handed in."""
    return cost(puzzle.graph, np.array(attempt.labels))


def reveal(puzzle: Puzzle, attempt: Attempt, bracket: Bracket, rivals: Sequence[Outcomes]) -> dict[str, Any]:
    """Return the student's grouping and the best one known, with their mistakes, and the table of scores.

    `rivals` is empty while their runs are still under way.
    """
    your_cost = own_cost(puzzle, attempt)
    best_name = "OPT" if bracket.closed else "Best found"
    best_title = "A best grouping" if bracket.closed else "The best found"
    return {
        "groupings": [
            _grouping(puzzle.graph, "Your grouping", attempt.labels or ()),
            _grouping(puzzle.graph, best_title, bracket.labels.tolist()),
        ],
        "verdict": _verdict(your_cost, bracket),
        "columns": ["Who", "Cost", "Queries", "You win", "Tie", "You lose"],
        "rows": [
            ["You", str(your_cost), f"{len(attempt.asked)} of {puzzle.budget}", "", "", ""],
            [best_name, str(bracket.upper), "all pairs", "", "", ""],
            *(_rival_row(rival, your_cost) for rival in rivals),
        ],
        "note": _rivals_note(puzzle, rivals) if rivals else "",
    }


def _grouping(graph: Graph, title: str, labels: Sequence[int]) -> dict[str, Any]:
    """Return what the browser needs to draw one grouping: its groups, its pairs by kind, and a caption."""
    pairs = {"edge": [[u, v] for u, v in graph.edges.tolist() if labels[u] == labels[v]]}
    for kind, wrong_pairs in mistakes(graph.adjacency(), np.array(labels)).items():
        pairs[kind] = wrong_pairs.tolist()
    cut = len(pairs["cut"])
    joined = len(pairs["joined"])
    faults = f"{counted(cut, 'similar pair')} split, {counted(joined, 'dissimilar pair')} grouped"
    text = f"Cost {cut + joined}: {faults}."
    return {"title": title, "labels": labels, "pairs": pairs, "text": text}


def _verdict(your_cost: int, bracket: Bracket) -> str:
    """Compare the student's cost with OPT, in words."""
    if your_cost == bracket.lower:
        return f"Your cost is {your_cost}. That is OPT, the least possible cost."
    # The student's own grouping is an upper bound too, and it may be better than the solver's.
    upper = min(your_cost, bracket.upper)
    least = bracket.upper if bracket.closed else f"between {bracket.lower} and {upper}"
    return f"Your cost is {your_cost}. The least possible cost, OPT, is {least}."


def _rival_title(rival: Outcomes) -> str:
    """Name a rival, with its α if it uses one."""
    title = rival.settings.algorithm.title
    alpha = rival.settings.used("alpha")
    if alpha is None:
        return title
    return f"{title}, best α = {alpha:g}"


def _rival_row(rival: Outcomes, your_cost: int) -> list[str]:
    """Return a rival's row of the table, with the shares of runs that the student wins, ties and loses."""
    costs = rival["cost"]
    return [
        _rival_title(rival),
        f"{rival.cost.mean:.1f} ± {rival.cost.margin:.1f}",
        amount(rival.queries.mean),
        percent(float(np.mean(costs > your_cost))),
        percent(float(np.mean(costs == your_cost))),
        percent(float(np.mean(costs < your_cost))),
    ]


def _rivals_note(puzzle: Puzzle, rivals: Sequence[Outcomes]) -> str:
    """Explain how the rivals were run."""
    note = (
        f"KwikCluster and {spelled_out(ACC)} each ran {RUNS:,} times with your budget of "
        f"{counted(puzzle.budget, 'query')}. A run stops at the first batch of queries that it cannot pay "
        "for. "
        "The table shows means with 95% confidence intervals, and the shares of runs that you win, "
        "tie and lose. "
        f"The query rate α sets the size of ACC's samples. ACC uses the best α of 0, {ALPHA_STEP}, …, 1."
    )
    acc = rivals[0]
    if acc.settings.alpha == 1:
        note += " Here sampling does not help: ACC does best at α = 1, where it is the same as KwikCluster."
    return note


def _cost_axis(low: float, high: float) -> dict[str, Any]:
    """Return a horizontal axis of costs, with room for a whole bar at each end."""
    return {"title": "Cost (lower is better)", "range": [low - 0.8, high + 0.8]}


def costs_exhibit(your_cost: int, bracket: Bracket, rivals: Sequence[Outcomes]) -> Exhibit:
    """Chart how many runs of each rival had each cost, with lines at the student's cost and the best cost."""
    traces = []
    tables = []
    for rival, pattern in zip(rivals, ("", "/"), strict=True):
        algorithm = rival.settings.algorithm
        costs, runs = np.unique(rival["cost"], return_counts=True)
        columns = {"algorithm": algorithm.name, "alpha": rival.settings.alpha, "cost": costs, "runs": runs}
        tables.append(pd.DataFrame(columns))
        histogram = {"x": costs.tolist(), "y": runs.tolist(), "hovertemplate": "%{y} runs had cost %{x}"}
        traces.append(bars(_rival_title(rival), algorithm.mark.colour, pattern, **histogram))
    table = pd.concat(tables)

    shown_costs = [your_cost, bracket.upper, *table["cost"]]
    low = min(shown_costs)
    high = max(shown_costs)
    x_axis = {**_cost_axis(low, high), "dtick": 1 if high - low < 10 else None}
    figure = plot(traces, x_axis, {"title": "Runs"})
    figure.add_vline(bracket.upper, **rule("OPT" if bracket.closed else "Best found", "dot", 9))
    figure.add_vline(your_cost, **rule("You", "solid", 3, INK))
    description = (
        f"The chart shows how many runs of ACC and KwikCluster had each cost. Your cost is {your_cost}."
    )
    return Exhibit(description, [], "", figure, table)


def invitation(puzzle: Puzzle) -> str:
    """Return the instructions that a class sees beside the link to the puzzle."""
    task = f"Ask about up to {puzzle.budget} of the {pair_count(puzzle.n)} pairs, and group the nodes."
    return f"{task} Only the first grouping that you hand in counts. No names are kept."


def _class_headline(counts: Mapping[int, int], rivals: Sequence[Outcomes]) -> str:
    """State the mean cost of the class, and how many students beat the mean of each rival."""
    total = sum(counts.values())
    if not total:
        return "The costs appear here as they come in."

    def students_who_beat(rival: Outcomes) -> str:
        winners = sum(students for cost, students in counts.items() if cost < rival.cost.mean)
        return str(winners) if winners else "none"

    acc, kwikcluster = rivals
    mean = sum(cost * students for cost, students in counts.items()) / total
    return (
        f"The mean cost is {amount(mean)}. Of {counted(total, 'student')}, {students_who_beat(acc)} beat "
        f"ACC's mean cost, and {students_who_beat(kwikcluster)} beat KwikCluster's."
    )


def class_exhibit(counts: Mapping[int, int], bracket: Bracket, rivals: Sequence[Outcomes]) -> Exhibit:
    """Chart how many students had each cost, with lines at the best cost and at the mean of each rival."""
    costs = list(counts)
    students = list(counts.values())
    hover = "%{y} with cost %{x}<extra></extra>"
    trace = bars("The class", PURPLE, "", x=costs, y=students, hovertemplate=hover, width=0.8)

    shown_costs = [bracket.upper, *costs, *(rival.cost.mean for rival in rivals)]
    low = min(shown_costs)
    high = max(shown_costs)
    tallest = max(students, default=1)
    # The ticks are whole numbers, with at most about 12 across and 6 up.
    x_axis = {**_cost_axis(low, high), "zeroline": False, "dtick": 1 + (high - low) // 12}
    y_axis = {"title": "Students", "range": [0, 1.1 * tallest], "dtick": 1 + tallest // 6}
    figure = plot([trace], x_axis, y_axis, showlegend=True)

    best_name = "OPT" if bracket.closed else "The best found"
    figure.add_vline(bracket.upper, **rule(f"{best_name}: {bracket.upper}", "dot", 4, INK))
    for rival, dash in zip(rivals, ("solid", "dash"), strict=True):
        name = f"{_rival_title(rival)}: {rival.cost.mean:.1f}"
        figure.add_vline(rival.cost.mean, **rule(name, dash, 4, rival.settings.algorithm.mark.colour))
    note = (
        f"The lines of KwikCluster and {spelled_out(ACC)} are mean costs of {RUNS:,} runs with the same "
        "budget. "
        "α sets the size of ACC's samples, and OPT is the least possible cost."
    )
    table = pd.DataFrame({"cost": costs, "students": students})
    return Exhibit(_class_headline(counts, rivals), [], note, figure, table)
