"""The authors' experiment: ACC at 20 values of α, and KwikCluster, on six data sets at four noise levels."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.record import Algorithm
from cclust_viz.graphs.datasets import CLUSTER_SIZES
from cclust_viz.graphs.generators import cliques
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.trials import Measured, Trials

LAST_ALPHA = 0.75
EXPERIMENT_ALPHAS: list[float] = np.linspace(0, LAST_ALPHA, 20).tolist()
NOISES = (0.0, 0.1, 0.5, 1.0)
EXPERIMENT_RUNS = 50
_NODES_A_TASK = 450

# Mean questions without noise, from the authors' repository (AP15/NeurIPS_2019). ACC's are at α = 0.75.
PUBLISHED_QUERIES = {
    "gym": {KWIKCLUSTER: 504.5, ACC: 476.8},
    "captchas": {KWIKCLUSTER: 7_792.2},
    "landmarks": {KWIKCLUSTER: 1_485.5, ACC: 1_487.5},
    "skew": {KWIKCLUSTER: 31_374.0},
    "sqrt": {KWIKCLUSTER: 13_920.0},
    "cora": {KWIKCLUSTER: 72_988.4, ACC: 60_322.7},
}


# ACC's mean costs at α = 0.75 without noise, from the branch CameraReady, which leaves leftover nodes alone.
PUBLISHED_COSTS = {"gym": 2.2, "captchas": 128.2, "landmarks": 1.1, "skew": 116.6, "sqrt": 0.6, "cora": 125.2}


def _trials(name: str, noise: float, alphas: Sequence[float], runs: int) -> Trials:
    """ACC at each α, then KwikCluster, on the gallery's graph of that name and noise."""
    n = sum(CLUSTER_SIZES[name])
    settings = [*(ACC.settings(n, alpha=alpha) for alpha in alphas), KWIKCLUSTER.settings(n)]
    return Trials(partial(cliques, CLUSTER_SIZES[name], noise), settings, runs, 1 + n // _NODES_A_TASK)


def experiment_plan(name: str) -> list[Trials]:
    """One entry for each of NOISES."""
    return [_trials(name, noise, EXPERIMENT_ALPHAS, EXPERIMENT_RUNS) for noise in NOISES]


def published_plan(runs: int = EXPERIMENT_RUNS) -> list[Trials]:
    """The points of the experiment that have a published count; one entry for each data set."""
    return [_trials(name, 0.0, [LAST_ALPHA], runs) for name in PUBLISHED_QUERIES]


class Replication(NamedTuple):
    name: str
    algorithm: Algorithm
    published: float
    ours: Estimate

    @property
    def gap(self) -> float:
        """Ours against the published count, as a share of it."""
        return self.ours.mean / self.published - 1


def replications(found: Measured) -> list[Replication]:
    """`found` is the outcome of `published_plan`."""
    return [
        Replication(name, algorithm, published[algorithm], point.queries)
        for (name, published), points in zip(PUBLISHED_QUERIES.items(), found, strict=True)
        for point in reversed(points)
        if (algorithm := point.settings.algorithm) in published
    ]


def cost_replications(found: Measured) -> list[Replication]:
    published = PUBLISHED_COSTS.items()
    return [
        Replication(name, ACC, cost, acc.cost)
        for (name, cost), (acc, _) in zip(published, found, strict=True)
    ]
