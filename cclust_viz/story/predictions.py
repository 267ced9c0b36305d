"""What predict mode asks before an outcome, with the exact odds."""

import numpy as np

from cclust_viz.arrays import pair_count
from cclust_viz.story.odds import empty_probe_chance, miss_chance
from cclust_viz.story.scene import Question
from cclust_viz.words import amount, counted, percent

_STOP_OPTIONS = ["It stops", "It goes on"]


def will_sample_hit(name: str, asked: int, others: int, neighbours: int, hit: bool) -> Question:
    chance = percent(1 - miss_chance(others, neighbours, asked))
    return Question(
        f"Pivot {name} will ask {asked:,} of the {counted(others, 'other')}. Will it find a similar one?",
        ["Yes, it hits", "No"],
        int(not hit),
        f"With {neighbours:,} of the {others:,} similar, the chance of a hit was {chance}.",
    )


def who_joins(
    name: str, joining: list[str], tempting: list[str], unrelated: list[str], random: np.random.Generator
) -> Question | None:
    """One node that joins among one or two that do not, `tempting` ones first, in a random order.

    Sets of nodes as options would be told apart by their size, which the step before has stated.
    """
    right = random.permutation(joining)[:1].tolist()
    strangers = [*random.permutation(tempting).tolist(), *random.permutation(unrelated).tolist()]
    # Shortened names may be the same.
    wrong = [stranger for stranger in dict.fromkeys(strangers) if stranger not in joining][:2]
    if not (right and wrong):
        return None
    options = random.permutation([*right, *wrong]).tolist()
    return Question(
        f"Who joins pivot {name} in its cluster? One of these does.",
        [f"node {option}" if option.isdigit() else option for option in options],  # Not a key's number.
        options.index(right[0]),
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
