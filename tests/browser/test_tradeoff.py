import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import cclust_viz as cv
from cclust_viz.runs.sweep import sweep
from tests.browser.driving import PHONE, serious_axe_faults, settle

KARATE = "/tradeoff?graph=karate&runs=10"


def headline(page):
    return page.locator(".cc-say-lead")


def downloaded(page, button):
    if not page.get_by_role("button", name=button, exact=True).is_visible():
        page.locator("summary").filter(has_text="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value.path()


@pytest.mark.xdist_group("site")  # The site's tests leave these slow results in the server's cache.
def test_the_opening_view_fits_a_projector_and_works_by_keyboard(visit):
    page = visit("/tradeoff")
    expect(headline(page)).to_contain_text("At α = 0.5, ACC asks")
    expect(page.get_by_text("OPT is the least cost")).to_be_in_viewport(ratio=1)
    assert not serious_axe_faults(page)

    page.get_by_role("slider").press("ArrowRight")
    expect(headline(page)).to_contain_text("At α = 0.55")
    page.get_by_role("radio", name="Cost bound").press("Space")
    expect(page.locator(".katex").first).to_be_visible()
    expect(page).to_have_url(re.compile("alpha=0.55.*view=cost"))


def test_a_chart_downloads_as_pictures_and_as_the_numbers_of_cv_sweep(visit):
    page = visit(f"{KARATE}&seed=4&view=queries", color_scheme="dark")
    table = pd.read_csv(downloaded(page, "CSV")).query("algorithm == 'acc' and alpha == 0.5")
    assert table.mean_cost.item() == sweep(cv.load("karate"), "acc", 0.5, runs=10, seed=4).cost.mean()
    assert Image.open(downloaded(page, "PNG")).width > 1000
    assert "ACC guarantee" in "".join(ElementTree.parse(downloaded(page, "SVG")).getroot().itertext())


def test_clicking_a_point_chooses_its_alpha(visit):
    page = visit(f"{KARATE}&view=queries")
    page.locator(".scatterlayer .trace").first.locator(".point").nth(5).click(force=True)
    expect(headline(page)).to_contain_text("At α = 0.25")


@pytest.mark.xdist_group("site")  # The site's tests leave these slow results in the server's cache.
def test_growth_reaches_a_million_nodes(visit):
    page = visit("/tradeoff?section=growth")
    expect(headline(page)).to_contain_text("At n = 1,000,000, their queries differ by less than 1%")
    assert pd.read_csv(downloaded(page, "CSV")).fitted_slope.tolist() == pytest.approx([4 / 3] * 16, abs=0.03)


def test_the_experiment_on_a_phone(visit):
    page = visit("/tradeoff?section=experiment&data_set=gym", viewport=PHONE)
    expect(page.get_by_text("KwikCluster: published 504.5, ours")).to_be_visible()
    page.get_by_role("radio", name="All six").click()
    expect(page.get_by_role("cell", name="72,988.4")).to_be_visible()
    settle(page)
    assert len(pd.read_csv(downloaded(page, "Download CSV"))) == 12
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
