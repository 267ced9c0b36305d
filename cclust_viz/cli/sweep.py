"""The `sweep` command: many runs as CSV, and a ranking if users' files take part."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from cclust_viz.algorithms.catalogue import pivot_titles
from cclust_viz.cli.files import (
    ABOUT_HIDDEN_NAMES,
    RUN_OPTIONS,
    check_outputs,
    chosen_algorithms,
    given,
    read_graph,
)
from cclust_viz.cli.saving import print_results, report, save_results
from cclust_viz.cli.stopping import saving_afterwards
from cclust_viz.errors import InputError
from cclust_viz.graphs.files.save import csv_bytes
from cclust_viz.progress import showing
from cclust_viz.runs.entrants import Entrant, entrants_of, run_entrants
from cclust_viz.runs.ranking import Place, ranking, with_budgets_spent
from cclust_viz.runs.sweep import planned, table_of
from cclust_viz.user_code.choice import Choice
from cclust_viz.user_code.files import as_algorithms, functions_of, is_file


def _algorithms(chosen: list[str], hide_names: bool, failures: list[str]) -> list[Choice]:
    """Return the algorithms of the sweep, reading those that are in files.

    Several files count as a class. Then a faulty file is noted in `failures` and does not stop the others. If
    no built-in algorithm was chosen, the pivot algorithms join the class, for comparison.
    """
    files = [choice for choice in chosen if is_file(choice)]
    built_in = [choice for choice in chosen if not is_file(choice)]
    is_class = len(files) > 1
    functions = []
    for file in files:
        try:
            functions += [(file, function) for function in functions_of(file)]
        except InputError as error:
            if not is_class:
                raise
            failures.append(f"{file} failed. {error}")
    if files and hide_names:
        report(ABOUT_HIDDEN_NAMES)
    if is_class and not built_in:
        built_in = list(pivot_titles())
    return [*built_in, *as_algorithms(functions, by_file=is_class, hide_names=hide_names)]


def _ranking_row(place: Place) -> dict[str, Any]:
    """Return one row of the table of ranks, by the names of its columns."""
    settings = place.outcomes.settings
    return {
        "budget": "" if settings.budget is None else settings.budget,
        "rank": place.rank,
        "algorithm": settings.algorithm.name,
        "alpha": settings.alpha,
        **place.scores,
        "note": place.note,
    }


def _report_ranking(rows: list[dict[str, Any]]) -> None:
    """Show the ranking as a table. The notes are too long for it, and follow below."""
    import pandas as pd

    marked = [{**row, "note": "see below" if row["note"] else ""} for row in rows]
    report(pd.DataFrame(marked).to_string(index=False))
    for row in rows:
        if row["note"]:
            report(f"{row['algorithm']}: {row['note']}")


def _save_ranking(path: Path, ranks: list[dict[str, Any]], complete: bool) -> None:
    headings = list(ranks[0])
    rows = [list(row.values()) for row in ranks]
    saved_as = save_results(path, csv_bytes([headings, *rows]), complete)
    if not complete:
        report(f"The ranking of the algorithms that finished is in {saved_as}.")


def _try_all(writers: Sequence[Callable[[], None]]) -> None:
    """Call every writer, even if an earlier one fails, and then raise one error for all that failed."""
    problems = []
    for write in writers:
        try:
            write()
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise InputError("\n".join(problems))


def _save(
    arguments: argparse.Namespace, entrants: Sequence[Entrant], failures: list[str], show_ranking: bool
) -> None:
    """Write every run that has finished, and rank the algorithms that have finished all of theirs."""
    complete = all(entrant.finished or entrant.error for entrant in entrants)
    outcomes = [result for entrant in entrants for result in entrant.outcomes()]
    finished = [entrant for entrant in entrants if entrant.finished]
    ranks = []
    if finished and (show_ranking or arguments.ranking):
        places = ranking([result for entrant in finished for result in entrant.outcomes()])
        ranks = [_ranking_row(place) for place in places]

    if show_ranking and ranks:
        _report_ranking(ranks)
    for failure in failures:
        report(failure)
    for entrant in entrants:
        if entrant.error:
            report(f"{entrant.name} failed. {entrant.error}")
    if not complete:
        report(
            f"The sweep was stopped. Of {len(entrants):,} algorithms, {len(finished):,} finished every run."
        )

    writers = []
    if ranks and arguments.ranking:
        writers.append(partial(_save_ranking, arguments.ranking, ranks, complete))
    if outcomes:
        table = table_of(outcomes, given(arguments, RUN_OPTIONS))
        writers.append(partial(print_results, table.to_csv(index=False, lineterminator="\n"), "runs.csv"))
    _try_all(writers)


def sweep(arguments: argparse.Namespace) -> None:
    """Make the runs, and print a CSV row for each. What has finished is saved even after Ctrl+C."""
    check_outputs(arguments)
    chosen = chosen_algorithms(arguments)
    graph = read_graph(arguments)
    failures: list[str] = []
    algorithms = _algorithms(chosen, not arguments.real_names, failures)
    options = given(arguments, RUN_OPTIONS)
    trials = planned(
        graph, algorithms, arguments.alpha, arguments.budget, arguments.runs, arguments.seed or 0, options
    )
    show_ranking = len(algorithms) > 1 and any(map(is_file, chosen))
    entrants: list[Entrant] = []
    save = partial(_save, arguments, entrants, failures, show_ranking)
    with saving_afterwards(save), showing("Running the sweep") as progress:
        if (show_ranking or arguments.ranking) and not arguments.alpha:
            trials = with_budgets_spent(trials)
        entrants += entrants_of(trials)
        run_entrants(entrants, progress.report)
    if not any(entrant.finished for entrant in entrants):
        raise InputError("No algorithm finished.")
