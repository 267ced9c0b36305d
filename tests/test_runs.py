import subprocess
import sys

import pandas as pd
import pytest
from hypothesis import given

import cclust_viz as cv
from cclust_viz.algorithms.events import Asked, asked_pairs, questions
from tests.strategies import graphs, pivot_options


@given(graphs(), pivot_options)
def test_cluster_calls_the_function_once_for_each_pair_asked_and_for_no_other(graph, options):
    network, calls = graph.to_networkx(), []

    def similar(a, b):
        calls.append(frozenset((a, b)))
        return network.has_edge(a, b)

    result, run = cv.cluster(graph.nodes, similar, **options), cv.run(graph, **options)
    asked = {
        frozenset((graph.nodes[u], graph.nodes[v]))
        for event in result.events
        if isinstance(event, Asked)
        for u, v in zip(*asked_pairs(event), strict=True)
    }
    assert (result.clusters, result.queries) == (run.clusters, run.queries)
    assert len(calls) == len(asked) == result.calls
    assert set(calls) == asked


def test_cluster_returns_the_users_own_items():
    items = [{"word": word} for word in ["ant", "bee", "ape", "bat", "ant"]]
    result = cv.cluster(items, lambda a, b: a["word"][0] == b["word"][0])
    assert sorted([item["word"] for item in group] for group in result.clusters) == [
        ["ant", "ape", "ant"],
        ["bee", "bat"],
    ]


@pytest.mark.parametrize("reply", [0.2, "no", None, -1])
def test_cluster_refuses_an_answer_that_is_not_yes_or_no(reply):
    with pytest.raises(cv.InputError, match="True or False"):
        cv.cluster("abc", lambda a, b: reply)


def test_cluster_refuses_a_table_rather_than_cluster_its_column_names():
    with pytest.raises(cv.InputError, match="Pass its rows"):
        cv.cluster(pd.DataFrame({"x": [1, 2], "y": [1, 2]}), lambda a, b: a == b)


def test_a_trace_too_long_to_keep_is_replayed():
    run = cv.run(cv.cliques([2] * 1200), "kwikcluster")
    assert sum(map(questions, run.events)) == run.queries > 1_000_000


def test_importing_the_package_does_not_import_streamlit():
    program = "import sys, cclust_viz; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
