"""Published graphs and awkward files, kept outside the repository with the figures that they must give."""

import csv
import json
from pathlib import Path

import pytest

from cclust_viz import InputError, load

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"
if not DATA.is_dir():
    pytest.skip("../shared/data is absent", allow_module_level=True)

PUBLISHED = list(csv.DictReader((DATA / "expected.csv").read_text().splitlines()))
AWKWARD = json.loads((DATA / "awkward" / "expected.json").read_text(encoding="utf-8"))
MEANING = json.loads((DATA / "meaning" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: row["file"])
def test_published_graphs(row):
    graph = load(DATA / row["file"])
    assert (graph.n, graph.m) == (int(row["nodes"]), int(row["positive_pairs"]))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_files(name):
    graph = load(DATA / "awkward" / name).to_networkx()
    assert list(graph) == AWKWARD[name]["nodes"]
    assert {*map(frozenset, graph.edges)} == {*map(frozenset, AWKWARD[name]["positive_pairs"])}


@pytest.mark.parametrize("name", MEANING)
def test_a_file_is_read_as_it_is_meant_or_asked_about(name):
    meant = MEANING[name]
    try:
        graph = load(DATA / "meaning" / name).to_networkx()
    except InputError:
        assert "ask" in meant or meant.get("may_ask")
    else:
        assert set(graph) == set(meant["nodes"])
        assert {*map(frozenset, graph.edges)} == {*map(frozenset, meant["positive_pairs"])}
