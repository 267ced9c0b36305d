import pandas as pd
import pytest
from playwright.sync_api import expect

import cclust_viz as cv
from tests.browser.driving import press, serious_axe_faults


def test_any_settings_race_on_one_clock(visit):
    page = visit("/compare?graph=karate&a_alpha=0.3&b=acc&b_alpha=0.8&c=kwikcluster&seed=4&runs=20")
    press(page, "End")
    graph = cv.load("karate")
    runs = [
        cv.run(graph, alpha=0.3, seed=4),
        cv.run(graph, alpha=0.8, seed=4),
        cv.run(graph, "kwikcluster", seed=4),
    ]
    expect(page.get_by_test_id("queries")).to_have_text([str(run.queries) for run in runs])
    expect(page.get_by_test_id("cost")).to_have_text([str(run.cost) for run in runs])
    page.get_by_role("button", name="The runs first differ in round").click()
    expect(page.locator(".cc-parting")).to_have_attribute("aria-current", "step")
    page.get_by_role("button", name="Who races").click()
    expect(page.get_by_role("combobox", name="Player 2")).to_have_value("ACC")


@pytest.mark.parametrize("width", [1280, 1920])
def test_clicking_a_point_replays_its_seed(visit, width):
    page = visit(
        "/compare?graph=karate&runs=10&seed=99", viewport={"width": width, "height": width * 9 // 16}
    )
    chart = page.locator("[data-name=runs]")
    chart.scroll_into_view_if_needed()
    box = chart.locator(".scatterlayer .trace").first.locator(".point").nth(7).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url("**&seed=7&*")


def test_the_charts_download(visit, tmp_path):
    page = visit("/compare")
    chart, saved = page.locator("[data-name=runs]"), {}
    chart.get_by_text("Download").click()
    for kind in ("CSV", "SVG", "PNG"):
        with page.expect_download() as download:
            chart.get_by_role("button", name=kind).click()
        saved[kind] = download.value.path()
    table = pd.read_csv(saved["CSV"]).set_index(["setting", "seed"])
    assert len(table) == 1000
    assert (
        table.loc[("ACCESS (α = 0.75)", 3), "cost"]
        == cv.run(cv.cliques([16] + [2] * 14), "access", alpha=0.75, seed=3).cost
    )
    assert b"Queries" in saved["SVG"].read_bytes()
    assert saved["PNG"].read_bytes().startswith(b"\x89PNG")
    assert serious_axe_faults(page) == []
