"""A small, bounded pool of worker processes whose jobs can be stopped at once.

A job is a list of tasks: picklable callables, usually `functools.partial` of a module's function. Jobs take
turns task by task. One worker at the front is kept for quick work, and the rest run at low priority, so no
visitor stalls another. Workers are plain subprocesses: `multiprocessing` would re-run the main module, which
under Streamlit is a page.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")

WORKERS = min(4, max(2, os.cpu_count() or 2))  # The most that one job gets.
_BACK_WORKERS = WORKERS + 1


class Job(Generic[Result]):
    def __init__(self, tasks: Sequence[Callable[[], Result]], slow: bool, patience: float | None) -> None:
        self.slow = slow
        self.total = len(tasks)
        self.stopped = False
        self.error: Exception | None = None
        self.finished: dict[int, Result] = {}
        self.result_bytes = 0
        self._waiting = deque(enumerate(tasks))
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._patience = patience
        self._looked_at = time.monotonic()
        self._over = threading.Event()
        if not tasks:
            self._over.set()

    def wait(self, timeout: float | None = None) -> bool:
        """Whether the job is over: complete, failed or stopped."""
        self._looked_at = time.monotonic()
        return self._over.wait(timeout)

    def results(self) -> list[Result]:
        """In the order of the tasks. Waits for them, and raises what a task raised."""
        try:
            while not self.wait(0.2):
                pass
        except KeyboardInterrupt:
            self.stop()
            raise
        if self.error is not None:
            raise self.error
        return [self.finished[index] for index in range(self.total)]

    def stop(self) -> None:
        with _pool().changed:
            if not self._over.is_set():
                self.stopped = True
                self._end(RuntimeError("The job was stopped."))

    def _end(self, error: Exception) -> None:
        self.error = error
        self._waiting.clear()
        for process in self._processes:
            process.kill()
        self._over.set()

    def _abandoned(self) -> bool:
        return self._patience is not None and time.monotonic() - self._looked_at > self._patience


class _Pool:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self._jobs: deque[Job[Any]] = deque()
        self._slow_running = 0
        self.warm_up: Callable[[], object] | None = None
        for index in range(1 + _BACK_WORKERS):
            threading.Thread(target=self._work, args=(index == 0,), daemon=True).start()

    def add(self, job: Job[Any]) -> None:
        with self.changed:
            self._jobs.appendleft(job)
            self.changed.notify_all()

    def _may_take(self, job: Job[Any], front: bool) -> bool:
        if not front:
            return len(job._processes) < WORKERS
        return not job.slow and (job.total == 1 or self._slow_running == _BACK_WORKERS)

    def _next_job(self, front: bool) -> Job[Any] | None:
        for job in list(self._jobs):
            if job._abandoned():
                job.stop()
            if not job._waiting:
                self._jobs.remove(job)
            elif self._may_take(job, front):
                self._jobs.remove(job)
                self._jobs.append(job)
                return job
        return None

    def _work(self, front: bool) -> None:
        process = None
        while True:
            if process is None and self.warm_up is not None:
                process = _start_process(front)
                _ask(process, self.warm_up)
            with self.changed:
                if (job := self._next_job(front)) is None:
                    if process is not None or self.warm_up is None:
                        self.changed.wait()
                    continue
                index, task = job._waiting.popleft()
                process = process or _start_process(front)
                job._processes.add(process)
                self._slow_running += job.slow
            outcome, size = _ask(process, task)
            with self.changed:
                self._slow_running -= job.slow
                if job.error is not None or size == 0:
                    process.kill()
                    process.communicate()
                job._processes.discard(process)
                process = process if process.returncode is None else None
                self._record(job, index, outcome, size)
                self.changed.notify_all()
            del job, task, outcome

    def _record(self, job: Job[Any], index: int, outcome: Any, size: int) -> None:
        if job.error is not None:
            return
        if isinstance(outcome, Exception):
            job._end(outcome)
            return
        job.finished[index] = outcome
        job.result_bytes += size
        if len(job.finished) == job.total:
            job._over.set()


def _start_process(front: bool) -> subprocess.Popen[bytes]:
    # -P keeps the user's folder off the path, where a file of theirs could shadow a library.
    package_parent = str(Path(__file__).resolve().parents[1])
    program = "import sys; sys.path.insert(0, sys.argv[1]); from cclust_viz.workers import serve; "
    program += f"serve({0 if front else 19})"
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program, package_parent],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )


def _ask(process: subprocess.Popen[bytes], task: Callable[[], Any]) -> tuple[Any, int]:
    """The task's result or exception, and its size in bytes; 0 if the worker did not answer."""
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(pickle.dumps(task), process.stdin)
        process.stdin.flush()
        reply = pickle.load(process.stdout)
        return pickle.loads(reply), len(reply)
    except Exception as error:
        return RuntimeError(f"A worker process failed: {error!r}"), 0


def serve(niceness: int) -> None:
    """A worker's life: answer tasks until the parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A library's printing must not corrupt the replies.
    with contextlib.suppress(EOFError, BrokenPipeError), replies:
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                outcome = pickle.loads(task)()
            except Exception as error:
                outcome = error
            pickle.dump(pickle.dumps(outcome), replies)
            replies.flush()


_POOL_LOCK = threading.Lock()
_only_pool = cache(_Pool)


def _pool() -> _Pool:
    with _POOL_LOCK:
        return _only_pool()


def start(
    tasks: Sequence[Callable[[], Result]], *, slow: bool = False, patience: float | None = None
) -> Job[Result]:
    """Mark a job `slow` if a task takes over a second. One unwatched for `patience` seconds is dropped."""
    job = Job(tasks, slow, patience)
    _pool().add(job)
    return job


def keep_warm(warm_up: Callable[[], object]) -> None:
    """Start every worker now, and again after a stop, with `warm_up` as its first task."""
    with _pool().changed:
        _pool().warm_up = warm_up
        _pool().changed.notify_all()
