"""The corrections that a user can make to a reading. None leaves the choice to the reader."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from cclust_viz.errors import InputError, one_of, quoted, whole_number
from cclust_viz.graphs.files import limits

LAYOUTS = ("list", "matrix")
# In order of preference: a name holds a space or a comma more often than a semicolon or a tab.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}


@dataclass
class Options:
    layout: str | None = None
    header: bool | None = None
    columns: Sequence[int | str] | None = None
    separator: str | None = None
    skip: int | None = None
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.layout is not None:
            self.layout = one_of("layout", self.layout, LAYOUTS)
        if self.header not in (None, True, False):
            raise InputError(f"header must be True or False, not {quoted(self.header)}.")
        if self.separator is not None and self.separator not in SEPARATORS.values():
            self.separator = SEPARATORS[one_of("separator", self.separator, SEPARATORS)]
        if self.skip is not None:
            self.skip = whole_number("skip", self.skip, 0, limits.MAX_LINES)
        if self.columns is not None:
            if not isinstance(self.columns, list | tuple) or len(self.columns) not in (2, 3):
                raise InputError("columns must list two or three columns: source, target and any weight.")
            if self.layout == "matrix":
                raise InputError("columns are for a list of pairs, not for a matrix.")
            self.layout = "list"
            if self.header is None and not all(str(column).isdecimal() for column in self.columns):
                self.header = True

    def refuse_for(self, kind: str, but: Sequence[str] = ()) -> None:
        """An option that would be ignored is an error: its user expects it to act."""
        for option in fields(self):
            if getattr(self, option.name) is not None and option.name not in but:
                name = "columns" if self.columns and option.name == "layout" else option.name
                raise InputError(f"The option {name} does not apply to {kind}.")
