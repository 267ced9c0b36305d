"""The example beside the proof that ACC finds a knit set. Its graph has each kind of flaw twice."""

import math
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.figures.step_charts import amounts
from cclust_viz.graphs.graph import EdgeGraph, Graph
from cclust_viz.mathematics.bounds import knit_distance_bound, sure_degree
from cclust_viz.mathematics.chances import first_miss_chances, miss_chance
from cclust_viz.mathematics.rates import round_limit
from cclust_viz.palette import BLUE, MUTED, PURPLE, RED
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.story.layout import on_circle
from cclust_viz.story.steps import Highlight
from cclust_viz.topics.recovery.knit import Knit, difference_bound, nearest_cluster
from cclust_viz.topics.why.charts import OVER_RUNS, measure_here
from cclust_viz.topics.why.pictures import as_pivot, fraction, neighbours_of, show_acc_round
from cclust_viz.words import amount, percent

MEMBERS = np.arange(8)
_OUTSIDERS = range(8, 12)
# The nodes that the pictures speak of. The first member in the order has one flaw of each kind.
_FIRST = 0
_STRANGER = 3  # A member that is not similar to the first.
_FRIEND = 8  # An outsider that is similar to the first.
_TAKEN = 1
_TAKER = 9  # An outsider that is similar to the member _TAKEN.
_MISSING = [(_FIRST, _STRANGER), (4, 6)]
_LEAVING = [(_FIRST, _FRIEND), (_TAKEN, _TAKER)]
_ORDINALS = ("1st", "2nd", "3rd", "4th")


def knit_graph() -> Graph:
    """Return a clique that lacks two edges, with two edges to some of four outsiders."""
    inside = [pair for pair in combinations(MEMBERS.tolist(), 2) if pair not in _MISSING]
    return EdgeGraph(len(MEMBERS) + len(_OUTSIDERS), inside + _LEAVING)


def _places() -> np.ndarray:
    """Put the members in a ring, and the outsiders in a column to its right."""
    ring = (1 + on_circle((MEMBERS + 1.5) / len(MEMBERS))) * [0.33, 0.5]
    column = [(1, height) for height in (0.36, 0.69, 0.03, 1)]
    return np.vstack([ring, column])


def _members(argument: Argument) -> Highlight:
    return argument.highlight("members of C", argument.colour("C"), MEMBERS)


def _first(argument: Argument) -> Highlight:
    return argument.highlight("v", argument.colour("v"), [_FIRST])


def _in_order(*nodes: int) -> list[tuple[int, str]]:
    return list(zip(nodes, _ORDINALS, strict=False))


def _show_flaws(argument: Argument, knit: Knit) -> None:
    """Show the order, its first member, and the three kinds of node that are misplaced."""
    members = _members(argument)
    flaws = [members, argument.highlight("flaws", RED, pairs=_MISSING + _LEAVING)]
    argument.show(
        2,
        f"The set $C$ has $N = {knit.size}$ members. Of its {math.comb(knit.size, 2)} pairs, {knit.missing} "
        rf"are dissimilar, and {knit.leaving} edges leave it. So it is knit with $\varepsilon$ = "
        f"{fraction(knit.epsilon)}.",
        highlights=flaws,
    )
    order = _in_order(_TAKER, _FIRST)
    argument.show(
        "order",
        f"Suppose that the order begins with @{_TAKER} and then @{_FIRST}. Then @{_TAKER} is the first "
        "pivot.",
        nodes=as_pivot(_TAKER),
        highlights=[members],
        labels=order,
    )
    argument.show(
        "first",
        f"In this order, the first member $v$ is @{_FIRST}. Each of the {knit.size} members was equally "
        "likely to be it.",
        highlights=[members, _first(argument)],
        labels=order,
    )
    beta = knit.epsilon * (knit.size - 1) / 2
    argument.show(
        "flaws",
        rf"Here $\beta$ = {fraction(beta)} and $N \beta$ = {fraction(knit.size * beta)}. The picture marks "
        f"the {knit.missing} dissimilar pairs inside $C$, and the {knit.leaving} edges that leave it.",
        highlights=flaws,
    )
    stranger = argument.highlight("Y₁", argument.colour("Y1"), [_STRANGER], [(_FIRST, _STRANGER)])
    friend = argument.highlight("Y₂", argument.colour("Y2"), [_FRIEND], [(_FIRST, _FRIEND)])
    taken = argument.highlight("Y₃", argument.colour("Y3"), [_TAKEN], [(_TAKER, _TAKEN)])
    argument.show(
        "own",
        f"Here $Y_1$ counts @{_STRANGER}, and $Y_2$ counts @{_FRIEND}. Over all choices of $v$, their "
        f"expectations are {fraction(knit.strangers.mean())} and {fraction(knit.outsiders.mean())}.",
        highlights=[members, _first(argument), stranger, friend],
    )
    argument.show(
        "taken",
        f"The outsider @{_TAKER} comes before $v$. If it hits, it takes the member @{_TAKEN}, and "
        f"$Y_3 = 1$. It comes before all members with probability 1/{knit.size + 1}.",
        nodes=as_pivot(_TAKER),
        highlights=[members, _first(argument), taken],
        labels=order,
    )
    argument.show(
        "cases",
        f"In this order, $v$ is the second pivot, unless ACC plays just one round. Had @{_FRIEND} come "
        "first, it could have taken $v$.",
        highlights=[members, _first(argument)],
        labels=order,
    )
    argument.show(
        "hit",
        f"If @{_TAKER} took @{_TAKEN}, and then $v$ hits, its cluster lacks @{_STRANGER} and @{_TAKEN}, and "
        f"wrongly holds @{_FRIEND}. So its distance from $C$ is 3.",
        highlights=[members, _first(argument), stranger, friend, taken],
        labels=order,
    )


def _show_bad_luck(argument: Argument, settings: Settings, knit: Knit) -> None:
    """Show a miss by the first member, and the stop coming before it."""
    sure = sure_degree(settings)
    chance = first_miss_chances(settings)[argument.graph.degrees()[_FIRST]]
    lost = knit.size - 1 - int(knit.strangers[_FIRST])
    argument.show(
        "miss",
        f"If $v$ misses as the first pivot, it loses these {lost} members. That has probability "
        f"{percent(chance)}. The proof allows an expected loss of $D/e = {sure / math.e:.2f}$.",
        highlights=[_members(argument), _first(argument)],
        pairs={"cut": np.array([(_FIRST, other) for other in MEMBERS if argument.adjacency[_FIRST, other]])},
    )
    limit = round_limit(settings)
    late = miss_chance(settings.n, knit.size, limit)
    bound = math.exp(-(knit.size - 1) / sure)
    outsiders = argument.highlight("outsiders", argument.colour("u"), _OUTSIDERS)
    marks: dict[str, Any] = {
        "highlights": [_members(argument), outsiders],
        "labels": _in_order(*_OUTSIDERS[:limit]),
    }
    argument.show(
        "late",
        f"Here $R = {limit}$, and there are {len(_OUTSIDERS)} outsiders. The first $R$ nodes are all "
        f"outsiders with probability {percent(late)}. The proof allows {percent(bound)}.",
        **marks,
    )
    argument.show(
        "stopped",
        f"If the stop comes first, $v$ stays alone, at the distance {knit.size - 1}. Times the bound on the "
        f"probability, that gives {(knit.size - 1) * bound:.2f}, and $D/e = {sure / math.e:.2f}$.",
        **marks,
    )


def _show_theft(argument: Argument, knit: Knit) -> None:
    """Show an outsider taking the first member."""
    edge = replace(neighbours_of(argument, _FRIEND, "its edge"), nodes=[])
    marks: dict[str, Any] = {
        "nodes": as_pivot(_FRIEND),
        "highlights": [_members(argument), _first(argument), edge],
        "labels": _in_order(_FRIEND, _FIRST),
    }
    size = knit.size
    argument.show(
        "stolen",
        f"The outsider @{_FRIEND} can take $v$ = @{_FIRST} only if it comes before all members, and "
        f"@{_FIRST} is the first member. That has probability 1/{size * (size + 1)}. There are "
        f"{knit.leaving} such edges.",
        **marks,
    )
    argument.show(
        "singleton",
        f"The outsider @{_OUTSIDERS[-1]} has no neighbour, so here it is always a singleton. Its distance "
        f"from $C$ is {size + 1}.",
        **marks,
    )
    argument.show(
        "thief",
        f"As the first pivot, $u$ = @{_FRIEND} has $d_u = 1$. Its cluster holds @{_FRIEND} and @{_FIRST}, "
        f"and is at the distance {size} from $C$.",
        **marks,
    )
    argument.show(
        "small",
        f"In round 1, @{_FRIEND} is the pivot with probability 1/{argument.graph.n}. It is removed with "
        f"twice that probability, since its neighbour @{_FIRST} may be the pivot too.",
        **marks,
    )
    argument.show(
        "extra",
        f"Here {knit.leaving} edges leave $C$, and each adds at most 1/{size}. Together that is at most "
        rf"$\beta$ = {fraction(knit.leaving / size)}.",
        **marks,
    )


def _distance(graph: Graph, settings: Settings) -> dict[str, int]:
    """Run once, and return the distance of the nearest cluster from C."""
    _, distance = nearest_cluster(ScoredRun(graph, settings).labels, MEMBERS)
    return {"distance": distance}


def knit_argument(alpha: float) -> Argument:
    """Build the proof with its example."""
    argument = Argument("knit", knit_graph(), _places())
    graph = argument.graph
    settings = ACC.settings(graph.n, alpha=alpha)
    knit = Knit.of(graph, MEMBERS)
    bound = knit_distance_bound(settings, knit.size, knit.epsilon)
    members = [_members(argument)]
    argument.show(
        0,
        rf"The set $C$ is almost a clique. At $\alpha = {alpha:g}$, the theorem says that ACC's nearest "
        f"cluster differs from it in at most {amount(bound)} nodes, in expectation. Asking nothing would "
        f"give {knit.size - 1}.",
        highlights=members,
    )
    show_acc_round(argument, 1, settings, _FIRST)
    _show_flaws(argument, knit)
    _show_bad_luck(argument, settings, knit)
    _show_theft(argument, knit)

    measured = Estimate.of(measure_here(graph, settings, _distance)["distance"])
    bars = [
        ("Measured", measured.mean, BLUE),
        ("The theorem", bound, RED),
        ("Asking nothing", knit.size - 1, MUTED),
    ]
    argument.show(
        "theorem",
        f"{OVER_RUNS}, the nearest cluster is at the distance {measured} from $C$. The theorem allows "
        f"{amount(bound)}.",
        amounts("Distance from C", bars),
        highlights=members,
    )
    drawn = difference_bound(graph.n, alpha, knit.size, knit.epsilon)
    argument.show(
        "drawn",
        f"Here this second form is {amount(drawn)}, and the theorem's is {amount(bound)}.",
        amounts("Distance from C", [*bars[:2], ("The second form", drawn, PURPLE)]),
        highlights=members,
    )
    return argument
