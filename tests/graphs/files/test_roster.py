import io
import re
import unicodedata

import openpyxl
import pytest

import cclust_viz as cv
from cclust_viz.graphs.files.options import Options, Question
from cclust_viz.graphs.files.roster import read_roster

NAMES = ["Ann Lee", "Jörg Müller", "Zoë O'Neil"]


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["Algorithms"], [], [None, "Name", "Grade"], *([None, name, 1.3] for name in NAMES)]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(NAMES).encode(),
        "\r\n".join(["NAME", "", *NAMES, ""]).encode("utf-16"),
        "\n".join(["Class list 2027", "Student name", *NAMES]).encode("utf-8-sig"),
        "\n".join(
            [
                "Course;;",
                "No.;First name;Last name",
                *(f"{i};{n.replace(' ', ';')}" for i, n in enumerate(NAMES)),
                ";;",
            ]
        ).encode(),
        "\n".join(["Course name,Student", *(f'Algorithms,"{name}"' for name in NAMES), "Total,3"]).encode(),
        "\n".join(["Surname\tGiven name", *("\t".join(name.split()[::-1]) for name in NAMES)]).encode(),
        "\n".join(["Name", *(name.replace(" ", ", ") for name in NAMES)]).encode(),
        workbook(),
    ],
)
def test_a_roster_is_read_as_a_spreadsheet_saves_it(content):
    assert read_roster(content, Options())[0] == NAMES


def test_namesakes_need_an_id_and_unknown_columns_are_asked_about():
    with pytest.raises(cv.InputError, match="“Al” is listed twice"):
        read_roster(b"name\nAl\nal", Options())
    assert read_roster(b"Student ID,Name\n7,Al\n8,Al", Options())[0] == ["Al 7", "Al 8"]
    content = b"Kto,Ocena\nAl,5\nBo,4"
    with pytest.raises(cv.InputError, match="Which hold the names") as raised:
        read_roster(content, Options())
    readings = [read_roster(content, Options(**choice))[0] for choice in raised.value.choices.values()]
    assert readings == [["Kto", "Al", "Bo"], ["Al", "Bo"]]


def test_a_course_systems_export_gives_only_students_each_with_the_id_they_have():
    canvas = b'Student,ID,HW 1\n,,Manual\n  Points Possible,,10\n"Lee, Ann",101,\n"Student, Test",999,'
    assert read_roster(canvas, Options())[0] == ["Lee, Ann 101"]
    moodle = b"First name,Surname,ID number,Email address\nAl,Wu,,a@x.edu\nAl,Wu,,b@x.edu\nBo,Li,7,c@x.edu"
    assert read_roster(moodle, Options())[0] == ["Al Wu a@x.edu", "Al Wu b@x.edu", "Bo Li 7"]
    said = read_roster(moodle.rpartition(b"\n")[0], Options())[1]
    assert said.endswith("from “First name”, “Surname” and “Email address”")


@pytest.mark.parametrize(
    ("roster", "students"),
    [
        ("Name,ID\nAl Wu,1\n,2", ["Al Wu 1", "2"]),
        ("handle,name\nawu,Al Wu\nbli,", ["Al Wu", "bli"]),
        ("No.,Name\n1,Al Wu\n2,\n3,", ["Al Wu"]),
        ("Nom de famille,Prénom\nRoux,Léa", ["Léa Roux"]),
        ("Familienname;Vorname\nBerg;Eva", ["Eva Berg"]),
        ("Nombre,Primer apellido,Segundo apellido\nAna,Gil,Paz", ["Ana Gil Paz"]),
        (
            "Nr,Name,Kennung\n1,Jan Ott,x7\n2,Jan Ott,y8\n3,Eva Berg,z9",
            ["Jan Ott x7", "Jan Ott y8", "Eva Berg"],
        ),
        ("Students:,2\nName,Grade\nAl Wu,1\nBo Li,2", ["Al Wu", "Bo Li"]),
        ("Name,Algorithms\nSurname,First name\nWu,Al", ["Al Wu"]),
        ("Students\nName\nAl Wu", ["Al Wu"]),
        ("Students\nName,Group\nAl Wu,red", ["Al Wu"]),
        ("Name,ID\nAl Wu,1\nName,ID\nBo Li,2", ["Al Wu 1", "Bo Li 2"]),
        ("Name,ID\nAl Wu,1.020E+02", ["Al Wu 102"]),
        ("Name,Grade\nAl Wu,A\nBo,Given", ["Al Wu", "Bo"]),
        ("Name;ID\nAl Wu;1001.0\nBo Li;1002,0\nCy Na;NA", ["Al Wu 1001", "Bo Li 1002", "Cy Na"]),
        (unicodedata.normalize("NFD", "Prénom,Nom\nZoë\u200b,Muñoz"), ["Zoë Muñoz"]),
    ],
)
def test_every_student_gets_one_sheet_under_their_whole_name(roster, students):
    assert read_roster(roster.encode(), Options())[0] == students


def test_each_filled_row_without_a_sheet_is_named():
    said = read_roster(b"Course:,Logic\nName,Grade\nAl Wu,1\n,3\nTotal,4", Options())[1]
    assert said.splitlines()[1:] == [
        "Line 1 gets no sheet: “Course:,Logic”",
        "Line 4 gets no sheet: “3”",
        "Line 5 gets no sheet: “Total,4”",
    ]


@pytest.mark.parametrize("header", ["First name,Kin,ID", "Name,Kin,ID", "Etternamn,Surname,ID"])
def test_a_name_that_may_go_on_in_an_unknown_column_is_asked_about(header):
    content = f"{header}\nAl,Wu,1\nBo,Li,2".encode()
    with pytest.raises(Question, match="only a part of each name") as raised:
        read_roster(content, Options())
    both, one = (read_roster(content, Options(**choice))[0] for choice in raised.value.choices.values())
    assert both == ["Al Wu 1", "Bo Li 2"]
    assert one in (["Al 1", "Bo 2"], ["Wu 1", "Li 2"])


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        ("No.,Name,ID\n1,Al Wu,7\n2,Al Wu,7", "twice, in line 2 and line 3"),
        ("Name,Room\nAl Wu,1\nAl Wu,2\nBo Li,2", "listed twice"),
        ("Name,ID\nAl Wu,1.23457E+11", "shortened an id"),
    ],
)
def test_a_roster_that_would_give_a_wrong_sheet_is_refused(roster, said):
    with pytest.raises(cv.InputError, match=re.escape(said)):
        read_roster(roster.encode(), Options())
