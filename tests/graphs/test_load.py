import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from cclust_viz import InputError, load
from cclust_viz.graphs.load import load_with_reading
from tests.graphs.files.reading import outline

CELLS = np.array([[1, 0.9, 0.1], [0.9, 1, 0.5], [0.1, 0.5, 1]])


@pytest.mark.parametrize(
    "source",
    [
        CELLS,
        CELLS >= 0.5,
        CELLS.tolist(),
        np.where(CELLS < 0.5, np.nan, CELLS),
        scipy.sparse.csr_array(CELLS),
        np.array([[1, 2], [2, 3], [3, 2]]),
        [(1, 2), (2, 3)],
        nx.path_graph([1, 2, 3]),
        nx.path_graph([1, 2, 3]).edges,
        nx.Graph([(1, 2, {"match": 1}), (2, 3, {"match": 1}), (1, 3, {"match": 0})]).edges(data=True),
        nx.MultiDiGraph([(1, 2), (1, 2), (3, 2)]),
        nx.Graph([(1, 2, {"weight": 2}), (2, 3), (1, 3, {"weight": -1})]),
        nx.Graph([(1, 2, {"sign": "+"}), (2, 3, {"sign": True}), (1, 3, {"sign": "-"})]),
        pd.DataFrame([(1, 2), (2, 3)]),
        pd.DataFrame({"a": [1, 2], "b": [2, 3]}),
        pd.DataFrame({"u": [1, 2, 3], "v": [2, 3, None]}),
        pd.DataFrame({"p": [1, 2, 1], "q": [2, 3, 3], "same": [True, True, False]}),
        pd.DataFrame({"weight": [0.9, 0.5, 0.1], "Target": [2, 3, 3], "Source": [1, 2, 1]}),
        pd.DataFrame(CELLS),
        pd.DataFrame(CELLS, index=[1, 2, 3], columns=[1, 2, 3]).stack(),
        nx.Graph([(1, 2, {"Weight": 2}), (2, 3, {"Weight": 1}), (1, 3, {"Weight": -1})]),
        pd.DataFrame(CELLS, index=[1, 2, 3], columns=[1, 2, 3]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_python_objects(source):
    assert outline(load(source)) == "1|2|3 / 1~2 2~3"


def test_a_name_a_graph_and_a_path(tmp_path):
    karate = load("Karate")
    assert load(karate) is karate
    assert load_with_reading("karate")[1] == "34 nodes, 78 similar pairs"
    (tmp_path / "pairs.anything").write_text("x;a;b;3\nx;b;c;5")
    assert outline(load(tmp_path / "pairs.anything", columns=(2, 3, 4), threshold=4)) == "a|b|c / b~c"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("no-such-graph", "no file .* karate"),
        (".", "cannot be read"),
        (None, "not from “NoneType”"),
        (nx.Graph(), "no nodes"),
        (nx.Graph([(1, "1")]), "both called “1”"),
        (nx.Graph([("a", "b", {"weight": "high"})]), "“a” to “b”: “high”"),
        (np.zeros(3), "rows and columns"),
        (np.zeros((6, 7)), "6 rows and 7 columns"),
        (np.array([[0, np.inf], [1, 0]]), "infinite"),
        (np.broadcast_to(0.0, (100_000, 100_000)), "the limit is 3,000"),
        (scipy.sparse.coo_array((2_000_000_000, 2_000_000_000)), "the limit is"),
        (scipy.sparse.coo_array((0, 0)), "no nodes"),
        (pd.DataFrame(), "nothing to read"),
        (pd.DataFrame({"source": ["a"], "target": ["b"], "weight": ["high"]}), "Row 1: .* “high”"),
        (["a", "b"], "pair of names"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_refusals(source, cause):
    with pytest.raises(InputError, match=cause):
        load(source)


def test_a_gallery_graph_takes_its_parameters():
    assert load("planted", n=12, graph_seed=3).n == 12


@pytest.mark.parametrize("option", [{"threshold": 0.5}, {"header": True}])
def test_a_gallery_graph_takes_no_options(option):
    with pytest.raises(InputError):
        load("karate", **option)


def test_importing_the_package_imports_no_reader_library():
    program = (
        "import sys, cclust_viz; print({'pandas', 'networkx', 'openpyxl', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
