"""A race: runs side by side, round for round, with one sentence for each frame.

A *frame* names the step that each lane shows. The runs *part* at the first frame in which they take different
pivots, form different clusters, or in which one stops and another goes on.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.graphs.graph import Graph
from cclust_viz.palette import PURPLE, Mark
from cclust_viz.story.names import node_list, spelled_out
from cclust_viz.story.steps import Lane, Step
from cclust_viz.story.verdict import seed_verdict
from cclust_viz.words import clusters_and_singletons, counted, distinct_short, listed

_SPARE_MARKS = [Mark(PURPLE, "triangle-up"), KWIKCLUSTER.mark, ACCESS.mark, ACC.mark]


class _Phase(IntEnum):
    """The parts of a round, in their order. Lanes that are in the same part show it in the same frame."""

    PROBE = 0  # Queries that have no pivot.
    STOP = 1
    PIVOT = 2
    ASK = 3
    LEAVE = 4


@dataclass(frozen=True)
class Race:
    """What the player shows of a race, besides its lanes."""

    names: list[str]
    colours: list[str]
    sentences: list[str]  # One for each frame.
    # For each frame, the runs that its sentence is about, unless the sentence names them.
    subjects: list[str]
    parting: int | None  # The frame in which the runs part.
    verdict: str


def lane_names(settings: Sequence[Settings], brief: bool = False) -> list[str]:
    """Return a distinct name for each run that fits in a sentence, such as “ACC (α = 0.5, budget 200)”.

    `brief` names leave α out, unless the runs differ in it.
    """
    alphas = {run_settings.used("alpha") for run_settings in settings} - {None}
    names = []
    for run_settings in settings:
        algorithm, *options = run_settings.title.split(", ")
        if brief and len(alphas) == 1:
            options = [option for option in options if not option.startswith("α = ")]
        names.append(f"{algorithm} ({', '.join(options)})" if options else algorithm)
    return [f"{name} no. {lane}" if names.count(name) > 1 else name for lane, name in enumerate(names, 1)]


def lane_marks(settings: Sequence[Settings]) -> list[Mark]:
    """Return a mark for each run: its algorithm's usual mark, or a spare if an earlier run has that one."""
    usual = [run_settings.algorithm.mark for run_settings in settings]
    spare = (mark for mark in _SPARE_MARKS if mark not in usual)
    return [next(spare) if mark in usual[:index] else mark for index, mark in enumerate(usual)]


def _phase(step: Step) -> _Phase:
    """Return the part of its round that a step shows."""
    if "alone" in step.nodes:
        return _Phase.STOP
    if step.cause is not None:
        return _Phase.LEAVE
    if "plus" not in step.pairs:
        return _Phase.PIVOT
    return _Phase.ASK if "pivot" in step.nodes else _Phase.PROBE


def _times(lane: Lane) -> Iterator[tuple[int, int, int]]:
    """Yield a growing time for each step between the start and the result: its round, phase and repeat."""
    time = (-1, 0, 0)
    for before, step in pairwise(lane.steps[:-1]):
        # A budget may stop a run late in a round, and a user's function asks in any order.
        time = max((before.placed, _phase(step), 0), (time[0], time[1], time[2] + 1))
        yield time


def round_for_round(lanes: Sequence[Lane]) -> list[list[int]]:
    """Return the frames of a race. A run that has stopped waits, and all results are shown together."""
    lanes_by_time = defaultdict(list)
    for index, lane in enumerate(lanes):
        for time in _times(lane):
            lanes_by_time[time].append(index)
    frames = [[0] * len(lanes)]
    for time in sorted(lanes_by_time):
        frames.append([step + (index in lanes_by_time[time]) for index, step in enumerate(frames[-1])])
    return [*frames, [len(lane.steps) - 1 for lane in lanes]]


def _leaving(lane: Lane, step: Step) -> list[int]:
    """Return the nodes of the cluster that leaves in this step."""
    return [node for node, label in enumerate(lane.groupings[0]) if label == step.placed - 1]


def _differ(lanes: Sequence[Lane], new_steps: Mapping[int, Step]) -> bool:
    """Return whether runs that have agreed so far part in these steps, which are keyed by their lanes."""
    most_rounds = max(lane.steps[-2].placed for lane in lanes)  # That step is the stop.
    choices = set()
    for index, step in new_steps.items():
        phase = _phase(step)
        # To place a last node alone is no different from leaving it.
        if phase == _Phase.STOP and len(step.nodes["alone"]) > 1 and step.placed < most_rounds:
            return True
        if phase == _Phase.PIVOT:
            choices.add(tuple(step.nodes["pivot"].tolist()))
        elif phase == _Phase.LEAVE:
            choices.add(tuple(_leaving(lanes[index], step)))
    return len(choices) > 1


def _action(lane: Lane, step: Step, node_names: Sequence[str]) -> str:
    """Say briefly what a run does in a step, as in “takes pivot 7”."""
    phase = _phase(step)
    pivot = ""
    if "pivot" in step.nodes:
        noun = "node" if lane.first_line else "pivot"  # A user's function need not have pivots.
        pivot = f"{noun} {node_names[step.nodes['pivot'].item()]}"
    if phase == _Phase.PIVOT:
        return f"takes {pivot}"
    if phase in (_Phase.PROBE, _Phase.ASK):
        hits = len(step.pairs["plus"])
        queries = counted(hits + len(step.pairs["minus"]), "query")
        about = f" about {pivot}" if pivot else ""
        answers = counted(hits, "answer is", "answers are") if hits else "no answer is"
        return f"asks {queries}{about}, and {answers} +"

    mistakes = len(step.pairs["cut"]) + len(step.pairs["joined"])
    damage = f", which makes {counted(mistakes, 'mistake')}" if mistakes else ""
    if phase == _Phase.STOP:
        left = len(step.nodes["alone"])
        return f"stops with {counted(left, 'node')} left{damage}" if left else "has no node left"
    members = [node_names[node] for node in _leaving(lane, step)]
    if len(members) == 1:
        return f"sets {pivot or node_list(members)} aside alone{damage}"
    if pivot:
        return f"forms a cluster of {len(members):,} nodes around {pivot}{damage}"
    return f"forms a cluster of {node_list(members)}{damage}"


def _in_one_sentence(actions: Mapping[str, str]) -> str:
    """Join the actions of some runs, which are keyed by the runs' names. Equal actions are said once."""
    names_by_action = defaultdict(list)
    for name, action in actions.items():
        names_by_action[action].append(name)
    clauses = [
        f"{names[0]} {action}" if len(names) == 1 else f"each of {listed(names)} {action}"
        for action, names in names_by_action.items()
    ]
    return "; ".join(clauses) + "."


def _start(graph: Graph, settings: Sequence[Settings]) -> str:
    """Introduce the algorithms and the graph, before the first query."""
    algorithms = list(dict.fromkeys(spelled_out(run_settings.algorithm) for run_settings in settings))
    who = listed(algorithms)
    if len(algorithms) < len(settings):
        who = f"The runs of {who}"
    return f"{who} start on the same {counted(graph.n, 'node')}, with {counted(graph.m, 'similar pair')}."


def race_of(
    graph: Graph, settings: Sequence[Settings], lanes: Sequence[Lane], frames: list[list[int]]
) -> Race:
    """Tell the runs as one story, and find the frame in which they part."""
    names = lane_names(settings, brief=True)
    node_names = distinct_short(graph.nodes)
    everyone = "Both" if len(lanes) == 2 else "All"
    told = [("", _start(graph, settings))]
    parting = None
    for before, frame in pairwise(frames[:-1]):
        moved = [index for index in range(len(lanes)) if frame[index] > before[index]]
        new_steps = {index: lanes[index].steps[frame[index]] for index in moved}
        parts_now = parting is None and _differ(lanes, new_steps)
        own_sentences = {step.sentence for step in new_steps.values()}
        if len(own_sentences) == 1 and not parts_now:
            subject = everyone if len(moved) == len(lanes) else listed([names[index] for index in moved])
            told.append((subject, own_sentences.pop()))
            continue
        actions = {names[index]: _action(lanes[index], step, node_names) for index, step in new_steps.items()}
        if parts_now:
            parting = len(told)
            round_number = lanes[0].steps[before[0]].placed + 1
            all_actions = dict.fromkeys(names, "goes on") | actions
            told.append(("", f"The runs part in round {round_number}: {_in_one_sentence(all_actions)}"))
        else:
            told.append(("", f"Now {_in_one_sentence(actions)}"))

    shapes = [f"has {clusters_and_singletons(np.array(lane.groupings[0]))}" for lane in lanes]
    opening = "The runs never part. At the end," if parting is None else "At the end,"
    told.append(("", f"{opening} {_in_one_sentence(dict(zip(names, shapes, strict=True)))}"))
    results = [lane.steps[-1] for lane in lanes]
    return Race(
        names=names,
        colours=[mark.colour for mark in lane_marks(settings)],
        sentences=[sentence for _, sentence in told],
        subjects=[subject for subject, _ in told],
        parting=parting,
        verdict=seed_verdict(
            names, settings[0].seed, [step.queries for step in results], [step.cost or 0 for step in results]
        ),
    )
