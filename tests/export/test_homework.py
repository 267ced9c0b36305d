"""The files of homework, and what a second run into their folder does."""

import csv
import html
import io
import json
import re
from itertools import combinations

import pytest

from cclust_viz.cli import main
from cclust_viz.exercises.catalogue import KINDS, for_student
from cclust_viz.export.homework import student_file
from cclust_viz.export.homework_folder import write_homework
from cclust_viz.export.homework_pages import with_checksum
from tests.exercises import brute_force

NAMES = ["Ann Lee", "Jörg Müller", "Zoë O'Neil"]
ALL_KINDS = ["--exercises", *KINDS]
FIRST_COLUMNS = (
    "student,clusters,queries,cost,miss_chance,opt,optimal_clusters,bad_triangles,similar_pairs,seed"
)
# These are the starts of the three files that the release with one fixed exercise wrote for --seed 7.
EARLIER_RELEASE = {
    "sheets.html": '<section class="homework"><h1>Homework: <bdi>Ann Lee</bdi></h1>\n<h2>1. Trace ACC',
    "keys.html": '<p data-seed="7">These keys were made with</p><article><h1>Key: <bdi>Ann Lee</bdi></h1>',
    "keys.csv": f"{FIRST_COLUMNS}\r\nAnn Lee,{{A}},17,6,0.4167,3,{{A}},ABC,AB AC,7\r\n",
}


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def homework(tmp_path):
    """Runs the command on some students, and returns the files of its folder."""

    def run(students, *options, out="out"):
        (tmp_path / "class.csv").write_text("\n".join(students), encoding="utf-8")
        main(["homework", str(tmp_path / "class.csv"), "--out", str(tmp_path / out), *options])
        return files_in(tmp_path / out)

    return run


def keys(made):
    return list(csv.DictReader(io.StringIO(made["keys.csv"].decode("utf-8-sig"))))


def articles(page):
    """The HTML of each question or key, by its student and kind."""
    found = re.findall(r'(?s)<article data-student="(.*?)" data-kind="(\w+)"(.*?)</article>', page.decode())
    return {(html.unescape(name), kind): re.sub(r'scene="\d+"', "", text) for name, kind, text in found}


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def scenes(page):
    return json.loads(re.search(r'id="scene".*?>(.*?)</script>', page.decode())[1])


def test_the_default_keeps_its_exercises_and_the_first_columns_of_the_keys(homework):
    made = homework(NAMES, "--seed=7")
    assert sorted(made) == sorted(["keys.csv", "keys.html", "sheets.html", *map(student_file, NAMES)])
    assert [*articles(made["sheets.html"])] == [
        (name, kind) for name in NAMES for kind in ("trace", "miss", "opt")
    ]
    for row in keys(made):
        assert ",".join(row).startswith(FIRST_COLUMNS)
        edges = {*map(frozenset, row["similar_pairs"].split())}
        sheet = brute_force.Sheet("", sorted({*"".join(row["similar_pairs"].split())}), edges, [])
        optima, opt, packings = brute_force.opt(sheet)
        assert [re.sub("[{, ]", "", row["optimal_clusters"]).split("}")[:-1]] == optima
        assert int(row["opt"]) == opt
        assert row["bad_triangles"].split(", ") in packings
        traced = sheet._replace(edges={*map(frozenset, row["trace_similar_pairs"].split())})
        assert traced.cost(re.sub("[{, ]", "", row["clusters"]).split("}")) == int(row["cost"])


def test_the_key_has_every_answer_with_its_working_and_all_bad_triangles(homework):
    made = homework(NAMES[:1], "--seed=7", *ALL_KINDS)
    (row,) = keys(made)
    for (name, kind), key in articles(made["keys.html"]).items():
        exercise = for_student(kind, name, 7)
        for part in exercise.parts.values():
            assert f": {part.answer}." in plain(key)
            assert part.check(row[part.name]).state == "right"
        assert sum(map(int, re.findall(r"<td>(\d)</td></tr>", key))) == 10
    listed = re.search(r"all the bad triangles: (.*?)\.", plain(made["keys.html"].decode()))[1]
    assert listed.split(", ") == brute_force.sheet_of(for_student("opt", NAMES[0], 7)).bad_triangles()


def test_a_students_file_holds_their_own_sheet_and_no_answer_or_seed(homework):
    made = homework(NAMES, *ALL_KINDS)
    seed = keys(made)[0]["seed"]
    assert [name for name, content in made.items() if seed.encode() in content and "keys" not in name] == []
    on_all_sheets = articles(made["sheets.html"])
    for row in keys(made):
        page = made[row["file"]]
        assert len(page) < 200_000
        assert articles(page) == {
            key: text for key, text in on_all_sheets.items() if key[0] == row["student"]
        }
        exercises = [for_student(kind, row["student"], int(seed)) for kind in KINDS]
        text = plain("".join(articles(page).values()))
        working = [
            (each, line.says) for each in exercises for part in each.parts.values() for line in part.working
        ]
        assert [says for each, says in working if plain(each.html(says)) in text] == []
        assert page.count(b"<td></td><td></td><td></td></tr>") == 5
        graphs = [each.picture.graph for each in exercises if each.picture]
        assert [scene["graphKey"] for scene in scenes(page)] == [graph.fingerprint for graph in graphs]
        for scene in scenes(page):
            (lane,) = scene["lanes"]
            assert ({*lane["groupings"][0]}, len(lane["steps"]), lane["steps"][0]["pairs"]) == ({0}, 1, {})
    in_own_files = [scene for row in keys(made) for scene in scenes(made[row["file"]])]
    assert scenes(made["sheets.html"]) == in_own_files


def test_names_stay_text_in_pages_spreadsheets_and_file_names(homework, tmp_path):
    names = ['<i>Al</i> "x"', "=1+1", "../../up", "a/b", "a:b", "CON", "...", "王" * 120, "$x$ @1"]
    write_homework(tmp_path / "out", names, [], 7, lambda _: None)
    made = files_in(tmp_path / "out")
    assert len(made) == len(files_in(tmp_path)) == 3 + len(names)
    for row in keys(made):
        assert re.fullmatch(r"students/[^\W_][\w-]*-[0-9a-f]{8}\.html", row["file"])
    assert not any(b"<i>Al" in content for name, content in made.items() if name.endswith(".html"))
    assert keys(made)[1]["student"] == "'=1+1"
    write_homework(tmp_path / "out", names, [], None, lambda _: None)
    assert files_in(tmp_path / "out") == made


def test_the_command_never_writes_over_its_roster_and_names_an_unknown_exercise(homework, tmp_path, capsys):
    (tmp_path / "keys.csv").write_text("Al\nBo\n")
    with pytest.raises(SystemExit):
        main(["homework", str(tmp_path / "keys.csv"), "--out", str(tmp_path)])
    assert (tmp_path / "keys.csv").read_text() == "Al\nBo\n"
    with pytest.raises(SystemExit):
        homework(NAMES, "--exercises", "trace", "tarce")
    assert f"one of {', '.join(KINDS)}; not “tarce”" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_help_names_every_kind(capsys):
    with pytest.raises(SystemExit):
        main(["homework", "--help"])
    assert KINDS.keys() <= {*re.findall(r"\w+", capsys.readouterr().out)}


def test_adding_a_student_or_an_exercise_changes_no_other_question(homework):
    before = homework(NAMES, "--exercises", "opt", "stop")
    after = homework(["Al Newman", *reversed(NAMES)], *ALL_KINDS)
    for name in ("sheets.html", "keys.html", student_file(NAMES[0])):
        assert articles(before[name]).items() < articles(after[name]).items()
    assert len(articles(after["sheets.html"])) == 4 * 8


def test_the_default_seed_is_new_each_time_and_a_rerun_keeps_the_seed_and_the_exercises(homework):
    made = homework(NAMES, "--exercises", "twins", "--exercises", "MISS", "miss")
    assert (
        homework(NAMES)
        == made
        == homework(NAMES, "--seed", keys(made)[0]["seed"], "--exercises", "miss", "twins", out="copy")
    )
    assert keys(made)[0]["seed"] != keys(homework(NAMES, out="other"))[0]["seed"]


@pytest.mark.parametrize("lost", [*combinations(["keys.csv", "keys.html"], 1), ("keys.csv", "keys.html")])
def test_either_file_of_keys_or_else_the_seed_is_enough_for_a_rerun(homework, tmp_path, lost):
    made = homework(["=Al", "<Bo> & Cy"], "--seed=7", "--exercises", "opt", "budget")
    for name in lost:
        (tmp_path / "out" / name).unlink()
    assert homework(["=Al", "<Bo> & Cy"], *["--seed=7"] * (len(lost) == 2)) == made


def test_a_student_or_an_exercise_that_leaves_keeps_its_keys(homework, capsys):
    before = homework(NAMES)
    after = homework([*NAMES[1:], "Al Newman"], "--exercises", "miss", "stop")
    assert articles(before["keys.html"]).items() < articles(after["keys.html"]).items()
    rows = {row["student"]: row for row in keys(after)}
    for old in keys(before):
        assert old.items() - rows[old["student"]].items() <= {("exercises", "trace miss opt")}
    # Nobody gets a key for an exercise that was never on their sheet.
    assert (rows["Ann Lee"]["exercises"], rows["Ann Lee"]["stop_probes"]) == ("trace miss opt", "")
    assert (rows["Al Newman"]["exercises"], rows["Al Newman"]["opt"]) == ("miss stop", "")
    assert {*articles(after["sheets.html"])} == {
        (name, kind) for name in [*NAMES[1:], "Al Newman"] for kind in ("miss", "stop")
    }
    said = capsys.readouterr().out
    assert all(words in said for words in ("roster: “Al Newman”", "keys: “Ann Lee”", "keys: trace and opt"))
    assert "hand the sheets out again: stop." in said
    assert homework([*NAMES[1:], "Al Newman"]) == after


def without(*patterns):
    return lambda folder: [path.unlink() for pattern in patterns for path in folder.glob(pattern)]


def edited(name, old, new):
    return lambda folder: (folder / name).write_bytes(re.sub(old, new, (folder / name).read_bytes()))


def with_other_questions(folder):
    page = (folder / "keys.html").read_text(encoding="utf-8").replace('question="', 'question="0')
    (folder / "keys.html").write_text(with_checksum(page), encoding="utf-8")


def earlier_release(*names):
    def replace_files(folder):
        without("*.*", "students/*")(folder)
        for name in names:
            (folder / name).write_text(EARLIER_RELEASE[name])

    return replace_files


@pytest.mark.parametrize(
    ("change", "students", "options", "said"),
    [
        (None, NAMES, ["--seed=8"], "leave out --seed"),
        (None, ["Al Newman"], [], "homework of other students"),
        (edited("keys.csv", b"\r\n", b",9\r\n"), NAMES, [], "edited since"),
        (edited("keys.html", b"(?s).+", b"mine"), NAMES, [], "did not write"),
        (edited(student_file(NAMES[0]), b"(?s).+", b"mine"), NAMES, [], "did not write"),
        (edited("sheets.html", b"<h1>", b"<h1>Due on Monday. "), NAMES, [], "edited since"),
        (edited(student_file(NAMES[0]), rb"\Z", b"Due on Monday."), NAMES, [], "edited since"),
        (with_other_questions, NAMES, [], "another release"),
        (without("keys.*"), NAMES, [], "without the keys"),
        (without("keys.*"), NAMES, ["--seed=8"], "this seed does not give"),
        (without("*.*"), NAMES, [], "without the keys"),
        (without("*.*"), NAMES, ["--seed=8"], "this seed does not give"),
        (earlier_release(*EARLIER_RELEASE), NAMES, [], "another release"),
        *((earlier_release(name), NAMES, ["--seed=7"], "another release") for name in EARLIER_RELEASE),
    ],
)
def test_nothing_is_written_if_a_key_or_a_sheet_would_change(
    homework, tmp_path, capsys, change, students, options, said
):
    homework(NAMES, "--seed=7", "--exercises", "opt")
    if change:
        change(tmp_path / "out")
    before = files_in(tmp_path / "out")
    with pytest.raises(SystemExit):
        homework(students, *options)
    assert said in capsys.readouterr().err
    assert files_in(tmp_path / "out") == before


def test_the_line_ends_of_windows_are_no_edit(homework, tmp_path):
    made = homework(NAMES, "--exercises", "stop")
    edited("sheets.html", b"\n", b"\r\n")(tmp_path / "out")
    assert homework(NAMES) == made


def test_the_progress_rises_to_the_end(tmp_path):
    shares = []
    write_homework(tmp_path, NAMES, ["stop"], 7, shares.append)
    assert shares == sorted(shares)
    assert (len(shares), shares[-1]) == (6, 1)
