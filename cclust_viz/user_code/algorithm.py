"""Run a user's function `mine(nodes, ask, rng)` as an algorithm, with errors that point at its own lines."""

import functools
import inspect
import traceback
import warnings
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from cclust_viz.algorithms.algorithm import Algorithm, Settings
from cclust_viz.algorithms.events import ClusterGiven, Event, Stopped, sealed
from cclust_viz.algorithms.oracle import CostlyTruth, Oracle
from cclust_viz.algorithms.residual import Residual
from cclust_viz.errors import AlgorithmError, InputError
from cclust_viz.palette import PURPLE, Mark
from cclust_viz.user_code.ask import Asker, BudgetSpent
from cclust_viz.user_code.child import in_own_process, limited_run
from cclust_viz.user_code.clusters import ClusterCollector, described, is_collection
from cclust_viz.user_code.function import UserFunction

_COSTLY_ANSWER_CODE = CostlyTruth.answer.__code__
_WARNED: dict[Any, Any] = {}  # Python notes the warnings shown here, so a sweep warns only once.
_NAMES_STREAM = (100, 0)  # Differs from every random stream of `Residual`.


def _clusters(result: Any) -> Iterator[tuple[Any, int]]:
    """Yield each cluster that a function yields or returns, with the line that yielded it, or 0."""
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


@functools.lru_cache(maxsize=1)
def _numbers_as_text(n: int) -> np.ndarray:
    return np.array([str(number) for number in range(1, n + 1)], dtype=object)


def random_names(n: int, seed: int) -> list[str]:
    """Deal the names "1" to n to the nodes, in an order that differs from seed to seed."""
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=_NAMES_STREAM))
    return list(rng.permutation(_numbers_as_text(n)).tolist())


def run_title(name: str, settings: Settings) -> str:
    """Name a run so that its author can repeat it, as in “mine, seed 3, budget 100”."""
    budget = "" if settings.budget is None else f", budget {settings.budget}"
    return f"{name}, seed {settings.seed}{budget}"


@dataclass(frozen=True)
class FunctionRunner:
    """The generator of a user's algorithm: it calls the function, and yields the events of its run.

    With `hide_names`, the function sees random names, so that neither their order nor their hashes can
    help it. The events refer to nodes by position, so the result still shows the real names.
    """

    function: UserFunction
    hide_names: bool = False

    def __call__(
        self, oracle: Oracle, residual: Residual, settings: Settings
    ) -> Generator[Event, None, None]:
        names = random_names(oracle.n, settings.seed) if self.hide_names else oracle.names
        collector = ClusterCollector(names)
        asker = Asker(oracle, collector.index, self.function.line_of)
        title = run_title(self.function.name, settings)
        failure = partial(self._failure, title)
        result = None
        line = 0
        yielded = []
        with limited_run(title, settings.time_limit, failure):
            try:
                nodes = [names[node] for node in residual.nodes.tolist()]
                result = self.function.load(settings.seed)(
                    nodes, asker.ask, residual.generator_for_own_function()
                )
                for cluster, line in _clusters(result):
                    # A bare `except` may have swallowed the refusal, and a lazy cluster may yet ask.
                    members = [*cluster] if is_collection(cluster) and not asker.refused else cluster
                    if asker.refused:
                        break
                    if asked := asker.settle():
                        yield asked
                    placed = collector.add(members)
                    if len(placed):
                        if isinstance(cluster, list | set):
                            yielded.append((cluster, members, line))
                        yield ClusterGiven(sealed(placed), line)
            except BudgetSpent:
                pass
            except (Exception, SystemExit) as error:
                if _is_from_similarity_function(error):
                    raise  # The caller of cv.cluster may be waiting to catch it.
                if not asker.refused:
                    raise failure(cause_of(error), traceback.extract_tb(error.__traceback__), line) from None
        for cluster, members, line in yielded:
            if len(cluster) > len(members) and members[0] in cluster:
                raise failure(
                    "A cluster grew after it was yielded. Yield it only once it is complete.", (), line
                )
        alone = collector.unplaced()
        if asker.refused and len(alone) == len(names) and not inspect.isgenerator(result):
            self._warn_all_lost()
        if asked := asker.settle():
            yield asked
        yield Stopped("budget" if asker.refused else "finished", sealed(alone), int(asker.refused))

    def _failure(
        self, title: str, cause: str, stack: Sequence[traceback.FrameSummary], line: int = 0
    ) -> AlgorithmError:
        return self.function.error(f"{title}: {cause}", stack, line)

    def _warn_all_lost(self) -> None:
        """Warn that the budget ran out before the function returned its list of clusters."""
        function = self.function
        lost = (
            f"The budget ran out before {function.name} returned, so every node is a singleton. "
            "Yield each cluster as it forms, or stop in time by ask.left."
        )
        warnings.warn_explicit(lost, UserWarning, function.file, function.first_line, registry=_WARNED)


def _is_from_similarity_function(error: BaseException) -> bool:
    """Say whether an error was raised in the function `similar` that was given to cv.cluster."""
    return any(frame.f_code is _COSTLY_ANSWER_CODE for frame, _ in traceback.walk_tb(error.__traceback__))


def cause_of(error: BaseException) -> str:
    """Describe an exception in at most 1,000 characters. Its type is named unless it is one of ours."""
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return cause.removesuffix(": ")[:1000]


@dataclass(frozen=True)
class _SourceLines:
    """A callable that gives the function's source as its pseudocode.

    Unlike a bound method, it is compared by content.
    """

    function: UserFunction

    def __call__(self, _: Settings) -> dict[str, str]:
        numbered = enumerate(self.function.lines, self.function.first_line)
        return {str(number): line for number, line in numbered}


def _one_query(*_: object) -> int:
    return 1


def as_algorithm(function: UserFunction, name: str, hide_names: bool = False) -> Algorithm:
    """Wrap a user's function as an `Algorithm`, so that it can be run like the built-in ones."""
    return Algorithm(
        name,
        name,
        Mark(PURPLE, "triangle-up"),
        FunctionRunner(function, hide_names),
        _SourceLines(function),
        story="queries",
        least_budget=_one_query,
    )


def function_of(algorithm: Algorithm) -> UserFunction | None:
    """Return the user's function behind an algorithm, or None for a built-in one."""
    return algorithm.generator.function if isinstance(algorithm.generator, FunctionRunner) else None


def needs_own_process(algorithm: Algorithm) -> bool:
    """Say whether an algorithm comes from a user's file, and we are not yet in that file's process."""
    function = function_of(algorithm)
    return bool(function and function.source) and not in_own_process()
