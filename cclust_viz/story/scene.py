"""A scene: everything that the player shows, worked out once. assets/picture/scene.js reads it."""

import base64
import gzip
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from cclust_viz.arrays import Floats, Ints
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.accuracy import Accuracy
from cclust_viz.runs.cost import CAUSES
from cclust_viz.story.layout import matrix_order, positions
from cclust_viz.story.narration import MISTAKE_EXPLANATIONS
from cclust_viz.story.race import Race, round_for_round
from cclust_viz.story.steps import Lane
from cclust_viz.words import distinct_short

PURPOSE = "Entity resolution: which records are the same thing, when each comparison costs money?"


@dataclass(frozen=True)
class Scene:
    """A graph with one lane of steps for each run.

    `frames[i]` holds the step that each lane shows at the player's step i.
    """

    graph: Graph
    lanes: list[Lane]
    frames: list[list[int]]
    title: str = ""
    credit: str = ""
    race: Race | None = None
    optimum: tuple[int, int] | None = None  # OPT's bracket.
    unscored: bool = False  # The graph holds only what was asked.
    places: Floats | None = None  # For an exercise, where our layout would show the clusters.
    proof: dict[str, Any] | None = None  # The text of a proof, as story/argument.py gives it.

    def to_json(self) -> str:
        """Return the scene as the JSON that the player reads, with the positions of the nodes."""
        graph = self.graph

        def as_json(part: Any) -> Any:
            if isinstance(part, np.ndarray):
                return part.tolist() if part.ndim == 1 else _packed_pairs(part, graph.n)
            return {name: value for name, value in vars(part).items() if value is not None}

        hubs = np.argsort(-np.bincount(graph.edges.ravel(), minlength=graph.n), kind="stable")[:5]
        content = {name: value for name, value in as_json(self).items() if name not in ("graph", "places")}
        content.update(names=graph.nodes, m=graph.m, edges=graph.edges, graphKey=graph.fingerprint)
        if self.places is None:
            content.update(positions=positions(graph).round(4).tolist(), order=matrix_order(graph))
        else:
            content.update(positions=self.places.round(4).tolist())
        content.update(shortNames=distinct_short(graph.nodes))
        content.update(hubs=hubs, causes=CAUSES, explanations=MISTAKE_EXPLANATIONS)
        if graph.records:
            content["records"] = graph.records
        return json.dumps(content, default=as_json, separators=(",", ":"))


def _packed_pairs(pairs: Ints, n: int) -> list[int] | dict[str, object]:
    """Encode pairs by their keys u·n + v: as a list or, if shorter, as one bit for each possible key."""
    keys = pairs[:, 0] * n + pairs[:, 1]
    # A listed key takes about 8 characters, and a character of base 64 holds 6 bits.
    if not len(keys) or 48 * len(keys) < np.ptp(keys):
        return sorted(set(keys.tolist()))
    flags = np.zeros(np.ptp(keys) + 1, dtype=bool)
    flags[keys - keys.min()] = True
    bits = np.packbits(flags, bitorder="little").tobytes()
    return {"from": int(keys.min()), "bits": base64.b64encode(bits).decode()}


def _holds_key(packed_pairs: Any, key: int) -> bool:
    """Return whether pairs that `_packed_pairs` has encoded hold this key."""
    if isinstance(packed_pairs, list):
        return key in packed_pairs
    bits = int.from_bytes(base64.b64decode(packed_pairs["bits"]), "little")
    return key >= packed_pairs["from"] and bool(bits >> (key - packed_pairs["from"]) & 1)


def frame_of_mistake(packed_scene: str, mistake: str) -> int | None:
    """Return the frame that explains a `mistake` of an address, or None if the run does not make it."""
    scene = json.loads(unpacked_text(packed_scene))
    lane_number, _, ends = mistake.rpartition(":")
    lane = int(lane_number or 1) - 1
    u, v = (int(end) - 1 for end in ends.split("-"))
    n = len(scene["names"])
    if lane >= len(scene["lanes"]) or not (0 <= u < n and 0 <= v < n):
        return None
    for frame, indices in enumerate(scene["frames"]):
        step = scene["lanes"][lane]["steps"][indices[lane]]
        marked = [step["pairs"].get(kind, []) for kind in ("cut", "joined")] if "cause" in step else []
        if any(_holds_key(pairs, key) for pairs in marked for key in (u * n + v, v * n + u)):
            return frame
    return None


def unpacked_text(packed: str) -> str:
    """Return the text that `packed_text` has packed."""
    return gzip.decompress(base64.b64decode(packed)).decode()


def packed_text(text: str) -> str:
    """Return a text gzipped and in base 64, which is how the browser gets large texts."""
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=3, mtime=0)).decode()


class PackedScene(NamedTuple):
    """A compressed scene, as the server holds and sends it. Megabytes of JSON shrink to a quarter."""

    packed: str  # Its JSON, gzipped, in base 64.
    steps: int
    fingerprint: str  # Under which the browser keeps its place in the scene.
    has_verdict: bool  # A race has a verdict, which is one more step.

    @classmethod
    def of(cls, build: Callable[[], Scene]) -> "PackedScene":
        """Build a scene and compress it."""
        scene = build()
        text = scene.to_json()
        fingerprint = hashlib.sha256(text.encode()).hexdigest()[:16]
        return cls(packed_text(text), len(scene.frames), fingerprint, scene.race is not None)


def _about_records(lane: Lane, graph: Graph) -> Lane:
    """Add the run's purpose to the first step, and its accuracy against any truth to the last step."""
    first, *between, last = lane.steps
    if accuracy := Accuracy.of(graph, np.array(lane.groupings[last.grouping])):
        last = replace(last, sentence=f"{last.sentence} {accuracy.sentence}", notes=accuracy.lines)
    return replace(lane, steps=[replace(first, notes=[PURPOSE]), *between, last])


def make_scene(graph: Graph, lanes: Sequence[Lane], title: str = "", credit: str = "") -> Scene:
    """Return the scene of one lane, or of several lanes side by side."""
    lanes = [_about_records(lane, graph) if graph.records else lane for lane in lanes]
    frames = round_for_round(lanes) if len(lanes) > 1 else [[step] for step in range(len(lanes[0].steps))]
    return Scene(graph, lanes, frames, title, credit)
