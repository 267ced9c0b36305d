"""The exercises and charts that only the lesson uses."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.arrays import Ints, pair_count
from cclust_viz.figures.curves import guide, mean_trace, plot
from cclust_viz.figures.exhibit import Exhibit
from cclust_viz.graphs.citations import citations
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.graphs.records import words
from cclust_viz.mathematics.clusterings import all_clusterings
from cclust_viz.palette import MUTED
from cclust_viz.runs.cost import cost, mistakes
from cclust_viz.runs.run import ScoredRun
from cclust_viz.story.scene import Scene, make_scene
from cclust_viz.story.steps import Lane, Step
from cclust_viz.words import amount, counted, percent

# Each exercise is a small graph, given by its similar pairs.
EXERCISES = {
    "group": ["Lion–Tiger", "Lion–Cat", "Tiger–Cat", "Cat–Dog", "Dog–Wolf", "Wolf–Fox", "Dog–Fox", "Cat–Fox"],
    "triangle": ["Cat–Dog", "Dog–Wolf"],
}
_SECONDS_PER_QUERY = 10
_SECONDS_PER_HOUR = 3600
_NODE_COUNTS = range(200, 2001, 200)


def _feedback(wrong_pairs: dict[str, Ints], least_cost: int) -> str:
    """Tell the student the mistakes and the cost of a grouping, and whether a better grouping exists."""
    cut = len(wrong_pairs["cut"])
    joined = len(wrong_pairs["joined"])
    faults = []
    if cut:
        faults.append(counted(cut, "similar pair is", "similar pairs are") + " apart")
    if joined:
        faults.append(counted(joined, "dissimilar pair is", "dissimilar pairs are") + " together")
    verdict = "No grouping does better." if cut + joined == least_cost else "Can you do better?"
    return f"{', and '.join(faults)}: the cost is {cut + joined}. {verdict}"


def exercise(name: str) -> Scene:
    """Build the scene of a grouping exercise, with one step for every grouping that the student can make.

    assets/lesson/grouping.js shows the step that matches the student's grouping.
    """
    pairs = [pair.split("–") for pair in EXERCISES[name]]
    animals = sorted({animal for pair in pairs for animal in pair})
    edges = [[animals.index(animal) for animal in pair] for pair in pairs]
    graph = EdgeGraph(len(animals), edges, animals)
    groupings = all_clusterings(graph.n)
    least_cost = min(cost(graph, np.array(labels)) for labels in groupings)
    steps = []
    for index, labels in enumerate(groupings):
        wrong_pairs = mistakes(graph.adjacency(), np.array(labels))
        steps.append(Step(_feedback(wrong_pairs, least_cost), "clusters", {}, wrong_pairs, index))
    # The last grouping leaves every node alone. The student starts there, so it marks no mistakes yet.
    steps[-1] = replace(steps[-1], picture="graph", pairs={}, nodes={"similar": np.arange(graph.n)})
    return make_scene(graph, [Lane("your grouping", [], steps, groupings)])


def lookalikes() -> tuple[list[str], str]:
    """Return two citations of different papers that count as similar, and the sentences that explain them."""
    graph = citations(4, 0)
    assert graph.records
    assert graph.records.truth
    papers = graph.records.truth
    pair = next((u, v) for u, v in graph.edges.tolist() if papers[u] != papers[v])
    texts = [graph.records.texts[node] for node in pair]
    first_words, second_words = map(words, texts)
    overlap = len(first_words & second_words) / len(first_words | second_words)
    collection_size = int(GALLERY["citations"].parameters[0].high)
    explanation = (
        f"They cite different papers, though they share {percent(overlap)} of their words. "
        f"This collection has {collection_size:,} citations, and so {pair_count(collection_size):,} pairs."
    )
    return texts, explanation


def price_of_queries(cluster_size: int) -> Exhibit:
    """Chart KwikCluster's queries against the number of nodes, on disjoint cliques of one size.

    On such a graph every seed asks the same number of queries, so one run gives the mean.
    """
    graphs = [cliques([cluster_size] * round(n / cluster_size)) for n in _NODE_COUNTS]
    nodes = [graph.n for graph in graphs]
    pairs = [pair_count(graph.n) for graph in graphs]
    queries = [ScoredRun(graph, KWIKCLUSTER.settings(graph.n)).queries for graph in graphs]
    hours = queries[-1] * _SECONDS_PER_QUERY / _SECONDS_PER_HOUR
    headline = (
        f"On {nodes[-1]:,} nodes in clusters of size {cluster_size}, KwikCluster asks {queries[-1]:,} "
        "queries. "
        f"That is {percent(queries[-1] / pairs[-1])} of all pairs. "
        f"At {_SECONDS_PER_QUERY} seconds for each query, the work takes {amount(hours)} hours."
    )
    hover = [f"{n:,} nodes: {count:,} queries" for n, count in zip(nodes, queries, strict=True)]
    curve = mean_trace("KwikCluster's queries", KWIKCLUSTER.mark, nodes, queries, hover, 11)
    y_axis = {"title": "Queries", "tickformat": ",", "rangemode": "tozero"}
    figure = plot([guide("All pairs", MUTED, nodes, pairs), curve], {"title": "Nodes n"}, y_axis)
    table = pd.DataFrame({"n": nodes, "pairs": pairs, "kwikcluster_queries": queries})
    return Exhibit(headline, [], "", figure, table)
