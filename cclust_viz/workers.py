"""A small, bounded pool of worker processes, shared fairly.

A job is a list of tasks: picklable callables, usually `functools.partial` of a module's function. A free
worker serves whoever has lately had the least. A task cannot be interrupted, so two workers are kept for
short ones: a task that overstays there while another waits starts again on a worker with no limit.
"""

import atexit
import math
import os
import pickle
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from cclust_viz.worker_process import WorkerDiedError, WorkerProcess, in_worker

Result = TypeVar("Result")

WORKERS = min(4, max(2, os.cpu_count() or 2))  # The most that one job gets.
_QUICK_SECONDS, _SHORT_SECONDS = 1.0, 4.0
_HALF_LIFE = 60.0
_HEAD_START = 3.0  # For the job that a worker last served: it still holds that job's graph.
_MOST_DEATHS = 2
_TICK = 0.1


class Share:
    """The workers' time that one visitor has had lately."""

    def __init__(self) -> None:
        self._seconds, self._at = 0.0, time.monotonic()

    @property
    def seconds(self) -> float:
        return self._seconds * 0.5 ** ((time.monotonic() - self._at) / _HALF_LIFE)

    def charge(self, seconds: float) -> None:
        self._seconds, self._at = self.seconds + seconds, time.monotonic()


@dataclass
class _Task:
    index: int
    call: Callable[[], Any]
    deaths: int = 0


class Job(Generic[Result]):
    def __init__(
        self, tasks: Sequence[Callable[[], Result]], slow: bool, patience: float | None, share: Share
    ) -> None:
        self.total = len(tasks)
        self.stopped = False
        self.error: Exception | None = None
        self.finished: dict[int, Result] = {}
        self.result_bytes = 0
        self._waiting = deque(_Task(index, call) for index, call in enumerate(tasks))
        self._share = share
        self._spent = self._task_seconds = _QUICK_SECONDS if slow else 0.0
        self._patience = patience
        self._looked_at = time.monotonic()
        self._over = threading.Event()
        if not tasks:
            self._over.set()

    @property
    def over(self) -> bool:
        return self._over.is_set()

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
        if self.over:
            return
        with _pool().changed:
            if not self.over:
                self.stopped = True
                self._fail(RuntimeError("The job was stopped."))

    def _fail(self, error: Exception) -> None:
        self.error = error
        self._waiting.clear()
        self._over.set()

    def _record(self, task: _Task, outcome: Any, size: int) -> None:
        if self.error is not None:
            return
        if isinstance(outcome, WorkerDiedError) and task.deaths <= _MOST_DEATHS:
            self._waiting.appendleft(task)
        elif isinstance(outcome, Exception):
            self._fail(outcome)
        else:
            self.finished[task.index] = outcome
            self.result_bytes += size
            if len(self.finished) == self.total:
                self._over.set()

    def _abandoned(self) -> bool:
        return self._patience is not None and time.monotonic() - self._looked_at > self._patience


@dataclass
class _Turn:
    job: Job[Any]
    task: _Task
    started: float = field(default_factory=time.monotonic)
    cut_short: bool = False

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started


@dataclass
class _Worker:
    niceness: int
    task_limit: float = math.inf
    job_limit: float = math.inf
    process: WorkerProcess | None = None
    warming: bool = False
    turn: _Turn | None = None
    last_job: int = 0  # Its id, so that its results can be freed.

    @property
    def free(self) -> bool:
        return self.turn is None and not self.warming


class _Pool:
    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.warm_up: Callable[[], object] | None = None
        self._jobs: list[Job[Any]] = []
        self._closed = False
        self._front = _Worker(0, _QUICK_SECONDS, _QUICK_SECONDS)
        self._workers = [*(_Worker(19) for _ in range(WORKERS)), _Worker(10, _SHORT_SECONDS), self._front]
        for worker in self._workers:
            threading.Thread(target=self._work, args=(worker,), daemon=True).start()
        threading.Thread(target=self._supervise, daemon=True).start()
        atexit.register(self._close)

    def add(self, job: Job[Any]) -> None:
        with self.changed:
            self._jobs.insert(0, job)
            self._hand_out()

    def _close(self) -> None:
        with self.changed:
            self._closed = True
            for worker in self._workers:
                if worker.process:
                    worker.process.kill()

    def _next_job(self, worker: _Worker) -> Job[Any] | None:
        turns = [each.turn for each in self._workers if each.turn]

        def fits(job: Job[Any]) -> bool:
            running = [turn.seconds for turn in turns if turn.job is job]
            if not job._waiting or len(running) >= WORKERS:
                return False
            if job.total == 1 and not job._spent and self._front.free:
                return worker is self._front
            return max([job._task_seconds, *running]) < worker.task_limit and job._spent < worker.job_limit

        def had(job: Job[Any]) -> float:
            running = sum(_TICK + turn.seconds for turn in turns if turn.job._share is job._share)
            head_start = _HEAD_START if id(job) == worker.last_job and worker.task_limit == math.inf else 0
            return job._share.seconds + running + min(job._task_seconds, _QUICK_SECONDS) - head_start

        return min(filter(fits, self._jobs), key=had, default=None)

    def _hand_out(self) -> None:
        self._jobs = [job for job in self._jobs if not job.over]
        for worker in self._workers:
            if worker.free and (job := self._next_job(worker)):
                worker.turn, worker.last_job = _Turn(job, job._waiting.popleft()), id(job)
        self.changed.notify_all()

    def _supervise(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self._jobs or any(worker.turn for worker in self._workers))
                self._cut_short()
                self._hand_out()
            time.sleep(_TICK)

    def _cut_short(self) -> None:
        for job in filter(Job._abandoned, self._jobs):
            job.stop()
        for worker in self._workers:
            if (turn := worker.turn) and worker.process:
                # A new process takes a second to start, so even a stopped job's task may have that long.
                unwanted = turn.job.error is not None and turn.seconds > _QUICK_SECONDS
                if unwanted or (turn.seconds > worker.task_limit and self._next_job(worker)):
                    turn.cut_short = True
                    worker.process.kill()

    def _work(self, worker: _Worker) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: worker.turn or (self.warm_up and worker.process is None))
                if self._closed:
                    return
                worker.warming = worker.turn is None
            self._take_turn(worker)

    def _take_turn(self, worker: _Worker) -> None:
        turn = worker.turn
        call = turn.task.call if turn else self.warm_up
        assert call
        try:
            if worker.process and not worker.process.alive:
                worker.process.close()
                worker.process = None
            process = worker.process = worker.process or WorkerProcess(worker.niceness)
            outcome, size = process.ask(call)
        except OSError as error:
            outcome, size = WorkerDiedError(f"No worker process could be started: {error.strerror}."), 0
        died = isinstance(outcome, WorkerDiedError)
        if died and turn is None:
            time.sleep(_QUICK_SECONDS)  # Or a worker that cannot start would be restarted without pause.
        with self.changed:
            if worker.process and (died or (turn and turn.cut_short)):
                worker.process.close()
                worker.process = None
            if turn:
                job, seconds = turn.job, turn.seconds
                job._share.charge(seconds)
                job._spent += seconds
                job._task_seconds = seconds
                turn.task.deaths += died and not turn.cut_short
                job._record(turn.task, outcome, size)
            worker.turn, worker.warming = None, bool(turn and self.warm_up and worker.process is None)
            self._hand_out()


_POOL_LOCK = threading.Lock()
_only_pool = cache(_Pool)


def _pool() -> _Pool:
    with _POOL_LOCK:
        return _only_pool()


def start(
    tasks: Sequence[Callable[[], Result]],
    *,
    slow: bool = False,
    patience: float | None = None,
    share: Share | None = None,
) -> Job[Result]:
    """Mark a job `slow` if a task may take a second. One unwatched for `patience` seconds is dropped.

    Jobs with one `share` count as one visitor's.
    """
    job = Job(tasks, slow, patience, share or Share())
    if in_worker():  # A worker that builds a page has no workers of its own.
        for task in job._waiting:
            job._record(task, outcome := task.call(), len(pickle.dumps(outcome)))
    else:
        _pool().add(job)
    return job


def results(tasks: Sequence[Callable[[], Result]], progress: Callable[[float], object]) -> list[Result]:
    """Waits for them. `progress` is called now and then with the share that is done."""
    job = start(tasks)
    try:
        while not job.wait(0.2):
            progress(len(job.finished) / job.total)
    except BaseException:
        job.stop()
        raise
    return job.results()


def keep_warm(warm_up: Callable[[], object]) -> None:
    """Start every worker now, and any that replaces one, with `warm_up` as its first task."""
    with _pool().changed:
        _pool().warm_up = warm_up
        _pool().changed.notify_all()
