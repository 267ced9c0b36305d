"""What the stops of a lecture show, and that the four lectures say what is true."""

import html
import json
import os
import re
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest
from starlette.applications import Starlette
from starlette.testclient import TestClient

from cclust_viz.cli import main
from cclust_viz.host.course.stops import screens_of
from cclust_viz.host.lectures import LectureRoute
from cclust_viz.story.scene import unpacked_text
from cclust_viz.topics.lectures.catalogue import serve, with_shipped
from cclust_viz.topics.lectures.lecture import read_lecture

pytestmark = pytest.mark.usefixtures("open_page")
LECTURES = {name: read_lecture(path) for name, path in with_shipped({}).items()}
LINKED_STOPS = [stop for lecture in LECTURES.values() for stop in lecture.stops if stop.link]


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def all_parts(parts):
    for part in parts or []:
        yield part
        yield from all_parts(part.get("parts"))


def words_on(screen):
    """Return what the class reads on a screen, at the steps that the clicker goes through."""
    parts = list(all_parts(screen.view.parts))
    if not screen.view.packed_scene:
        return plain(" ".join(part.get("html", "") for part in parts))
    scene = json.loads(unpacked_text(screen.view.packed_scene))
    steps = scene["lanes"][0]["steps"]
    if "race" in scene:
        (ending,) = (part["data"]["steps"] for part in parts if part.get("module") == "player/many-seeds")
        texts = [
            *scene["race"]["sentences"],
            scene["race"]["verdict"],
            *(step["sentence"] for step in ending),
        ]
    elif "proof" in scene:
        texts = [
            line["html"] + step["example"] for line, step in zip(scene["proof"]["steps"], steps, strict=True)
        ]
    else:
        texts = [step["sentence"] for step in steps]
    return plain(" ".join(texts[step] for step in screen.steps or range(len(texts))))


@pytest.mark.parametrize("stop", LINKED_STOPS, ids=lambda stop: stop.title)
def test_what_the_notes_quote_is_on_the_projector(stop):
    screens = screens_of(stop.link, stop.steps)
    shown = " ".join(map(words_on, screens))
    assert screens[0].is_recorded == ("/challenge" not in stop.link)
    assert [words for words in re.findall("“(.+?)”", plain(stop.notes)) if words not in shown] == []


@pytest.mark.parametrize("lecture", LECTURES.values(), ids=LECTURES)
def test_a_lecture_takes_fifty_minutes_with_an_activity_and_at_most_two_long_proofs(lecture):
    assert lecture.minutes == 50
    assert any(stop.title.startswith("Your turn") for stop in lecture.stops)
    proofs = {stop.link for stop in lecture.stops if "/why?" in stop.link and not stop.steps.isdecimal()}
    assert 1 <= len(proofs) <= 2


def notes_of(lecture, title):
    return plain(next(stop.notes for stop in LECTURES[lecture].stops if title in stop.title))


def test_the_answers_to_the_classs_exercises():
    def star_cost(order):
        return 3 if order[0] == "centre" else 2  # All leaves are joined, or two are cut off.

    costs = [star_cost(order) for order in permutations(["centre", "a", "b", "c"])]
    assert f"cost is {Fraction(sum(costs), len(costs))}." in notes_of("1", "a star")

    samples = list(combinations(range(9), 3))
    misses = {d: Fraction(sum(min(sample) >= d for sample in samples), len(samples)) for d in (1, 2, 3)}
    assert "probabilities are {}, {} and {}.".format(*misses.values()) in notes_of("2", "loses the most")
    losses = [d * miss for d, miss in misses.items()]
    assert "losses are {}, {} and {}.".format(*losses) in notes_of("2", "loses the most")

    pairs = len(list(combinations(range(80), 2)))
    probes = -(-pairs // (100**2 // 10))
    for answer in (f"{pairs:,} pairs", f"{probes} probes", f"{0.9**probes:.0%}"):
        assert answer in notes_of("3", "will it stop")

    for runs in (3, 5):
        votes = list(product([1, 1, 1, 1, 0], repeat=runs))
        assert f"{sum(2 * sum(each) <= runs for each in votes) / len(votes):.3f}" in notes_of(
            "4", "many votes"
        )


def test_a_stop_goes_from_its_links_step_to_the_end_unless_it_lists_steps():
    link = "/step?graph=planted&algorithm=kwikcluster"
    assert screens_of(f"{link}&step=12", "")[0].steps == [12, 13, 14]
    assert screens_of(f"{link}&step=12", "13-end, 1, 0-1")[0].steps == [0, 1, 13, 14]
    assert screens_of(f"{link}&mistake=11-2", "")[0].steps[0] == 6
    assert screens_of("file:///site/step.html?graph=planted&algorithm=kwikcluster", "end")[0].steps == [14]


def test_a_stop_and_the_clicker_reach_every_view_of_a_section(open_page):
    link = "/limits?section=cliques"
    assert [screen.view.values["part"] for screen in screens_of(link, "")] == ["picture", "measured"]
    assert len(screens_of(link, "0")) == 1
    assert open_page("/limits?section=attachments").component("page/pager")["data"] == {
        "previous": {"section": "cliques", "part": "measured"},
        "next": {"section": "attachments", "part": "measured"},
    }


BAD_STOPS = {
    "/step?alpha=7": "alpha must be a number from 0 to 1",
    "/stepp?seed=1": "The app has no page “stepp”",
    "/step?sead=1": "no setting called “sead”",
    "/step?graph=triangle\nSteps: 2-90": "There is no step 90",
    "/step?graph=triangle&step=90": "step must be",
    "/step?graph=planted&algorithm=kwikcluster&mistake=11-14": "does not make the mistake 11-14",
    "/step?graph=own&own=not-carried-1": "does not carry its graph",
    "/?section=group\nSteps: 1-2": "has no player",
    "/challenge?n=900": "n must be",
    "/notes": "cannot show the page “notes”",
}


@pytest.mark.parametrize("command", [["--no-browser"], ["site", "folder"]])
def test_every_bad_link_is_reported_with_its_line_before_anything_starts(
    tmp_path, capsys, monkeypatch, command
):
    monkeypatch.chdir(tmp_path)
    # The site leaves the challenge out, and so does not run its link.
    skipped = "/challenge?n=900" if "site" in command else None
    bad_stops = {link: said for link, said in BAD_STOPS.items() if link != skipped}
    text = "".join(f"## A stop\n{link}\n" for link in bad_stops)
    (tmp_path / "mine.md").write_text(text)
    with pytest.raises(SystemExit, match="2"):
        main([*command, "--lecture", "mine.md"])
    reported = re.findall(r"mine\.md, line (\d+): (.*)", capsys.readouterr().err)
    for (link, said), (line, reason) in zip(bad_stops.items(), reported, strict=True):
        assert text.split("\n")[int(line) - 1] == link.split("\n")[0]
        assert said in reason
    assert not (tmp_path / "folder").exists()


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", dict(os.environ))
    path = tmp_path / "mine.md"
    path.write_text("# Mine\n## A quiz\n> What is it?\n\nThe secret answer.")
    serve({"mine": path})
    return path


@pytest.mark.parametrize(
    ("client", "host", "window", "gets_notes"),
    [
        ("127.0.0.1", "localhost", "notes", True),
        ("127.0.0.1", "localhost", "", False),
        ("192.0.2.7", "localhost", "notes", False),
        ("127.0.0.1", "course.example", "notes", False),
    ],
)
def test_own_notes_go_only_to_the_speakers_window_on_this_computer(
    own_file, client, host, window, gets_notes
):
    visitor = TestClient(Starlette(routes=[LectureRoute("/lectures")]), f"http://{host}", client=(client, 1))
    page = visitor.get(f"/lectures?lecture=mine&window={window}").text
    assert "What is it?" in page
    assert ("secret answer" in page) == gets_notes


def test_the_list_says_what_is_wrong_with_a_file_that_was_edited(own_file, open_page):
    assert "Mine" in open_page("/lectures").component("lecture/list")["data"]
    own_file.write_text("## A stop\nSteps: 1")
    page = open_page("/lectures?lecture=mine")
    assert "mine.md, line 2" in page.alerts
    assert "Lecture 4" in page.component("lecture/list")["data"]
    assert "no lecture called “9”" in open_page("/lectures?lecture=9").alerts
