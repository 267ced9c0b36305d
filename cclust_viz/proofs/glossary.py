"""The terms of the course, and the links that lead from other pages to their definitions."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Term:
    """One entry of the glossary. `words` holds patterns for the words that lead to it from other pages.

    `notation` adds a symbol or a remark that the proofs need, but the exercises do not.
    """

    name: str
    means: str
    words: Sequence[str] = ()
    notation: str = ""

    @property
    def with_notation(self) -> str:
        """The whole definition, as the proofs give it."""
        return f"{self.means} {self.notation}".strip()


@cache
def glossary() -> dict[str, Term]:
    """Return the terms by their keys, in the order in which the notes introduce them."""
    entries = tomllib.loads((FOLDER / "glossary.toml").read_text(encoding="utf-8"))
    return {key: Term(**entry) for key, entry in entries.items()}


@cache
def _term_pattern() -> re.Pattern[str]:
    """Return a pattern for all terms, with a group for each, in the glossary's order."""
    groups = ("|".join(term.words) or "(?!)" for term in glossary().values())
    return re.compile(r"\b(?:" + "|".join(f"({words})" for words in groups) + r")\b")


def with_term_links(html: str, linked: set[str]) -> str:
    """Turn the first mention of each term into a link to its definition. `html` must hold no tags.

    `linked` holds the keys of the terms that have a link already, and this function adds to it. The link
    opens another tab, so that a lecture keeps its place.
    """

    def link(match: re.Match[str]) -> str:
        assert match.lastindex
        key = list(glossary())[match.lastindex - 1]
        if key in linked:
            return match[0]
        linked.add(key)
        return f'<a class="cc-term" href="notes#term-{key}" target="_blank">{match[0]}</a>'

    return _term_pattern().sub(link, html)
