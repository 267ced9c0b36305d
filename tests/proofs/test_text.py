"""The form of the proofs: their references, their terms, and the HTML that they become."""

import re
from xml.etree import ElementTree

import pytest

from cclust_viz.proofs.formulas import typeset
from cclust_viz.proofs.glossary import glossary, with_term_links
from cclust_viz.proofs.markup import references_in, to_html
from cclust_viz.proofs.proof import ORDER, facts, proof_of

each_proof = pytest.mark.parametrize("name", ORDER)


def parsed(html):
    return ElementTree.fromstring(f"<div>{html.replace('<wbr>', '')}</div>")


@each_proof
def test_a_line_uses_only_earlier_lines_facts_and_earlier_theorems(name):
    proof = proof_of(name)
    assert not proof.lines.keys() & facts().keys()
    earlier = set()
    for key, line in proof.lines.items():
        for reference in set(line.references) - facts().keys():
            theorem, _, other_line = reference.partition("/")
            if reference in proof.lines:
                assert reference in earlier
                assert line.remark or reference in proof.numbers, "The theorem must not rest on a remark."
            else:
                assert ORDER.index(theorem) < ORDER.index(name)
            if other_line:
                assert not references_in(proof_of(theorem).lines[other_line].says), "It is quoted alone."
        earlier.add(key)


@each_proof
def test_a_later_line_uses_each_line_but_the_conclusions(name):
    proof = proof_of(name)
    used = {reference for line in proof.lines.values() for reference in line.references}
    assert proof.numbers.keys() - used <= {"theorem", "access"}


@each_proof
def test_a_fact_is_stated_at_its_first_use_and_only_there(name):
    proof = proof_of(name)
    seen = set()
    for key, line in proof.lines.items():
        new = [reference for reference in line.references if reference not in {*seen, *proof.lines}]
        stated = parsed(proof.line_html(key, proof.first_uses(key))).findall(".//p[@class='cc-fact']/b")
        assert [heading.text.lower() for heading in stated] == [
            f"{proof.name_of(each).lower()}." for each in new
        ]
        seen.update(new)


def test_every_fact_and_every_term_is_used():
    proofs = list(map(proof_of, ORDER))
    assert facts().keys() <= {
        name for proof in proofs for line in proof.lines.values() for name in line.references
    }
    assert glossary().keys() == {key for proof in proofs for group in proof.terms for key in group}


@each_proof
def test_no_markup_is_left_and_each_colour_marks_a_symbol(name):
    proof = proof_of(name)
    parts = [proof.theorem_html(), *(proof.line_html(key, proof.first_uses(key)) for key in proof.lines)]
    parts += [proof.html(glossary()[key].with_notation) for group in proof.terms for key in group]
    page = parsed("".join(parts))
    assert not re.search(r"[\\$*{}@_^]", "".join(page.itertext()))
    coloured = {"".join(each.itertext()): each.get("class") for each in page.iterfind(".//math//*[@class]")}
    assert coloured == {symbol: f"cc-{colour}" for symbol, colour in proof.colours.items()}


def test_a_formula_may_break_after_a_relation_or_a_plus_but_not_inside_brackets():
    pieces = parsed(typeset(r"a \le (b + c) + \Pr[X > x]"))
    assert ["".join(piece.itertext()) for piece in pieces] == ["a≤", "(b+c)+", "Pr[X>x]"]


def test_a_nodes_name_stays_text():
    name = r"<b>$\frac{$ *x* [union] @0"
    assert parsed(to_html("Node @0 is it.", names=[name])).find("b").text == name


def test_only_the_first_mention_of_a_term_is_a_link():
    linked = set()
    first = parsed(with_term_links("ACCESS probes at its query rate. A pivot is a pivot.", linked))
    assert [(link.text, link.get("href")) for link in first] == [
        ("ACCESS", "notes#term-access"),
        ("query rate", "notes#term-rate"),
        ("pivot", "notes#term-round"),
    ]
    assert [link.text for link in parsed(with_term_links("The pivots of ACC", linked))] == ["ACC"]
