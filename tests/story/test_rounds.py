import base64
import json
import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import pdist

import cclust_viz as cv
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.mathematics.chances import miss_chance
from cclust_viz.story.assemble import lane_of, scene_for, scene_of
from cclust_viz.story.layout import ASPECT, positions
from cclust_viz.story.narration import MISTAKE_EXPLANATIONS
from cclust_viz.user_code.choice import settings_for
from cclust_viz.words import percent
from tests.strategies import graphs, pivot_options


@given(graphs(), pivot_options)
def test_cost_so_far_counts_exactly_the_pairs_that_are_settled(graph, options):
    run = cv.run(graph, **options)
    lane, similar = lane_of(run), graph.adjacency()
    settling = [index for index, step in enumerate(lane.steps) if step.cause is not None]
    settled_at = [settling[min(label, len(settling) - 1)] for label in run.labels]
    wrong = [
        min(settled_at[u], settled_at[v])
        for u, v in combinations(range(graph.n), 2)
        if similar[u, v] != (run.labels[u] == run.labels[v])
    ]
    assert [step.cost for step in lane.steps] == [
        sum(at <= i for at in wrong) for i in range(len(lane.steps))
    ]
    assert (lane.steps[-1].cost, lane.steps[-1].queries) == (run.cost, run.queries)


def marked(step, *marks):
    return sorted(sorted(pair) for mark in marks if mark in step.pairs for pair in step.pairs[mark].tolist())


@given(graphs(), pivot_options)
def test_the_steps_mark_each_mistake_once_and_each_answer_truly(graph, options):
    run = cv.run(graph, **options)
    (*steps, result), similar = lane_of(run).steps, graph.adjacency()
    for kind, is_similar in ("cut", True), ("joined", False):
        pairs = [list(pair) for pair in combinations(range(graph.n), 2) if similar[pair] == is_similar]
        wrong = [[u, v] for u, v in pairs if (run.labels[u] == run.labels[v]) != is_similar]
        assert sorted(pair for step in steps for pair in marked(step, kind)) == marked(result, kind) == wrong
    assert sum(len(marked(step, "plus", "minus")) for step in steps) == run.queries
    for step in steps:
        assert all(similar[u, v] for u, v in marked(step, "plus", "earlier_plus"))
        assert not any(similar[u, v] for u, v in marked(step, "minus", "earlier_minus"))
        for kind in {"cut", "joined"} & step.pairs.keys():
            for pair in step.pairs[kind]:
                sides = MISTAKE_EXPLANATIONS[step.cause][kind][1:]
                assert (
                    not sides
                    or [side == "plus" for side in sides] == similar[step.nodes["pivot"], pair].tolist()
                )


@given(graphs(30))
def test_the_browser_gets_the_very_pairs_however_they_are_packed(graph):
    for shown in graph, EdgeGraph(40, [*graph.edges[:1], (38, 39)]):
        scene = json.loads(scene_of(cv.run(shown)).to_json())
        if isinstance(keys := scene["edges"], dict):
            bits = np.unpackbits(np.frombuffer(base64.b64decode(keys["bits"]), np.uint8), bitorder="little")
            keys = keys["from"] + np.flatnonzero(bits)
        assert [list(divmod(key, shown.n)) for key in keys] == shown.edges.tolist()
        assert sorted(scene["order"]) == list(range(shown.n))


@given(graphs(), pivot_options)
def test_the_mistakes_in_the_sentences_add_up_to_the_cost(graph, options):
    run = cv.run(graph, **options)
    sentences = " ".join(step.sentence for step in lane_of(run).steps[:-1])
    assert sum(map(int, re.findall(r"(\d+) mistake", sentences))) == run.cost


def test_the_sample_sentence_gives_the_exact_odds():
    step = lane_of(cv.run(cv.load("karate"), seed=1)).steps[2]
    assert step.sentence.startswith(
        "Pivot 5 samples 6 of the 33 other nodes. "
        "It is similar to 4 of the 33, so a sample misses with probability 43%."
    )
    misses = [not set(sample) & {0, 1} for sample in combinations(range(7), 3)]
    assert miss_chance(7, 2, 3) == pytest.approx(np.mean(misses))


def test_the_stated_chance_of_a_stop_is_how_often_access_stops():
    graph = cv.load("karate")
    stops = [cv.run(graph, "access", seed=seed).events[1:2] for seed in range(3000)]
    share = np.mean([getattr(event, "reason", None) == "probe" for (event,) in stops])
    exact = (1 - 78 / 561) ** 10  # Ten probes, among 561 pairs of which 78 are similar.
    assert share == pytest.approx(exact, abs=0.025)
    assert lane_of(cv.run(graph, "access")).steps[1].question.odds.endswith(f"{exact:.0%}.")


def test_a_stop_before_any_round_is_explained_with_its_numbers():
    stop = lane_of(cv.run(cv.cliques([6]), "access")).steps[1].sentence
    assert "before any round: 15 pairs are left, which is at most 2T = 16.4" in stop


def test_the_planted_example_has_a_bad_triangle_and_a_missed_sample():
    blame = cv.run(cv.load("planted"), alpha=GALLERY["planted"].alpha).blame
    assert min(blame["bad triangle"], blame["missed sample"]) > 0


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "under 1%"), (0.999, "over 99%"), (1, "100%")]
)
def test_rounding_never_claims_certainty(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc"])
def test_who_joins_has_one_right_name_at_any_place(algorithm):
    graph, places = cv.load("karate"), []
    for seed in range(200):
        run = cv.run(graph, algorithm, seed=seed)
        for step in lane_of(run).steps:
            if step.question and step.question.prompt.startswith("Who joins"):
                options = [option.removeprefix("node ") for option in step.question.options]
                joins = [
                    run.labels[graph.nodes.index(name)] == run.labels[step.nodes["pivot"][0]]
                    for name in options
                ]
                assert np.flatnonzero(joins).tolist() == [step.question.answer]
                places += [step.question.answer] * (len(options) == 3)
    assert np.bincount(places) / len(places) == pytest.approx([1 / 3] * 3, abs=0.08)


@given(graphs(30))
def test_nodes_keep_their_distance_in_the_layout(graph):
    points = positions(graph)
    assert ((points >= 0) & (points <= 1)).all()
    assert (pdist(points * [ASPECT, 1]) > 0.3 / np.sqrt(graph.n)).all()


@pytest.mark.parametrize(
    ("name", "values", "options", "shown"),
    [
        ("few-large", {}, {"algorithm": "access", "alpha": 0.75}, True),
        ("few-large", {}, {"algorithm": "kwikcluster"}, False),
        ("few-large", {}, {"algorithm": "access", "alpha": 0.25}, False),
        ("few-large", {}, {"algorithm": "access", "alpha": 0.75, "budget": 5}, False),
        ("few-large", {"tiny": 0}, {"algorithm": "access", "alpha": 0.75}, False),
        ("planted", {"graph_seed": 4}, {"algorithm": "acc"}, True),
        ("karate", {}, {"algorithm": "kwikcluster"}, True),
    ],
)
def test_the_class_is_told_to_watch_only_for_what_it_can_see(name, values, options, shown):
    entry = GALLERY[name]
    graph = entry.build(**values)
    scene = scene_for(graph, [settings_for(graph.n, **options)], watch=entry.watch_at(values))
    assert (entry.watch in scene.lanes[0].steps[0].sentence) == shown
