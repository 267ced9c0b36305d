import re

from hypothesis import given
from hypothesis import strategies as st

import cclust_viz as cv
from cclust_viz.graphs.generators import random_graph
from cclust_viz.story.assemble import scene_of
from tests.partitions import disagreements
from tests.strategies import graphs


def shown_pairs(step):
    return {frozenset(pair) for pair in [*step.pairs["plus"].tolist(), *step.pairs["minus"].tolist()]}


@given(graphs(most=9), st.integers(0, 80), st.integers(0, 99))
def test_the_steps_show_the_run_and_its_two_errors(graph, budget, seed):
    run = cv.run(graph, "userm", budget=budget, seed=seed)
    sample, scene = run.events[0], scene_of(run)
    *_, sampled, _, on_sample, on_all = steps = scene.lanes[0].steps
    answers = {frozenset((u, v)): a for u, v, a in zip(sample.us, sample.vs, sample.answers, strict=True)}
    wrong = {pair for pair, similar in answers.items() if (len(set(run.labels[list(pair)])) == 1) != similar}
    errors = disagreements(run.labels, sample.us, sample.vs, sample.answers)

    assert len(scene.frames) == len(steps)
    assert not answers or shown_pairs(sampled) == set(answers)
    assert shown_pairs(on_sample) == wrong
    assert f"disagrees with {errors} of {run.queries} answer" in on_sample.sentence
    assert (on_all.cost, on_all.queries) == (run.cost, run.queries)
    assert not run.cost or f"{run.cost - len(wrong)} fell on pairs" in on_all.sentence
    cut = sum(answers[pair] for pair in wrong)
    kinds = rf"shows {cut} similar pairs? cut and {len(wrong) - cut} dissimilar"
    assert bool(re.search(kinds, on_sample.sentence)) == bool(wrong)
    assert "not proved" not in scene.to_json().lower()


def test_a_fit_cut_off_by_the_time_limit_says_so():
    scene = scene_of(cv.run(random_graph(60, 0.5), "userm", budget=2000, time_limit=0))
    *_, fit, _, result = scene.lanes[0].steps
    assert "not proved minimal" in fit.sentence
    assert result.banner == "Not proved minimal"
