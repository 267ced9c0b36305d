import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cclust_viz import cliques
from cclust_viz.graphs.files.options import Options, Question
from cclust_viz.graphs.files.pairs import Scale
from cclust_viz.graphs.files.read import read_content
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.topics.own_graph import exhibits as preview

WEIGHTS = st.floats(-1e300, 1e300) | st.floats(0, 1) | st.integers(-3, 30).map(float)


@settings(max_examples=40)
@given(
    st.lists(WEIGHTS, min_size=1, max_size=4) | st.lists(WEIGHTS, min_size=40, unique=True),
    WEIGHTS,
    st.booleans(),
)
def test_no_bar_of_the_histogram_straddles_the_threshold(weights, threshold, distance):
    scale = Scale(*np.unique(weights, return_counts=True), None, distance=distance)
    table = preview.weights_exhibit(scale, threshold).table
    assert table.pairs.sum() == len(weights)
    assert table.pairs[table.similar].sum() == sum(
        w <= threshold if distance else w >= threshold for w in weights
    )


@given(st.lists(WEIGHTS, min_size=1, max_size=5))
def test_the_opening_threshold_is_the_default_rule(weights):
    rows = "".join(f"a{i},b,{weight}\n" for i, weight in enumerate(weights))
    pairs = read_content("source,target,weight\n" + rows, Options())
    if (opening := pairs.scale().opening) is None:
        with pytest.raises(Question):
            pairs.read()
    else:
        assert pairs.read(opening)[0].fingerprint == pairs.read()[0].fingerprint


def test_a_large_graph_is_shown_by_a_true_part():
    for graph in (cliques([150, 150], noise=0.1), EdgeGraph(1000, []), EdgeGraph(1000, [(998, 999)])):
        part = preview.shown_part(graph)
        assert 1 < part.n <= preview.MOST_NODES
        assert part.m <= preview.MOST_EDGES
        kept = [int(name) - 1 for name in part.nodes]
        assert (part.adjacency() == graph.adjacency()[np.ix_(kept, kept)]).all()


def test_names_are_escaped():
    figure = preview.graph_exhibit(EdgeGraph(1, [], ["<b>x</b>"])).figure
    assert figure.data[-1].text == ("&lt;b&gt;x&lt;/b&gt;",)
    assert "<b>" not in preview.rows_html([(1, ["<b>x</b>"])])
