"""Changes to how Streamlit schedules reruns, so that no click and no part of a page is lost."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit import config
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.state import SafeSessionState


@cache
def deliver_finished_runs() -> None:
    """Patch Streamlit so that a fragment's run waits until a finished run has been delivered.

    As soon as another run starts, Streamlit drops all that a finished run has not yet sent. A full run draws
    the page again, but a fragment's run would leave it stale or blank.
    """
    start = AppSession._create_scriptrunner

    def start_in_turn(session: AppSession, request: Any) -> None:
        finished = session._scriptrunner

        def start_or_wait() -> None:
            runner = session._scriptrunner
            if runner is None or runner is finished:
                start(session, request)
            elif not runner.request_rerun(request):
                start_in_turn(session, request)

        if finished and request.fragment_id:
            session._call_soon_on_event_loop(start_or_wait)
        else:
            start(session, request)

    AppSession._create_scriptrunner = start_in_turn  # type: ignore[method-assign, assignment]


@cache
def finish_callbacks() -> None:
    """Patch Streamlit so that a run calls all its callbacks before a later request can cut it short.

    The browser sends a click only once. If its run gave way before or during the callback, it would be lost.
    """
    call_callbacks = SafeSessionState.on_script_will_rerun

    def call_without_giving_way(state: SafeSessionState, *values: Any, **named: Any) -> None:
        give_way = state._yield_callback
        # An ordinary assignment would make an entry in the session.
        object.__setattr__(state, "_yield_callback", lambda: None)
        try:
            call_callbacks(state, *values, **named)
        finally:
            object.__setattr__(state, "_yield_callback", give_way)

    SafeSessionState.on_script_will_rerun = call_without_giving_way  # type: ignore[method-assign, assignment]


def turn_fast_reruns_off() -> None:
    """Turn off Streamlit's fast reruns, which drop the run that they overtake, and with it any click.

    This cannot be left to config.toml, since Streamlit Community Cloud overrides the file.
    """
    if st.get_option("runner.fastReruns"):
        config.set_option("runner.fastReruns", False)
