"""A student's file in the app, the notebook in JupyterLab, and homework on paper."""

import inspect
import os
import shutil
import sys

from playwright.sync_api import expect

from cclust_viz.cli import main
from cclust_viz.export.homework import student_file
from tests.browser.driving import (
    PROJECTOR,
    ROOT,
    at_step,
    free_port,
    press,
    printed_pictures,
    running_app,
    sentence,
    serious_axe_faults,
    serving,
    settle,
)
from tests.user_code.test_algorithm import mine


def test_a_file_is_stepped_raced_and_edited_and_an_endless_loop_costs_only_a_message(visit, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text(inspect.getsource(mine))
    with running_app("--with", str(file)) as (url, _):
        page = visit(f"{url}/step?graph=karate")
        page.get_by_role("radio", name="mine").click()
        expect(page.get_by_role("heading", name="mine")).to_be_visible()
        settle(page)
        for line in "if ask(pivot, v)", "yield cluster":
            press(page, "PageDown")
            expect(page.locator(".cc-source [aria-current]")).to_contain_text(line)
        press(page, "End")
        page.get_by_role("combobox", name="Mistakes of").select_option(index=1)
        expect(sentence(page)).to_contain_text("are similar, but at this step")
        assert not serious_axe_faults(page)
        other = visit(f"{url}/compare?graph=karate&a=kwikcluster&b=mine&runs=10")
        press(other, "End")
        expect(sentence(other)).to_contain_text("The runs never part")
        expect(other.get_by_text("On average over 10 seeds")).to_contain_text("exactly as many queries")

        file.write_text("def mine(nodes, ask, rng):\n    while True: pass\n")
        page.reload()
        other.goto(f"{url}/step?graph=florentine&algorithm={file}")  # A link names no file.
        at_step(other, 0)
        expect(other.get_by_role("alert")).to_contain_text("algorithm must be one of")
        expect(page.get_by_role("alert")).to_contain_text("mine.py, line 2: while True", timeout=60_000)
        file.write_text("def mine(nodes, ask, rng:\n")
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("SyntaxError")
        file.write_text("def mine(nodes, ask, rng):\n    return [nodes]  # <b>all</b>\n")
        page.reload()
        expect(page.locator(".cc-source")).to_contain_text("# <b>all</b>")
        for each in page, other:
            each.close()


def test_a_failed_check_is_stepped_through_in_jupyterlab(browser, tmp_path):
    shutil.copy(ROOT / "docs" / "lab.ipynb", tmp_path)
    port, private = free_port(), ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR")
    env = {**os.environ, **{f"JUPYTER_{name}": str(tmp_path / ".jupyter") for name in private}}
    quiet = [
        "news_url=None",
        "check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "extension_manager=readonly",
    ]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--IdentityProvider.token=lab",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options, *(f"--LabApp.{each}" for each in quiet)]
    with (
        serving(command, port, tmp_path, env) as (url, _),
        browser.new_context(viewport=PROJECTOR) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/lab/tree/lab.ipynb?token=lab")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
        page.locator(".jp-Notebook .jp-Cell").first.click()
        press(page, "Shift+Enter", 5)
        expect(page.get_by_text("kwik: not passed yet")).to_be_visible(timeout=90_000)
        player = page.frame_locator("iframe[title=Player]").first
        player.get_by_role("button", name="Forward").click(timeout=90_000)
        expect(player.locator(".cc-source [aria-current]")).to_contain_text("yield")
        press(page, "End")
        expect(player.get_by_test_id("sentence")).to_contain_text("Result:")


def test_homework_prints_on_two_pages_for_each_student(visit, tmp_path):
    (tmp_path / "class.csv").write_text("Ann Lee\nBo\n" + "Long name " * 12)
    main(["homework", str(tmp_path / "class.csv"), "--out", str(tmp_path)])
    page = visit((tmp_path / "sheets.html").as_uri(), offline=True)
    expect(page.get_by_alt_text("The graph")).to_have_count(9)
    assert [page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")] == [6, 6]
    page.goto((tmp_path / student_file("Bo")).as_uri())
    pictures = printed_pictures(page, 3)
    assert all(0.02 < (pixels < 128).mean() < 0.3 for pixels in pictures)
    assert len({pixels.tobytes() for pixels in pictures}) == 3
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 2
