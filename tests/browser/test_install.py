"""Installed outside the checkout, `cclust-viz` starts the app from any folder."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, free_port, serving


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def borrow_dependencies(environment):
    """Saves installing them twice. A path in a .pth file does not bring its editable installs along."""
    packages = sysconfig.get_path("purelib", vars={"base": environment})
    Path(packages, "borrowed.pth").write_text(sysconfig.get_path("purelib"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_starts_the_app(source, tmp_path, visit):
    environment, elsewhere = tmp_path / "environment", tmp_path / "elsewhere"
    elsewhere.mkdir()
    venv.create(environment, with_pip=True)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    target = [built_wheel(tmp_path)] if source == "wheel" else ["--no-deps", f"git+{ROOT.as_uri()}"]
    subprocess.run([scripts / "python", "-m", "pip", "install", "-q", "--no-compile", *target], check=True)
    if source == "git":
        borrow_dependencies(environment)

    where = [scripts / "python", "-c", "import cclust_viz; print(cclust_viz.__file__)"]
    assert str(environment) in subprocess.check_output(where, cwd=elsewhere, text=True)
    command = [scripts / "cclust-viz", "run", "karate", "--json", "--html", "karate.html"]
    assert json.loads(subprocess.check_output(command, cwd=elsewhere))["m"] == 78

    port = free_port()
    with serving([scripts / "cclust-viz", "--no-browser", "--port", str(port)], port, elsewhere) as (url, _):
        page = visit(f"{url}/step?graph=karate&step=3")
        expect(page.get_by_test_id("player")).to_have_attribute("data-step", "3")
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)
        page.close()
