from cclust_viz.algorithms.catalogue import ALGORITHMS
from tests.toy import HERMIT


def test_a_registered_algorithm_is_stepped_and_raced(open_page, monkeypatch):
    monkeypatch.setitem(ALGORITHMS, HERMIT.name, HERMIT)
    page = open_page("/step?graph=karate")
    assert "Hermit" in page.widget("algorithm").options
    page.set("algorithm", "hermit")
    (lane,) = page.scene["lanes"]
    assert lane["title"] == "Hermit"
    asking = lane["steps"][2]
    assert [lane["pseudocode"][line].strip() for line in asking["lines"]] == ["ask everyone"]
    assert "asks about all 33 other nodes" in asking["sentence"]

    race = open_page("/compare?graph=karate&a=kwikcluster&b=hermit&runs=10")
    told = race.scene["race"]
    assert "Hermit sets pivot" in told["sentences"][told["parting"]]
    (verdict,) = (line for line in race.text.splitlines() if "On average over 10 seeds" in line)
    assert "Hermit asked" in verdict
