"""Show the progress of a long command on standard error. A quick command shows none."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.algorithms.events import ClusterGiven, Event, PivotChosen, RunTagged, query_count

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.2
_SECONDS_PER_LINE = 10.0


@dataclass
class Progress:
    """The share of the work that is done, from 0 to 1."""

    share: float = 0.0

    def report(self, share: float) -> None:
        """Set the share of the work that is done."""
        self.share = share


class RunFollower:
    """An estimate of one run's progress, made from its events.

    A run ends when it has used up its nodes, its rounds or its budget, so the largest of those shares counts.
    """

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._progress = progress
        self._round_limit = settings.algorithm.most_rounds(settings)
        self._queries = 0
        self._rounds = 0
        self._runs = 0

    def follow(self, event: Event) -> None:
        """Update the progress after one event of the run."""
        settings = self._settings
        self._queries += query_count(event)
        if isinstance(event, RunTagged):
            self._runs += 1
        elif isinstance(event, ClusterGiven):
            self._progress.report(self._progress.share + len(event.nodes) / settings.n)
        elif isinstance(event, PivotChosen):
            share = self._runs / settings.repetitions
            if settings.algorithm.in_rounds:
                share = max(1 - event.residual_size / settings.n, self._rounds / self._round_limit)
            self._rounds += 1
            if settings.budget:
                share = max(share, self._queries / settings.budget)
            self._progress.report(share)


def _show(label: str, progress: Progress, time_limit: float | None, finished: threading.Event) -> None:
    """Keep showing the progress until the event `finished` is set."""
    started = time.monotonic()
    if finished.wait(_QUIET_SECONDS):
        return

    def elapsed(_: object = None) -> str:
        return f"{time.monotonic() - started:,.0f} s"

    def percent() -> int:
        share = (time.monotonic() - started) / time_limit if time_limit else progress.share
        return min(int(100 * share), 99)

    if not sys.stderr.isatty():
        # A log cannot redraw a line.
        while True:
            print(f"{label}: {percent()}% after {elapsed()}", file=sys.stderr, flush=True)
            if finished.wait(_SECONDS_PER_LINE):
                return
    import click

    with click.progressbar(
        range(100), label=label, file=sys.stderr, show_eta=False, item_show_func=elapsed, width=20
    ) as bar:
        while not finished.wait(_SECONDS_PER_FRAME):
            bar.update(percent() - bar.pos)
        if progress.share == 1:
            bar.update(100 - bar.pos)


@contextmanager
def showing(label: str, time_limit: float | None = None) -> Iterator[Progress]:
    """Show progress during the block, and give the object to which the work reports it.

    With a `time_limit`, the progress is the share of that time that has passed.
    """
    progress = Progress()
    finished = threading.Event()
    # A thread, so that the clock moves on while the solver or one long batch reports nothing.
    thread = threading.Thread(target=_show, args=(label, progress, time_limit, finished), daemon=True)
    thread.start()
    try:
        yield progress
        progress.report(1)
    finally:
        finished.set()
        thread.join()
