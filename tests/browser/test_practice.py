"""The practice page, in the app and on the course site."""

import json
import math
from itertools import combinations

import pytest
from playwright.sync_api import expect

from cclust_viz.exercises.answers import Number
from cclust_viz.exercises.catalogue import KINDS, for_practice
from cclust_viz.ui.component import urls
from tests.browser.driving import PHONE, at_step, choose, click, press, serious_axe_faults, settle
from tests.exercises.typings import NUMBERS, SETS

# The parts come as JSON text, which reaches the browser far sooner than so many objects.
VERDICTS = """async ([folder, parts]) => {
    const {check} = await import(`${folder}/check.js`);
    return JSON.stringify(JSON.parse(parts).map(([table, texts]) => texts.map(text => check(table, text))));
}"""
READINGS = """async ([folder, numbers, sets]) => {
    const {numberReadings, typedSets} = await import(`${folder}/typed.js`);
    return [numbers.map(numberReadings), sets.map(text => typedSets(text))];
}"""


def box(page, letter):
    return page.locator(f"#cc-answer-{letter}")


def verdict(page, letter):
    return page.get_by_test_id(f"verdict-{letter}")


def node(page, name):
    return page.locator(f"[data-node={name}]")


def shows(page, kind, seed):
    expect(page.get_by_test_id("practice")).to_have_attribute("data-instance", f"{kind} {seed}")


def attempts(part):
    """Right answers, slips, answers on the edge of every range, and texts that cannot be read."""
    texts = [part.answer, str(part.cell), *NUMBERS, *SETS, "Ä😀", "{name}", "1e999"]
    if isinstance(part, Number):
        ends = [each[end] for each in part.table()["ranges"] for end in ("low", "high")]
        return texts + [repr(math.nextafter(end, toward)) for end in ends for toward in (-1, end, math.inf)]
    texts += [" ".join(sets) for sets, _ in part.slips]
    texts += [" ".join(part.sets[1:]), " ".join(part.allowed), " ".join(part.allowed[::-2])]
    return texts + [" ".join(pair).lower() for pair in combinations(part.allowed[:8], 2)]


def test_the_browser_gives_the_verdicts_of_python(visit, app_url):
    page = visit("/practice")
    folder = f"{app_url}/{urls()['assets']}/practice"
    numbers, sets = page.evaluate(READINGS, [folder, [*NUMBERS], [*SETS]])
    assert numbers == [pytest.approx(readings) for readings in NUMBERS.values()]
    assert sets == [*SETS.values()]
    parts = [
        part for kind in KINDS for seed in range(1, 13) for part in for_practice(kind, seed).parts.values()
    ]
    questions = json.dumps([(part.table(), attempts(part)) for part in parts])
    in_browser = json.loads(page.evaluate(VERDICTS, [folder, questions]))
    assert in_browser == [[part.check(text)._asdict() for text in attempts(part)] for part in parts]


def test_a_slip_is_named_and_answers_outlast_a_reload_and_back(visit):
    exercise = for_practice("miss", 3)
    page = visit("/practice?exercise=miss&seed=3")
    box(page, "a").fill(f"{100 * exercise.parts['a'].slips[0].answer:.1f} %".replace(".", ","))
    click(page, "Check")
    expect(verdict(page, "a")).to_contain_text("with replacement")
    expect(verdict(page, "b")).to_contain_text("no answer yet")
    box(page, "a").fill(str(exercise.parts["a"].value))
    expect(verdict(page, "a")).to_be_empty()
    press(page, "Enter")
    expect(page.get_by_test_id("score")).to_have_text("1 of 3 parts is right.")

    box(page, "b").press_sequentially("7/")
    click(page, "Another one")
    shows(page, "miss", 4)
    expect(box(page, "a")).to_be_empty()
    choose(page, "Exercise", "Twin graphs")
    shows(page, "twins", 1)
    page.wait_for_url("**exercise=twins&seed=1")
    for seed in (4, 3):
        page.go_back()
        shows(page, "miss", seed)
    page.reload()
    expect(box(page, "b")).to_have_value("7/")
    expect(verdict(page, "a")).to_contain_text("Right.")

    for letter in "bc":
        box(page, letter).fill(exercise.parts[letter].answer)
    click(page, "Check")
    expect(page.get_by_test_id("solved")).to_have_text("You have solved this exercise with the seed 3.")
    # Browsers hold this format, so it must stay readable.
    answers = {"a": str(exercise.parts["a"].value), **{key: exercise.parts[key].answer for key in "bc"}}
    saved = page.evaluate("JSON.parse(localStorage['cclust-viz:1:practice:miss:3'])")
    assert saved == {"question": exercise.fingerprint, "typed": answers, "checked": answers, "solved": True}
    page.evaluate("""localStorage['cclust-viz:1:practice:miss:3'] = '{"typed": 7}'""")
    page.reload()
    expect(box(page, "a")).to_be_empty()


def test_a_box_keeps_the_focus_when_a_typed_seed_arrives(visit):
    page = visit("/practice?exercise=stop&seed=7")
    page.get_by_role("spinbutton", name="Seed").fill("8")
    box(page, "b").click()
    shows(page, "stop", 8)
    page.keyboard.type("12")
    expect(box(page, "b")).to_have_value("12")


def test_an_optimum_and_its_proof_are_tapped_on_a_phone(visit):
    parts = for_practice("opt", 2).parts
    page = visit("/practice?exercise=opt&seed=2", viewport=PHONE, has_touch=True)
    for cluster in parts["a"].sets:
        for name in cluster:
            node(page, name).tap()
        page.get_by_role("button", name="Next cluster").tap()
    page.get_by_role("button", name="Mark (c)").tap()
    for name in "".join(parts["c"].sets) + "AB":
        node(page, name).tap()
    page.get_by_role("button", name="Remove last triangle").tap()
    expect(box(page, "c")).to_have_value(" ".join(parts["c"].sets))
    box(page, "b").fill(parts["b"].answer)
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_test_id("score")).to_have_text("All parts are right.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not serious_axe_faults(page)


def test_the_keyboard_marks_the_picture_and_steps_through_the_solution(visit):
    exercise = for_practice("twins", 1)
    page = visit("/practice?exercise=twins", color_scheme="dark")
    page.get_by_role("link", name="The proof").focus()
    press(page, "Tab")
    for name in exercise.picture.graph.nodes:
        if name in exercise.parts["a"].sets[0]:
            press(page, "Space")
        press(page, "ArrowRight")
    press(page, "Tab", 2)
    press(page, "Enter")
    expect(verdict(page, "a")).to_contain_text("Right.")
    assert not serious_axe_faults(page)
    page.get_by_role("button", name="Worked solution").press("Enter")
    press(page, "ArrowRight", 2)
    expect(page.get_by_test_id("sentence")).to_contain_text(
        f"the new clique is {exercise.parts['a'].sets[0]}"
    )
    page.reload()
    at_step(page, 2)
    click(page, "Question")
    expect(box(page, "a")).to_have_value(exercise.parts["a"].sets[0])


def test_the_site_checks_and_solves_every_kind_from_a_disk(visit, site):
    page = visit((site / "practice.html").as_uri(), viewport=PHONE, offline=True)
    for name, kind in KINDS.items():
        page.get_by_role("combobox", name="Exercise").select_option(label=kind.title)
        shows(page, name, 1)
        page.get_by_role("combobox", name="Seed").select_option(label="12")
        shows(page, name, 12)
        for letter, part in for_practice(name, 12).parts.items():
            box(page, letter).fill(part.answer)
        click(page, "Check")
        expect(page.get_by_test_id("score")).to_have_text("All parts are right.")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        click(page, "Worked solution")
        for step in range(1, int(page.get_by_test_id("player").get_attribute("data-steps"))):
            press(page, "ArrowRight")
            at_step(page, step)
        target = page.get_by_role("link", name="The proof").get_attribute("href")
        assert target == f"notes.html#{kind.proof.replace('/', '-')}"
    click(page, "Another one")
    shows(page, "twins", 1)
    page.go_back()
    shows(page, "twins", 12)
    page.goto(f"{site.as_uri()}/{target}")
    settle(page)
    expect(page.locator("#lower-twins")).to_be_in_viewport()
