"""The steps that the player shows. A *lane* holds the steps of one run, and a *story* builds a lane."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from cclust_viz.algorithms import events as ev
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import Bools, Ints, pair_count
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import Trace

MAX_PLAYER_NODES = 2000


@dataclass(frozen=True)
class Prediction:
    """What predict mode asks before a step. `answer` indexes `options`."""

    prompt: str
    options: list[str]
    answer: int
    odds: str
    nodes: list[int] | None = None  # Those that the options name, if they have records to show.


@dataclass(frozen=True)
class Highlight:
    """Nodes and pairs that a proof's picture shows in one colour, with their entry in the legend.

    The `edges` are drawn as solid lines, and the `dissimilar` pairs as dotted ones. `triangles` are shaded.
    """

    label: str
    colour: str
    nodes: list[int]
    edges: list[list[int]]
    dissimilar: list[list[int]]
    triangles: list[list[int]]


@dataclass(frozen=True, eq=False)
class Step:
    """`picture` is the residual graph beside the clusters that have left it, the whole graph at rest, the
    clusters spread out, or the piles of tags from the lane's first `round` runs. A step of a proof
    may also have no graph, but only its `charts`.

    Marks on `nodes`: pivot; similar (answered + to it); alone (given up by the stop); placed (the
    cluster that leaves now, where no pivot leads it); gone (it has left, in a proof's picture).
    Marks on `pairs`: plus and minus (answered now); earlier_plus and earlier_minus (still in view);
    cut and joined (mistakes, led by the node that left first); leader (a node and its leading tag).
    """

    sentence: str
    picture: Literal["residual", "graph", "clusters", "votes", "charts"]
    nodes: dict[str, Ints] = field(default_factory=dict)
    pairs: dict[str, Ints] = field(default_factory=dict)
    grouping: int = 0  # Which of the lane's groupings applies.
    placed: int = 0  # Clusters with a lower label are finished.
    lines: tuple[int, ...] = ()  # Of the pseudocode, lit.
    queries: int = 0  # So far.
    round: int = 0  # The timeline has a mark wherever this grows.
    cost: int | None = None  # So far; None while there is no clustering to score.
    blame: list[int] | None = None  # The cost by cause.
    cause: int | None = None  # Of the mistakes marked, if this is the step that settles them.
    banner: str = ""  # Shown over the picture: why a run stops.
    question: Prediction | None = None
    notes: list[str] | None = None  # Shown above the records.
    advice: list[str] | None = None  # Paragraphs shown with the result, in place of the pseudocode.
    # Only the steps of a proof have the rest.
    highlights: list[Highlight] | None = None
    captions: list[tuple[int, int, str]] | None = None  # Written on pairs.
    labels: list[tuple[int, str]] | None = None  # Written beside nodes.
    charts: list[str] | None = None  # The JSON of Plotly figures, which stand beside the graph.
    example: str | None = None  # The sentence as HTML.


@dataclass(frozen=True)
class Lane:
    """One algorithm's run."""

    title: str
    pseudocode: list[str]
    steps: list[Step]
    groupings: list[list[int]]  # Each gives every node a cluster label, counted from 0.
    query_limit: tuple[float, str] = (0, "")  # Such as (204, "bound").
    tags: list[list[int]] = field(default_factory=list)  # For each run that votes, every node's tag.
    round_name: str = "round"
    causes: list[int] = field(default_factory=list)  # Those worth showing.
    first_line: int = 0  # If the pseudocode is a user's source: the number of its first line.


def answer_marks(us: Ints, vs: Ints, answers: Bools) -> dict[str, Ints]:
    """Return the pairs (us[i], vs[i]) as a step's marks, split into + and − answers."""
    pairs = np.column_stack([us, vs])
    return {"plus": pairs[answers], "minus": pairs[~answers]}


def check_playable(graph: Graph) -> None:
    """Raise an InputError if the graph is too large for the player."""
    if graph.n > MAX_PLAYER_NODES:
        raise InputError(
            f"The player shows up to {MAX_PLAYER_NODES:,} nodes, and this graph has {graph.n:,}. "
            "The Trade-off page charts larger graphs, and “cclust-viz run” clusters them without pictures."
        )


class Story:
    """The builder of a lane from a run's events. There is a subclass for each kind of run."""

    round_name = "round"

    def __init__(self, graph: Graph, settings: Settings) -> None:
        check_playable(graph)
        self.graph = graph
        self.settings = settings
        self.adjacency = graph.adjacency()
        self.code = settings.algorithm.pseudocode(settings)
        self.events: list[ev.Event] = []
        self.steps: list[Step] = []
        self.other_groupings: list[list[int]] = []  # Numbered from 1, after the result.
        self.tags: list[list[int]] = []
        self.queries = 0
        self.round = 0
        self.placed = 0

    def follow(self, event: ev.Event) -> None:
        """Take note of the run's next event."""
        self.events.append(event)

    def tell(self, run: Any) -> None:
        """Add the steps, once the run has finished."""
        raise NotImplementedError

    def causes(self) -> list[int]:
        """Return the causes of mistakes that the player should list."""
        return []

    def add(self, sentence: str, picture: Any, *lines: str, **shown: Any) -> None:
        """Add a step that highlights the named lines of pseudocode. `shown` sets other fields of the step."""
        lit = tuple(index for index, name in enumerate(self.code) if name in lines)
        state = {"lines": lit, "queries": self.queries, "round": self.round, "placed": self.placed}
        self.steps.append(Step(sentence, picture, **{**state, **shown}))

    def lane(self, run: Trace) -> Lane:
        """Add the steps of the finished run, and return them as a lane."""
        self.tell(run)
        settings = run.settings
        groupings = [run.labels.tolist(), *self.other_groupings]
        limit = settings.query_bound, settings.algorithm.query_bound_name
        if settings.budget is not None and settings.budget <= settings.query_bound:
            limit = settings.budget, "budget"
        elif math.isinf(settings.query_bound):
            limit = pair_count(settings.n), "all pairs"
        lines = list(self.code.values())
        lane = Lane(
            settings.title, lines, self.steps, groupings, limit, self.tags, self.round_name, self.causes()
        )
        return replace(lane, first_line=int(next(iter(self.code)))) if settings.algorithm.is_own else lane
