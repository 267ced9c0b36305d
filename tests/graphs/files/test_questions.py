"""What has several meanings is asked about, and each choice gives the reading that its label promises."""

import pickle
import shlex

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

from cclust_viz import InputError, cli, load
from cclust_viz.graphs.files.options import Question
from cclust_viz.graphs.files.save import clusters_csv
from tests.graphs.files.reading import outline, read, read_as_data

AB = "a|b|c / a~b"
BC = "a|b|c / b~c"
BOTH = "a|b|c / a~b b~c"
NEAR = "1|2|3 / 1~2"
FAR = "1|2|3 / 1~3 2~3"
KM = np.array([[0, 4, 90], [4, 0, 80], [90, 80, 0]])
BY_KM = {"Distances: similar up to 40": NEAR, "Similarities: similar from 40 up": FAR}
PEOPLE = "id,name,town,person\nr1,Ann Lee,Rome,p\nr2,Ann Lee,Roma,p\nr3,Bo Ng,Oslo,q\n"
TWO_TABLES = {"Two tables: keep the sides apart": "L1|L2|R1|R2 / L1~R1 L2~R2", "One table": "1|2 / "}
KEYS = {"They are keys": "1|2|3 / 1~2 2~3", "They are values": "1|2|3 / 1~2"}

CASES = [
    ("0 4 90\n4 0 80\n90 80 0", BY_KM),
    ("0\n4,0\n90,80,0", BY_KM),
    (KM, BY_KM),
    (np.tril(KM), BY_KM),
    (KM + 2e-16 * np.eye(3), BY_KM),
    (pd.DataFrame(KM, index=[1, 2, 3], columns=[1, 2, 3]).stack(), BY_KM),
    ("id1,id2,non_match\na,b,no\nb,c,yes", {"Distances": AB, "Similarities": BC}),
    (
        "id1,id2,score,is_match\na,b,0.4,1\nb,c,0.7,0",
        {"Use “is_match”": AB, "Use “score”": BC, "Every listed pair is similar": BOTH},
    ),
    (
        "id1,id2,jw,checked\na,b,0.4,1\nb,c,0.7,0",
        {"Use “jw”": BC, "Use “checked”": AB, "Every listed pair is similar": BOTH},
    ),
    (
        "source,target,weight,label\na,b,3,1\nb,c,4,0",
        {"Use “label”": AB, "Use “weight”": BOTH, "Every listed pair is similar": BOTH},
    ),
    (
        "source,target,sign,match\na,b,+,no\nb,c,-,yes",
        {"Use “sign”": AB, "Use “match”": BC, "Every listed pair is similar": BOTH},
    ),
    *(
        (
            source,
            {"Distances: similar up to 0.5": NEAR, "Similarities: similar from 0.5 up": "1|2|3 / 2~3"},
        )
        for source in (
            scipy.sparse.csr_array([[0, 0.1, 0], [0.1, 0, 0.8], [0, 0.8, 0]]),
            "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 0.1\n3 2 0.8",
        )
    ),
    (
        "1,a,b,0\n0,b,c,1\n0,a,c,0\n1,a,b,0",
        {
            "Records, compared by their words": "1|2|3|4 / 1~2 1~3 1~4 2~3 2~4 3~4",
            "Items with their clusters": None,
            "The second and third columns are the pair, and the fourth is its value": BC,
            "The second and third columns are the pair, and the first is its value": AB,
            "Only the second and third columns count": "a|b|c / a~b a~c b~c",
            "Pairs after all": None,
        },
    ),
    (
        "Acme Ltd\nAcme Ltd\nBolt Inc",
        {
            "Records, compared by their words": NEAR,
            "Items with their clusters": "Acme|Bolt / ",
            "Pairs after all": "Acme|Ltd|Bolt|Inc / Acme~Ltd Bolt~Inc",
        },
    ),
    ("a,b,yes\nb,c,unsure\na,c,no", {"Leave out the pairs with no weight or sign": AB}),
    (
        "name\nAnn Lee\nLee Ann\nBo Ng",
        {
            "It is not a header": "name|Ann|Lee|Bo|Ng / Ann~Lee Bo~Ng",
            "A header above pairs": "Ann|Lee|Bo|Ng / Ann~Lee Bo~Ng",
            "A header above records, compared by their words": NEAR,
        },
    ),
    (
        "Student,Team\na,red\nb,red\nc,blue",
        {
            "It is not a header": "Student|Team|a|red|b|c|blue / Student~Team a~red red~b c~blue",
            "A header above pairs": "a|red|b|c|blue / a~red red~b c~blue",
            "A header above records, compared by their words": "1|2|3 / ",
            "A header above records, checked against “Team”": "1|2|3 / ",
            "A header above items with their clusters": AB,
        },
    ),
    *(
        (
            f"source,target,reviewed\na,b,{yes}\nb,c,{no}",
            {"Use “reviewed”": AB, "Every listed pair is similar": BOTH},
        )
        for yes, no in [(1, 0), ("yes", "no")]
    ),
    *(
        (source, {"Distances: similar up to 0.5": NEAR, "Similarities: similar from 0.5 up": FAR})
        for source in (
            ",1,2,3\n1,,,\n2,0.1,,\n3,0.9,0.8,",
            ",1,2,3\n1,-,0.1,0.9\n2,0.1,-,0.8\n3,0.9,0.8,-",
            np.array([[np.nan, 0.1, 0.9], [0.1, np.nan, 0.8], [0.9, 0.8, np.nan]]),
            np.array([[0, 0, 0.9], [0, 0, 0.8], [0.9, 0.8, 0]]),
        )
    ),
    (
        ",1,2,3\n1,,4,90\n2,4,,80\n3,90,80,",
        BY_KM,
    ),
    (pd.DataFrame(KM, index=[1, 2, 3], columns=[1, 2, 3]), BY_KM),
    (nx.Graph([(1, 2, {"dist": 4}), (1, 3, {"dist": 90}), (2, 3, {"dist": 80})]), BY_KM),
    (
        "from,to,edit_distance\na,b,0.1\nb,c,0.8",
        {"Distances: similar up to 0.5": AB, "Similarities: similar from 0.5 up": BC},
    ),
    (
        "# distances\na b 0.1\nb c 0.8",
        {"Distances: similar up to 0.5": AB, "Similarities: similar from 0.5 up": BC},
    ),
    ("from,to,different\na,b,no\nb,c,yes", {"Distances": AB, "Similarities": BC}),
    *(
        (
            f"{header}a,b,5\nb,c,1",
            {
                "Similarities: similar from 3 up": AB,
                "Every listed pair is similar": BOTH,
                "Distances: similar up to 3": BC,
            },
        )
        for header in ("", "from,to,rating\n")
    ),
    (
        "from,to,cosine\na,b,0.9\nb,c,0.1\na,c,-0.1\n" + "a,b,0.9\nb,c,0.1\n" * 2,
        {
            "Similarities: similar from 0.5 up": AB,
            "Every listed pair is similar": "a|b|c / a~b a~c b~c",
            "Distances: similar up to 0.5": "a|b|c / a~c b~c",
        },
    ),
    ("from,to,tau\na,b,0.4\nb,c,-0.4", {"Use “tau”": AB, "Every listed pair is similar": BOTH}),
    (
        nx.Graph([("a", "b", {"tau": 0.4}), ("b", "c", {"tau": -0.4})]),
        {"Use “tau”": AB, "Every listed pair is similar": BOTH},
    ),
    (
        "from,to,calls,visits\na,b,1,0\nb,c,0,1",
        {"Use “calls”": AB, "Use “visits”": BC, "Every listed pair is similar": BOTH},
    ),
    (
        "from,to,tie\na,b,friend\nb,c,foe",
        {"Only “friend” is similar": AB, "Only “foe” is similar": BC, "Every listed pair is similar": BOTH},
    ),
    *(
        (source, {"Leave them out": "a|b|c|d / a~b", "Count them as similar": "a|b|c|d / a~b b~c"})
        for source in (
            "from,to,sign\na,b,+\nb,c,\nc,d,-",
            "a,b,0.9\nb,c,NA\nc,d,0.1",
            nx.Graph([("a", "b", {"sign": 1}), ("b", "c"), ("c", "d", {"sign": -1})]),
        )
    ),
    ("left_id,right_id,match\n1,1,1\n1,2,0\n2,2,1", TWO_TABLES),
    ("source_id,target_id,same\n1,1,yes\n2,2,yes", TWO_TABLES),
    (
        "ltable_id,rtable_id\n1,2\n2,3",
        {"Two tables: keep the sides apart": "L1|L2|R2|R3 / L1~R2 L2~R3", "One table": "1|2|3 / 1~2 2~3"},
    ),
    (list(nx.MultiGraph([(1, 2), (1, 2), (2, 3)]).edges), KEYS),
    (
        PEOPLE,
        {
            "Records, compared by their words": "r1|r2|r3 / r1~r2",
            "Records, checked against “person”": "r1|r2|r3 / r1~r2",
            "Records, checked against “name”": "r1|r2|r3 / ",
            "Items with their clusters": None,
            "Pairs after all": None,
        },
    ),
    (
        clusters_csv([["a", "b"], ["c"]]),
        {
            "Records, compared by their words": AB,
            "Items with their clusters": AB,
            "Pairs after all": "a|1|b|c|2 / a~1 1~b c~2",
        },
    ),
    (
        "Name,Friend 1,Friend 2\na,b,\nb,c,a",
        {
            "Records, compared by their words": "1|2 / 1~2",
            "Each row is a node, then its neighbours": BOTH,
            "Pairs after all": "b|c|a / c~a",
        },
    ),
    (
        "0.5,1.5\n2.5,1.5",
        {"Records, compared by their words": "1|2 / 1~2", "Pairs after all": "0.5|1.5|2.5 / 0.5~1.5 1.5~2.5"},
    ),
    (
        "Spring survey\na,b\nb,c",
        {"It is a title": BOTH, "It is in the graph": "Spring survey|a|b|c / a~b b~c"},
    ),
    ("a,b\nb,c\nDi Ho", {"It is a note": BOTH, "It is in the graph": "a|b|c|Di Ho / a~b b~c"}),
    (
        "4 3\n1 2\n2 3\n1 3",
        {"It gives the sizes": "1|2|3 / 1~2 1~3 2~3", "It is a pair": "4|3|1|2 / 4~3 3~1 3~2 1~2"},
    ),
    (
        "1 0.9 2\n2 -0.5 3\n3 0.7 4",
        {
            "The middle column is the value": "1|2|3|4 / 1~2 3~4",
            "Leave it out": "1|2|3|4 / 1~2 2~3 3~4",
            "Pairs after all": None,
        },
    ),
]


def graph_of(source, **options):
    return read(source, **options)[0] if isinstance(source, str | bytes) else load(source, **options)


def question_of(source, **options):
    with pytest.raises(Question) as asked:
        graph_of(source, **options)
    return asked.value


@pytest.mark.parametrize(("source", "promised"), CASES, ids=lambda each: str(each)[:24])
def test_each_choice_gives_what_it_promises(source, promised):
    """None stands for a choice that leads to a further question."""
    choices = pickle.loads(pickle.dumps(question_of(source))).choices
    assert list(choices) == list(promised)
    for label, choice in choices.items():
        if promised[label] is None:
            assert question_of(source, **choice).choices != choices
        else:
            assert outline(graph_of(source, **choice)) == promised[label], label


@pytest.mark.parametrize(("text", "promised"), [case for case in CASES if isinstance(case[0], str)])
def test_the_command_line_names_options_that_work(tmp_path, capsys, text, promised):
    (path := tmp_path / "mine.txt").write_text(text)
    with pytest.raises(SystemExit):
        cli.main(["run", str(path)])
    offered = dict(line.strip().rsplit(": ", 1) for line in capsys.readouterr().err.splitlines()[1:])
    assert list(offered) == list(promised)
    for label, expected in promised.items():
        if expected:
            cli.main(["run", str(path), *shlex.split(offered[label])])
            nodes, pairs = expected.split(" / ")
            assert capsys.readouterr().err.startswith(f"{len(nodes.split('|'))} node")
            assert load(path, **question_of(text).choices[label]).m == pairs.count("~")


def test_unknown_headings_are_asked_about_even_if_their_columns_share_a_name():
    people = pd.DataFrame({"given": ["James", "Ann", "Bo"], "family": ["Lee", "James", "Ng"]})
    assert {"layout": "records"} in question_of(people).choices.values()


def test_words_between_spaces_are_pairs_if_they_share_names_or_the_user_says_so():
    assert outline(graph_of("Ann Bo\nBo Cy")) == "Ann|Bo|Cy / Ann~Bo Bo~Cy"
    assert outline(graph_of("Ann Bo\nAnn Cy", separator="space")) == "Ann|Bo|Cy / Ann~Bo Ann~Cy"


def test_a_threshold_does_not_settle_whether_values_are_distances():
    assert list(question_of(KM, threshold=50).choices) == ["Distances", "Similarities"]
    assert outline(load(KM, distance=True, threshold=4)) == NEAR
    assert list(question_of(KM, distance=True).choices) == ["Distances: similar up to 40"]


@pytest.mark.parametrize(
    "cells", [[[1, 0.9, 0], [0, 1, 0], [0, 0, 1]], [[0, 7, 0], [7, 0, 0], [0, 0, 0]]], ids=["ones", "counts"]
)
def test_a_sparse_matrix_that_cannot_hold_distances_is_read(cells):
    assert outline(load(scipy.sparse.csr_array(cells))) == NEAR


def test_all_the_pairs_of_one_table_are_not_two_tables():
    cells = pd.DataFrame([[1, 0.9], [0.9, 1]], index=["a", "b"], columns=["a", "b"])
    assert outline(load(cells.stack())) == "a|b / a~b"


def test_noise_and_empty_labels_are_no_cluster():
    labels = pd.DataFrame({"cluster": [0, 0, -1, -1, None]}, index=list("abcde"))
    assert outline(load(labels, layout="clusters")) == "a|b|c|d|e / a~b"
    assert question_of([("a", 0), ("b", 0), ("c", 1), ("d", 1), ("e", 1)]).cause.endswith("with its cluster.")
    with pytest.raises(InputError, match="second cluster"):
        read("item,cluster\na,1\na,2", layout="clusters")


def test_one_dimensional_objects_as_clusters_or_records():
    assert outline(load(pd.Series([0, 0, 1], list("abc")), layout="clusters")) == AB
    assert outline(load(np.array([4, 4, 7]), layout="clusters")) == NEAR
    assert outline(load(["Ann Lee", "lee, ann", "किताब", "कुतुब"], layout="records")) == "1|2|3|4 / 1~2"


@pytest.mark.parametrize(
    "text", ["id,name,phone1,phone2\n1,Ann,5,6\n2,Ann,5,7\n3,Bo,8,9", "x1,x2,label\n1,2,0\n3,4,1\n5,1,1"]
)
def test_twin_columns_of_records_and_points_are_no_pairs(text):
    assert {"layout": "records"} in question_of(text).choices.values()


def test_records_take_columns_a_truth_and_a_threshold():
    graph, reading = read(PEOPLE, 0.9, layout="records", columns=["name"], truth="Person")
    assert (outline(graph), graph.records.texts[2], graph.records.truth) == (
        "r1|r2|r3 / r1~r2",
        "Bo Ng",
        ("p", "p", "q"),
    )
    assert "0.9 or more" in reading
    assert read(PEOPLE, 0.9, layout="records", truth="person")[0].m == 0


def test_headerless_lists_of_small_cliques_are_read():
    random = np.random.default_rng(0)
    words = [
        "Ann Lee",
        "bo",
        "Cy",
        "di7",
        "Eve",
        "Flo",
        "gus",
        "Hal 2",
        "Ivy",
        "jo",
        "Kit",
        "Lu",
        "Max",
        "ned",
    ]
    for _ in range(300):
        cliques = np.split(random.permutation(words), np.cumsum(random.integers(2, 4, 4)))[:4]
        pairs = [(u, v) for clique in cliques for i, u in enumerate(clique) for v in clique[i + 1 :]]
        assert read_as_data("\n".join(map(",".join, random.permutation(pairs))))[0].m == len(pairs)
