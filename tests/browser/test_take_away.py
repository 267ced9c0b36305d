"""Offline files, pictures and worksheets."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import cclust_viz as cv
from cclust_viz.graphs import link
from cclust_viz.graphs.graph import EdgeGraph
from tests.browser.driving import at_step, press, printed_pictures, sentence

NAMES = ["<b>x</b>", "![a](b)", "$x$", "</script>", "=1+1", "{b}&amp;"]
AWKWARD = EdgeGraph(6, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)], NAMES)
AWKWARD_STEP = f"/step?graph=own&own={link.pack(AWKWARD)}&algorithm=kwikcluster"


@pytest.fixture
def save(tmp_path):
    def click_and_save(page, name):
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("button", name=name).click()
        path = tmp_path / download.value.suggested_filename
        download.value.save_as(path)
        return path

    return click_and_save


def names_in_picture(page):
    page.locator(".textpoint text").first.wait_for()  # The first picture is a sketch.
    return set(page.locator(".textpoint text").all_text_contents())


def test_names_stay_text_in_the_page_and_its_offline_file(visit, save):
    page = visit(AWKWARD_STEP)
    assert names_in_picture(page) >= set(NAMES)
    page.get_by_role("button", name="More").click()
    offline = visit(save(page, "Offline player").as_uri(), offline=True)
    at_step(offline, 0)
    assert names_in_picture(offline) >= set(NAMES)
    press(offline, "PageDown")
    pivot = NAMES[cv.run(AWKWARD, "kwikcluster").events[0].pivot]
    expect(sentence(offline)).to_contain_text(f"pivot {pivot} is drawn")
    expect(offline.get_by_role("button", name="What if")).to_have_count(0)
    offline.get_by_role("button", name="Picture").click()
    assert Image.open(save(offline, "as PNG")).size == (1920, 1080)


def test_a_step_is_saved_as_svg_with_its_edges_and_the_run_as_a_gif(visit, save):
    page = visit(AWKWARD_STEP)
    page.get_by_role("button", name="Picture").click()
    svg = ElementTree.parse(save(page, "as SVG"))
    assert {"".join(text.itertext()) for text in svg.findall(".//{*}text")} >= set(NAMES)
    drawn = [
        path for path in svg.findall(".//{*}g[@class='lines']/{*}path") if path.get("class") == "js-line"
    ]
    assert sum(path.get("d").count("L") for path in drawn) >= AWKWARD.m
    gif = Image.open(save(page, "as GIF"))
    assert gif.n_frames == int(page.get_by_test_id("player").get_attribute("data-steps"))


def test_the_worksheet_prints_on_two_pages_in_black_and_white(visit, save, tmp_path):
    page = visit("/step")
    page.get_by_role("button", name="More").click()
    sheet = visit(save(page, "Worksheet with").as_uri(), offline=True)
    for pixels in printed_pictures(sheet, 2):
        assert np.ptp(pixels, axis=2).max() <= 2  # Every pixel is grey.
        assert (pixels.min(), np.median(pixels)) == (0, 255)
    assert sheet.pdf(format="A4").count(b"/Type /Page\n") == 2


def test_a_race_downloads_as_one_offline_file(visit, save):
    page = visit("/compare")
    page.get_by_role("button", name="More").click()
    offline = visit(save(page, "Offline player").as_uri(), offline=True)
    expect(offline.locator(".cc-lane")).to_have_count(2)
    offline.get_by_role("button", name="Verdict").click()
    expect(offline.get_by_test_id("sentence")).to_contain_text("With seed 0, ACCESS asked")


@pytest.mark.parametrize(
    "options",
    [{"algorithm": "acc"}, {"algorithm": "acr", "repetitions": 3}, {"algorithm": "userm", "budget": 40}],
)
def test_a_run_displays_itself_in_a_notebook(visit, tmp_path, options):
    run = cv.run(cv.load("florentine"), **options)
    (tmp_path / "cell.html").write_text(f"<meta charset=utf-8>{run._repr_html_()}", encoding="utf-8")
    frame = visit((tmp_path / "cell.html").as_uri(), offline=True).frame_locator("iframe")
    frame.get_by_role("button", name="Last").click()
    expect(frame.get_by_test_id("cost")).to_have_text(str(run.cost))
