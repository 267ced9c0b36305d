"""Long work on a page: done by the workers, with progress and a Stop button, and cached."""

import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from cclust_viz import workers
from cclust_viz.ui.cache import keep, recall
from cclust_viz.ui.text import say

Result = TypeVar("Result")

_INLINE_WAIT = 0.25  # Quick work appears with the page, without a flash of progress.
_POLL = 0.3
_PATIENCE = 90.0  # Browsers wake a background tab once a minute.


@dataclass
class _Shared:
    """A class that follows one link asks for the same work, which is then done once."""

    job: workers.Job[Any]
    started: float = field(default_factory=time.monotonic)
    seen: float = field(default_factory=time.monotonic)
    watchers: set[object] = field(default_factory=set)


_running: dict[Hashable, _Shared] = {}
_lock = threading.Lock()


def _visitor() -> object:
    return st.session_state.setdefault("jobs:visitor", object())


def _join(key: Hashable, start: Callable[[], workers.Job[Any]]) -> _Shared:
    with _lock:
        for abandoned in [k for k, shared in _running.items() if time.monotonic() - shared.seen > _PATIENCE]:
            _running.pop(abandoned).job.stop()
        if key not in _running or _running[key].job.stopped:
            _running[key] = _Shared(start())
        _running[key].watchers.add(_visitor())
        _running[key].seen = time.monotonic()
        return _running[key]


def _leave(key: Hashable) -> None:
    with _lock:
        if key in _running:
            _running[key].watchers.discard(_visitor())
            if not _running[key].watchers:
                _running.pop(key).job.stop()


def leave_all() -> None:
    """Stop what this visitor alone was waiting for."""
    for key in st.session_state.pop("jobs:slots", {}).values():
        _leave(key)


def in_background(
    slot: str,
    key: Hashable,
    tasks: Callable[[], Sequence[Callable[[], Result]]],
    label: str,
    slow: bool = False,
    seconds: float | None = None,
) -> list[Result] | None:
    """The tasks' results, or None while they are under way or stopped; the page reruns when they are ready.

    `slot` names this place on the page, and `key` the work: a new key in a slot stops the old work.
    Progress counts tasks, or the time if `seconds` says how long the work may take.
    """
    slots: dict[str, Hashable] = st.session_state.setdefault("jobs:slots", {})
    stopped_key = f"jobs:stopped:{slot}"
    if slots.get(slot, key) != key:
        _leave(slots[slot])
        st.session_state.pop(stopped_key, None)
    slots[slot] = key
    results: list[Result] | None = recall(("job", key))
    if results is not None:
        _leave(key)
        return results
    if st.session_state.get(stopped_key) == key:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"{label}: stopped.", "note")
            st.button(
                "Start again", key=f"again:{slot}", on_click=lambda: st.session_state.pop(stopped_key, None)
            )
        return None

    shared = _join(key, lambda: workers.start(tasks(), slow=slow, patience=_PATIENCE))
    if shared.job.wait(_INLINE_WAIT):
        try:
            return keep(("job", key), shared.job.results())
        finally:
            _leave(key)

    @st.fragment(run_every=_POLL)
    def progress() -> None:
        shared.seen = time.monotonic()
        if shared.job.wait(0):
            st.rerun()
        elapsed = shared.seen - shared.started
        share = min(0.99, elapsed / seconds) if seconds else len(shared.job.finished) / shared.job.total
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(share, f"{label}… {f'{share:.0%}, ' if share else ''}{elapsed:.0f} s")
            if st.button("Stop", key=f"stop:{slot}"):
                st.session_state[stopped_key] = key
                _leave(key)
                st.rerun()

    progress()
    return None
