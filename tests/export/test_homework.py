import csv
import hashlib
import io
import json
import re
import unicodedata
from itertools import combinations

import openpyxl
import pytest

import cclust_viz as cv
from cclust_viz.cli import main
from cclust_viz.export.homework import homework_files, instance_for
from cclust_viz.graphs.files.options import Options, Question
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


def test_each_run_has_two_clusters_and_a_costly_miss_and_costs_5_to_8():
    runs = [instance_for(f"Student {number}", 0).run for number in range(30)]
    assert {sum(len(cluster) > 1 for cluster in run.clusters) for run in runs} == {2}
    assert min(run.blame["missed sample"] for run in runs) == 1
    assert {run.cost for run in runs} == {5, 6, 7, 8}


def test_each_sheet_points_at_the_picture_of_its_own_graph():
    sheets = files(NAMES)["sheets.html"].decode()
    scenes = json.loads(re.search(r'id="scene".*?>(.*?)</script>', sheets)[1])
    numbers = re.findall(r'<div data-scene="(\w+)"', sheets)
    drawn = [scenes[int(number)]["graphKey"] for number in numbers]
    assert drawn == [instance_for(name, 0).run.graph.fingerprint for name in NAMES]


def test_the_progress_counts_former_students_too():
    shares = []
    homework_files(NAMES, 0, shares.append, former=["Al Newman"])
    assert shares == [0.25, 0.5, 0.75, 1]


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


def test_a_given_seed_gives_the_sheets_that_it_always_gave():
    pairs = [key["similar_pairs"] for key in keys(files(NAMES, 4711))]
    assert hashlib.sha256(repr(pairs).encode()).hexdigest()[:12] == "f543c8c4f163"


@pytest.fixture
def homework(tmp_path):
    """Runs the command on some students, and returns the files of its folder."""

    def run(students, *options, out="out"):
        (tmp_path / "class.csv").write_text("\n".join(students), encoding="utf-8")
        main(["homework", str(tmp_path / "class.csv"), "--out", str(tmp_path / out), *options])
        return {path.name: path.read_bytes() for path in (tmp_path / out).iterdir()}

    return run


def test_the_default_seed_is_a_secret_that_only_the_keys_hold_and_a_rerun_reuses(homework):
    made = homework(NAMES)
    seed = keys(made)[0]["seed"]
    assert seed != keys(homework(NAMES, out="other"))[0]["seed"]
    assert [seed.encode() in made[name] for name in ("sheets.html", "keys.html")] == [False, True]
    assert homework(NAMES) == made == homework(NAMES, "--seed", seed, out="copy")


@pytest.mark.parametrize("lost", ["keys.csv", "keys.html"])
def test_either_key_file_is_enough_for_a_rerun(homework, tmp_path, lost):
    students = ["=Al", "<Bo> & Cy", *NAMES]
    made = homework(students)
    (tmp_path / "out" / lost).unlink()
    assert homework(students) == made


def test_a_student_who_leaves_keeps_a_key_and_a_newcomer_gets_one(homework, capsys):
    before = keys(homework(NAMES))
    made = homework([*NAMES[1:], "Al Newman"])
    assert [key for key in before if key not in keys(made)] == []
    assert [name in made["sheets.html"] for name in (b"Ann Lee", b"Al Newman")] == [False, True]
    assert "kept in the keys: “Ann Lee”" in capsys.readouterr().out


def without_seed(folder):
    """Makes the keys as they were before they held their seed."""
    table = (folder / "keys.csv").read_bytes()
    (folder / "keys.csv").write_bytes(re.sub(rb',("seed"|\d+)\r\n', b"\r\n", table))
    (folder / "keys.html").write_bytes((folder / "keys.html").read_bytes().replace(b"data-seed", b"title"))


def with_marks(folder):
    (folder / "keys.csv").write_bytes((folder / "keys.csv").read_bytes().replace(b"\r\n", b",9\r\n"))


@pytest.mark.parametrize(
    ("change", "students", "options", "said"),
    [
        (None, NAMES, ["--seed=8"], "leave out --seed"),
        (None, ["Al Newman"], [], "keys of other students"),
        (without_seed, NAMES, [], "same --seed as before"),
        (without_seed, NAMES, ["--seed=8"], "same --seed as before"),
        (with_marks, NAMES, [], "edited since"),
        (lambda folder: (folder / "keys.html").write_text("mine"), NAMES, [], "did not write"),
        (lambda folder: [path.unlink() for path in folder.glob("keys.*")], NAMES, [], "without its keys"),
    ],
)
def test_keys_are_never_replaced_by_different_ones(
    homework, tmp_path, capsys, change, students, options, said
):
    homework(NAMES, "--seed=7")
    if change:
        change(tmp_path / "out")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    with pytest.raises(SystemExit):
        homework(students, *options)
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_keys_without_a_written_seed_are_continued_with_the_right_one(homework, tmp_path):
    made = homework(NAMES, "--seed=0")
    without_seed(tmp_path / "out")
    assert homework(NAMES, "--seed=0") == made
