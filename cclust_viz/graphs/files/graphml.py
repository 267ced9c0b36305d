"""GraphML, read as a stream: networkx builds the whole tree first, at ten times the file's size."""

from xml.parsers import expat

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits
from cclust_viz.graphs.files.attributed import VALUE_ATTRIBUTES, Attributed, Fault
from cclust_viz.graphs.files.pairs import Pairs

# NodeLabel is where yEd keeps a label.
_LABEL_ATTRIBUTES = ("label", "name", "NodeLabel")


class _Reader:
    def __init__(self) -> None:
        self.graph = Attributed()
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.EntityDeclHandler = self.parser.AttlistDeclHandler = self._refuse_declaration
        self._text: list[str] = []
        self.parser.CharacterDataHandler = self._text.append
        self._open: list[tuple[str, dict[str, str], dict[str, str]]] = []
        self._key_names: dict[str | None, str] = {}
        self._edge_defaults: dict[str, str] = {}
        self._value_names: list[str] = []
        self._graphs = 0

    def _refuse_declaration(self, *_: object) -> None:
        raise Fault(
            "the file declares XML entities or defaults, which can expand without limit and are not read"
        )

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text.clear()
        tag = tag.rpartition(":")[2]
        if not self._open and tag != "graphml":
            raise Fault(f"this is XML of the kind {quoted(tag)}, not GraphML")
        self._open.append((tag, attributes, {}))
        if len(self._open) > limits.MAX_NESTING:
            raise Fault(f"elements are nested more than {limits.MAX_NESTING} deep")
        if tag == "graph":
            self.graph.directed |= attributes.get("edgedefault") == "directed"
            self._graphs += len(self._open) == 2
            if self._graphs > 1:
                raise Fault("a second graph starts here; keep one graph to a file")
        elif tag == "hyperedge":
            raise Fault("a hyperedge is not a pair")

    def _end(self, _: str) -> None:
        tag, attributes, data = self._open.pop()
        if tag == "edge":
            value = None
            for name in self._value_names:
                if value := data.get(name) or self._edge_defaults.get(name):
                    break
            ends = attributes.get("source"), attributes.get("target")
            self.graph.add_edge(*ends, value or None, self.parser.CurrentLineNumber)
        elif tag == "data":
            key = attributes.get("key", "")
            self._open[-1][2][self._key_names.get(key, key)] = "".join(self._text).strip()
        elif tag == "node":
            self.graph.add_node(
                attributes.get("id"), next(filter(None, map(data.get, _LABEL_ATTRIBUTES)), None)
            )
        elif tag in ("default", "NodeLabel"):
            owner = next((entry for entry in reversed(self._open) if entry[0] in ("key", "node")), None)
            if owner is not None:
                owner[2].setdefault(tag, "".join(self._text).strip())
        elif tag == "key":
            self._add_key(attributes, data.get("default", ""))

    def _add_key(self, attributes: dict[str, str], default: str) -> None:
        name = attributes.get("attr.name", attributes.get("id", "")).lower()
        self._key_names[attributes.get("id")] = name
        if attributes.get("for", "all") in ("edge", "all") and name in VALUE_ATTRIBUTES:
            self._edge_defaults[name] = default
            self._value_names = [known for known in VALUE_ATTRIBUTES if known in self._edge_defaults]


def read_graphml(text: str) -> Pairs:
    limits.check_size(text.count("<node "), limits.MAX_NODES, "nodes")
    limits.check_size(text.count("<edge "), limits.MAX_PAIRS, "pairs")
    reader = _Reader()
    # XML allows nothing before its declaration, but pasted text often has an empty line there.
    start = text.index("<")
    skipped = text.count("\n", 0, start)
    try:
        reader.parser.Parse(text[start:], True)
    except Fault as fault:
        raise InputError(f"Line {reader.parser.CurrentLineNumber + skipped}: {fault}.") from None
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise InputError(
            f"Line {error.lineno + skipped}: the XML is damaged or cut short ({cause})."
        ) from None
    for key, line in reader.graph.undeclared.items():
        raise InputError(f"Line {line + skipped}: an edge ends at {quoted(key)}, but no node has that id.")
    return reader.graph.pairs()
