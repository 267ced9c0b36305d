"""Let visitors share work: when a whole class follows one link, the workers do its work only once.

Work is identified by a key, which is made from its content. A watcher is anyone who waits for the work.
"""

import hashlib
import re
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any

import numpy as np

from cclust_viz import workers
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.cache import keep, recall
from cclust_viz.errors import InputError
from cclust_viz.worker_process import WorkerDiedError

Tasks = Callable[[], Sequence[Callable[[], Any]]]
IsConnected = Callable[[], bool]

_PATIENCE = 15.0  # How long work outlasts its last visitor: enough for a reload or a brief loss of Wi-Fi.


def key_of(value: Any) -> Any:
    """Return a hashable key for a task or a plan: its function, and its arguments by their content."""
    if hasattr(value, "fingerprint"):
        return str(value.fingerprint)
    if isinstance(value, partial):
        return value.func, key_of(value.args), key_of(value.keywords)
    if isinstance(value, np.ndarray):
        return value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, dict):
        return tuple(map(key_of, value.items()))
    if isinstance(value, list | tuple):
        return tuple(map(key_of, value))
    if is_dataclass(value) and not isinstance(value, Settings):
        return type(value), *(key_of(getattr(value, part.name)) for part in fields(value))
    return value


def lasting_name(key: Hashable) -> str:
    """Return a short name for a key. It is the same in every process, so a browser can keep it."""
    without_memory_addresses = re.sub(r" at 0x[0-9a-fA-F]+", "", ascii(key))
    return hashlib.sha256(without_memory_addresses.encode()).hexdigest()[:16]


class Work:
    """A job, and the watchers who wait for it.

    The job goes on while any watcher is connected. A watcher need not keep asking about it, since a browser
    slows a background tab down, or freezes it.
    """

    def __init__(self, key: Hashable, tasks: Tasks, slow: bool, share: workers.Share) -> None:
        self.key = key
        self.watchers: dict[Hashable, IsConnected] = {}
        watched = partial(_any_connected, self.watchers)
        self.job = workers.start(tasks(), slow=slow, patience=_PATIENCE, share=share, watched=watched)

    @property
    def shared(self) -> bool:
        """Whether more than one watcher waits for the work."""
        return len(self.watchers) > 1

    def wait(self, seconds: float = 0) -> bool:
        """Wait for up to `seconds`, and return whether the work is over."""
        return self.job.wait(seconds)

    def results(self) -> list[Any]:
        """Wait for the results, put them in the cache, and return them."""
        try:
            return keep(("job", self.key), self.job.results(), self.job.result_bytes)
        except (WorkerDiedError, MemoryError):
            raise InputError("The server could not finish this work, perhaps for lack of memory.") from None


def _any_connected(watchers: dict[Hashable, IsConnected]) -> bool:
    return any(is_connected() for is_connected in list(watchers.values()))


_running: dict[Hashable, Work] = {}
_lock = threading.Lock()


def finished(key: Hashable) -> list[Any] | None:
    """Return the cached results of the work under `key`, or None if there are none."""
    results: list[Any] | None = recall(("job", key))
    return results


def join(
    key: Hashable,
    watcher: Hashable,
    tasks: Tasks,
    slow: bool,
    share: workers.Share,
    is_connected: IsConnected = lambda: False,
) -> Work:
    """Add a watcher to the work under `key`, and return that work.

    If nobody has started the work, start it, and count its time against `share`.
    A watcher without `is_connected` keeps the work going only by waiting for it.
    """
    with _lock:
        for abandoned in [work for work in _running.values() if work.job.is_abandoned()]:
            _running.pop(abandoned.key).job.stop()
        known = _running.get(key)
        # Only the watchers who waited see a failure. It may have been bad luck, so a newcomer starts again.
        if known is None or known.job.stopped or (known.job.error and watcher not in known.watchers):
            _running[key] = Work(key, tasks, slow, share)
        _running[key].watchers[watcher] = is_connected
        _running[key].wait()  # This returns at once, and tells the job that it is still wanted.
        return _running[key]


def leave(key: Hashable, watcher: Hashable) -> None:
    """Remove a watcher from the work under `key`. The last one to leave stops the work."""
    with _lock:
        if key in _running:
            _running[key].watchers.pop(watcher, None)
            if not _running[key].watchers:
                _running.pop(key).job.stop()


def watchers() -> int:
    """Return the number of watchers of all the work that is under way."""
    with _lock:
        return sum(len(work.watchers) for work in _running.values() if not work.job.over)
