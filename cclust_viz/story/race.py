"""Runs side by side: their names, and the point where they part."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.arrays import members_by_label
from cclust_viz.story.scene import Parting, Scene
from cclust_viz.story.steps import Lane
from cclust_viz.words import distinct_short, listed


class _Decision(NamedTuple):
    """The cluster that leaves in a round, with its pivot if it has one. The stop has no members."""

    members: tuple[int, ...]
    pivot: int | None
    step: int


def lane_names(settings: Sequence[Settings]) -> list[str]:
    """Return a distinct name for each run that fits in a sentence, such as “ACC (α = 0.5, budget 200)”."""
    names = []
    for run_settings in settings:
        algorithm, _, options = run_settings.title.partition(", ")
        names.append(f"{algorithm} ({options})" if options else algorithm)
    return [f"{name} no. {lane}" if names.count(name) > 1 else name for lane, name in enumerate(names, 1)]


def _decisions(lane: Lane) -> list[_Decision]:
    """Return what a run decided in each round, and then its stop."""
    labels = np.array(lane.groupings[0])
    clusters = [tuple(members.tolist()) for members in members_by_label(labels)]
    rounds = []
    for index, step in enumerate(lane.steps):
        is_end_of_round = step.cause is not None and "alone" not in step.nodes
        if is_end_of_round:
            pivot = step.nodes["pivot"].item() if "pivot" in step.nodes else None
            rounds.append(_Decision(clusters[step.placed - 1], pivot, index))
    # Placing a last node alone is no different from leaving it.
    if rounds and rounds[-1].members == clusters[-1] and len(clusters[-1]) == 1:
        rounds.pop()
    stop = _Decision(members=(), pivot=None, step=len(lane.steps) - 2)  # The last step is the result.
    return [*rounds, stop]


def _shows_a_difference(frame: Sequence[int], decisions: Sequence[_Decision]) -> bool:
    """Return whether two lanes have shown different decisions by this frame, which has each lane's step."""
    shown = {
        decision.members for decision, step in zip(decisions, frame, strict=True) if step >= decision.step
    }
    return len(shown) > 1


def parting(scene: Scene, names: list[str]) -> Parting | None:
    """Find the first round in which the runs decide differently. Return None if they never do."""
    decisions_by_lane = [_decisions(lane) for lane in scene.lanes]
    decisions_by_round = zip(*decisions_by_lane, strict=False)
    for number, decisions in enumerate(decisions_by_round, 1):
        if len({decision.members for decision in decisions}) == 1:
            continue
        frame = next(
            index for index, steps in enumerate(scene.frames) if _shows_a_difference(steps, decisions)
        )
        names_by_decision = defaultdict(list)
        for name, decision in zip(names, decisions, strict=True):
            names_by_decision[decision.members, decision.pivot].append(name)
        descriptions = "; ".join(
            _describe_decision(scene, who, *outcome) for outcome, who in names_by_decision.items()
        )
        return Parting(frame, f"The runs first differ in round {number}: {descriptions}.")
    return None


def _describe_decision(scene: Scene, who: list[str], members: tuple[int, ...], pivot: int | None) -> str:
    """Say what the runs named in `who` did in a round."""
    subject = listed(who)
    ending = "s" if len(who) == 1 else ""
    names = distinct_short(scene.graph.nodes)
    if not members:
        return f"{subject} stop{ending}"
    node = f"node {names[members[0]]}" if pivot is None else f"pivot {names[pivot]}"
    if len(members) == 1:
        return f"{subject} set{ending} {node} aside"
    preposition = "with" if pivot is None else "around"
    return f"{subject} form{ending} a cluster of {len(members):,} nodes {preposition} {node}"
