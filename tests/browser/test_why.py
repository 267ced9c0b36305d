"""The proofs in the player, and the notes."""

import re

from playwright.sync_api import expect

from cclust_viz.proofs.proof import ORDER, proof_of
from tests.browser.driving import PHONE, at_step, choose, press, sentence, serious_axe_faults, settle

# It steps through a proof, and returns what is wrong with each step that has a fault.
FAULTS = """async (last) => {
    const one = (selector) => document.querySelector(selector);
    const isInside = (inner, outer) => inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    const isUncovered = (element) => {
        const {left, top, width, height} = element.getBoundingClientRect();
        const ys = [top + 3, top + height - 3];
        return ys.every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
    };
    const faults = [];
    for (let step = 0; step <= last; step++) {
        const key = new KeyboardEvent("keydown", {key: "PageDown", bubbles: true});
        if (step) document.body.dispatchEvent(key);
        while (one(".cc-player").dataset.step !== `${step}`) await new Promise(requestAnimationFrame);
        const derivation = one(".cc-derivation");
        const current = one(".cc-step[aria-current]");
        const citations = [...current.querySelectorAll(".cc-cited-line")];
        const cited = new Set(citations.map((it) => it.textContent));
        const lit = [...document.querySelectorAll(".cc-used")];
        const words = one(".cc-example-words");
        const checks = {
            "earlier steps stay": document.querySelectorAll(".cc-step:not([hidden])").length === step + 1,
            "the step is whole": isInside(...[current, derivation].map((it) => it.getBoundingClientRect())),
            "cited lines are lit": lit.length === cited.size,
            "lit lines are in view": lit.every(isUncovered),
            "the theorem is in view": isUncovered(one(".cc-theorem")),
            "nothing is too wide": derivation.scrollWidth <= derivation.clientWidth,
            "the example fits": words.scrollHeight <= words.clientHeight + 1,
            "there is a picture": Boolean(one(".cc-example .trace")),
        };
        faults.push(...Object.keys(checks).filter((name) => !checks[name]).map((name) => `${step}: ${name}`));
    }
    return faults;
}"""


def faults_in_steps(page):
    return page.evaluate(FAULTS, int(page.get_by_test_id("player").get_attribute("data-steps")) - 1)


def test_one_clicker_steps_through_every_proof_and_each_step_fits_the_projector(visit):
    page = visit("/why")
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".cc-slide")).to_have_count(1)
    faults = {}
    for name in ORDER:
        expect(page.locator(".cc-theorem")).to_contain_text(f"{proof_of(name).label}.")
        settle(page)
        faults[name] = faults_in_steps(page)
        assert page.get_by_test_id("player").bounding_box()["y"] == 0
        press(page, "PageDown")
    assert not any(faults.values()), faults
    assert not serious_axe_faults(page)


def test_on_a_phone_a_step_is_whole_and_a_click_on_an_earlier_line_shows_its_reason(visit):
    page = visit("/why?section=guarantee", PHONE)
    # A phone has no room for all the lit lines of a long step.
    assert [fault for fault in faults_in_steps(page) if "lit lines" not in fault] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.locator(".cc-step", has_text="For both algorithms").click()
    at_step(page, 22)
    expect(sentence(page).locator(".cc-reason")).to_be_visible()


def test_a_graph_too_large_for_the_example_gives_way_to_its_own(visit):
    page = visit("/why?graph=karate")
    expect(page.get_by_role("alert")).to_contain_text("3 to 20 nodes")
    expect(page.get_by_test_id("example")).to_contain_text("The true value is 17/6.")
    choose(page, "Proof", "What ACC loses")
    expect(page.get_by_test_id("example")).to_contain_text("78 edges")
    expect(page.get_by_role("alert")).to_have_count(0)


def fonts_of_formulas(page):
    """Return the fonts in which the browser draws the characters of the page's formulas."""
    page.evaluate("""async () => {
        const characters = [...document.querySelectorAll("math")].map((math) => math.textContent).join("");
        const sample = Object.assign(document.createElement("p"), {id: "characters"});
        sample.textContent = [...new Set(characters)].join("");
        sample.style.fontFamily = getComputedStyle(document.querySelector("math")).fontFamily;
        document.body.append(sample);
        sample.getBoundingClientRect();
        await document.fonts.ready;
    }""")
    tools = page.context.new_cdp_session(page)
    for domain in "DOM", "CSS":
        tools.send(f"{domain}.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    sample = tools.send("DOM.querySelector", {"nodeId": root, "selector": "#characters"})
    fonts = tools.send("CSS.getPlatformFontsForNode", sample)["fonts"]
    tools.detach()
    return [(font["familyName"], font["isCustomFont"]) for font in fonts]


def check_notes(page):
    """The page shows the notes, opened at the definition of a pivot."""
    expect(page.locator("#term-round")).to_be_in_viewport()
    expect(page.locator(".cc-figure:has(.trace)")).to_have_count(len(ORDER))
    assert fonts_of_formulas(page) == [("STIX Two Math", True)]

    link = page.get_by_role("link", name="line 5 of Theorem 5").first
    link.click()
    expect(page.locator("#guarantee-base")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    page.locator("figure").nth(4).get_by_role("link", name="open this step").click()
    expect(page.get_by_test_id("example")).to_contain_text("three bases of 1/10")


def test_a_term_leads_to_the_notes_which_print_whole_and_lead_to_the_steps(visit, app_url):
    page = visit("/?section=pivot", color_scheme="dark")
    term = page.get_by_role("link", name="residual graph")
    expect(term).to_have_attribute("target", "_blank")
    page.goto(term.evaluate("link => link.href"))
    assert page.url == f"{app_url}/notes#term-round"
    expect(page.locator(".cc-notes:not([data-moving])")).to_have_count(1, timeout=90_000)
    page.evaluate("addEventListener('beforeprint', () => window.ink = getComputedStyle(sources).color)")
    assert 20 <= len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) <= 30
    assert page.evaluate("ink") == "rgb(27, 35, 48)"
    page.locator("#term-round").scroll_into_view_if_needed()
    check_notes(page)


def test_the_sites_notes_work_from_a_disk(visit, site):
    page = visit(f"{(site / 'index.html').as_uri()}?section=pivot")
    page.goto(page.get_by_role("link", name="residual graph").evaluate("link => link.href"))
    check_notes(page)


def test_the_lesson_and_the_charts_link_to_their_proofs(visit):
    page = visit("/?section=limits")
    page.get_by_role("link", name="Why?").click()
    page.wait_for_url("**/why?section=lower*")
