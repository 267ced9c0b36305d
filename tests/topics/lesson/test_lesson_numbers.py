"""Each kind of number that the lesson computes, checked against a value that is found another way."""

import math
import re
from itertools import combinations

import pytest

from cclust_viz.topics.lesson.exhibits import EXERCISES, exercise, lookalikes, price_of_queries


def test_the_feedback_on_every_grouping_matches_a_count_over_all_pairs():
    similar = {frozenset(pair.split("–")) for pair in EXERCISES["group"]}
    animals = sorted(set().union(*similar))
    (lane,) = exercise("group").lanes
    mistakes = []
    for labels in lane.groupings:
        group_of = dict(zip(animals, labels, strict=True))
        together = {frozenset((a, b)) for a, b in combinations(animals, 2) if group_of[a] == group_of[b]}
        mistakes.append((len(similar - together), len(together - similar)))
    least = min(cut + joined for cut, joined in mistakes)
    for step, (cut, joined) in zip(lane.steps, mistakes, strict=True):
        assert f"the cost is {cut + joined}." in step.sentence
        assert step.sentence.startswith(f"{cut} similar pair") == (cut > 0)
        assert (f"{joined} dissimilar pair" in step.sentence) == (joined > 0)
        assert ("No grouping does better" in step.sentence) == (cut + joined == least)


@pytest.mark.parametrize("size", [4, 20])
def test_the_price_of_queries_follows_the_formula_for_disjoint_cliques(size):
    exhibit = price_of_queries(size)
    all_pairs, curve = exhibit.figure.data
    for n, pairs, queries in zip(curve.x, all_pairs.y, curve.y, strict=True):
        # On j cliques KwikCluster asks n − j + Σ 2ab/(a + b) queries, summed over pairs of clique sizes.
        cliques = n // size
        assert queries == n - cliques + math.comb(cliques, 2) * size
        assert pairs == math.comb(n, 2)
    most_queries = curve.y[-1]
    assert f"{most_queries / math.comb(2000, 2):.0%} of all pairs" in exhibit.headline
    assert f"At 10 seconds for each query, the work takes {most_queries / 360:,.0f} hours" in exhibit.headline


def test_the_lookalikes_share_as_many_words_as_the_lesson_says():
    texts, explanation = lookalikes()
    first, second = (set(re.findall("[a-z0-9]+", text.lower())) for text in texts)
    assert f"share {len(first & second) / len(first | second):.0%} of their words" in explanation
    assert f"1,879 citations, and so {math.comb(1879, 2):,} pairs" in explanation
