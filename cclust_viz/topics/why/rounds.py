"""The example beside the proof that few edges outlast r rounds of KwikCluster."""

from dataclasses import replace
from functools import partial

import numpy as np

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import PivotChosen
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.figures.curves import from_zero, guide
from cclust_viz.figures.step_charts import amounts, chart
from cclust_viz.graphs.graph import Graph
from cclust_viz.mathematics.bounds import edges_left_bound
from cclust_viz.palette import INK, MUTED, RED
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.runs.trials import Outcomes
from cclust_viz.story.argument import Argument
from cclust_viz.story.steps import Highlight
from cclust_viz.topics.why.charts import MEASURED, OVER_RUNS, by_round, counting_axis, means, measure_here
from cclust_viz.topics.why.pictures import against_edges, as_pivot, neighbours_of, size_of
from cclust_viz.words import amount, counted

_MOST_ROUNDS = 20


def example_rounds(graph: Graph) -> int:
    """Return the least r at which the bound leaves at most 3/4 of the edges, if a short run reaches one."""
    most = min(graph.n - 1, _MOST_ROUNDS)
    return next((r for r in range(1, most) if edges_left_bound(graph.n, r) <= 0.75 * graph.m), most)


def edges_among(argument: Argument, is_left: np.ndarray) -> Highlight:
    """Return a highlight, in the colour of m, of the edges between the nodes that are left."""
    edges = argument.graph.edges
    return argument.highlight(
        "remaining edges", argument.colour("m"), pairs=edges[is_left[edges].all(axis=1)].tolist()
    )


def _show_first_round(argument: Argument, run: ScoredRun) -> None:
    """Show the first round of one run."""
    graph = argument.graph
    pivot = next(event.pivot for event in run.events if isinstance(event, PivotChosen))
    neighbours = neighbours_of(argument, pivot)
    degree = len(neighbours.nodes)
    argument.show(
        1,
        f"In this run the first pivot is @{pivot}. It asks {graph.n - 1} queries, and finds "
        f"{counted(degree, 'neighbour')}.",
        nodes=as_pivot(pivot),
        highlights=[neighbours],
    )
    argument.show(
        "names",
        f"In this run, round 1 removes $X_1 = {degree + 1}$ of the nodes. The remaining edges fall from "
        f"$m_0 = {graph.m}$ to $m_1 = {run.ledger.edges_left(1)}$.",
        highlights=[
            argument.highlight("removed in round 1", argument.colour("X"), np.flatnonzero(run.labels == 0)),
            edges_among(argument, run.labels > 0),
        ],
    )
    argument.show(
        "degree",
        f"Each node is marked with its number of neighbours. These numbers add up to {2 * graph.m:,}, so "
        f"the first pivot has {amount(2 * graph.m / graph.n)} neighbours in expectation.",
        nodes=as_pivot(pivot),
        highlights=[neighbours],
        labels=[(node, str(count)) for node, count in enumerate(graph.degrees().tolist())],
    )


def _show_removed(argument: Argument, runs: Outcomes, rounds: int) -> None:
    """Chart the nodes that the rounds remove, against what the proof guarantees."""
    n = argument.graph.n
    numbers = range(1, rounds + 1)
    across = counting_axis("Round i", rounds)
    removed = np.diff(runs["removed"])
    at_least = 2 * runs["edges"].mean(axis=0)[:-1] / n
    colour = argument.colour("X")
    traces = [means(MEASURED, colour, numbers, removed), guide("at least", RED, numbers, at_least)]
    argument.show(
        "removed",
        f"Round 1 removes {Estimate.of(removed[:, 0])} nodes on average, and the proof promises "
        f"{amount(at_least[0])}. Later rounds have fewer edges, so less is promised.",
        chart(traces, across, "Nodes removed"),
    )
    traces = [
        means(MEASURED, colour, numbers, removed.cumsum(axis=1)),
        guide("at least", RED, numbers, at_least.cumsum()),
        guide(f"n = {n}", INK, [0.5, rounds], [n, n], "dot"),
    ]
    argument.show(
        "supply",
        f"Over $r = {rounds}$ rounds, the promised numbers add up to about {amount(at_least.sum())}. They "
        f"can never pass the {n} nodes that there are.",
        chart(traces, across, from_zero("Removed so far", 1.1 * n)),
    )


def _show_left(argument: Argument, runs: Outcomes, rounds: int) -> None:
    """Chart the edges that are left, first alone and then under their bound."""
    graph = argument.graph
    across = counting_axis("Rounds r", rounds)
    up = from_zero("Remaining edges", 1.5 * graph.m)
    left = means(MEASURED, argument.colour("m"), range(rounds + 1), runs["edges"])
    last = Estimate.of(runs["edges"][:, -1])
    argument.show(
        "falling",
        f"The remaining edges fall from {graph.m:,} to an average of {last} after "
        f"{counted(rounds, 'round')}.",
        chart([left], across, up),
    )
    numbers = np.linspace(1, rounds, 60)
    bound = edges_left_bound(graph.n, rounds)
    curve = guide("n²/(2r)", RED, numbers, edges_left_bound(graph.n, 1) / numbers)
    argument.show(
        "left",
        f"After $r = {rounds}$ rounds, the proof allows {amount(bound)} edges, and the runs leave {last} on "
        f"average. {against_edges(bound, graph)}",
        chart([left, curve], across, up),
    )


def _budget_effect(graph: Graph, settings: Settings) -> dict[str, int]:
    """Run one seed with its budget and without, and return what the budget adds to the cost."""
    full_run = ScoredRun(graph, replace(settings, budget=None))
    return {"added": ScoredRun(graph, settings).cost - full_run.cost}


def _show_budget(argument: Argument, full_run: ScoredRun, rounds: int) -> None:
    """Show a run under the budget that pays for the example's rounds, and the theorem's terms."""
    graph = argument.graph
    budget = rounds * graph.n
    settings = KWIKCLUSTER.settings(graph.n, budget=budget)
    is_left = full_run.labels >= rounds
    after_rounds = {
        "nodes": {"gone": np.flatnonzero(~is_left)},
        "highlights": [edges_among(argument, is_left)],
    }
    edges_left = full_run.ledger.edges_left(rounds)
    argument.show(
        "pays",
        f"A budget of $Q = {budget}$ pays for at least $r = {rounds}$ rounds. In this run, the pale nodes "
        f"are removed by then, and $m_r = {edges_left}$.",
        **after_rounds,
    )
    run = ScoredRun(graph, settings)
    argument.show(
        "compare",
        f"The full run costs {full_run.cost:,}, and $m_r = {edges_left}$. The picture shows the run with "
        f"the budget. It costs {run.cost:,}, which is at most their sum.",
        **argument.clustering(run.labels),
    )
    extra = Estimate.of(measure_here(graph, settings, _budget_effect)["added"])
    bound = edges_left_bound(graph.n, rounds)
    bars = [
        ("Added by the budget", extra.mean, argument.colour("m")),
        ("Allowed", bound, RED),
        ("All edges", graph.m, MUTED),
    ]
    argument.show(
        "theorem",
        f"With $Q = {budget}$, the theorem's last term is {amount(bound)}. {OVER_RUNS}, the budget changes "
        f"the cost by {extra}.",
        amounts("Mistakes", bars),
    )
    budgets = np.linspace(graph.n, 2 * budget, 200)
    traces = [
        guide(
            "n²/(2⌊Q/n⌋)",
            RED,
            budgets,
            [edges_left_bound(graph.n, int(q // graph.n)) for q in budgets],
            "solid",
        ),
        guide("n³/(2Q)", INK, budgets, graph.n**3 / (2 * budgets), "dot"),
    ]
    argument.show(
        "cube",
        f"The two curves meet wherever the budget is a multiple of $n = {graph.n}$. Doubling the budget "
        "halves $n^3/(2Q)$.",
        chart(traces, "Budget Q", "Added to 3·OPT"),
    )


def rounds_argument(graph: Graph) -> Argument:
    """Build the proof with its example."""
    argument = Argument("rounds", graph)
    rounds = example_rounds(graph)
    bound = edges_left_bound(graph.n, rounds)
    argument.show(
        0,
        f"{size_of(graph)} With $Q = {rounds * graph.n}$ queries, the theorem says that the budget adds at "
        rf"most {amount(bound)} lost edges to $3 \cdot \OPT$. {against_edges(bound, graph)}",
    )
    settings = KWIKCLUSTER.settings(graph.n)
    run = ScoredRun(argument.graph, settings)
    runs = measure_here(graph, settings, partial(by_round, rounds))
    _show_first_round(argument, run)
    _show_removed(argument, runs, rounds)
    _show_left(argument, runs, rounds)
    _show_budget(argument, run, rounds)
    return argument
