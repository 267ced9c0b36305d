import pytest


@pytest.mark.parametrize("section", ["userm", "excess"])
def test_a_graph_past_the_size_limit_is_refused(open_page, section):
    assert "limited to 200 nodes, not 1,879" in open_page(f"/limits?section={section}&graph=cora").alerts


def test_a_bracket_is_tightened_on_request(open_page):
    page = open_page("/limits?graph=les-miserables&budget=50")
    assert "OPT is between" in page.text
    page.click("tighten")
    assert "OPT = 103, proved" in page.text
    assert page.widget("tighten") is None
