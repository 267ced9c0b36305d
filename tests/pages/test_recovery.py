import pytest


def test_defeating_the_vote_says_that_it_does_not_use_the_chosen_set(open_page):
    page = open_page("/recovery?members=1-8&size=8")
    page.set("section", "defeat")
    assert "not the set that you chose" in page.text
    page.set("section", "knit")
    assert page.values["members"] == "1-8"


def test_a_section_brings_its_own_example_but_keeps_what_the_visitor_chose(open_page):
    page = open_page("/recovery?section=knit&adversary=isolate&size=12")
    page.set("section", "votes")
    assert page.values.items() >= {"adversary": "isolate", "size": "8"}.items()


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("graph=karate&members=99", "members must list node numbers from 1 to 34"),
        ("members=none&section=exact", "C is empty"),
        ("graph=poster&side=20", "up to 2,500 nodes"),
    ],
)
def test_bad_and_empty_selections_and_huge_graphs_are_explained(open_page, query, said):
    assert said in open_page(f"/recovery?{query}").alerts
