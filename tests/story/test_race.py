"""What a race says, against runs that are made one by one."""

import re
from itertools import pairwise, zip_longest

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.algorithms import events as ev
from cclust_viz.story.assemble import scene_for
from cclust_viz.story.race import lane_names
from cclust_viz.user_code.choice import settings_for
from tests.strategies import graphs, pivot_options

LONERS = cv.load("loners")


@st.composite
def entries(draw):
    """Draw the options of two or three runs that have one seed."""
    options = draw(st.lists(pivot_options, min_size=2, max_size=3))
    return [{**each, "seed": options[0]["seed"]} for each in options]


def race(graph, options):
    return scene_for(graph, [settings_for(graph.n, **each) for each in options])


def rounds_of(run):
    """Return each round's pivot with the nodes that joined it."""
    endings = [event for event in run.events if isinstance(event, ev.ClusterFormed | ev.Singleton)]
    return [(event.pivot, frozenset(getattr(event, "joined", ()))) for event in endings]


@given(graphs(), entries())
def test_every_step_is_shown_in_order_and_running_lanes_are_in_one_round(graph, options):
    scene = race(graph, options)
    assert len(scene.race.sentences) == len(scene.race.subjects) == len(scene.frames)
    assert scene.frames[0] == [0] * len(options)
    assert scene.frames[-1] == [len(lane.steps) - 1 for lane in scene.lanes]
    for before, frame in pairwise(scene.frames):
        assert set(np.subtract(frame, before)) in ({1}, {0, 1})
    for frame in scene.frames:
        steps = [lane.steps[index] for lane, index in zip(scene.lanes, frame, strict=True)]
        assert len({step.placed for step in steps if not step.banner and step.picture == "residual"}) <= 1


@given(graphs(), entries())
def test_the_runs_part_in_the_first_round_that_differs_and_no_other_step_says_so(graph, options):
    told = race(graph, options).race
    rounds = zip_longest(*(rounds_of(cv.run(graph, **each)) for each in options))
    differing = [number for number, outcomes in enumerate(rounds, 1) if len(set(outcomes)) > 1]
    said = {frame: sentence for frame, sentence in enumerate(told.sentences) if " part" in sentence}
    if differing:
        assert list(said) == [told.parting]
        assert said[told.parting].startswith(f"The runs part in round {differing[0]}: ")
    else:
        assert told.parting is None
        assert list(said) == [len(told.sentences) - 1]


@given(graphs(), entries())
def test_a_sentence_about_several_runs_gives_each_ones_queries_and_mistakes(graph, options):
    scene = race(graph, options)
    for number, (before, frame) in enumerate(pairwise(scene.frames[:-1]), 1):
        sentence = scene.race.sentences[number]
        if scene.race.subjects[number]:
            continue
        moves = [
            (lane.steps[a], lane.steps[b]) for lane, a, b in zip(scene.lanes, before, frame, strict=True)
        ]
        asked = {new.queries - old.queries for old, new in moves} - {0}
        lost = {new.cost - old.cost for old, new in moves} - {0}
        assert set(map(int, re.findall(r"asks (\d+) quer", sentence))) == asked
        assert set(map(int, re.findall(r"makes (\d+) mistake", sentence))) == lost


def signed(words):
    """Read “3 fewer”, “3 more” or “exactly as many” as a number."""
    if words == "exactly as many":
        return 0
    size, direction = words.split()
    assert int(size) > 0
    return {"more": 1, "fewer": -1}[direction] * int(size)


@given(graphs(), entries())
def test_the_verdict_gives_the_exact_differences_from_the_first_run(graph, options):
    verdict = race(graph, options).race.verdict
    first, *others = (cv.run(graph, **each) for each in options)
    said = re.findall(r"asked (.+?) quer.+?, and made (.+?) mistake", verdict)
    assert verdict.startswith(f"With seed {first.seed}, ")
    assert [tuple(map(signed, words)) for words in said] == [
        (run.queries - first.queries, run.cost - first.cost) for run in others
    ]


def test_a_run_that_asks_nothing_parts_at_once():
    told = race(cv.cliques([6]), [{"algorithm": "acc"}, {"algorithm": "access"}]).race
    assert told.sentences[1] == (
        "The runs part in round 1: ACC goes on; ACCESS stops with 6 nodes left, which makes 15 mistakes."
    )
    assert told.verdict == "With seed 0, ACCESS asked 5 fewer queries than ACC, and made 15 more mistakes."


def test_equal_runs_share_every_sentence():
    scene = race(LONERS, [{"algorithm": "acc"}] * 2)
    assert set(scene.race.subjects[1:-1]) == {"Both"}
    assert scene.race.sentences[1:-1] == [step.sentence for step in scene.lanes[0].steps[1:-1]]
    assert "ACC no. 2 asked exactly as many queries as ACC no. 1, and made exactly" in scene.race.verdict


def test_a_what_if_parts_at_its_pivot():
    told = race(LONERS, [{"algorithm": "acc"}, {"algorithm": "acc", "steered": {1: 23}}]).race
    assert told.parting == 1
    assert told.sentences[1].endswith("; ACC (steered) takes pivot 24.")


def test_brief_names_keep_an_alpha_that_tells_runs_apart():
    settings = [settings_for(9, "acc", alpha=0.3), settings_for(9, "access", alpha=0.8)]
    assert lane_names(settings, brief=True) == ["ACC (α = 0.3)", "ACCESS (α = 0.8)"]
