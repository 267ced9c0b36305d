"""Every link of the lesson plan opens on the words that the plan quotes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT

PLAN = (ROOT / "docs" / "lesson-plan.md").read_text(encoding="utf-8")
LINKS = re.findall(r"\(http://localhost:8501(/\S*)\) \| “(.+?)” \|", PLAN)


def test_every_link_has_its_quotation():
    assert len(LINKS) == PLAN.count("http://") > 0


def test_each_lecture_takes_fifty_minutes():
    lectures = PLAN.split("## Lecture")[1:]
    assert [sum(map(int, re.findall(r"(?m)^\| (\d+) \|", lecture))) for lecture in lectures] == [50, 50]


@pytest.mark.parametrize(("address", "words"), LINKS)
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
