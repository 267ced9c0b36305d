"""Read the formats that networkx and SciPy know, after checking their size and refusing XML entities."""

import ast
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits
from cclust_viz.graphs.files.attributed import Edges, edges_of, labels_of
from cclust_viz.graphs.files.options import Options
from cclust_viz.graphs.files.pairs import Pairs, distance_doubt, matrix_pairs, numbered
from cclust_viz.graphs.files.text import content_lines


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    """Silence a library's warnings, and turn its errors into an InputError about this kind of file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:  # The libraries pass on whatever their parsers raise.
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"This {kind} file is damaged, cut short or of another form: {cause[:200].rstrip('.')}."
        ) from None


def _count_elements(data: bytes) -> Counter[str]:
    """Count the XML elements by tag. The tag of a child of the root is counted with a `/` after it.

    This takes one pass and little memory, so it can run before networkx builds the whole tree.
    """
    parser = expat.ParserCreate("utf-8")
    counts = Counter[str]()
    depth = 0

    def start(tag: str, _: object) -> None:
        nonlocal depth
        depth += 1
        name = tag.rpartition(":")[2]
        counts[name + "/" if depth == 2 else name] += 1
        limits.check_size(depth, limits.MAX_NESTING, "levels of nested elements")

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse(*_: object) -> None:
        raise InputError("The file declares XML entities or defaults, which can expand without limit.")

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.EntityDeclHandler = refuse
    parser.AttlistDeclHandler = refuse
    parser.Parse(data, True)
    return counts


def _read_graphml(data: bytes) -> tuple[Any, Edges]:
    """Return a networkx graph of the nodes, and separately the edges.

    The edges are read one at a time, since as a whole document they could take gigabytes.
    """
    import networkx as nx

    reader = nx.GraphMLReader(force_multigraph=True)
    edges = Edges()
    declared = ElementTree.Element("keys")
    namespace = f"{{{reader.NS_GRAPHML}}}"
    keys = dict[str, Any]()
    defaults = dict[str, Any]()
    data = re.sub(rb"<graphml\s*>", f'<graphml xmlns="{reader.NS_GRAPHML}">'.encode(), data, count=1)
    for _, element in ElementTree.iterparse(io.BytesIO(data)):
        tag = element.tag.removeprefix(namespace)
        if tag == "key":
            declared[:] = [element]
            key, default = reader.find_graphml_keys(declared)
            keys |= key
            defaults |= {keys[name]["name"]: default[name] for name in default if keys[name]["for"] == "edge"}
        elif tag == "edge":
            attributes = reader.decode_data_elements(keys, element) if len(element) else {}
            edges.add(element.attrib["source"], element.attrib["target"], defaults | attributes)
            element.clear()
            element.tag = "taken"  # Under this tag, networkx does not read the edge a second time.
    graph = element.find(f"{namespace}graph")  # The last element to close is the root.
    if graph is None:
        raise InputError("This GraphML file holds no graph, or lacks GraphML's namespace.")
    return reader.make_graph(graph, keys, {}), edges


def read_xml(text: str, options: Options) -> Pairs:
    """Return the pairs of a GraphML or GEXF text."""
    import networkx as nx

    limits.check_size(text.count("<node "), limits.MAX_NODES, "nodes")
    limits.check_size(text.count("<edge "), limits.MAX_PAIRS, "pairs")
    # The declaration is removed because it may name an encoding, and the text is decoded already.
    data = re.sub(r"\A(\s*)(<\?xml.*?\?>)?", r"\1", text).encode(errors="replace")
    with _reading("XML"):
        counts = _count_elements(data)
        kind = next(iter(counts))  # This is the tag of the root.
        if kind not in ("graphml", "gexf"):
            raise InputError(f"This is XML of the kind {quoted(kind)}, not GraphML or GEXF.")
        if kind == "graphml":
            graph, edges = _read_graphml(data)
        else:
            graph = nx.read_gexf(io.BytesIO(data))
            edges = edges_of(graph)
    if len(graph) > counts["node"]:
        raise InputError("An edge ends at a node that the file does not declare.")
    if counts["graph/"] > 1 or len(graph) < counts["node"] or len(edges) < counts["edge"]:
        raise InputError(
            "The file has a second graph, a nested one or a repeated id. Keep one plain graph to a file."
        )
    return edges.pairs(options, labels_of(graph), graph.is_directed())


def read_json(text: str, options: Options) -> Pairs:
    """Return the pairs of a JSON text in the node-link form."""
    import networkx as nx

    limits.check_size(text.count('"source"'), limits.MAX_PAIRS, "pairs")
    with _reading("JSON"):
        data = json.loads(text)
        edges = next((key for key in ("edges", "links") if key in data), None)
        if edges is None or "nodes" not in data:
            raise InputError(
                "Of JSON, only the node-link form is read, with “nodes”, and “edges” or “links”."
            )
        graph = nx.node_link_graph(data | {"multigraph": True}, edges=edges)
    if len(graph) != len(data["nodes"]):
        raise InputError("An edge ends at a node that the file does not declare, or two nodes have one id.")
    return edges_of(graph).pairs(options, labels_of(graph), graph.is_directed())


def read_edge_data(text: str, options: Options) -> Pairs:
    """Return the pairs of a text that `networkx.write_edgelist` wrote.

    The reader of networkx is not used, because it merges repeats and refuses NumPy's numbers.
    """
    edges = Edges()
    parsed = dict[str, Any]()
    with _reading("edge list"):
        for line in content_lines(text):
            u, v, data = line.split(maxsplit=2)
            if data not in parsed:
                parsed[data] = dict(ast.literal_eval(re.sub(r"np\.\w+(?=\()", "", data)))
            edges.add(u, v, parsed[data])
    return edges.pairs(options)


def read_matrix_market(text: str, options: Options) -> Pairs:
    """Return the pairs of a Matrix Market text."""
    import scipy.io

    options.refuse_for("a Matrix Market file", "attribute", "missing", "similar")
    text = re.sub(r"(?i)\A\s*%+MatrixMarket", "%%MatrixMarket", text)
    text = text.replace(",", ".")  # SciPy would read 0,75 as 0.
    data = text.encode(errors="replace") + b"\n"
    with _reading("Matrix Market"):
        rows, columns, entries, form, *_ = scipy.io.mminfo(io.BytesIO(data))
        if form == "array":
            limits.check_size(max(rows, columns), limits.MAX_MATRIX_NODES, "rows", "The file declares")
            return from_dense(scipy.io.mmread(io.BytesIO(data)))
        limits.check_size(max(rows, columns), limits.MAX_NODES, "rows", "The file declares")
        limits.check_size(entries, limits.MAX_PAIRS, "pairs", "The file declares")
        return from_sparse(scipy.io.mmread(io.BytesIO(data)))


def from_dense(matrix: np.ndarray) -> Pairs:
    """Return the pairs of a square NumPy array."""
    n = _square_size(matrix, limits.MAX_MATRIX_NODES)
    _check_real(matrix[~np.eye(n, dtype=bool)])
    return matrix_pairs(numbered(n), matrix.astype(float))


def from_sparse(matrix: Any) -> Pairs:
    """Return the pairs of a square SciPy sparse matrix."""
    n = _square_size(matrix, limits.MAX_NODES)
    limits.check_size(matrix.nnz, 2 * limits.MAX_PAIRS, "entries", "The matrix has")
    matrix = matrix.tocsr().tocoo()  # This adds up repeated entries, as SciPy means them.
    _check_real(matrix.data)
    if matrix.nnz >= n * (n - 1) and n > 2:  # The matrix is sparse only in the way it is stored.
        return matrix_pairs(numbered(n), matrix.toarray().astype(float))
    us = matrix.row.astype(np.int64)
    vs = matrix.col.astype(np.int64)
    values = np.nan_to_num(matrix.data.astype(float))
    pairs = Pairs(numbered(n), us, vs, values, directed=True, from_matrix=True)
    pairs.doubt = distance_doubt(matrix.diagonal(), values[us != vs], n * (n - 1))
    return pairs


def _square_size(matrix: Any, limit: int) -> int:
    """Return the number of the matrix's rows, or raise an error if it is not square or is too large."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"A matrix must be square, but this has the shape {matrix.shape}.")
    limits.check_size(matrix.shape[0], limit, "rows", "The matrix has")
    return int(matrix.shape[0])


def _check_real(entries: np.ndarray) -> None:
    """Refuse the entries of a matrix if one is complex or infinite."""
    if entries.dtype.kind == "c" or np.isinf(entries).any():
        raise InputError("The entries of a matrix must be real numbers, and not infinite.")
