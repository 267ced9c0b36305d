"""Share the running of many pages among the workers, so that no slow work is done twice or starts late."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from cclust_viz import workers

_SLOW_PAGES = ("tradeoff", "compare", "limits", "recovery")  # Their views take thousands of runs.
_SLOW_SHARE = 0.8  # They take about this share of the time.


class PageTask(NamedTuple):
    """Some work that runs a page. `section` is empty if the page has no sections."""

    page: str
    section: str
    work: Callable[[], Any]


def _in_turn(tasks: Sequence[PageTask]) -> list[Any]:
    return [task.work() for task in tasks]


def results_of(tasks: Sequence[PageTask], progress: Callable[[float], object]) -> list[Any]:
    """Do the tasks, and return their results in the same order. `progress` is called with the share done.

    A worker remembers the runs that it has made, so all tasks of one section go to the same worker.
    """
    positions_by_section = defaultdict(list)
    for position, task in enumerate(tasks):
        positions_by_section[task.page, task.section or position].append(position)
    batches = list(positions_by_section.values())
    slow = [batch for batch in batches if tasks[batch[0]].page in _SLOW_PAGES]
    batches = [*slow, *(batch for batch in batches if batch not in slow)]

    def report(share_of_batches: float) -> None:
        done = share_of_batches * len(batches)
        progress(np.interp(done, [0, len(slow), len(batches)], [0, _SLOW_SHARE if slow else 0, 1]).item())

    work = [partial(_in_turn, [tasks[position] for position in batch]) for batch in batches]
    results: dict[int, Any] = {}
    for batch, batch_results in zip(batches, workers.results(work, report), strict=True):
        results.update(zip(batch, batch_results, strict=True))
    return [results[position] for position in range(len(tasks))]
