"""Exhibits about one set of nodes C: how knit it is, and how near one run of ACC or ACR comes to it.

`knit.py` defines "knit", ε and the nearest cluster Ĉ.
"""

import numpy as np
import pandas as pd

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.curves import bars, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.figures.graph_figure import plotly_text
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import PURPLE, RED
from cclust_viz.runs.run import ScoredRun
from cclust_viz.topics.recovery.knit import MOST_EXACT_EPSILON, Knit, difference_bound, nearest_cluster
from cclust_viz.topics.recovery.picture import Picture
from cclust_viz.words import amount, counted, named

_MOST_TICKS = 30


def written_epsilon(epsilon: float) -> str:
    """Write a value of ε for a sentence, usually with three significant digits.

    If three digits would round it onto a limit that it is compared with (0.1 or 1), it gets seven.
    """
    if epsilon >= 100:
        return amount(epsilon)
    rounded = f"{epsilon:.3g}"
    if float(rounded) in (MOST_EXACT_EPSILON, 1):
        return f"{epsilon:.7g}"
    return rounded


def why_no_bound(knit: Knit) -> str:
    """Say why ACC's bound does not cover a set that is not knit."""
    if knit.size == 1:
        return "C is a single node that is similar to outsiders, so the bound says nothing about it."
    return "C is not knit for any ε below 1, so the bound says nothing about it."


def _worst_member(picture: Picture, knit: Knit) -> str:
    """Name the member of C that is dissimilar to the most other members."""
    return named(picture.graph.nodes, picture.members[[knit.strangers.argmax()]])


def _words_as_a_whole(knit: Knit) -> tuple[str, list[str]]:
    """Return the headline and the paragraphs for the poster's ε, which measures C as a whole."""
    if knit.is_knit:
        strongly = "" if knit.leaving else "strongly "
        headline = f"The set C is {strongly}(1−ε)-knit, with ε = {written_epsilon(knit.epsilon)}."
    else:
        headline = f"The set C is not knit at all: it needs ε = {written_epsilon(knit.epsilon)}."
    meaning = "A small ε means a nearly perfect cluster: similar inside, and dissimilar to the rest."
    counts = (
        f"As a whole: C misses {knit.missing:,} of its {counted(pair_count(knit.size), 'pair')}, "
        f"and {counted(knit.leaving, 'similar pair leaves', 'similar pairs leave')} it. "
        "The flaw ε is the larger count as a share of its pairs; “strongly” means that none leaves."
    )
    return headline, [meaning, counts]


def _words_node_by_node(picture: Picture, knit: Knit) -> tuple[str, list[str]]:
    """Return the headline and the paragraphs for the ε of the worst member of C."""
    headline = f"Node by node, the set C has ε = {written_epsilon(knit.node_epsilon)}."
    meaning = "This ε is the largest share of the other members that any one member misses."
    counts = "The guarantee of exact recovery needs every member to be knit. "
    if knit.missing:
        counts += (
            f"Here the worst member, {_worst_member(picture, knit)}, "
            f"misses {knit.strangers.max():,} of the other {knit.size - 1:,}."
        )
    else:
        counts += "Here no member misses another."
    if knit.leaving:
        members_are = counted(int(np.count_nonzero(knit.outsiders)), "member is", "members are")
        counts += f" It is not strongly knit: {members_are} similar to outsiders."
    return headline, [meaning, counts]


def knit_exhibit(picture: Picture, node_by_node: bool = False) -> Exhibit:
    """Draw the flaws of C, and state its ε as a whole or node by node."""
    note = "Point at a node for its name."
    if not len(picture.members):
        return Exhibit("C is empty. Choose some nodes to see how knit they are.", [], note, *picture.flaws())
    knit = Knit.of(picture.graph, picture.members)
    if knit.size == 1:
        headline = "C is a single node, which has ε = 0."
        paragraphs = [f"It has no pairs to miss. Similar pairs that leave it: {knit.leaving:,}."]
    elif node_by_node:
        headline, paragraphs = _words_node_by_node(picture, knit)
    else:
        headline, paragraphs = _words_as_a_whole(knit)
    return Exhibit(headline, paragraphs, note, *picture.flaws())


def members_exhibit(graph: Graph, members: Ints) -> Exhibit:
    """Draw a bar for each member of C, with the members that it misses and the outsiders similar to it."""
    knit = Knit.of(graph, members)
    names = [graph.nodes[node] for node in members.tolist()]
    hover = {"hovertext": [plotly_text(name, 80) for name in names], "hoverinfo": "text+y"}
    missed = bars("members it misses", PURPLE, "/", y=knit.strangers.tolist(), **hover)
    outsiders = bars("similar outsiders", RED, "", y=knit.outsiders.tolist(), **hover)

    tick_names = names if len(names) <= _MOST_TICKS else []
    has_long_names = any(len(name) > 2 for name in tick_names)
    x_axis = {
        "title": "Member of C",
        "tickvals": list(range(len(tick_names))),
        "ticktext": [plotly_text(name, 9) for name in tick_names],
        "tickangle": -45 if has_long_names else None,
        "ticklabeloverflow": "allow",
    }
    tallest = max((knit.strangers + knit.outsiders).max(), 1)
    y_axis = {"range": [0, 1.05 * tallest], "dtick": 1 if tallest < 5 else None}
    figure = plot([missed, outsiders], x_axis, y_axis, barmode="stack")
    table = pd.DataFrame({"node": names, "missed": knit.strangers, "outsiders": knit.outsiders})
    description = "For each member of C, the members that it misses and the outsiders similar to it."
    return Exhibit(description, [], "", figure, table)


def _difference_words(graph: Graph, members: Ints, nearest: Ints) -> str:
    """Say which members of C the cluster Ĉ lacks, and which other nodes it takes in."""
    lacking = np.setdiff1d(members, nearest)
    extra = np.setdiff1d(nearest, members)
    faults = []
    if len(lacking):
        faults.append(f"lacks {named(graph.nodes, lacking)}")
    if len(extra):
        faults.append(f"takes in {named(graph.nodes, extra)}")
    if not faults:
        return "Ĉ is exactly C."
    return f"Ĉ {', and '.join(faults)}."


def _bound_words(knit: Knit, n: int, alpha: float) -> str:
    """State ACC's bound on the mean difference from C, or say why there is no bound."""
    if not knit.is_knit:
        return why_no_bound(knit)
    bound = difference_bound(n, alpha, knit.size, knit.epsilon)
    if bound >= knit.size:
        remark = "That is no less than the size of C, so it says little here."
    else:
        remark = "One run may exceed that."
    return (
        f"C has ε = {written_epsilon(knit.epsilon)}, "
        f"so the bound on the mean difference over many runs is {amount(bound)}. {remark}"
    )


def nearest_exhibit(picture: Picture, settings: Settings) -> Exhibit:
    """Run ACC once, and draw how its nearest cluster differs from C."""
    graph = picture.graph
    members = picture.members
    run = ScoredRun(graph, settings)
    knit = Knit.of(graph, members)
    nearest, difference = nearest_cluster(run.labels, members)
    headline = f"ACC's nearest cluster differs from C in {counted(difference, 'node')}."
    sizes = (
        f"ACC asked {counted(run.queries, 'query')}. Of its clusters, Ĉ is the one nearest to the set C. "
        f"C has {counted(knit.size, 'node')}, and Ĉ has {len(nearest):,}."
    )
    faults = (
        f"{_difference_words(graph, members, nearest)} "
        "The difference, |C △ Ĉ|, counts the nodes that are in only one of the two."
    )
    paragraphs = [sizes, faults, _bound_words(knit, graph.n, run.alpha)]
    return Exhibit(headline, paragraphs, "Change the seed for another run.", *picture.difference(nearest))


def _attack_words(picture: Picture, knit: Knit) -> str:
    """Say what the adversary that isolates members has done to C."""
    isolated = picture.members[knit.strangers == knit.size - 1]
    if len(isolated):
        return (
            f"The adversary cuts {named(picture.graph.nodes, isolated)} off. "
            "No answer links such a member to C, so no algorithm can place it."
        )
    # One member is in |C| − 1 of the |C|(|C| − 1)/2 pairs.
    price = f"Cutting a member off takes ε of 2/|C| = {written_epsilon(2 / knit.size)}."
    if knit.missing:
        victim = _worst_member(picture, knit)
        return f"The adversary cuts {victim} from {knit.missing:,} of the other {knit.size - 1:,}. {price}"
    return f"The adversary cuts no pair. {price}"


def defeat_exhibit(picture: Picture, settings: Settings) -> Exhibit:
    """Run ACR once against the adversary that isolates members, and draw whether it recovers C."""
    knit = Knit.of(picture.graph, picture.members)
    run = ScoredRun(picture.graph, settings)
    nearest, difference = nearest_cluster(run.labels, picture.members)
    outcome = f"leaves cluster C off by {counted(difference, 'node')}" if difference else "recovers cluster C"
    headline = f"In this trial, ACR with {counted(settings.repetitions, 'vote')} {outcome}."
    paragraph = (
        f"{_attack_words(picture, knit)} "
        f"On the poster, C is strongly knit with ε = {written_epsilon(knit.epsilon)}. "
        f"Node by node, its ε is {written_epsilon(knit.node_epsilon)}. Ĉ is ACR's cluster nearest to C."
    )
    return Exhibit(headline, [paragraph], "", *picture.difference(nearest))
