"""A plain function `mine(nodes, ask, rng)` as an algorithm, with errors that point at its own lines."""

import inspect
import math
import traceback
import warnings
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

from cclust_viz.algorithms.asking import Asker, BudgetSpent
from cclust_viz.algorithms.events import ClusterGiven, Event, Stopped, sealed
from cclust_viz.algorithms.oracle import CostlyTruth, Oracle
from cclust_viz.algorithms.placing import Placing, described, is_collection
from cclust_viz.algorithms.program import Program
from cclust_viz.algorithms.record import Algorithm, Settings
from cclust_viz.algorithms.residual import Residual
from cclust_viz.errors import InputError
from cclust_viz.palette import PURPLE, Mark
from cclust_viz.worker_process import time_limit

_PAYING = CostlyTruth.answer.__code__
_WARNED: dict[Any, Any] = {}  # So that a sweep warns once.


def _clusters(result: Any) -> Iterator[tuple[Any, int]]:
    """Each that a function yields or returns, with the line that yielded it, or 0."""
    while inspect.isgenerator(result):  # A recursive generator may return the next one.
        try:
            while True:
                cluster = next(result)
                yield cluster, result.gi_frame.f_lineno if result.gi_frame else 0
        except StopIteration as end:
            result = () if end.value is None else end.value
    if not is_collection(result):
        raise InputError(
            f"It returned {described(result)}. Yield each cluster, or return a list of clusters."
        )
    yield from ((cluster, 0) for cluster in result)


@dataclass(frozen=True)
class Plain:
    """The generator of such an algorithm."""

    program: Program

    def __call__(
        self, oracle: Oracle, residual: Residual, settings: Settings
    ) -> Generator[Event, None, None]:
        program, names, line = self.program, oracle.names, 0
        placing, result, yielded = Placing(names), None, []
        asker = Asker(oracle, placing.index, program.line_of)
        seconds = math.inf if program.given else settings.time_limit
        with time_limit(seconds, partial(self._overdue, seconds)):
            try:
                nodes = [names[node] for node in residual.nodes.tolist()]
                result = program.function()(nodes, asker.ask, residual.own_dice())
                for cluster, line in _clusters(result):
                    # A bare `except` may have swallowed the refusal, and a lazy cluster may yet ask.
                    members = [*cluster] if is_collection(cluster) and not asker.refused else cluster
                    if asker.refused:
                        break
                    if asked := asker.settle():
                        yield asked
                    if len(placed := placing.add(members)):
                        if isinstance(cluster, list | set):
                            yielded.append((cluster, members, line))
                        yield ClusterGiven(sealed(placed), line)
            except BudgetSpent:
                pass
            except (Exception, SystemExit) as error:
                if any(frame.f_code is _PAYING for frame, _ in traceback.walk_tb(error.__traceback__)):
                    raise  # From the `similar` of cv.cluster, whose caller may be waiting to catch it.
                if not asker.refused:
                    raise self._explained(error, line) from None
        self._check_unchanged(yielded)
        alone = placing.unplaced()
        if asker.refused and len(alone) == len(names) and not inspect.isgenerator(result):
            self._warn_all_lost()
        if asked := asker.settle():
            yield asked
        yield Stopped("budget" if asker.refused else "finished", sealed(alone), int(asker.refused))

    def _check_unchanged(self, yielded: list[tuple[Any, Any, int]]) -> None:
        """Each cluster, with its members and its line when it was yielded."""
        for cluster, members, line in yielded:
            if len(cluster) > len(members) and members[0] in cluster:
                cause = "A cluster grew after it was yielded. Yield it only once it is complete."
                raise self.program.failure(cause, traceback.StackSummary(), line)

    def _warn_all_lost(self) -> None:
        lost = (
            f"The budget ran out before {self.program.name} returned, so every node is a singleton. "
            "Yield each cluster as it forms, or stop in time by ask.left."
        )
        warnings.warn_explicit(lost, UserWarning, self.program.file, self.program.first, registry=_WARNED)

    def _explained(self, error: BaseException, line: int) -> InputError:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        return self.program.failure(
            cause.removesuffix(": ")[:1000], traceback.extract_tb(error.__traceback__), line
        )

    def _overdue(self, seconds: float, frame: FrameType) -> InputError:
        cause = f"One run took over {seconds:g} seconds, and was ended. Is there an endless loop?"
        stack = [each for each in traceback.extract_stack(frame) if each.filename == self.program.file]
        return self.program.failure(cause, traceback.StackSummary.from_list(stack))


@dataclass(frozen=True)
class _Source:
    """Compared by content, unlike a bound method."""

    program: Program

    def __call__(self, _: Settings) -> dict[str, str]:
        return {str(number): line for number, line in enumerate(self.program.lines, self.program.first)}


def _one_query(*_: object) -> int:
    return 1


def plain_algorithm(program: Program, name: str) -> Algorithm:
    mark = Mark(PURPLE, "triangle-up")
    return Algorithm(
        name, name, mark, Plain(program), _Source(program), story="plain", least_budget=_one_query
    )
