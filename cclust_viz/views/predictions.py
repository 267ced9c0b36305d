"""What predict mode asks before an outcome, with the exact odds."""

from cclust_viz.analysis.bounds import empty_probe_chance, miss_chance
from cclust_viz.arrays import pair_count
from cclust_viz.views.scene import Question
from cclust_viz.views.words import amount, counted, percent

_STOP_OPTIONS = ["It stops", "It goes on"]


def will_sample_hit(name: str, asked: int, others: int, neighbours: int, hit: bool) -> Question:
    chance = percent(1 - miss_chance(others, neighbours, asked))
    return Question(
        f"Pivot {name} will ask {asked:,} of the {counted(others, 'other')}. Will it find a similar one?",
        ["Yes, it hits", "No"],
        int(not hit),
        f"With {neighbours:,} of the {others:,} similar, the chance of a hit was {chance}.",
    )


def who_joins(name: str, joined: list[str], misreadings: list[list[str]]) -> Question | None:
    """`misreadings` are the sets of nodes that a student might wrongly expect."""

    def worded(names: list[str]) -> str:
        if len(names) > 6:
            return f"{len(names):,} nodes: {{{', '.join(names[:3])}, …}}"
        return f"{{{', '.join(names)}}}" if names else "Nobody"

    wrong = [option for option in dict.fromkeys(map(worded, misreadings)) if option != worded(joined)][:2]
    if not wrong:
        return None
    options = sorted([worded(joined), *wrong], key=lambda option: (len(option), option))
    return Question(
        f"Who joins pivot {name} in its cluster?",
        options,
        options.index(worded(joined)),
        "No chance is involved: every node left that is similar to the pivot joins, and no other.",
    )


def _will_access_stop(residual_size: int, stops: bool, odds: str) -> Question:
    prompt = f"{residual_size:,} nodes are left. Will ACCESS stop now?"
    return Question(prompt, _STOP_OPTIONS, int(not stops), odds)


def will_probe_stop(residual_size: int, edges: int, allowed: int, stops: bool) -> Question:
    chance = percent(empty_probe_chance(residual_size, edges, allowed))
    return _will_access_stop(residual_size, stops, f"The chance that it would stop was {chance}.")


def will_size_test_stop(residual_size: int, tolerated: float) -> Question:
    pairs = counted(pair_count(residual_size), "pair")
    return _will_access_stop(
        residual_size, True, f"It was certain, with {pairs} and 2T = {amount(2 * tolerated)}."
    )
