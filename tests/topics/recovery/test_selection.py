import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclust_viz.errors import InputError
from cclust_viz.topics.recovery.selection import read_selection, selection_text


@given(st.sets(st.integers(0, 19)))
def test_a_selection_survives_the_address(nodes):
    assert read_selection(selection_text(np.array(list(nodes), dtype=int)), 20).tolist() == sorted(nodes)


def test_neighbours_are_written_as_a_stretch_counted_from_one():
    assert selection_text(np.array([6, 0, 1, 2])) == "1-3,7"


@pytest.mark.parametrize("text", ["", "0", "21", "5-2", "a", "1,,2", "-1", "9" * 5000])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError, match="from 1 to 20"):
        read_selection(text, 20)
