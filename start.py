"""Set up a private environment in .venv, then start the app (or, with --test, run the tests).

Other arguments go to `cclust-viz`, or to pytest. Only the standard library is needed to run this file.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(for_tests: bool) -> None:
    """Does nothing, and needs no network, while the dependencies are unchanged."""
    listed = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    wanted = hashlib.sha256(listed + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / ("installed-for-tests" if for_tests else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This takes a minute or two, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", ".[dev]" if for_tests else "."]
    if subprocess.call(install, cwd=ROOT):
        sys.exit("The installation failed; pip's reason is above.")
    for name in (stamp.name, "installed"):
        (ENVIRONMENT / name).write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("cclust-viz needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["--test"]
    set_up(testing)
    command = [str(PYTHON), "-m", "pytest" if testing else "cclust_viz", *sys.argv[1 + testing :]]
    if testing:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)  # Whoever ends this process then ends the app.
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
