import csv
import re
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.stats import binomtest

import cclust_viz as cv
from cclust_viz.algorithms.acr import ACR
from cclust_viz.figures.exhibit import Chart, Exhibit
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.story.layout import positions
from cclust_viz.topics.recovery import knit_exhibits
from cclust_viz.topics.recovery import trial_exhibits as recovery_charts
from cclust_viz.topics.recovery.adversaries import ADVERSARIES, Planting
from cclust_viz.topics.recovery.picture import Picture, ring_positions
from cclust_viz.topics.recovery.trials import difference_trials, epsilon_plan
from cclust_viz.user_code.choice import settings_for
from cclust_viz.words import amount
from tests.measuring import made_up, mean_difference, measure, voted


def planted_picture(planting):
    return Picture(planting.graph, ring_positions(planting), planting.clusters[0])


def test_the_picture_draws_the_flaws_that_the_words_count():
    planting = Planting(3, 12, 2, "wire", 0.1)
    picture = Picture(planting.graph, ring_positions(planting), np.array([*range(12), 37]))
    exhibit = knit_exhibits.knit_exhibit(picture)
    drawn = {trace.name: trace.x for trace in exhibit.figure.data}
    lines = [np.isnan(drawn[name]).sum() for name in ("missing in C", "leaves C")]
    assert (*lines, len(drawn["in C"])) == (12, 6, 13)
    assert "12 of the 78 pairs are dissimilar (“missing”), and 6 similar pairs leave" in exhibit.paragraphs[1]
    by_node = knit_exhibits.knit_exhibit(picture, node_by_node=True)
    assert "node 38, is dissimilar to 12 of the 12 other members." in by_node.paragraphs[1]
    assert by_node.headline.endswith("ε = 1.")


def test_a_flaw_bends_round_a_node_in_its_way():
    points = np.array([[0, 0], [1, 0], [2, 0], [1, 1], [1, -1]], dtype=float)
    figure, _ = Picture(EdgeGraph(5, [(0, 2)]), points, np.array([0])).flaws()
    (line,) = (np.column_stack([t.x, t.y])[:-1] for t in figure.data if t.name == "leaves C")
    assert line[[0, -1]].tolist() == [[0, 0], [2, 0]]
    assert len(line) > 2
    assert np.linalg.norm(line - points[1], axis=1).min() > 0.09


@pytest.mark.parametrize("seed", range(4))
def test_the_marked_nodes_are_the_difference(seed):
    picture = planted_picture(Planting(3, 12, 0, "wire", 0.4))
    exhibit = knit_exhibits.nearest_exhibit(picture, settings_for(36, "acc", alpha=0.9, seed=seed))
    marked = sum(len(trace.x) for trace in exhibit.figure.data if trace.name.endswith("only"))
    assert f"differs from C in {marked} node" in exhibit.headline


@pytest.mark.parametrize(("epsilon", "said"), [(0.1, "differs from C in 1 node"), (0.02, "ACR recovers")])
def test_voting_is_called_defeated_only_when_it_is(epsilon, said):
    picture = planted_picture(Planting(2, 21, 0, "isolate", epsilon))
    assert said in knit_exhibits.defeat_exhibit(picture, settings_for(42, "acr", alpha=0.85)).headline


def test_a_share_gets_the_exact_binomial_interval():
    exact = np.arange(20)[:, None] < [0, 7, 20]
    trials = made_up(ACR.settings(1), K=[[0, 7, 20]] * 20, exact=exact, queries=exact, distinct=exact)
    for row in recovery_charts.recoveries([[trials]]).itertuples():
        assert (row.share_low, row.share_high) == pytest.approx(tuple(binomtest(row.K, 20).proportion_ci()))


@pytest.mark.parametrize("graph", [EdgeGraph(1, []), EdgeGraph(3, []), EdgeGraph(2, [(0, 1)], ["<b>", "x"])])
def test_tiny_graphs_work_and_names_stay_text(graph):
    members = np.array([0])
    picture = Picture(graph, positions(graph), members)
    votes = voted(graph, [members], 0.5, [1, 3], range(2))
    exhibits = [
        knit_exhibits.knit_exhibit(picture),
        knit_exhibits.nearest_exhibit(picture, settings_for(graph.n)),
        recovery_charts.queries_exhibit(measure([difference_trials(graph, members, [1])]), graph, members),
        recovery_charts.exact_exhibit(votes, graph, [members], 0.5, "C"),
        recovery_charts.acr_queries_exhibit(votes, graph.n),
    ]
    for exhibit in exhibits:
        assert "nan" not in " ".join([exhibit.headline, *exhibit.paragraphs])
        assert "<b>" not in str(exhibit.figure.to_dict())


@pytest.mark.parametrize("names", [["a", "b", "c", "d"], ["Anna", "Boris", "Chen", "Dara"]])
def test_each_member_has_a_named_bar(names):
    graph = EdgeGraph(4, [(0, 1), (1, 2), (2, 3)], names)
    figure = knit_exhibits.members_exhibit(graph, np.arange(3)).figure
    assert list(figure.layout.xaxis.ticktext) == names[:3]
    assert [list(bars.y) for bars in figure.data] == [[1, 0, 1], [0, 0, 1]]


@pytest.mark.parametrize("members", [range(6), range(4), [0, 1, 2, 6, 7, 8], [12]])
def test_the_chart_against_epsilon_is_about_the_chosen_set_and_adversary(members):
    planting = Planting(2, 6, 1, "random", 0)
    members = np.array(members)
    parts = measure(epsilon_plan(planting, planting.graph, members, 0.75))
    for adversary, name in ADVERSARIES.items():
        exhibit = recovery_charts.epsilon_exhibit(parts, replace(planting, adversary=adversary), members)
        graph = replace(planting, adversary=adversary, epsilon=0.5).graph
        expected = mean_difference(graph, members, 0.75)
        (bold,) = (trace for trace in exhibit.figure.data if trace.zorder)
        assert (bold.name, bold.x[-1], bold.y[-1]) == (name, 0.5, expected)
        assert exhibit.headline.startswith(name)
        assert exhibit.headline.endswith(f"to {amount(expected)} as the corrupted share grows from 0 to 0.5.")
        own = exhibit.table[exhibit.table["adversary"] == adversary]
        assert bool(exhibit.paragraphs) == own["bound"].isna().any()
        # Wherever the slider stands, the chart beside this one agrees on whether there is a bound.
        for row in own.itertuples():
            graph = replace(planting, adversary=adversary, epsilon=row.epsilon).graph
            beside = recovery_charts.queries_exhibit([parts[row.Index]], graph, members)
            bounds = [dict(zip(t.x, t.y, strict=True)) for t in exhibit.figure.data if "Bound" in t.name]
            drawn = bounds[0][row.epsilon] if bounds else np.nan
            assert drawn == pytest.approx(beside.table["bound"].item(), nan_ok=True)
            assert np.isnan(drawn) == ("says nothing" in "".join(beside.paragraphs))
    table = exhibit.table
    assert not (table["mean_difference"] - table["margin"] > table["bound"]).any()


@pytest.mark.parametrize(
    ("epsilon", "alpha", "cut", "covered", "poster_fails"),
    [
        (0, 0.85, "cuts no pair", "covers both", False),
        (0.01, 0.85, "from 2 of the 20 other members", "covers both", False),
        (0.08, 0.85, "from 16 of the 20 other members", "covers only the even cuts", True),
        (0.1, 0.85, "off from C. No answer links", "covers only the even cuts", True),
        (0.1, 0.5, "off from C. No answer links", "needs 65 nodes in C", False),
        (0.5, 0.85, "off from C. No answer links", "covers neither", False),
    ],
)
def test_defeating_the_vote_says_what_happened_at_this_epsilon(epsilon, alpha, cut, covered, poster_fails):
    planting = Planting(2, 21, 0, "isolate", epsilon)
    left = knit_exhibits.defeat_exhibit(planted_picture(planting), settings_for(42, "acr", repetitions=3))
    assert cut in left.paragraphs[0]
    parts = {
        name: voted(replace(planting, adversary=name).graph, planting.clusters[:1], alpha, [25], range(12))
        for name in ("isolate", "even")
    }
    right = recovery_charts.adversaries_exhibit(parts, planting, alpha)
    assert covered in right.paragraphs[0]
    assert ("is not enough" in right.paragraphs[0]) == poster_fails
    assert re.findall(r"\d+%", right.headline) == [f"{trace.y[-1]:.0%}" for trace in right.figure.data]


def test_a_rounded_number_never_contradicts_its_tick():
    assert [knit_exhibits.written_epsilon(e) for e in (0.1, 25 / 249, 0.9996, 2500)] == [
        "0.1",
        "0.1004016",
        "0.9996",
        "2,500",
    ]
    graph = cv.cliques([20, 12])
    for alpha, line in [
        (0.8, "✗ The size is over 10n/f(n), so 21 or"),
        (0.8001, "✓ The size is over 10n/f(n), so 20 or"),
    ]:
        votes = voted(graph, [np.arange(20)], alpha, [1], range(1))
        assert line in recovery_charts.exact_exhibit(votes, graph, [np.arange(20)], alpha, "C").paragraphs[2]


def test_csvs_name_the_nodes_and_a_spreadsheet_keeps_the_names_as_text():
    graph = EdgeGraph(3, [(0, 1)], ["0", "=1+1", "Zoë;@x"])
    members = np.arange(3)
    picture = Picture(graph, positions(graph), members)
    for *_, figure, table in (
        picture.flaws(),
        picture.difference(members),
        knit_exhibits.members_exhibit(graph, members),
    ):
        text = Chart.of(partial(Exhibit, "", [], "", figure, table)).table
        assert [row[0] for row in csv.reader(text.splitlines()[1:])] == ["0", "'=1+1", "Zoë;@x"]
        assert text.startswith('\ufeff"node"')
        assert '"Zoë;@x"' in text
