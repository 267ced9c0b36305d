import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from cclust_viz import cliques
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.read import read_content
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.views import preview

WEIGHTS = st.floats(-1e300, 1e300) | st.floats(0, 1) | st.integers(-3, 30).map(float)


@settings(max_examples=40)
@given(st.lists(WEIGHTS, min_size=1, max_size=4) | st.lists(WEIGHTS, min_size=40, unique=True), WEIGHTS)
def test_no_bar_of_the_histogram_straddles_the_threshold(weights, threshold):
    _, table, _ = preview.weight_figure(np.array(weights), threshold)
    assert table.pairs.sum() == len(weights)
    assert table.pairs[table.similar].sum() == sum(weight >= threshold for weight in weights)


@given(st.lists(WEIGHTS, min_size=1, max_size=5))
def test_the_opening_threshold_is_the_default_rule(weights):
    pairs = read_content("".join(f"a{i},b,{weight}\n" for i, weight in enumerate(weights)), Options())
    assert (pairs.cut(preview.opening_threshold(pairs, pairs.weights)) == pairs.cut(None)).all()


def test_a_large_graph_is_shown_by_a_true_part():
    for graph in (cliques([150, 150], noise=0.1), EdgeGraph(1000, []), EdgeGraph(1000, [(998, 999)])):
        part = preview.shown_part(graph)
        assert 1 < part.n <= preview.MOST_NODES
        assert part.m <= preview.MOST_EDGES
        kept = [int(name) - 1 for name in part.nodes]
        assert (part.adjacency() == graph.adjacency()[np.ix_(kept, kept)]).all()


def test_names_are_escaped():
    assert preview.graph_figure(EdgeGraph(1, [], ["<b>x</b>"]))[0].data[1].text == ("&lt;b&gt;x&lt;/b&gt;",)
    assert "<b>" not in preview.rows_html([(1, ["<b>x</b>"])])
