"""`cv.cluster`: a run on a user's own costly function, which loses no answer that was paid for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.catalogue import Choice, settings_for
from cclust_viz.algorithms.events import Asked, RunTagged, asked_pairs
from cclust_viz.algorithms.oracle import Answers, CostlyTruth
from cclust_viz.algorithms.record import Settings
from cclust_viz.api import Playable
from cclust_viz.arrays import members_by_label
from cclust_viz.errors import InputError, WithoutOurFrames, quoted
from cclust_viz.graphs.graph import EdgeGraph
from cclust_viz.graphs.records import Records
from cclust_viz.runs.run import Trace
from cclust_viz.words import short

Item = TypeVar("Item")

_LONGEST_TEXT = 1000
_NOTE = "cv.cluster lost nothing: "


class Clustering(Trace, Playable, Generic[Item]):
    """A run on a user's function. It has no cost: scoring would ask about every pair."""

    def __init__(self, items: list[Item], truth: CostlyTruth, settings: Settings) -> None:
        given = len(truth.answers)
        super().__init__(truth, settings)
        # Without the function, the result can be pickled and a replay cannot call it.
        self._truth: CostlyTruth = CostlyTruth(truth.n, None, truth.answers)
        self.clusters = [[items[node] for node in members] for members in members_by_label(self.labels)]
        self._items = items
        self.calls = len(truth.answers) - given

    @cached_property
    def answers(self) -> Answers:
        """Those given and those paid for. It is a copy, so changing it does not change `events`."""
        return dict(self._truth.answers)

    def to_html(self, title: str = "") -> str:
        """The player, with the items as text and only the pairs that this run asked about."""
        from cclust_viz.export.offline import offline_html
        from cclust_viz.story.steps import check_playable
        from cclust_viz.story.telling import unscored_scene

        check_playable(EdgeGraph(len(self._items), []))
        asked = (event for event in self.iter_events() if isinstance(event, Asked))
        similar = [np.zeros((0, 2)), *(np.column_stack(asked_pairs(each))[each.answers] for each in asked)]
        records = Records([short(str(item), _LONGEST_TEXT) for item in self._items])
        known = EdgeGraph(len(self._items), np.concatenate(similar), records=records)
        return offline_html(unscored_scene(self, known, title).to_json(), title or self.settings.title)

    def __repr__(self) -> str:
        return f"<Clustering: {len(self.clusters):,} clusters, {self.queries:,} queries>"


def _is_yes_or_no(reply: object) -> bool:
    """A score such as 0.2, or the text "no", would silently count as similar."""
    return isinstance(reply, int | np.integer | np.bool_) and reply in (0, 1)


def _is_pair(key: Any, n: int) -> bool:
    if not isinstance(key, tuple) or len(key) != 2:
        return False
    return all(type(end) is int or isinstance(end, np.integer) for end in key) and 0 <= key[0] < key[1] < n


def _checked_answers(answers: object, n: int) -> Answers:
    if not isinstance(answers, Mapping):
        raise InputError(
            "answers must be a dict {(i, j): True or False}, such as an earlier result's .answers; "
            f"not this {type(answers).__name__}."
        )
    for key, reply in answers.items():
        if not _is_pair(key, n):
            raise InputError(
                f"Each key of answers must be two positions in items, (i, j) with 0 ≤ i < j < {n:,}; "
                f"not {quoted(repr(key))}."
            )
        if not _is_yes_or_no(reply):
            raise InputError(f"answers[{key}] must be True or False, not {quoted(repr(reply))}.")
    return {(int(i), int(j)): bool(reply) for (i, j), reply in answers.items()}


def _checked_settings(n: int, algorithm: Choice, options: dict[str, Any]) -> Settings:
    settings = settings_for(n, algorithm, **options)
    if settings.budget is not None:
        least = settings.algorithm.least_budget(settings, options.get("alpha") is not None)
        if settings.budget < least:
            raise InputError(
                f"A budget of {settings.budget:,} cannot pay for one round of "
                f"{settings.algorithm.title} on {n:,} items, so every item would stay alone. "
                f"The least budget that can is {least:,}."
            )
    return settings


def _check_voted(result: Clustering[Item]) -> None:
    """What one run of ACC asks is known only afterwards, so no budget could be refused for it before."""
    settings = result.settings
    if settings.algorithm.story == "votes" and RunTagged not in map(type, result.iter_events()):
        raise InputError(
            f"The budget of {settings.budget:,} ran out in the first run of ACC, so no run voted and every "
            f"item would stay alone. Lower alpha, or raise the budget to {ACC.query_bound(settings):,}."
        )


def _attach(error: BaseException, answers: object) -> None:
    """Through `vars`, since a frozen exception refuses attributes. A reused one loses its old note."""
    notes = [note for note in vars(error).get("__notes__", []) if not str(note).startswith(_NOTE)]
    if isinstance(answers, Mapping) and answers:
        notes.append(
            f"{_NOTE}this exception's .answers holds all {len(answers):,} so far. To go on without paying "
            "again, repeat the call on the same items with answers=error.answers "
            "(at a prompt or in a notebook: answers=sys.last_value.answers)."
        )
    vars(error).update(answers=answers, __notes__=notes)


def cluster(
    items: Iterable[Item],
    similar: Callable[[Item, Item], bool],
    algorithm: Choice = "kwikcluster",
    *,
    answers: Mapping[tuple[int, int], bool] | None = None,
    **options: Any,
) -> Clustering[Item]:
    """Cluster items by `similar`, calling it once at most for a pair. Takes the options of `run`.

    `answers` are known already, by positions in `items` with i < j. The result has `.answers`, and so has
    any exception that ends the call, Ctrl+C included. Passing them back gives the result of an unbroken
    run: they count against the budget as they did then, and `similar` is not called for them.

    >>> sorted(cluster(["ant", "bee", "ape"], lambda a, b: a[0] == b[0]).clusters)
    [['ant', 'ape'], ['bee']]
    """
    paid = {} if answers is None else answers
    try:
        if hasattr(items, "columns"):
            raise InputError(
                'A table would be read as its column names. Pass its rows: table.to_dict("records").'
            )
        listed = list(items)
        if not listed:
            raise InputError("There are no items to cluster.")

        def answer(u: int, v: int) -> bool:
            reply: object = similar(listed[u], listed[v])
            if not _is_yes_or_no(reply):
                raise InputError(
                    f"similar(a, b) must return True or False, not {quoted(repr(reply))} "
                    f"(for the items at positions {u} and {v})."
                )
            return bool(reply)

        paid = _checked_answers(paid, len(listed))
        settings = _checked_settings(len(listed), algorithm, options)
        with WithoutOurFrames():
            result = Clustering(listed, CostlyTruth(len(listed), answer, paid), settings)
        _check_voted(result)
        return result
    except BaseException as error:
        _attach(error, paid)
        if getattr(error, "answers", None) is paid:
            raise
        carrier = RuntimeError(f"similar(a, b) raised {type(error).__name__}, whose .answers is its own.")
        _attach(carrier, paid)
        raise carrier from error
