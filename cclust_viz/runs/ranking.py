"""A class's files against each other: each runs in the workers, so that one failure spoils no other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import pandas as pd

from cclust_viz.errors import AlgorithmError
from cclust_viz.runs.estimates import Estimate
from cclust_viz.runs.sweep import table_of
from cclust_viz.runs.trials import Trials
from cclust_viz.worker_process import WorkerDiedError


def surviving_tables(
    trials: Trials,
    options: dict[str, Any],
    progress: Callable[[float], object],
    report: Callable[[str], object],
) -> Iterator[pd.DataFrame]:
    """A table for each algorithm that finishes every run."""
    groups = [(algorithm, [*own]) for algorithm, own in groupby(trials.settings, lambda each: each.algorithm)]
    for done, (algorithm, settings) in enumerate(groups):

        def overall(share: float, done: int = done) -> None:
            progress((done + share) / len(groups))

        try:
            yield table_of(replace(trials, settings=settings), options, overall, apart=algorithm.is_own)
        except AlgorithmError as error:
            report(f"{algorithm.name} failed. {error}")
        except WorkerDiedError:
            if not algorithm.is_own:
                raise
            report(f"{algorithm.name} failed. It hung in one long call, or ended its process.")


def ranking(table: pd.DataFrame) -> pd.DataFrame:
    """For each budget, by mean cost and then by mean queries. Equals share a rank."""
    rows, table = [], table.assign(budget=table.get("budget", ""))
    for (budget, algorithm, alpha), runs in table.groupby(["budget", "algorithm", "alpha"], sort=False):
        cost = Estimate.of(runs["cost"])
        scores = {
            "mean_cost": cost.mean,
            "cost_margin_95": cost.margin,
            "mean_queries": runs["queries"].mean(),
        }
        rows.append({"budget": budget, "algorithm": algorithm, "alpha": alpha, **scores})
    ranked = pd.DataFrame(rows).sort_values(["budget", "mean_cost", "mean_queries"])
    order = ranked.groupby(["mean_cost", "mean_queries"]).ngroup()
    ranked.insert(1, "rank", order.groupby(ranked["budget"]).rank(method="min").astype(int))
    return ranked.round(2)
