import csv
import io
import re
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from cclust_viz import load
from cclust_viz.graphs import link
from tests.browser.driving import (
    PHONE,
    choose,
    click,
    go_to,
    node,
    paste,
    saved,
    serious_axe_faults,
    settle,
    upload,
    use,
)
from tests.graphs.files.reading import outline, workbook

HOSTILE = ["<b>x</b>", "![a](http://127.0.0.1:1/b.png)", "$x$", "</script>", "=1+1"]


def choose_and_settle(page, menu, option):
    settle(page)
    page.get_by_role("combobox", name=menu).scroll_into_view_if_needed()
    settle(page)  # A scroll closes an open menu.
    choose(page, menu, option)
    settle(page)


def unfold_corrections(page):
    settle(page)
    if not page.get_by_role("combobox", name="Layout").is_visible():
        page.get_by_text("Correct the reading").click()
        expect(page.get_by_role("combobox", name="Layout")).to_be_visible()
        # Streamlit fixes the height while it unfolds, and the page may jump when it lets go.
        page.wait_for_function("!document.querySelector('[data-testid=stExpander] details').style.height")


def linked(page):
    """The graph that the address carries."""
    settle(page)
    page.wait_for_timeout(400)  # The address is written at most a few times a second.
    return link.unpack(parse_qs(urlsplit(page.url).query)["own"][0])


def test_a_pasted_graph_takes_a_threshold_and_survives_a_reload(visit):
    page = visit("/graphs")
    paste(page, "a,b,0.9\nb,c,0.6\nc,d,0.2\ne")
    expect(page.get_by_text("5 nodes, 2 similar pairs; weights from 0.5 up")).to_be_visible()
    page.get_by_role("spinbutton", name="Threshold").fill("0.7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("5 nodes, 1 similar pair; weights from 0.7 up")).to_be_visible()
    settle(page)
    page.locator("[data-name=weights] .bars .point").first.click(force=True)
    expect(page.get_by_text("5 nodes, 3 similar pairs; weights from 0.2 up")).to_be_visible()
    assert not serious_axe_faults(page)
    use(page)
    assert outline(linked(page)) == "a|b|c|d|e / a~b b~c c~d"
    page.reload()
    expect(page.get_by_text("5 nodes, 3 similar pairs; weights from 0.2 up")).to_be_visible()
    page.get_by_role("link", name="Step through").click()
    expect(page.get_by_test_id("player")).to_be_visible()
    assert linked(page).n == 5
    expect(visit("/graphs").get_by_text("In use: Florentine families")).to_be_visible()


def test_a_bad_file_leaves_the_graph_in_use_and_can_be_corrected(visit):
    page = visit("/graphs?graph=karate", viewport={"width": 1280, "height": 1500})  # Scrolling closes a menu.
    upload(page, b"digraph { a -> b }", "mine.dot")
    expect(page.get_by_role("alert")).to_contain_text("“mine.dot” was not read")
    expect(page.get_by_text("Still in use")).to_contain_text("34 nodes")
    upload(page, "x;Zoë;7\ny;Bo;Cy\n".encode("cp1252"))
    expect(page.get_by_text("How should it be read?")).to_contain_text(
        "Line 2: “y;Bo;Cy”: “Cy” is not a weight"
    )
    expect(page.get_by_text("Still in use")).to_contain_text("34 nodes")
    unfold_corrections(page)
    page.get_by_role("combobox", name="Columns").click()
    for option in ("2: Zoë", "3: 7"):
        page.get_by_role("option", name=option).click()
        settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("4 nodes, 2 similar pairs")).to_be_visible()
    choose_and_settle(page, "Header", "Has a header")
    expect(page.get_by_text("2 nodes, 1 similar pair")).to_be_visible()
    upload(
        page, workbook([["a", "b"]], lambda book: book.create_sheet("More").append(["c", "c"])), "mine.xlsx"
    )
    expect(page.get_by_text("sheet “Sheet” of 2")).to_contain_text("2 nodes")
    unfold_corrections(page)
    choose_and_settle(page, "Sheet", "More")
    expect(page.get_by_text("1 node, 0 similar pairs")).to_be_visible()
    expect(page.get_by_role("combobox", name="Sheet")).to_be_visible()


def test_a_question_takes_one_click_and_its_answer_is_kept(visit):
    page = visit("/graphs")
    upload(page, b",a,b,c\na,0,4,90\nb,4,0,80\nc,90,80,0")
    click(page, "Distances: similar up to 40")
    reading = page.get_by_text("3 nodes, 1 similar pair; distances up to 40")
    expect(reading).to_be_visible()
    settle(page)
    page.reload()
    expect(reading).to_be_visible()
    unfold_corrections(page)
    click(page, "Start over")
    expect(page.get_by_text("as in a matrix of distances")).to_be_visible()

    paste(page, "from,to,score\na,b,94\nb,c,12\nc,d,60")
    assert not serious_axe_faults(page)
    page.locator("[data-name=weights] .bars .point").nth(1).click(force=True)
    expect(page.get_by_text("4 nodes, 2 similar pairs; weights from 60 up")).to_be_visible()


def test_a_lecturer_answers_one_question_and_steps_through_her_records(visit):
    page = visit("/graphs")
    people = ["Ann Lee,Oslo University,p", "A. Lee,Oslo University,p", "Bo Ng,ETH Zurich,q", "Ng Bo,ETH,q"]
    upload(
        page, "\n".join(["id,name,affiliation,person", *map("{},{}".format, range(1, 5), people)]).encode()
    )
    click(page, "Records, checked against “person”")
    expect(page.get_by_text("4 nodes, 2 similar pairs; records whose words overlap by 0.4")).to_be_visible()
    use(page)
    go_to(page, "Step through")
    page.reload()
    settle(page)
    page.keyboard.press("End")
    expect(page.get_by_test_id("player")).to_contain_text("Ann Lee, Oslo University")
    expect(page.get_by_test_id("player")).to_contain_text(re.compile("[Pp]recision"))


def test_a_large_graph_is_used_and_said_not_to_travel(visit):
    page = visit("/graphs")
    upload(page, "".join(f"{i} {i + 1}\n" for i in range(0, 3000, 2)).encode())
    expect(page.get_by_text("Showing 300 of 3,000 nodes")).to_be_visible()
    use(page)
    expect(page.get_by_text("The link does not carry your graph")).to_be_visible()
    assert saved(page, "Best clusters found").read_text("utf-8-sig").splitlines()[-1] == '"2999",1500'


def test_the_button_that_uses_a_graph_stays_in_its_place_while_a_file_is_read(visit):
    page = visit("/graphs")
    page.evaluate(
        """() => {
            window.places = new Set();
            new MutationObserver(() => {
                const button = document.querySelector('[data-testid=stBaseButton-primary]');
                if (button) places.add(Math.round(button.getBoundingClientRect().right));
            }).observe(document.body, {childList: true, subtree: true});
        }"""
    )
    upload(page, "".join(f"a{i} a{i + 1}\n" for i in range(5000)).encode())
    expect(page.get_by_text("is not in use yet")).to_be_visible()
    assert page.evaluate("places.size") == 1


def test_names_stay_text(visit):
    page = visit("/graphs")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    paste(page, f"{HOSTILE[0]},y,{HOSTILE[1]}")
    expect(page.locator(".cc-say-info")).to_contain_text(HOSTILE[0])
    paste(page, "from,to,kind\na,b,![a](//127.0.0.1:1/b.png)\nb,c,:red[$x$]")
    expect(page.get_by_role("button", name="Only")).to_have_text(
        [re.compile(r"!\[a\]"), re.compile(r"red\[\$x\$\]")]
    )
    paste(page, "".join(f"{a},{b}\n" for a, b in combinations(HOSTILE, 2)) + "alone")
    expect(page.locator(".textpoint").first).to_have_text("<b>x</b>")
    use(page)
    for label in ("Graph as GraphML", "Graph as CSV"):
        assert load(saved(page, label)).fingerprint == linked(page).fingerprint
    rows = list(csv.reader(io.StringIO(saved(page, "Best clusters found").read_text("utf-8-sig"))))
    assert {name for name, _ in rows[1:]} == {*HOSTILE[:4], "'=1+1", "alone"}
    page.keyboard.press("Escape")
    page.get_by_text("Draw", exact=True).click()
    expect(node(page, "<b>x</b>")).to_have_text("<b>x</b>")
    assert not page.locator(".cc b, .cc img, .katex").count()
    assert not [url for url in fetched if "b.png" in url]


def test_drawing_loses_no_quick_click(visit):
    page = visit("/graphs?mode=draw")
    click(page, "Start empty")
    for _ in range(6):
        click(page, "Add node")
    boxes = {name: node(page, name).bounding_box() for name in "ABCDEF"}
    flips = [*combinations("ABCDEF", 2), ("A", "B")]
    for name in (name for pair in flips for name in pair):
        page.mouse.click(boxes[name]["x"] + 15, boxes[name]["y"] + 15, delay=15)
    expect(page.get_by_test_id("bad-triangles")).to_have_text("4 bad triangles")
    expect(page.get_by_test_id("optimum")).to_have_text("OPT = 1")
    assert linked(page).m == 14
    click(page, "B and A")
    expect(page.get_by_test_id("optimum")).to_have_text("OPT = 0")
    click(page, "Undo")
    assert linked(page).m == 14
    page.reload()
    expect(page.get_by_test_id("editor")).to_have_attribute("data-pairs", "14")


def test_drawing_by_keyboard(visit):
    page = visit("/graphs?mode=draw&graph=triangle")
    page.get_by_role("button", name="Start empty").press("Enter")
    for _ in range(4):
        page.get_by_role("button", name="Add node").press("Enter")
    node(page, "A").focus()
    for key in ("Enter", "ArrowRight", "Enter", "F2", "C", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("“C” is taken.")).to_be_visible()
    for key in ("y", "Enter", "ArrowRight", "Delete", "Tab", "ArrowRight", "ArrowDown", "Space"):
        page.keyboard.press(key)
    assert outline(linked(page)) == "A|Cy|D / A~Cy Cy~D"
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    assert outline(linked(page)) == "A|Cy|C|D / A~Cy"


def test_a_name_is_kept_on_clicking_away_and_a_drag_flips_nothing(visit):
    page = visit("/graphs?mode=draw&graph=triangle")
    node(page, "A").drag_to(page.locator(".cc-board"))
    node(page, "B").click()
    page.get_by_label("Name of the chosen node").fill("Bo")
    node(page, "C").click()
    assert outline(linked(page)) == "A|Bo|C / A~Bo Bo~C"
    page.keyboard.press("Delete")
    assert outline(linked(page)) == "A|Bo / A~Bo"


def test_picking_a_graph_to_draw_on_can_be_undone(visit):
    page = visit("/graphs?mode=draw&graph=triangle")
    page.locator(".cc-board").click(position={"x": 300, "y": 200})
    assert linked(page).n == 4
    choose_and_settle(page, "Graph", "karate")
    expect(page.get_by_test_id("optimum")).to_have_text("OPT = 50")
    click(page, "Undo")
    assert linked(page).n == 4


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_editor_fits_a_phone_and_passes_axe(visit, scheme):
    page = visit("/graphs?mode=draw", viewport=PHONE, color_scheme=scheme)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert not serious_axe_faults(page)
