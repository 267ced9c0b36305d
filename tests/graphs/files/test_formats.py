import io
import json

import networkx as nx
import pytest
import scipy.io
import scipy.sparse

from cclust_viz import InputError, load
from tests.graphs.files.reading import outline_of, read

GRAPHML = """
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="node" attr.name="name"/>
<key id="d1" for="edge" attr.name="Weight"><default>0.9</default></key>
<graph edgedefault="undirected">
<edge source="n0" target="n1"/>
<node id="n0"><data key="d0">Zoë &amp; Al</data></node>
<node id="n1"><data key="d0">007</data></node>
<node id="n2"/>
<edge source="n1" target="n2"><data key="d1">0.1</data></edge>
</graph></graphml>"""
GML = """Creator "someone [1]"
graph [ # a comment
  node [ id 5 label "Zoë &amp; Al" graphics [ x 1.5 label "no" ] ]
  node [ id 6 label "007" ]
  node [ id 7 label "n2" ]
  edge [ source 5 target 6 value 2 ]
  edge [ source 6 target 5 value 1 ]
  edge [ source 6 target 7 value -1 ]
]"""
PAJEK = """% a comment
*Network trial
*vertices 3
1 "Zoë & Al" 0.1 0.2 box
2 007
3 "n2"
*Arcs :1 "likes"
1 2 c Blue
*Arcs :2 "shuns"
2 3 -1 c Red
"""
MATRIX_MARKET = "%%MatrixMarket matrix coordinate real symmetric\n% note\n4 4 2\n2 1 0,75\n3 2 -0.25\n"
PACE = "c a comment\np cep 4 1\nc another\n1 2\n"
NODE_LINK = '{"nodes": [{"id": "a"}, {"id": 7}], "edges": [{"source": "a", "target": 7, "weight": 2}]}'
GEXF = "".join(nx.generate_gexf(nx.Graph([("a", "b", {"weight": 0.7})])))
SAMPLES = [GRAPHML, GML, PAJEK, MATRIX_MARKET, PACE, NODE_LINK, GEXF]


@pytest.mark.parametrize("text", [GRAPHML, GML, PAJEK])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_named_formats(text, encoding):
    named = encoding if encoding == "cp1252" else None  # One ë is too little to tell it from others.
    assert (
        outline_of(text.replace("\n", "\r\n").encode(encoding), encoding=named)
        == "Zoë & Al|007|n2 / Zoë & Al~007"
    )


@pytest.mark.parametrize(
    "text",
    [
        MATRIX_MARKET,
        PACE,
        "p edge 4 1\ne 1 2",
        "%%MatrixMarket matrix coordinate pattern general\n4 4 1\n1 2",
        "%%MatrixMarket matrix array integer symmetric\n4 4\n" + "\n".join("9100900909"),
        "*Vertices 4\n*Edges\n1 2",
        "*Vertices 4\n*Edgeslist\n1 2\n*Partition p\n*Vertices 4\n1\n1\n2\n2",
        "*Vertices 4\n*Matrix\n0 1 0 0\n1 0 0 0\n0 0 0 0\n0 0 0 0",
        "*Vertices 4 1\n*Matrix\n1 0 0",
    ],
)
def test_a_declared_count_keeps_isolated_nodes(text):
    assert outline_of(text) == "1|2|3|4 / 1~2"


@pytest.mark.parametrize("shape", ["ShapeNode", "GenericNode"])
def test_yed_labels_are_names(shape):
    label = "<y:NodeLabel>Tea<y:LabelModel>\n</y:LabelModel></y:NodeLabel>"
    node = f'<data key="g"><y:{shape}>{label}</y:{shape}></data>'
    text = GRAPHML.replace('<node id="n2"/>', f'<node id="n2">{node}</node>').replace(
        '">\n<key',
        '" xmlns:y="http://www.yworks.com/xml/graphml"><key id="g" yfiles.type="nodegraphics"/><key',
        1,
    )
    assert read(text)[0].nodes == ["Zoë & Al", "007", "Tea"]


@pytest.mark.parametrize("name", ["saved.adjlist", "saved.txt"])
def test_an_adjacency_list_that_networkx_writes(tmp_path, name):
    source = nx.karate_club_graph()
    nx.write_adjlist(source, tmp_path / name)
    assert nx.utils.edges_equal(
        load(tmp_path / name).to_networkx().edges, nx.relabel_nodes(source, str).edges
    )
    nx.write_multiline_adjlist(source, tmp_path / name)
    with pytest.raises(InputError, match="multiline adjacency list"):
        load(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "/* one */ // two\nstrict digraph\n{\n1 -> 2\n}", "DOT"),
        ("a.sif", "1 5 2\n3 5 4", "SIF"),
        ("a.txt", "a pp b\nb pp c\nc pd d", "SIF"),
        ("a.tgf", "1 Ann\n2 Bo\n#\n1 2", "TGF"),
        ("a.graph", "4 4\n2 3\n1 3\n1 2 4\n3", "METIS"),
        ("a.txt", "ash elm oak\nelm oak\noak yew fir", "adjacency list"),
        ("a.json", '{"ash": ["elm"]}', "node-link"),
    ],
)
def test_other_formats_are_refused_by_name(tmp_path, name, text, kind):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=kind):
        load(tmp_path / name)


def test_repeated_labels_do_not_merge_nodes():
    graph, reading = read(
        'graph [ node [ id 1 label "a" ] node [ id 2 label "a" ] edge [ source 1 target 2 ] ]'
    )
    assert (graph.nodes, graph.m) == (["1", "2"], 1)
    assert "labels repeat" in reading


def write_json(graph, file):
    file.write(json.dumps(nx.node_link_data(graph, edges="links")).encode())


@pytest.mark.parametrize(
    "write", [nx.write_graphml, nx.write_gml, nx.write_pajek, nx.write_edgelist, nx.write_gexf, write_json]
)
def test_what_networkx_writes(write):
    source = nx.les_miserables_graph()
    saved = io.BytesIO()
    write(source, saved)
    graph = read(saved.getvalue(), threshold=3)[0].to_networkx()
    assert set(graph) == set(source)
    assert {*map(frozenset, graph.edges)} == {
        frozenset(e[:2]) for e in source.edges(data="weight") if e[2] >= 3
    }


@pytest.mark.parametrize("form", [scipy.sparse.coo_array, lambda cells: cells])
def test_what_scipy_writes(form):
    cells = nx.to_numpy_array(nx.karate_club_graph())
    saved = io.BytesIO()
    scipy.io.mmwrite(saved, form(cells))
    assert (read(saved.getvalue())[0].adjacency() == (cells > 0)).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRAPHML[:-30], "XML file is damaged.* line 11"),
        (GRAPHML.replace('target="n2"', 'target="n9"'), "does not declare"),
        (GRAPHML.replace("0.1", "low"), "“007” to “n2”: “low” is not a weight"),
        (GRAPHML.replace("</graph>", "</graph><graph/>"), "a second graph"),
        ('<?xml version="1.0"?>\n<svg/>', "“svg”, not GraphML"),
        ("<graphml><graph/></graphml>", "no nodes"),
        (GML[:-2], "Line 8: the file ends"),
        (GML.replace("target 7", "target 8"), "An edge ends at “8”"),
        (GML.replace("id 7", "id 6"), "Line 5: .* two nodes have one"),
        (GML.replace("source 6 target 7", "source 6"), "Line 8: an edge lacks"),
        (PAJEK + "3 4\n", "Line 11: “4” is not a node"),
        (PAJEK + "*Hyperedges\n", "Line 11: .* not a section"),
        ("*Vertices 2\n*Matrix\n0 1", "needs 2 rows"),
        (PACE + "0 1\n", "Line 5: “0” is not a node"),
        ("p cep 4 3\n1 2\n", "ends after 1 pair, but declares 3"),
        (MATRIX_MARKET.replace("4 4", "4 5"), "must be square"),
        (MATRIX_MARKET.replace(" -0.25", ""), "Line 5: Invalid"),
        (MATRIX_MARKET.replace("real", "complex"), "Matrix Market file is damaged"),
    ],
)
def test_faults_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_table_corrections_are_refused_for_other_formats():
    with pytest.raises(InputError, match="header does not apply to a GML file"):
        read(GML, header=True)
