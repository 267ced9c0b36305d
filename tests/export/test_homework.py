import csv
import io
import json
import re
from itertools import combinations

import openpyxl
import pytest

import cclust_viz as cv
from cclust_viz.cli import main
from cclust_viz.export.homework import homework_files, instance_for
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.roster import read_roster

NAMES = ["Ann Lee", "Jörg Müller", "Zoë O'Neil"]


def files(students, seed=0):
    return homework_files(students, seed, lambda _: None)


def keys(made):
    return list(csv.DictReader(io.StringIO(made["keys.csv"].decode("utf-8-sig"))))


def test_every_key_is_right_and_every_instance_is_new_and_of_like_difficulty():
    made = files([f"Student {number}" for number in range(80)])
    assert sum(map(len, made.values())) < 5e6
    assert len({key["similar_pairs"] for key in keys(made)}) == 80
    for key in keys(made):
        pairs, instance = key["similar_pairs"].split(), instance_for(key["student"], 0)
        graph = instance.run.graph
        best, traced = (
            [re.findall(r"\w", c) for c in key[name].split("} ")] for name in ("optimal_clusters", "clusters")
        )
        sides = [["".join(side) for side in combinations(t, 2)] for t in key["bad_triangles"].split(", ")]
        assert [sum(side in pairs for side in triangle) for triangle in sides] == [2, 2, 2]
        assert len({side for triangle in sides for side in triangle}) == 9
        assert (len(pairs), cv.cost(graph, best), cv.cost(graph, traced)) == (
            13,
            int(key["opt"]),
            int(key["cost"]),
        )
        pivot = graph.nodes[instance.run.events[0].pivot]
        samples = [*combinations([v for v in graph.nodes if v != pivot], 3)]
        misses = [not any("".join(sorted(pivot + v)) in pairs for v in sample) for sample in samples]
        assert float(key["miss_chance"]) == pytest.approx(sum(misses) / len(samples), abs=1e-4)


def test_a_student_keeps_their_sheet_when_others_come_and_gets_another_with_another_seed():
    before, after = keys(files(NAMES)), keys(files(["Al Newman", *reversed(NAMES)]))
    assert before == after[:0:-1]
    assert before != keys(files(NAMES, 1))


def test_the_sheets_hold_no_answer_and_names_stay_text():
    made = files(["<i>Al</i>", "=1+1"])
    sheets = made["sheets.html"].decode()
    assert set(re.findall(r'<td class="(?:leaves|questions|mistakes)">(.*?)</td>', sheets)) == {""}
    for scene in json.loads(re.search(r'id="scene".*?>(.*?)</script>', sheets)[1]):
        (lane,) = scene["lanes"]
        assert (lane["groupings"], len(lane["steps"]), lane["steps"][0]["pairs"]) == ([[0] * 10], 1, {})
        assert "order" not in scene
    assert "<i>Al" not in sheets + made["keys.html"].decode()
    assert keys(made)[1]["student"] == "'=1+1"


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
        ).encode("cp1252"),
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


def test_the_command_writes_three_files_and_never_over_its_roster(tmp_path):
    (tmp_path / "keys.csv").write_text("Al\nBo\n")
    main(["homework", str(tmp_path / "keys.csv"), "--out", str(tmp_path / "a" / "b")])
    assert sorted(path.name for path in (tmp_path / "a" / "b").iterdir()) == [
        "keys.csv",
        "keys.html",
        "sheets.html",
    ]
    with pytest.raises(SystemExit):
        main(["homework", str(tmp_path / "keys.csv"), "--out", str(tmp_path)])
    assert (tmp_path / "keys.csv").read_text() == "Al\nBo\n"
