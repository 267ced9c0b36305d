"""The printed pages of homework: each student's sheet, and the keys with their mark schemes.

Each question on a page names its student, its kind and its fingerprint. homework_folder.py reads them back.
A page ends with its own checksum, which shows whether someone has edited it.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape, unescape
from itertools import count
from typing import NamedTuple

from cclust_viz.exercises.answers import EXACT, ROUNDING_RULE, Marking, Number, Part, Value, decimal
from cclust_viz.exercises.exercise import Exercise, terms_html
from cclust_viz.export.offline import static_page
from cclust_viz.export.worksheet import printable_page, unsolved_scene
from cclust_viz.words import counted

_STYLES = ["proof/math.css", "worksheet/homework.css"]
_QUESTION = re.compile(r'<article data-student="([^"]*)" data-kind="(\w+)" data-question="(\w+)">')
_SEED = re.compile(r'<p data-seed="([0-9]{1,19})"')
_KINDS_ON_SHEETS = re.compile(r'<p data-seed="[0-9]+" data-kinds="([a-z ]+)">')
_INSTRUCTIONS = f"""<p>Show your working, on more paper if you need it. You may use a calculator.
{ROUNDING_RULE}</p>"""
# It has a page to itself, so that a student's key can be handed back without the seed.
_KEY_OPENING = """<section><h1>Homework keys</h1><p data-seed="{seed}" data-kinds="{kinds}">These keys were
made with <code>--seed {seed}</code>. Keep that number secret: with it, anyone can make the keys.</p>
<p>Each exercise has 10 marks. A line of working earns the marks beside it, and so does any other right
argument for that line. If a student goes on correctly from a wrong number, take marks off only where it first
went wrong. A <i>slip</i> is a typical wrong answer, and is listed with its likely cause.</p></section>"""


class Printed(NamedTuple):
    """One question that a page holds, or holds the key of."""

    student: str
    kind: str
    fingerprint: str


def printed_in(page: str) -> list[Printed]:
    """Return the questions of a page that this module wrote."""
    return [Printed(unescape(name), kind, mark) for name, kind, mark in _QUESTION.findall(page)]


def _checksum(content: str) -> str:
    """Return the comment that ends a page. Other line ends, as Git may write them, do not change it."""
    return f"<!-- {hashlib.sha256(' '.join(content.split()).encode()).hexdigest()[:16]} -->"


def with_checksum(content: str) -> str:
    """Return a page that ends with the checksum of its content."""
    return f"{content}\n{_checksum(content)}\n"


def is_unedited(page: str) -> bool:
    """Return whether a page still is as `with_checksum` made it."""
    content, _, last_line = page.rstrip().rpartition("\n")
    return last_line == _checksum(content)


def seed_in(keys: str) -> int | None:
    """Return the seed that a page of keys states, if any."""
    found = _SEED.search(keys)
    return int(found[1]) if found else None


def kinds_on_sheets(keys: str) -> list[str]:
    """Return the kinds that were on the sheets when this page of keys was written."""
    found = _KINDS_ON_SHEETS.search(keys)
    return found[1].split() if found else []


def _article(student: str, exercise: Exercise, content: str) -> str:
    """Return one question or its key. It repeats the student's name, since printed pages get separated."""
    name = escape(student)
    return (
        f'<article data-student="{name}" data-kind="{exercise.name}" data-question="{exercise.fingerprint}">'
        f"<h2>{escape(exercise.title)} <small><bdi>{name}</bdi> · {exercise.name}</small></h2>"
        f"{content}</article>"
    )


def _question(exercise: Exercise, scene_numbers: Iterator[int]) -> str:
    """Return an exercise without its answers, with room for the working under each part."""
    picture = exercise.picture
    table = exercise.table
    drawing = f'<div data-scene="{next(scene_numbers)}"></div>' if picture else ""
    lists = picture.neighbours_html() if picture and picture.is_listed else ""
    parts = "".join(
        f'<p class="room">{exercise.asks_html(letter)} <i>({counted(part.marks, "mark")})</i></p>'
        for letter, part in exercise.parts.items()
    )
    opening = f'<div class="opening"><div>{exercise.statement_html()}{lists}</div>{drawing}</div>'
    return f"{opening}{table.for_question().html() if table else ''}{parts}"


def sheets_page(sheets: Mapping[str, Sequence[Exercise]], title: str) -> str:
    """Return a page with a sheet for each of these students. It holds no answer, and no seed."""
    scene_numbers = count()
    sections = []
    scenes = []
    for student, exercises in sheets.items():
        questions = "".join(_article(student, each, _question(each, scene_numbers)) for each in exercises)
        terms = terms_html(exercises)
        sections.append(
            f'<section class="homework"><h1>Homework: <bdi>{escape(student)}</bdi></h1>{_INSTRUCTIONS}'
            f'<aside><h2>Terms</h2><div class="terms">{terms}</div></aside>{questions}</section>'
        )
        pictures = (exercise.picture for exercise in exercises if exercise.picture)
        scenes += [unsolved_scene(picture.graph, places=picture.places) for picture in pictures]
    return with_checksum(printable_page(scenes, title, "".join(sections), _STYLES))


def _range(part: Number, value: Value) -> str:
    return " to ".join(map(decimal, part.rounding.range_of(value)))


def _cause(hint: str) -> str:
    """Return the few words of a hint that name its slip, such as “may have sampled with replacement”."""
    sentence = hint.partition(". ")[0].removeprefix("You ").rstrip(".")
    return sentence[0].lower() + sentence[1:]


def _accepted(part: Part) -> str:
    """Return what else counts as right, so that any right answer can be checked at a glance."""
    if isinstance(part, Number):
        if part.rounding == EXACT:
            return ""
        others = (f" Also accept {_range(part, value)}. {reason}" for value, reason in part.also_right)
        return f"Accept {_range(part, part.value)}.{''.join(others)}"
    assert isinstance(part, Marking)
    if part.noun == "triangle":
        return (
            f"Give all marks for any {len(part.sets)} bad triangles of which no two have two letters in "
            f"common. These are all the bad triangles: {', '.join(part.allowed)}."
        )
    has_singletons = any(len(members) == 1 for members in part.sets)
    return "The singletons may be left out." if has_singletons else "No other answer is right."


def _part_key(exercise: Exercise, letter: str, part: Part) -> str:
    """Return the rows of one part's mark scheme: its answer, its lines of working, and its slips."""
    answer = f"<b>({letter}) {escape(part.title)}: {escape(part.answer)}.</b> {escape(_accepted(part))}"
    rows = [f'<tr class="answer"><td>{answer}</td><td>of {part.marks}</td></tr>']
    rows += [
        f"<tr><td>{exercise.html(line.says)}</td><td>{line.marks}</td></tr>"
        for line in part.working
        if line.marks
    ]
    if isinstance(part, Number):
        slips = (f"<b>{decimal(value)}</b> ({escape(_cause(hint))})" for value, hint in part.visible_slips())
        rows.append(f'<tr class="slips"><td colspan="2">Slips: {", ".join(slips)}.</td></tr>')
    return "".join(rows)


def _key(exercise: Exercise) -> str:
    """Return an exercise's mark scheme, below its filled table if it has one."""
    table = exercise.table
    filled = table.html() if table else ""
    rows = "".join(_part_key(exercise, letter, part) for letter, part in exercise.parts.items())
    return f'<p>{exercise.html(exercise.summary)}</p>{filled}<table class="scheme">{rows}</table>'


def keys_page(questions: Mapping[str, Mapping[str, Exercise]], seed: int, kinds: Sequence[str]) -> str:
    """Return the page of all keys. `kinds` are those on the sheets, which a later run reads back."""
    sections = [
        f'<section class="homework"><h1>Key: <bdi>{escape(student)}</bdi></h1>'
        f"{''.join(_article(student, exercise, _key(exercise)) for exercise in exercises.values())}</section>"
        for student, exercises in questions.items()
    ]
    body = _KEY_OPENING.format(seed=seed, kinds=" ".join(kinds)) + "".join(sections)
    return with_checksum(static_page(["worksheet/worksheet.css", *_STYLES], "Homework keys", body))
