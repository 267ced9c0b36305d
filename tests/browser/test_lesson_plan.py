"""Every link of the lesson plan opens on the words that the plan quotes.

tests/pages/test_lesson_plan.py opens those links of the app that need no browser.
"""

import pytest
from playwright.sync_api import expect

from tests.pages.lesson_plan import LINKS, needs_a_browser


@pytest.mark.parametrize(("address", "words"), [link for link in LINKS if needs_a_browser(link[0])])
def test_a_link_opens_its_picture(visit, address, words):
    page = visit(address)
    expect(page.get_by_test_id("stMain")).to_contain_text(words)
    expect(page.locator(".cc-say-error")).to_have_count(0)


@pytest.mark.parametrize(("address", "words"), [link for link in LINKS if "challenge" not in link[0]])
def test_the_sites_link_opens_the_same_picture(visit, site_url, address, words):
    page = visit(f"{site_url}/lectures.html")
    page.get_by_role("row").filter(has_text=f"“{words}”").get_by_role("link").click()
    expect(page.locator("main:not(:has(.cc-lectures))")).to_contain_text(words)
    expect(page.get_by_role("alert")).to_have_count(0)
