"""Read numbers and sets of nodes, as people type them. assets/practice/typed.js does the same."""

import re
from unicodedata import normalize

_PLAIN = r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?"
_IN_THOUSANDS = r"[1-9][0-9]{0,2}([.,'’])[0-9]{3}(?:\1[0-9]{3})*(?:[.,][0-9]+)?"
_MIXED = r"([0-9]+) ([0-9]+) ?/ ?([0-9]+)"
_POWER_OF_TEN = r" ?[*x×·] ?10 ?(?:\^|\*\*) ?"


def _narrow(typed: str) -> str:
    """Turn the wide characters of East Asian keyboards, such as “２”, into the usual ones."""
    return re.sub("[！-～]", lambda wide: normalize("NFKC", wide[0]), typed).replace("、", ",")


def _decimal_readings(text: str) -> list[float]:
    """Return the values of a decimal. “1,250” has two, since a comma may mark decimals or thousands."""
    digits = text.replace(" ", "")
    readings = []
    if re.fullmatch(_PLAIN, digits):
        readings.append(float(digits.replace(",", ".")))
    if grouped := re.fullmatch(_IN_THOUSANDS, digits):
        readings.append(float(digits.replace(grouped[1], "").replace(",", ".")))
    return readings


def _unsigned_readings(text: str) -> list[float]:
    """Return the values of a decimal, a fraction such as 17/6, or a mixed number such as 2 5/6."""
    if mixed := re.fullmatch(_MIXED, text):
        return [float(mixed[1]) + share for share in _unsigned_readings(f"{mixed[2]}/{mixed[3]}")]
    above, slash, below = text.partition("/")
    denominators = _decimal_readings(below) if slash else [1]
    return [top / bottom for top in _decimal_readings(above) for bottom in denominators if bottom]


def number_readings(typed: str) -> list[float]:
    """Return every value that a typed number may mean. The list is empty if the text is not a number.

    In a chain such as “3/8 = 0.375”, only the last number counts.
    """
    text = " ".join(re.split("[=≈~]", _narrow(typed).lower())[-1].split())
    text = re.sub("[⁄÷]", "/", re.sub("[−–]", "-", text))
    text = re.sub(_POWER_OF_TEN, "e", text)
    factor = -1.0 if text.startswith("-") else 1.0
    if text.endswith("%"):
        factor /= 100
    bare = re.sub(r"^[-+] ?| ?%$", "", text)
    return [factor * value for value in _unsigned_readings(bare)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,.–-]+", text)


def _pieces(text: str) -> list[str]:
    """Split a text into a piece for each set of nodes."""
    if len(bracketed := re.split(r"[{}()\[\];|]", text)) > 1:
        return bracketed
    if any(len(word) > 1 for word in _words(text)):
        return _words(text)
    # Single letters form one set, unless their gaps differ, as in “A B, C D” or “A,B C,D”.
    for gap in (r",\s", r"\s"):
        pieces = re.split(gap, text.strip())
        if len(pieces) > 1 and any(len(_words(piece)) > 1 for piece in pieces):
            return pieces
    return [text]


def typed_sets(typed: str, is_one_set: bool = False) -> list[str]:
    """Return the sets of nodes in a text such as “ABC, DE” or “{A, B, C} {D, E}”. Each is a sorted word.

    If the question asks for only one set, all the letters belong to it.
    """
    letters = ["".join(_words(piece)) for piece in _pieces(_narrow(typed).upper())]
    if is_one_set:
        letters = ["".join(letters)]
    return ["".join(sorted(set(each))) for each in letters if each]
