"""Build the pages of a crowd one at a time.

A visitor who clicks meanwhile then competes with one page, not with the whole class. Two kinds of visitor
queue for a turn: those who have just arrived, and those whose shared work has just ended.
"""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st
from starlette.types import ASGIApp, Receive, Scope, Send

_LONGEST_TURN = 0.25  # After so many seconds, the next run stops waiting for the one ahead.
_ARRIVAL_GAP = 0.015  # The seconds between two new connections.


@dataclass
class _Turn:
    """One run's place in the queue."""

    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)
    began_at: float = 0
    sent_by: float = 0  # The time by which its page has probably been sent.


_last_turn: _Turn | None = None  # The end of the queue.
_lock = threading.Lock()
_this_run = threading.local()


def _wait_for_turn() -> None:
    """Join the end of the queue, and wait until the run ahead has had its turn."""
    global _last_turn
    turn = _Turn()
    _this_run.turn = turn
    with _lock:
        ahead = _last_turn
        _last_turn = turn
    if ahead is not None:
        ahead.begun.wait()
        ahead.over.wait(_LONGEST_TURN)
        # Sending a page takes Streamlit about as long as building it, and everyone's reply waits behind it.
        time.sleep(max(0, ahead.sent_by - time.monotonic()))
    turn.began_at = time.monotonic()
    turn.begun.set()


def _end_turn() -> bool:
    """End this run's turn, so that the next run can begin. Return whether this run had a turn."""
    turn: _Turn | None = vars(_this_run).pop("turn", None)
    if turn:
        now = time.monotonic()
        turn.sent_by = now + min(now - turn.began_at, _LONGEST_TURN)
        turn.over.set()
    return turn is not None


@contextmanager
def in_turn() -> Iterator[None]:
    """Make a run of the page wait for its turn, if it is a session's first or follows `queue_next_run`."""
    try:
        if st.session_state.get("crowd:queue", True):
            _wait_for_turn()
            st.session_state["crowd:queue"] = False
        yield
    finally:
        _end_turn()


@contextmanager
def stepping_aside(shared: bool) -> Iterator[None]:
    """Let the next run have its turn while this run waits for the workers.

    Afterwards this run queues if it had a turn, or if the work is `shared` with other visitors.
    """
    had_turn = _end_turn()
    yield
    if had_turn or shared:
        _wait_for_turn()


def queue_next_run() -> None:
    """Make this visitor's next run wait for its turn."""
    st.session_state["crowd:queue"] = True


class SpacedArrivals:
    """Middleware that lets new connections in one at a time, with a short gap between them.

    Setting a session up takes time too, and that happens before its run can queue.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._door = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._door.acquire()
            asyncio.get_running_loop().call_later(_ARRIVAL_GAP, self._door.release)
        await self._app(scope, receive, send)
