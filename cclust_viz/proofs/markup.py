"""Turn the text of proofs and examples into HTML.

    $x + 1$     a formula, in LaTeX. \\E is the expectation, and \\OPT is OPT.
    *term*      a term that this sentence defines
    [name]      a reference to a line, a fact or a theorem; proof.py lists the kinds
    @3          the name of node 3 of the example's graph

A user's text never passes through this markup. Node names, which may be a user's, are put in afterwards.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from html import escape

from cclust_viz.proofs.formulas import typeset

# A formula takes the punctuation around it along, so that a row never starts with a full stop.
_MARKED = re.compile(
    r"(?P<before>\(?)\$(?P<formula>[^$]+)\$(?P<after>[-.,:)]*)"
    r"|\*(?P<term>[^*]+)\*"
    r"|\[(?P<reference>[\w/-]+)\]"
    r"|@(?P<node>\d+)"
    r"|(?P<words>.[^$*\[@(]*)"
)


def _marked(text: str, kind: str) -> list[str]:
    """Return the contents of all marks of one kind, in their order."""
    return [match[kind] for match in _MARKED.finditer(" ".join(text.split())) if match[kind]]


def references_in(text: str) -> list[str]:
    """Return the names that a text refers to."""
    return _marked(text, "reference")


def terms_defined_in(text: str) -> list[str]:
    """Return the terms that a text defines."""
    return _marked(text, "term")


def formulas_in(text: str) -> list[str]:
    """Return the LaTeX of a text's formulas."""
    return _marked(text, "formula")


def _with_punctuation(formula: str, before: str, after: str) -> str:
    """Tie punctuation to the first and the last piece of a typeset formula."""
    pieces = formula.split("<wbr>")
    pieces[0] = before + pieces[0]
    pieces[-1] += after
    return "<wbr>".join(f'<span class="cc-formula">{piece}</span>' for piece in pieces)


@lru_cache(maxsize=1024)
def _uncoloured(latex: str) -> str:
    """Typeset a formula without colours. A class's homework repeats the same few thousands of times."""
    return typeset(latex)


def to_html(
    text: str,
    colours: Mapping[str, str] | None = None,
    cite: Callable[[str], str] = str,
    names: Sequence[str] = (),
) -> str:
    """Return marked-up text as HTML.

    `colours` colours the symbols of formulas, `cite` gives the HTML for a reference, and `names` holds the
    names of the nodes.
    """

    def rendered(match: re.Match[str]) -> str:
        if match["formula"]:
            formula = typeset(match["formula"], colours) if colours else _uncoloured(match["formula"])
            return _with_punctuation(formula, match["before"], match["after"])
        if match["term"]:
            return f"<dfn>{escape(match['term'])}</dfn>"
        if match["reference"]:
            return cite(match["reference"])
        if match["node"]:
            return f'<b class="cc-node">{escape(names[int(match["node"])])}</b>'
        return escape(match["words"], quote=False)

    return _MARKED.sub(rendered, " ".join(text.split()))
