"""The course site, from a disk and from a static host."""

import re
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

import cclust_viz as cv
from cclust_viz.host.course.plan import SECTIONS
from cclust_viz.host.course.views import file_of
from tests.browser.driving import PHONE, at_step, click, press, sentence, serious_axe_faults, settle

EVERY_SECTION = [
    ("step", ""),
    ("compare", ""),
    *((page, f"section={name}") for page in SECTIONS for name in SECTIONS[page]),
]
WORDS = """() => [...document.querySelectorAll(
    `.cc-say:not(.cc-say-hint), .cc-sentence, .cc-code, .cc-derivation, [data-testid=reckoning], .legend,
    .st-key-cc-lesson, [data-key=cc-lesson]`)]
    .map(element => element.textContent.replace(/\\s/g, ''))"""


@pytest.mark.parametrize(("name", "query"), EVERY_SECTION)
def test_a_section_says_the_same_as_in_the_app_and_fits_a_phone(visit, site_url, name, query):
    pages = visit(f"/{name.removeprefix('lesson')}?{query}"), visit(f"{site_url}/{file_of(name)}?{query}")
    in_app, on_site = (page.evaluate(WORDS) for page in pages)
    if query == "section=time":  # Its sentences give seconds that were measured.
        in_app, on_site = ([text[:13] for text in words[:3]] for words in (in_app, on_site))
    assert on_site == in_app != []
    pages[1].set_viewport_size(PHONE)
    pages[1].wait_for_function("document.documentElement.scrollWidth <= innerWidth")


def test_it_is_small_and_names_no_other_host(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 20e6
    assert [path.name[:6] for path in files if path.stat().st_size > 3e6] == ["plotly"]
    assert not any("localhost" in path.read_text(encoding="utf-8") for path in site.glob("*.html"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_from_a_disk_the_link_keeps_the_step_and_back_returns_to_it(visit, site, scheme):
    page = visit((site / "why.html").as_uri(), offline=True, color_scheme=scheme)
    settle(page)
    press(page, "PageDown", 6)
    page.wait_for_url("**step=6*")
    page.reload()
    at_step(page, 6)
    assert not serious_axe_faults(page)
    click(page, "Present")
    for key in "End", "PageDown":
        press(page, key)
    expect(page.locator(".cc-theorem")).to_contain_text("Theorem 2.")
    assert page.evaluate("document.fullscreenElement !== null")
    page.go_back()
    at_step(page, 14)


def test_its_controls_lead_to_the_prepared_runs_and_predict_works(visit, site_url):
    page = visit(f"{site_url}/step.html?algorithm=acc", viewport=PHONE)
    expect(sentence(page)).to_contain_text("18 nodes")
    assert (
        page.get_by_role("slider", name="Query rate").bounding_box()["y"] < sentence(page).bounding_box()["y"]
    )
    page = visit(f"{site_url}/step.html")
    expect(sentence(page)).to_contain_text("24 nodes")
    page.get_by_role("slider", name="Query rate").fill("20")
    expect(page.get_by_role("heading", name="ACC, α = 1")).to_be_visible()
    page.get_by_role("combobox", name="Graph").select_option(label="Zachary's karate club")
    expect(sentence(page)).to_contain_text("34 nodes")
    click(page, "Predict")
    for key in "PageDown", "PageDown", "1":
        press(page, key)
    expect(page.get_by_test_id("feedback")).to_contain_text("of 1.")
    click(page, "KwikCluster")
    expect(page.get_by_role("heading", name="KwikCluster")).to_be_visible()
    press(page, "End")
    expect(page.get_by_test_id("cost")).to_have_text(str(cv.run(cv.load("karate"), "kwikcluster").cost))
    click(page, "Picture…")
    with page.expect_download() as saved:
        click(page, "This step as PNG")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_each_algorithm_has_five_seeds_and_keeps_the_chosen_one(visit, site_url):
    page = visit(f"{site_url}/step.html?graph=florentine")
    seeds = page.get_by_role("combobox", name="Seed")
    seeds.select_option(label="4")
    for algorithm in ("KwikCluster", "ACCESS", "ACC"):
        click(page, algorithm)
        page.wait_for_url(re.compile(f"algorithm={algorithm.lower()}&.*seed=4"))
        settle(page)
        expect(seeds.get_by_role("option")).to_have_text([*"01234"])
        press(page, "End")
        alpha = float(dict(parse_qsl(urlsplit(page.url).query)).get("alpha", 1))
        run = cv.run(cv.load("florentine"), algorithm.lower(), alpha=alpha, seed=4)
        expect(page.get_by_test_id("queries")).to_have_text(str(run.queries))


def test_a_slider_moves_a_chart_whose_data_downloads(visit, site_url):
    page = visit(f"{site_url}/tradeoff.html?view=cost")
    for _ in range(2):
        page.get_by_role("slider").press("ArrowRight")
        settle(page)
    expect(page.locator(".cc-say-lead")).to_contain_text("At α = 0.6, ACC's mean cost")
    expect(page.locator("math")).to_have_count(2)
    page.get_by_text("Download").click()
    with page.expect_download() as saved:
        click(page, "CSV")
    assert len(pd.read_csv(saved.value.path())) == 64


def test_the_lecturers_runs_are_listed_and_a_link_that_it_lacks_is_told(visit, site_url):
    page = visit(f"{site_url}/lectures.html")
    page.get_by_role("link", name="friends.csv").click()
    expect(page.locator(".textpoint text").get_by_text("<i>Cy</i>")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="karate club, ACC").click()
    page.wait_for_url("**seed=7*")
    page.goto(f"{site_url}/step.html?graph=karate&seed=8&step=3")
    expect(page.get_by_role("alert")).to_contain_text("does not hold")
    at_step(page, 0)


def test_a_player_is_embedded_in_another_page(visit, site_url, tmp_path):
    page = visit(f"{site_url}/index.html?section=acc&step=2")
    click(page, "Copy link")
    (tmp_path / "course.html").write_text(page.get_by_label("To embed").input_value())
    frame = visit((tmp_path / "course.html").as_uri()).frame_locator("iframe")
    frame.get_by_role("button", name="Forward").click()
    expect(frame.get_by_test_id("player")).to_have_attribute("data-step", "3")
    expect(frame.get_by_role("button", name="Present")).to_be_visible()
    expect(frame.get_by_text(re.compile("Step through|samples first"))).to_be_hidden()


def test_an_embedded_race_fits_its_frame_up_to_the_last_chart(visit, site_url):
    three_lanes = "graph=planted&c=access&c_stop_test=light"
    page = visit(f"{site_url}/compare.html?{three_lanes}&embed=on", viewport={"width": 760, "height": 620})
    expect(page.locator(".cc-lane")).to_have_count(3)
    for key in "End", *["PageDown"] * 4:
        press(page, key)
        settle(page)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        expect(page.locator(".cc-switches")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".cc-race-chart").get_by_text("Mean cost, by cause")).to_be_visible()


@pytest.mark.parametrize("address", ["step.html?graph=few-large&algorithm=access", "why.html?section=misses"])
def test_an_embedded_run_or_proof_fits_its_frame(visit, site_url, address):
    page = visit(f"{site_url}/{address}&step=4&embed=on", viewport={"width": 760, "height": 620})
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(page.locator(".cc-transport")).to_be_in_viewport(ratio=0.99)
