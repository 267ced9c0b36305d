"""Write homework into a folder, so that no key or sheet in that folder is ever lost or changed.

A second run first draws all the folder's questions again. It writes only if each comes out as it was.
"""

import csv
import io
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from cclust_viz.errors import InputError, quoted
from cclust_viz.exercises.catalogue import KINDS
from cclust_viz.export.homework import (
    DEFAULT_KINDS,
    STUDENTS_FOLDER,
    Assignment,
    Questions,
    class_files,
    key_row,
    own_sheet,
    student_file,
)
from cclust_viz.export.homework_pages import Printed, is_unedited, kinds_on_sheets, printed_in, seed_in
from cclust_viz.graphs.files.save import spreadsheet_text
from cclust_viz.output import write_all

# Far too many seeds to try them all, and a spreadsheet still holds all 15 digits.
_SECRET_SEEDS = range(10**14, 10**15)
# A page of ours that has this heading, but names no question, is from before the exercises had kinds.
_OUR_HEADING = re.compile("<h1>(Homework|Key): <bdi>")
_DRAWING_SHARE = 0.6  # Drawing the questions takes about this share of the time.


@dataclass(frozen=True)
class Written:
    """What a run has written. `newcomers` are on the roster, but had nothing in the folder before.

    `new_kinds` were not on the folder's sheets before, and `former_kinds` now have only keys.
    """

    assignment: Assignment
    is_rerun: bool
    newcomers: Sequence[str]
    new_kinds: Sequence[str]
    former_kinds: Sequence[str]


@dataclass(frozen=True)
class _Contents:
    """What a folder holds: the questions on each page, the rows of keys.csv, and what the keys state."""

    pages: dict[str, list[Printed]]
    rows: list[dict[str, str]]
    seed: int | None
    kinds_on_sheets: list[str]

    @cached_property
    def students(self) -> dict[str, str]:
        """The students by their names in lower case, since letter case does not change a sheet."""
        names = [each.student for printed in self.pages.values() for each in printed]
        return {name.casefold(): name for name in [*names, *map(_student_of, self.rows)]}

    @cached_property
    def kinds_by_student(self) -> dict[str, set[str]]:
        """The kinds that each student has, by the name in lower case."""
        kinds = defaultdict(set)
        for each in chain(*self.pages.values()):
            kinds[each.student.casefold()].add(each.kind)
        for row in self.rows:
            kinds[_student_of(row).casefold()].update(row["exercises"].split())
        return dict(kinds)

    @cached_property
    def kinds(self) -> set[str]:
        return set().union(*self.kinds_by_student.values())


def _refusal(folder: Path, cause: str, way_on: str) -> InputError:
    return InputError(
        f"{quoted(folder, 200)} {cause} Nothing was written. {way_on} For a new assignment, choose another "
        "folder with --out."
    )


def _not_ours(folder: Path, name: str) -> InputError:
    return _refusal(
        folder,
        f"holds a {name} that this command did not write, or that was edited since.",
        "Move that file to another place, and run the command again.",
    )


def _other_release(folder: Path) -> InputError:
    return _refusal(
        folder,
        "holds homework from another release of cclust-viz, whose sheets this release cannot make again.",
        "Keep the folder, and mark its sheets with its keys. Give any new students a folder of their own.",
    )


def _text_of(path: Path) -> str | None:
    """Return the text of a file, or None if there is no such file."""
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"{quoted(path, 200)} cannot be read: {error.strerror}.") from None


def _questions_of(folder: Path, name: str, page: str) -> list[Printed]:
    """Return the questions on one page. Raise if this release did not write it, or if it was edited."""
    printed = printed_in(page)
    if not printed:
        raise _other_release(folder) if _OUR_HEADING.search(page) else _not_ours(folder, name)
    if not is_unedited(page):
        raise _not_ours(folder, name)
    return printed


def _rows_of(folder: Path, table: str) -> list[dict[str, str]]:
    """Return the rows of keys.csv. Raise if this release did not write that file."""
    try:
        rows = list(csv.DictReader(io.StringIO(table), restval=""))
    except csv.Error:
        rows = []
    if rows and {"student", "exercises"} <= rows[0].keys():
        return rows
    if rows and {"student", "similar_pairs"} <= rows[0].keys():
        raise _other_release(folder)
    raise _not_ours(folder, "keys.csv")


def _student_of(row: dict[str, str]) -> str:
    """Return a row's name, without the apostrophe that keeps a spreadsheet from running it as a formula."""
    name = row["student"]
    return name[1:] if spreadsheet_text(name[1:]) == name else name


def _contents_of(folder: Path, students: Sequence[str]) -> _Contents:
    """Read every file that this run would replace."""
    keys = _text_of(folder / "keys.html")
    pages = {} if keys is None else {"keys.html": _questions_of(folder, "keys.html", keys)}
    table = _text_of(folder / "keys.csv")
    rows = [] if table is None else _rows_of(folder, table)
    for name in ["sheets.html", *map(student_file, students)]:
        if (page := _text_of(folder / name)) is not None:
            pages[name] = _questions_of(folder, name, page)
    # A spreadsheet may have saved the seed as 1.2E+14. Then keys.html still has it.
    in_rows = (int(row["seed"]) for row in rows if re.fullmatch("[0-9]{1,19}", row.get("seed", "")))
    seed = seed_in(keys or "")
    return _Contents(pages, rows, next(in_rows, None) if seed is None else seed, kinds_on_sheets(keys or ""))


def _seed_for(folder: Path, contents: _Contents, given: int | None) -> int:
    """Return the seed to use. Raise if the folder's own seed is unknown, or is not the given one."""
    if contents.seed is not None:
        if given not in (None, contents.seed):
            cause = "holds keys that were made with another seed."
            raise _refusal(folder, cause, "To keep those keys, leave out --seed.")
        return contents.seed
    if given is not None:
        return given
    if contents.students:
        raise _refusal(
            folder,
            "holds homework without the keys that state its seed, and a new seed would give other sheets.",
            "To keep the same sheets, put keys.html back, or pass the --seed that is written in it.",
        )
    return secrets.choice(_SECRET_SEEDS)


def _assignment_for(
    folder: Path, contents: _Contents, students: Sequence[str], kinds: Sequence[str], seed: int | None
) -> Assignment:
    """Add the students and the kinds that the folder has to those that the user asks for."""
    earlier = contents.students
    current = {name.casefold() for name in students}
    if earlier and not current & earlier.keys():
        raise _refusal(
            folder,
            f"holds the homework of other students, such as {quoted(next(iter(earlier.values())))}. This "
            f"roster has none of them, and starts with {quoted(students[0])}.",
            "If it is the same class, use --columns to take the same columns as before.",
        )
    earlier_kinds = contents.kinds
    if not earlier_kinds <= KINDS.keys():
        raise _other_release(folder)
    chosen = kinds or contents.kinds_on_sheets or earlier_kinds or DEFAULT_KINDS
    return Assignment(
        students,
        _seed_for(folder, contents, seed),
        kinds=[kind for kind in KINDS if kind in chosen],
        former_students=[name for folded, name in earlier.items() if folded not in current],
        earlier_kinds=contents.kinds_by_student,
    )


def _require_unchanged(folder: Path, contents: _Contents, questions: Questions, seed: int) -> None:
    """Raise unless every question in the folder, and every cell of keys.csv, would be written again."""
    by_folded_name = {student.casefold(): exercises for student, exercises in questions.items()}
    for name, printed in contents.pages.items():
        for student, kind, fingerprint in printed:
            if by_folded_name[student.casefold()][kind].fingerprint == fingerprint:
                continue
            if name == "keys.html":
                raise _other_release(folder)
            cause = f"holds a {name} with questions that this seed does not give."
            raise _refusal(folder, cause, "Put back the keys that were made with it, or pass their --seed.")
    # This also keeps marks safe that were typed into the file.
    for row in contents.rows:
        student = _student_of(row)
        exercises = {kind: by_folded_name[student.casefold()][kind] for kind in row["exercises"].split()}
        new = {column: str(cell) for column, cell in key_row(student, exercises, seed).items()}
        if any(cell and cell != new.get(column) for column, cell in row.items() if column != "seed"):
            if contents.seed is None:
                cause = "holds a keys.csv with answers that this seed does not give."
                raise _refusal(folder, cause, "Put keys.html back, or pass the --seed that is written in it.")
            raise _not_ours(folder, "keys.csv")


def write_homework(
    folder: Path,
    students: Sequence[str],
    kinds: Sequence[str],
    seed: int | None,
    progress: Callable[[float], object],
) -> Written:
    """Write the sheets and the keys, or raise and write nothing if that would change an earlier question.

    `kinds` and `seed` are the user's choices, and may be missing. `progress` is called with the share done.
    """
    if (folder / STUDENTS_FOLDER).is_file():
        raise _not_ours(folder, f"file “{STUDENTS_FOLDER}”")
    contents = _contents_of(folder, students)
    assignment = _assignment_for(folder, contents, students, kinds, seed)
    questions = assignment.questions(lambda share: progress(_DRAWING_SHARE * share))
    _require_unchanged(folder, contents, questions, assignment.seed)
    # The keys go first, so that a run that breaks off leaves no sheet without its key.
    write_all({folder / name: content for name, content in class_files(assignment, questions).items()})
    # A thousand files cannot all be open at once, so each is written by itself.
    for done, student in enumerate(students, 1):
        write_all({folder / student_file(student): own_sheet(assignment, questions, student)})
        progress(_DRAWING_SHARE + (1 - _DRAWING_SHARE) * done / len(students))
    earlier = contents.students
    newcomers = [name for name in students if earlier and name.casefold() not in earlier]
    on_sheets_before = contents.kinds_on_sheets or contents.kinds
    new_kinds = [kind for kind in assignment.kinds if earlier and kind not in on_sheets_before]
    former_kinds = [kind for kind in KINDS if kind in contents.kinds and kind not in assignment.kinds]
    return Written(assignment, bool(earlier), newcomers, new_kinds, former_kinds)
