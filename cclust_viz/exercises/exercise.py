"""What every kind of exercise provides. A kind is a subclass of `Exercise`, and its objects are instances."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from string import ascii_lowercase
from typing import ClassVar, Self, TypeVar

import numpy as np

from cclust_viz.exercises.answers import Number, Part
from cclust_viz.exercises.pictures import Picture
from cclust_viz.proofs.glossary import glossary
from cclust_viz.proofs.markup import to_html

Option = TypeVar("Option")

_NOTATION = "A word such as ABC stands for the set of the nodes A, B and C."


@dataclass(frozen=True)
class Table:
    """A table of plain texts. Its first `given` columns belong to the question, and the rest to the key."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    given: int

    def for_question(self) -> "Table":
        """Return the table with empty cells for the student to fill in."""
        blanks = [""] * (len(self.head) - self.given)
        return replace(self, rows=[[*row[: self.given], *blanks] for row in self.rows])

    def givens_only(self) -> "Table":
        """Return the table without the student's columns, and without the rows that then say nothing."""
        rows = [row[: self.given] for row in self.rows if any(row[1 : self.given])]
        return Table(self.head[: self.given], rows, self.given)

    def html(self) -> str:
        """Return the table as HTML."""
        head = "".join(f"<th>{escape(cell)}</th>" for cell in self.head)
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self.rows)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in [head, *rows])}</table>"


def _hashed(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


class Exercise(ABC):
    """One instance of a kind of exercise. Its texts have the markup of proofs/markup.py.

    `terms` holds the glossary's keys for all the terms and symbols that the question uses. `proof` names the
    theorem that the exercise practises, or one line of its proof, as in "misses/exact".
    """

    name: ClassVar[str]
    title: ClassVar[str]
    terms: ClassVar[Sequence[str]]
    proof: ClassVar[str]

    @classmethod
    @abstractmethod
    def draw(cls, rng: np.random.Generator) -> Self:
        """Make an instance from these random numbers."""

    @property
    @abstractmethod
    def givens(self) -> Sequence[object]:
        """The question's facts, as plain values. The first is its graph, or else its number of nodes."""

    @property
    @abstractmethod
    def statement(self) -> list[str]:
        """The paragraphs that stand before the parts."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """A reminder of the question, which stands above its worked solution."""

    @abstractmethod
    def make_parts(self) -> list[Part]:
        """Return what the exercise asks for, with the answers and the working. Their marks add up to 10."""

    @property
    def picture(self) -> Picture | None:
        """The question's graph, if it has one."""
        return None

    @property
    def table(self) -> Table | None:
        """The table that follows the statement, if there is one."""
        return None

    @cached_property
    def parts(self) -> dict[str, Part]:
        """The parts, by their letters a, b, c and so on."""
        return dict(zip(ascii_lowercase, self.make_parts(), strict=False))

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the question. It says nothing about the seed."""
        return _hashed([self.name, self.givens])[:12]

    @property
    def is_for_practice(self) -> bool:
        """Whether the question is kept for practice. A hash of the graph sends half of all graphs there."""
        return int(_hashed([self.name, self.givens[0]]), 16) % 2 == 1

    def html(self, text: str) -> str:
        """Return one of the exercise's texts as HTML."""
        html = to_html(text, names=self.picture.graph.nodes if self.picture else ())
        # A symbol such as n or p(ABC) stays in one row with its value.
        return re.sub(r"(</span>|\)) = ", r"\1&nbsp;=&nbsp;", html)

    def statement_html(self) -> str:
        """Return the statement's paragraphs as HTML."""
        return "".join(f"<p>{self.html(paragraph)}</p>" for paragraph in self.statement)

    def asks_html(self, letter: str) -> str:
        """Return what one part asks as HTML, with its letter and the rounding that it accepts."""
        part = self.parts[letter]
        rounding = f" {part.rounding.words}" if isinstance(part, Number) else ""
        return f"<b>({letter})</b> {self.html(part.asks + rounding)}"


def terms_html(exercises: Sequence[Exercise]) -> str:
    """Return the definitions that these exercises need as HTML, each once, in the order of the glossary."""
    wanted = {key for exercise in exercises for key in exercise.terms}
    texts = [term.means for key, term in glossary().items() if key in wanted]
    if any(exercise.picture for exercise in exercises):
        texts.append(_NOTATION)
    return "".join(f"<p>{to_html(text)}</p>" for text in texts)


def pick(rng: np.random.Generator, options: Sequence[Option]) -> Option:
    """Return one of the options, uniformly at random."""
    return options[int(rng.integers(len(options)))]
