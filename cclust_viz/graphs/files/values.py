"""Read single cells as numbers, signs or labels, in the ways that people and spreadsheets write them."""

import contextlib
import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from cclust_viz.arrays import Floats

_SIGN_WORDS = (
    "+/- +/− +/– yes/no y/n true/false t/f positive/negative pos/neg similar/dissimilar same/different "
    "match/non-match ja/nein wahr/falsch oui/non vrai/faux verdadero/falso vero/falso"
)
_SIGN_PAIRS = [pair.split("/") for pair in _SIGN_WORDS.split()]
# This says for each sign whether it means similar, as the first of each two does.
SIGNS = {word: word == pair[0] for pair in _SIGN_PAIRS for word in pair}
_MISSING_WORDS = "na n/a #n/a <na> nan null none ? . - – — #value! #ref! #div/0!"
_MISSING = frozenset(["", *_MISSING_WORDS.split()])
_MINUS_ONE = re.compile(r"[-−–]1(?:[.,]0+)?")
_NO_NUMBERED_CLUSTER = frozenset(["", "(1)", "(1.0)", "1-", "1.0-"])
_WHOLE_AS_FRACTION = re.compile(r"-?\d+\.0")

_TYPOGRAPHY = str.maketrans("−–\u00a0\u202f’．", "--  '.")
# This matches a number whose digits are grouped in threes, such as 1.200,5.
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[., '])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d+)?")
# In a number such as 1,234 the mark may be a decimal mark or may group the digits.
_EITHER_WAY = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")


def number(text: str, decimal: str = ".") -> float:
    """Return the number that the text holds, or NaN if it holds no finite number.

    `decimal` is the decimal mark. It matters only for such texts as 1,234 and 1.234.
    """
    text = text.translate(_TYPOGRAPHY)
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").strip()
    grouped = _GROUPED.fullmatch(text)
    if grouped and not (grouped["mark"] == decimal and _EITHER_WAY.fullmatch(text)):
        text = text.replace(grouped["mark"], "")
    try:
        value = float(text.replace(",", ".")) / scale
    except ValueError:
        return math.nan
    return value if math.isfinite(value) and "_" not in text else math.nan


def is_number(text: str) -> bool:
    return not math.isnan(number(text))


def is_value(text: str) -> bool:
    """Say whether the text is a number or a sign."""
    return text.lower() in SIGNS or is_number(text)


def is_missing(text: str) -> bool:
    """Say whether a cell says that it has no value. Where a dash may be a sign, test for signs first."""
    return text.lower() in _MISSING


def label_of(text: str) -> str:
    """Return the cluster that a cell names, with 7.0 as 7. It is empty if the cell is missing or −1.

    −1 is what scikit-learn gives to points that are in no cluster.
    """
    if is_missing(text) or _MINUS_ONE.fullmatch(text):
        return ""
    text = unicodedata.normalize("NFKC", text)
    return text[:-2] if _WHOLE_AS_FRACTION.fullmatch(text) else text


def column_labels(texts: Sequence[str]) -> list[str]:
    """Return the cluster that each cell of a column names, as `label_of` does.

    Among whole numbers, `(1)` and `1-` are −1 as a spreadsheet may write it. Beside `(2)` they are labels.
    """
    labels = [*map(label_of, texts)]
    are_numbers = all(label.isdecimal() or label in _NO_NUMBERED_CLUSTER for label in labels)
    if are_numbers and any(map(str.isdecimal, labels)):
        return [label if label.isdecimal() else "" for label in labels]
    return labels


def heads_values(text: str, below: Sequence[str], signs: bool) -> bool:
    """Say whether the text is a heading above cells that are mostly numbers.

    With `signs`, the cells may be signs too. A word such as `same` is then a heading, unless `same` or
    `different` stands below it.
    """
    if 2 * sum(map(is_value if signs else is_number, below)) <= len(below) or is_missing(text):
        return False
    sign_pair = next((pair for pair in _SIGN_PAIRS if text.lower() in pair), None)
    if sign_pair is None:
        return True
    return len(text) > 3 and {value.lower() for value in below}.isdisjoint(sign_pair)


def numbers(texts: Sequence[str], separator: str | None = None) -> tuple[Floats, list[str]]:
    """Return the numbers of one column or matrix, with NaN for each other text.

    Also return a list of notes, which has one entry if a number could be read in two ways.
    """
    with contextlib.suppress(ValueError):
        # Most columns hold only numbers that `float` can read, which is much faster.
        filled = texts if all(texts) else [text or "nan" for text in texts]
        plain = np.fromiter(map(float, filled), float, len(texts))
        if "_" not in "".join(texts):
            return np.where(np.isfinite(plain), plain, np.nan), []
    decimal, notes = _decimal_mark(texts, separator)
    return np.array([number(text, decimal) for text in texts], dtype=float), notes


def _decimal_mark(texts: Sequence[str], separator: str | None) -> tuple[str, list[str]]:
    """Return the decimal mark of the numbers among the texts, and a note if it is a guess that matters."""
    clear = (text for text in texts if ("," in text or "." in text) and not _EITHER_WAY.fullmatch(text))
    if example := next(filter(is_number, clear), None):
        # The last mark of a clear example is the decimal mark, unless it occurs twice.
        last_mark = max(".,", key=example.rfind)
        other_mark = ".,".replace(last_mark, "")
        return (last_mark if example.count(last_mark) == 1 else other_mark), []
    decimal = "," if separator == ";" else "."
    doubtful = [*filter(_EITHER_WAY.fullmatch, texts)]
    return decimal, [f"“{text}” read as {number(text, decimal):g}" for text in doubtful[:1]]


def weights_or_signs(texts: Sequence[str], separator: str | None = None) -> tuple[Floats, bool, list[str]]:
    """Return the values of the texts, whether these are signs, and the notes of `numbers`.

    Each sign becomes 1 or 0. Among signs, the numbers 1, 0 and −1 are signs too.
    """
    values, notes = numbers(texts, separator)
    words = [i for i in np.flatnonzero(np.isnan(values)).tolist() if texts[i].lower() in SIGNS]
    if not words or not np.isin(values[~np.isnan(values)], (-1, 0, 1)).all():
        return values, False, notes
    values[words] = [SIGNS[texts[i].lower()] for i in words]
    return np.maximum(values, 0), True, notes
