import pytest


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("alpha=7&seed=-1&step=9999&algorithm=x", "alpha must be a number from 0 to 1"),
        ("graph=requirements.txt", "graph must be one of"),
        ("graph=planted&n=2000000000", "n must be a whole number"),
        ("graph=own&own=1.AAAA", "damaged"),
        ("steer=99:1", "no round 99"),
    ],
)
def test_a_bad_value_gets_a_message_and_the_default(open_page, query, cause):
    page = open_page(f"/step?{query}")
    assert cause in page.alerts
    assert page.step == 0


def test_a_graph_too_large_for_the_player_points_to_the_command_line(open_page):
    assert "cclust-viz run" in open_page("/step?graph=poster&side=13").alerts


@pytest.mark.parametrize(("address", "other"), [("/step", "ACCESS"), ("/step?algorithm=access", "ACC")])
def test_choosing_an_algorithm_changes_nothing_else(open_page, address, other):
    page = open_page(address)
    before = page.values
    page.set("algorithm", other.lower())
    assert page.scene["lanes"][0]["title"].startswith(f"{other},")
    assert page.step == 0
    before.pop("stop_test", None)
    assert page.values.items() >= {**before, "algorithm": other.lower()}.items()


def test_an_alpha_set_by_hand_outlasts_a_budget_and_another_graph(open_page):
    page = open_page("/step?budget=40")
    assert "from the budget" in page.widget("alpha").label
    page.set("alpha", 1.0)
    assert page.scene["lanes"][0]["title"] == "ACC, α = 1, budget 40"
    page.set("budget", 50)
    assert page.scene["lanes"][0]["title"] == "ACC, α = 1, budget 50"
    page.set("graph", "florentine")
    assert "15 nodes" in page.sentences[0]
    assert page.scene["lanes"][0]["title"] == "ACC, α = 1, budget 50"


@pytest.mark.parametrize(
    ("query", "graph", "alpha"),
    [("", "loners", "0.6"), ("seed=3", "planted", "0.5"), ("algorithm=access", "few-large", "0.75")],
)
def test_only_an_address_without_values_opens_on_the_loners(open_page, query, graph, alpha):
    assert open_page(f"/step?{query}").values.items() >= {"graph": graph, "alpha": alpha}.items()
