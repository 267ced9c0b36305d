"""Local search by simulated annealing, which finds a good clustering and so an upper bound on the least cost.

A sweep visits every node once, and moves it to the cluster where it costs least. Such moves alone soon get
stuck in a clustering that no single move improves. Annealing therefore adds random noise to each choice, so
that a node sometimes makes a worse move. The size of the noise is the temperature, which falls from sweep to
sweep. The last sweeps have no noise.

The method is quick on graphs of any size, but it proves nothing about how good its result is.
"""

import math
from collections.abc import Iterator
from itertools import cycle, repeat

import numpy as np

from cclust_viz.arrays import Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.problem import Problem

_FINAL_TEMPERATURE = 0.12
# The noisy sweeps may use this share of the time. The rest is kept for the sweeps without noise.
_NOISY_SHARE = 0.8
_MOST_DOWNHILL_SWEEPS = 12
_MOST_NOISE_DRAWS = 20_000
_WORK_PER_NODE = 25


class _Clusters:
    """A clustering that changes one node at a time. It starts with every node alone."""

    def __init__(self, problem: Problem, allowance: Allowance) -> None:
        self._problem = problem
        self._allowance = allowance
        self.labels = list(range(problem.n))
        self._sizes = [1] * problem.n
        self._unused_labels: list[int] = []

    def sweep(self, order: Ints, noise: Iterator[float]) -> bool:
        """Move each node, in the given order, to the cluster where its saving plus noise is largest.

        A saving is measured against leaving the node alone. Return True if a node moved and the allowance
        lasted for the whole sweep.
        """
        # This loop takes most of the time, so it reads local names, and memory views in place of arrays.
        gains = self._problem.gains
        starts = gains.indptr.data
        others = gains.indices.data
        weights = gains.data.data
        unlisted = self._problem.unlisted
        labels = self.labels
        sizes = self._sizes
        unused_labels = self._unused_labels
        spend = self._allowance.spend

        moved = False
        for node in order.data:
            start = starts[node]
            end = starts[node + 1]
            if not spend(_WORK_PER_NODE + end - start):
                return False
            current = labels[node]
            sizes[current] -= 1

            # The current cluster is listed first, so that it wins a tie.
            pull_by_cluster = {current: 0}
            for other, weight in zip(others[start:end], weights[start:end], strict=True):
                label = labels[other]
                pull_by_cluster[label] = pull_by_cluster.get(label, 0) + weight

            # The label -1 stands for being alone. That saves nothing, and it loses a tie.
            best = -1
            best_saving = next(noise) - 1e-9
            for label, weight in pull_by_cluster.items():
                saving = weight - unlisted * sizes[label] + next(noise)
                if saving > best_saving and weight > 0:
                    best = label
                    best_saving = saving
            if best < 0:
                best = unused_labels.pop() if sizes[current] else current

            if best != current:
                moved = True
                labels[node] = best
                if not sizes[current]:
                    unused_labels.append(current)
            sizes[best] += 1
        return moved


def anneal(problem: Problem, sweeps: int, heat: float, seed: int, allowance: Allowance) -> Ints:
    """Find a good clustering, starting from singletons, and return a cluster label for each node.

    The temperature starts at `heat` and falls over `sweeps` noisy sweeps. With `sweeps` = 0, this is plain
    local search. A node only joins a cluster that holds a node similar to it, so no cluster spans two
    components.
    """
    random = np.random.default_rng(seed)
    clusters = _Clusters(problem, allowance)
    noisy_stage = allowance.share(_NOISY_SHARE)
    noisy_seconds = _NOISY_SHARE * allowance.seconds
    for sweep in range(sweeps):
        if not (noisy_stage.spend() and allowance.spend()):
            break
        progress = sweep / sweeps
        if not math.isinf(noisy_seconds):
            # If time is short, cool faster: a clustering that is still hot is worthless.
            progress = max(progress, 1 - noisy_stage.seconds / noisy_seconds)
        temperature = heat * (_FINAL_TEMPERATURE / heat) ** progress
        # Taking the best choice after adding Gumbel noise is a draw from the Boltzmann distribution.
        noise = random.gumbel(0, temperature, min(4 * problem.n, _MOST_NOISE_DRAWS) + 1)
        clusters.sweep(random.permutation(problem.n), cycle(noise.tolist()))
    for _ in range(_MOST_DOWNHILL_SWEEPS):
        if not clusters.sweep(random.permutation(problem.n), repeat(0.0)):
            break
    return np.array(clusters.labels, dtype=np.int64)


def work_per_sweep(problem: Problem) -> int:
    """Return the units of work that one sweep spends. It looks at each listed pair from both ends."""
    return _WORK_PER_NODE * problem.n + 2 * len(problem.us)
