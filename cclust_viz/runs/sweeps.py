"""Many runs of the same code that the player shows: `cv.sweep`, and the trials behind the charts."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from cclust_viz import workers
from cclust_viz.algorithms.settings import ALGORITHMS, MAX_WHOLE, Settings
from cclust_viz.arrays import Ints
from cclust_viz.errors import InputError, one_of, whole_number
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.run import Run, checked_graph

if TYPE_CHECKING:
    import pandas as pd

MAX_SWEEP_RUNS = 1_000_000
MAX_SWEEP_VALUES = 1_000
_SECONDS_WORTH_WORKERS = 2.0
_SECONDS_A_TASK = 1.0


@dataclass(frozen=True)
class Means:
    """What the runs of one setting came to."""

    settings: Settings
    runs: int
    cost: Estimate
    queries: Estimate
    most_queries: int

    @property
    def row(self) -> dict[str, object]:
        """For a chart's CSV."""
        return {
            "algorithm": self.settings.algorithm,
            "alpha": self.settings.alpha,
            "runs": self.runs,
            "mean_queries": round(self.queries.mean, 3),
            "queries_margin_95": round(self.queries.margin, 3),
            "mean_cost": round(self.cost.mean, 3),
            "cost_margin_95": round(self.cost.margin, 3),
        }


def _outcomes(graph: Graph, settings: Sequence[Settings], numbers: range) -> Ints:
    outcomes = np.zeros((len(numbers), 3), dtype=np.int64)
    for row, number in enumerate(numbers):
        repeat, which = divmod(number, len(settings))
        run = Run(graph, replace(settings[which], seed=settings[which].seed + repeat))
        outcomes[row] = run.cost, run.queries, run.proved
    return outcomes


def _built_outcomes(build: Callable[[], Graph], settings: Sequence[Settings], numbers: range) -> Ints:
    return _outcomes(build(), settings, numbers)


@dataclass(frozen=True)
class Trials:
    """Each setting run `runs` times, on seeds counted up from its own.

    A graph may be given as the function that builds it, which is then left to the workers.
    """

    graph: Graph | Callable[[], Graph]
    settings: Sequence[Settings]
    runs: int
    pieces: int = 1

    def tasks(self, done: int = 0) -> list[Callable[[], Ints]]:
        """For all but the first `done` runs. Runs go seed by seed, so that tasks are about equally long."""
        numbers = range(done, len(self.settings) * self.runs)
        size = max(1, math.ceil(len(numbers) / self.pieces))
        measure: Callable[..., Ints] = _outcomes if isinstance(self.graph, Graph) else _built_outcomes
        return [
            partial(measure, self.graph, self.settings, numbers[start : start + size])
            for start in range(0, len(numbers), size)
        ]

    def columns(self, results: Sequence[Ints]) -> Ints:
        """Cost, queries and whether the run was proved, each as settings × runs."""
        return np.concatenate(results).reshape(self.runs, len(self.settings), 3).T

    def means(self, results: Sequence[Ints]) -> list[Means]:
        costs, queries, _ = self.columns(results)
        return [
            Means(settings, self.runs, Estimate.of(cost), Estimate.of(asked), int(asked.max()))
            for settings, cost, asked in zip(self.settings, costs, queries, strict=True)
        ]


def tasks_of(plan: Sequence[Trials]) -> list[Callable[[], Ints]]:
    return [task for trials in plan for task in trials.tasks()]


def means_of(plan: Sequence[Trials], results: Sequence[Ints]) -> list[list[Means]]:
    """`results` are those of `tasks_of(plan)`."""
    remaining = iter(results)
    return [trials.means(list(islice(remaining, len(trials.tasks())))) for trials in plan]


def _listed(name: str, values: Any) -> list[Any]:
    """One value stands for a list of one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    listed = list(islice(values, MAX_SWEEP_VALUES + 1))
    if not 1 <= len(listed) <= MAX_SWEEP_VALUES:
        raise InputError(f"{name} must list from 1 to {MAX_SWEEP_VALUES:,} values.")
    return listed


def _measured(
    graph: Graph, settings: Sequence[Settings], runs: int, progress: Callable[[float], object]
) -> Ints:
    """The first seed runs here, and its time tells whether the rest are worth sending to the workers."""
    started = time.perf_counter()
    first = []
    for number in range(len(settings)):
        first.append(_outcomes(graph, settings, range(number, number + 1)))
        progress(len(first) / len(settings) / runs)
    seconds = (time.perf_counter() - started) * (runs - 1)
    large = seconds > _SECONDS_WORTH_WORKERS
    pieces = workers.WORKERS * math.ceil(seconds / _SECONDS_A_TASK / workers.WORKERS) if large else 1
    trials = Trials(graph, settings, runs, pieces)
    tasks = trials.tasks(done=len(settings))
    if large:
        job = workers.start(tasks)
        try:
            while not job.wait(0.2):
                progress((1 + (runs - 1) * len(job.finished) / job.total) / runs)
        except BaseException:
            job.stop()
            raise
    rest = job.results() if large else [task() for task in tasks]
    progress(1.0)
    return trials.columns([*first, *rest])


def sweep(
    graph: Graph,
    algorithms: Iterable[str] = ("acc",),
    alphas: Iterable[float] | None = None,
    runs: int = 200,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """A row a run: algorithm, alpha, seed, the other options given, cost and queries. `run` repeats a row.

    Each algorithm runs at each α on the seeds from `seed` up; without `alphas`, at the α that `run` takes.
    KwikCluster and USERM have no α: they run once a seed, with alpha 1. If the time limit cut a USERM run
    off, a last column, `proved`, says which. The limit is 1,000,000 runs in all.
    `progress` is called now and then with the share of the runs that is done.
    """
    import pandas as pd

    n = checked_graph(graph).n
    if misnamed := sorted({"algorithm", "alpha"} & options.keys()):
        raise InputError(f"A sweep takes a list called {misnamed[0]}s, and no option called {misnamed[0]}.")
    runs = whole_number("runs", runs, 1, MAX_SWEEP_RUNS)
    seed = whole_number("seed", seed, 0, MAX_WHOLE - runs + 1)
    names = dict.fromkeys(one_of("algorithm", name, ALGORITHMS) for name in _listed("algorithms", algorithms))
    alphas = _listed("alphas", alphas)
    wanted = (
        Settings.checked(n, name, alpha=alpha, seed=seed, **options) for name in names for alpha in alphas
    )
    settings = list(dict.fromkeys(wanted))
    total = len(settings) * runs
    if total > MAX_SWEEP_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_SWEEP_RUNS:,}.")

    costs, queries, proved = _measured(graph, settings, runs, progress or (lambda _: None)).reshape(3, total)
    columns = {
        "algorithm": [setting.algorithm for setting in settings for _ in range(runs)],
        "alpha": np.repeat([setting.alpha for setting in settings], runs),
        "seed": np.tile(seed + np.arange(runs), len(settings)),
        **{name: [value] * total for name, value in options.items() if value is not None},
        "cost": costs,
        "queries": queries,
    }
    return pd.DataFrame(columns if proved.all() else {**columns, "proved": proved.astype(bool)})
