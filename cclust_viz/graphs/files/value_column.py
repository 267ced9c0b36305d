"""Find the column or edge attribute that holds each pair's value, and read the values.

A value is a weight, which is a number, or a sign, such as yes or no. It says whether the pair is similar.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cclust_viz.arrays import Bools, Floats, Ints
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import heading_lists
from cclust_viz.graphs.files.heading_words import has_word
from cclust_viz.graphs.files.options import Choices, Options, Question
from cclust_viz.graphs.files.pairs import Pairs, distance_doubt
from cclust_viz.graphs.files.table import in_order
from cclust_viz.graphs.files.values import is_missing, weights_or_signs
from cclust_viz.words import counted

_MOST_KINDS = 5  # A question offers at most this many columns, or texts of one column.
# Among columns with these words in their headings, the one with the earliest word is preferred.
_PREFERRED_WORDS = ("sign", *heading_lists.SCORES, *heading_lists.REVERSED, *heading_lists.WEIGHTS)


class _Contents(NamedTuple):
    """A column's distinct texts with the value of each, and the place of each pair's text among them."""

    texts: list[str]
    places: Ints
    values: Floats
    are_signs: bool
    notes: list[str]


@dataclass(eq=False)
class Column:
    """A column or an edge attribute that may hold the values.

    `codes` holds a position in `texts` for each pair. `title` names the column in messages, and `cite` names
    a pair's row. `choice` is the option that picks this column.
    """

    heading: str
    title: str
    choice: dict[str, Any]
    codes: Ints
    texts: list[str]
    cite: Callable[[int], str]
    separator: str | None = None

    @cached_property
    def contents(self) -> _Contents:
        """The column's distinct texts, read as weights or signs."""
        distinct, places = in_order(self.codes)
        texts = [*map(self.texts.__getitem__, distinct.tolist())]
        return _Contents(texts, places, *weights_or_signs(texts, self.separator))

    @cached_property
    def words(self) -> list[str]:
        """The distinct texts that are neither values nor missing."""
        texts = self.contents.texts
        values = self.contents.values
        return [texts[i] for i in np.flatnonzero(np.isnan(values)) if not is_missing(texts[i])]

    @property
    def numbers(self) -> Floats:
        """The values of the distinct texts that have a value."""
        values = self.contents.values
        return values[~np.isnan(values)]

    @property
    def is_binary(self) -> bool:
        """Whether every value is −1, 0 or 1, and no text is anything else."""
        return not self.words and bool(np.isin(self.numbers, (-1, 0, 1)).all())

    def has(self, words: tuple[str, ...]) -> bool:
        """Say whether the heading has one of these words."""
        return has_word(self.heading, words)


def choose_column(columns: list[Column], none: dict[str, Any]) -> Column | None:
    """Return the column whose heading says that it holds the values, or None if no column can hold them.

    Raise a Question if several headings say so, or none does. `none` is the option that picks no column.
    """
    filled = [
        column for column in columns if not column.has(("id",)) and (len(column.numbers) or column.words)
    ]
    signs = [column for column in filled if column.has(heading_lists.SIGNS) and column.is_binary]
    by_length = sorted(filled, key=lambda column: len(column.heading))
    preferred = [column for word in _PREFERRED_WORDS for column in by_length if column.has((word,))]
    possible = list(dict.fromkeys(signs + preferred[:1]))
    if len(possible) == 1:
        return possible[0]
    possible = possible or [column for column in filled if _may_hold_values(column)]
    if not possible:
        return None
    choices: Choices = {}
    for column in possible[:_MOST_KINDS]:
        if len(column.words) > len(column.numbers):
            choices |= _choices_of_word(column)
        else:
            choices[f"Use {column.title}"] = column.choice
    choices["Every listed pair is similar"] = none
    titles = " or ".join(column.title for column in possible[:_MOST_KINDS])
    raise Question(f"{titles} could say which pairs are similar.", choices)


def _may_hold_values(column: Column) -> bool:
    """Say whether a column with an unknown heading could make some of the listed pairs dissimilar."""
    if has_word(column.heading, heading_lists.IRRELEVANT):
        return False
    holds_numbers = len(column.numbers) > len(column.words)
    holds_few_words = 1 < len(column.words) <= _MOST_KINDS
    # One positive value throughout says only that every listed pair is similar.
    says_something = len(column.contents.texts) > 1 or bool((column.numbers <= 0).all())
    return (holds_numbers or holds_few_words) and says_something


def _choices_of_word(column: Column) -> Choices:
    """Offer each word of the column as the one that means similar."""
    return {f"Only {quoted(word, 24)} is similar": column.choice | {"similar": word} for word in column.words}


def give_values(pairs: Pairs, column: Column | None, options: Options, default: float | None = None) -> None:
    """Give each pair its value from the column, and record whether the values may be distances.

    `default` is what the format means by a missing value, if it means anything.
    """
    if column is None:
        options.refuse_for("pairs without values", "missing", "similar")
        return
    texts, places, text_values, signs, notes = column.contents
    text_is_missing = np.isnan(text_values)
    if options.similar is not None:
        text_is_missing &= np.fromiter(map(is_missing, texts), bool)
        text_values = np.array([text.lower() == str(options.similar).lower() for text in texts], float)
        signs = True
        if not text_values.any():
            raise InputError(f"No pair has {quoted(options.similar)} in {column.title}.")
        notes = [f"only {quoted(options.similar)} in {column.title} counts as similar"]
    elif column.words and not (options.missing == "skip" and len(column.numbers)):
        raise _error_about_words(column)
    pairs.values = text_values[places]
    pairs.signs = signs
    pairs.weighted = column.has(heading_lists.WEIGHTS) and not column.has(heading_lists.SCORES)
    pairs.notes += notes

    lacking = text_is_missing[places]
    if lacking.any():
        pairs.values = _settle_missing(pairs, pairs.values, lacking, column, options, default)
    elif not (column.heading or signs or options.columns) and _may_be_edge_keys(pairs, pairs.values):
        choices = {
            "They are keys": {"columns": column.choice["columns"][:2]},
            "They are values": column.choice,
        }
        raise Question("The third column could be values, or the keys of a multigraph's edges.", choices)
    loops = pairs.us == pairs.vs
    if column.has(heading_lists.REVERSED):
        pairs.doubt = f"In {column.title} a high value seems to mean less alike."
    elif loops.sum() >= len(pairs.names) and not signs:
        # The list is a whole matrix, with a cell in each row.
        others = pairs.values[~loops]
        pairs.doubt = distance_doubt(pairs.values[loops], others, len(others))


def _error_about_words(column: Column) -> InputError:
    """Return the question, or else the error, about a column with texts that are no values."""
    word = column.words[0]
    first_pair = int((column.contents.places == column.contents.texts.index(word)).argmax())
    cause = f"{column.cite(first_pair)}: {quoted(word)} is not a weight or a sign (+/-, yes/no, true/false)."
    if len(column.numbers):
        return Question(cause, {"Leave out the pairs with no weight or sign": {"missing": "skip"}})
    if len(column.words) <= _MOST_KINDS:
        return Question(cause, _choices_of_word(column))
    return InputError(cause)


def _settle_missing(
    pairs: Pairs, values: Floats, lacking: Bools, column: Column, options: Options, default: float | None
) -> Floats:
    """Drop the pairs that lack a value, or fill their values in, and return the values that remain.

    Raise a Question if neither the user nor the format says which to do.
    """
    count = counted(int(lacking.sum()), "pair")
    if options.missing == "skip":
        pairs.us = pairs.us[~lacking]
        pairs.vs = pairs.vs[~lacking]
        values = values[~lacking]
        outcome = "left out"
    elif options.missing == "similar":
        values[lacking] = np.nan
        outcome = "counted as similar"
    elif default is not None:
        values[lacking] = default
        outcome = "given weight 1"
    else:
        choices: Choices = {
            "Leave them out": {"missing": "skip"},
            "Count them as similar": {"missing": "similar"},
        }
        raise Question(
            f"{column.cite(int(lacking.argmax()))} has no weight or sign ({count} in all).", choices
        )
    pairs.notes.append(f"{count} without a value {outcome}")
    return values


def _may_be_edge_keys(pairs: Pairs, values: Floats) -> bool:
    """Say whether the values are 0 for a pair's first row, 1 for its second, and so on."""
    if values[0] != 0 or (values % 1).any():
        return False
    keys = pairs.us * len(pairs.names) + pairs.vs
    order = np.argsort(keys, kind="stable")
    earlier_rows = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return bool((values[order] == earlier_rows).all())
