"""A scene of one to three pivot runs on one query clock, with the point where they part."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cclust_viz.algorithms.settings import Settings
from cclust_viz.graphs.gallery import Watch
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.cost import STOP
from cclust_viz.runs.run import Run
from cclust_viz.story.pivot_lane import pivot_lane
from cclust_viz.story.scene import Lane, Parting, Scene, check_playable, make_scene
from cclust_viz.words import listed, short


class _Decision(NamedTuple):
    """A round's pivot and cluster size, which fix its cluster if earlier rounds agree. None: the stop."""

    outcome: tuple[int, int] | None
    step: int


def pivot_scene(
    graph: Graph, settings: Sequence[Settings], title: str = "", watch: Watch | None = None, credit: str = ""
) -> Scene:
    check_playable(graph)
    lanes = [
        pivot_lane(Run(graph, one), watch.under(one) if watch and len(settings) == 1 else "")
        for one in settings
    ]
    scene = make_scene(graph, lanes, title, credit)
    return scene if len(lanes) == 1 else replace(scene, parting=_parting(scene, lane_names(settings)))


def lane_names(settings: Sequence[Settings]) -> list[str]:
    """Each title as it fits in a sentence, such as “ACC (α = 0.5, budget 200)”."""
    names = [one.title.replace(", ", " (", 1) + ")" * (", " in one.title) for one in settings]
    return [f"{name} no. {i + 1}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def _decisions(lane: Lane) -> list[_Decision]:
    sizes = Counter(lane.groupings[0])
    rounds = [
        _Decision((settled.pivot, sizes[label]), settled.step)
        for label, settled in enumerate(lane.settlements)
        if settled.cause != STOP
    ]
    return [*rounds, _Decision(None, len(lane.steps) - 2)]


def _parting(scene: Scene, names: list[str]) -> Parting | None:
    for number, decisions in enumerate(zip(*map(_decisions, scene.lanes), strict=False), 1):
        if len({decision.outcome for decision in decisions}) == 1:
            continue
        # The first frame in which two lanes have shown different outcomes.
        frame = next(
            index
            for index, steps in enumerate(scene.frames)
            if len({d.outcome for d, step in zip(decisions, steps, strict=True) if step >= d.step}) > 1
        )
        doers = defaultdict(list)
        for name, decision in zip(names, decisions, strict=True):
            doers[decision.outcome].append(name)
        deeds = "; ".join(_deed(scene, who, outcome) for outcome, who in doers.items())
        return Parting(frame, f"They part in round {number}: {deeds}.")
    return None


def _deed(scene: Scene, who: list[str], outcome: tuple[int, int] | None) -> str:
    subject, s = listed(who), "s" if len(who) == 1 else ""
    if outcome is None:
        return f"{subject} stop{s}"
    pivot, size = short(scene.names[outcome[0]]), outcome[1]
    if size == 1:
        return f"{subject} set{s} pivot {pivot} aside"
    return f"{subject} form{s} a cluster of {size:,} around pivot {pivot}"
