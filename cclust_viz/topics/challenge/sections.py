"""The challenge's game. The browser keeps the progress; the server keeps the graph and counts questions."""

from typing import Any

import streamlit as st

from cclust_viz.errors import InputError
from cclust_viz.figures.exhibit import Chart
from cclust_viz.topics.challenge.exhibits import costs_chart, own_cost, reveal, table_top
from cclust_viz.topics.challenge.puzzle import Puzzle
from cclust_viz.topics.challenge.rules import RUNS, Attempt, best_rivals, rival_trials
from cclust_viz.ui.address import Address
from cclust_viz.ui.cache import remember
from cclust_viz.ui.component import mount
from cclust_viz.ui.jobs import in_background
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
        mount("challenge", {**table_top(puzzle, attempt), "result": result}, "challenge", receive)


def _result(puzzle: Puzzle, attempt: Attempt) -> dict[str, Any]:
    bracket, trials, key = cached_bracket(puzzle.graph), rival_trials(puzzle), ("rivals", puzzle.name)
    results = in_background("rivals", key, trials.tasks, f"Running ACC and KwikCluster {RUNS:,} times")
    if results is None:
        return reveal(puzzle, attempt, bracket, [])
    rivals, yours = best_rivals(trials, results), own_cost(puzzle, attempt)
    chart = remember((*key, yours), lambda: Chart.of(*costs_chart(yours, bracket, rivals)))
    return {**reveal(puzzle, attempt, bracket, rivals), "chart": vars(chart)}
