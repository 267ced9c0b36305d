from hypothesis import given
from hypothesis import strategies as st

from cclust_viz.words import counted, distinct_short


@given(st.lists(st.text("ab", max_size=12), unique=True))
def test_shortened_names_stay_distinct(names):
    assert len(set(distinct_short(names, 6))) == len(names)


def test_names_with_one_start_keep_their_ends():
    names = [f"Department of Computer Science, {town}" for town in ("Milan", "Rome")]
    assert [name[-5:] for name in distinct_short(names)] == ["Milan", " Rome"]


def test_queries_are_counted():
    assert [counted(count, "query") for count in (1, 2)] == ["1 query", "2 queries"]
