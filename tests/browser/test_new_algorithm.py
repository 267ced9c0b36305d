import sys

from playwright.sync_api import expect

from tests.browser.driving import free_port, press, sentence, serving, settle


def test_a_registered_algorithm_is_stepped_and_raced(visit):
    port = free_port()
    command = [sys.executable, "-c", "from tests.toy import serve; serve()", "--no-browser", f"--port={port}"]
    with serving(command, port) as (url, _):
        page = visit(f"{url}/step?graph=karate")
        page.get_by_role("radio", name="Hermit").click()
        expect(page.get_by_role("heading", name="Hermit")).to_be_visible()
        settle(page)
        press(page, "PageDown", 2)
        expect(page.locator(".cc-code [aria-current]")).to_have_text("ask everyone")
        expect(sentence(page)).to_contain_text("asks all 33 others")
        race = visit(f"{url}/compare?graph=karate&a=kwikcluster&b=hermit&runs=10")
        expect(race.locator(".cc-parting")).to_contain_text("Hermit sets pivot")
        expect(race.get_by_text("Against KwikCluster")).to_contain_text("Hermit asked")
        for each in page, race:
            each.close()
