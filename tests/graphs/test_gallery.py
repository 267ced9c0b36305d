import base64
import zlib

import numpy as np
import pytest
from hypothesis import given

import cclust_viz as cv
from cclust_viz.graphs import generators, link
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.graph import EdgeGraph
from tests.strategies import graphs

SIZES = {
    "karate": (34, 78),
    "florentine": (15, 20),
    "les-miserables": (77, 254),
    "gym": (94, 449),
    "captchas": (244, 386),
    "landmarks": (266, 3738),
    "skew": (900, 8175),
    "sqrt": (900, 13050),
    "cora": (1879, 62891),
}


@pytest.mark.parametrize("name", SIZES)
def test_real_graphs_have_their_published_sizes(name):
    graph = cv.load(name)
    assert (graph.n, graph.m) == SIZES[name]


@pytest.mark.parametrize("name", GALLERY)
def test_every_entry_builds_at_its_smallest(name):
    entry = GALLERY[name]
    graph = entry.build(**{parameter.name: parameter.low for parameter in entry.parameters})
    assert graph.to_networkx().number_of_edges() == graph.m


def test_a_users_parameters_build_the_graph_that_the_page_shows():
    entry = GALLERY["planted"]
    built = entry.build_checked({"n": 12.0, "graph_seed": np.int64(3), "noise": 1})
    assert built.fingerprint == entry.build(n=12, graph_seed=3, noise=1.0).fingerprint


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("planted", {"nodes": 5}, "no parameter “nodes”; it takes n, clusters, noise, graph_seed"),
        ("karate", {"n": 5}, "it takes none"),
        ("planted", {"n": "12"}, "n must be a whole number from 2 to 2,500, not the text"),
        ("planted", {"n": 12.5}, "n must be a whole number"),
        ("planted", {"noise": 2}, "noise must be a number from 0 to 1"),
    ],
)
def test_a_bad_parameter_is_refused_with_what_the_graph_takes(name, values, message):
    with pytest.raises(cv.InputError, match=message):
        GALLERY[name].build_checked(values)


def test_noise_flips_eta_times_m_pairs_on_average():
    clean = cv.cliques([10] * 6)
    flips = [
        (cv.cliques([10] * 6, 0.5, seed).adjacency() != clean.adjacency()).sum() / 2 for seed in range(200)
    ]
    assert np.mean(flips) == pytest.approx(0.5 * clean.m, rel=0.03)


def test_an_attached_node_is_similar_to_one_clique_and_nobody_else():
    graph, planted = generators.hidden_attachments(50, 5)
    for node in range(45, 50):
        assert (
            np.flatnonzero(graph.adjacency()[node]).tolist()
            == np.flatnonzero(planted[:45] == planted[node]).tolist()
        )


@given(graphs())
def test_a_graph_survives_its_link(graph):
    reopened = link.unpack(link.pack(graph))
    assert (reopened.nodes, reopened.edges.tolist()) == (graph.nodes, graph.edges.tolist())


def packed(content):
    return "1." + base64.urlsafe_b64encode(zlib.compress(content, 9)).decode()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1.é",
        link.pack(EdgeGraph(3, [(0, 1)]))[:-4],
        *map(
            packed,
            [b" " * 1_000_000, b"[" * 50_000, b'["a","a"]\n\0', b"[1]\n", b'"ab"\n\0', b'["\\ud800"]\n'],
        ),
    ],
    ids=range(9),
)
def test_a_damaged_link_is_refused(text):
    with pytest.raises(cv.InputError):
        link.unpack(text)


def test_a_link_of_version_1_opens():
    graph = link.unpack("1.eNqLVnJU0lFyAmJnpViuBQAYYQNN")
    assert (graph.nodes, graph.edges.tolist()) == (["A", "B", "C"], [[0, 1], [1, 2]])
