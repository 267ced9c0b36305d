def paste(page, text):
    page.set("text", text)
    page.click("cc-show-preview")


def test_a_typed_threshold_outlasts_corrections_and_edits_but_not_other_text(open_page):
    page = open_page("/graphs")
    paste(page, "a,b,0.9\nb,c,0.6\nc,d,0.2")
    page.set("threshold", 0.7)
    for name, choice in (("header", False), ("separator", "comma"), ("layout", "list")):
        page.set(name, choice)
        assert page.widget(name).value == choice
        assert "4 nodes, 1 similar pair; weights from 0.7 up" in page.text
    paste(page, "a,b,0.9\nb,c,0.6\nc,e,0.8")
    assert "4 nodes, 2 similar pairs; weights from 0.7 up" in page.text
    paste(page, "x;y;0.9\ny;z;0.6")
    assert "3 nodes, 2 similar pairs; weights from 0.5 up" in page.text


def test_old_pasted_text_gives_way_to_the_graph_in_use(open_page):
    page = open_page("/graphs")
    paste(page, "a,b")
    page.set("graph", "karate")
    assert "In use: Zachary" in page.text
    page.click("cc-show-preview")
    assert "The pasted text is not in use yet" in page.text
