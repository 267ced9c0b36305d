import pandas as pd

import cclust_viz as cv
from cclust_viz.algorithms.events import Asked, asked_pairs
from cclust_viz.topics.recovery.adversaries import Planting
from tests.measuring import voted


def test_one_pass_gives_what_separate_runs_of_acr_give():
    planting = Planting(2, 8, 3, "even", 0.15)
    wanted = {frozenset(planting.graph.nodes[node] for node in members) for members in planting.clusters}
    expected = []
    for seed in range(8):
        for k in (1, 2, 7):
            run = cv.run(planting.graph, "acr", alpha=0.75, seed=seed, repetitions=k)
            batches = [
                zip(*asked_pairs(event), strict=True) for event in run.events if isinstance(event, Asked)
            ]
            pairs = {frozenset(pair) for batch in batches for pair in batch}
            exact = wanted <= set(map(frozenset, run.clusters))
            expected.append({"K": k, "exact": exact, "queries": run.queries, "distinct": len(pairs)})
    ((trials,),) = voted(planting.graph, list(planting.clusters), 0.75, [1, 2, 7], range(8))
    rows = pd.DataFrame({name: values.ravel() for name, values in trials.columns.items()})
    assert rows.to_dict("records") == expected
    assert {row["exact"] for row in expected} == {True, False}
