"""Which columns of a list hold the two names, and which the weight or sign."""

from collections.abc import Sequence

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import headings
from cclust_viz.graphs.files.table import Table
from cclust_viz.graphs.files.values import is_number, is_value, number

_CONNECTORS = {"-", "--", "->", "-->", "<->", "–", "—", "→", "↔", "~"}
_MAX_COLUMNS = 100
_NUMBERING_WORDS = headings.BYSTANDER_WORDS | {"row", "edge", "pair", "record", "item", "sample"}


def chosen_columns(wanted: Sequence[int | str], header: list[str], width: int) -> list[int]:
    """From names in the header, or numbers that count from 1."""
    lowered, columns = [cell.lower() for cell in header], []
    for column in wanted:
        name = str(column).strip().lower()
        if isinstance(column, str) and name in lowered:
            columns.append(lowered.index(name))
        elif name.isdecimal() and len(name) < 10 and 1 <= int(name) <= width:
            columns.append(int(name) - 1)
        else:
            raise InputError(
                f"There is no column {quoted(column)}. Give a heading, or a number from 1 to {width}."
            )
    if len(set(columns)) < len(columns):
        raise InputError("Source, target and weight must be different columns.")
    return columns


def columns_by_header(header: list[str], body: Table) -> list[int]:
    if len(header) > _MAX_COLUMNS:
        raise InputError(f"The header has {len(header):,} columns. Set columns to those that hold the pairs.")
    ends = headings.named_ends(header) or _guess_ends(header, body)
    others = {
        i: set(headings.words(cell)) for i, cell in enumerate(header) if i not in ends and body.sample(i)
    }
    if not headings.named_ends(header):
        _check_two_name_columns(header, body, ends, others)
    for word in headings.VALUE_WORDS:
        if named := [i for i, words in others.items() if word in words]:
            return [*ends, min(named, key=lambda i: len(others[i]))]
    valued = [
        i
        for i, words in others.items()
        if not words & headings.BYSTANDER_WORDS and i > min(ends) and _mostly_values(body.sample(i))
    ]
    if len(valued) > 1:
        raise InputError(
            f"Both {quoted(header[valued[0]])} and {quoted(header[valued[1]])} could be the weight. "
            "Set columns to the source, the target and any weight."
        )
    if valued and others[valued[0]] & headings.DISTANCE_WORDS:
        raise InputError(
            f"In {quoted(header[valued[0]])} a high value means less alike, but a weight must mean "
            "more alike. Turn it into a similarity, or set columns to the two names alone."
        )
    for i in () if valued else others:
        if hostile := headings.HOSTILE_WORDS.intersection(map(str.lower, body.sample(i))):
            raise InputError(
                f"The column {quoted(header[i])} has {quoted(min(hostile))}, which is not read as a sign. "
                "Write + and -, or to count every pair as similar set columns to the two names alone."
            )
    return [*ends, *valued]


def _check_two_name_columns(
    header: list[str], body: Table, ends: tuple[int, int], others: dict[int, set[str]]
) -> None:
    """Under `Name, Friend 1, Friend 2` a row holds two pairs, and neither is that of the two friends."""
    names = {*body.sample(ends[0]), *body.sample(ends[1])}
    for i, words in others.items():
        texts = body.sample(i)
        heads_nodes = i < min(ends) and headings.is_role(header[i]) and not words & _NUMBERING_WORDS
        if 2 * sum(text in names for text in texts) >= len(texts) and (
            heads_nodes or not _mostly_values(texts)
        ):
            shown = ", ".join(quoted(header[column]) for column in sorted([*ends, i]))
            raise InputError(
                f"The columns {shown} all name nodes, but a row holds one pair. "
                "Give each pair its own row, or set columns to the two to use."
            )


def _mostly_values(texts: list[str]) -> bool:
    return 2 * sum(map(is_value, texts)) >= len(texts)


def _guess_ends(header: list[str], body: Table) -> tuple[int, int]:
    twins = headings.twin_ends(header)
    if twins and not any(number(text) % 1 > 0 for text in body.sample(twins[0])):
        return twins
    first = body.margin
    numbering = set(headings.words(header[first] if first < len(header) else "")) <= headings.BYSTANDER_WORDS
    steps = np.diff([number(text) for text in body.sample(first)])
    if numbering and len(header) > first + 2 and (steps == 1).all():
        first += 1
    kinds = [{is_number(text) for text in body.sample(column)} for column in (first, first + 1)]
    if kinds in ([{False}, {True}], [{True}, {False}]):
        raise InputError(
            f"{body.where(0)}: {quoted(body.shown(0))} has a name beside a number, which does not look like "
            "a list of pairs or a square matrix. For a list, set columns to the two that hold the names."
        )
    return first, first + 1


def columns_by_position(body: Table) -> list[int]:
    first = body.margin
    middle = set(body.sample(first + 1))
    if body.width == first + 3 and middle and middle <= _CONNECTORS | {"+"}:
        return [first, first + 2, first + 1] if "+" in middle else [first, first + 2]
    # A fourth column is the time, in the lists of SNAP and KONECT.
    if body.width > first + 4:
        row = int(body.widths.argmax())
        raise InputError(
            f"{body.where(row)} has {body.width - first} cells, but a list has two names, then a weight "
            "and a time. Quote any name that holds the separator, or set columns."
        )
    return list(range(first, min(max(body.width, first + 2), first + 3)))
