"""`cv.sweep`: many runs of the same code that the player shows, as a table."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from cclust_viz import workers
from cclust_viz.algorithms.catalogue import settings_for
from cclust_viz.algorithms.record import MAX_WHOLE
from cclust_viz.errors import InputError, whole_number
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import checked_graph
from cclust_viz.runs.trials import Outcomes, Trials

if TYPE_CHECKING:
    import pandas as pd

MAX_SWEEP_RUNS = 1_000_000
MAX_SWEEP_VALUES = 1_000
_SECONDS_WORTH_WORKERS = 2.0
_SECONDS_A_TASK = 1.0


def _listed(name: str, values: Any) -> list[Any]:
    """One value stands for a list of one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values]
    listed = list(islice(values, MAX_SWEEP_VALUES + 1))
    if not 1 <= len(listed) <= MAX_SWEEP_VALUES:
        raise InputError(f"{name} must list from 1 to {MAX_SWEEP_VALUES:,} values.")
    return listed


def _measured(trials: Trials, progress: Callable[[float], object]) -> list[Outcomes]:
    """The first seed runs here, and its time tells whether the rest are worth sending to the workers."""
    started, runs, first = time.perf_counter(), trials.runs, []
    for number in range(len(trials.settings)):
        first.append(trials.run(range(number, number + 1)))
        progress(len(first) / len(trials.settings) / runs)
    seconds = (time.perf_counter() - started) * (runs - 1)
    large = seconds > _SECONDS_WORTH_WORKERS
    pieces = workers.WORKERS * math.ceil(seconds / _SECONDS_A_TASK / workers.WORKERS) if large else 1
    tasks = replace(trials, pieces=pieces).tasks(done=len(first))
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
    return trials.outcomes([*first, *rest])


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

    >>> sweep(cv.load("triangle"), ["kwikcluster"], runs=3).cost.tolist()
    [1, 1, 1]
    """
    import pandas as pd

    n = checked_graph(graph).n
    if misnamed := sorted({"algorithm", "alpha"} & options.keys()):
        raise InputError(f"A sweep takes a list called {misnamed[0]}s, and no option called {misnamed[0]}.")
    runs = whole_number("runs", runs, 1, MAX_SWEEP_RUNS)
    seed = whole_number("seed", seed, 0, MAX_WHOLE - runs + 1)
    names, alphas = _listed("algorithms", algorithms), _listed("alphas", alphas)
    wanted = (settings_for(n, name, alpha=alpha, seed=seed, **options) for name in names for alpha in alphas)
    settings = list(dict.fromkeys(wanted))
    total = len(settings) * runs
    if total > MAX_SWEEP_RUNS:
        raise InputError(f"This sweep has {total:,} runs; the limit is {MAX_SWEEP_RUNS:,}.")

    found = _measured(Trials(graph, settings, runs), progress or (lambda _: None))
    costs, queries, proved = (np.concatenate([each[name] for each in found]) for name in found[0].columns)
    columns = {
        "algorithm": [setting.algorithm.name for setting in settings for _ in range(runs)],
        "alpha": np.repeat([setting.alpha for setting in settings], runs),
        "seed": np.tile(seed + np.arange(runs), len(settings)),
        **{name: [value] * total for name, value in options.items() if value is not None},
        "cost": costs,
        "queries": queries,
    }
    return pd.DataFrame(columns if proved.all() else {**columns, "proved": proved})
