"""The `homework` command: a sheet for each student on a roster, and the answer keys."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from cclust_viz.algorithms.algorithm import MAX_WHOLE
from cclust_viz.cli.files import add_file_options, given
from cclust_viz.errors import InputError, one_of, quoted, whole_number
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.load import file_bytes
from cclust_viz.progress import showing
from cclust_viz.words import counted, listed


def add_command(subparsers: Any) -> None:
    """Add `homework` and its options to the command line."""
    purpose = "Make a different sheet for each student, and the answer keys."
    parser = subparsers.add_parser("homework", help=purpose, description=purpose)
    parser.set_defaults(action=homework)
    add = parser.add_argument
    add("roster", metavar="ROSTER", help="Name a table that has a row for each student.")
    add(
        "--out",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="Write sheets.html, keys.html, keys.csv and a file for each student into this folder.",
    )
    add(
        "--exercises",
        nargs="+",
        action="extend",
        metavar="KIND",
        help="Choose among trace, miss, opt, loads, rounds, stop, budget and twins. "
        "The default is the exercises that are already in FOLDER, or else trace, miss and opt.",
    )
    add(
        "--seed",
        type=int,
        metavar="S",
        help="Set the seed from which the sheets are drawn. "
        "The default is the seed of the keys that are already in FOLDER, or else a random secret one.",
    )
    add(
        "--columns",
        nargs="+",
        metavar="C",
        help="Choose the columns that name a student, by heading or number.",
    )
    add(
        "--header", action=argparse.BooleanOptionalAction, help="Say whether the first row names the columns."
    )
    add_file_options(add)


def homework(arguments: argparse.Namespace) -> None:
    """Read the roster, and write the sheets and the answer keys."""
    from cclust_viz.exercises.catalogue import KINDS
    from cclust_viz.export.homework import FILE_NAMES, STUDENTS_FOLDER
    from cclust_viz.export.homework_folder import write_homework
    from cclust_viz.graphs.files.roster import read_roster

    kinds = [one_of("Each of --exercises", kind, KINDS) for kind in arguments.exercises or []]
    options = Options(**given(arguments, ("columns", "header", "separator", "sheet", "encoding")))
    students, reading = read_roster(file_bytes(arguments.roster), options)
    print(reading, file=sys.stderr)
    folder = arguments.out
    roster = os.path.expanduser(arguments.roster)
    if any((folder / name).exists() and (folder / name).samefile(roster) for name in FILE_NAMES):
        raise InputError("--out would overwrite the roster. Choose another folder.")
    seed = None if arguments.seed is None else whole_number("--seed", arguments.seed, 0, MAX_WHOLE)
    with showing("Making the sheets") as progress:
        written = write_homework(folder, students, kinds, seed, progress.report)
    plan = written.assignment
    print(
        f"The file {folder / 'sheets.html'} holds {counted(len(students), 'sheet')}, "
        f"with {listed(plan.kinds, len(KINDS))}."
    )
    print(f"The folder {folder / STUDENTS_FOLDER} holds each student's sheet as a file of its own.")
    print("The answers and the seed are in keys.html and keys.csv. Keep those two files secret.")
    if written.is_rerun:
        print("The seed is the one that made this folder, so no earlier question or key has changed.")
    if written.newcomers:
        print(f"These students are new on the roster: {listed([*map(quoted, written.newcomers)])}.")
    if plan.former_students:
        former = listed([*map(quoted, plan.former_students)])
        print(f"These students are no longer on the roster, but are kept in the keys: {former}.")
    if written.new_kinds:
        new = listed(written.new_kinds, len(KINDS))
        print(f"These exercises are new on every sheet, so hand the sheets out again: {new}.")
    if written.former_kinds:
        former = listed(written.former_kinds, len(KINDS))
        print(f"These exercises are no longer on the sheets, but are kept in the keys: {former}.")
        print("To keep them on the sheets too, run the command again and add them to --exercises.")
