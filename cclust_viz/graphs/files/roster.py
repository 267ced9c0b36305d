"""A class's names, from a table as a spreadsheet saves it."""

from collections import Counter

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import headings
from cclust_viz.graphs.files.options import Options, Question
from cclust_viz.graphs.files.read import whole_table
from cclust_viz.graphs.files.values import is_number
from cclust_viz.graphs.limits import check_size
from cclust_viz.words import counted, listed

MAX_STUDENTS = 1000
_MOST_TITLES = 20
_LONGEST_NAME = 200
_NO_STUDENTS = ("Points Possible", "Student, Test")  # Rows of every Canvas gradebook.


def _kind(heading: str) -> str:
    """“name” or “id”. Headings of other things, such as `Course name`, are neither."""
    words = set(headings.words(heading)) - {"s"}
    if words and words <= headings.PERSONS:
        return "name"
    return "id" if words & headings.PERSON_IDS and words <= headings.PERSONS | headings.PERSON_IDS else ""


def _chosen(options: Options, rows: list[list[str]]) -> tuple[int, list[int], list[int]]:
    """How many rows stand above the students, the columns that name them, and those of ids, best first."""
    wanted = [str(column).casefold() for column in options.columns or ()]
    for top, row in enumerate(rows[:_MOST_TITLES] if options.header is not False else [], 1):
        cells, kinds = [cell.casefold() for cell in row], [_kind(cell) for cell in row]
        if wanted and all(name in cells for name in wanted):
            return top, [cells.index(name) for name in wanted], []
        if "name" in kinds and not wanted:
            ids = [i for i, kind in enumerate(kinds) if kind == "id"]
            # A lone “No.” or “Number” may count the rows, and would change when a student is added.
            ids = [i for i in ids if set(headings.words(row[i])) - {"no", "nr", "number"}]
            # A sheet follows from this text, so the columns' order must not change it.
            names = [i for i, kind in enumerate(kinds) if kind == "name"]
            names.sort(key=lambda i: headings.has(row[i], headings.FAMILY_NAMES))
            ids.sort(key=lambda i: ("mail" in cells[i], cells[i]))
            # Under a lone heading, the comma of “Lee, Ann” separates no columns.
            return top, names if len(row) > 1 else list(range(max(map(len, rows)))), ids
    width = max(map(len, rows))
    top = next(i for i, row in enumerate(rows) if 2 * len(row) > width)  # A title is narrower.
    if wanted:
        if unknown := [name for name in wanted if not (name.isdecimal() and 1 <= int(name) <= width)]:
            raise InputError(f"The roster has no column {quoted(unknown[0])}.")
        known = options.header is None and any(map(_kind, rows[top]))
        return top + bool(options.header or known), [int(name) - 1 for name in wanted], []
    if width == 1:
        return int(bool(options.header)), [0], []
    columns = [i + 1 for i, cell in enumerate(rows[-1]) if cell and not is_number(cell)][:2] or [1]
    choices = {
        "The first row is a student": {"columns": columns, "header": False},
        "The first row is a header": {"columns": columns, "header": True},
    }
    raise Question("No column is headed Name, or First name and Last name. Which hold the names?", choices)


def read_roster(content: bytes, options: Options) -> tuple[list[str], str]:
    """Each student's name, with any id; and a line that says how they were read."""
    table = whole_table(content, options)
    if table.separator == " " and options.separator is None:  # A space is part of a name.
        table = whole_table(content, Options(**{**vars(options), "separator": "\t"}))
    check_size(len(table), MAX_STUDENTS + _MOST_TITLES, "rows", "The roster has")
    table = table.right_of(table.margin)
    if not (rows := [table.row(row) for row in range(len(table))]):
        raise InputError("The roster is empty.")
    top, columns, ids = _chosen(options, rows)
    students, used_ids = [], set[int]()
    for number, row in enumerate(rows[top:], top):
        name = " ".join(" ".join(row[i] for i in columns if i < len(row)).split())
        total = number == len(rows) - 1 and headings.words(row[0])[:1] in (["total"], ["summe"])
        if not name or total or name in _NO_STUDENTS:
            continue
        # Chosen row by row, so that a newcomer without an id changes no other sheet.
        if filled := [i for i in ids if i < len(row) and row[i]]:
            name = " ".join([name, *row[filled[0]].split()])
            used_ids.add(filled[0])
        check_size(len(name), _LONGEST_NAME, "characters", f"{table.where(number)}: the name has")
        students.append(name)
    check_size(len(students), MAX_STUDENTS, "students", "The roster has")
    if not students:
        raise InputError("The roster names no student.")
    if twice := [name for name, count in Counter(map(str.casefold, students)).items() if count > 1]:
        name = next(student for student in students if student.casefold() == twice[0])
        raise InputError(f"{quoted(name)} is listed twice. Tell them apart by a column headed ID.")
    used = [quoted(rows[top - 1][i]) for i in columns + sorted(used_ids) if top and i < len(rows[top - 1])]
    span = f"{counted(len(students), 'student')}, {quoted(students[0])} to {quoted(students[-1])}"
    return students, f"{span}, from {listed(used) if used else 'every row'}"
