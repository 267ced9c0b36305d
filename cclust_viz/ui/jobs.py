"""Work on a page that the workers do: in the background, or while the page waits.

A task is a `partial` of a module's function. Its result is cached for all visitors under `key`, which by
default is the task's content. `slot` names a place on the page: new work in a slot stops the old.
"""

import random
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from cclust_viz.runs.trials import Measured, Trials, outcomes_of, tasks_of
from cclust_viz.ui import crowd, shared_work
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say
from cclust_viz.workers import Share

Result = TypeVar("Result")

_INLINE_WAIT = 0.25  # Quick work appears with the page, without a flash of progress.
_POLL, _POLL_PER_WATCHER, _LONGEST_POLL = 0.3, 0.03, 2.0


@dataclass(eq=False)
class _Slot:
    """A place on the page. It holds its results, which the cache may drop before the page is complete."""

    key: Hashable
    results: list[Any] | None = None
    stopped: bool = False

    def join(self, tasks: shared_work.Tasks, slow: bool) -> shared_work.Work:
        return shared_work.join(self.key, self, tasks, slow, visitors_share())

    def leave(self) -> None:
        shared_work.leave(self.key, self)

    def collect(self, work: shared_work.Work) -> list[Any]:
        _slots()  # Ends a run that a later one has replaced, and whose work that one may have stopped.
        try:
            self.results = work.results()
        finally:
            self.leave()
        return self.results


def visitors_share() -> Share:
    share: Share = st.session_state.setdefault("jobs:share", Share())
    return share


def _slots() -> dict[str, _Slot]:
    slots: dict[str, _Slot] = st.session_state.setdefault("jobs:slots", {})
    return slots


def _slot(name: str, key: Hashable) -> _Slot:
    slots = _slots()
    if name in slots and slots[name].key != key:
        slots.pop(name).leave()
    slot = slots.setdefault(name, _Slot(key))
    if slot.results is None and (results := shared_work.finished(key)) is not None:
        slot.results = results
        slot.leave()
    return slot


def leave_all() -> None:
    """Stop what this visitor alone was waiting for."""
    for slot in st.session_state.pop("jobs:slots", {}).values():
        slot.leave()


def _ends_soon(work: shared_work.Work) -> bool:
    left = work.started + _INLINE_WAIT - time.monotonic()
    if left > 0 and not work.wait():
        with crowd.stepping_aside(work.shared):
            work.wait(left)
    return work.wait()


def from_worker(
    slot: str, task: Callable[[], Result], label: str, slow: bool = False, key: Hashable = None
) -> Result:
    """For a result that the rest of the page cannot do without: the page waits here."""
    place = _slot(slot, key or shared_work.key_of(task))
    if place.results is None:
        work = place.join(lambda: [task], slow)
        if not _ends_soon(work):
            this_tab().keep_unfinished()
            with st.spinner(f"{label}…", show_time=True), crowd.stepping_aside(work.shared):
                while not work.wait(_INLINE_WAIT):
                    # Reading the session also lets Streamlit end this run when the visitor moves on.
                    for other in list(_slots().values()):
                        shared_work.still_wanted(other.key)
        place.collect(work)
    assert place.results
    result: Result = place.results[0]
    return result


def in_background(
    slot: str,
    task: Callable[[], Result],
    label: str,
    slow: bool = False,
    key: Hashable = None,
    seconds: float = 0,
) -> Result | None:
    """None while it is under way or stopped; then the page reruns. With `seconds`, progress counts time."""
    results = _with_progress(slot, key or shared_work.key_of(task), lambda: [task], label, slow, seconds)
    return results[0] if results else None


def measured(slot: str, plan: Sequence[Trials], label: str, slow: bool = False) -> Measured | None:
    """As `in_background`, for many runs."""
    results = _with_progress(slot, shared_work.key_of(plan), partial(tasks_of, plan), label, slow)
    return None if results is None else outcomes_of(plan, results)


def _with_progress(
    slot: str, key: Hashable, tasks: shared_work.Tasks, label: str, slow: bool, seconds: float = 0
) -> list[Any] | None:
    place = _slot(slot, key)
    if place.results is not None:
        return place.results
    if place.stopped:
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"{label}: stopped.", "note")
            st.button("Start again", key=f"again:{slot}", on_click=setattr, args=(place, "stopped", False))
        return None

    work = place.join(tasks, slow)
    if _ends_soon(work):
        return place.collect(work)

    # A whole class asking three times a second would keep the server from anything else, and so would
    # a class that arrived together and went on asking in step.
    pause = min(_POLL + _POLL_PER_WATCHER * shared_work.watchers(), _LONGEST_POLL)

    @st.fragment(run_every=pause * random.uniform(0.8, 1.2))
    def progress() -> None:
        if work.wait():
            if work.shared:
                crowd.queue_next_run()
            st.rerun()
        elapsed = work.seen - work.started
        share = min(0.99, elapsed / seconds) if seconds else len(work.job.finished) / work.job.total
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(share, f"{label}… {f'{share:.0%}, ' if share else ''}{elapsed:.0f} s")
            if st.button("Stop", key=f"stop:{slot}"):
                place.stopped = True
                place.leave()
                st.rerun()

    progress()
    return None
