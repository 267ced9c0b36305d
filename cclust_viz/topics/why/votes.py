"""The example beside the proof that voting recovers a set exactly. It follows one real run of ACR."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.algorithms.events import PivotChosen, RunTagged
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.step_charts import amounts, chart, dots
from cclust_viz.mathematics.bounds import sure_degree
from cclust_viz.mathematics.chances import first_miss_chances, miss_chance
from cclust_viz.mathematics.rates import round_limit
from cclust_viz.palette import MUTED, RED
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.argument import Argument
from cclust_viz.story.layout import ring
from cclust_viz.topics.recovery.adversaries import Planting
from cclust_viz.topics.recovery.knit import FAILURE_CHANCE, MOST_EXACT_EPSILON, Knit, nearest_cluster
from cclust_viz.topics.why.pictures import as_pivot, fraction, show_acc_round
from cclust_viz.words import percent

# These are about the smallest numbers that meet the theorem's conditions while ACC still samples.
PLANTING = Planting(count=1, size=14, loners=2, adversary="even", epsilon=MOST_EXACT_EPSILON)
ALPHA = 0.9
MEMBERS = PLANTING.clusters[0]
_Z = 0
_U = 4


def _places() -> np.ndarray:
    """Put the members in a ring, and the outsiders to its right."""
    members = (1 + ring(len(MEMBERS))) * [0.38, 0.5]
    return np.vstack([members, [(1, 0.3), (1, 0.7)]])


def _marks(argument: Argument, *symbols: str, flawed: bool = False) -> dict[str, Any]:
    """Return the marks that show C with the nodes z or u, and perhaps their dissimilar pairs inside C."""
    nodes = {"z": _Z, "u": _U}
    highlights = [argument.highlight("members of C", argument.colour("C"), MEMBERS)]
    highlights += [argument.highlight(symbol, argument.colour(symbol), [nodes[symbol]]) for symbol in symbols]
    if flawed:
        ends = [nodes[symbol] for symbol in symbols] or MEMBERS
        pairs = [
            (end, other)
            for end in ends
            for other in MEMBERS
            if other != end and not argument.adjacency[end, other]
        ]
        highlights.append(argument.highlight("not similar", RED, pairs=pairs))
    return {"highlights": highlights}


def _tag_chart(argument: Argument, tags: Ints) -> str:
    """Chart the tag that the member u gets in each run."""
    runs = np.arange(1, len(tags) + 1)
    seen, rows = np.unique([_Z, *tags], return_inverse=True)
    rows = rows[1:]
    is_z = tags == _Z
    traces = [
        dots(f"tag z: {is_z.sum()}", argument.colour("z"), runs[is_z].tolist(), rows[is_z].tolist(), 11),
        dots(f"other: {(~is_z).sum()}", MUTED, runs[~is_z].tolist(), rows[~is_z].tolist(), 11),
    ]
    names = [argument.graph.nodes[node] for node in seen.tolist()]
    up = {
        "title": "Tag of u",
        "tickvals": list(range(len(seen))),
        "ticktext": names,
        "range": [len(seen) - 0.5, -0.5],
    }
    return chart(traces, "Run", {**up, "zeroline": False})


def _show_tags(argument: Argument, tags: Ints, knit: Knit) -> None:
    """Show the set, and the tags of ACR's first run. `tags` has a row for each run."""
    argument.show(
        2,
        rf"Each of the $N = {knit.size}$ members is dissimilar to one other member, so $\varepsilon$ = "
        f"{fraction(knit.node_epsilon)}. The graph's order is that of the alphabet.",
        **_marks(argument, flawed=True),
    )
    with_z = np.flatnonzero(tags[0] == _Z)
    cluster = [
        *_marks(argument)["highlights"],
        argument.highlight("cluster of z", argument.colour("z"), with_z),
    ]
    argument.show(
        "apart",
        "The picture marks one cluster of the first run. It holds only members, and no outsider.",
        highlights=[cluster[0], replace(cluster[1], label="one cluster")],
    )
    argument.show(
        "tag",
        f"Here $z$ is @{_Z}. In the first run, {len(with_z)} of the {knit.size} members get it as their tag. "
        "They are the members of its cluster.",
        highlights=cluster,
    )
    votes = np.count_nonzero(tags[:, _U] == _Z)
    argument.show(
        "enough",
        f"The chart follows the member @{_U} through all $K = {len(tags)}$ runs. It gets the tag @{_Z} in "
        f"{votes} of them, and needs {len(tags) // 2 + 1}.",
        _tag_chart(argument, tags[:, _U]),
        **_marks(argument, "z", "u"),
    )


def _show_one_run(argument: Argument, run: ScoredRun, tags: Ints, knit: Knit) -> None:
    """Show the first member of ACR's first run, and the exact probabilities of the three conditions."""
    settings = run.settings
    sure = sure_degree(settings)
    first = next(
        event.pivot for event in run.events if isinstance(event, PivotChosen) and event.pivot in MEMBERS
    )
    with_pivot = {"nodes": as_pivot(first), **_marks(argument, "z", "u")}
    argument.show(
        "first", f"Let $u$ be @{_U}. In the first run, the first member $v$ is @{first}.", **with_pivot
    )
    reaches = argument.adjacency | np.eye(settings.n, dtype=bool)
    is_good = reaches[MEMBERS, _U] & reaches[MEMBERS, _Z]
    argument.show(
        "three",
        f"For $v$ = @{first}, condition (c) {'holds' if is_good[first] else 'fails'}. In this run, @{_U} "
        f"gets the tag @{tags[0, _U]}.",
        **with_pivot,
    )
    argument.show(
        "strangers",
        "Condition (c) fails only if $v$ is at the far end of a dotted pair. That is "
        f"{np.count_nonzero(~is_good)} of the {knit.size} members, so it has probability "
        f"{percent(1 - is_good.mean())}.",
        **_marks(argument, "z", "u", flawed=True),
    )
    argument.show("large", f"Here $N - 1 = {knit.size - 1}$ and $9D = {9 * sure:.1f}$.", **_marks(argument))
    late = miss_chance(settings.n, knit.size, round_limit(settings))
    argument.show(
        "late",
        f"Here $R = {round_limit(settings)}$, and there are {settings.n - knit.size} outsiders. So the stop "
        f"comes first with probability {percent(late)}.",
        **with_pivot,
    )
    degree = argument.graph.degrees()[first]
    argument.show(
        "miss",
        f"Here $v$ has {degree} neighbours. As the first pivot, it misses with probability "
        f"{percent(first_miss_chances(settings)[degree])}.",
        **with_pivot,
    )
    measured = np.mean(tags[:, _U] == _Z)
    bars = [
        ("In these runs", measured, argument.colour("z")),
        ("Proved, at least", 0.799, RED),
        ("A majority", 0.5, MUTED),
    ]
    argument.show(
        "likely",
        f"The member @{_U} gets the tag $z$ in {percent(measured)} of these {len(tags)} runs. With so few "
        "runs, that share can lie on either side of the true probability.",
        amounts("Share of runs with the tag z", bars, "{:.1%}".format),
        **_marks(argument, "z", "u"),
    )


def _show_majority(argument: Argument, run: ScoredRun, tags: Ints) -> None:
    """Show the majorities of all members, and ACR's output."""
    repetitions = len(tags)
    n = argument.graph.n
    argument.show(
        "majority",
        f"With $K = {repetitions}$, a member loses its majority with probability at most "
        f"{math.exp(-repetitions / 6):.2%}. Here @{_U} gets the tag $z$ in "
        f"{np.count_nonzero(tags[:, _U] == _Z)} runs.",
        _tag_chart(argument, tags[:, _U]),
        **_marks(argument, "z", "u"),
    )
    argument.show(
        "disjoint",
        f"This graph has one such set, with {len(MEMBERS)} of its {n} nodes. The two ends of each dotted "
        "pair share neighbours.",
        **_marks(argument, flawed=True),
    )
    nearest, distance = nearest_cluster(run.labels, MEMBERS)
    outcome = "recovers $C$ exactly" if distance == 0 else "is unlucky, and does not recover $C$"
    argument.show(
        "theorem",
        f"With this seed, ACR {outcome}. It asks {run.queries:,} queries about {pair_count(n)} pairs, since "
        "its runs repeat them. On so small a graph, voting saves no queries.",
        highlights=[argument.highlight("a cluster of ACR's output", argument.colour("z"), nearest)],
    )


def votes_argument(seed: int) -> Argument:
    """Build the proof with its example."""
    argument = Argument("votes", PLANTING.graph, _places())
    graph = argument.graph
    run = ScoredRun(graph, ACR.settings(graph.n, alpha=ALPHA, seed=seed))
    tags = np.array([event.tags for event in run.events if isinstance(event, RunTagged)])
    knit = Knit.of(graph, MEMBERS)
    argument.show(
        0,
        rf"Here $n = {graph.n}$ and $\alpha = {ALPHA}$, so $C$ needs more than "
        rf"{10 * graph.n ** (1 - ALPHA):.1f} members. It has {knit.size}. With $\delta = {FAILURE_CHANCE}$, "
        f"the theorem says that $K = {len(tags)}$ runs recover it with probability at least "
        f"{1 - FAILURE_CHANCE:.0%}.",
        **_marks(argument),
    )
    show_acc_round(argument, 1, ACC.settings(graph.n, alpha=ALPHA, seed=seed), _Z)
    _show_tags(argument, tags, knit)
    _show_one_run(argument, run, tags, knit)
    _show_majority(argument, run, tags)
    return argument
