"""Read a lecture's Markdown file. docs/lectures.md describes the format.

A *stop* is one item of a lecture: a link to a page of the app, or a title slide. The class sees only
headings, links and quoted lines. All other text is the speaker's notes.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files.text import decode
from cclust_viz.topics.lectures.markdown import to_html

MOST_BYTES = 1_000_000
MOST_STOPS = 200

_HEADING = re.compile(r"(?P<level>#{1,2})(?!#)\s*(?P<text>.*?)[\s#]*")
_MINUTES = re.compile(r"(?i)\s*\((\d{1,3}(?:[.,]\d+)?)\s*min(?:ute)?s?\.?\)$")
_URL = r"(?<![\w/])(?:(?:https?|file)://|[\w.-]+:\d{4,5}/|/[a-z]*(?:\?|$))\S*?"
# A link may be bare, in <>, in backticks or in Markdown's [text](link), and may be an item of a list.
_LINK_LINE = re.compile(rf"(?i)(?:[-*+]\s+)?(?:link:\s*)?(?:\[.*\]\()?[<`]?(?P<link>{_URL})[>`]?\)?")
# Without a colon, a line that starts with “Step” is a list only if it holds nothing else. It may be a note.
_ONLY_STEPS = r"(?=(?:[\d\s,;.–—-]|to|and|end)+$)"
_STEPS_LINE = re.compile(rf"(?i)(?:[-*+]\s+)?\**steps?\**(?:\s*:\**|\s{_ONLY_STEPS})\s*(?P<steps>.*?)\.?")
_STEP_RANGE = re.compile(r"(?i)(?P<first>\d{1,6}|end)(?:\s*(?:[-–—]+|to)\s*(?P<last>\d{1,6}|end))?")
_IN_NOTES = "If the link is for your notes, put it inside a sentence."

Line = tuple[int, str]  # A line's number, which counts from 1, and its text.
StepRange = tuple[int | None, int | None]  # The first and the last step. None stands for the player's end.


@dataclass(frozen=True)
class Stop:
    """One stop. It has either a `link`, or the HTML of a title `slide`, which may be empty."""

    title: str
    minutes: float
    notes: str  # As HTML.
    slide: str = ""
    link: str = ""
    line: int = 0  # The line of the link.
    steps: str = ""  # For `step_ranges`. Without steps, the stop goes on to the end of its section.


@dataclass(frozen=True)
class Lecture:
    """A lecture, with the file that it was read from."""

    path: Path
    title: str
    summary: str  # As HTML.
    stops: Sequence[Stop]

    @property
    def minutes(self) -> int:
        """The planned length, in whole minutes."""
        return round(sum(stop.minutes for stop in self.stops))


class _LineError(Exception):
    """A fault of one line. Its arguments are the line's number and the reason."""


def fault_at(path: Path, line: int, reason: object) -> str:
    """Return the message about a fault in one line of a lecture's file."""
    return f"{path.name}, line {line}: {reason}"


def _html(lines: Sequence[Line]) -> str:
    """Return the HTML of some lines of Markdown."""
    try:
        return to_html("\n".join(text for _, text in lines))
    except InputError as error:
        raise _LineError(lines[0][0], f"In the text that starts here, {error}") from None


def _quotation(lines: Sequence[Line]) -> list[Line]:
    """Return the quoted lines without their marks. Each gap between them becomes an empty line."""
    quotation: list[Line] = []
    for number, text in lines:
        if text.lstrip().startswith(">"):
            if quotation and quotation[-1][0] < number - 1:
                quotation.append((number - 1, ""))
            quotation.append((number, text.lstrip()[1:].removeprefix(" ")))
        elif text.strip() and quotation and quotation[-1][0] == number - 1:
            # Markdown would show this line as a part of the quotation, but it may be a private note.
            raise _LineError(number, "Start this line with > to show it, or put an empty line above it.")
    return quotation


def step_ranges(text: str) -> list[StepRange]:
    """Read a list of steps, such as “0-4, 9, 12 to end”."""
    ranges = []
    for item in re.split(r"(?i)\s*(?:[,;]\s*(?:and)?|and)\s*", text):
        match = _STEP_RANGE.fullmatch(item)
        if not match:
            raise InputError(f"Write the steps like 0-4, 9, 12-end, and not as {quoted(text)}.")
        ends = (match["first"], match["last"] or match["first"])
        first, last = (int(end) if end.isdecimal() else None for end in ends)
        if last is not None and (first is None or first > last):
            raise InputError(f"The steps {quoted(item)} run backwards.")
        ranges.append((first, last))
    return ranges


def _matches(pattern: re.Pattern[str], lines: Sequence[Line]) -> dict[int, re.Match[str]]:
    """Return the match of each line that the pattern matches whole, by the line's number."""
    return {number: match for number, text in lines if (match := pattern.fullmatch(text.strip()))}


def _stop(heading: str, lines: Sequence[Line]) -> Stop:
    """Read the lines below a stop's heading."""
    links = _matches(_LINK_LINE, lines)
    steps = _matches(_STEPS_LINE, lines)
    slide = _quotation([line for line in lines if line[0] not in links])
    taken = {*links, *steps, *(number for number, _ in slide)}
    notes = [(number, text) for number, text in lines if number not in taken]
    if len(links) > 1:
        raise _LineError(list(links)[1], f"This second link needs a ## heading of its own. {_IN_NOTES}")
    if len(steps) > 1:
        raise _LineError(
            list(steps)[1], "This is the stop's second list of steps. Join the two with a comma."
        )
    if links and slide:
        raise _LineError(min(links), f"A stop shows a link or quoted text, not both. {_IN_NOTES}")
    if not links:
        if steps:
            raise _LineError(min(steps), "These steps have no link. Put the link on a line of its own.")
        if not slide and (unread := [number for number, text in notes if re.search(_URL, text)]):
            raise _LineError(unread[0], "To show this link, put it on a line of its own.")

    for number, match in steps.items():
        try:
            step_ranges(match["steps"])
        except InputError as error:
            raise _LineError(number, error) from None

    planned = _MINUTES.search(heading)
    return Stop(
        title=_MINUTES.sub("", heading),
        minutes=float(planned[1].replace(",", ".")) if planned else 0,
        notes=_html(notes),
        slide=_html(slide),
        link=links[min(links)]["link"] if links else "",
        line=min(links, default=0),
        steps=steps[min(steps)]["steps"] if steps else "",
    )


def _text_of(path: Path) -> str:
    """Return the text of a lecture's file."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read the lecture {quoted(path, 200)}: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path.name} is too large. A lecture's file may have {MOST_BYTES:,} bytes.")
    try:
        return decode(data, None, notes=[]).removeprefix("\ufeff")
    except InputError:
        raise InputError(f"{path.name} cannot be read as text. Save it as plain text in UTF-8.") from None


def read_lecture(path: Path) -> Lecture:
    """Read a lecture. Raise InputError, with the line of each fault, if the file breaks the format."""
    title = ""
    opening: list[Line] = []
    headed: list[tuple[str, list[Line]]] = []
    for number, text in enumerate(re.split(r"\r\n?|\n", _text_of(path)), 1):
        heading = _HEADING.fullmatch(text.strip())
        if heading and heading["level"] == "##":
            headed.append((heading["text"], []))
        elif heading and not title and not headed:
            title = heading["text"]
        else:
            (headed[-1][1] if headed else opening).append((number, text))
    if not 0 < len(headed) <= MOST_STOPS:
        rule = f"A lecture has 1 to {MOST_STOPS} stops, and each starts with a line like “## A title”."
        raise InputError(f"{path.name} has {len(headed)} stops. {rule}")

    faults = [(number, "This link needs a ## heading above it.") for number in _matches(_LINK_LINE, opening)]
    stops = []
    summary = ""
    for heading_text, lines in [(None, opening), *headed]:
        try:
            if heading_text is None:
                summary = _html(_quotation(lines))
            else:
                stops.append(_stop(heading_text, lines))
        except _LineError as error:
            faults.append((error.args[0], error.args[1]))
    if faults:
        raise InputError("\n".join(fault_at(path, *fault) for fault in faults))
    return Lecture(path, title or path.stem, summary, stops)
