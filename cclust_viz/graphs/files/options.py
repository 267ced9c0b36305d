"""Hold the corrections that a user can make to a reading, and the questions that ask for one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from cclust_viz.errors import InputError, one_of, quoted, whole_number
from cclust_viz.graphs import limits

LAYOUTS = ("list", "matrix", "adjacency", "clusters", "records")
MISSING = ("skip", "similar")
# The best come first, since a name holds a space or a comma more often than a semicolon or a tab.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# These options act on a pair's value, whatever the format.
FOR_VALUES = ("distance", "missing", "similar")

# This maps the label of each choice to the keywords of `cv.load` that give that reading.
Choices = dict[str, dict[str, Any]]


class Question(InputError):
    """An error for input that can be read in several ways. The keywords of each choice settle it."""

    def __init__(self, cause: str, choices: Choices) -> None:
        super().__init__(cause, choices)
        self.cause = cause
        self.choices = choices

    def worded(self, option: Callable[[str, Any], str], separator: str) -> str:
        """Return the cause, and then a line for each choice.

        `option` writes one keyword with its value, and `separator` stands between the keywords of a choice.
        """
        lines = [self.cause]
        for label, choice in self.choices.items():
            keywords = separator.join(option(name, value) for name, value in choice.items())
            lines.append(f"  {label}: {keywords}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.worded("{}={!r}".format, ", ")


def _separator(given: object) -> str:
    """Return the character that the user gave, or gave the name of."""
    mark = SEPARATORS.get(str(given).lower(), given)
    if not isinstance(mark, str) or len(mark) != 1 or mark in '"\r\n':
        raise InputError(
            f"separator must be one of {', '.join(SEPARATORS)}, or one character that is not a quotation "
            f"mark or a line break; not {quoted(given)}."
        )
    return mark


@dataclass
class Options:
    """The corrections that a user gave, as docs/graphs.md lists them. None leaves a choice to the reader."""

    layout: str | None = None
    header: bool | None = None
    columns: Sequence[int | str] | None = None
    truth: int | str | None = None
    sides: bool | None = None
    attribute: str | None = None
    distance: bool | None = None
    missing: str | None = None
    similar: str | None = None
    separator: str | None = None
    skip: int | None = None
    footer: int | None = None
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in ("header", "sides", "distance"):
            if getattr(self, name) not in (None, True, False):
                raise InputError(f"{name} must be True or False, not {quoted(getattr(self, name))}.")
        for name in ("skip", "footer"):
            if getattr(self, name) is not None:
                setattr(self, name, whole_number(name, getattr(self, name), 0, limits.MAX_LINES))
        for name, allowed in (("layout", LAYOUTS), ("missing", MISSING)):
            if getattr(self, name) is not None:
                setattr(self, name, one_of(name, getattr(self, name), allowed))
        if self.separator is not None:
            self.separator = _separator(self.separator)
        if self.columns is not None and not (isinstance(self.columns, list | tuple) and self.columns):
            raise InputError("columns must be a list of headings, or of numbers that count from 1.")
        named = [column for column in (*(self.columns or ()), self.truth) if column is not None]
        if self.header is None and not all(str(column).isdecimal() for column in named):
            self.header = True  # A column that is given by its heading implies a header.

    def refuse_for(self, kind: str, *names: str, but: Sequence[str] = ()) -> None:
        """Raise an error if one of the named options is set, since it cannot act on this kind of input.

        With no names, check every option except those in `but`. To ignore an option would mislead its user.
        """
        for name in names or [option.name for option in fields(self) if option.name not in but]:
            if getattr(self, name) is not None:
                raise InputError(f"The option {name} does not apply to {kind}.")
