r"""Evaluate the very formulas that a proof shows, so that a slip in one fails a test.

`values` maps the LaTeX of a symbol or of a whole term, such as r"\E[\Delta]", to its number.
"""

import math
import re
from functools import cache
from itertools import pairwise

import pytest

from cclust_viz.proofs.markup import formulas_in
from cclust_viz.proofs.proof import proof_of

RELATION = re.compile(r"(\\le\b|\\ge\b|[<>=])")
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_FUNCTIONS = {r"\ln": "log", r"\sqrt": "sqrt", r"\max": "max", r"\min": "min", r"\binom": "comb", "f": "f"}
_SIGNS = {r"\cdot": "*", "^": "**", "{": "(", "}": ")", r"\rceil": ")", r"\rfloor": ")"}
_SIGNS |= {r"\lceil": "ceil(", r"\lfloor": "floor("}
_NAMES = {"log": math.log, "sqrt": math.sqrt, "comb": math.comb, "floor": math.floor, "e": math.e}
_NAMES["ceil"] = lambda x: math.ceil(x - 1e-9)


@cache
def _compiled(latex, symbols):
    """Return the code of each side of a chain of relations, and the relations between them."""
    for number, symbol in sorted(enumerate(symbols), key=lambda entry: -len(entry[1])):
        if len(symbol) > 1:
            latex = re.sub(
                re.escape(symbol) + ("(?![a-z])" if symbol[0] == "\\" else ""), f"#{number} ", latex
            )
    latex = re.sub(r"^\\text\{[^}]*\}", "", latex)
    latex = re.sub(r"\\frac" + _BRACED * 2, r"((\1)/(\2))", latex)
    latex = re.sub(r"\\binom" + _BRACED * 2, r"\\binom(\1, \2)", latex)
    latex = re.sub(r"\\ln (f\(n\)|\w)", r"\\ln(\1)", latex)
    parts = RELATION.split(latex)
    return [compile(_python(side, symbols), side, "eval") for side in parts[::2]], parts[1::2]


def _python(side, symbols):
    source = ""
    follows_value = False
    for token in re.findall(r"#\d+|\\[a-zA-Z]+|\d+\.?\d*|\S", side):
        if token in symbols or token[0] == "#":
            word = f"values[{symbols.index(token) if token in symbols else token[1:]}]"
        else:
            word = _FUNCTIONS.get(token) or _SIGNS.get(token, token)
        if follows_value and (word[0].isalnum() or word == "("):
            source += "*"
        source += word
        follows_value = token not in _FUNCTIONS and (word[-1].isalnum() or word[-1] in ")]")
    return source


def evaluate(latex, values):
    """Return the number on each side of a formula's relations, and those relations."""
    sides, relations = _compiled(latex, tuple(values))
    names = {**_NAMES, "values": list(values.values()), "f": lambda x: x ** values[r"\alpha"]}
    return [eval(side, names) for side in sides], relations


def assert_true(latex, values):
    numbers, relations = evaluate(latex, values)
    for (left, right), relation in zip(pairwise(numbers), relations, strict=True):
        slack = 1e-9 * max(abs(left), abs(right)) + 1e-12
        outcomes = {
            r"\le": left <= right + slack,
            r"\ge": left >= right - slack,
            "=": abs(left - right) <= slack,
        }
        assert {**outcomes, "<": left < right, ">": left > right}[relation], (latex, numbers, values)


class Lines:
    """The statements of one proof, with a note of which have been tested."""

    def __init__(self, name):
        self.proof = proof_of(name)
        self._formulas = {key: formulas_in(line.says) for key, line in self.proof.lines.items()}
        self._relations = {key: list(filter(RELATION.search, found)) for key, found in self._formulas.items()}
        self._tested = set()

    def holds(self, line, values, only=slice(None)):
        """Assert the line's equations and inequalities. `only` chooses among them."""
        self._tested.add(line)
        assert self._relations[line][only]
        for latex in self._relations[line][only]:
            assert_true(latex, values)

    def sides(self, line, values, position=-1):
        """Return the numbers in one of the line's formulas, which is the last unless `position` is given."""
        self._tested.add(line)
        return evaluate(self._formulas[line][position], values)[0]

    def value(self, line, values, position=-1):
        """Return the first number in one of the line's formulas."""
        return self.sides(line, values, position)[0]

    def theorem(self, values, position=0, line="theorem"):
        """Assert one of the theorem's formulas, and return its bound, which `line` must have reached."""
        assert_true(self.proof.symbols[position], values)
        bound = evaluate(self.proof.symbols[position], values)[0][-1]
        assert not line or self.sides(line, values)[-1] == pytest.approx(bound)
        return bound

    def untested(self):
        """Return the lines that have an equation or an inequality, and have not been tested."""
        return {line for line, found in self._relations.items() if found} - self._tested
