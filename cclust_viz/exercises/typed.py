"""Read numbers and sets of nodes, as people type them. assets/practice/typed.js does the same."""

import re

_PLAIN = r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?"
_IN_THOUSANDS = r"[1-9][0-9]{0,2}([.,'’])[0-9]{3}(?:\1[0-9]{3})*(?:[.,][0-9]+)?"
_MIXED = r"([0-9]+) ([0-9]+) ?/ ?([0-9]+)"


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
    text = " ".join(re.split("[=≈~]", typed.lower())[-1].split())
    text = re.sub("[⁄÷]", "/", re.sub("[−–]", "-", text))
    factor = -1.0 if text.startswith("-") else 1.0
    if text.endswith("%"):
        factor /= 100
    bare = re.sub(r"^[-+] ?| ?%$", "", text)
    return [factor * value for value in _unsigned_readings(bare)]


def typed_sets(typed: str) -> list[str]:
    """Return the sets of nodes in a text such as “ABC, DE” or “{A, B, C} {D, E}”. Each is a sorted word.

    Brackets and semicolons end a set. Without them each word is a set, unless all words are single letters.
    """
    pieces = re.split(r"[{}()\[\];|]", typed.upper())
    words_by_piece = [re.findall(r"[^\s,.–-]+", piece) for piece in pieces]
    if len(pieces) == 1 and any(len(word) > 1 for word in words_by_piece[0]):
        words_by_piece = [[word] for word in words_by_piece[0]]
    return ["".join(sorted(set("".join(words)))) for words in words_by_piece if words]
