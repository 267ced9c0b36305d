import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cclust_viz import InputError
from tests.graphs.files.reading import outline_of, read


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "name,a,b,c\na,1,.9,.1\nb,.9,1,.5\nc,.1,.5,1",
        "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0",
        "a,0,1,0\nb,1,0,1\nc,0,1,0",
        ",c,a,b\na,0,0,1\nb,1,1,0\nc,0,0,1",
        ";a;b;c\na;1;0,8;-0,2\nb;0,8;1;0,1\nc;-0,2;0,1;1",
        ",a,b,c\na,,1,0\nb,,,1\nc,,,",
        ",a,b,c\na,1\nb,0.7,1\nc,0.2,0.9,1",
        ",a,b,c\na,-,3,NA\nb,3,-,2\nc,NA,2,-",
        ",a,b,c\na,X,+,-\nb,+,X,+\nc,-,+,X",
        ",a,b,c\na,,x,\nb,x,,x\nc,,x,",
        ",a,b,c\n0,0,1,0\n1,1,0,1\n2,0,1,0",
        '"a" "b" "c"\n"1" 1 .7 0\n"2" .7 1 .6\n"3" 0 .6 1',
        ",a,b,c,All\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nAll,1,2,1,4",
        ",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0",
        ",V1,V2,V3\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "Table 1\nTaste, by panel\n\n,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0",
        "Tastes,,,,\n,,,,\n,,a,b,c\n,a,0,1,0\n,b,1,0,1\n,c,0,1,0",
        "How alike they are\na b c\n0 1 0\n1 0 1\n0 1 0",
    ],
)
def test_ways_to_write_one_named_matrix(text):
    assert outline_of(text) == "a|b|c / a~b b~c"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0 1 0\n1 0 1\n0 1 0", "1|2|3 / 1~2 2~3"),
        ("1 0,9 0,1\n0,9 1 0,6\n0,1 0,6 1", "1|2|3 / 1~2 2~3"),
        ("0 5 0\n5 0 2\n0 2 0", "1|2|3 / 1~2 2~3"),
        ("0,1,0\n0,0,1\n0,0,0", "1|2|3 / 1~2 2~3"),
        ("1\n.9,1\n.1,.6,1", "1|2|3 / 1~2 2~3"),
        (",1,0\n1,,1\n0,1,", "1|2|3 / 1~2 2~3"),
        ("My matrix\n0 1 0\n1 0 1\n0 1 0", "1|2|3 / 1~2 2~3"),
        ("3\n0 1 0\n1 0 1\n0 1 0", "1|2|3 / 1~2 2~3"),
        (",from,to\nfrom,0,1\nto,1,0", "from|to / from~to"),
        ("0 1\n1 0", "1|2 / 1~2"),
        (",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0", "0|1|2 / 0~1 1~2"),
        ("0,1,2\n0,1,0\n1,0,1\n0,1,0", "0|1|2 / 0~1 1~2"),
        ("id,7,8,9\n7,0,1,0\n8,1,0,1\n9,0,1,0", "7|8|9 / 7~8 8~9"),
        (",n,y\nn,0,1\ny,1,0", "n|y / n~y"),
        (",a\na,1", "a / "),
        (",a,b,c\na,1,0.9,\nb,0.9,1,\nc,,,", "a|b|c / a~b"),
        # Square, yet lists.
        ("5 7\n7 5", "5|7 / 5~7"),
        ("1 2\n3 1", "1|2|3 / 1~2 1~3"),
        ("0 1\n1 2", "0|1|2 / 0~1 1~2"),
        ("1 2 1\n2 3 1\n1 3 0", "1|2|3 / 1~2 2~3"),
        ("0 1 1\n0 2 0\n1 2 1", "0|1|2 / 0~1 1~2"),
        ("1 2 3\n2 3 1\n3 4 5\n1 4 -1", "1|2|3|4 / 1~2 2~3 3~4"),
        ("source,target,weight\n0,1,1\n1,2,1\n2,0,0", "0|1|2 / 0~1 1~2"),
        ("a,b\n1,2\n2,3", "1|2|3 / 1~2 2~3"),
        ("t,f\nf,y", "t|f|y / t~f f~y"),
    ],
)
def test_small_squares(text, expected):
    assert outline_of(text) == expected


def test_an_ambiguous_square_takes_a_layout():
    text = "1 2 1\n2 1 1\n1 3 1"
    with pytest.raises(InputError, match="3 × 3 matrix or a list"):
        read(text)
    assert outline_of(text, layout="list") == "1|2|3 / 1~2 1~3"
    assert read(text, 1, layout="matrix")[0].m == 3


def test_the_diagonal_does_not_choose_the_threshold():
    graph, reading = read(",a,b,c\na,9,.6,.2\nb,.1,9,.2\nc,.2,.2,9")
    assert graph.m == 1
    assert "from 0.5 up" in reading
    assert "1 asymmetric pair settled by the majority, a tie as similar, such as “a” and “b”" in reading


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",a,b,c\na,0,1,0\nb,1,0,1", "2 rows and 3 columns"),
        ("name,a,b,c\na,0,1,0\nb,1,0,1", "2 rows and 3 columns"),
        ("0 1 0 1 1\n1 0 1 0 0\n0 1 0 1 1", "3 rows and 5 columns"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1", "looks like a matrix"),
        ("1 .2 .3\n.2 1 .4", "fractions"),
        (",a,b,c\na,0,1,0\nb,1,1\nc,0,1,0", "Line 3 has 2 values"),
        (",a,b,c\na,0,1,0\nb,1,0,1,1\nc,0,1,0", "Line 3 has 4 values"),
        (",a,b,c\na,0,1,0\nb,1,0,l\nc,0,1,0", "Line 3: “l” in the column of “c”"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0", "Line 4: the row “d”"),
        (",a,b,a\na,0,1,0\nb,1,0,1\na,0,1,0", "Line 4: the row “a” has no column of its own"),
    ],
)
def test_a_faulty_matrix_is_not_taken_for_a_list(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@given(
    st.integers(3, 8),
    st.integers(0, 2**32),
    st.sampled_from(",;\t "),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
def test_any_symmetric_matrix_is_read(n, seed, separator, top, side, binary):
    upper = np.triu(np.random.default_rng(seed).random((n, n)).round(0 if binary else 2), 1)
    cells = upper + upper.T + np.eye(n) * (seed % 2)
    rows = [[f"v{i}"] * side + [f"{value:g}" for value in row] for i, row in enumerate(cells)]
    rows = [[""] * side + [f"v{i}" for i in range(n)]] * top + rows
    graph, _ = read("\n".join(map(separator.join, rows)), distance=False)
    assert graph.edges.tolist() == np.argwhere(upper >= 0.5).tolist()
    assert graph.n == n


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nTotal,1,2,1\n\nNote: n = 9",
        ",a,b,c,Total\na,0,1,0,1\nb,1,0,1,2\nc,0,1,0,1\nTotal,1,2,1,4",
    ],
)
def test_totals_and_notes_are_no_nodes(text):
    assert outline_of(text) == "a|b|c / a~b b~c"


def test_a_variable_called_total_is_a_node():
    assert outline_of(",a,b,total\na,1,0.1,0.7\nb,0.1,1,0.2\ntotal,0.7,0.2,1") == "a|b|total / a~total"
