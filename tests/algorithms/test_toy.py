"""A new algorithm is one record, and one entry in the catalogue."""

import pytest

import cclust_viz as cv
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.cli import main
from cclust_viz.story.assemble import lane_of, scene_for
from cclust_viz.topics.compare.exhibits import runs_exhibit
from cclust_viz.topics.compare.trials import paired_trials
from cclust_viz.user_code.choice import settings_for
from tests.measuring import measure
from tests.toy import HERMIT, lines

KARATE = cv.load("karate")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, HERMIT.name, HERMIT)


def test_it_runs_and_sweeps():
    run = cv.run(KARATE, "hermit", alpha=0.3)
    assert (run.algorithm, run.alpha, run.queries, run.cost) == ("hermit", 1, 33 + 32, KARATE.m)
    assert cv.run(KARATE, "hermit", budget=40).events[-1].reason == "budget"
    table = cv.sweep(KARATE, ["hermit", "acc"], [0.2, 0.4], runs=3)
    assert table[table.algorithm == "hermit"].queries.tolist() == [65] * 3


def test_the_command_line_takes_it(capsys):
    main(["run", "karate", "--algorithm", "hermit"])
    assert capsys.readouterr().out.startswith("Hermit, seed 0: 65 queries")


def test_the_player_shows_its_own_pseudocode_bound_and_name():
    run = cv.run(KARATE, "hermit")
    lane = lane_of(run)
    assert (lane.title, lane.query_limit) == ("Hermit", (68, "bound"))
    assert [lane.pseudocode[step.lines[0]] for step in lane.steps[1:4]] == list(lines(None).values())
    assert lane.steps[-2].sentence.startswith("Hermit has used its 2 rounds")
    assert "twice: pick a pivot" in run.to_html()


def test_it_races_under_its_own_mark():
    race = [settings_for(KARATE.n, name) for name in ("kwikcluster", "hermit")]
    told = scene_for(KARATE, race).race
    assert "Hermit sets pivot" in told.sentences[told.parting]
    many, one = measure([paired_trials(KARATE, race, range(seeds)) for seeds in (10, 1)])
    assert runs_exhibit(many, one).figure.data[1].marker.symbol == "star"
