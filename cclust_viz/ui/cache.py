"""One cache for all visitors, bounded in bytes.

A key must hold everything that its value depends on. For a graph that is its fingerprint, so a visitor
can only ever get back what their own graph gives.
"""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")

MAX_BYTES = 96_000_000
_LEAST_CHARGE = 40_000  # Small objects take far more memory than their pickles suggest.
_entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MAX_BYTES, getsizeof=lambda entry: entry[1])
_lock = threading.Lock()


def recall(key: Hashable) -> Any:
    """None if nothing is kept under the key."""
    with _lock:
        return _entries.get(key, (None, 0))[0]


def keep(key: Hashable, value: Value) -> Value:
    size = max(_LEAST_CHARGE, len(pickle.dumps(value)))
    with _lock:
        _entries[key] = (value, min(size, MAX_BYTES))
    return value


def remember(key: Hashable, compute: Callable[[], Value]) -> Value:
    """The value is shared: do not change it."""
    value = recall(key)
    return keep(key, compute()) if value is None else value
