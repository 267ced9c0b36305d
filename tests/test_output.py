import os
import subprocess
import sys
from pathlib import Path

import pytest

import cclust_viz as cv
from cclust_viz.output import replacing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and file size limits")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_text("old")
    return path


def command(*arguments, **options):
    program = [sys.executable, "-B", "-m", "cclust_viz", *map(str, arguments)]
    return subprocess.run(program, cwd=Path(cv.__file__).parents[1], text=True, check=False, **options)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "saving", ["run --clusters", "run --trace", "run --html", "run --worksheet", "optimum --clusters"]
)
def test_a_full_disk_leaves_the_old_file_whole(old, saving):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    name, option = saving.split()
    done = command(name, "florentine", option, old, capture_output=True, preexec_fn=fill_up)
    assert (done.returncode, contents(old.parent)) == (2, {"old": "old"})
    assert f"“{old}” cannot be written" in done.stderr


def test_ctrl_c_leaves_the_old_file_whole(old):
    def interrupted():
        with replacing(old) as write:
            write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert contents(old.parent) == {"old": "old"}


def test_a_link_stays_a_link_and_a_private_file_private(old):
    link = old.with_name("link")
    link.symlink_to(old)
    old.chmod(0o600)
    with replacing(link) as write:
        write(b"new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_what_is_read_only_is_not_replaced(old, monkeypatch, locked):
    # Real modes would not bind root, who may run the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: path.is_dir() == (locked == "file"))
    with pytest.raises(cv.InputError, match="cannot be written"), replacing(old) as write:
        write(b"new")
    assert contents(old.parent) == {"old": "old"}


def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    done = command("run", "triangle", "--clusters", tmp_path / "loop", capture_output=True)
    assert (done.returncode, (tmp_path / "loop").is_symlink()) == (2, True)


def test_standard_output_is_written_into_whether_pipe_or_file(old):
    arguments = "run", "triangle", "--trace", "/dev/stdout", "--json"
    piped = command(*arguments, capture_output=True).stdout
    with old.open("a") as file:
        command(*arguments, stdout=file)
    assert piped.startswith('{"format"')
    assert old.read_text() == "old" + piped
