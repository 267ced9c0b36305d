"""A process's one cache, bounded in bytes. In the server it is shared by all visitors.

A key must hold everything that its value depends on. For a graph that is its fingerprint, so a visitor
can only ever get back what their own graph gives.
"""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

Value = TypeVar("Value")

CACHE_BYTES = 96_000_000
_LEAST_CHARGE = 40_000  # Small objects take far more memory than their pickles suggest.
_LARGE = 1_000_000


def _shelf() -> LRUCache[Hashable, tuple[Any, int]]:
    return LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])


# Apart, so that one large value cannot push out what a whole class is looking at.
_small, _large = _shelf(), _shelf()
_lock = threading.Lock()
_computing: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def recall(key: Hashable) -> Any:
    """None if nothing is kept under the key."""
    with _lock:
        return (_small.get(key) or _large.get(key) or (None, 0))[0]


def keep(key: Hashable, value: Value, size: int | None = None) -> Value:
    """A value larger than the cache is kept alone, until the next large one."""
    size = max(_LEAST_CHARGE, len(pickle.dumps(value)) if size is None else size)
    with _lock:
        _small.pop(key, None)
        (_large if size > _LARGE else _small)[key] = (value, min(size, CACHE_BYTES))
    return value


def remember(key: Hashable, compute: Callable[[], Value], alone: bool = False) -> Value:
    """Computed once for all who ask, so do not change it. A value kept `alone` first frees all large ones."""
    with _lock:
        turn = _computing.setdefault(key, threading.RLock())
    with turn:
        if (value := recall(key)) is None:
            if alone:
                with _lock:
                    _large.clear()
            value = keep(key, compute(), CACHE_BYTES if alone else None)
        return value
