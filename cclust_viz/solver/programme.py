"""The integer programme, with a variable for each pair, solved by branch and cut on HiGHS's simplex.

HiGHS's own branching cannot add inequalities as they are violated and may run far past its time limit.
Here it gets one bounded linear programme at a time, and every lower bound is worked out from the duals, so
it holds wherever a solve was cut off.
"""

import heapq
import math
from collections import defaultdict
from itertools import count

import highspy
import numpy as np
from scipy import sparse

from cclust_viz.arrays import Floats, Ints
from cclust_viz.solver.allowance import Allowance
from cclust_viz.solver.cuts import Star, violated_stars, violated_triangles
from cclust_viz.solver.problem import Problem, components

MOST_NODES = 1_000
_MOST_VARIABLES = 100_000
_CUTS_PER_ROUND = 3_000
_WHOLE = 1e-5

Fixed = tuple[tuple[int, int], ...]  # Variables and their values.


class _Relaxation:
    """The linear programme over the pairs that may share a cluster, with the inequalities found so far."""

    def __init__(self, problem: Problem, us: Ints, vs: Ints) -> None:
        self._n, self.us, self.vs = problem.n, us, vs
        self._variable = np.full((problem.n, problem.n), -1)
        self._variable[us, vs] = self._variable[vs, us] = np.arange(len(us))
        self.costs = (problem.unlisted - problem.pull[us, vs]).astype(float)
        self._all_apart = int(np.maximum(problem.weights, 0).sum())
        self._rows = sparse.csr_array((0, len(us)))
        self._idle: Ints = np.zeros(0, dtype=np.int64)
        self._low, self._high = np.zeros(len(us)), np.ones(len(us))
        self.values: Floats = np.zeros(len(us))
        self._highs = highspy.Highs()
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("solver", "simplex")
        self._highs.addVars(len(us), self._low, self._high)
        self._highs.changeColsCost(len(us), np.arange(len(us)), self.costs)

    def fix(self, fixed: Fixed) -> None:
        self._low[:], self._high[:] = 0, 1
        for variable, value in fixed:
            self._low[variable] = self._high[variable] = value
        self._highs.changeColsBounds(len(self.us), np.arange(len(self.us)), self._low, self._high)

    def solve(self, allowance: Allowance) -> tuple[float, bool]:
        """A lower bound on the cost under the fixed values, and whether `values` solve the programme."""
        highs = self._highs
        work_per_iteration = 100 + self._rows.nnz / 10
        # HiGHS's clock adds up over its runs.
        highs.setOptionValue("time_limit", highs.getRunTime() + max(allowance.seconds, 0))
        highs.setOptionValue("simplex_iteration_limit", int(min(allowance.work / work_per_iteration, 2e9)))
        highs.run()
        allowance.spend(work_per_iteration * max(highs.getInfo().simplex_iteration_count, 10))
        status, solution = highs.getModelStatus(), highs.getSolution()
        if status == highspy.HighsModelStatus.kInfeasible:
            return math.inf, False
        if not solution.dual_valid:
            return 0.0, False
        self.values = np.array(solution.col_value)
        prices = np.maximum(-np.array(solution.row_dual), 0)
        self._idle = np.where(np.array(solution.row_value) < 1 - _WHOLE, self._idle + 1, 0)
        reduced = self.costs + prices @ self._rows
        bound = self._all_apart - prices.sum() + np.minimum(reduced * self._low, reduced * self._high).sum()
        return float(bound), status == highspy.HighsModelStatus.kOptimal

    def violated(self, allowance: Allowance) -> list[Star]:
        together = np.zeros((self._n, self._n))
        together[self.us, self.vs] = together[self.vs, self.us] = self.values
        most = min(self._n // 2, _CUTS_PER_ROUND // self._n) + 1
        found: list[Star] = []
        for centre, row in enumerate(together):
            near = np.flatnonzero(row > _WHOLE)
            if len(near) > 1 and allowance.spend(1_500 + len(near) ** 2):
                found += violated_triangles(together, centre, near, most)
                found += violated_stars(together, centre, near, 3)
        return list(dict.fromkeys(found))

    def add(self, stars: list[Star]) -> None:
        """Add inequalities, and drop those that have been slack for a while."""
        stale = self._idle > 3
        self._highs.deleteRows(int(stale.sum()), np.flatnonzero(stale))
        rows = self._as_rows(stars)
        ones = np.ones(len(stars))
        self._highs.addRows(len(stars), -np.inf * ones, ones, rows.nnz, rows.indptr, rows.indices, rows.data)
        self._rows = sparse.vstack([self._rows[~stale], rows], format="csr")
        self._idle = np.append(self._idle[~stale], np.zeros(len(stars), dtype=np.int64))

    def _as_rows(self, stars: list[Star]) -> sparse.csr_array:
        by_size = defaultdict(list)
        for row, star in enumerate(stars):
            by_size[len(star)].append((row, *star))
        entries = []
        for size, listed in by_size.items():
            table, (first, second) = np.array(listed), np.triu_indices(size, 1)
            variables = self._variable[table[:, first + 1], table[:, second + 1]]
            entries.append(
                np.reshape(np.broadcast_arrays(table[:, :1], variables, np.where(first, -1, 1)), (3, -1))
            )
        rows, variables, signs = np.concatenate(entries, axis=1)
        kept = variables >= 0
        shape = len(stars), len(self.us)
        return sparse.csr_array((signs[kept].astype(float), (rows[kept], variables[kept])), shape=shape)


def _joinable_pairs(problem: Problem) -> tuple[Ints, Ints]:
    """In a whole graph, two nodes with no edge and no common neighbour are never together in an optimum."""
    if not problem.unlisted:
        return np.triu_indices(problem.n, 1)
    pull = problem.pull.astype(np.float32).toarray()
    us, vs = np.nonzero(np.triu(pull + pull @ pull, 1))
    return us, vs


def _rounded_up(bound: float) -> float:
    return bound if math.isinf(bound) else math.ceil(bound - 1e-6)


def branch_and_cut(problem: Problem, labels: Ints, allowance: Allowance) -> tuple[int, Ints]:
    """A lower bound, and a clustering no worse than `labels`. They meet unless the allowance runs out."""
    us, vs = _joinable_pairs(problem)
    if len(us) > _MOST_VARIABLES:
        return 0, labels
    relaxation, upper = _Relaxation(problem, us, vs), problem.cost(labels)
    newest_first = count(0, -1)
    open_nodes: list[tuple[float, int, Fixed]] = [(0.0, next(newest_first), ())]
    while open_nodes and _rounded_up(open_nodes[0][0]) < upper and allowance.spend():
        bound, _, fixed = heapq.heappop(open_nodes)
        relaxation.fix(fixed)
        bound, solved = _tighten(relaxation, bound, upper, allowance, patience=1 if fixed else 4)
        if _rounded_up(bound) >= upper:
            continue
        if not solved:
            heapq.heappush(open_nodes, (bound, next(newest_first), fixed))
            break
        doubt = np.minimum(relaxation.values, 1 - relaxation.values)
        if doubt.max() <= _WHOLE:
            joined = relaxation.values > 0.5
            labels = components(problem.n, us[joined], vs[joined])
            upper = problem.cost(labels)
            continue
        variable = int((doubt * (np.abs(relaxation.costs) + 1e-3)).argmax())
        for value in (0, 1):
            heapq.heappush(open_nodes, (bound, next(newest_first), (*fixed, (variable, value))))
    return int(min(upper, _rounded_up(open_nodes[0][0])) if open_nodes else upper), labels


def _tighten(
    relaxation: _Relaxation, bound: float, upper: int, allowance: Allowance, patience: int
) -> tuple[float, bool]:
    """Add cuts while they help. Returns the bound, and whether the values are fit to branch on or to keep."""
    stalled = 0
    while True:
        latest, solved = relaxation.solve(allowance)
        stalled = stalled + 1 if latest < bound + 0.02 * (upper - bound) else 0
        bound = max(bound, latest)
        if not solved or _rounded_up(bound) >= upper:
            return bound, False
        fractional = np.abs(relaxation.values - relaxation.values.round()).max() > _WHOLE
        if fractional and stalled > patience:
            return bound, True
        cuts = relaxation.violated(allowance)
        if not allowance.spend():
            return bound, False
        if not cuts:
            return bound, True
        relaxation.add(cuts)
