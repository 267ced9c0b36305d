"""The challenge's rules, and the algorithms that a student's cost is set against."""

from collections.abc import Sequence
from dataclasses import dataclass

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.algorithms.rates import rate
from cclust_viz.errors import InputError, whole_number
from cclust_viz.runs.trials import Outcomes, Trials
from cclust_viz.topics.challenge.puzzle import Puzzle

RUNS = 1000
ALPHA_STEP = 0.05


@dataclass(frozen=True)
class Attempt:
    """The pairs that a student has paid for, and their grouping once it is handed in."""

    asked: tuple[tuple[int, int], ...] = ()
    labels: tuple[int, ...] | None = None

    def advanced(self, puzzle: Puzzle, message: object) -> "Attempt":
        """Take in the browser's whole progress, so that a lost or repeated message does no harm.

        No question is ever given back, none is taken past the budget, and handing in is final.
        """
        if not isinstance(message, dict) or not isinstance(message.get("asked"), list):
            raise InputError("The progress that the browser sent has no list of queries.")
        if self.labels is not None or message.get("puzzle") != puzzle.name:
            return self
        pairs = [checked_nodes(pair, 2, puzzle.n) for pair in message["asked"][: puzzle.budget]]
        asked = dict.fromkeys([*self.asked, *((min(u, v), max(u, v)) for u, v in pairs if u != v)])
        labels = (
            None if message.get("labels") is None else checked_nodes(message["labels"], puzzle.n, puzzle.n)
        )
        return Attempt(tuple(asked)[: puzzle.budget], labels)


def checked_nodes(listed: object, count: int, n: int) -> tuple[int, ...]:
    if not isinstance(listed, list) or len(listed) != count:
        raise InputError(f"The progress that the browser sent needs a list of {count} numbers.")
    return tuple(whole_number("A node or group", value, 0, n - 1) for value in listed)


def distinct_alphas(n: int) -> list[float]:
    """The grid of α, less those that round to the same sample sizes as a larger one."""
    grid = [round(step * ALPHA_STEP, 2) for step in range(round(1 / ALPHA_STEP) + 1)]
    return list({tuple(rate(others, alpha) for others in range(1, n)): alpha for alpha in grid}.values())


def rival_trials(puzzle: Puzzle) -> Trials:
    accs = (ACC.settings(puzzle.n, alpha=alpha, budget=puzzle.budget) for alpha in distinct_alphas(puzzle.n))
    return Trials(puzzle.graph, [KWIKCLUSTER.settings(puzzle.n, budget=puzzle.budget), *accs], RUNS, pieces=8)


def best_rivals(found: Sequence[Outcomes]) -> list[Outcomes]:
    """ACC at the α of least mean cost (of fewest questions among equals), then KwikCluster."""
    kwikcluster, *accs = found
    return [min(reversed(accs), key=lambda acc: (acc["cost"].sum(), acc["queries"].sum())), kwikcluster]
