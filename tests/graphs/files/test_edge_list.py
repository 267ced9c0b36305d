import gzip

import pytest

from cclust_viz import InputError
from cclust_viz.graphs.files.options import Question
from tests.graphs.files.reading import outline, outline_of, read, read_as_data

PATH = "Ann|Bo|Cy / Ann~Bo Bo~Cy"
FIRST_ONLY = "Ann|Bo|Cy / Ann~Bo"
NUMBERED = "1|2|3 / 1~2 2~3"


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo\nBo,Cy",
        "Ann Bo\r\nBo   Cy\r\n\x1a",
        "Ann\tBo\rBo\tCy\r",
        " Ann ; Bo ;;\n;;;\nBo;Cy;;",
        '"Ann" , "Bo"\n"Bo", "Cy" ',
        "sep=;\nAnn;Bo\nBo;Cy",
        "# a comment, with a comma\nAnn Bo\n% another\nBo Cy",
        "```csv\nAnn,Bo\nBo,Cy\n```",
        "Ann -> Bo\nBo -> Cy",
        "Ann - Bo\nBo - Cy",
        "Ann Bo {}\nBo Cy {}",
        "| from | to |\n|---|---|\n| Ann | Bo |\n| Bo | Cy |",
        "SOURCE,TARGET\nAnn,Bo\nBo,Cy",
        "Id,Target,Type,Source,Year\n1,Bo,Undirected,Ann,0\n2,Cy,Undirected,Bo,0",
        ",source,target\n0,Ann,Bo\n1,Bo,Cy",
        "  source target\n0 Ann Bo\n1 Bo Cy",
        "source,target\nAnn,Bo\nsource,target\nBo,Cy",
        "source,target,weight\nAnn,Bo,\nBo,Cy,",
        "node1,node2\nAnn,Bo\nBo,Cy",
        "#,source,target\n1,Ann,Bo\n2,Bo,Cy",
        "Class 7\nMade on Monday, by hand\n\nsource,target\nAnn,Bo\nBo,Cy",
        "Survey,2024\nfrom,to\nAnn,Bo\nBo,Cy",
        "Who sits with whom\n\nAnn Bo\nBo Cy",
        "Who sits with whom\nfrom,to\nAnn,Bo\nBo,Cy",
        "Seating\n\nAnn,Bo\nBo,Cy",
        "Edges:\nAnn Bo\nBo Cy",
        "Seating,,\n,,\n,source,target\n,Ann,Bo\n,Bo,Cy",
        "Ann\nBo\nCy\n\nAnn,Bo\nBo,Cy",
        "0,1\nAnn,Bo\nBo,Cy",
        ",0,1\n0,Ann,Bo\n1,Bo,Cy",
        "Ann,Bo\nBo,Cy\nTotal,2",
        "from,to,score\nAnn,Bo,0.9\nBo,Cy,0.8\n,,1.7",
        "#node1\tnode2\tnode1_db\tnode2_db\tcombined_score\nAnn\tBo\tx\tx\t0.9\nBo\tCy\tx\tx\t0.8",
        "Ann,Bo,0.9\nBo,Cy,0.7\nSum,,1.6\nAverage,,0.8",
        "from,to\nAnn,Bo\nBo,Cy\n\nSource: a survey, 2024\n* absent that day",
    ],
)
def test_ways_to_write_one_list(text):
    assert outline_of(text) == PATH


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3",
        "1,2\n2,3",
        "1 2\t1\n2 3\t1",
        "1 2 1 1082040961\n2 3 1 1082040962",
        '"from" "to"\n"7" 1 2\n"9" 2 3',
        '"source_number","target_number"\n1,2\n2,3',
        "left right\n1 2\n2 3",
        "Friends, class of 2020\n\n1 2\n2 3",
        "% sym unweighted\n% 2 3 3\n1 2\t1\t1082040961\n2 3\t1\t1082040962",
        "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3",
    ],
)
def test_numbered_lists(text):
    assert outline_of(text) == NUMBERED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Who sits with whom\nAnn,Bo\nBo,Cy", PATH),
        ("Who sits with whom\nAnn Bo\nBo Cy", PATH),
        ("From Monday to Friday\nAnn Bo\nBo Cy", PATH),
        ("Friends, class of 2020\n1 2\n2 3", NUMBERED),
        ("Results\n1,2\n2,3", NUMBERED),
    ],
)
def test_a_phrase_straight_above_the_pairs_is_asked_about(text, expected):
    with pytest.raises(Question, match="could be a title") as asked:
        read(text)
    assert outline_of(text, **asked.value.choices["It is a title"]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Bo,+\nBo,Cy,-",
        "Ann Bo YES\nBo Cy No",
        "a,b,same\nAnn,Bo,true\nBo,Cy,FALSE",
        "Ann + Bo\nBo - Cy",
        "Ann,Bo,1\nBo,Cy,0",
        "source,target,count\nAnn,Bo,7\nBo,Cy,0",
        "Ann,Bo,1.0000001\nBo,Cy,-1e-12",
        "match,id_a,id_b\n1,Ann,Bo\n0,Bo,Cy",
        "rater,left,right,answer\nu,Ann,Bo,yes\nv,Bo,Ann,no\nu,Bo,Cy,yes\nv,Bo,Cy,no\nw,Cy,Bo,no",
        "Ann,Bo,0.5\nBo,Cy,0.49",
        "Ann,Bo,0.1\nBo,Cy,−0.1",
        "Ann;Bo;0,75\nBo;Cy;0,25",
        "Ann Bo 0,75\nBo Cy 0,25",
        'Ann,Bo,"0,75"\nBo,Cy,"0,25"',
        "Ann\tBo\t75%\nBo\tCy\t25 %",
        "Ann Bo {'weight': 0.75, 'kind': 'x'}\nBo Cy {'weight': 0.25}",
        "Weight,Source,Count,Target\n0.9,Ann,0,Bo\n0.1,Bo,5,Cy",
        "source,target,weight,sign\nAnn,Bo,3,+\nBo,Cy,4,-",
        "source,target,year,rating\nAnn,Bo,2020,4\nBo,Cy,2021,-4",
    ],
)
def test_signs_and_weights(text):
    assert outline_of(text) == FIRST_ONLY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NA,007\nC#,null\n7,7.0", "NA|007|C#|null|7|7.0 / NA~007 C#~null 7~7.0"),
        ("Red Fox,Elk\nElk,Blue Jay\nOld Yak", "Red Fox|Elk|Blue Jay|Old Yak / Red Fox~Elk Elk~Blue Jay"),
        ('"Red Fox" Elk\nElk "Jay, B"', "Red Fox|Elk|Jay, B / Red Fox~Elk Elk~Jay, B"),
        ("Li, A\tNg, B\nNg, B\tWu, C", "Li, A|Ng, B|Wu, C / Li, A~Ng, B Ng, B~Wu, C"),
        ("Al Li,Bo Ng\nCy Wu\nDi Ho\nEd Ma", "Al Li|Bo Ng|Cy Wu|Di Ho|Ed Ma / Al Li~Bo Ng"),
        ("Node 1,Node 2\nNode 3,Node 4", "Node 1|Node 2|Node 3|Node 4 / Node 1~Node 2 Node 3~Node 4"),
        ("a,b\nc,d", "a|b|c|d / a~b c~d"),
        ("u,v\nx,y", "u|v|x|y / u~v x~y"),
        ("start,end\nend,mid", "start|end|mid / start~end end~mid"),
        ("Zed\nAnn,Bo\nBo,Cy", "Zed|Ann|Bo|Cy / Ann~Bo Bo~Cy"),
        ('"#1",x\n# 2,x\n#3,x', "#1|x|#3 / #1~x x~#3"),
        ("#a,#b\n#a,c", "#a|#b|c / #a~#b #a~c"),
        ("#a,#b\n#c,#d", "#a|#b|#c|#d / #a~#b #c~#d"),
        ("#saved,today\na,b\n%c,b", "a|b|%c / a~b b~%c"),
        ("Person,Friend\nAnn,Bo", "Person|Friend|Ann|Bo / Person~Friend Ann~Bo"),
        ("Al\u00a0Li,Zoe\u0308\nZoë,Al Li", "Al\u00a0Li|Zoe\u0308 / Al\u00a0Li~Zoe\u0308"),
        ("cat1,cat2\ndog1,dog2", "cat1|cat2|dog1|dog2 / cat1~cat2 dog1~dog2"),
        ("1-2,2-3\n2-3,3-1", "1-2|2-3|3-1 / 1-2~2-3 2-3~3-1"),
        ("solo", "solo / "),
        ("solo\na,b\nb,c", "solo|a|b|c / a~b b~c"),
        (
            "Up,Her\nHer,Jaws\nAlien: Romulus,Up",
            "Up|Her|Jaws|Alien: Romulus / Up~Her Up~Alien: Romulus Her~Jaws",
        ),
        ("Ann,Bob\nCy,Di\nDi,Eve\nCy,Eve", "Ann|Bob|Cy|Di|Eve / Ann~Bob Cy~Di Cy~Eve Di~Eve"),
        ('source,target\n"a,b",\n"b,c",', "a,b|b,c / "),
        ("5 5", "5 / "),
        ("1 9", "1|9 / 1~9"),
        ("% sym unweighted\n% 1 4 4\n2 3", "2|3|1|4 / 2~3"),
        ("% bip unweighted\n1 1\n2 1", "L1|L2|R1 / L1~R1 L2~R1"),
        ("<b>x</b>,![a](b)\n$x$,=1+1", "<b>x</b>|![a](b)|$x$|=1+1 / <b>x</b>~![a](b) $x$~=1+1"),
    ],
)
def test_names_stay_as_written(text, expected):
    assert outline(read_as_data(text)[0]) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    data = "×,Zoë\r\nZoë,São €\r\n".encode(encoding)
    assert outline_of(data) == outline_of(gzip.compress(data)) == "×|Zoë|São € / ×~Zoë Zoë~São €"


def test_a_guessed_encoding_is_stated_and_can_be_corrected():
    data = "Аня,Боря".encode("cp1251")
    assert "1251" in read(data)[1]
    assert outline_of(data) == "Аня|Боря / Аня~Боря"
    assert outline_of(data, encoding="cp1252") == "Àíÿ|Áîðÿ / Àíÿ~Áîðÿ"


def test_the_reading_counts_what_was_merged():
    assert read("a,b,2\nb,a,3\nc,c,1\nb,c,-1\nc,b,1\nd")[1] == (
        "4 nodes, 2 similar pairs; weights above 0 count as similar; 2 repeats merged; 1 self loop dropped; "
        "1 conflicting pair settled by the majority, a tie as similar, such as “b” and “c”; "
        "1 node listed alone: “d”"
    )


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("Who sits with whom\n\nAnn,Bo\nBo,Cy", "title “Who sits with whom” skipped"),
        ("source,target,year\na,b,1999", "“year” not"),
        ('from,to,weight\na,b,"1,234"\nb,c,5', "“1,234” read as 1234"),
        ("ann,Bo\nBo,Ann", "“ann” and “Ann” are different nodes"),
        ("#saved,today\na,b", "comment “#saved,today” skipped"),
        ("a,b\nb,c\nTotal,2", "footer “Total,2” skipped"),
        ("% asym\n1 2\n2 1\n2 3", "1 one-way or conflicting pair"),
    ],
)
def test_the_reading_states_each_guess(text, stated):
    assert stated in read(text)[1]


def test_a_threshold_includes_its_own_value():
    text = "Ann;Bo;1.200,5\nBo;Cy;1.100"
    assert outline_of(text, 1100) == PATH
    assert outline_of(text, 1100.5) == FIRST_ONLY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("# only a comment", "nothing to read"),
        ("source,target", "Line 1 is a header"),
        ("a,b,1\n\nb,c,high", "Line 3: .* “high” is not a weight"),
        ("a,b,oops\nb,c,1\nc,d,2", "Line 1: .* “oops”"),
        ("a,b,1\nb,c,1_0", "Line 2: .* “1_0”"),
        ("a,b,+\nb,c,0.3", "Line 1: .* “\\+”"),
        ("source,target,weight\na,b,0,5", "Line 2: .* 4 cells"),
        ("a,b,0,5\nb,c,0,25", "decimal comma"),
        ("a,b\n,c", "Line 2: .* lacks a name"),
        ("a,b,1\nTotal,,1", "Line 2: .* lacks a name"),
        ('a,b\n"b,c\nc,d', "Line 2: a quotation mark"),
        ("a,b\nb,c\nc;a", "one separator"),
        ("1 2\n2 3\n3 4\n4 5\n5,6", "one separator"),
        ("a-b\nb-c", "“a-b” is one cell"),
        ("Ann: Bo\nBo: Cy", "Line 1: .* a colon"),
        ("Ann,Bo;\nBo,Cy;", "one separator"),
        ("张三，李四\n李四，王五", "one separator"),
        ("1. Ann, Bo\n2. Bo, Cy", "Line 1: .* a bullet"),
        ("1,2.0\n2,3.0", "Line 1: .* “.0”"),
        ("Ann,Bo\nBo,Cy\nDi was away", "Line 3: .* could be a note"),
        ("Ann,Bo\nBo,Cy\n\nAsked by Ms Li, in May", "Line 4: .* could be a note"),
        ("(1, 2)\n(2, 3)", "Line 1: .* program code"),
        ("graph G {\n a -- b\n}", "DOT"),
        ("a,b\nb\0c", "Line 2 holds a control character"),
    ],
)
def test_what_cannot_be_read_one_way_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_as_data(text)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("Wer,Wen\nAnn,Bo\nBo,Cy", {"header": True, "layout": "list"}, PATH),
        ("from,to\nAnn,Bo", {"header": False}, "from|to|Ann|Bo / from~to Ann~Bo"),
        ("Spring Survey\nAnn,Bo\nBo,Cy", {"skip": 1}, PATH),
        ("Mary Ann\nBo,Cy", {"skip": 0, "header": False}, "Mary Ann|Bo|Cy / Bo~Cy"),
        ("a,b\nb,c\nTotal,2", {"skip": 0}, "a|b|c|Total|2 / a~b b~c Total~2"),
        ("1. FC,Ajax\n2. FC,Ajax", {"columns": [1, 2]}, "1. FC|Ajax|2. FC / 1. FC~Ajax Ajax~2. FC"),
        ("x,Ann,Bo\ny,Bo,Cy", {"columns": [2, 3], "header": False}, PATH),
        (
            "source,target,calls,visits\nAnn,Bo,0,1\nBo,Cy,1,0",
            {"columns": ["Source", 2, "visits"]},
            FIRST_ONLY,
        ),
        ("p,q,r\nx,Ann,Bo\ny,Bo,Cy", {"columns": ["q", "r"]}, PATH),
        ("Ann Lee\nBo Li", {"separator": "comma", "layout": "list", "header": False}, "Ann Lee|Bo Li / "),
        ("Ann:Bo\nBo:Cy", {"separator": ":"}, PATH),
        ('Ann^"Bo"\n"Bo" ^Cy', {"separator": "^"}, PATH),
        ("Ann、Bo\nBo、Cy", {"separator": "、"}, PATH),
    ],
)
def test_corrections(text, options, expected):
    assert outline_of(text, **options) == expected


@pytest.mark.parametrize(
    "options",
    [
        {"columns": [1, 1]},
        {"columns": [1, 9]},
        {"columns": "ab"},
        {"columns": [1, 2], "layout": "matrix"},
        {"layout": "tree"},
        {"header": "no"},
        {"separator": "::"},
        {"separator": '"'},
        {"skip": -1},
        {"sheet": "Edges"},
        {"encoding": "klingon"},
        {"threshold": 0.5},
    ],
)
def test_an_option_that_cannot_act_is_refused(options):
    with pytest.raises(InputError):
        read(b"a,b\nb,c", **options)
