"""Give a page's work to the workers, either in the background or while the page waits.

A task is a `partial` of a module's function. Its result is cached for all visitors under `key`, which by
default is the task's content. A slot is a named place on the page: new work in a slot stops the old work
there. Work that the visitor stops is noted in their tab, and stays stopped until they start it again.
"""

import math
import random
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from cclust_viz.runs.trials import Measured, Trials, outcomes_of, tasks_of
from cclust_viz.ui import crowd, shared_work
from cclust_viz.ui.internals.session import connection_check
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say
from cclust_viz.words import counted
from cclust_viz.workers import Job, Share

Result = TypeVar("Result")

# These five are in seconds. To poll is to check whether background work has ended.
_INLINE_WAIT = 0.25  # Quick work appears with the page, without a flash of progress.
_POLL = 0.3
_POLL_PER_WATCHER = 0.03
_LONGEST_POLL = 2.0
_ESTIMATE_AFTER = 3.0  # The pace of the first seconds says little, since workers may still be starting.
_MOST_STOPPED = 200  # The tab remembers only so many stopped jobs.


@dataclass(eq=False)
class _Slot:
    """A place on the page. It holds its results, which the cache may drop before the page is complete."""

    key: Hashable
    results: list[Any] | None = None
    in_use: bool = True  # Whether the present run has asked for it.

    def join(self, tasks: shared_work.Tasks, slow: bool) -> shared_work.Work:
        """Start this slot's work, or join the visitors who already wait for it."""
        return shared_work.join(self.key, self, tasks, slow, visitors_share(), connection_check())

    def leave(self) -> None:
        """Stop waiting for this slot's work. The work ends if nobody else waits for it."""
        shared_work.leave(self.key, self)

    def collect(self, work: shared_work.Work) -> list[Any]:
        """Keep and return the results of work that is over. Raise its error if it failed."""
        _abort_if_superseded()  # The later run may have stopped this work.
        try:
            self.results = work.results()
        finally:
            self.leave()
        return self.results


def visitors_share() -> Share:
    """Return the `Share` that counts the workers' time used by this visitor."""
    share: Share = st.session_state.setdefault("jobs:share", Share())
    return share


def _slots() -> dict[str, _Slot]:
    slots: dict[str, _Slot] = st.session_state.setdefault("jobs:slots", {})
    return slots


def _abort_if_superseded() -> None:
    """End this run if a later one has replaced it. Streamlit checks that whenever the session is read."""
    _slots()


def _slot(name: str, key: Hashable) -> _Slot:
    """Return the slot `name`, set to the work `key`, with its results if the cache has them."""
    slots = _slots()
    if name in slots and slots[name].key != key:
        slots.pop(name).leave()
    slot = slots.setdefault(name, _Slot(key))
    slot.in_use = True
    if slot.results is None:
        slot.results = shared_work.finished(key)
        if slot.results is not None:
            slot.leave()
    return slot


def leave_all() -> None:
    """Leave the work in all of this visitor's slots. Work that nobody else waits for is stopped."""
    for slot in st.session_state.pop("jobs:slots", {}).values():
        slot.leave()


@contextmanager
def leaving_unused() -> Iterator[None]:
    """After a run of the page, stop waiting for work that it no longer shows, such as another section's."""
    for slot in _slots().values():
        slot.in_use = False
    yield
    for slot in _slots().values():
        if not slot.in_use:
            slot.leave()


def _is_stopped(key: Hashable) -> bool:
    """Return whether the visitor has pressed Stop on this work."""
    stopped = this_tab().work.get("stopped")
    return stopped is not None and shared_work.lasting_name(key) in stopped


def is_under_way(name: str) -> bool:
    """Return whether this run of the page is waiting for work in the slot `name`."""
    slot = _slots().get(name)
    return slot is not None and slot.in_use and slot.results is None and not _is_stopped(slot.key)


def _set_stopped(key: Hashable, stopped: bool) -> None:
    """Note in the visitor's tab that this work is stopped, or that it may run again."""
    work = this_tab().work
    name = shared_work.lasting_name(key)
    others = [other for other in work.get("stopped", []) if other != name]
    work["stopped"] = [name, *others][:_MOST_STOPPED] if stopped else others


def _ends_soon(work: shared_work.Work) -> bool:
    """Wait briefly if the work has only just started, and return whether it is over."""
    seconds_left = work.job.started_at + _INLINE_WAIT - time.monotonic()
    if seconds_left > 0 and not work.wait():
        with crowd.stepping_aside(work.shared):
            work.wait(seconds_left)
    return work.wait()


def from_worker(
    slot: str, task: Callable[[], Result], label: str, slow: bool = False, key: Hashable = None
) -> Result:
    """Return a task's result, and make the page wait for it behind a spinner that says `label`.

    Use this for a result that the rest of the page cannot do without.
    """
    place = _slot(slot, key or shared_work.key_of(task))
    if place.results is None:
        work = place.join(lambda: [task], slow)
        if not _ends_soon(work):
            this_tab().keep_unfinished()
            with st.spinner(f"{label}…", show_time=True), crowd.stepping_aside(work.shared):
                while not work.wait(_INLINE_WAIT):
                    _abort_if_superseded()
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
    """Return a task's result, or None while the task is under way or stopped.

    Meanwhile the page shows a progress bar, and it reruns when the task ends. If the task has a time limit,
    give it as `seconds`, and the bar measures time.
    """
    results = _with_progress(slot, key or shared_work.key_of(task), lambda: [task], label, slow, seconds)
    return results[0] if results else None


def measured(slot: str, plan: Sequence[Trials], label: str, slow: bool = False) -> Measured | None:
    """Return the outcomes of the runs in `plan`, or None until they are ready, as `in_background` does."""
    results = _with_progress(slot, shared_work.key_of(plan), partial(tasks_of, plan), label, slow)
    return None if results is None else outcomes_of(plan, results)


def rough_duration(seconds: float) -> str:
    """Round an estimate up to words that claim no false precision, such as “about 3 minutes”."""
    if seconds <= 50:
        return f"about {10 * max(1, math.ceil(seconds / 10))} seconds"
    minutes = math.ceil(seconds / 60)
    if minutes > 120:
        return f"about {math.ceil(minutes / 60)} hours"
    if minutes > 15:
        minutes = 5 * math.ceil(minutes / 5)
    return f"about {counted(minutes, 'minute')}"


def _show_progress(job: Job[Any], label: str, seconds: float) -> None:
    """Show the share done and the time left. `seconds` is the job's own time limit, or 0 without one."""
    elapsed = time.monotonic() - job.started_at
    left: float | None
    if seconds:
        # Time spent waiting for a worker does not count toward the limit.
        worked = 0 if job.waiting else time.monotonic() - job.served_at
        share = min(0.99, worked / seconds)
        left = None if job.waiting else seconds - worked
    else:
        share = len(job.finished) / job.total
        left = job.seconds_left()
    percentage = f"{share:.0%}, " if share >= 0.01 else ""
    text = f"{label}… {percentage}{elapsed:.0f} s"
    if elapsed > _ESTIMATE_AFTER:
        if left is not None:
            text += f" so far, and {rough_duration(left)} left"
        elif job.total > 1:
            text += " so far. Estimating the time left."
    st.progress(share, text)


def _with_progress(
    slot: str, key: Hashable, tasks: shared_work.Tasks, label: str, slow: bool, seconds: float = 0
) -> list[Any] | None:
    """Return the tasks' results if they are ready. If not, show their progress and return None."""
    place = _slot(slot, key)
    if place.results is not None:
        return place.results
    if _is_stopped(key):
        place.leave()
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"{label}: stopped.", "note")
            st.button("Start again", key=f"again:{slot}", on_click=_set_stopped, args=(key, False))
        return None

    work = place.join(tasks, slow)
    if _ends_soon(work):
        return place.collect(work)
    _poll_until_over(slot, place, work, label, seconds)
    return None


def _poll_until_over(slot: str, place: _Slot, work: shared_work.Work, label: str, seconds: float) -> None:
    """Show a progress bar that updates itself, with a Stop button. Rerun the page when the work is over."""
    # A whole class asking three times a second would keep the server from anything else, and so would
    # a class that arrived together and went on asking in step.
    pause = min(_POLL + _POLL_PER_WATCHER * shared_work.watchers(), _LONGEST_POLL)

    @st.fragment(run_every=pause * random.uniform(0.8, 1.2))
    def progress() -> None:
        if _is_stopped(place.key):
            place.leave()
            st.rerun()
        if work.wait():
            if work.shared:
                crowd.queue_next_run()
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _show_progress(work.job, label, seconds)
            st.button("Stop", key=f"stop:{slot}", on_click=_set_stopped, args=(place.key, True))

    progress()
