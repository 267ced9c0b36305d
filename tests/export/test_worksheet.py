import re

import pytest

import cclust_viz as cv
from cclust_viz.export.worksheet import worksheet_html
from cclust_viz.graphs.graph import EdgeGraph


def column(table, name):
    return re.findall(rf'<td class="{name}">(.*?)</td>', table)


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access"])
@pytest.mark.parametrize(("budget", "seed"), [(None, 0), (None, 1), (0, 2), (20, 3), (30, 4)])
def test_the_key_adds_up_and_the_exercise_leaves_it_blank(algorithm, budget, seed):
    run = cv.run(cv.load("planted"), algorithm, alpha=0.8, budget=budget, seed=seed)
    page = worksheet_html(run, "planted")
    exercise, key = re.findall("<table>.*?</table>", page)[:2]
    assert (f"The budget is {budget} queries: stop" in page) == (budget is not None)
    assert ("end at the first +" in page) == (algorithm == "access")
    for name, total in (("questions", run.queries), ("mistakes", run.cost)):
        *rounds, last = map(int, column(key, name))
        assert sum(rounds) == last == total
        assert set(column(exercise, name)) == {""}
    assert column(exercise, "pivot") == column(key, "pivot")


def test_it_also_comes_without_its_key():
    page = worksheet_html(cv.run(cv.load("planted"), seed=4321), "planted", key=False)
    assert set(column(page, "leaves")) == {""}
    assert not re.search(r'Answer key|Seed 4321|"cut":[^"]*\d|"cost"', page)


def test_names_stay_text():
    page = worksheet_html(cv.run(EdgeGraph(2, [(0, 1)], ["<i>odd</i>", "b"])), "<i>odd</i>")
    assert "<i>odd" not in page


def test_a_graph_too_large_for_paper_is_refused():
    with pytest.raises(cv.InputError, match="up to 50 nodes"):
        worksheet_html(cv.run(cv.load("gym")), "gym")
