"""The lecture notes: every definition, theorem and proof as one page, with a figure for each proof."""

import json
import re
from collections.abc import Iterable
from html import escape

from cclust_viz.proofs.glossary import glossary
from cclust_viz.proofs.markup import terms_defined_in, to_html
from cclust_viz.proofs.proof import ORDER, Proof, facts, proof_of
from cclust_viz.story.argument import Argument
from cclust_viz.story.scene import packed_text
from cclust_viz.topics.why.examples import EXAMPLES

# The first chapter defines these terms. Each other term stands before the first theorem that needs it.
_BASIC_TERMS = (
    "graph",
    "cost",
    "opt",
    "query",
    "clique",
    "expectation",
    "rounding",
    "pairs",
    "growth",
)
_OPENING = """
<h1>Correlation clustering when every similarity costs a query</h1>
<p>We want to divide some items into groups, so that similar items are together and dissimilar items are
apart. To learn whether two items are similar costs a query, and we cannot afford to ask about every pair.
These notes prove what a number of queries can buy, and what it cannot.</p>
<p id="poster">They follow a conference poster by Bressan, Cesa-Bianchi, Paudice and Vitale, which we call
“the poster”. Where a theorem differs from the poster's, its chapter says how. You need to know expectation
and a little calculus. No proof uses a later chapter, and no proof uses its figure, which is only an
example.</p>
"""
_SOURCES = (
    "Marco Bressan, Nicolò Cesa-Bianchi, Andrea Paudice and Fabio Vitale. <cite>Correlation Clustering with "
    "Adaptive Similarity Queries</cite>. Poster, NeurIPS 2019. This is “the poster”. It gives ACC, ACCESS, "
    "USERM, the voting and the lower bounds, as orders of growth and without proofs. The constants, the "
    "rounding, the careful stop test and the proofs from Theorem 2 on are not taken from it, and the "
    "authors' full paper was not compared.",
    "Ailon, Charikar and Newman, 2005. KwikCluster, and Theorem 1.",
    "García-Soriano, Kutzkov, Bonchi and Tsourakakis, WWW 2020. KwikCluster under a budget, which they call "
    "QECC.",
)


def _definitions(keys: Iterable[str]) -> str:
    return "".join(f"<p>{to_html(glossary()[key].with_notation)}</p>" for key in keys)


def _lines(proof: Proof, stated: set[str]) -> str:
    """Return the proof's lines and remarks. Each fact is stated once in the notes, and added to `stated`."""
    parts = []
    for name, line in proof.lines.items():
        new_facts = [
            reference for reference in proof.first_uses(name) if reference in facts().keys() - stated
        ]
        stated.update(new_facts)
        heading = f"<h3>{escape(line.part)}</h3>" if line.part else ""
        kind = "cc-remark" if line.remark else ""
        html = proof.line_html(name, new_facts)
        parts.append(f'{heading}<div class="cc-step {kind}" id="{proof.name}-{name}">{html}</div>')
    return "".join(parts)


def _figure(argument: Argument, number: int) -> str:
    """Return the place of a proof's figure, with its caption and the link to its step."""
    proof = argument.proof
    step = argument.keys.index(proof.figure)
    caption = argument.examples[proof.figure].example
    return (
        f'<figure><div class="cc-figure" data-proof="{proof.name}"></div><figcaption><b>Figure {number}, '
        f"an example for {proof.name_of(proof.figure)}.</b> {caption} "
        f'<a href="why?section={proof.name}&amp;step=0">Step through this proof</a>, or '
        f'<a href="why?section={proof.name}&amp;step={step}">open this step</a>.</figcaption></figure>'
    )


def _chapters(arguments: Iterable[Argument]) -> str:
    """Return a chapter for each proof: its new terms, its theorem, its lines and its figure."""
    defined = set(_BASIC_TERMS)
    stated = {"poster"}  # The opening introduces it.
    chapters = []
    for number, argument in enumerate(arguments, 1):
        proof = argument.proof
        new_terms = [key for group in proof.terms for key in group if key not in defined]
        defined.update(new_terms)
        source = f"<p>{escape(proof.source)}</p>" if proof.source else ""
        chapters.append(
            f'<section><h2 id="{proof.name}">{number}. {escape(proof.title)}</h2>{_definitions(new_terms)}'
            f'<div class="cc-theorem">{proof.theorem_html()}</div>{source}'
            f"{_lines(proof, stated)}{_figure(argument, number)}</section>"
        )
    return "".join(chapters)


def _with_links(html: str) -> str:
    """Turn each reference to a line, a fact or a theorem into a link to it."""
    return re.sub(
        r'<span class="[\w-]+" data-cites="([\w-]+)">([^<]*)</span>',
        r'<a class="cc-cites" href="#\1">\2</a>',
        html,
    )


def _glossary() -> str:
    """Return the terms in the order of the alphabet, and then the terms that only one proof uses."""
    entries = sorted(glossary().items(), key=lambda entry: entry[1].name.casefold())
    shared = "".join(
        f'<div id="term-{key}"><dt>{escape(term.name)}</dt><dd>{to_html(term.with_notation)}</dd></div>'
        for key, term in entries
    )
    local = sorted(
        (term, f'<a href="#{proof.name}-{name}">{proof.name_of(name)} of {proof.label}</a>')
        for proof in map(proof_of, ORDER)
        for name, line in proof.lines.items()
        for term in terms_defined_in(line.says)
    )
    index = "".join(f"<li><dfn>{escape(term)}</dfn>: {link}</li>" for term, link in local)
    return (
        f'<dl>{shared}</dl><h3>Terms that one proof defines for itself</h3><ul class="cc-index">{index}</ul>'
    )


def notes_html(arguments: Iterable[Argument]) -> str:
    """Return the notes as HTML, with an empty place for each figure."""
    contents = {"problem": "The problem and its notation"}
    contents |= {name: f"{number}. {proof_of(name).title}" for number, name in enumerate(ORDER, 1)}
    contents |= {"glossary": "Glossary", "sources": "Sources"}
    links = "".join(f'<li><a href="#{name}">{escape(title)}</a></li>' for name, title in contents.items())
    letters = to_html(
        "A letter keeps its meaning throughout a proof. The letters $i$, $x$ and $X$ are helpers, and so "
        "are the nodes $u$, $v$ and $w$. Each proof defines them anew."
    )
    sources = "".join(f"<li>{source}</li>" for source in _SOURCES)
    return (
        f'{_OPENING}<ul class="cc-contents" aria-label="Contents">{links}</ul>'
        f'<section><h2 id="problem">{contents["problem"]}</h2>'
        f"{_definitions(_BASIC_TERMS)}<p>{letters}</p></section>"
        f"{_with_links(_chapters(arguments))}"
        f'<section><h2 id="glossary">Glossary</h2>{_glossary()}</section>'
        f'<section><h2 id="sources">Sources</h2><ul>{sources}</ul></section>'
    )


def packed_notes() -> str:
    """Return what assets/notes/notes.js shows, compressed: the notes, and the scene of each figure."""
    arguments = [EXAMPLES[name].opening() for name in ORDER]
    figures = {argument.proof.name: argument.figure().to_json() for argument in arguments}
    return packed_text(json.dumps({"html": notes_html(arguments), "figures": figures}))
