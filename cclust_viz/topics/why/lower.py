"""The example beside the proof of the lower bound.

The theorem needs at least 16 cliques. The lines about one hidden node hold for any number, so the picture has
five, and follows a small algorithm: it asks about the hidden node and an anchor of each of the first two
cliques, and otherwise guesses the third.
"""

import math
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.figures.curves import guide, log_axis, mean_trace
from cclust_viz.figures.step_charts import amounts, chart
from cclust_viz.graphs.generators import graph_random
from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph, Graph
from cclust_viz.mathematics.bounds import edges_left_bound, lower_bound
from cclust_viz.palette import BLUE, MUTED, PURPLE, RED
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Trials
from cclust_viz.story.argument import Argument
from cclust_viz.story.layout import on_circle
from cclust_viz.story.steps import Highlight, answer_marks
from cclust_viz.topics.why.pictures import fraction
from cclust_viz.words import amount

CLIQUES = 5
ANCHORS = 2
TRIED = 2
_GUESS = TRIED
# Each clique of the picture has its anchors, and then one hidden node. The last node is v.
_MEMBERS = np.arange(CLIQUES * (ANCHORS + 1)).reshape(CLIQUES, -1)
_V = _MEMBERS.size
_CLIQUE_NUMBERS = [(node, str(number)) for number, node in enumerate(_MEMBERS[:, -1].tolist(), 1)]
# The chart shows graphs that meet the theorem's conditions.
LARGE_N = 640
_BUDGETS = (640, 1280, 2560, 5120, 10240)
_RUNS = 20


def hard_sizes(n: int, queries: int) -> tuple[int, int]:
    """Return the number of cliques j, and the number of anchors b in each."""
    cliques = math.ceil(16 * queries / n)
    return cliques, n // (2 * cliques)


def hard_graph(n: int, queries: int, seed: int) -> Graph:
    """Return one of the proof's random graphs: cliques of anchors, which hidden nodes join at random."""
    cliques, anchors = hard_sizes(n, queries)
    hidden = graph_random(seed).integers(cliques, size=n - cliques * anchors)
    return CliqueGraph(np.concatenate([np.repeat(np.arange(cliques), anchors), hidden]))


def _measured_cost(queries: int) -> Estimate:
    """Measure KwikCluster under this budget, with a new random graph for each run."""
    settings = KWIKCLUSTER.settings(LARGE_N, budget=queries)
    trials = Trials(partial(hard_graph, LARGE_N, queries), [settings], _RUNS, graph_per_seed=True)
    return trials.outcomes([task() for task in trials.tasks()])[0].cost


def _budget_chart(costs: list[Estimate]) -> str:
    """Chart the lower bound against the budget, with KwikCluster's measured cost and its guarantee."""
    lows = [lower_bound(LARGE_N, budget) for budget in _BUDGETS]
    highs = [edges_left_bound(LARGE_N, budget // LARGE_N) for budget in _BUDGETS]
    traces = [
        guide("its guarantee", MUTED, _BUDGETS, highs, "dot"),
        mean_trace("KwikCluster", KWIKCLUSTER.mark, _BUDGETS, costs, []),
        guide("n³/(272·Q)", RED, _BUDGETS, lows),
    ]
    across = {"title": "Queries Q (log scale)", "type": "log", "tickvals": [1000, 10_000], "tickformat": ","}
    return chart([traces[1], traces[0], traces[2]], across, log_axis("Cost", [*lows, *highs]))


def _small_argument() -> Argument:
    """Return the proof on the picture's graph, which has the cliques in a ring around v."""
    edges = [pair for clique in _MEMBERS.tolist() for pair in combinations(clique, 2)]
    # Within its share of the ring, a clique has its anchors inside and its hidden node outside.
    turns = (np.arange(CLIQUES)[:, None] + [-0.24, 0.24, 0]).ravel() / CLIQUES
    radii = np.tile([0.34, 0.34, 0.54], CLIQUES)
    centre = np.array([0.5, 0.54])
    places = np.vstack([centre + radii[:, None] * on_circle(turns), centre])
    return Argument("lower", EdgeGraph(_V + 1, edges), places)


def _highlight_anchors_and_v(argument: Argument) -> list[Highlight]:
    return [
        argument.highlight("anchors", argument.colour("b"), _MEMBERS[:, :ANCHORS].ravel()),
        argument.highlight("v", argument.colour("v"), [_V]),
    ]


def _with_home(label: str, colour: str, clique: int) -> Highlight:
    """Return the edges from v to the anchors of a clique, in a graph where v belongs to that clique."""
    return Highlight(label, colour, [], [[int(anchor), _V] for anchor in _MEMBERS[clique, :ANCHORS]], [], [])


def _run_marks(argument: Argument, home: int | None, *more: Highlight) -> dict[str, Any]:
    """Return the marks of the small algorithm's queries when v is in `home`, or in the ghost run."""
    asked = np.arange(queries_with(home))
    tried = argument.highlight("tried", argument.colour("ℓ"), _MEMBERS[asked].ravel())
    pairs = answer_marks(np.full(len(asked), _V), _MEMBERS[asked, ANCHORS - 1], asked == home)
    return {
        "pairs": pairs,
        "highlights": [*_highlight_anchors_and_v(argument), tried, *more],
        "labels": _CLIQUE_NUMBERS,
    }


def queries_with(home: int | None) -> int:
    """Return the small algorithm's queries about v, when v is in the clique `home` or in none."""
    return TRIED if home is None else min(home + 1, TRIED)


def mistakes_with(home: int) -> int:
    """Return the small algorithm's mistakes between v and an anchor, when v is in the clique `home`."""
    return 0 if home <= _GUESS else 2 * ANCHORS


def _show_ghost(argument: Argument) -> None:
    """Show the hidden node, the ghost run, and the real runs."""
    roles = _highlight_anchors_and_v(argument)
    argument.show(
        1,
        "The picture shows disjoint cliques. It leaves out the edges of the node in the middle, which "
        "belongs to one of them.",
    )
    cliques, anchors = hard_sizes(LARGE_N, _BUDGETS[1])
    argument.show(
        "graph",
        f"With $n = {LARGE_N}$ and $Q = {_BUDGETS[1]}$, there are $j = {cliques}$ cliques with "
        f"$b = {anchors}$ anchors each. The picture is a small model, with $j = {CLIQUES}$ and "
        f"$b = {ANCHORS}$. Its grey nodes are hidden.",
        highlights=roles[:1],
    )
    argument.show(
        "count",
        f"Suppose that the hidden node @{_V} belongs to the last clique, but is left alone. We count only "
        f"its {ANCHORS} lost edges to the anchors.",
        highlights=roles[:1],
        pairs={"cut": np.array([(anchor, _V) for anchor in _MEMBERS[-1, :ANCHORS]])},
    )
    argument.show(
        "fix",
        f"Here $v$ is @{_V}, and it may belong to any of the {CLIQUES} cliques. Our small algorithm asks "
        "about $v$ and the first two cliques in turn. If both answers are “dissimilar”, it guesses the "
        "third.",
        highlights=roles,
        labels=_CLIQUE_NUMBERS,
    )
    argument.show(
        "ghost",
        f"In the ghost run, it asks about @{_MEMBERS[0, ANCHORS - 1]} and @{_MEMBERS[1, ANCHORS - 1]}, and "
        rf"hears “dissimilar” twice. So it tries $\ell = {TRIED}$ cliques.",
        **_run_marks(argument, None),
    )
    argument.show(
        "tried",
        "If $v$ is in the second clique, the real run copies the ghost run up to its second query. Only "
        "that answer differs.",
        **_run_marks(argument, 1),
    )
    argument.show(
        "untried",
        "If $v$ is in the fourth clique, both answers of the ghost run are true. The algorithm cannot tell, "
        "and guesses the third clique.",
        **_run_marks(argument, 3, _with_home("v's true clique", PURPLE, 3)),
    )


def _by_home(title: str, values: list[int], colour: str) -> str:
    return amounts(title, [(f"v in clique {home}", value, colour) for home, value in enumerate(values, 1)])


def _show_twins(argument: Argument) -> None:
    """Show the small algorithm's queries and mistakes on each of the graphs, and two of the twins."""
    queries = [queries_with(home) for home in range(CLIQUES)]
    mistakes = [mistakes_with(home) for home in range(CLIQUES)]
    mean_queries = sum(queries) / CLIQUES
    ghost = _run_marks(argument, None)
    argument.show(
        "queries",
        rf"Over the {CLIQUES} graphs, $q$ = {fraction(mean_queries)}. The proof promises $\ell/2$ = "
        f"{fraction(TRIED / 2)}.",
        _by_home("Queries about v", queries, argument.colour("ℓ")),
        **ghost,
    )
    twins = _run_marks(
        argument, None, _with_home("one twin", PURPLE, _GUESS), _with_home("another twin", RED, CLIQUES - 1)
    )
    argument.show(
        "twins",
        "In one twin $v$ is in the third clique, and in another it is in the last. Both give the same two "
        f"answers. They differ in the $2b = {2 * ANCHORS}$ coloured pairs, so any output is wrong about "
        "each in one twin.",
        **twins,
    )
    mistake_chart = _by_home("Mistakes", mistakes, RED)
    argument.show(
        "average",
        f"The last {CLIQUES - TRIED} graphs are the twins. The guess is right on one, so the average over "
        f"them is {fraction(sum(mistakes[TRIED:]) / (CLIQUES - TRIED))}. The proof promises $b = {ANCHORS}$.",
        mistake_chart,
        **twins,
    )
    promised = ANCHORS * (1 - 2 * mean_queries / CLIQUES)
    argument.show(
        "node",
        f"Over all {CLIQUES} graphs, the average is {np.mean(mistakes):.2f}. The proof promises "
        f"{promised:.2f}.",
        mistake_chart,
        **twins,
    )


def _show_large_graph(argument: Argument) -> None:
    """Give the numbers of the last lines for a graph that meets the theorem's conditions."""
    n = LARGE_N
    budget = _BUDGETS[1]
    cliques, anchors = hard_sizes(n, budget)
    costs = [_measured_cost(queries) for queries in _BUDGETS]
    figure = _budget_chart(costs)
    marks: dict[str, Any] = {"highlights": _highlight_anchors_and_v(argument)[:1]}
    bound = lower_bound(n, budget)
    argument.show(
        0,
        f"The theorem needs at least 16 cliques, so we draw a small model. The chart is for $n = {n}$. With "
        f"$Q = {budget}$, no algorithm can promise a cost below {amount(bound)}, although a perfect "
        "clustering exists.",
        figure,
        **marks,
    )
    asked = np.linspace(0, cliques / 2, 2)
    line = guide("at least", RED, asked, anchors * (1 - 2 * asked / cliques))
    argument.show(
        "unfix",
        f"Now return to $n = {n}$ and $Q = {budget}$, with $j = {cliques}$ and $b = {anchors}$. A hidden "
        f"node can escape its mistakes only with at least {cliques // 2} queries about it.",
        chart([line], "Expected queries about v", "Expected mistakes"),
        highlights=_highlight_anchors_and_v(argument),
    )
    hidden = n - cliques * anchors
    supply = [("Needed to escape", hidden * cliques / 2, MUTED), ("At most there: 2Q", 2 * budget, BLUE)]
    supply_chart = amounts("Queries", supply)
    argument.show(
        "sum",
        f"There are {hidden} hidden nodes, and the queries give each at most {amount(2 * budget / hidden)} "
        f"on average, not {cliques // 2}.",
        supply_chart,
        **marks,
    )
    argument.show(
        "quarter-n",
        f"So half of the {anchors * n // 2:,} mistakes remain, which is {anchors * n // 4:,}.",
        supply_chart,
        **marks,
    )
    argument.show(
        "anchors",
        f"Here $b = {anchors}$, and $n^2/(68Q) = {n**2 / (68 * budget):.1f}$. The proof gives away so much "
        "only to allow for rounding.",
        **marks,
    )
    argument.show(
        "theorem",
        f"With $Q = {budget}$, the theorem gives {amount(bound)}. On {_RUNS} of these random graphs, "
        f"KwikCluster under that budget costs {costs[1]} on average.",
        figure,
        **marks,
    )
    argument.show(
        "weaker",
        rf"With $Q = {budget}$, the bound $n^2/(47 \sqrt{{Q}})$ is "
        f"{amount(n**2 / (47 * math.sqrt(budget)))}, and the theorem's own is {amount(bound)}.",
        figure,
        **marks,
    )
    argument.show(
        "tight",
        "The lower bound and KwikCluster's guarantee are parallel lines in this chart. So they differ only "
        "by a constant factor.",
        figure,
        **marks,
    )


def lower_argument() -> Argument:
    """Build the proof with its example."""
    argument = _small_argument()
    _show_ghost(argument)
    _show_twins(argument)
    _show_large_graph(argument)
    return argument
