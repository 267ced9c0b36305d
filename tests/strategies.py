"""Hypothesis strategies and an independent scorer, shared by the tests."""

from itertools import combinations

from hypothesis import strategies as st

from cclust_viz.graphs.graph import CliqueGraph, EdgeGraph


@st.composite
def graphs(draw, most=12):
    n = draw(st.integers(1, most))
    if draw(st.integers(0, 3)) == 0:
        return CliqueGraph(draw(st.lists(st.integers(0, min(3, n - 1)), min_size=n, max_size=n)))
    return EdgeGraph(n, [pair for pair in combinations(range(n), 2) if draw(st.booleans())])


pivot_options = st.fixed_dictionaries(
    {
        "algorithm": st.sampled_from(["kwikcluster", "acc", "access"]),
        "alpha": st.none() | st.sampled_from([0.75, 1.0]) | st.floats(0, 1),
        "seed": st.integers(0, 10**6),
        "budget": st.none() | st.integers(0, 60),
        "stop_test": st.sampled_from(["careful", "light"]),
    }
)


def cost_by_all_pairs(graph, clusters):
    network = graph.to_networkx()
    home = {name: index for index, cluster in enumerate(clusters) for name in cluster}
    return sum((home[a] == home[b]) != network.has_edge(a, b) for a, b in combinations(graph.nodes, 2))
