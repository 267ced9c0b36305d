"""How the work of the course site is shared among the workers."""

import os
from functools import partial

from cclust_viz.host.course.schedule import PageTask, results_of


def test_results_keep_their_order_although_slow_pages_go_first():
    pages = ["lesson", "tradeoff", "step", "compare", "lesson", "tradeoff"]
    shares = []
    tasks = [PageTask(page, "", partial(str, position)) for position, page in enumerate(pages)]
    assert results_of(tasks, shares.append) == ["0", "1", "2", "3", "4", "5"]
    assert shares == sorted(shares)
    assert results_of([], shares.append) == []


def test_the_tasks_of_one_section_go_to_one_worker():
    tasks = [PageTask("tradeoff", section, os.getpid) for section in ("growth", "alpha") * 20]
    workers = results_of(tasks, lambda _: None)
    assert len(set(workers[::2])) == len(set(workers[1::2])) == 1
