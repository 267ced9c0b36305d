"""Read the proofs in text/, number their lines, and resolve their references.

A proof's file has a `title`, its theorem in `words` and in `symbols`, and perhaps a sentence on its `source`.
`terms` lists the glossary's keys that it needs, with one list for each opening step. `colours` gives symbols
the colour of the thing that they name in the picture, and `figure` names the line that the notes illustrate.

Each table [lines.NAME] is one step. It `says` something, `because` of a reason. A `part` starts a heading. A
`remark` has a heading and no number, and the theorem does not rest on it. A text may refer to four things:

    [load]           an earlier line of the same proof, which the player lights up
    [union]          a fact of facts.toml
    [triangles]      an earlier theorem
    [misses/bound]   a line of an earlier theorem's proof

The last three are stated in full where a proof first uses them, so that each proof can be read alone.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from html import escape

from cclust_viz.proofs.formulas import typeset
from cclust_viz.proofs.glossary import FOLDER
from cclust_viz.proofs.markup import references_in, to_html

# The theorems are numbered in this order, and none uses a later one.
ORDER = (
    "triangles",
    "rounds",
    "misses",
    "stop",
    "guarantee",
    "logarithm",
    "queries",
    "knit",
    "votes",
    "sample",
    "lower",
)


@dataclass(frozen=True)
class Fact:
    """A known result that the proofs use without proving it."""

    name: str
    says: str


@dataclass(frozen=True)
class Line:
    """One step of a proof: a statement with its reason."""

    says: str
    because: str
    part: str = ""
    remark: str = ""

    @property
    def references(self) -> list[str]:
        """The names that the line refers to, each once."""
        return list(dict.fromkeys(references_in(f"{self.says} {self.because}")))


@dataclass(frozen=True)
class Proof:
    """A theorem with its proof. `name` is its file's name, and its section of /why."""

    name: str
    title: str
    words: str
    symbols: Sequence[str]
    terms: Sequence[Sequence[str]]
    colours: Mapping[str, str]
    figure: str
    lines: Mapping[str, Line]
    source: str = ""

    @property
    def label(self) -> str:
        """The theorem's name in a reference, such as “Theorem 3”."""
        return f"Theorem\u00a0{ORDER.index(self.name) + 1}"

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The number of each line that is not a remark, by its name."""
        numbered = [name for name, line in self.lines.items() if not line.remark]
        return {name: number for number, name in enumerate(numbered, 1)}

    def name_of(self, reference: str) -> str:
        """Return the words with which a sentence of this proof refers to something."""
        if reference in self.numbers:
            return f"line\u00a0{self.numbers[reference]}"
        if reference in self.lines:
            return f"the remark “{self.lines[reference].remark}”"
        if reference in facts():
            return facts()[reference].name
        theorem, _, line = reference.partition("/")
        other = proof_of(theorem)
        return f"{other.name_of(line)} of {other.label}" if line else other.label

    def html(self, text: str, names: Sequence[str] = ()) -> str:
        """Return a text as HTML, with this proof's colours and references. `names` names the nodes."""

        def cite(reference: str) -> str:
            kind = "cc-cited-line" if reference in self.lines else "cc-cited"
            target = f"{self.name}-{reference}" if reference in self.lines else reference.replace("/", "-")
            # The notes turn this into a link.
            return f'<span class="{kind}" data-cites="{target}">{escape(self.name_of(reference))}</span>'

        return to_html(text, self.colours, cite, names)

    def theorem_html(self) -> str:
        """Return the theorem in words and in symbols."""
        words = f"<p><b>{self.label}.</b> {self.html(self.words)}</p>"
        formulas = "".join(f"<p>{typeset(latex, self.colours, large=True)}</p>" for latex in self.symbols)
        return f'{words}<div class="cc-symbols">{formulas}</div>'

    def _statement(self, reference: str) -> str:
        """Return the HTML that states a fact, an earlier theorem, or a line of that theorem's proof."""
        theorem, _, line = reference.partition("/")
        if reference in facts():
            text = facts()[reference].says
        elif line:
            text = proof_of(theorem).lines[line].says
        else:
            other = proof_of(theorem)
            formulas = " and ".join(f"${latex}$" for latex in other.symbols)
            text = f"{other.words} In symbols, {formulas}."
        name = self.name_of(reference)
        return f"<b>{escape(name[0].upper() + name[1:])}.</b> {to_html(text)}"

    def first_uses(self, name: str) -> list[str]:
        """Return the facts and the earlier results that the line `name` is the first to use."""
        earlier_lines = list(self.lines.values())[: list(self.lines).index(name)]
        known = {*self.lines, *(reference for line in earlier_lines for reference in line.references)}
        return [reference for reference in self.lines[name].references if reference not in known]

    def line_html(self, name: str, stated: Sequence[str]) -> str:
        """Return one line with its number, its reason, and the statements of the references in `stated`."""
        line = self.lines[name]
        says = self.html(line.says)
        if line.remark:
            says = f"<b>{escape(line.remark)}.</b> {says}"
        if name == list(self.numbers)[-1]:
            says += ' <span class="cc-proved" role="img" aria-label="This ends the proof."></span>'
        statements = "".join(
            f'<p class="cc-fact" id="{reference}">{self._statement(reference)}</p>' for reference in stated
        )
        return (
            f'<span class="cc-number">{self.numbers.get(name, "")}</span><p class="cc-says">{says}</p>'
            f'<div class="cc-reason"><p>{self.html(line.because)}</p>{statements}</div>'
        )


@cache
def facts() -> dict[str, Fact]:
    """Return the known facts, by their keys."""
    entries = tomllib.loads((FOLDER / "facts.toml").read_text(encoding="utf-8"))
    return {key: Fact(**entry) for key, entry in entries.items()}


@cache
def proof_of(name: str) -> Proof:
    """Read the proof that has this name in ORDER."""
    content = tomllib.loads((FOLDER / "text" / f"{name}.toml").read_text(encoding="utf-8"))
    content["lines"] = {key: Line(**line) for key, line in content["lines"].items()}
    return Proof(name, **content)
