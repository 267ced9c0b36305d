"""A class that follows one link asks for the same work, which the workers then do once."""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from typing import Any

import numpy as np

from cclust_viz import workers
from cclust_viz.algorithms.record import Settings
from cclust_viz.cache import keep, recall
from cclust_viz.errors import InputError
from cclust_viz.worker_process import WorkerDiedError

Tasks = Callable[[], Sequence[Callable[[], Any]]]

_PATIENCE = 90.0  # Browsers wake a background tab once a minute.


def key_of(value: Any) -> Any:
    """What a task or a plan depends on: its function, and its arguments by content."""
    if hasattr(value, "fingerprint"):
        return str(value.fingerprint)
    if isinstance(value, partial):
        return value.func, key_of(value.args), key_of(value.keywords)
    if isinstance(value, np.ndarray):
        return value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, list | tuple | dict):
        return tuple(map(key_of, value.items() if isinstance(value, dict) else value))
    if is_dataclass(value) and not isinstance(value, Settings):
        return type(value), *(key_of(getattr(value, part.name)) for part in fields(value))
    return value


@dataclass
class Work:
    key: Hashable
    job: workers.Job[Any]
    started: float = field(default_factory=time.monotonic)
    seen: float = field(default_factory=time.monotonic)
    watchers: set[Hashable] = field(default_factory=set)

    @property
    def shared(self) -> bool:
        return len(self.watchers) > 1

    def wait(self, seconds: float = 0) -> bool:
        """Whether it is over. Work that nobody asks after is dropped."""
        self.seen = time.monotonic()
        return self.job.wait(seconds)

    def results(self) -> list[Any]:
        try:
            return keep(("job", self.key), self.job.results(), self.job.result_bytes)
        except (WorkerDiedError, MemoryError):
            raise InputError("The server could not finish this, perhaps for lack of memory.") from None


_running: dict[Hashable, Work] = {}
_lock = threading.Lock()


def finished(key: Hashable) -> list[Any] | None:
    results: list[Any] | None = recall(("job", key))
    return results


def join(key: Hashable, watcher: Hashable, tasks: Tasks, slow: bool, share: workers.Share) -> Work:
    """The work under `key`, begun at the cost of `share` if nobody has begun it."""
    with _lock:
        for abandoned in [work for work in _running.values() if time.monotonic() - work.seen > _PATIENCE]:
            _running.pop(abandoned.key).job.stop()
        known = _running.get(key)
        # A failure is for those who waited for it: it may have been bad luck.
        if known is None or known.job.stopped or (known.job.error and watcher not in known.watchers):
            _running[key] = Work(key, workers.start(tasks(), slow=slow, patience=_PATIENCE, share=share))
        _running[key].watchers.add(watcher)
        _running[key].wait()
        return _running[key]


def still_wanted(key: Hashable) -> None:
    if work := _running.get(key):
        work.wait()


def leave(key: Hashable, watcher: Hashable) -> None:
    """The last to leave stops the work."""
    with _lock:
        if key in _running:
            _running[key].watchers.discard(watcher)
            if not _running[key].watchers:
                _running.pop(key).job.stop()


def watchers() -> int:
    with _lock:
        return sum(len(work.watchers) for work in _running.values() if not work.job.over)
