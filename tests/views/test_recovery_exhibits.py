import numpy as np
import pytest
from scipy.stats import binomtest

from cclust_viz.algorithms.settings import Settings
from cclust_viz.analysis.knit import Conditions, Knit
from cclust_viz.analysis.recovery import tasks_by_queries, vote_trials
from cclust_viz.graphs.adversaries import Planting
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.views import knit_exhibits, recovery_charts
from cclust_viz.views.layout import positions
from cclust_viz.views.recovery_picture import Picture, ring_positions


def planted_picture(planting):
    return Picture(planting.graph, ring_positions(planting), planting.clusters[0])


def test_the_picture_draws_the_flaws_that_the_words_count():
    planting = Planting(3, 12, 2, "wire", 0.1)
    picture = Picture(planting.graph, ring_positions(planting), np.array([*range(12), 37]))
    exhibit = knit_exhibits.knit_exhibit(picture)
    drawn = {trace.name: len(trace.x) for trace in exhibit.figure.data}
    assert (drawn["missing in C"], drawn["leaves C"], drawn["in C"]) == (3 * 12, 3 * 6, 13)
    assert "misses 12 of its 78 pairs, and 6 similar pairs leave it" in exhibit.paragraphs[1]
    assert "the worst member, node 38, misses 12 of the other 12, so ε = 1." in exhibit.paragraphs[2]


@pytest.mark.parametrize("seed", range(4))
def test_the_marked_nodes_are_the_difference(seed):
    picture = planted_picture(Planting(3, 12, 0, "wire", 0.4))
    exhibit = knit_exhibits.nearest_exhibit(picture, Settings.checked(36, "acc", alpha=0.9, seed=seed))
    marked = sum(len(trace.x) for trace in exhibit.figure.data if trace.name.endswith("only"))
    assert f"differs from C in {marked} node" in exhibit.headline


@pytest.mark.parametrize(("epsilon", "said"), [(0.1, "off by 1 node"), (0.02, "still recover")])
def test_voting_is_called_defeated_only_when_it_is(epsilon, said):
    picture = planted_picture(Planting(2, 21, 0, "isolate", epsilon))
    assert said in knit_exhibits.defeat_exhibit(picture, Settings.checked(42, "acr", alpha=0.85)).headline


def test_a_share_gets_the_exact_binomial_interval():
    rows = [
        {"K": k, "exact": trial < k, "queries": 1, "distinct": 1} for k in (0, 7, 20) for trial in range(20)
    ]
    for row in recovery_charts.recoveries([rows]).itertuples():
        assert (row.share_low, row.share_high) == pytest.approx(tuple(binomtest(row.K, 20).proportion_ci()))


@pytest.mark.parametrize("graph", [EdgeGraph(1, []), EdgeGraph(3, []), EdgeGraph(2, [(0, 1)], ["<b>", "x"])])
def test_tiny_graphs_work_and_names_stay_text(graph):
    members = np.array([0])
    picture, votes = (
        Picture(graph, positions(graph), members),
        [vote_trials(graph, [members], 0.5, [1, 3], range(2))],
    )
    exhibits = [
        knit_exhibits.knit_exhibit(picture),
        knit_exhibits.nearest_exhibit(picture, Settings.checked(graph.n)),
        recovery_charts.queries_exhibit([tasks_by_queries(graph, members)[-1]()], Knit.of(graph, members)),
        recovery_charts.exact_exhibit(votes, Conditions.of(graph, [members], 0.5), "C"),
        recovery_charts.questions_exhibit(votes, graph.n),
    ]
    for exhibit in exhibits:
        assert "nan" not in " ".join([exhibit.headline, *exhibit.paragraphs])
        assert "<b>" not in str(exhibit.figure.to_dict()) + exhibit.table.to_csv()


@pytest.mark.parametrize("names", [["a", "b", "c", "d"], ["Anna", "Boris", "Chen", "Dara"]])
def test_each_member_has_a_named_bar(names):
    graph = EdgeGraph(4, [(0, 1), (1, 2), (2, 3)], names)
    figure, _, _ = knit_exhibits.members_chart(graph, np.arange(3))
    assert list(figure.layout.xaxis.ticktext) == names[:3]
    assert [list(bars.y) for bars in figure.data] == [[1, 0, 1], [0, 0, 1]]
