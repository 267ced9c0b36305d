"""A good clustering, with no proof: nodes move between clusters, at first noisily and then only downhill."""

import math
from collections.abc import Iterator
from itertools import cycle, repeat

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.problem import Problem

_COLDEST = 0.12
_HOT_SHARE = 0.8
_MOST_DOWNHILL_SWEEPS = 12
_WORK_PER_NODE = 25


class _Clusters:
    def __init__(self, problem: Problem, allowance: Allowance) -> None:
        self._problem = problem
        self._allowance = allowance
        self.labels = list(range(problem.n))
        self._sizes = [1] * problem.n
        self._empty: list[int] = []

    def sweep(self, order: Ints, noise: Iterator[float]) -> bool:
        """Move each node to where it saves most, give or take the noise. Says whether any moved."""
        pull, unlisted = self._problem.pull, self._problem.unlisted
        starts, others, weights = pull.indptr.data, pull.indices.data, pull.data.data
        labels, sizes, empty, spend = self.labels, self._sizes, self._empty, self._allowance.spend
        moved = False
        for node in order.data:
            start, end = starts[node], starts[node + 1]
            if not spend(_WORK_PER_NODE + end - start):
                return False
            home = labels[node]
            sizes[home] -= 1
            # The home is listed first, so that it wins a tie.
            pulls = {home: 0}
            for other, weight in zip(others[start:end], weights[start:end], strict=True):
                label = labels[other]
                pulls[label] = pulls.get(label, 0) + weight
            best, most = -1, next(noise) - 1e-9
            for label, weight in pulls.items():
                saving = weight - unlisted * sizes[label] + next(noise)
                if saving > most and weight > 0:
                    best, most = label, saving
            if best < 0:
                best = empty.pop() if sizes[home] else home
            if best != home:
                moved = True
                labels[node] = best
                if not sizes[home]:
                    empty.append(home)
            sizes[best] += 1
        return moved


def anneal(problem: Problem, sweeps: int, heat: float, seed: int, allowance: Allowance) -> Ints:
    """Start from singletons, and cool from `heat` over so many sweeps. With none it is plain local search.

    A node only ever joins a cluster that holds a + neighbour, so no cluster spans two components.
    """
    random = np.random.default_rng(seed)
    clusters = _Clusters(problem, allowance)
    hot, seconds = allowance.share(_HOT_SHARE), _HOT_SHARE * allowance.seconds
    for sweep in range(sweeps):
        if not (hot.spend() and allowance.spend()):
            break
        # Short of time, cool faster: a clustering that is still hot is worthless.
        progress = max(sweep / sweeps, 0 if math.isinf(seconds) else 1 - hot.seconds / seconds)
        # Taking the best choice after Gumbel noise is a draw from the Boltzmann distribution.
        noise = random.gumbel(0, heat * (_COLDEST / heat) ** progress, min(4 * problem.n, 20_000) + 1)
        clusters.sweep(random.permutation(problem.n), cycle(noise.tolist()))
    for _ in range(_MOST_DOWNHILL_SWEEPS):
        if not clusters.sweep(random.permutation(problem.n), repeat(0.0)):
            break
    return np.array(clusters.labels, dtype=np.int64)


def work_per_sweep(problem: Problem) -> int:
    return _WORK_PER_NODE * problem.n + 2 * len(problem.us)
