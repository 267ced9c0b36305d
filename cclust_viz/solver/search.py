"""The best clustering and lower bound so far, component by component. Each method can only improve them."""

import time

import numpy as np

from cclust_viz.arrays import Bools, Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.annealing import anneal, work_per_sweep
from cclust_viz.solver.packing import pack_stars, pack_triangles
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
        self._last_open = np.ones(problem.n, dtype=bool), problem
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

    def _open_part(self) -> tuple[Bools, Problem]:
        """The nodes of the components whose ends have not met, and the problem on them."""
        chosen = (self._lowers < self._uppers)[self._component]
        if not np.array_equal(chosen, self._last_open[0]):
            self._last_open = chosen, self._problem.among(chosen)
        return self._last_open

    def _labels_of(self, chosen: Bools) -> Ints:
        return (np.cumsum(chosen) - 1)[self.labels[chosen]]

    def _keep(self, chosen: Bools, part: Problem, labels: Ints) -> None:
        self.labels[chosen] = _by_member(labels, np.flatnonzero(chosen))
        present, groups = np.unique(self._component[chosen], return_inverse=True)
        self._uppers[present] = part.costs(labels, groups)

    def _raise_lowers(self, chosen: Bools, nodes: Ints, mistakes: Ints | None = None) -> None:
        forced = totals(self._component[chosen][nodes], len(self._lowers), mistakes)
        self._lowers = np.maximum(self._lowers, forced)

    def worth_starting(self, allowance: Allowance) -> bool:
        return not self.closed and allowance.seconds > 3 * self._pass_seconds

    def _begin(self, allowance: Allowance) -> Allowance | None:
        """What a stage may spend on searching. Its set-up and its bookkeeping cannot be cut short."""
        self._seed += 1
        rest = Allowance(allowance.deadline - 2 * self._pass_seconds, allowance.work)
        return rest if self.worth_starting(allowance) else None

    def anneal(self, sweeps: int, heat: float, allowance: Allowance) -> None:
        if rest := self._begin(allowance):
            chosen, part = self._open_part()
            if sweeps * work_per_sweep(part) < rest.work:
                found = anneal(part, sweeps, heat, self._seed, rest)
                self._keep(chosen, part, part.best_of(self._labels_of(chosen), found))

    def pack_triangles(self, allowance: Allowance) -> None:
        if rest := self._begin(allowance):
            chosen, part = self._open_part()
            triangles = pack_triangles(part, self._labels_of(chosen), self._seed, rest)
            self._raise_lowers(chosen, triangles[:, 0] // part.n)

    def pack_stars(self, allowance: Allowance) -> None:
        if rest := self._begin(allowance):
            chosen, part = self._open_part()
            stars = np.array([(star[0], len(star) - 2) for star in pack_stars(part, rest)], dtype=np.int64)
            self._raise_lowers(chosen, *stars.reshape(-1, 2).T)

    def prove(self, allowance: Allowance, most_nodes: int = MOST_NODES) -> None:
        """Run the integer programme on each open component of at most so many nodes, the smallest first."""
        if not (rest := self._begin(allowance)):
            return
        sizes = np.bincount(self._component)
        waiting = np.flatnonzero((self._lowers < self._uppers) & (sizes <= most_nodes))
        for component in waiting[np.argsort(sizes[waiting], kind="stable")]:
            if not rest.spend(_WORK_PER_PROGRAMME + (self._problem.n + len(self._problem.us)) / 10):
                break
            chosen = self._component == component
            part = self._problem.among(chosen)
            lower, labels = branch_and_cut(part, self._labels_of(chosen), rest)
            self._lowers[component] = max(self._lowers[component], lower)
            self._keep(chosen, part, labels)


def _by_member(labels: Ints, nodes: Ints) -> Ints:
    """The same clustering of `nodes`, with each cluster labelled by one of them."""
    member = np.zeros(labels.max(initial=0) + 1, dtype=np.int64)
    member[labels] = nodes
    return member[labels]
