"""Reading a lecture's file."""

from dataclasses import replace

import pytest

from cclust_viz.errors import InputError
from cclust_viz.topics.lectures.catalogue import lecture_list, own_lecture_files, with_shipped
from cclust_viz.topics.lectures.lecture import MOST_BYTES, read_lecture, step_ranges

LINK = "http://localhost:8501/step?graph=karate&seed=7"
CLEAN = f"""# Größe

> For the list.

Private, before the stops.

## A slide (2 minutes)

> First line.

Private, right below a quotation.

## A run

{LINK}
Steps: 2-4, 9

Private, with [a link](https://example.org/paper) in a sentence.
Step through it slowly.
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "mine.md").write_bytes(text.encode(encoding))
        return read_lecture(tmp_path / "mine.md")

    return read


def test_the_class_sees_only_headings_links_and_quotations(read):
    lecture = read(CLEAN)
    slide, run = lecture.stops
    assert (lecture.title, lecture.summary, lecture.minutes) == ("Größe", "<p>For the list.</p>\n", 2)
    assert (slide.title, slide.slide, slide.link) == ("A slide", "<p>First line.</p>\n", "")
    assert (run.link, run.line, run.steps, run.slide) == (LINK, 15, "2-4, 9", "")
    assert "right below a quotation" in slide.notes
    assert "Step through it slowly" in run.notes
    assert "Private" not in lecture_list({"mine": lecture}, "lectures")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "  \n"),
        ("## ", "##"),
        ("(2 minutes)", "(2 Min) ##"),
        ("(2 minutes)", "(2,0 minutes)"),
        (LINK, f"<{LINK}>"),
        (LINK, f"[The run]({LINK})"),
        (LINK, f"- Link: `{LINK}`"),
        (LINK, f"    {LINK}"),
        ("Steps: 2-4, 9", "steps 2–4, 9"),
        ("Steps: 2-4, 9", "steps 2 to 4 and 9"),
        ("Steps: 2-4, 9", "* **STEPS:** 2 to 4 and 9."),
    ],
)
def test_a_file_as_people_type_it_is_read_alike(read, old, new):
    def meaning(lecture):
        stops = [
            replace(stop, notes="", steps=stop.steps and step_ranges(stop.steps)) for stop in lecture.stops
        ]
        return lecture.title, stops

    assert meaning(read(CLEAN.replace(old, new))) == meaning(read(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read_alike(read, encoding):
    assert read(CLEAN, encoding) == read(CLEAN)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Just words", "has 0 stops"),
        ("## a\n" * 201, "has 201 stops"),
        ("x" * (MOST_BYTES + 1), "too large"),
        (f"{LINK}\n## a", "line 1: This link needs a ## heading"),
        (f"## a\n{LINK}\n### b\n{LINK}", "line 4: This second link"),
        (f"## a\n{LINK}\n> b", "line 2: A stop shows a link or quoted text"),
        ("## a\n> A line that\ngoes on", "line 3: Start this line with >"),
        ("## a\n> $\\unknown$", "line 2: .* cannot be typeset"),
        (f"## a\nOpen {LINK} now", "line 2: To show this link"),
        ("## a\n\nSteps: 3", "line 3: These steps have no link"),
        (f"## a\n{LINK}\nSteps: 4-2", "line 3: The steps “4-2” run backwards"),
        (f"## a\n{LINK}\nSteps: some\n## b\nSteps: 1", "line 3: Write the steps like .*\n.*line 5"),
        ("## a\n\n> $x^$", "line 3: .* cannot be typeset"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_reported_with_its_line(read, text, said):
    with pytest.raises(InputError, match=f"mine.md.*{said}"):
        read(text)


def test_a_lecturers_text_stays_text(read):
    markup = "<img src=x onerror=alert(1)> ![a](http://example.org/a.png) [b](javascript:alert(1))"
    lecture = read(f"# {markup}\n> {markup}\n## {markup}\n> {markup}, $5 or $6, and $x < 1$\n\n{markup}")
    (stop,) = lecture.stops
    for html in (stop.slide, stop.notes, lecture_list({'"><img': lecture}, "lectures")):
        assert "<img" not in html
        assert 'href="javascript' not in html
    assert "$5 or $6" in stop.slide
    assert stop.slide.count("<math") == 1


@pytest.mark.parametrize("formula", [r"\text{<img src='x' onerror='f()'/>}", r"\href{javascript:f()}{x}"])
def test_a_formula_cannot_hold_markup(read, formula):
    with pytest.raises(InputError, match="cannot be typeset"):
        read(f"## a\n> ${formula}$")


def test_own_lectures_come_first_under_their_file_names(tmp_path):
    own = own_lecture_files([str(tmp_path / name) for name in ("mine.md", "2.md", "mine.md")])
    assert list(with_shipped(own)) == ["mine", "2", "1", "3", "4"]
    assert with_shipped(own)["2"] == tmp_path / "2.md"
    with pytest.raises(InputError, match="Two lectures are called “mine”"):
        own_lecture_files(["a/mine.md", "b/mine.md"])
