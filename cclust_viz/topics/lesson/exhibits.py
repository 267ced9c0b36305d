"""The lesson's text, and the pictures that are its own."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pandas as pd
import plotly.graph_objects as go

from cclust_viz.arrays import pair_count
from cclust_viz.graphs.generators import cliques
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.palette import ALGORITHM_MARKS, MUTED
from cclust_viz.runs.optimum import quick_bracket
from cclust_viz.runs.run import run
from cclust_viz.story.scene import Lane, Step, make_scene
from cclust_viz.words import amount, percent

EXERCISES = {
    "group": ["Lion–Tiger", "Lion–Cat", "Tiger–Cat", "Cat–Dog", "Dog–Wolf", "Wolf–Fox", "Dog–Fox", "Cat–Fox"],
    "triangle": ["Cat–Dog", "Dog–Wolf"],
}
_SECONDS_A_QUESTION = 10
_NODE_COUNTS = range(200, 2001, 200)


@dataclass(frozen=True)
class Section:
    tab: str
    title: str
    text: str
    link: str
    page: str
    address: dict[str, str] = field(default_factory=dict)


@cache
def sections() -> dict[str, Section]:
    content = tomllib.loads(Path(__file__).with_name("lesson.toml").read_text(encoding="utf-8"))
    return {name: Section(**section) for name, section in content.items()}


def neighbours(name: str) -> tuple[str | None, str | None]:
    """The sections before and after this one."""
    names = [None, *sections(), None]
    return names[names.index(name) - 1], names[names.index(name) + 1]


@cache
def exercise(name: str) -> dict[str, object]:
    """For assets/grouping.js: a scene whose grouping the student changes, and the cost to reach."""
    pairs = [pair.split("–") for pair in EXERCISES[name]]
    names = sorted({animal for pair in pairs for animal in pair})
    graph = EdgeGraph(len(names), [[names.index(animal) for animal in pair] for pair in pairs], names)
    lane = Lane("your grouping", [], [Step("", (), spread=True)], [list(range(graph.n))], (0, ""))
    return {"scene": make_scene(graph, [lane]).to_json(), "optimum": quick_bracket(graph).upper}


def price_of_questions(cluster_size: int) -> tuple[str, go.Figure, pd.DataFrame]:
    """KwikCluster on equal, clean clusters. There every seed asks the same number, so one run is the mean."""
    graphs = [cliques([cluster_size] * round(n / cluster_size)) for n in _NODE_COUNTS]
    nodes, pairs = [graph.n for graph in graphs], [pair_count(graph.n) for graph in graphs]
    asked = [run(graph, "kwikcluster").queries for graph in graphs]
    hours = asked[-1] * _SECONDS_A_QUESTION / 3600
    sentence = (
        f"On {nodes[-1]:,} nodes in clusters of {cluster_size}, KwikCluster asks {asked[-1]:,} questions, "
        f"{percent(asked[-1] / pairs[-1])} of all pairs. At {_SECONDS_A_QUESTION} seconds each, that is "
        f"{amount(hours)} hours of work."
    )
    mark = ALGORITHM_MARKS["kwikcluster"]
    traces = [
        go.Scatter(x=nodes, y=pairs, name="All pairs", mode="lines", line={"color": MUTED, "dash": "dash"}),
        go.Scatter(
            x=nodes,
            y=asked,
            name="KwikCluster's queries",
            line={"color": mark.colour, "width": 4},
            marker={"symbol": mark.symbol, "size": 11},
        ),
    ]
    layout = {
        "xaxis": {"title": {"text": "Nodes n"}},
        "yaxis": {"title": {"text": "Queries"}, "tickformat": ",", "rangemode": "tozero"},
    }
    table = pd.DataFrame({"n": nodes, "pairs": pairs, "kwikcluster_queries": asked})
    return sentence, go.Figure(traces, layout), table
