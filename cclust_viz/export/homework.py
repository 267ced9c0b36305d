"""The files of a homework assignment: the sheets, a file for each student, and the keys."""

import hashlib
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from cclust_viz.exercises.catalogue import KINDS, for_student
from cclust_viz.exercises.exercise import Exercise
from cclust_viz.exercises.pictures import word
from cclust_viz.export.homework_pages import keys_page, sheets_page
from cclust_viz.graphs.files.save import csv_bytes, spreadsheet_text

DEFAULT_KINDS = ("trace", "miss", "opt")
FILE_NAMES = ("sheets.html", "keys.html", "keys.csv")
STUDENTS_FOLDER = "students"

# Scripts read keys.csv, so these columns always stand first, in this order. `similar_pairs` is opt's graph.
_FIRST_COLUMNS = (
    "student",
    "clusters",
    "queries",
    "cost",
    "miss_chance",
    "opt",
    "optimal_clusters",
    "bad_triangles",
    "similar_pairs",
    "seed",
)
_MOST_NAME_CHARACTERS = 50  # Even at four bytes each, they fit the 255 bytes that a file's name may have.

Row = dict[str, str | int | float]
Questions = Mapping[str, Mapping[str, Exercise]]  # For each student, the exercise of each kind.


@dataclass(frozen=True)
class Assignment:
    """Who gets which kinds of exercise.

    `earlier_kinds` holds the kinds that each student already has, by the name in lower case. These keep their
    keys, even if the student or the kind is now on no sheet.
    """

    students: Sequence[str]
    seed: int
    kinds: Sequence[str]
    former_students: Sequence[str]
    earlier_kinds: Mapping[str, Collection[str]]

    def questions(self, progress: Callable[[float], object]) -> Questions:
        """Draw every question that has a key. `progress` is called with the share done."""
        students = [*self.students, *self.former_students]
        questions = {}
        for position, student in enumerate(students):
            kinds = {*self.earlier_kinds.get(student.casefold(), ())}
            if position < len(self.students):
                kinds.update(self.kinds)
            questions[student] = {
                kind: for_student(kind, student, self.seed) for kind in KINDS if kind in kinds
            }
            progress(len(questions) / len(students))
        return questions


def student_file(student: str) -> str:
    """Return the path of a student's own file within the folder, such as students/ann-lee-1f3a9c2e.html.

    Its name holds only letters, digits and hyphens. The hash keeps apart names that differ in other ways.
    """
    folded = student.casefold()
    readable = "-".join(re.findall(r"[^\W_]+", folded))[:_MOST_NAME_CHARACTERS].rstrip("-") or "student"
    digest = hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:8]
    return f"{STUDENTS_FOLDER}/{readable}-{digest}.html"


def key_row(student: str, exercises: Mapping[str, Exercise], seed: int) -> Row:
    """Return a student's row of keys.csv: the answers, the graphs, and the name of the student's file."""
    row: Row = {"student": spreadsheet_text(student), "seed": seed, "file": student_file(student)}
    row["exercises"] = " ".join(exercises)
    for kind, exercise in exercises.items():
        row |= {part.name: part.cell for part in exercise.parts.values()}
        if exercise.picture and exercise.picture.is_listed:
            column = "similar_pairs" if kind == "opt" else f"{kind}_similar_pairs"
            row[column] = " ".join(map(word, exercise.picture.graph.edges.tolist()))
    return row


def _key_table(rows: Sequence[Row]) -> list[list[str | int | float]]:
    """Return the headings and the rows of keys.csv. A cell is empty if its student lacks that exercise."""
    used = dict.fromkeys(column for row in rows for column in row)
    columns = [*dict.fromkeys([*(column for column in _FIRST_COLUMNS if column in used), *used])]
    return [[*columns], *([row.get(column, "") for column in columns] for row in rows)]


def _on_sheet(assignment: Assignment, questions: Questions, student: str) -> list[Exercise]:
    return [questions[student][kind] for kind in assignment.kinds]


def class_files(assignment: Assignment, questions: Questions) -> dict[str, bytes]:
    """Return the sheets of the whole class and the two files of keys, by their names."""
    sheets = {student: _on_sheet(assignment, questions, student) for student in assignment.students}
    rows = [key_row(student, exercises, assignment.seed) for student, exercises in questions.items()]
    return {
        "sheets.html": sheets_page(sheets, "Homework").encode(),
        "keys.html": keys_page(questions, assignment.seed, assignment.kinds).encode(),
        "keys.csv": csv_bytes(_key_table(rows)),
    }


def own_sheet(assignment: Assignment, questions: Questions, student: str) -> bytes:
    """Return the file that holds only this student's sheet."""
    sheet = {student: _on_sheet(assignment, questions, student)}
    return sheets_page(sheet, f"Homework: {student}").encode()
