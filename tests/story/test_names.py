"""How the player's sentences name algorithms and nodes."""

import pytest

import cclust_viz as cv
from cclust_viz.story.assemble import lane_of
from cclust_viz.story.names import node_list


@pytest.mark.parametrize(
    ("algorithm", "introduction"),
    [
        ("kwikcluster", "KwikCluster starts"),
        ("acc", "ACC (Active Correlation Clustering)"),
        ("access", "ACCESS (ACC with Early Stop Strategy)"),
        ("acr", "ACR (Active Cluster Recovery)"),
        ("userm", "USERM (Uniform Sampling with Empirical Risk Minimization)"),
    ],
)
def test_the_first_step_spells_the_algorithm_out(algorithm, introduction):
    run = cv.run(cv.load("triangle"), algorithm, budget=3)
    assert introduction in lane_of(run).steps[0].sentence


@pytest.mark.parametrize(
    ("names", "text"), [(["7"], "node 7"), (["Ann", "3"], "nodes Ann and 3"), (["Ann", "Bo"], "Ann and Bo")]
)
def test_a_number_that_names_a_node_cannot_be_read_as_a_count(names, text):
    assert node_list(names) == text
