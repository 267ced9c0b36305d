"""Typeset LaTeX as MathML, which browsers draw with the font in assets/proof."""

import re
from collections.abc import Mapping
from functools import lru_cache
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert

_MACROS = {r"\\E(?![a-zA-Z])": r"\\mathbb{E}", r"\\OPT\b": r"\\text{OPT}"}
_OPENING = tuple("([⌊⌈")
_CLOSING = tuple(")]⌋⌉")
_BREAK_AFTER = ("=", "≤", "≥", "<", ">", "+")  # A long formula may go on in the next row after these signs.
_MOST_UNBROKEN_SIGNS = 9
_TIGHT_SIGNS = ("/", "|", "△")
_FUNCTIONS = ("ln", "max", "min", "Pr")
_UPRIGHT = ("Δ", "Ω")
_THIN_SPACE = "0.17em"


@lru_cache(maxsize=4096)
def _converted(latex: str) -> str:
    """Expand our macros, and return the library's MathML without its namespace."""
    for macro, meaning in _MACROS.items():
        latex = re.sub(macro, meaning, latex)
    mathml = re.sub(' xmlns="[^"]*"', "", convert(latex))
    return mathml.replace("&#x0005E;", "ˆ")  # The library writes a hat as a caret, which stands too high.


def _set_spacing(row: Element) -> None:
    """Give the signs in one row the spacing that TeX would.

    A browser would space a slash like a plus, run ln into its argument, and stretch every bracket to the
    height of the whole formula.
    """
    texts = ["", *(sign.text or "" for sign in row), ""]
    for position, sign in enumerate(row, 1):
        if sign.text in _TIGHT_SIGNS:
            sign.tag = "mo"
            sign.attrib = {"lspace": "0", "rspace": "0", "stretchy": "false"}
        elif sign.text in _FUNCTIONS:
            follows_factor = texts[position - 1].isalnum()
            has_bracket = texts[position + 1] in _OPENING
            sign.tag = "mo"
            sign.set("lspace", _THIN_SPACE if follows_factor else "0")
            sign.set("rspace", "0" if has_bracket else _THIN_SPACE)
        elif sign.text in _OPENING + _CLOSING and "minsize" not in sign.attrib:
            sign.set("stretchy", "false")


def _pieces(row: Element) -> list[list[Element]]:
    """Split a formula's outer row where it may be broken: outside brackets, and only if it is long."""
    if len(row) <= _MOST_UNBROKEN_SIGNS:
        return [list(row)]
    pieces: list[list[Element]] = [[]]
    depth = 0
    for sign in row:
        pieces[-1].append(sign)
        if sign.text in _OPENING:
            depth += 1
        elif sign.text in _CLOSING:
            depth -= 1
        elif sign.text in _BREAK_AFTER and depth == 0:
            pieces.append([])
    return pieces


def typeset(latex: str, colours: Mapping[str, str] | None = None, large: bool = False) -> str:
    """Return a formula as HTML: a <math> element for each piece, since MathML itself never breaks a row.

    `colours` maps a symbol, such as "t" or "Y1", to the name of its colour. `large` sets fractions at full
    size. The LaTeX must hold no text from a user.
    """
    (row,) = ElementTree.fromstring(_converted(latex))
    for element in row.iter():
        _set_spacing(element)
        if element.text in _UPRIGHT:
            element.set("mathvariant", "normal")
        colour = (colours or {}).get("".join(element.itertext()))
        if colour and element.tag in ("mi", "mtext", "msub"):
            element.set("class", f"cc-{colour}")
    opening = '<math displaystyle="true">' if large else "<math>"
    written = ("".join(ElementTree.tostring(sign, "unicode") for sign in piece) for piece in _pieces(row))
    return "<wbr>".join(f"{opening}{piece}</math>" for piece in written)
