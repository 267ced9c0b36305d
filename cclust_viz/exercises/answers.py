"""The parts of an exercise, and how an answer to a part is checked.

A part turns its mathematics into a table: the ranges of right and of typically wrong numbers, or the right
sets of nodes. `check` only looks a typed answer up in that table. assets/practice/check.js gets the same
table, so the browser can check answers without a server, and without any mathematics of its own.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any, Literal, NamedTuple

from cclust_viz.exercises.typed import number_readings, typed_sets

Value = int | Fraction | float
Range = tuple[float, float]

_LARGEST_DENOMINATOR = 999  # A longer fraction says less than its decimal.
_NEAR = 0.04  # A wrong answer within this share of the right one may only have been rounded too much.
_OTHER_CAUSE = " Another error gives the same number. "
_MESSAGES = {
    "empty": "There is no answer yet.",
    "right": "Right.",
    "number": "Write one number, such as 12, 0.375, 3/8 or 4.2 × 10^6.",
    "near": "That is close, but not close enough. Check each step, and keep more digits until the end.",
    "percent": "A probability is at most 1. If you mean a percentage, add the sign %.",
    "node": "The graph has no node {name}. Write each set as one word, such as ABC DE.",
}


class Verdict(NamedTuple):
    """What Check says about one answer. An answer that is empty or cannot be read is “unread”."""

    state: Literal["right", "wrong", "unread"]
    message: str


class Slip(NamedTuple):
    """The answer that a typical error leads to, and a hint whose first sentence names that error."""

    answer: Any  # A number, or a list of sets of nodes.
    hint: str


@dataclass(frozen=True)
class Rounding:
    """How far a right answer may be from the exact value: by a share of that value, or by a distance."""

    words: str
    share: float = 0
    distance: float = 0

    def range_of(self, value: Value) -> Range:
        """Return the least and the greatest number that count as this value."""
        # The last term keeps a number on the very edge inside, whatever floating point does to it.
        margin = self.share * abs(float(value)) + self.distance + 1e-9
        return float(value - margin), float(value + margin)


EXACT = Rounding("Give the exact number.")
THREE_DIGITS = Rounding("Give three significant digits.", share=0.01)
THREE_DECIMALS = Rounding("Give three decimals.", distance=0.001)
TWO_DECIMALS = Rounding("Give two decimals.", distance=0.01)
ROUNDING_RULE = (
    "Round only at the end. You may always give a fraction, or more digits. An answer with three significant "
    "digits may be off by 1%. An answer with two or three decimals may be off by 1 in its last digit."
)


def decimal(value: Value) -> str:
    """Write a number with four significant digits, or as a whole number if it is 1,000 or more."""
    number = float(value)
    return f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"


def equals(value: Value) -> str:
    """Write the end of a calculation, such as “= 12”, “= 3/8 = 0.375” or “≈ 41.57”."""
    text = decimal(value)
    is_exact = math.isclose(float(text.replace(",", "")), value, rel_tol=1e-12)
    ending = f"{'=' if is_exact else '≈'} {text}"
    if isinstance(value, Fraction) and 1 < value.denominator <= _LARGEST_DENOMINATOR:
        return f"= {value} {ending}"
    return ending


@dataclass(frozen=True)
class Line:
    """One step of a worked solution, in the markup of proofs/markup.py.

    It `says` what a student should write, which earns `marks`, and gives the reason under `because`. A line
    without marks is a remark, which the key leaves out.

    `caption` describes its picture, and a line without one keeps the picture before it. `shown` holds fields
    of a `Step`. `chart` makes the JSON of a chart.
    """

    says: str
    because: str
    marks: int = 1
    caption: str = ""
    shown: Mapping[str, Any] = field(default_factory=dict)
    chart: Callable[[], str] | None = None


@dataclass(frozen=True, kw_only=True)
class Part(ABC):
    """One thing that an exercise asks for. `name` is its column in keys.csv, and `title` heads its working.

    `asks` has the markup of proofs/markup.py. `hint` is plain text, for a wrong answer that is no known slip.
    """

    name: str
    title: str
    asks: str
    hint: str
    working: Sequence[Line]
    slips: Sequence[Slip] = ()

    @property
    def marks(self) -> int:
        """The marks for the whole part."""
        return sum(line.marks for line in self.working)

    @property
    @abstractmethod
    def answer(self) -> str:
        """A right answer, as the key prints it."""

    @property
    @abstractmethod
    def cell(self) -> str | int | float:
        """A right answer, as keys.csv holds it."""

    @abstractmethod
    def check(self, typed: str) -> Verdict:
        """Say whether a typed answer is right, and give a hint if it is not."""

    @abstractmethod
    def table(self) -> dict[str, Any]:
        """Return all that the browser needs in order to give the verdicts of `check`."""


@dataclass(frozen=True, kw_only=True)
class Number(Part):
    """A part whose answer is a number. `also_right` holds other right values, each with its reason."""

    value: Value
    rounding: Rounding = THREE_DIGITS
    also_right: Sequence[tuple[Value, str]] = ()
    is_probability: bool = False

    @property
    def answer(self) -> str:
        return equals(self.value)[2:]

    @property
    def cell(self) -> int | float:
        # A spreadsheet would take 5/12 for a date.
        rounded = round(float(self.value), 4)
        return int(rounded) if rounded.is_integer() else rounded

    def _right_ranges(self) -> list[tuple[Range, Verdict]]:
        return [
            (self.rounding.range_of(value), Verdict("right", f"{_MESSAGES['right']} {reason}".strip()))
            for value, reason in [(self.value, ""), *self.also_right]
        ]

    def visible_slips(self) -> list[Slip]:
        """Return the slips that lead to a wrong answer. On some instances an error happens to do no harm."""
        right = [ends for ends, _ in self._right_ranges()]
        return [slip for slip in self.slips if not any(low <= slip.answer <= high for low, high in right)]

    def _ranges(self) -> list[tuple[Range, Verdict]]:
        """Return the ranges that have a verdict of their own. The first that holds an answer decides."""
        ranges = self._right_ranges()
        slips = self.visible_slips()
        near = Verdict("wrong", _MESSAGES["near"])
        if self.rounding != EXACT:
            # A right answer with too few digits may happen to lie in the range of a slip.
            for digits in (1, 2):
                low, high = EXACT.range_of(float(f"{float(self.value):.{digits}g}"))
                if not any(low <= slip.answer <= high for slip in slips):
                    ranges.append(((low, high), near))
        for slip in slips:
            low, high = self.rounding.range_of(slip.answer)
            # Two errors can lead to the same number, and then either may be the student's.
            hints = dict.fromkeys(other.hint for other in slips if low <= other.answer <= high)
            ranges.append(((low, high), Verdict("wrong", _OTHER_CAUSE.join(hints))))
        if self.rounding != EXACT:
            ranges.append((Rounding("", _NEAR).range_of(self.value), near))
        if self.is_probability:
            ranges.append((THREE_DIGITS.range_of(100 * self.value), Verdict("unread", _MESSAGES["percent"])))
        return ranges

    def check(self, typed: str) -> Verdict:
        readings = number_readings(typed)
        if not readings:
            return Verdict("unread", _MESSAGES["number" if typed.strip() else "empty"])
        for (low, high), verdict in self._ranges():
            if any(low <= reading <= high for reading in readings):
                return verdict
        return Verdict("wrong", self.hint)

    def table(self) -> dict[str, Any]:
        ranges = [{"low": low, "high": high, **verdict._asdict()} for (low, high), verdict in self._ranges()]
        return {"ranges": ranges, "hint": self.hint, "messages": _MESSAGES}


@dataclass(frozen=True, kw_only=True)
class Marking(Part):
    """A part whose answer is some sets of nodes, which a student can mark in the picture.

    A set is written as a sorted word, such as "ABC". `sets` is one right answer. Any other right answer has
    as many sets, all from `allowed`, of which no two are a pair of `clashes`. Single nodes do not count.

    `stray` is the hint for a set that is not allowed, and `clash` the hint for two sets that clash. In them,
    {name} and {other} stand for the sets. `hint` is for too few sets.
    """

    noun: Literal["cluster", "triangle", "clique"]
    nodes: Sequence[str]
    sets: Sequence[str]
    allowed: Sequence[str]
    stray: str
    clashes: Sequence[tuple[str, str]] = ()
    clash: str = ""

    @property
    def answer(self) -> str:
        if self.noun == "triangle":
            return ", ".join(sorted(self.sets))
        return " ".join(f"{{{', '.join(members)}}}" for members in sorted(self.sets))

    @property
    def cell(self) -> str:
        return self.answer

    def _slips(self) -> dict[str, str]:
        """Return the hint of each slip that leads to a wrong answer, by that answer's sets in one text."""
        hints = {" ".join(_counted(sets)): hint for sets, hint in self.slips}
        hints.pop(" ".join(_counted(self.sets)), None)
        return hints

    def check(self, typed: str) -> Verdict:
        words = typed_sets(typed, is_one_set=self.noun == "clique")
        if not words:
            return Verdict("unread", _MESSAGES["empty"])
        if unknown := [letter for letter in "".join(words) if letter not in self.nodes]:
            return Verdict("unread", _MESSAGES["node"].format(name=unknown[0]))
        sets = _counted(words)
        if hint := self._slips().get(" ".join(sets)):
            return Verdict("wrong", hint)
        if strays := [members for members in sets if members not in self.allowed]:
            return Verdict("wrong", self.stray.format(name=strays[0]))
        if clashing := [pair for pair in combinations(sets, 2) if pair in self.clashes]:
            return Verdict("wrong", self.clash.format(name=clashing[0][0], other=clashing[0][1]))
        if len(sets) != len(_counted(self.sets)):
            return Verdict("wrong", self.hint)
        return Verdict("right", _MESSAGES["right"])

    def table(self) -> dict[str, Any]:
        hints = {"stray": self.stray, "clash": self.clash, "hint": self.hint, "slips": self._slips()}
        right = {"allowed": self.allowed, "clashes": self.clashes, "count": len(_counted(self.sets))}
        return {"noun": self.noun, "nodes": self.nodes, **right, **hints, "messages": _MESSAGES}


def _counted(sets: Sequence[str]) -> list[str]:
    """Return the sets that count in an answer: those of two or more nodes, each once, in order."""
    return sorted({members for members in sets if len(members) > 1})
