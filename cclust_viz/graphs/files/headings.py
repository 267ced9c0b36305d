"""What the words of a header say about its columns."""

import re
from collections.abc import Sequence


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SOURCES = _set("source src from origin sender start head von quelle origen")
_TARGETS = _set("target dst dest tgt trg to destination receiver recipient end tail nach ziel cible destino")
_ROLES = _set(
    "node nodes vertex id name label person people friend friends student pupil item object record entity "
    "user character actor author coauthor member partner player team country city gene protein word term "
    "document doc page follower followee following parent child neighbor neighbour other row col column var "
    "variable sample point with of who whom knows likes my graph network edge edges list pair pairs knoten "
    "freund nom ami nombre amigo nome amico nodo"
)
_TWINS = {
    tuple(twins.split("/")) for twins in _set("1/2 a/b 0/1 i/j u/v x/y l/r left/right first/second one/two")
}
_SUFFIXES = frozenset(word for twins in _TWINS for word in twins)

# In order of preference, where a table has several.
VALUE_WORDS = (
    "sign",
    "weight",
    "weights",
    "similarity",
    "similar",
    "score",
    "correlation",
    "gewicht",
    "poids",
)
DISTANCE_WORDS = _set(
    "distance dist dissimilarity dissimilar different cost pvalue pval "
    "distanz entfernung abstand distancia distanza"
)
HOSTILE_WORDS = _set("enemy enemies foe foes rival rivals dislike dislikes hostile")
_TOTALS = _set("total totals totale sum summe gesamt somme suma average mean count")
BYSTANDER_WORDS = _set("id key index no nr time timestamp ts date year month day book season chapter episode")


def words(cell: str) -> list[str]:
    """`FromNodeId`, `from_node_id` and `From node ID` have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:100])
    found = re.findall(r"[^\W\d_]+|\d+", spaced.lower())
    return ["pvalue"] if found == ["p", "value"] else found


def is_total(cell: str) -> bool:
    return cell.lower().removeprefix("grand ").rstrip(":") in _TOTALS


def is_role(cell: str) -> bool:
    """Whether the cell says what a column holds, as `Person` and `Friend 2` do."""
    found = set(words(cell)) - _SUFFIXES
    return bool(found) and found <= _ROLES | _SOURCES | _TARGETS


def named_ends(row: Sequence[str]) -> tuple[int, int] | None:
    """The columns called source and target, or the like."""

    def find(wanted: frozenset[str]) -> int | None:
        named = [i for i, cell in enumerate(row) if wanted & set(words(cell)) and is_role(cell)]
        # `Source` beside `Start`, or beside `Source label`, is the one meant.
        return min(
            named, key=lambda i: (row[i].lower() in ("start", "end"), len(words(row[i]))), default=None
        )

    source, target = find(_SOURCES), find(_TARGETS)
    return None if source is None or target is None or source == target else (source, target)


def twin_ends(row: Sequence[str]) -> tuple[int, int] | None:
    """The first columns that differ only as `gene1` and `gene2` do."""
    split = [words(cell) for cell in row[:50]]
    for i, first in enumerate(split):
        for j, second in enumerate(split[i + 1 :], i + 1):
            differences = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
            if len(first) == len(second) and len(differences) == 1 and differences[0] in _TWINS:
                return i, j
    return None
