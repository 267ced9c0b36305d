"""Exhibits about one set of nodes C: how knit it is, and how near one run of ACC or ACR comes to it.

`knit.py` defines "knit", ε and the nearest cluster Ĉ.
"""

import numpy as np
import pandas as pd

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.acr import ACR
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.curves import bars, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.figures.graph_figure import plotly_text
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import PURPLE, RED
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.names import spelled_out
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
        return "C is a single node that is similar to nodes outside C, so the bound says nothing about it."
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
        headline = (
            f"The set C is not knit at all, because its ε = {written_epsilon(knit.epsilon)} is not below 1."
        )
    meaning = (
        "“Knit” with a small ε means that C is nearly a perfect cluster: "
        "its nodes are similar to each other, and dissimilar to the rest."
    )
    verb = "is" if knit.missing == 1 else "are"
    counts = (
        f"Inside C, {knit.missing:,} of the {counted(pair_count(knit.size), 'pair')} "
        f"{verb} dissimilar (“missing”), "
        f"and {counted(knit.leaving, 'similar pair leaves', 'similar pairs leave')} C. "
        "ε is the larger of these two counts, divided by the number of pairs inside C. "
        "“Strongly” means that no similar pair leaves C."
    )
    return headline, [meaning, counts]


def _words_node_by_node(picture: Picture, knit: Knit) -> tuple[str, list[str]]:
    """Return the headline and the paragraphs for the ε of the worst member of C."""
    headline = f"Node by node, the set C has ε = {written_epsilon(knit.node_epsilon)}."
    meaning = (
        "For each member of C, take the share of the other members that are dissimilar to it. "
        "This ε is the largest such share."
    )
    counts = "The guarantee of exact recovery needs this ε to be small. "
    if knit.missing:
        counts += (
            f"Here the worst member, {_worst_member(picture, knit)}, "
            f"is dissimilar to {knit.strangers.max():,} of the {counted(knit.size - 1, 'other member')}."
        )
    else:
        counts += "Here all members are similar to each other."
    if knit.leaving:
        members_are = counted(int(np.count_nonzero(knit.outsiders)), "member is", "members are")
        counts += f" C is not strongly knit, because {members_are} similar to nodes outside C."
    return headline, [meaning, counts]


def knit_exhibit(picture: Picture, node_by_node: bool = False) -> Exhibit:
    """Draw the flaws of C, and state its ε as a whole or node by node."""
    note = "Point at a node to see its name."
    if not len(picture.members):
        return Exhibit("C is empty. Choose some nodes to see how knit they are.", [], note, *picture.flaws())
    knit = Knit.of(picture.graph, picture.members)
    if knit.size == 1:
        headline = "C is a single node, which has ε = 0."
        paragraphs = [
            f"C has no pairs inside it. Its node is similar to {counted(knit.leaving, 'other node')}."
        ]
    elif node_by_node:
        headline, paragraphs = _words_node_by_node(picture, knit)
    else:
        headline, paragraphs = _words_as_a_whole(knit)
    return Exhibit(headline, paragraphs, note, *picture.flaws())


def members_exhibit(graph: Graph, members: Ints) -> Exhibit:
    """Draw a bar for each member of C, with its dissimilar members and its similar outsiders."""
    knit = Knit.of(graph, members)
    names = [graph.nodes[node] for node in members.tolist()]
    hover = {"hovertext": [plotly_text(name, 80) for name in names], "hoverinfo": "text+y"}
    missed = bars("dissimilar members", PURPLE, "/", y=knit.strangers.tolist(), **hover)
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
    description = "Each bar is a member of C, and counts its dissimilar members and its similar outsiders."
    return Exhibit(description, [], "", figure, table)


def _difference_words(graph: Graph, members: Ints, nearest: Ints) -> str:
    """Say which members of C the cluster Ĉ lacks, and which other nodes it takes in."""
    lacking = np.setdiff1d(members, nearest)
    extra = np.setdiff1d(nearest, members)
    faults = []
    if len(lacking):
        faults.append(f"lacks {named(graph.nodes, lacking)}")
    if len(extra):
        faults.append(f"also holds {named(graph.nodes, extra)}")
    if not faults:
        return "Ĉ is exactly C."
    return f"Ĉ {', and '.join(faults)}."


def _bound_words(knit: Knit, n: int, alpha: float) -> str:
    """State ACC's bound on the mean difference from C, or say why there is no bound."""
    if not knit.is_knit:
        return why_no_bound(knit)
    bound = difference_bound(n, alpha, knit.size, knit.epsilon)
    if bound >= knit.size:
        remark = "This bound is at least the size of C, so it says little here."
    else:
        remark = "A single run may exceed this bound."
    return (
        f"C has ε = {written_epsilon(knit.epsilon)}, which measures how far C is from a perfect cluster. "
        f"So the bound on the expected difference is {amount(bound)}. {remark}"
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
        f"{spelled_out(ACC)} asked {counted(run.queries, 'query')}. "
        "Of its clusters, Ĉ is the one nearest to the set C. "
        f"C has {counted(knit.size, 'node')}, and Ĉ has {len(nearest):,}."
    )
    faults = (
        f"{_difference_words(graph, members, nearest)} "
        "The difference, |C △ Ĉ|, counts the nodes that are in only one of the two sets."
    )
    paragraphs = [sizes, faults, _bound_words(knit, graph.n, run.alpha)]
    return Exhibit(
        headline, paragraphs, "This is one run. Each seed gives its own.", *picture.difference(nearest)
    )


def _attack_words(picture: Picture, knit: Knit) -> str:
    """Say what the adversary that isolates members has done to C."""
    isolated = picture.members[knit.strangers == knit.size - 1]
    if len(isolated):
        return (
            f"The adversary cuts {named(picture.graph.nodes, isolated)} off from C. "
            "No answer links such a node to C, so no algorithm can place it."
        )
    # One member is in |C| − 1 of the |C|(|C| − 1)/2 pairs.
    price = f"To cut a member off, it needs a corrupted share of 2/|C| = {written_epsilon(2 / knit.size)}."
    if knit.missing:
        victim = _worst_member(picture, knit)
        others = counted(knit.size - 1, "other member")
        return f"The adversary cuts {victim} from {knit.missing:,} of the {others}. {price}"
    return f"The adversary cuts no pair. {price}"


def defeat_exhibit(picture: Picture, settings: Settings) -> Exhibit:
    """Run ACR once against the adversary that isolates members, and draw whether it recovers C."""
    knit = Knit.of(picture.graph, picture.members)
    run = ScoredRun(picture.graph, settings)
    nearest, difference = nearest_cluster(run.labels, picture.members)
    if difference:
        headline = f"In this trial, ACR's nearest cluster differs from C in {counted(difference, 'node')}."
    else:
        headline = "In this trial, ACR recovers the cluster C exactly."
    paragraph = (
        f"{_attack_words(picture, knit)} "
        f"As a whole, C is strongly knit with ε = {written_epsilon(knit.epsilon)}. "
        f"Node by node, its ε is {written_epsilon(knit.node_epsilon)}."
    )
    note = (
        f"{spelled_out(ACR)} lets {counted(settings.repetitions, 'run')} of {spelled_out(ACC)} vote. "
        "Ĉ is its cluster nearest to C. As a whole, ε is the share of C's pairs that are cut. "
        "This is the definition on the authors' poster. "
        "Node by node, ε is the largest share of one member's pairs that are cut."
    )
    return Exhibit(headline, [paragraph], note, *picture.difference(nearest))
