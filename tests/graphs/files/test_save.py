import csv
import io

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclust_viz.graphs.files.save import clusters_csv, graph_csv, graph_graphml
from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph
from tests.graphs.files.reading import read

AWKWARD = ["<b>x</b>", "![a](b)", "$x$", "</script>", "=1+1", "'=1", "-1", "@a", "#1", "a;=b", 'a" ,b', "007"]
AWKWARD += ["source", "target", "0", "1", "two\nlines", "a\tb"]
NAMES = st.sampled_from(AWKWARD) | st.text(st.characters(categories="LNPS"), min_size=1, max_size=4)


@st.composite
def named_graphs(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=6, unique=True))
    node = st.integers(0, len(names) - 1)
    return EdgeGraph(len(names), draw(st.lists(st.tuples(node, node))), names)


@pytest.mark.parametrize("write", [graph_csv, graph_graphml])
@given(named_graphs())
def test_a_saved_graph_reopens_the_same(write, graph):
    reopened = read(b"".join(write(graph)))[0]
    assert (reopened.nodes, reopened.edges.tolist()) == (graph.nodes, graph.edges.tolist())


def test_networkx_reads_our_graphml():
    graph = EdgeGraph(len(AWKWARD), [(0, 1), (3, 4)], AWKWARD)
    reopened = nx.read_graphml(io.BytesIO(b"".join(graph_graphml(graph))))
    assert (list(reopened), reopened.adj) == (AWKWARD, graph.to_networkx().adj)


def test_clusters_keep_their_names_and_hold_no_formula():
    data = clusters_csv([["Zoë", "=1+1"], ["-1", "@a", "-a"]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["node", "cluster"],
        ["Zoë", "1"],
        ["'=1+1", "1"],
        ["-1", "2"],
        ["'@a", "2"],
        ["'-a", "2"],
    ]


@given(st.lists(st.integers(0, 4), min_size=1, max_size=9))
def test_cliques_in_any_order_list_and_save_their_pairs(clique_of):
    cliques = CliqueGraph(clique_of)
    listed = EdgeGraph(cliques.n, np.argwhere(cliques.adjacency()))
    assert cliques.edges.tolist() == listed.edges.tolist()
    assert b"".join(graph_graphml(cliques)) == b"".join(graph_graphml(listed))
