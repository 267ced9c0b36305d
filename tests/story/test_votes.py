import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.errors import InputError
from cclust_viz.runs.cost import cost
from cclust_viz.story.assemble import scene_of
from tests.strategies import graphs


@settings(max_examples=40)
@given(graphs(8), st.integers(1, 40), st.none() | st.integers(0, 200))
def test_each_step_shows_what_acr_stopped_there_would_give(graph, repetitions, budget):
    run = cv.run(graph, "acr", alpha=0.75, repetitions=repetitions, budget=budget)
    scene = scene_of(run)
    (lane,) = scene.lanes
    assert len(json.loads(scene.to_json())["frames"]) == len(lane.steps)
    for step in lane.steps:
        if step.picture == "votes" and step.round and not step.banner:
            shorter = cv.run(graph, "acr", alpha=0.75, repetitions=step.round)
            assert (step.cost, step.queries) == (shorter.cost, shorter.queries)
            assert step.pairs["leader"][:, 1].tolist() == shorter.events[-1].labels.tolist()
        if step.picture == "clusters":
            assert step.cost == sum(map(len, step.pairs.values()))
            assert step.cost == cost(graph, np.array(lane.groupings[step.grouping]))
    assert (lane.steps[-1].cost, lane.steps[-1].queries) == (run.cost, run.queries)
    assert any(step.banner for step in lane.steps) == (len(lane.tags) < repetitions)


def test_a_long_vote_is_told_in_growing_batches():
    (lane,) = scene_of(cv.run(cv.cliques([4, 3]), "acr", alpha=1, repetitions=200)).lanes
    assert [step.round for step in lane.steps if step.picture == "votes"][-5:] == [15, 30, 60, 120, 200]
    assert lane.steps[-1].sentence.startswith("No leading tag changed after run 1.")
    assert "covered 21 of the 21 pairs" in lane.steps[-1].sentence


def test_too_many_votes_are_refused():
    with pytest.raises(InputError, match="500 repetitions on this graph"):
        scene_of(cv.run(cv.cliques([2000]), "acr", alpha=0, repetitions=501))
