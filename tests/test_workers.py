import math
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import psutil
import pytest

import cclust_viz as cv
from cclust_viz import worker_process, workers

FOREVER = partial(time.sleep, 600)


def script(source, **names):
    """A task that runs a few lines, since a worker cannot import this file."""
    return partial(exec, source, names)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_results_come_in_the_order_of_the_tasks():
    assert workers.start([partial(math.factorial, k) for k in range(6)]).results() == [1, 1, 2, 6, 24, 120]


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(cv.InputError, match="size"):
        workers.start([partial(cv.cliques, [-1])]).results()


@pytest.mark.parametrize("task", [partial(id, threading.Lock()), threading.Lock])
def test_what_cannot_be_sent_is_an_error_and_no_death(task):
    with pytest.raises(TypeError, match="pickle"):
        workers.start([task]).results()


@pytest.mark.parametrize("slow", [False, True])
def test_endless_tasks_leave_room_for_short_ones_and_can_be_stopped(slow):
    endless = [workers.start([FOREVER] * 20, slow=True) for _ in range(workers.WORKERS + 1)]
    assert workers.start([partial(abs, -1)] * 3, slow=slow).results() == [1, 1, 1]
    for job in endless:
        assert not job.wait(0)
        job.stop()
        assert job.stopped
    assert workers.start([partial(abs, -2)] * 9, slow=True).results() == [2] * 9


def test_a_task_that_overstays_on_the_quick_worker_still_finishes(tmp_path):
    begun, allowed = tmp_path / "begun", tmp_path / "allowed"
    waits = script(
        "import time\nbegun.touch()\nwhile not allowed.exists(): time.sleep(0.02)",
        begun=begun,
        allowed=allowed,
    )
    until(lambda: all(worker.free for worker in workers._pool()._workers))
    overstaying = workers.start([waits])
    until(begun.exists)
    endless = [workers.start([FOREVER] * 20, slow=True) for _ in range(2)]
    assert workers.start([partial(abs, -1)]).results() == [1]
    allowed.touch()
    for job in endless:
        job.stop()
    assert overstaying.results() == [None]


def test_a_visitor_with_many_jobs_does_not_crowd_out_one_with_a_single_job():
    greedy, nap = workers.Share(), [partial(time.sleep, 0.02)] * 12
    greedy.charge(30)
    earlier = [workers.start(nap, slow=True, share=greedy) for _ in range(10)]
    modest = workers.start(nap, slow=True)
    later = [workers.start(nap, slow=True, share=greedy) for _ in range(10)]
    modest.results()
    # Taking turns job by job, nearly all 240 of theirs would be done by now.
    assert sum(len(job.finished) for job in earlier + later) < 120
    for job in earlier + later:
        job.stop()


def test_a_dead_worker_is_replaced_and_its_task_tried_again(tmp_path):
    died = tmp_path / "died"
    dies_once = script("import os\nif not died.exists():\n    died.touch()\n    os._exit(1)", died=died)
    assert workers.start([dies_once, partial(abs, -1)]).results() == [None, 1]
    assert died.exists()


def test_a_worker_that_died_while_idle_is_replaced():
    (first,) = workers.start([os.getpid]).results()
    psutil.Process(first).kill()
    assert workers.start([os.getpid]).results() != [first]


def test_a_task_that_kills_every_worker_is_given_up():
    with pytest.raises(worker_process.WorkerDiedError):
        workers.start([partial(os._exit, 1)]).results()
    assert workers.start([partial(abs, -1)]).results() == [1]


@pytest.mark.skipif(os.name == "nt", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_busy_worker_outlives_its_parent(ending, tmp_path):
    busy = tmp_path / "busy"
    program = f"""
import functools, time
from cclust_viz import workers
workers.start([functools.partial(exec, "open({str(busy)!r}, 'w').close()\\nwhile True: pass", {{}})])
time.sleep(600)"""
    reset = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [sys.executable, "-c", program], stderr=subprocess.DEVNULL, preexec_fn=reset
    ) as parent:
        until(busy.exists)
        (worker,) = psutil.Process(parent.pid).children()
        parent.send_signal(getattr(signal, ending))

    def gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(gone)


def test_workers_import_the_parents_copy_of_the_package(tmp_path):
    shutil.copytree(Path(cv.__file__).parent, tmp_path / "cclust_viz")
    program = """
import functools, cclust_viz.workers as w
print(*w.start([functools.partial(eval, "__import__('cclust_viz').__file__")]).results())"""
    found = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert Path(found.strip()).samefile(tmp_path / "cclust_viz" / "__init__.py")


@pytest.mark.skipif(os.name == "nt", reason="reads a niceness")
def test_slow_work_has_low_priority():
    (niceness,) = workers.start([partial(os.nice, 0)], slow=True).results()
    assert niceness >= min(19, os.nice(0) + 10)


@pytest.mark.parametrize(
    ("niceness", "level"), [(10, "BELOW_NORMAL_PRIORITY_CLASS"), (19, "IDLE_PRIORITY_CLASS")]
)
def test_on_windows_a_niceness_becomes_a_priority_class(monkeypatch, niceness, level):
    windows = Mock(WINDOWS=True)
    monkeypatch.setitem(sys.modules, "psutil", windows)
    worker_process.lower_priority(niceness)
    windows.Process().nice.assert_called_once_with(getattr(windows, level))
