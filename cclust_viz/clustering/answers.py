"""The answers that a user has paid for, and the checks that make it safe to go on from them."""

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from cclust_viz.algorithms.oracle import Pair
from cclust_viz.errors import InputError, quoted

_NOTE = "cv.cluster lost nothing: "
_DEEPEST = 3  # A list may hold itself.


class Answers(dict[Pair, bool]):
    """{(i, j): True or False}, by positions in the items. `known_items` is what stood at each position."""

    known_items: tuple[object, ...] = ()

    def copy(self) -> "Answers":
        """Return a copy that still knows its items."""
        copied = Answers(self)
        copied.known_items = self.known_items
        return copied


def _recognisable(item: object, depth: int = 0) -> object:
    """Return the text and the numbers in an item, in a form that is still equal after a restart."""
    if isinstance(item, str | bytes | Number):
        return item if item == item else None  # NaN does not equal itself.
    if depth < _DEEPEST and isinstance(item, dict):
        return {
            key: _recognisable(value, depth + 1) for key, value in item.items() if isinstance(key, str | int)
        }
    if depth < _DEEPEST and isinstance(item, tuple | list):
        return tuple(_recognisable(part, depth + 1) for part in item)
    return None


def is_yes_or_no(reply: object) -> bool:
    """Say whether a reply is True, False, 1 or 0.

    Without this check, a score such as 0.2, or the text "no", would pass for True.
    """
    return isinstance(reply, int | np.integer | np.bool_) and reply in (0, 1)


def _is_pair(key: Any, n: int) -> bool:
    if not isinstance(key, tuple) or len(key) != 2:
        return False
    return all(type(end) is int or isinstance(end, np.integer) for end in key) and 0 <= key[0] < key[1] < n


def checked_answers(answers: object, items: Sequence[object]) -> Answers:
    """Return a copy of the given answers that remembers the items. Refuse answers about other items."""
    n = len(items)
    known_items = tuple(map(_recognisable, items))
    if not isinstance(answers, Mapping):
        raise InputError(
            "answers must be a dict {(i, j): True or False}, such as an earlier result's .answers; "
            f"not this {type(answers).__name__}."
        )
    # Items that were added at the end change no position.
    for place, (then, now) in enumerate(zip(getattr(answers, "known_items", ()), known_items, strict=False)):
        if then != now:
            raise InputError(
                f"These answers are about other items: position {place} held {quoted(then)}, and now holds "
                f"{quoted(now)}. Pass the same items in the same order. If an item was only edited, and its "
                "answers still hold, pass answers=dict(answers)."
            )
    for key, reply in answers.items():
        if not _is_pair(key, n):
            raise InputError(
                f"Each key of answers must be two positions in items, (i, j) with 0 ≤ i < j < {n:,}; "
                f"not {quoted(repr(key))}."
            )
        if not is_yes_or_no(reply):
            raise InputError(f"answers[{key}] must be True or False, not {quoted(repr(reply))}.")
    checked = Answers({(int(i), int(j)): bool(reply) for (i, j), reply in answers.items()})
    checked.known_items = known_items
    return checked


def attach(error: BaseException, answers: object) -> None:
    """Give an exception the answers, and a note that says so. One that is raised again loses its old note."""
    # Through `vars`, since a frozen exception refuses attributes.
    notes = [note for note in vars(error).get("__notes__", []) if not str(note).startswith(_NOTE)]
    if isinstance(answers, Mapping) and answers:
        notes.append(
            f"{_NOTE}this exception's .answers holds all {len(answers):,} so far. To go on without paying "
            "again, repeat the call on the same items with answers=error.answers "
            "(at a prompt or in a notebook: answers=sys.last_value.answers)."
        )
    vars(error).update(answers=answers, __notes__=notes)
