import pytest

from cclust_viz import InputError
from cclust_viz.graphs.files.drawn import MAX_DRAWN_NODES, drawn_graph
from tests.graphs.files.reading import outline


def test_a_drawing():
    assert outline(drawn_graph(["a", "b", "c"], [[2, 0]])) == "a|b|c / a~c"


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        ([], []),
        ("ab", []),
        (["a", "a"], []),
        (["a", ""], []),
        (["a", 1], []),
        (["\ud800"], []),
        ([str(i) for i in range(MAX_DRAWN_NODES + 1)], []),
        (["a", "b"], [[0, 2]]),
        (["a", "b"], [[0, -1]]),
        (["a", "b"], [[0, 1, 1]]),
        (["a", "b"], None),
    ],
)
def test_a_faulty_message_is_refused(names, pairs):
    with pytest.raises(InputError):
        drawn_graph(names, pairs)
