"""The command line's progress on long work. It goes to standard error, and quick work shows none."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cclust_viz.algorithms.events import ClusterGiven, Event, PivotChosen, RunTagged, questions
from cclust_viz.algorithms.record import Settings

_QUIET_SECONDS = 1.0
_SECONDS_A_FRAME, _SECONDS_A_LINE = 0.2, 10.0


@dataclass
class Progress:
    share: float = 0.0

    def report(self, share: float) -> None:
        self.share = share


class RunFollower:
    """A run ends at the first of its limits, so it is as far on as it is toward the nearest."""

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress = settings, progress
        self._round_limit = settings.algorithm.most_rounds(settings)
        self._queries = self._rounds = self._runs = 0

    def follow(self, event: Event) -> None:
        settings = self._settings
        self._queries += questions(event)
        if isinstance(event, RunTagged):
            self._runs += 1
        elif isinstance(event, ClusterGiven):
            self._progress.report(self._progress.share + len(event.nodes) / settings.n)
        elif isinstance(event, PivotChosen):
            share = self._runs / settings.repetitions
            if settings.algorithm.in_rounds:
                share = max(1 - event.residual_size / settings.n, self._rounds / self._round_limit)
            self._rounds += 1
            self._progress.report(max(share, self._queries / settings.budget if settings.budget else 0))


def _show(label: str, progress: Progress, time_limit: float | None, over: threading.Event) -> None:
    started = time.monotonic()
    if over.wait(_QUIET_SECONDS):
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
            if over.wait(_SECONDS_A_LINE):
                return
    import click

    with click.progressbar(
        range(100), label=label, file=sys.stderr, show_eta=False, item_show_func=elapsed, width=20
    ) as bar:
        while not over.wait(_SECONDS_A_FRAME):
            bar.update(percent() - bar.pos)
        if progress.share == 1:
            bar.update(100 - bar.pos)


@contextmanager
def showing(label: str, time_limit: float | None = None) -> Iterator[Progress]:
    """With a `time_limit`, progress is the share of it that has passed."""
    progress, over = Progress(), threading.Event()
    # A thread, so that the clock moves on while the solver or one long batch reports nothing.
    thread = threading.Thread(target=_show, args=(label, progress, time_limit, over), daemon=True)
    thread.start()
    try:
        yield progress
        progress.report(1)
    finally:
        over.set()
        thread.join()
