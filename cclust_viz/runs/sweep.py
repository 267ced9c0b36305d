"""`cv.sweep`: many runs of the same code that the player shows, as a table."""

import math
import pickle
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING, Any

import numpy as np

from cclust_viz import workers
from cclust_viz.algorithms.catalogue import Choice, algorithm_of
from cclust_viz.algorithms.record import MAX_WHOLE, Algorithm, Settings
from cclust_viz.errors import InputError, WithoutOurFrames, whole_number
from cclust_viz.graphs.graph import Graph
from cclust_viz.runs.run import checked_graph
from cclust_viz.runs.trials import Columns, Outcomes, Trials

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


def _travels(trials: Trials) -> bool:
    """A user's function may hold what cannot go to a worker, such as an open file."""
    try:
        pickle.dumps(trials.settings)
    except (pickle.PicklingError, TypeError):
        return False
    return True


def _timed(trials: Trials, number: int) -> tuple[Columns, float]:
    started = time.perf_counter()
    return trials.run(range(number, number + 1)), time.perf_counter() - started


def _measured(trials: Trials, progress: Callable[[float], object], apart: bool) -> list[Outcomes]:
    """The first seed's time tells whether the rest are worth sending to the workers. `apart` sends all."""
    runs, count, first, seconds = trials.runs, len(trials.settings), [], 0.0
    for task in (partial(_timed, trials, number) for number in range(count)):
        columns, taken = workers.results([task], lambda _: None)[0] if apart else task()
        first.append(columns)
        seconds += taken * (runs - 1)
        progress(len(first) / count / runs)
    large = apart or (seconds > _SECONDS_WORTH_WORKERS and _travels(trials))
    pieces = workers.WORKERS * math.ceil(seconds / _SECONDS_A_TASK / workers.WORKERS) if large else 1
    tasks = replace(trials, pieces=max(1, pieces)).tasks(done=count)
    rest = (
        workers.results(tasks, lambda share: progress((1 + (runs - 1) * share) / runs))
        if large
        else [task() for task in tasks]
    )
    progress(1.0)
    return trials.outcomes([*first, *rest])


def _algorithms(choices: list[Choice]) -> list[Algorithm]:
    """Each once. Two functions of one name get different names."""
    found: dict[Choice, Algorithm] = {}
    for choice in choices:
        algorithm = algorithm_of(choice, [each.name for each in found.values()])
        found.setdefault(choice, algorithm)
    return list(found.values())


def planned(
    graph: Graph, algorithms: Any, alphas: Any, budgets: Any, runs: int, seed: int, options: dict[str, Any]
) -> Trials:
    n, options = checked_graph(graph).n, dict(options)
    if misnamed := sorted({"algorithm", "alpha"} & options.keys()):
        raise InputError(f"A sweep takes a list called {misnamed[0]}s, and no option called {misnamed[0]}.")
    if (budget := options.pop("budget", None)) is not None and budgets is not None:
        raise InputError("Give budget or budgets, not both.")
    runs = whole_number("runs", runs, 1, MAX_SWEEP_RUNS)
    seed = whole_number("seed", seed, 0, MAX_WHOLE - runs + 1)
    chosen, alphas = _algorithms(_listed("algorithms", algorithms)), _listed("alphas", alphas)
    settings: dict[Settings, None] = {}
    for algorithm, cap, alpha in product(
        chosen, _listed("budgets", budget if budgets is None else budgets), alphas
    ):
        settings[algorithm.settings(n, alpha=alpha, seed=seed, budget=cap, **options)] = None
        if len(settings) * runs > MAX_SWEEP_RUNS:
            raise InputError(f"This sweep has over {MAX_SWEEP_RUNS:,} runs, which is the limit.")
    return Trials(graph, list(settings), runs)


def table_of(
    trials: Trials, options: dict[str, Any], progress: Callable[[float], object], apart: bool = False
) -> "pd.DataFrame":
    import pandas as pd

    settings, runs, found = trials.settings, trials.runs, _measured(trials, progress, apart)
    costs, queries, proved = (np.concatenate([each[name] for each in found]) for name in found[0].columns)
    given = {name: [value] * len(costs) for name, value in options.items() if value is not None}
    if (budgets := [setting.budget for setting in settings]) != [None] * len(settings):
        given["budget"] = pd.Series(budgets, dtype=object if None in budgets else int).repeat(runs).array
    columns = {
        "algorithm": [setting.algorithm.name for setting in settings for _ in range(runs)],
        "alpha": np.repeat([setting.alpha for setting in settings], runs),
        "seed": np.tile(settings[0].seed + np.arange(runs), len(settings)),
        **given,
        "cost": costs,
        "queries": queries,
    }
    return pd.DataFrame(columns if proved.all() else {**columns, "proved": proved})


def sweep(
    graph: Graph,
    algorithms: Iterable[Choice] = ("acc",),
    alphas: Iterable[float] | None = None,
    runs: int = 200,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
    budgets: Iterable[int | None] | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """A row a run: algorithm, alpha, seed, the other options given, cost and queries. `run` repeats a row.

    Each algorithm runs at each budget and α on the seeds from `seed` up; without `alphas`, at the α that
    `run` takes. KwikCluster, USERM and your own functions have no α, and report 1. If the time limit cut a
    USERM run off, a last column, `proved`, says which. The limit is 1,000,000 runs in all.
    `progress` is called now and then with the share of the runs that is done.

    >>> sweep(cv.load("triangle"), ["kwikcluster"], runs=3).cost.tolist()
    [1, 1, 1]
    """
    trials = planned(graph, algorithms, alphas, budgets, runs, seed, options)
    with WithoutOurFrames():
        return table_of(trials, options, progress or (lambda _: None))
