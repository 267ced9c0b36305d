"""The example beside the proof that ACC needs the logarithm.

The theorem's smallest graph has 65,536 nodes. So the picture shows the same rule with strings of 3 bits, and
draws one leaf for each string.
"""

import math
from functools import cache
from typing import Any

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.figures.curves import guide, mean_trace
from cclust_viz.figures.step_charts import amounts, chart
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.hubs import are_odd, first_hub_cost
from cclust_viz.palette import BLUE, MUTED, ORANGE, RED
from cclust_viz.story.argument import Argument
from cclust_viz.topics.why.pictures import as_pivot, neighbours_of

_BITS = 3
_STRINGS = 2**_BITS
# The picture's nodes are first the hubs, and then the leaves. This is the string of each.
_STRING_OF = [*range(1, _STRINGS), *range(_STRINGS)]
_HUBS = range(_STRINGS - 1)
_LEAVES = range(_STRINGS - 1, len(_STRING_OF))
_HITTING_LEAVES = (_LEAVES[0b011], _LEAVES[0b100])
# The numbers in the sentences are for the theorem's smallest graph.
_J = 4
_H = 4**_J
_N = _H**2
COMPUTED_BITS = (4, 5, 8, 10, 12, 14, 16)


def _written(node: int) -> str:
    return f"{_STRING_OF[node]:0{_BITS}b}"


def _small_argument() -> Argument:
    """Return the proof on the picture's graph, which has the hubs in a row above the leaves."""
    edges = [(hub, leaf) for hub in _HUBS for leaf in _LEAVES if are_odd(_STRING_OF[hub], _STRING_OF[leaf])]
    places = [
        (string / (_STRINGS - 1), 0.04 if node in _HUBS else 0.88) for node, string in enumerate(_STRING_OF)
    ]
    return Argument("logarithm", EdgeGraph(len(_STRING_OF), edges), np.array(places))


def _marks(
    argument: Argument, hits: int = 0, pivot: int | None = None, strings: bool = True
) -> dict[str, Any]:
    """Return the picture's marks after so many leaves have hit, perhaps with a pivot and its neighbours."""
    gone = [hub for hub in _HUBS if argument.adjacency[hub, list(_HITTING_LEAVES[:hits])].any()]
    highlights = [argument.highlight("hubs", argument.colour("q"), set(_HUBS) - set(gone))]
    nodes = {"gone": np.array(gone, dtype=int)}
    if pivot is not None:
        nodes = as_pivot(pivot, gone)
        highlights.append(neighbours_of(argument, pivot, "its neighbours", gone))
    labels = [(node, _written(node)) for node in range(len(_STRING_OF)) if strings]
    return {"nodes": nodes, "highlights": highlights, "labels": labels}


@cache
def _cost_chart() -> str:
    """Chart the computed cost of the first hub's cluster against n, beside what the theorem proves."""
    sizes = [4**bits for bits in COMPUTED_BITS]
    proved_sizes = [16**j for j in range(_J, COMPUTED_BITS[-1] // 2 + 1)]
    traces = [
        mean_trace("computed", ACC.mark, sizes, map(first_hub_cost, COMPUTED_BITS), []),
        guide("proved: J/20", RED, proved_sizes, [math.log(n, 16) / 20 for n in proved_sizes]),
    ]
    across = {"title": "Nodes n (log scale)", "type": "log", "exponentformat": "power", "dtick": 3}
    return chart(traces, across, "Cost ÷ n²/f(n)")


def _show_graph(argument: Argument) -> None:
    """Show the hubs, the leaves and their edges."""
    hub = _HUBS[2]
    argument.show(
        0,
        f"The theorem's smallest graph has {_N:,} nodes, so we draw a small model of it. The chart shows "
        "the cost on the real graphs. It keeps growing, where the poster's bound would be a level line.",
        _cost_chart(),
        **_marks(argument, strings=False),
    )
    argument.show(
        1,
        f"With $n$ = {_N:,}, ACC samples at most {_H} nodes in a round, and plays at most {_H} rounds. In "
        f"the model, a pivot like @{hub} has many neighbours, and is hard to miss.",
        **_marks(argument, pivot=hub, strings=False),
    )
    argument.show(
        "sizes",
        f"For the smallest graph, $J = {_J}$ and $H = {_H}$. The sentences of this example use these "
        f"numbers. The picture uses only $H = {_STRINGS}$.",
        **_marks(argument, strings=False),
    )
    argument.show(
        "strings",
        f"The picture has strings of {_BITS} bits. The hubs are in the upper row. Each node of the lower "
        "row stands for all the leaves with its string.",
        **_marks(argument),
    )
    argument.show(
        "edges",
        f"The hub @{hub} has the string {_written(hub)}. It is similar to the leaves whose last two bits "
        "hold exactly one 1.",
        **_marks(argument, pivot=hub),
    )
    degree = _H * (_H - 1) // 2
    argument.show(
        "degree",
        f"In the picture, the hub @{hub} is odd with {_STRINGS // 2} of the {_STRINGS} strings. With "
        f"$H = {_H}$, each hub has {degree:,} neighbours, which is almost half of all nodes.",
        **_marks(argument, pivot=hub),
    )
    argument.show(
        "opt",
        f"With $H = {_H}$, the graph has {(_H - 1) * degree:,} edges. That is less than half of $n^2/f(n)$ "
        f"= {_H**3:,}.",
        **_marks(argument),
    )


def _show_calm(argument: Argument) -> None:
    """Show the hubs halving with each hit by a leaf."""
    first, second = _HITTING_LEAVES
    argument.show(
        "calm",
        f"Almost every pivot is a leaf, like @{first}. Its few neighbours are hard to find, so it usually "
        "misses, and the calm goes on.",
        **_marks(argument, pivot=first),
    )
    least = _H * (_H - 1) // 2 - _H
    argument.show(
        "heavy",
        f"With $H = {_H}$, a hub keeps at least {least:,} neighbours while the run is calm. That is "
        f"{least / _N:.1%} of all nodes.",
        **_marks(argument, pivot=_HUBS[2]),
    )
    left = [hub for hub in _HUBS if not argument.adjacency[hub, first]]
    argument.show(
        "halves",
        f"A leaf with the string {_written(first)} has hit, and has taken the pale hubs. The strings "
        f"{', '.join(map(_written, left))} and {'0' * _BITS} remain, which is half of the {_STRINGS}.",
        **_marks(argument, hits=1),
    )
    bars = [(f"After {hits} hit{'' if hits == 1 else 's'}", (_H >> hits) - 1, ORANGE) for hits in range(_J)]
    halving = amounts(f"Remaining hubs, with H = {_H}", bars)
    argument.show(
        "half",
        f"In the picture, $d = 2$ after one hit. There are {len(left)} hubs, and the leaf @{second} has 2 "
        "neighbours. The chart shows the real graph.",
        halving,
        **_marks(argument, hits=1, pivot=second, strings=False),
    )
    argument.show(
        "odds",
        "After a second hit, one hub remains in the picture. Each hit makes a hub pivot half as likely, but "
        "it makes the next hit rarer too. So the calm lasts longer.",
        halving,
        **_marks(argument, hits=2, strings=False),
    )


def _show_chance(argument: Argument) -> None:
    """Give the numbers of the bound on q for the smallest graph."""
    after_one_hit = _marks(argument, hits=1, pivot=_HITTING_LEAVES[1])
    hub_pivot = _marks(argument, hits=1, pivot=_HUBS[2])
    argument.show(
        "ratio",
        f"With $H = {_H}$, each hit by a leaf that we can expect adds at least 1/{_H} to $q$.",
        **hub_pivot,
    )
    per_round = 0.47 / math.sqrt(_H)
    argument.show(
        "often",
        f"With $H = {_H}$, a calm round ends in a hit by a leaf with probability at least {per_round:.3f}.",
        **after_one_hit,
    )
    argument.show(
        "outlasts",
        f"Over {_H} calm rounds, these probabilities add up to {_H * per_round:.2f}, which is more than "
        f"$J = {_J}$.",
        **after_one_hit,
    )
    after_two_hits = _marks(argument, hits=2)
    argument.show(
        "reaches",
        f"The picture shows the hubs after two hits. In the real graph, hit number {_J} ends the calm.",
        **after_two_hits,
    )
    argument.show(
        "either",
        "The calm ends in one of three ways. Two of them bring many hits by leaves, and the third is a hub "
        "pivot, as in the picture.",
        **hub_pivot,
    )
    argument.show(
        "chance",
        f"With $H = {_H}$, a hub ends the calm with probability at least {_J / (2 * _H + _J):.2%}. That is "
        "rare, but such a run is very costly.",
        **hub_pivot,
    )


def _show_cost(argument: Argument) -> None:
    """Show a hub's cluster of dissimilar leaves, and the computed cost."""
    hub = _HUBS[2]
    leaves = np.flatnonzero(argument.adjacency[hub])
    joined = np.array([(u, v) for u in leaves for v in leaves if u < v])
    argument.show(
        "damage",
        f"The hub @{hub} joins leaves that are not similar. With $H = {_H}$, that makes over "
        rf"{0.12 * _N**2 / 1e6:.0f} million mistakes, while $\OPT$ is below {_H**3 / 2e6:.1f} million.",
        pairs={"joined": joined},
        **_marks(argument, hits=1, pivot=hub, strings=False),
    )
    computed = first_hub_cost(2 * _J)
    bars = [("Computed", computed, BLUE), ("Proved: J/20", _J / 20, RED), ("OPT, at most", 0.5, MUTED)]
    argument.show(
        "theorem",
        f"With $n$ = {_N:,}, the theorem proves a cost of {_J / 20:g} times $n^2/f(n)$. A recursion over "
        f"the rounds estimates {computed:.2f} times for the first hub's cluster alone.",
        amounts("Cost ÷ n²/f(n)", bars, "{:.2f}".format),
        **_marks(argument, hits=1, pivot=hub, strings=False),
    )
    argument.show(
        "meaning",
        "Each halving gives the hubs about the same chance again. The number of halvings grows like "
        r"$\ln n$, and so does the computed cost.",
        _cost_chart(),
        **_marks(argument, hits=1, strings=False),
    )


def logarithm_argument() -> Argument:
    """Build the proof with its example."""
    argument = _small_argument()
    _show_graph(argument)
    _show_calm(argument)
    _show_chance(argument)
    _show_cost(argument)
    return argument
