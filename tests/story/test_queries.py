import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.story import queries as queries_story
from cclust_viz.story.assemble import lane_of, scene_for
from cclust_viz.user_code.choice import settings_for
from tests.strategies import graphs
from tests.user_code.test_algorithm import KARATE, mine


def lit(lane, step):
    return [lane.pseudocode[line].strip() for line in step.lines]


def helped(nodes, ask, rng):
    ask("0", "1"), ask("2", "0")
    ask("0", "3")
    [elsewhere(ask, u, v) for u, v in [("4", "5"), ("6", "7"), ("7", "8")]]
    yield ["0", "1", "9"]


def elsewhere(ask, u, v):
    return ask(u, v)


def test_queries_in_a_row_from_one_line_and_one_node_are_one_step():
    lane = lane_of(cv.run(KARATE, helped))
    steps = lane.steps[1:-2]
    assert [step.queries for step in steps] == [2, 3, 4, 6, 6]
    assert [lit(lane, step)[0][:6] for step in steps] == ['ask("0', 'ask("0', "[elsew", "[elsew", "yield "]
    assert steps[0].sentence == f"Line {lane.first_line + 1} makes 2 queries about node 0: 2 answers are +."
    assert (
        "a cluster of size 3: nodes 0, 1 and 9. That cuts 25 similar pairs and joins 2" in steps[-1].sentence
    )


@given(graphs(), st.none() | st.integers(0, 30))
def test_every_mistake_is_settled_once_and_none_is_blamed(graph, budget):
    run = cv.run(graph, mine, budget=budget)
    steps = lane_of(run).steps
    settled = [len(step.pairs["cut"]) + len(step.pairs["joined"]) for step in steps if step.cause is not None]
    assert sum(settled) == steps[-2].cost == run.cost
    assert steps[-1].queries == run.queries
    assert not any(step.blame for step in steps)


def test_too_many_steps_are_merged(monkeypatch):
    monkeypatch.setattr(queries_story, "MOST_STEPS", 3)
    assert [step.queries for step in lane_of(cv.run(KARATE, helped)).steps] == [0, 6, 6, 6, 6]


@given(graphs(), st.integers(0, 50))
def test_it_never_parts_from_kwikcluster_in_a_race(graph, seed):
    scene = scene_for(graph, [settings_for(graph.n, each, seed=seed) for each in (mine, "kwikcluster")])
    assert scene.race.parting is None


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access", "acr", "userm", mine])
def test_a_costly_run_shows_only_what_it_asked(algorithm):
    known = {(i, j): i % 3 == j % 3 for j in range(12) for i in range(j)}
    result = cv.cluster(range(12), None, algorithm, answers=known, budget=25, alpha=0.9)
    scene = json.loads(re.search(r'id="scene".*?>(.*?)</script>', result.to_html())[1])
    steps = scene["lanes"][0]["steps"]
    assert scene["unscored"]
    assert scene["m"] < sum(known.values())
    assert steps[-1]["queries"] == result.queries
    assert not any("cost" in step or "mistake" in step["sentence"] for step in steps)
