import json
import re
from itertools import combinations

import pytest

import cclust_viz as cv
from cclust_viz.export.worksheet import worksheet_html
from cclust_viz.graphs.graph import EdgeGraph


def column(table, name):
    return re.findall(rf'<td class="{name}">(.*?)</td>', table)


def rows(table):
    """Return the rows below the headings, each with its cells by name."""
    _, *body = re.findall("<tr>(.*?)</tr>", table)
    return [dict(re.findall(r'<td class="(\w+)">(.*?)</td>', row)) for row in body]


def scenes(page):
    return json.loads(re.search(r'id="scene".*?>(.*?)</script>', page)[1])


def printed_neighbours(page):
    lists = re.findall(r"<li><b>(\w+):</b> (.*?)</li>", page)
    return {name: set() if others == "none" else set(others.split(", ")) for name, others in lists}


def probes_asked(row, neighbours, remaining):
    """Count a row's probes. They are pairs of remaining nodes, and a round follows only the first +."""
    probes = [probe.split("\N{NON-BREAKING HYPHEN}") for probe in row.get("probes", "").split(", ") if probe]
    assert all(remaining.issuperset(probe) for probe in probes)
    similar = [number for number, (u, v) in enumerate(probes, 1) if v in neighbours[u]]
    assert similar == ([len(probes)] if probes and row.get("pivot") else [])
    return len(probes)


def solved_by_hand(neighbours, given):
    """Work out who leaves, the queries and the mistakes of each row, as a student does."""
    *rounds, end = given
    remaining = set(neighbours)
    for row in rounds:
        queries = probes_asked(row, neighbours, remaining)
        pivot = row["pivot"]
        sample = set(row["sample"].split(", ")) if "sample" in row else remaining - {pivot}
        if sample & neighbours[pivot]:
            queries += len(remaining) - 1
            cluster = {pivot} | (neighbours[pivot] & remaining)
        else:
            queries += len(sample)
            cluster = {pivot}
        remaining -= cluster
        joined = sum(v not in neighbours[u] for u, v in combinations(cluster, 2))
        cut = sum(len(neighbours[node] & remaining) for node in cluster)
        yield cluster, queries, joined + cut
    edges_left = sum(v in neighbours[u] for u, v in combinations(remaining, 2))
    yield remaining, probes_asked(end, neighbours, remaining), edges_left


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access"])
@pytest.mark.parametrize("seed", range(3))
def test_a_student_who_has_only_the_exercise_gets_every_row_of_the_key(algorithm, seed):
    run = cv.run(cv.load("karate"), algorithm, alpha=0.8, seed=seed)
    page = worksheet_html(run, "karate")
    exercise, key = re.findall("<table>.*?</table>", page)[:2]
    neighbours = printed_neighbours(page)
    assert neighbours == {name: set(others) for name, others in run.graph.to_networkx().adjacency()}

    *given, _ = rows(exercise)
    *answers, _ = rows(key)
    printed = [
        (set(re.findall(r"\d+", row["leaves"])), int(row["questions"]), int(row["mistakes"]))
        for row in answers
    ]
    assert printed == list(solved_by_hand(neighbours, given))
    assert column(key, "name") == [*map(str, range(1, len(given))), "End", "Total"]
    assert re.findall("<th>(.*?)</th>", key)[-3:] == ["Who leaves", "Queries", "Mistakes"]


def test_the_key_names_the_run_its_totals_and_their_causes():
    """The hub of a star joins its 9 leaves, which are 36 dissimilar pairs."""
    page = worksheet_html(cv.run(cv.load("star"), "acc", seed=7, steered={1: 0}), "star")
    assert "<h1>Answer key: ACC, α = 0.5, steered on star</h1>" in page
    assert "9 queries and cost 36 (bad triangle 36, missed sample 0, stop 0). Seed 7." in page
    assert "Finished. Singletons: none" in page


def test_the_exercise_draws_the_graph_beside_the_pseudocode_and_the_key_draws_the_result():
    run = cv.run(cv.load("planted"), "acc")
    page = worksheet_html(run, "planted")
    assert re.findall(r'<div data-scene="(\w+)"', page) == ["0", "1"]
    exercise, key = scenes(page)
    assert exercise["frames"] == key["frames"] == [[0]]
    (lane,) = exercise["lanes"]
    assert "  pick a random pivot πᵣ from Vᵣ" in lane["pseudocode"]
    assert [step["picture"] for step in lane["steps"]] == ["graph"]
    (lane,) = key["lanes"]
    assert [(step["picture"], step["cost"]) for step in lane["steps"]] == [("clusters", run.cost)]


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
    assert "Answer key" in worksheet_html(cv.run(cv.cliques([50])), "clique")
    with pytest.raises(cv.InputError, match="KwikCluster, ACC or ACCESS on up to 50 nodes"):
        worksheet_html(cv.run(cv.cliques([51])), "clique")
