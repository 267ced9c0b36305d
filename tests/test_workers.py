import math
import time
from functools import partial

import pytest

import cclust_viz as cv
from cclust_viz import workers


def test_results_come_in_the_order_of_the_tasks():
    assert workers.start([partial(math.factorial, k) for k in range(6)]).results() == [1, 1, 2, 6, 24, 120]


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(cv.InputError, match="size"):
        workers.start([partial(cv.cliques, [-1])]).results()


def test_slow_jobs_leave_room_for_quick_ones_and_can_be_stopped():
    slow = [workers.start([partial(time.sleep, 600)] * 20, slow=True) for _ in range(5)]
    assert workers.start([partial(abs, -1)] * 3).results() == [1, 1, 1]
    for job in slow:
        assert not job.wait(0)
        job.stop()
        assert job.stopped
    assert workers.start([partial(abs, -2)] * 9, slow=True).results() == [2] * 9
