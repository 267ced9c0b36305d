"""Tables with an item to a row, as people who remove duplicates save them."""

import pandas as pd
import pytest

import cclust_viz as cv
from cclust_viz.graphs.files.options import Options, Question
from cclust_viz.graphs.files.read import table_in
from cclust_viz.graphs.files.save import clusters_csv
from cclust_viz.graphs.record_words import words
from tests.graphs.files.reading import outline, outline_of, read, workbook

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "None", "-", "#REF!"]
NO_LABEL = [*MISSING, "-1", "-1.0", "−1", "(1)", "1-"]


def records(text, **options):
    return read(text, layout="records", **options)[0]


def choices_of(text, **options):
    with pytest.raises(Question) as asked:
        read(text, **options)
    return asked.value.choices


@pytest.mark.parametrize("cell", MISSING)
def test_a_missing_cell_is_no_shared_word(cell):
    graph = records(f"id,name,fax,town\n1,Ida,{cell},Ulm\n2,Max,{cell},Ulm\n3,Ida,7,Ulm")
    assert graph.records.texts == ("Ida, Ulm", "Max, Ulm", "Ida, 7, Ulm")
    assert outline(graph) == "1|2|3 / 1~3"


@pytest.mark.parametrize("label", NO_LABEL)
def test_a_missing_truth_or_cluster_joins_nobody(label):
    text = f"name,entity\nIda Berg,4\nBerg Ida,4.0\nMax,{label}\nEva,{label}\nTom,{label}"
    assert cv.run(records(text, truth="entity"), "kwikcluster").recall == 1
    assert read(text, layout="clusters")[0].edges.tolist() == [[0, 1]]


@pytest.mark.parametrize(("first", "second"), [("(1)", "(2)"), ("1-", "1+"), ("(1)", "")])
def test_a_label_is_minus_one_only_among_numbers(first, second):
    assert outline_of(f"item,cluster\na,{first}\nb,{first}\nc,{second}", layout="clusters") == "a|b|c / a~b"


@pytest.mark.parametrize("upper", ["Details,Values", "Item,Group"])
@pytest.mark.parametrize("rows", ["a,1\nb,1\nc,2", "a,red\nb,red\nc,blue"])
def test_a_header_of_two_rows_is_asked_about(upper, rows):
    text = f"{upper}\nname,cluster\n{rows}"
    choices = choices_of(text, layout="clusters")
    assert outline_of(text, layout="clusters", **choices["It is a title"]) == "a|b|c / a~b"
    kept = read(text, layout="clusters", header=True, **choices["It is not a title"])[0]
    assert kept.nodes == ["name", "a", "b", "c"]


def test_a_first_row_with_an_odd_cell_is_no_second_header():
    assert read("source,target\nscore,goal\nball,net")[0].m == 2
    assert records("salutation,first,last,town,age\n,Ida,Berg,Ulm,34\nDr,Max,Roth,Rom,51").n == 2
    assert records("name,zip\nIda Berg,unknown\nMax Roth,8001\nEva Lang,3011").n == 3


def test_an_item_may_be_called_na():
    assert outline_of("item,cluster\nNA,1\nNULL,1\nEU,2", layout="clusters") == "NA|NULL|EU / NA~NULL"


@pytest.mark.parametrize("heading", ["ID", "Entity Id", "customerId", "order_key", "UUID", "No."])
def test_an_id_is_never_compared(heading):
    graph, reading = read(f"{heading},name\n7,Ida Berg\n7,Max Berg\n8,Ida Berg", layout="records")
    assert outline(graph) == "1|2|3 / 1~3"
    assert f"“7” repeats in “{heading}”" in reading
    assert outline(records(f"{heading},name\n7,Ida\n9,Max\n8,Ida")) == "7|9|8 / 7~8"


def test_every_column_of_ids_is_left_out_unless_the_user_names_it():
    text = "shop_id,item name,row_id\n1,tea,a\n1,rum,b"
    assert records(text).records.texts == ("tea", "rum")
    assert records(text, columns=["shop_id"]).records.texts == ("1", "1")


@pytest.mark.parametrize(
    "text",
    [
        "1,Ida Berg,Ulm\n2,Ida Berg,Ulm\n3,Max Roth,Rom",
        "a,Ida,Berg,Ulm\nb,Ida,Berg,Ulm\nc,Max,Roth,Rom",
        "Ida Berg,Ulm,34\nIda M Berg,Ulm,34\nMax Roth,Rom,51",
        "Ida Berg,Ulm,N/A\nIda M Berg,Ulm,5\nMax Roth,Rom,6",
        "Ida Berg,Ulm,555-12\nIda M Berg,Ulm,555\nMax Roth,Rom,6",
    ],
)
def test_records_without_a_header_keep_their_first_row(text):
    assert outline(records(text)) == "1|2|3 / 1~2"


@pytest.mark.parametrize(
    "text",
    [
        "Firma;Ort\nAcme;Ulm\nBolt;Rom",
        "Ida Berg,Boise,ID\nMax Roth,Nampa,ID\nEva Lang,Reno,NV",
        "Ida Berg,Ulm,555-12\nMax Roth,Rom,6\nEva Lang,Bern,7",
        "id,name,2023,2024\n1,Acme,3,4\n2,Bolt,5,6",
        "Acme Ltd\nBolt Ltd\nCrane and Sons",
    ],
)
def test_a_first_record_that_may_be_a_header_is_asked_about(text):
    choices = choices_of(text, layout="records")
    assert {label: records(text, **choice).n for label, choice in choices.items()} == {
        "It is not a header": 3,
        "It is a header": 2,
    }


def test_a_truth_given_by_its_heading_says_that_there_is_a_header():
    assert records("Firma,Nummer\nAcme,x\nBolt,y", truth="Nummer").records.truth == ("x", "y")


@pytest.mark.parametrize("heading", ["firm", "name", "Company name"])
@pytest.mark.parametrize("last", ["Crane Works", "Crane and Sons", "Crane, Inc.", '"Crane, Inc."'])
def test_one_column_of_records_is_not_split(heading, last):
    text = f"{heading}\nAcme Ltd\nACME Ltd.\n{last}"
    graph = records(text, header=True)
    assert graph.records.texts == ("Acme Ltd", "ACME Ltd.", last.strip('"'))
    assert outline(graph) == "1|2|3 / 1~2"
    assert any(choice.get("layout") == "records" for choice in choices_of(text).values())


def test_a_title_above_one_column_is_asked_about():
    text = "Our clients\nMay 2024\n\nname\nAcme Ltd\nBolt Ltd"
    assert records(text, **choices_of(text, layout="records")["It is a title"]).n == 2


def test_saved_clusters_reopen_whole_whatever_their_nodes_are_called():
    saved = clusters_csv([["node", "a"], ["b"], ["Total"]])
    assert outline_of(saved, layout="clusters") == "node|a|b|Total / node~a"


def test_a_header_alone_is_no_item():
    with pytest.raises(cv.InputError, match="nothing follows"):
        read("name,cluster", layout="clusters")


def test_the_rows_shown_for_corrections_are_split_as_the_records_are():
    assert table_in("firm\nAcme Ltd", Options(layout="records")).row(1) == ["Acme Ltd"]
    assert records("id name\n7 Ida\n8 Max", separator="space").nodes == ["7", "8"]


@pytest.mark.parametrize("separator", ";\t|")
def test_line_breaks_in_quoted_cells_do_not_hide_the_separator(separator):
    rows = [["id", "address"], *([key, '"4, Mill Lane\nFlat 2, Leeds\nUK, ""North"""'] for key in "ab")]
    assert outline(records("\n".join(map(separator.join, rows)))) == "a|b / a~b"


@pytest.mark.parametrize(
    "text",
    [
        "client_id,firm,line1,line2\n1,Acme,3 Mill Lane,Ulm\n2,Bolt,4 High St,Rom\n3,Acme,3 Mill Lane,Ulm",
        "id,line1,line2\n1,3 Mill Lane,Ulm\n2,Ulm,Bayern\n3,4 High St,Rom",
        "firm,phone1,phone2\nAcme,11,N/A\nBolt,N/A,12\nAcme,11,N/A",
        "name1,name2,town\nAcme,Ltd,Ulm\nBolt,AG,Ulm",
    ],
)
def test_the_twin_columns_of_a_record_are_no_pair(text):
    assert {"layout": "records"} in choices_of(text).values()


@pytest.mark.parametrize("text", ["gene1,gene2,score\na,b,1\nb,c,1", "id_a,id_b\na,b\nc,d"])
def test_twin_columns_are_a_pair_if_they_share_names_or_are_known(text):
    assert read(text)[0].m == 2


def test_each_column_that_could_be_the_cluster_is_offered():
    text = "name,cluster_size,cluster_id\na,2,7\nb,2,7\nc,2,8\nd,2,8"
    text += "\ne,1,9"
    choices = choices_of(text, layout="clusters")
    assert {label: read(text, layout="clusters", **choice)[0].m for label, choice in choices.items()} == {
        "Clusters in “cluster_id”": 2,
        "Clusters in “cluster_size”": 6,
    }
    assert len(choices_of("id,true_cluster,found_cluster\na,1,1\nb,1,2\nc,2,2", layout="clusters")) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Cluster ID,confidence,id\n0,0.9,a\n0,0.8,b\n1,0.9,c",
        "entity_id,cluster_id\na,1\nb,1\nc,2",
        "team,name\nred,a\nred,b\nblue,c",
        "name,group\na,1\nb,1\nc,2\nTotal,4",
    ],
)
def test_the_one_column_that_can_be_the_cluster_is_read(text):
    assert outline_of(text, layout="clusters") == "a|b|c / a~b"


def test_a_truth_is_offered_first_only_if_its_heading_says_so():
    rows = "\n1,Ida,x,Ulm\n2,Max,x,Ulm\n3,Eva,y,Rom"
    truths = [choice.get("truth") for choice in choices_of("id,name,entity_id,town" + rows).values()]
    assert truths[:3] == ["entity_id", None, "town"]
    truths = [choice.get("truth") for choice in choices_of("id,name,code,town" + rows).values()]
    assert truths[:3] == [None, "town", "code"]


def test_a_last_record_that_looks_like_a_note_is_not_dropped():
    text = "title,year\nUp,2009\nJaws,1975\nAlien: Romulus,2024"
    assert records(text, **choices_of(text, layout="records")["It is in the graph"]).n == 3


def test_a_workbook_and_a_data_frame_follow_the_same_rules():
    rows = [
        ["id", "name", "fax", "entity"],
        [1, "José", "N/A", -1],
        [1, "JOSE", None, -1],
        [2, "Max", "N/A", 3],
    ]
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    for graph in records(workbook(rows), truth="entity"), cv.load(frame, layout="records", truth="entity"):
        assert (outline(graph), graph.records.truth) == ("1|2|3 / 1~2", ("", "", "3"))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("José Muñoz", "jose munoz"),
        ("Nguyễn Đức", "nguyen duc"),
        ("Łukasz Sørensen", "lukasz sorensen"),
        ("İSTANBUL ılık", "istanbul ilik"),
        ("ＡＢＣ１２ ﬁsh Straße", "abc12 fish strasse"),
        ("Йод ёж", "йод ёж"),
        ("किताब", "किताब"),
        ("서울 특별시", "서울 특별시"),
        ("学院路12号", "学院 院路 12 号"),
        ("ｶﾞｽのABC社", "ガス スの abc 社"),
        ("ร้าน", "ร้ ้า าน"),
    ],
)
def test_the_words_of_a_record(text, plain):
    assert words(text) == set(plain.split())
