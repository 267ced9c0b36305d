"""Every link of the lesson plan opens on the words that the plan quotes."""

import re

import pytest

from tests.pages.lesson_plan import LINKS, PLAN, needs_a_browser


def test_every_link_has_its_quotation():
    assert len(LINKS) == PLAN.count("http://") > 0


def test_each_lecture_takes_fifty_minutes():
    lectures = PLAN.split("## Lecture")[1:]
    assert [sum(map(int, re.findall(r"(?m)^\| (\d+) \|", lecture))) for lecture in lectures] == [50, 50]


@pytest.mark.parametrize(("address", "words"), [link for link in LINKS if not needs_a_browser(link[0])])
def test_a_link_opens_its_picture(open_page, address, words):
    page = open_page(address)
    sentences = page.sentences if page.component("player/player") else []
    assert words in "\n".join([page.text, *sentences])
    assert not page.alerts
