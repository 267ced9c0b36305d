import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclust_viz.topics.recovery.adversaries import ADVERSARIES, Planting
from cclust_viz.topics.recovery.knit import Knit

plantings = st.builds(
    Planting,
    st.integers(2, 4),
    st.integers(3, 25),
    st.integers(0, 3),
    st.sampled_from(list(ADVERSARIES)),
    st.integers(0, 50).map(lambda hundredths: hundredths / 100),
    st.integers(0, 99),
)


@given(plantings)
def test_every_cluster_stays_knit_and_only_wires_leave_it(planting):
    assert planting.graph.n == planting.count * planting.size + planting.loners
    for members in planting.clusters:
        knit = Knit.of(planting.graph, members)
        assert knit.epsilon <= planting.epsilon
        assert (knit.missing if planting.adversary == "wire" else knit.leaving) == 0
        assert planting.adversary != "even" or knit.node_epsilon <= planting.epsilon


@pytest.mark.parametrize(
    ("adversary", "missing", "leaving", "worst"),
    [("isolate", 62, 0, 39), ("even", 60, 0, 3), ("wire", 0, 62, 0)],
)
def test_each_adversary_spends_its_allowance_in_its_own_way(adversary, missing, leaving, worst):
    planting = Planting(3, 40, 0, adversary, 0.08)
    for members in planting.clusters:
        knit = Knit.of(planting.graph, members)
        assert (knit.missing, knit.leaving, knit.strangers.max()) == (missing, leaving, worst)


def test_rounding_error_does_not_shrink_the_allowance():
    planting = Planting(2, 25, 0, "random", 0.41)  # 0.41 * 300 is 122.99999999999999.
    assert Knit.of(planting.graph, planting.clusters[0]).missing == 123
