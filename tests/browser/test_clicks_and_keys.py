"""A click or a key does what it was meant to, whatever came just before it."""

import pytest
from playwright.sync_api import expect

from cclust_viz import load
from tests.browser.driving import at_step, click, node, paste, press, saved, sentence, settle, upload
from tests.graphs.files.reading import outline


def slow_click(page, target):
    """Long enough for the rerun that leaving a box causes to fall between press and release."""
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=700)


@pytest.mark.parametrize("finish", ["Enter", "PageDown", "+"])
def test_after_a_seed_is_typed_the_clicker_and_predict_work(visit, finish):
    page = visit("/step?graph=karate&predict=on&seed=5")
    box = page.get_by_role("spinbutton", name="Seed")
    box.fill("0" if finish == "+" else "1")
    page.get_by_test_id("stNumberInputStepUp").click() if finish == "+" else press(page, finish)
    page.wait_for_url("**seed=1&*")
    settle(page)
    for key in ("ArrowRight", "PageDown", "1", "PageDown"):
        press(page, key)
    expect(sentence(page)).to_contain_text("Who joins pivot 5")
    expect(box).to_have_value("1")


def test_a_value_typed_before_a_new_session_has_drawn_the_page_counts(visit):
    page = visit("/step?graph=karate&seed=3")
    page.evaluate("""() => {
        const socket = window.lastSocket;
        WebSocket.prototype.send = () => {};
        const Base = WebSocket;
        // Without its old session's id, the browser gets a new session.
        WebSocket = class extends Base { constructor(url, protocols) { super(url, protocols.slice(0, 2)); } };
        window.unmute = () => delete Base.prototype.send;
        socket.close();
    }""")
    page.wait_for_selector("body[data-moving] [data-test-connection-state=CONNECTED]")
    box = page.get_by_role("spinbutton", name="Seed")
    box.fill("5")
    page.evaluate("unmute()")
    press(page, "Enter")
    page.wait_for_url("**graph=karate*seed=5*")
    expect(box).to_have_value("5")


@pytest.mark.parametrize("before", ["a,b,0.9\nb,c,0.6", "a,b,nonsense"])
def test_use_this_graph_takes_the_text_just_typed(visit, before):
    page = visit("/graphs")
    paste(page, before)
    page.get_by_label("Or paste pairs or a matrix").fill(
        "a,b\nb,c\nc,d\n" + "".join(f"n{i}\n" for i in range(900))
    )
    slow_click(page, page.get_by_role("button", name="Use this graph"))
    expect(page.get_by_text("The pasted text is in use on every page")).to_be_visible()
    expect(page.get_by_text("904 nodes, 3 similar pairs").first).to_be_visible()


def test_a_click_counts_at_the_moment_that_the_browser_has_stored_the_file(visit):
    page = visit("/graphs")
    page.evaluate("""() => {
        const {put} = IDBObjectStore.prototype;
        const use = () => document.querySelector("[data-testid=stBaseButton-primary]");
        IDBObjectStore.prototype.put = function (...values) {
            IDBObjectStore.prototype.put = put;
            queueMicrotask(() => this.transaction.addEventListener("complete", () => use().click()));
            return put.apply(this, values);
        };
    }""")
    upload(page, b"a,b\nb,c\n")
    expect(page.get_by_text("“mine.csv” is in use on every page")).to_be_visible()


def test_use_this_graph_takes_the_threshold_just_typed_and_save_takes_the_preview(visit):
    page = visit("/graphs")
    paste(page, "a,b,0.9\nb,c,0.6")
    assert outline(load(saved(page, "Graph as CSV"))) == "a|b|c / a~b b~c"
    press(page, "Escape")
    for threshold, pairs in (("0.7", "a~b"), ("0.95", "")):
        page.get_by_role("spinbutton", name="Threshold").fill(threshold)
        slow_click(page, page.get_by_role("button", name="Use this graph"))
        settle(page)
        expect(page.get_by_text("The pasted text is in use on every page")).to_be_visible()
        assert outline(load(saved(page, "Graph as CSV"))).split("/")[1].strip() == pairs
        press(page, "Escape")


@pytest.mark.parametrize(
    ("name", "finish"), [*(("Bo", end) for end in ("space", "node", "cell", "Enter", "Tab")), ("B", "node")]
)
def test_finishing_a_rename_changes_only_the_name(visit, name, finish):
    page = visit("/graphs?mode=draw&graph=triangle")
    node(page, "B").click()
    page.get_by_label("Name of the chosen node").fill(name)
    {
        "space": lambda: page.locator(".cc-board").click(position={"x": 9, "y": 9}),
        "node": node(page, "C").click,
        "cell": lambda: click(page, "C and A"),
    }.get(finish, lambda: press(page, finish))()
    expect(node(page, name)).to_be_visible()
    node(page, "A").click()
    editor = page.get_by_test_id("editor")
    assert [editor.get_attribute(count) for count in ("data-nodes", "data-pairs")] == ["3", "2"]


def test_closing_what_if_leaves_the_run_where_it_was(visit):
    page = visit("/step?graph=karate&seed=1&step=7")
    for close in (lambda: click(page, "Close"), lambda: press(page, "Escape")):
        click(page, "What if…")
        page.get_by_label("Go back to").select_option(index=0)
        at_step(page, 1)
        close()
        at_step(page, 7)
        page.wait_for_url("**step=7*")


def test_a_mistake_far_smaller_than_a_pixel_can_be_clicked(visit):
    page = visit("/step?graph=cora")
    press(page, "End")
    expect(sentence(page)).to_contain_text("Result")
    settle(page)
    red = """canvas => {
        const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const at = data.findLastIndex((value, i) => i % 4 === 0 && value > 150 && data[i + 2] < 70) / 4;
        return {x: at % canvas.width, y: Math.floor(at / canvas.width)};
    }"""
    page.locator(".cc-picture").click(position=page.locator(".cc-picture canvas").evaluate(red))
    expect(page.get_by_role("button", name="Back to the result")).to_be_visible()
