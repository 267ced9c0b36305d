import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import cclust_viz as cv
from tests.browser.driving import at_step, click, press, sentence, serious_axe_faults, settle


def shares_of_bars(page):
    """Return how much of each lane's bar is filled, for the queries and for the cost."""
    filled = "fills => fills.map(fill => fill.offsetWidth / fill.parentElement.offsetWidth)"
    queries, cost = np.reshape(page.locator(".cc-in-lane").evaluate_all(filled), (2, -1))
    return {"queries": queries, "cost": cost}


def test_a_clicker_goes_on_to_the_verdict_the_means_and_the_charts_and_back(visit):
    page = visit("/compare?graph=loners&a=kwikcluster&b=acc&seed=3&runs=10", color_scheme="dark")
    graph = cv.load("loners")
    runs = [
        [cv.run(graph, name, alpha=0.6, seed=seed) for seed in range(10)] for name in ("kwikcluster", "acc")
    ]
    means = np.mean([[run.queries for run in lane] for lane in runs], axis=1)
    result = int(page.get_by_test_id("player").get_attribute("data-steps")) - 1
    click(page, "Present")
    page.context.set_offline(True)
    press(page, "End")
    press(page, "PageDown")
    expect(sentence(page)).to_contain_text(
        f"With seed 3, ACC asked {runs[0][3].queries - runs[1][3].queries} fewer"
    )
    expect(page.locator(".cc-lanes")).to_be_hidden()
    press(page, "PageDown")
    expect(sentence(page)).to_contain_text("On average over 10 seeds")
    shown = [float(text.split()[0]) for text in page.get_by_test_id("queries").all_inner_texts()]
    assert shown == pytest.approx(means, abs=0.5)
    assert shares_of_bars(page)["queries"] == pytest.approx(means / means.max(), abs=0.01)
    assert serious_axe_faults(page) == []
    for axis_title in "Queries", "Mean cost, by cause":
        press(page, "PageDown")
        expect(page.locator(".cc-race-chart").get_by_text(axis_title, exact=True)).to_be_in_viewport()
    press(page, "PageDown")
    press(page, "PageUp", 4)
    at_step(page, result)
    expect(page.locator(".cc-stage").last).to_be_in_viewport(ratio=0.99)

    page.context.set_offline(False)
    press(page, "PageDown", 3)
    settle(page)
    box = page.locator(".cc-race-chart .scatterlayer .trace").first.locator(".point").nth(2).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url("**&seed=2&*")


def test_any_settings_race_with_bars_on_common_scales(visit):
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
    for count, share in shares_of_bars(page).items():
        values = np.array([getattr(run, count) for run in runs])
        assert share == pytest.approx(values / values.max(), abs=0.01)
    click(page, "Bounds")
    expect(page.locator(".cc-race-bars")).to_contain_text(f"asking nothing {graph.m}")
    click(page, "◆ Where they part")
    expect(page.locator(".cc-parting .cc-sentence")).to_contain_text("The runs part in round")
    press(page, "PageUp")
    expect(page.locator(".cc-parting, .cc-marks b:visible, .cc-jump:visible")).to_have_count(0)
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
