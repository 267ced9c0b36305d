"""The challenge's game. The browser keeps the progress; the server keeps the graph and counts questions."""

from functools import partial
from typing import Any

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.topics.challenge.exhibits import costs_exhibit, own_cost, reveal, table_top
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import RUNS, Attempt, best_rivals, rival_trials
from cclust_viz.ui.address import Address
from cclust_viz.ui.component import mount
from cclust_viz.ui.exhibits import drawn
from cclust_viz.ui.jobs import measured
from cclust_viz.ui.optimum import cached_bracket


def play(address: Address, puzzle: Puzzle) -> None:
    attempts: dict[str, Attempt] = st.session_state.setdefault("challenge:attempts", {})

    def receive(message: object) -> None:
        try:
            attempts[puzzle.name] = attempts.get(puzzle.name, Attempt()).advanced(puzzle, message)
        except InputError as error:
            address.complain(str(error))

    attempt = attempts.get(puzzle.name, Attempt())
    game = st.container()
    result = None if attempt.labels is None else _result(puzzle, attempt)
    with game:
        mount("challenge/challenge", {**table_top(puzzle, attempt), "result": result}, "challenge", receive)


def _result(puzzle: Puzzle, attempt: Attempt) -> dict[str, Any]:
    bracket = cached_bracket(puzzle.graph)
    found = measured("rivals", [rival_trials(puzzle)], f"Running ACC and KwikCluster {RUNS:,} times")
    if found is None:
        return reveal(puzzle, attempt, bracket, [])
    rivals = best_rivals(found[0])
    chart = drawn("costs", partial(costs_exhibit, own_cost(puzzle, attempt), bracket, rivals))
    return {**reveal(puzzle, attempt, bracket, rivals), "chart": chart and chart._asdict()}
