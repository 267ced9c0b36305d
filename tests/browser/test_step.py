from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import cclust_viz as cv
from tests.browser.driving import (
    PHONE,
    at_step,
    choose,
    copied_link,
    press,
    sentence,
    serious_axe_faults,
    settle,
)

KARATE = "/step?graph=karate&algorithm=acc&alpha=0.5&seed=1"


def address_values(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(copied_link(page)).query).items()}


@pytest.mark.parametrize("algorithm", ["kwikcluster", "acc", "access"])
def test_a_clicker_steps_to_the_end_without_the_server(visit, algorithm):
    page = visit(f"/step?graph=karate&algorithm={algorithm}&seed=2")
    page.context.set_offline(True)
    expect(page.locator(".cc-causes")).to_be_empty()
    last = int(page.get_by_test_id("player").get_attribute("data-steps")) - 1
    press(page, "PageDown", last - 1)
    at_step(page, last - 1)
    press(page, "PageDown")
    at_step(page, last)
    run = cv.run(cv.load("karate"), algorithm, seed=2)
    causes = [f"{cause} {cost}" for cause, cost in run.blame.items() if cost and algorithm != "kwikcluster"]
    expect(page.locator(".cc-causes > span")).to_have_text(causes)
    expect(page.get_by_test_id("queries")).to_have_text(str(run.queries))
    expect(page.get_by_test_id("cost")).to_have_text(str(run.cost))


def test_keys_and_buttons_move_the_step(visit):
    page = visit(KARATE, reduced_motion="no-preference")
    for key, step in [
        ("End", 24),
        ("PageUp", 23),
        ("ArrowLeft", 22),
        ("Home", 0),
        ("ArrowRight", 1),
        ("n", 5),
    ]:
        press(page, key)
        at_step(page, step)
    for name, step in [("Back", 4), ("Next round", 5), ("Forward", 6), ("Last", 24), ("First", 0)]:
        page.get_by_role("button", name=name, exact=True).click()
        at_step(page, step)
    page.get_by_label("Speed").select_option("10")
    press(page, "Space")
    at_step(page, 24)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_after_a_widget_was_used_keys_change_only_the_step(visit):
    page = visit(KARATE)
    uses = [
        lambda: page.get_by_test_id("stSlider").click(position={"x": 400, "y": 48}),
        lambda: choose(page, "Graph", "Florentine families"),
        lambda: page.get_by_role("radio", name="KwikCluster").click(),
        lambda: page.get_by_test_id("stNumberInputStepUp").click(),
        lambda: (
            page.get_by_role("spinbutton", name="Seed").fill("7"),
            press(page, "7"),
            press(page, "Enter"),
        ),
    ]
    for use in uses:
        before = page.url
        use()
        page.wait_for_url(lambda url, before=before: url != before)
        settle(page)
        at_step(page, 0)
        settings = parse_qs(urlsplit(page.url).query)
        for key in ("End", "Home", "PageDown", "ArrowRight", "ArrowRight", "PageUp"):
            press(page, key)
        at_step(page, 2)
        page.wait_for_url("**step=2*")
        settle(page)
        assert parse_qs(urlsplit(page.url).query) == {**settings, "step": ["2"]}


def test_keys_are_left_alone_while_typing_and_in_a_control_reached_by_tab(visit):
    page = visit(KARATE + "&step=3")
    page.get_by_role("spinbutton", name="Seed").click()
    for key in ("Home", "ArrowRight", "End"):
        press(page, key)
    settle(page)
    at_step(page, 3)
    while not page.get_by_role("slider", name="Query rate").evaluate("e => e === document.activeElement"):
        press(page, "Shift+Tab")
    press(page, "ArrowRight")
    page.wait_for_url("**alpha=0.55*")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("query", ["step=7", "algorithm=access&step=26"])
def test_everything_fits_a_projector_and_is_accessible(visit, scheme, query):
    page = visit(f"/step?{query}", color_scheme=scheme)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    for part in (".cc-stage", ".cc-code", ".cc-sentence", ".cc-meters", ".cc-history", ".cc-controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_axe_faults(page) == []


def test_a_phone_needs_no_sideways_scrolling(visit):
    page = visit("/step?step=2", viewport=PHONE)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


@pytest.mark.parametrize("graph", ["karate", "les-miserables", "few-large", "gym", "random&density=0.03"])
def test_nodes_and_names_do_not_pile_up(visit, graph):
    page = visit(f"/step?graph={graph}&view=graph&algorithm=kwikcluster")
    piled = """() => {
        const {data} = document.querySelector('.cc-picture .js-plotly-plot');
        const {x, y, marker} = data.find(trace => trace.name === 'nodes');
        const nodes = x.some((_, i) => x.some((_, j) =>
            j < i && Math.hypot(x[i] - x[j], y[i] - y[j]) < (marker.size[i] + marker.size[j]) / 2 - 1));
        const boxes = [...document.querySelectorAll('.cc-picture .textpoint text')]
            .map(text => text.getBoundingClientRect());
        const names = boxes.some((a, i) => boxes.slice(0, i).some(b =>
            Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.35 * Math.max(a.height, b.height)));
        return {nodes, names};
    }"""
    for key in ("Home", "End", "PageUp"):
        press(page, key)
        settle(page)
        assert page.evaluate(piled) == {"nodes": False, "names": False}, key


@pytest.mark.parametrize(
    ("query", "whole"),
    [
        ("graph=triangle", True),
        ("graph=les-miserables", True),
        ("view=matrix", True),
        ("graph=random&n=200", False),
    ],
)
def test_plotly_draws_a_classroom_picture_whole(visit, query, whole):
    page = visit(f"/step?{query}&algorithm=kwikcluster")
    for key in ("Home", "End"):
        press(page, key)
        settle(page)
        assert page.locator(".cc-picture canvas").is_hidden() == whole
        assert not whole or page.locator(".cc-picture .js-line").count() > 0


def test_motion_happens_only_for_those_who_allow_it(visit):
    watch = """() => new Promise(done => {
        const player = document.querySelector('[data-testid=player]');
        new MutationObserver(() => done(player.dataset.moving === 'glide'))
            .observe(player, {attributes: true});
        document.body.dispatchEvent(new KeyboardEvent('keydown', {key: 'PageDown', bubbles: true}));
    })"""
    assert visit(KARATE, reduced_motion="no-preference").evaluate(watch)
    assert not visit(KARATE, reduced_motion="reduce").evaluate(watch)


def test_choosing_a_mistake_explains_it_at_the_step_that_caused_it(visit):
    page = visit("/step?graph=triangle&algorithm=kwikcluster")
    press(page, "End")
    page.get_by_label("Mistakes of").select_option(index=1)
    at_step(page, 3)
    expect(sentence(page)).to_contain_text("A bad triangle")
    expect(page.locator(".cc-code [aria-current]")).to_contain_text("as a cluster")


def test_a_mistake_can_be_clicked_in_the_picture(visit):
    page = visit("/step?graph=star&leaves=1&algorithm=access")
    expect(page.get_by_test_id("player")).to_have_attribute("data-steps", "3")
    press(page, "End")
    at_step(page, 2)
    settle(page)
    first, second = (point.bounding_box() for point in page.locator(".cc-picture .point").all())
    page.mouse.click(*((first[a] + second[a] + first[s]) / 2 for a, s in (("x", "width"), ("y", "height"))))
    expect(sentence(page)).to_contain_text("The stop: nodes 1 and 2 are similar")


def test_a_copied_link_opens_the_very_picture(visit):
    page = visit("/step?graph=planted&n=24&algorithm=access&stop_test=light&alpha=0.9&budget=70")
    press(page, "PageDown", 3)
    page.get_by_role("button", name="Asked only").click()
    page.get_by_role("button", name="Matrix").click()
    assert (
        address_values(page).items() >= {"seed": "0", "noise": "0.15", "step": "3", "view": "matrix"}.items()
    )
    reopened = visit(copied_link(page))
    pictures = [each.locator(".cc-stage").screenshot() for each in (page, reopened)]
    assert pictures[0] == pictures[1]
    assert sentence(reopened).inner_text() == sentence(page).inner_text()


def test_a_bad_value_is_quoted_as_text_and_the_player_opens(visit):
    image = "![a](http://127.0.0.1:1/b)"
    page = visit(f"/step?graph={image}&step=9999")
    expect(page.get_by_role("alert").filter(has_text=image)).to_be_visible()
    at_step(page, 0)


def test_large_graphs_open_as_a_matrix(visit):
    page = visit("/step?graph=cora&step=40")
    expect(page.get_by_role("button", name="Matrix")).to_have_attribute("aria-pressed", "true")


def test_the_graph_follows_the_visitor(visit):
    page = visit("/step?graph=star&leaves=5")
    page.get_by_role("link", name="Compare").click()
    page.wait_for_url("**/compare?graph=star&leaves=5*")
    settle(page)
    choose(page, "Graph", "Florentine families")
    page.wait_for_url("**graph=florentine*")
    page.get_by_role("link", name="Step through").click()
    page.wait_for_url("**/step?graph=florentine*")


@pytest.mark.parametrize("size", [(1366, 650), (1280, 600)])
@pytest.mark.parametrize("address", ["/step?algorithm=access&predict=on", "/?section=access"])
def test_nothing_overlaps_on_a_low_screen(visit, address, size):
    page = visit(address, viewport={"width": size[0], "height": size[1]})
    parts = [
        page.locator(f".cc-side > {part}").bounding_box() for part in (".cc-code", "div:visible >> nth=0")
    ]
    assert max(box["y"] + box["height"] for box in parts) <= page.locator(".cc-controls").bounding_box()["y"]


def test_a_phone_shows_sentence_picture_and_buttons_at_once_and_folds_the_settings(visit):
    page = visit(KARATE + "&step=2", viewport=PHONE)
    for part in sentence(page), page.locator(".cc-stage"), page.locator(".cc-transport"):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("combobox", name="Graph")).to_be_hidden()
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("combobox", name="Graph")).to_be_visible()


def test_opt_stands_beside_the_cost_and_kwikcluster_hides_what_it_lacks(visit):
    page = visit("/step?graph=planted&algorithm=kwikcluster")
    expect(page.locator(".cc-meters")).to_contain_text("OPT 5, 3·OPT 15")
    expect(page.get_by_text("missed sample").or_(page.get_by_text("Query rate α"))).to_have_count(0)


def test_presenter_view_keeps_picture_pseudocode_sentence_and_counts(visit):
    page = visit(KARATE)
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".cc-controls")).to_be_hidden()
    expect(page.locator(".cc-meters")).to_be_visible()
    press(page, "PageDown")
    at_step(page, 1)
    assert page.locator(".cc-sentence span").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 28


def test_predict_mode_asks_first_then_shows_the_odds_and_keeps_score(visit):
    page = visit(KARATE + "&step=1")
    page.get_by_role("button", name="Predict").click()
    press(page, "PageDown")
    expect(sentence(page)).to_contain_text("Will it find a similar one?")
    at_step(page, 1)
    page.get_by_role("button", name="Yes, it hits").click()
    expect(page.get_by_test_id("feedback")).to_have_text(
        "✓ Right. The pivot is similar to 4 of the 33, so the probability of a hit was 57%. Score: 1 of 1."
    )
    press(page, "PageDown")
    expect(sentence(page)).to_contain_text("Who joins pivot 5")
    press(page, "1")
    expect(page.get_by_test_id("feedback")).to_contain_text("Not so. Answer: node 6.")
    expect(page.get_by_test_id("feedback")).to_contain_text("Score: 1 of 2.")


def test_what_if_shows_both_endings_and_its_link_repeats_them(visit):
    page = visit(KARATE + "&step=6")
    page.get_by_role("button", name="What if").click()
    page.get_by_label("take as its pivot").select_option(label="33")
    page.get_by_role("button", name="Show both endings").click()
    graph = cv.load("karate")
    costs = [str(cv.run(graph, seed=1, steered=steered).cost) for steered in ({}, {2: 33})]
    expect(page.get_by_test_id("cost")).to_have_text(costs)
    settle(page)
    reopened = visit(copied_link(page))
    expect(reopened.get_by_test_id("cost")).to_have_text(costs)
    expect(reopened.get_by_role("heading", name="ACC, α = 0.5, steered")).to_be_visible()
    page.get_by_role("button", name="Leave what-if").click()
    expect(page.get_by_test_id("cost")).to_have_count(1)
    at_step(page, 6)


def test_coming_back_from_another_page_keeps_the_step(visit):
    page = visit(KARATE)
    press(page, "PageDown", 7)
    page.wait_for_url("**step=7*")
    for come_back in (page.go_back, page.get_by_role("link", name="Step through").click):
        page.get_by_role("link", name="Compare").click()
        expect(page.locator(".cc-racing")).to_be_visible()
        settle(page)
        come_back()
        expect(page.locator(".cc-single")).to_have_attribute("data-step", "7")


def test_predict_promises_no_question_and_leaves_no_empty_box_at_the_end(visit):
    page = visit(KARATE + "&step=0&predict=on")
    expect(page.get_by_test_id("feedback")).to_contain_text("step forward for a question")
    press(page, "End")
    expect(page.get_by_test_id("feedback")).to_be_hidden()


def test_predict_hides_how_long_the_run_is_and_scores_only_what_was_not_seen(visit):
    page = visit(KARATE + "&step=1&predict=on")
    expect(page.locator(".cc-count")).to_have_text("1 / ?")
    expect(page.get_by_role("slider", name="Timeline")).to_have_attribute("max", "1")
    expect(page.locator(".cc-marks i")).to_have_count(1)
    for key in ("PageDown", "PageDown", "PageUp", "PageDown", "1"):
        press(page, key)
    expect(page.get_by_test_id("feedback")).to_contain_text("it does not score")
    expect(page.get_by_test_id("feedback")).not_to_contain_text("Score")
