import datetime

import pytest

from cclust_viz import InputError
from tests.graphs.files.reading import outline_of, read, workbook


def test_a_list_under_a_title_with_typed_cells():
    rows = [["Survey"], [], [None, "From", "To", "Same"], [None, 1, 2.0, True], [], [None, "2", "007", False]]
    assert outline_of(workbook(rows)) == "1|2|007 / 1~2"


def test_a_matrix():
    rows = [[None, "a", "b", "c"], ["a", 1, 0.8, 0.1], ["b", 0.8, 1, None], ["c", 0.1, None, 1]]
    assert outline_of(workbook(rows)) == "a|b|c / a~b"


def test_names_are_read_as_the_sheet_shows_them():
    def pad(book):
        book.active["A1"].number_format = "000"

    assert outline_of(workbook([[7, datetime.date(2024, 3, 1)]], pad)) == "007|2024-03-01 / 007~2024-03-01"


def test_the_sheet_of_edges_is_found_and_another_can_be_chosen():
    data = workbook([["x", "y"]], lambda book: book.create_sheet("Edges").append(["a", "b"]))
    assert outline_of(data) == "a|b / a~b"
    assert "sheet “Edges” of 2" in read(data)[1]
    assert outline_of(data, sheet="Sheet") == "x|y / x~y"
    with pytest.raises(InputError, match="no sheet “Links”"):
        read(data, sheet="Links")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["a", "b", 2], ["b", "c", datetime.date(2024, 5, 1)]], "Row 2: .* “2024-05-01” is not a weight"),
        ([["a", "b"], ["b", "#N/A"]], "Row 2: cell B2 holds the error"),
        ([["a", "b"], ["b", "=A1"]], "Row 2: cell B2 holds a formula with no saved result"),
        ([], "nothing to read"),
    ],
)
def test_cells_that_a_spreadsheet_has_spoilt(rows, cause):
    with pytest.raises(InputError, match=cause):
        read(workbook(rows))


def test_a_cut_workbook():
    with pytest.raises(InputError, match="damaged"):
        read(workbook([["a", "b"]])[:-100])
