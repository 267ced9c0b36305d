"""A class's pages are built one at a time, so that a visitor who clicks meanwhile competes with one, not all.

Those who queue are visitors who have just arrived, and visitors whose shared work has just ended.
"""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import streamlit as st
from starlette.types import ASGIApp, Receive, Scope, Send

_LONGEST_TURN = 0.25
_ARRIVAL_GAP = 0.015


@dataclass
class _Turn:
    begun: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)
    began: float = 0
    sent_by: float = 0


_last: list[_Turn] = []
_lock = threading.Lock()
_this_run = threading.local()


def _queue() -> None:
    turn = _this_run.turn = _Turn()
    with _lock:
        ahead, _last[:] = _last[:], [turn]
    for other in ahead:
        other.begun.wait()
        other.over.wait(_LONGEST_TURN)
        # Sending a page takes Streamlit about as long as building it, and everyone's reply waits behind it.
        time.sleep(max(0, other.sent_by - time.monotonic()))
    turn.began = time.monotonic()
    turn.begun.set()


def _give_way() -> bool:
    """Whether this run had a turn."""
    turn: _Turn | None = vars(_this_run).pop("turn", None)
    if turn:
        now = time.monotonic()
        turn.sent_by = now + min(now - turn.began, _LONGEST_TURN)
        turn.over.set()
    return turn is not None


@contextmanager
def in_turn() -> Iterator[None]:
    """Wraps a whole run."""
    try:
        if st.session_state.get("crowd:queue", True):
            _queue()
            st.session_state["crowd:queue"] = False
        yield
    finally:
        _give_way()


@contextmanager
def stepping_aside(shared: bool) -> Iterator[None]:
    """Wraps a wait for the workers. `shared` says whether others wait for the same."""
    had_turn = _give_way()
    yield
    if had_turn or shared:
        _queue()


def queue_next_run() -> None:
    st.session_state["crowd:queue"] = True


class SpacedArrivals:
    """Setting a session up takes time too, before its run can queue."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._door = app, asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._door.acquire()
            asyncio.get_running_loop().call_later(_ARRIVAL_GAP, self._door.release)
        await self._app(scope, receive, send)
