"""A scene: everything that the player shows, worked out once. assets/scene.js reads it."""

import base64
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cclust_viz.algorithms.events import Asked, RestQueried, SampleQueried
from cclust_viz.arrays import Bools
from cclust_viz.errors import InputError
from cclust_viz.graphs.graph import Graph
from cclust_viz.graphs.records import Records
from cclust_viz.runs.accuracy import Accuracy
from cclust_viz.runs.cost import CAUSES
from cclust_viz.story.record_words import PURPOSE, accuracy_lines, accuracy_sentence

MAX_PLAYER_NODES = 2000


@dataclass(frozen=True)
class Question:
    """What predict mode asks before a step. `answer` indexes `options`."""

    prompt: str
    options: list[str]
    answer: int
    odds: str
    nodes: list[int] | None = None  # Those that the options name, if they have records to show.


@dataclass(frozen=True)
class Step:
    sentence: str
    lines: tuple[int, ...]  # Of the pseudocode, lit.
    queries: int = 0  # So far.
    round: int = 0  # The timeline has a mark wherever this grows.
    cost: int | None = None  # So far; None while there is no clustering to score.
    blame: list[int] | None = None  # The cost by cause.
    grouping: int = 0  # Which of the lane's groupings applies.
    placed: int = 0  # Clusters with a lower label have left the residual graph.
    spread: bool = False  # All clusters fill the picture, with their mistakes.
    pivot: int | None = None
    asked: dict[str, object] | None = None  # This step's questions, from `questions_of`.
    banner: str = ""  # Shown over the picture: why a run stops.
    gives_up: bool = False  # The nodes still in the residual graph become singletons.
    votes: int | None = None  # If set, the picture is the votes of the lane's first so many `tags`.
    question: Question | None = None
    notes: list[str] | None = None  # Shown above the records.


@dataclass(frozen=True)
class Settlement:
    """When a cluster's mistakes were settled, for which cause, and around which pivot."""

    step: int
    cause: int
    pivot: int


@dataclass(frozen=True)
class Lane:
    """One algorithm's run. Pseudocode is indented by two spaces a level, and `^x` is a superscript."""

    title: str
    pseudocode: list[str]
    steps: list[Step]
    groupings: list[list[int]]  # Each gives every node a cluster label, counted from 0.
    query_limit: tuple[int, str]  # Such as (204, "bound").
    settlements: list[Settlement] = field(default_factory=list)  # For each cluster, if there is blame.
    tags: list[list[int]] = field(default_factory=list)  # ACR: for each run, every node's tag.
    round_name: str = "round"


@dataclass(frozen=True)
class Parting:
    frame: int
    sentence: str


@dataclass(frozen=True)
class Scene:
    """`frames[i]` holds each lane's step at the player's step i."""

    title: str
    names: list[str]
    m: int
    positions: list[list[float]]
    adjacency: str
    lanes: list[Lane]
    frames: list[list[int]]
    parting: Parting | None = None
    credit: str = ""
    records: Records | None = None

    def to_json(self) -> str:
        def without_defaults(part: object) -> dict[str, object]:
            return {name: value for name, value in vars(part).items() if value is not None and value != ""}

        content = {**without_defaults(self), "causes": CAUSES, "explanations": MISTAKE_EXPLANATIONS}
        return json.dumps(content, default=without_defaults, separators=(",", ":"))


@dataclass(frozen=True)
class ReadyScene:
    """A scene as the browser gets it."""

    json: str
    steps: int
    key: str  # Under which the browser keeps its place in the scene.

    @classmethod
    def of(cls, build: Callable[[], Scene]) -> "ReadyScene":
        scene = build()
        text = scene.to_json()
        return cls(text, len(scene.frames), hashlib.sha256(text.encode()).hexdigest()[:16])


# For each cause: a similar pair that was cut, then a dissimilar pair that was joined. {a} left first.
MISTAKE_EXPLANATIONS = [
    {
        "cut": "A bad triangle: {a} is similar to {b} and to pivot {pivot}, but those two are not similar. "
        "So {a} left with the pivot, and its pair with {b} was cut.",
        "joined": "A bad triangle: {a} and {b} are not similar, but both are similar to pivot {pivot}. "
        "So they were joined in its cluster.",
    },
    {
        "cut": "A missed sample: pivot {a} is similar to {b}, but its sample held no similar node. "
        "So {a} was set aside alone, and the pair was cut."
    },
    {"cut": "The stop: {a} and {b} are similar, but the run ended before either left V. Each stays alone."},
]


def _bits(flags: Bools) -> str:
    return base64.b64encode(np.packbits(flags, bitorder="little").tobytes()).decode()


def questions_of(event: Asked, n: int) -> dict[str, object]:
    """An event's questions, compactly. The player looks their answers up in the graph."""
    if isinstance(event, SampleQueried | RestQueried):
        flags = np.zeros(n, dtype=bool)
        flags[event.nodes] = True
        return {"from": event.pivot, "to": _bits(flags)}
    return {"pairs": np.column_stack([event.us, event.vs]).ravel().tolist()}


def check_playable(graph: Graph) -> None:
    if graph.n > MAX_PLAYER_NODES:
        raise InputError(
            f"The player shows up to {MAX_PLAYER_NODES:,} nodes, and this graph has {graph.n:,}. "
            "The Trade-off page charts larger graphs, and “cclust-viz run” clusters them without pictures."
        )


def query_clock(lanes: Sequence[Lane]) -> list[list[int]]:
    """Merge the lanes' steps in order of questions asked; steps that ask nothing keep their order."""
    ticks: dict[tuple[int, int], list[int]] = {}
    for index, lane in enumerate(lanes):
        tick = (-1, 0)
        for step in lane.steps:
            tick = (step.queries, tick[1] + 1 if step.queries == tick[0] else 0)
            ticks.setdefault(tick, []).append(index)
    frames, now = [], [-1] * len(lanes)
    for tick in sorted(ticks):
        now = [step + (index in ticks[tick]) for index, step in enumerate(now)]
        frames.append(now)
    return frames


def _about_records(lane: Lane, graph: Graph) -> Lane:
    """The first step says what the run is for, and the last how close it came to any truth."""
    first, *between, last = lane.steps
    if accuracy := Accuracy.of(graph, np.array(lane.groupings[last.grouping])):
        sentence = f"{last.sentence} {accuracy_sentence(accuracy)}"
        last = replace(last, sentence=sentence, notes=accuracy_lines(accuracy))
    return replace(lane, steps=[replace(first, notes=[PURPOSE]), *between, last])


def make_scene(graph: Graph, lanes: Sequence[Lane], title: str = "", credit: str = "") -> Scene:
    """Each lane must start with a step of no questions."""
    from cclust_viz.story.layout import positions

    check_playable(graph)
    places = positions(graph).round(4).tolist()
    adjacency = _bits(graph.adjacency())
    lanes = [_about_records(lane, graph) if graph.records else lane for lane in lanes]
    frames = query_clock(lanes)
    return Scene(title, graph.nodes, graph.m, places, adjacency, lanes, frames, None, credit, graph.records)
