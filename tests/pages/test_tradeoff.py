def test_bad_addresses_get_a_message(open_page):
    page = open_page("/tradeoff?graph=karate&runs=10&section=nowhere&alpha=0.33")
    assert "section must be one of" in page.alerts
    assert "0.35 is shown for 0.33" in page.text
    assert "limited to 10,000 nodes" in open_page("/tradeoff?graph=poster&side=30").alerts
