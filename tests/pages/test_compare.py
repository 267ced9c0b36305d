import re

import pytest


@pytest.mark.parametrize(
    ("example", "finding"),
    [
        ("ACCESS saves nothing", r"ACCESS \(α = 0.75\) asked \d+% more queries"),
        ("The light test stops too soon", r"light test\) asked \d+% fewer queries and made \d\d"),
    ],
)
def test_each_example_shows_what_its_name_says(open_page, example, finding):
    page = open_page("/compare")
    assert re.search(r"0.75\) asked [5-9]\d% fewer queries", page.text)
    page.set("preset", example)
    assert re.search(finding, page.text)
    assert page.widget("preset").value == example
