"""The two views of the challenge page: the student's game, and the results of a class.

The browser saves the student's progress. The server holds the hidden graph and counts the queries.
"""

from functools import partial
from typing import Any

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.topics.challenge import tally
from cclust_viz.topics.challenge.exhibits import (
    board_data,
    class_exhibit,
    costs_exhibit,
    invitation,
    own_cost,
    reveal,
)
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import RUNS, Attempt, best_rivals, rival_trials
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.exhibits import drawn, show_under_words
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.optimum import cached_bracket
from cclust_viz.ui.page import class_address
from cclust_viz.ui.tab import this_tab
from cclust_viz.ui.text import say

_HAND_INS = "hand-ins"
_REFRESH_SECONDS = 0.7


def count_hand_ins() -> None:
    """Add this tab's hand-ins to the results of the class. Forget them if they are malformed.

    Every page calls this, because a student may have left the challenge by the time that the server restarts.
    """
    work = this_tab().work
    try:
        tally.count(work.get(_HAND_INS, []))
    except (ValueError, TypeError):
        del work[_HAND_INS]


def show_class(address: Address, puzzle: Puzzle, revealed: bool) -> None:
    """Show the lecturer's view: the invitation to play, and a live count of the hand-ins.

    If `revealed` is true, also chart the costs. Until then, no cost is sent to the browser.
    """
    bracket = cached_bracket(puzzle.graph)
    outcomes = measured("rivals", [rival_trials(puzzle)], f"Running ACC and KwikCluster {RUNS:,} times")
    address.lecturer_only = ("view", "reveal")
    values = {name: value for name, value in address.published.items() if name not in address.lecturer_only}

    @st.fragment(run_every=_REFRESH_SECONDS)
    def live() -> None:
        counts = tally.counts(puzzle)
        left, right = st.columns([1, 2] if revealed else [3, 2], gap="large")
        with left:
            link = {"values": values, "classAddress": class_address(), "small": revealed}
            mount("challenge/invitation", link, "invitation")
        with right:
            total = sum(counts.values())
            or_more = " or more" if total == tally.MOST_STUDENTS else ""
            st.html(f'<p class="cc-handed-in" role="status"><b>{total:,}{or_more}</b> handed in</p>')
            if not revealed:
                say(invitation(puzzle), "lead")
            elif outcomes:
                make = partial(class_exhibit, counts, bracket, best_rivals(outcomes[0]))
                show_under_words("class-costs", make, 370)

    live()


def play(address: Address, puzzle: Puzzle) -> None:
    """Show the student's game, and the result once the grouping is handed in."""
    attempts: dict[str, Attempt] = st.session_state.setdefault("challenge:attempts", {})

    def receive(message: object) -> None:
        """Take in the progress that the browser sent, and its first hand-in if there is one."""
        try:
            if isinstance(message, dict) and message.get("first") and message.get("puzzle") == puzzle.name:
                work = this_tab().work
                work[_HAND_INS] = tally.with_hand_in(work.get(_HAND_INS, []), puzzle, message["first"])
            attempts[puzzle.name] = attempts.get(puzzle.name, Attempt()).advanced(puzzle, message)
        except InputError as error:
            address.complain(str(error))

    attempt = attempts.get(puzzle.name, Attempt())
    # The game takes its place first, so that it stays above the progress bar that `_result` may show.
    game = st.container()
    result = None if attempt.labels is None else _result(puzzle, attempt)
    with game:
        mount("challenge/challenge", {**board_data(puzzle, attempt), "result": result}, "challenge", receive)


def _result(puzzle: Puzzle, attempt: Attempt) -> dict[str, Any]:
    """Return what the browser shows after a hand-in. The rivals are added when their runs have finished."""
    bracket = cached_bracket(puzzle.graph)
    outcomes = measured("rivals", [rival_trials(puzzle)], f"Running ACC and KwikCluster {RUNS:,} times")
    if outcomes is None:
        return reveal(puzzle, attempt, bracket, [])
    rivals = best_rivals(outcomes[0])
    chart = drawn("costs", partial(costs_exhibit, own_cost(puzzle, attempt), bracket, rivals))
    return {**reveal(puzzle, attempt, bracket, rivals), "chart": chart._asdict() if chart else None}
