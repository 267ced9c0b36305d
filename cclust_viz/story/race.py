"""Runs side by side: their names, and the point where they part."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cclust_viz.algorithms.record import Settings
from cclust_viz.runs.cost import STOP
from cclust_viz.story.scene import Parting, Scene
from cclust_viz.story.steps import Lane
from cclust_viz.words import distinct_short, listed


class _Decision(NamedTuple):
    """A round's pivot and cluster size, which fix its cluster if earlier rounds agree. None: the stop."""

    outcome: tuple[int, int] | None
    step: int


def lane_names(settings: Sequence[Settings]) -> list[str]:
    """Each title as it fits in a sentence, such as “ACC (α = 0.5, budget 200)”."""
    names = [one.title.replace(", ", " (", 1) + ")" * (", " in one.title) for one in settings]
    return [f"{name} no. {i + 1}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def _decisions(lane: Lane) -> list[_Decision]:
    sizes = Counter(lane.groupings[0])
    rounds = [
        _Decision((step.nodes["pivot"].item(), sizes[step.placed - 1]), index)
        for index, step in enumerate(lane.steps)
        if step.cause not in (None, STOP)
    ]
    return [*rounds, _Decision(None, len(lane.steps) - 2)]


def parting(scene: Scene, names: list[str]) -> Parting | None:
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
    pivot, size = distinct_short(scene.graph.nodes)[outcome[0]], outcome[1]
    if size == 1:
        return f"{subject} set{s} pivot {pivot} aside"
    return f"{subject} form{s} a cluster of {size:,} around pivot {pivot}"
