"""List the named graphs. Their names, parameters and defaults are public, since links depend on them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from cclust_viz.algorithms.acc import ACC
from cclust_viz.algorithms.access import ACCESS
from cclust_viz.algorithms.algorithm import Algorithm, Settings
from cclust_viz.algorithms.kwikcluster import KWIKCLUSTER
from cclust_viz.errors import InputError, number, quoted, whole_number
from cclust_viz.graphs import citations, generators
from cclust_viz.graphs.datasets import CLUSTER_SIZES
from cclust_viz.graphs.generators import cliques, even_sizes
from cclust_viz.graphs.graph import EdgeGraph, Graph


@dataclass(frozen=True)
class Parameter:
    """A number that shapes a gallery graph. It is a whole number if its default is one.

    With a value above `large`, the graph may list over 100,000 pairs.
    """

    name: str
    label: str
    low: float
    high: float
    default: float
    large: float = math.inf

    def checked(self, value: object) -> float:
        """Return the value, or raise an error if it is not a number in this parameter's range."""
        if isinstance(self.default, int):
            return whole_number(self.name, value, int(self.low), int(self.high))
        return number(self.name, value, self.low, self.high)


@dataclass(frozen=True)
class Watch:
    """A line that tells a class what to look for, and the runs that it is about.

    The line must hold for every seed. So it states a fact of the graph or of the chances, and promises no
    outcome, which would also give a prediction away.
    """

    line: str = ""
    algorithms: tuple[Algorithm, ...] = ()
    alpha: float = 0.5

    def under(self, settings: Settings) -> str:
        """Return the line if it is about runs with these settings, and otherwise the empty text."""
        same_rate = settings.used("alpha") in (None, self.alpha)
        usual_settings = settings.budget is None and settings.stop_test == "careful"
        return self.line if settings.algorithm in self.algorithms and same_rate and usual_settings else ""


@dataclass(frozen=True)
class Entry:
    """A graph of the gallery. `make` builds it from the values of `parameters`, in their order.

    `watch` tells a class what to look for when one of the algorithms `watch_under` runs with this `alpha`.
    """

    title: str
    watch: str
    alpha: float
    make: Callable[..., Graph]
    parameters: tuple[Parameter, ...] = ()
    credit: str = ""
    watch_under: tuple[Algorithm, ...] = (KWIKCLUSTER, ACC, ACCESS)

    def watch_at(self, values: Mapping[str, float]) -> Watch:
        """Return what to look for. It is empty unless all parameters but the seed have their defaults."""
        as_written = all(
            values.get(parameter.name, parameter.default) == parameter.default
            for parameter in self.parameters
            if parameter != _SEED
        )
        return Watch(self.watch, self.watch_under, self.alpha) if as_written else Watch()

    def build(self, **values: float) -> Graph:
        """Build the graph, with the default for each parameter that is not given."""
        return self.make(*(values.get(parameter.name, parameter.default) for parameter in self.parameters))

    def build_checked(self, values: Mapping[str, object]) -> Graph:
        """Build the graph from values that a user gave, after checking their names and ranges."""
        known = {parameter.name: parameter for parameter in self.parameters}
        unknown = [name for name in values if name not in known]
        if unknown:
            takes = ", ".join(known) or "none"
            raise InputError(f"This graph has no parameter {quoted(unknown[0])}; it takes {takes}.")
        return self.build(**{name: known[name].checked(value) for name, value in values.items()})

    def may_be_large(self, values: Mapping[str, float]) -> bool:
        """Say whether the graph with these values may list over 100,000 pairs."""
        return any(
            values.get(parameter.name, parameter.default) > parameter.large for parameter in self.parameters
        )


def _nodes(default: int) -> Parameter:
    return Parameter("n", "Nodes", 2, 2500, default, large=450)


def _clusters(default: int, label: str = "Clusters") -> Parameter:
    return Parameter("clusters", label, 1, 500, default)


def _noise(default: float) -> Parameter:
    return Parameter("noise", "Noise η (flipped pairs per similar pair)", 0.0, 1.0, default)


_SEED = Parameter("graph_seed", "Graph seed", 0, 999_999, 0)
_ACC = (ACC,)
_NOT_ACCESS = (KWIKCLUSTER, ACC)


def _from_networkx(generator: str) -> Graph:
    """Return the graph that the networkx function of this name makes."""
    import networkx as nx

    source = getattr(nx, generator)()
    position = {node: index for index, node in enumerate(source)}
    pairs = [(position[u], position[v]) for u, v in source.edges]
    return EdgeGraph(len(source), pairs, [str(node) for node in source])


def _data_set(name: str, watch: str, under: tuple[Algorithm, ...] = _NOT_ACCESS) -> Entry:
    """Return the entry for cliques that have the cluster sizes of one of the authors' data sets."""
    return Entry(
        f"Data set: {name}",
        watch,
        0.75,
        partial(cliques, CLUSTER_SIZES[name]),
        (_noise(0.0), _SEED),
        "Cluster sizes from the experiment of Bressan, Cesa-Bianchi, Paudice and Vitale, NeurIPS 2019.",
        under,
    )


GALLERY: dict[str, Entry] = {
    "planted": Entry(
        "Planted clusters",
        "Watch whether each small sample finds the pivot's cluster, or misses it.",
        0.5,
        lambda n, count, noise, seed: cliques(even_sizes(n, count), noise, seed),
        (_nodes(18), _clusters(4), _noise(0.15), _SEED),
        watch_under=_ACC,
    ),
    "unequal": Entry(
        "Unequal cliques",
        "Watch the samples: a large clique is easier to hit than a small one.",
        0.5,
        lambda largest, count, noise, seed: cliques(
            [max(1, round(largest * (2 / 3) ** rank)) for rank in range(count)], noise, seed
        ),
        (
            Parameter("largest", "Largest clique", 1, 800, 10, large=230),
            _clusters(5, "Cliques"),
            _noise(0.0),
            _SEED,
        ),
        watch_under=_ACC,
    ),
    "few-large": Entry(
        "Few large, many tiny",
        "Watch the probes: once the large clusters are gone, the probes probably miss, and ACCESS stops.",
        0.75,
        lambda large, large_size, tiny, tiny_size: cliques([large_size] * large + [tiny_size] * tiny),
        (
            Parameter("large", "Large clusters", 1, 10, 2),
            Parameter("large_size", "Nodes in each large cluster", 2, 4000, 14),
            Parameter("tiny", "Tiny clusters", 0, 1000, 10),
            Parameter("tiny_size", "Nodes in each tiny cluster", 1, 20, 2),
        ),
        watch_under=(ACCESS,),
    ),
    "loners": Entry(
        "Clusters among loners",
        "Watch a pivot with no similar node: ACC asks only a sample, where KwikCluster asks every node left.",
        0.6,
        lambda loners: cliques([8, 6] + [1] * loners),
        (Parameter("lone", "Nodes similar to nobody", 0, 400, 10),),
        watch_under=_ACC,
    ),
    "poster": Entry(
        "The poster's example",
        "Watch whether ACC ends early too: once the cliques are used up, nothing is left to ask.",
        0.5,
        generators.poster_example,
        (Parameter("side", "Cliques (n is this number cubed)", 2, 30, 4),),
        watch_under=_ACC,
    ),
    "triangle": Entry(
        "One bad triangle",
        "Watch every pivot make a mistake: A and C are both similar to B, but not to each other.",
        1.0,
        lambda: EdgeGraph(3, [(0, 1), (1, 2)], ["A", "B", "C"]),
        watch_under=_NOT_ACCESS,
    ),
    "five-nodes": Entry(
        "Five nodes",
        "Watch the samples: a pivot with more neighbours is more likely to find one.",
        0.5,
        lambda: EdgeGraph(5, [(0, 1), (0, 2), (0, 3), (3, 4)], list("ABCDE")),
        watch_under=_ACC,
    ),
    "six-nodes": Entry(
        "Six nodes",
        "Watch node 0: it is a corner of all five bad triangles.",
        1.0,
        lambda: EdgeGraph(6, [(0, 1), (0, 2), (0, 3), (3, 4), (3, 5), (4, 5)], list("012345")),
        watch_under=_NOT_ACCESS,
    ),
    "star": Entry(
        "Star",
        "Watch the centre: as a pivot, it would put leaves that are not similar into one cluster.",
        0.5,
        generators.star,
        (Parameter("leaves", "Leaves", 1, 2500, 9),),
    ),
    "random": Entry(
        "Random graph",
        "Watch how the cost compares with asking nothing: no clusters were planted here.",
        0.5,
        generators.random_graph,
        (_nodes(20), Parameter("density", "Probability that a pair is similar", 0.0, 1.0, 0.2), _SEED),
    ),
    "karate": Entry(
        "Zachary's karate club",
        "Watch nodes 0 and 33: their many friends are mostly strangers to each other, so this is hard.",
        0.5,
        partial(_from_networkx, "karate_club_graph"),
        credit="Friendships in a karate club: Zachary, 1977, through networkx.",
    ),
    "florentine": Entry(
        "Florentine families",
        "Watch the Medici: they married into six families that rarely married each other.",
        0.75,
        partial(_from_networkx, "florentine_families_graph"),
        credit="Marriages among Florentine families: Breiger and Pattison, 1986, through networkx.",
    ),
    "les-miserables": Entry(
        "Les Misérables",
        "Watch where Valjean goes: he meets more characters than anyone, and most pairs of them never meet.",
        0.75,
        partial(_from_networkx, "les_miserables_graph"),
        credit="Characters who appear together in the novel: Knuth, 1993, through networkx.",
    ),
    "citations": Entry(
        "Real records: citations",
        "Watch the hard pairs: two papers can look alike, and two citations of one paper can look different.",
        0.5,
        citations.citations,
        (Parameter("n", "Citations (1,879 is all)", 4, 1879, 20, large=450), _SEED),
        citations.CREDIT,
    ),
    "hidden-cliques": Entry(
        "Hard: hidden cliques",
        "Watch the samples: a perfect clustering exists, but its cliques are small and easy to miss.",
        0.25,
        generators.hidden_cliques,
        (_nodes(60), _clusters(20, "Cliques"), _SEED),
        watch_under=_ACC,
    ),
    "hidden-attachments": Entry(
        "Hard: hidden attachments",
        "Watch the last tenth of the nodes: each belongs with one clique, and only queries tell which one.",
        0.25,
        lambda n, count, seed: generators.hidden_attachments(n, count, seed)[0],
        (_nodes(60), _clusters(6, "Cliques"), _SEED),
    ),
    "gym": _data_set("gym", "Watch the large clusters: 7 of the 12 clusters hold almost every similar pair."),
    "captchas": _data_set("captchas", "Watch for samples that miss: no cluster has more than 8 nodes.", _ACC),
    "landmarks": _data_set(
        "landmarks", "Watch whether ACC saves any queries: every cluster is easy to hit.", _ACC
    ),
    "skew": _data_set(
        "skew",
        "Watch the large clusters: they tend to leave first, and clusters of 5 nodes are easier to miss.",
        _ACC,
    ),
    "sqrt": _data_set("sqrt", "Watch the 30 equal clusters: a round removes at most one of them."),
    "cora": _data_set(
        "cora", "Watch the three largest clusters: they hold most similar pairs, and tend to leave early."
    ),
}
