"""Branch and cut, the exact method. Given enough time, it finds an optimal clustering and proves it optimal.

The integer programme has a variable y for each pair: 1 if the pair is in one cluster, and 0 if not. The cost
is linear in these variables, and the inequalities of `cuts.py` make them describe a clustering.

1. Relax: allow every y between 0 and 1. This is a linear programme, which the simplex method of the library
   HiGHS solves quickly. Its least cost is a lower bound.
2. Cut: add inequalities that the solution violates, and solve again. The bound rises.
3. Branch: when cuts stop helping, take a fractional y, and treat y = 0 and y = 1 as two subproblems. Drop a
   subproblem as soon as its bound shows that it cannot beat the best clustering known.

The time can grow exponentially, so the method is used only on small components.

We do not use HiGHS's own integer solver. It cannot add inequalities as they are violated, and it may run far
past its time limit. Here HiGHS gets one linear programme at a time, with a limit. Every lower bound is worked
out from the dual values, so it holds even if HiGHS was stopped early.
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
_STARS_PER_CENTRE = 3
_MOST_ITERATIONS = 2e9  # HiGHS holds this limit in a 32-bit integer.
# A value this close to a whole number counts as that number.
_TOLERANCE = 1e-5
# An inequality is slack when the solution satisfies it with room to spare. One that stays slack is removed.
_MOST_SLACK_ROUNDS = 3
# A round of cuts has stalled if it closes less than this share of the gap between the bounds.
_LEAST_PROGRESS = 0.02
# These are the stalled rounds in a row that we accept before branching.
_PATIENCE_AT_ROOT = 4
_PATIENCE_IN_BRANCH = 1

Fixed = tuple[tuple[int, int], ...]  # A subproblem: the variables that it fixes, each with its value.


class _Relaxation:
    """The linear programme, with the inequalities found so far. Variable i is the pair (us[i], vs[i]).

    `costs` holds what joining each pair adds to the cost, and `values` holds the latest solution.
    """

    def __init__(self, problem: Problem, us: Ints, vs: Ints) -> None:
        self._n = problem.n
        self.us = us
        self.vs = vs
        variables = np.arange(len(us))
        # A pair that has no variable is marked -1. Such a pair is always apart.
        self._variable_of_pair = np.full((problem.n, problem.n), -1)
        self._variable_of_pair[us, vs] = variables
        self._variable_of_pair[vs, us] = variables
        self.costs = (problem.unlisted - problem.gains[us, vs]).astype(float)
        self._cost_of_singletons = int(np.maximum(problem.weights, 0).sum())
        # Each inequality is one row of coefficients, and its right side is 1.
        self._rows = sparse.csr_array((0, len(us)))
        self._slack_rounds: Ints = np.zeros(0, dtype=np.int64)
        self._low = np.zeros(len(us))
        self._high = np.ones(len(us))
        self.values: Floats = np.zeros(len(us))

        self._highs = highspy.Highs()
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("solver", "simplex")
        self._highs.addVars(len(us), self._low, self._high)
        self._highs.changeColsCost(len(us), variables, self.costs)

    def fix(self, fixed: Fixed) -> None:
        """Hold the given variables at their values, and let all others range from 0 to 1."""
        self._low[:] = 0
        self._high[:] = 1
        for variable, value in fixed:
            self._low[variable] = value
            self._high[variable] = value
        self._highs.changeColsBounds(len(self.us), np.arange(len(self.us)), self._low, self._high)

    def solve(self, allowance: Allowance) -> tuple[float, bool]:
        """Run the simplex method, and store its solution in `values`.

        Return a lower bound on the cost of the current subproblem, and whether the solution is optimal.
        """
        highs = self._highs
        work_per_iteration = 100 + self._rows.nnz / 10
        most_iterations = int(min(allowance.work / work_per_iteration, _MOST_ITERATIONS))
        # HiGHS compares its time limit with the total time of all its runs.
        highs.setOptionValue("time_limit", highs.getRunTime() + max(allowance.seconds, 0))
        highs.setOptionValue("simplex_iteration_limit", most_iterations)
        highs.run()
        allowance.spend(work_per_iteration * max(highs.getInfo().simplex_iteration_count, 10))

        status = highs.getModelStatus()
        solution = highs.getSolution()
        if status == highspy.HighsModelStatus.kInfeasible:
            return math.inf, False
        if not solution.dual_valid:
            return 0.0, False
        self.values = np.array(solution.col_value)
        is_slack = np.array(solution.row_value) < 1 - _TOLERANCE
        self._slack_rounds = np.where(is_slack, self._slack_rounds + 1, 0)
        multipliers = np.maximum(-np.array(solution.row_dual), 0)
        return self._dual_bound(multipliers), status == highspy.HighsModelStatus.kOptimal

    def _dual_bound(self, multipliers: Floats) -> float:
        """Return the lower bound that follows from a multiplier of at least 0 for each inequality.

        For a clustering, multiplier · (left side − 1) is at most 0, so adding it to the cost cannot raise
        the cost. The sum is linear, so it is least when each variable is at the cheaper end of its range.
        This argument (weak duality) holds for any multipliers, and not only for the optimal ones.
        """
        reduced_costs = self.costs + multipliers @ self._rows
        cheaper_ends = np.minimum(reduced_costs * self._low, reduced_costs * self._high)
        return float(self._cost_of_singletons - multipliers.sum() + cheaper_ends.sum())

    def find_cuts(self, allowance: Allowance) -> list[Star]:
        """Return triangle and star inequalities that the latest solution violates, without repeats."""
        together = np.zeros((self._n, self._n))
        together[self.us, self.vs] = self.values
        together[self.vs, self.us] = self.values
        triangles_per_centre = min(self._n // 2, _CUTS_PER_ROUND // self._n) + 1
        cuts: list[Star] = []
        for centre, row in enumerate(together):
            near = np.flatnonzero(row > _TOLERANCE)
            if len(near) > 1 and allowance.spend(1_500 + len(near) ** 2):
                cuts += violated_triangles(together, centre, near, triangles_per_centre)
                cuts += violated_stars(together, centre, near, _STARS_PER_CENTRE)
        return list(dict.fromkeys(cuts))

    def add_cuts(self, stars: list[Star]) -> None:
        """Add the inequalities of these stars, and remove those that have been slack for several rounds."""
        stale = self._slack_rounds > _MOST_SLACK_ROUNDS
        self._highs.deleteRows(int(stale.sum()), np.flatnonzero(stale))
        rows = self._as_rows(stars)
        ones = np.ones(len(stars))
        self._highs.addRows(len(stars), -np.inf * ones, ones, rows.nnz, rows.indptr, rows.indices, rows.data)
        self._rows = sparse.vstack([self._rows[~stale], rows], format="csr")
        self._slack_rounds = np.append(self._slack_rounds[~stale], np.zeros(len(stars), dtype=np.int64))

    def _as_rows(self, stars: list[Star]) -> sparse.csr_array:
        """Return a row of coefficients for each star: +1 for the centre with a leaf, −1 for two leaves."""
        # Stars of one size fit in one array, so NumPy can handle them together.
        stars_by_size = defaultdict(list)
        for row, star in enumerate(stars):
            stars_by_size[len(star)].append((row, *star))
        entries = []
        for size, numbered_stars in stars_by_size.items():
            table = np.array(numbered_stars)
            row_numbers = table[:, :1]
            nodes = table[:, 1:]
            # These are all pairs of places in a star. The centre has place 0.
            first, second = np.triu_indices(size, 1)
            variables = self._variable_of_pair[nodes[:, first], nodes[:, second]]
            signs = np.where(first == 0, 1, -1)
            entries.append(np.reshape(np.broadcast_arrays(row_numbers, variables, signs), (3, -1)))
        rows, variables, signs = np.concatenate(entries, axis=1)
        has_variable = variables >= 0
        places = (rows[has_variable], variables[has_variable])
        return sparse.csr_array((signs[has_variable].astype(float), places), shape=(len(stars), len(self.us)))


def _joinable_pairs(problem: Problem) -> tuple[Ints, Ints]:
    """Return the pairs that need a variable, because an optimal clustering may join them.

    In a whole graph, two nodes with no edge and no common neighbour are never together in an optimum. That
    rule does not hold for a sample, so there every pair gets a variable.
    """
    if not problem.unlisted:
        return np.triu_indices(problem.n, 1)
    adjacency = problem.gains.astype(np.float32).toarray()
    within_two_steps = adjacency + adjacency @ adjacency
    us, vs = np.nonzero(np.triu(within_two_steps, 1))
    return us, vs


def _rounded_up(bound: float) -> float:
    """Round a lower bound up, since every cost is a whole number. Allow for floating-point error."""
    return bound if math.isinf(bound) else math.ceil(bound - 1e-6)


def branch_and_cut(problem: Problem, labels: Ints, allowance: Allowance) -> tuple[int, Ints]:
    """Return a lower bound on the least cost, and a clustering that costs no more than `labels`.

    The bound equals the cost of that clustering, unless the allowance runs out or the problem needs too many
    variables.
    """
    us, vs = _joinable_pairs(problem)
    if len(us) > _MOST_VARIABLES:
        return 0, labels
    relaxation = _Relaxation(problem, us, vs)
    upper = problem.cost(labels)
    # This heap gives the subproblem with the lowest bound first, and the newest among equal bounds.
    newest_first = count(0, -1)
    subproblems: list[tuple[float, int, Fixed]] = [(0.0, next(newest_first), ())]
    while subproblems and _lowest_bound(subproblems) < upper and allowance.spend():
        bound, _, fixed = heapq.heappop(subproblems)
        relaxation.fix(fixed)
        patience = _PATIENCE_IN_BRANCH if fixed else _PATIENCE_AT_ROOT
        bound, solved = _tighten(relaxation, bound, upper, allowance, patience)
        if _rounded_up(bound) >= upper:
            continue  # No clustering in this subproblem beats the best one known.
        if not solved:
            # The subproblem is unfinished, so its bound must still count in the result.
            heapq.heappush(subproblems, (bound, next(newest_first), fixed))
            break
        distance_from_whole = np.minimum(relaxation.values, 1 - relaxation.values)
        if distance_from_whole.max() <= _TOLERANCE:
            # A whole-number solution that violates no inequality is a clustering, and a better one.
            joined = relaxation.values > 0.5
            labels = components(problem.n, us[joined], vs[joined])
            upper = problem.cost(labels)
            continue
        # Branch on a pair that is undecided and heavy. The small term gives pairs of weight 0 a chance.
        importance = distance_from_whole * (np.abs(relaxation.costs) + 1e-3)
        variable = int(importance.argmax())
        for value in (0, 1):
            heapq.heappush(subproblems, (bound, next(newest_first), (*fixed, (variable, value))))
    if not subproblems:
        return upper, labels
    return int(min(upper, _lowest_bound(subproblems))), labels


def _lowest_bound(subproblems: list[tuple[float, int, Fixed]]) -> float:
    """Return the lowest bound in a heap of subproblems, rounded up."""
    bound, _, _ = subproblems[0]
    return _rounded_up(bound)


def _tighten(
    relaxation: _Relaxation, bound: float, upper: int, allowance: Allowance, patience: int
) -> tuple[float, bool]:
    """Raise the bound of one subproblem by solving it and adding cuts, for as long as the cuts help.

    Return the new bound, and whether `relaxation.values` can be used. If they can, they are either
    fractional and ready for branching, or they are a clustering.
    """
    stalled_rounds = 0
    while True:
        latest_bound, solved = relaxation.solve(allowance)
        if latest_bound < bound + _LEAST_PROGRESS * (upper - bound):
            stalled_rounds += 1
        else:
            stalled_rounds = 0
        bound = max(bound, latest_bound)
        if not solved or _rounded_up(bound) >= upper:
            return bound, False
        is_fractional = np.abs(relaxation.values - relaxation.values.round()).max() > _TOLERANCE
        if is_fractional and stalled_rounds > patience:
            return bound, True
        cuts = relaxation.find_cuts(allowance)
        if not allowance.spend():
            return bound, False
        if not cuts:
            return bound, True
        relaxation.add_cuts(cuts)
