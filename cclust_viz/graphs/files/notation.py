"""Other ways to write pairs, whose marks would pass for parts of names."""

import re

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files.table import Table

_JOINER = re.compile(r"-+>?|[:–→]")
_LIST_MARK = re.compile(r"\s*[,;，；、]\s*")
_BULLET = re.compile(r"([-*•]|\d+[.)])\s")


def check_notation(body: Table, columns: list[int]) -> None:
    sources, targets = body.sample(columns[0]), body.sample(columns[1])
    cause = None
    if body.separator is not None and _are_joined(sources, targets, _JOINER):
        cause = "seems to join names with a dash or a colon"
    elif not targets and _are_joined(sources, targets, _LIST_MARK):
        cause = "seems to hold both names in one cell"
    elif _marks_only_first(sources, targets):
        cause = "seems to start with a bullet or a line number"
    elif all(name.endswith(".0") for name in targets) and {f"{name}.0" for name in sources} & set(targets):
        cause = "has “.0” on the ids of one column only, which would make 2 and 2.0 different nodes"
    if cause:
        raise InputError(
            f"{body.where(0)}: {quoted(body.shown(0))} {cause}. Write one pair to a row, as two names with a "
            "comma between them; if these are whole names, set columns."
        )
    _check_one_partner(body, columns, sources, targets)


def _are_joined(sources: list[str], targets: list[str], joiner: re.Pattern[str]) -> bool:
    """As in `a-b`, `b-c`, or in `a: b, c`."""
    split = [[part.strip() for part in joiner.split(name, 1)] for name in sources]
    if len(split) < 2 or any(len(parts) < 2 for parts in split) or any(map(joiner.search, targets)):
        return False
    return not {first for first, _ in split}.isdisjoint([*targets, *(second for _, second in split)])


def _marks_only_first(sources: list[str], targets: list[str]) -> bool:
    return bool(targets) and all(map(_BULLET.match, sources)) and not any(map(_BULLET.match, targets))


def _check_one_partner(body: Table, columns: list[int], sources: list[str], targets: list[str]) -> None:
    """A form with tick boxes saves all of a pupil's friends in one cell."""
    known = set(sources)
    for name in targets:
        if name not in known and len(known.intersection(_LIST_MARK.split(name))) > 1:
            row = int((body.column(columns[1]) == body.texts.index(name)).argmax())
            raise InputError(
                f"{body.where(row)}: {quoted(name)} seems to list several nodes. Give each pair its own row; "
                "if this is one name, set columns."
            )
