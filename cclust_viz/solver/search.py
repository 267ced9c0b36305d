"""The best clustering and lower bound so far, component by component. Each method can only improve them."""

import time

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.annealing import anneal
from cclust_viz.solver.packing import pack_triangles
from cclust_viz.solver.problem import Problem, components, totals
from cclust_viz.solver.programme import MOST_NODES, branch_and_cut

_WORK_PER_PROGRAMME = 20_000


class Search:
    def __init__(self, problem: Problem) -> None:
        started = time.monotonic()
        self._problem = problem
        similar = problem.weights > 0
        self._component = components(problem.n, problem.us[similar], problem.vs[similar])
        # Each component starts as one cluster or as singletons. A cluster's label is one of its nodes.
        nodes = np.arange(problem.n)
        whole = problem.costs(self._component, self._component)
        apart = problem.costs(nodes, self._component)
        self.labels = np.where((whole <= apart)[self._component], _by_member(self._component, nodes), nodes)
        self._uppers = np.minimum(whole, apart)
        # Only the whole component can cost nothing.
        self._lowers = np.minimum(whole, 1)
        self._seed = 0
        self._pass_seconds = time.monotonic() - started

    @property
    def lower(self) -> int:
        return int(self._lowers.sum())

    @property
    def upper(self) -> int:
        return int(self._uppers.sum())

    @property
    def closed(self) -> bool:
        return self.lower == self.upper

    def _open_nodes(self) -> Bools:
        return (self._lowers < self._uppers)[self._component]

    def _less_bookkeeping(self, allowance: Allowance) -> Allowance:
        """Preparing a stage and recording its result take passes over the pairs that cannot be cut."""
        return Allowance(allowance.deadline - 2 * self._pass_seconds, allowance.work)

    def _labels_of(self, chosen: Bools) -> Ints:
        return (np.cumsum(chosen) - 1)[self.labels[chosen]]

    def _keep(self, chosen: Bools, part: Problem, labels: Ints) -> None:
        self.labels[chosen] = _by_member(labels, np.flatnonzero(chosen))
        present, groups = np.unique(self._component[chosen], return_inverse=True)
        self._uppers[present] = part.costs(labels, groups)

    def anneal(self, sweeps: int, heat: float, allowance: Allowance) -> None:
        allowance = self._less_bookkeeping(allowance)
        if self.closed or allowance.seconds < 2 * self._pass_seconds:
            return
        self._seed += 1
        chosen = self._open_nodes()
        part = self._problem.among(chosen)
        found = part.connected_parts(anneal(part, sweeps, heat, self._seed, allowance))
        self._keep(chosen, part, part.best_of(self._labels_of(chosen), found))

    def pack(self, allowance: Allowance) -> None:
        """For a whole graph only."""
        allowance = self._less_bookkeeping(allowance)
        if self.closed or allowance.seconds <= 0:
            return
        self._seed += 1
        chosen = self._open_nodes()
        part = self._problem.among(chosen)
        corners = pack_triangles(part, self._labels_of(chosen), self._seed, allowance)[:, 0] // part.n
        self._lowers = np.maximum(self._lowers, totals(self._component[chosen][corners], len(self._lowers)))

    def prove(self, allowance: Allowance, most_nodes: int = MOST_NODES) -> None:
        """Run the integer programme on each open component of at most so many nodes, the smallest first."""
        allowance = self._less_bookkeeping(allowance)
        sizes = np.bincount(self._component)
        waiting = np.flatnonzero((self._lowers < self._uppers) & (sizes <= most_nodes))
        for component in waiting[np.argsort(sizes[waiting], kind="stable")]:
            if not allowance.spend(_WORK_PER_PROGRAMME + (self._problem.n + len(self._problem.us)) / 10):
                break
            chosen = self._component == component
            part = self._problem.among(chosen)
            lower, labels = branch_and_cut(part, self._labels_of(chosen), allowance)
            self._lowers[component] = max(self._lowers[component], lower)
            self._keep(chosen, part, labels)


def _by_member(labels: Ints, nodes: Ints) -> Ints:
    """The same clustering of `nodes`, with each cluster labelled by one of them."""
    member = np.zeros(labels.max(initial=0) + 1, dtype=np.int64)
    member[labels] = nodes
    return member[labels]
