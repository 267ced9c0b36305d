from fractions import Fraction

import pytest

from cclust_viz.exercises.answers import EXACT, THREE_DECIMALS, Marking, Number, Slip, equals
from cclust_viz.exercises.typed import number_readings, typed_sets
from tests.exercises.typings import NUMBERS, SETS

WORDS = {"name": "", "title": "", "asks": "", "hint": "the hint", "working": []}


@pytest.mark.parametrize(("typed", "readings"), NUMBERS.items())
def test_a_number_is_read_as_people_type_it(typed, readings):
    assert number_readings(typed) == pytest.approx(readings)


@pytest.mark.parametrize(("typed", "sets"), SETS.items())
def test_sets_are_read_as_people_type_them(typed, sets):
    assert typed_sets(typed) == sets


@pytest.mark.parametrize(
    ("settings", "right", "wrong"),
    [
        ({"value": 200.0}, ["198", "202"], ["197.9", "202.1", "−200"]),
        (
            {"value": Fraction(5, 7), "rounding": THREE_DECIMALS},
            ["0.714", "0.715", "10/14"],
            ["0.713", "0.71"],
        ),
        ({"value": 12, "rounding": EXACT}, ["12", "12.0", "24/2"], ["12.001", "11"]),
        ({"value": 200.0, "also_right": [(100, "Sharper.")]}, ["200", "100"], ["150"]),
    ],
)
def test_the_stated_rounding_is_accepted_and_no_more(settings, right, wrong):
    part = Number(**WORDS, **settings)
    assert [part.check(typed).state for typed in right + wrong] == ["right"] * len(right) + ["wrong"] * len(
        wrong
    )


def test_a_wrong_number_gets_the_most_specific_hint():
    part = Number(**WORDS, value=100.0, slips=[Slip(50, "halved"), Slip(100.5, "harmless")])
    assert [part.check(typed).message for typed in ("50.2", "100.5", "70")] == [
        "halved",
        "Right.",
        "the hint",
    ]
    assert "close" in part.check("103").message
    assert [part.check(typed).state for typed in (" ", "many")] == ["unread", "unread"]


def test_a_right_answer_with_too_few_digits_or_no_percent_sign_is_not_blamed_on_a_slip():
    part = Number(**WORDS, value=0.56, is_probability=True, slips=[Slip(0.602, "a slip")])
    assert "more digits" in part.check("0.6").message
    assert part.check("0.602").message == "a slip"
    assert "add the sign %" in part.check("56").message


def test_two_slips_that_give_one_number_are_both_named():
    part = Number(**WORDS, value=26, rounding=EXACT, slips=[Slip(36, "Twice."), Slip(36, "Gone.")])
    assert part.check("36").message == "Twice. Another error gives the same number. Gone."


def test_a_wrong_marking_is_told_what_is_wrong():
    part = Marking(
        **WORDS,
        noun="triangle",
        nodes="ABCDE",
        sets=["ABC", "CDE"],
        allowed=["ABC", "ABD", "CDE"],
        stray="not {name}",
        clashes=[("ABC", "ABD")],
        clash="{name} against {other}",
        slips=[Slip(["ABCDE"], "all in one"), Slip(["CDE", "ABC"], "harmless")],
    )
    hints = {"edc dab": "Right.", "CDE ABC A": "Right.", "ABC ABC": "the hint", "ABE CDE": "not ABE"}
    hints |= {"ABD ABC": "ABC against ABD", "EDCBA": "all in one"}
    assert {typed: part.check(typed).message for typed in hints} == hints
    assert "no node Z" in part.check("ABZ").message


def test_a_calculation_says_whether_its_decimal_is_exact():
    values = [12, Fraction(3, 8), Fraction(1, 3), 41.5678, 12_345.6]
    assert [*map(equals, values)] == ["= 12", "= 3/8 = 0.375", "= 1/3 ≈ 0.3333", "≈ 41.57", "≈ 12,346"]
