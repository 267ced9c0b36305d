"""Installed outside the checkout, `cclust-viz` starts the app from any folder."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution, distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.browser.driving import ROOT, free_port, serving


def built_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
    return str(next(folder.glob("*.whl")))


def required_by(requirement_lines, extras=()):
    """Yield the installed distributions that these requirements bring, directly or through others."""
    for requirement in map(Requirement, requirement_lines):
        marker = requirement.marker
        if marker is None or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            found = distribution(requirement.name)
            yield found
            yield from required_by(found.requires or [], requirement.extras)


def borrow_dependencies(environment):
    """Link the packages that the installed app declares into the environment, to save installing them again.

    The tests' own tools are left out, so the app still fails there if it needs what it does not declare.
    """
    packages = Path(sysconfig.get_path("purelib", vars={"base": environment}))
    (installed,) = distributions(name="cclust-viz", path=[str(packages)])
    for found in {each.name: each for each in required_by(installed.requires)}.values():
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_starts_the_app(source, tmp_path, visit, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)  # It may name the checkout.
    environment, elsewhere = tmp_path / "environment", tmp_path / "elsewhere"
    elsewhere.mkdir()
    venv.create(environment)
    scripts = environment / ("Scripts" if os.name == "nt" else "bin")
    target = built_wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    subprocess.run([*pip, "install", "-q", "--no-deps", target], check=True)
    borrow_dependencies(environment)
    subprocess.run([*pip, "check"], check=True)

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
