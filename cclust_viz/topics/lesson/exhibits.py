"""The pictures that are the lesson's own."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.userm import all_clusterings
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.curves import guide, mean_trace, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.citations import citations
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.graphs.records import words
from cclust_viz.palette import MUTED
from cclust_viz.runs.cost import cost, mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.scene import Scene, make_scene
from cclust_viz.story.steps import Lane, Step
from cclust_viz.words import amount, counted, percent

EXERCISES = {
    "group": ["Lion–Tiger", "Lion–Cat", "Tiger–Cat", "Cat–Dog", "Dog–Wolf", "Wolf–Fox", "Dog–Fox", "Cat–Fox"],
    "triangle": ["Cat–Dog", "Dog–Wolf"],
}
_SECONDS_A_QUESTION = 10
_NODE_COUNTS = range(200, 2001, 200)


def _reckoning(wrong: dict[str, Ints], least: int) -> str:
    cut, joined = len(wrong["cut"]), len(wrong["joined"])
    apart = counted(cut, "similar pair is", "similar pairs are") + " apart"
    together = counted(joined, "dissimilar pair is", "dissimilar pairs are") + " together"
    faults = ", and ".join([apart] * bool(cut) + [together] * bool(joined))
    verdict = "No grouping does better." if cut + joined == least else "Can you do better?"
    return f"{faults}: the cost is {cut + joined}. {verdict}"


def exercise(name: str) -> Scene:
    """For assets/lesson/grouping.js: a step for each grouping that the student can make."""
    pairs = [pair.split("–") for pair in EXERCISES[name]]
    names = sorted({animal for pair in pairs for animal in pair})
    graph = EdgeGraph(len(names), [[names.index(animal) for animal in pair] for pair in pairs], names)
    groupings = all_clusterings(graph.n)
    least = min(cost(graph, np.array(labels)) for labels in groupings)
    marks = (mistakes(graph.adjacency(), np.array(labels)) for labels in groupings)
    steps = [
        Step(_reckoning(wrong, least), "clusters", {}, wrong, index) for index, wrong in enumerate(marks)
    ]
    # All alone is where the student starts: the graph as it is, before any mistake is pointed out.
    steps[-1] = replace(steps[-1], picture="graph", pairs={}, nodes={"similar": np.arange(graph.n)})
    return make_scene(graph, [Lane("your grouping", [], steps, groupings)])


def lookalikes() -> tuple[list[str], str]:
    """Two citations of different papers whose words overlap enough to count as similar, and what to say."""
    graph, everything = citations(4, 0), int(GALLERY["citations"].parameters[0].high)
    assert graph.records
    assert graph.records.truth
    papers = graph.records.truth
    pair = next((u, v) for u, v in graph.edges.tolist() if papers[u] != papers[v])
    texts = [graph.records.texts[node] for node in pair]
    first, second = map(words, texts)
    return texts, (
        "They cite different papers, though they share "
        f"{percent(len(first & second) / len(first | second))} of their words. This collection has "
        f"{everything:,} citations, and so {pair_count(everything):,} pairs."
    )


def price_of_questions(cluster_size: int) -> Exhibit:
    """KwikCluster on equal, clean clusters. There every seed asks the same number, so one run is the mean."""
    graphs = [cliques([cluster_size] * round(n / cluster_size)) for n in _NODE_COUNTS]
    nodes, pairs = [graph.n for graph in graphs], [pair_count(graph.n) for graph in graphs]
    asked = [ScoredRun(graph, KWIKCLUSTER.settings(graph.n)).queries for graph in graphs]
    sentence = (
        f"On {nodes[-1]:,} nodes in clusters of {cluster_size}, KwikCluster asks {asked[-1]:,} queries, "
        f"{percent(asked[-1] / pairs[-1])} of all pairs. At {_SECONDS_A_QUESTION} seconds each, that is "
        f"{amount(asked[-1] * _SECONDS_A_QUESTION / 3600)} hours of work."
    )
    hover = [f"{n:,} nodes: {count:,} queries" for n, count in zip(nodes, asked, strict=True)]
    curve = mean_trace("KwikCluster's queries", KWIKCLUSTER.mark, nodes, asked, hover, 11)
    up = {"title": "Queries", "tickformat": ",", "rangemode": "tozero"}
    figure = plot([guide("All pairs", MUTED, nodes, pairs), curve], {"title": "Nodes n"}, up)
    table = pd.DataFrame({"n": nodes, "pairs": pairs, "kwikcluster_queries": asked})
    return Exhibit(sentence, [], "", figure, table)
