"""Start the app as a Mac's terminal would, with a soft limit of 256 open files."""

import os
import sys
from contextlib import AbstractContextManager
from subprocess import Popen

from cclust_viz.host.open_files import allow_many_open_files
from tests.browser.driving import free_port, serving

_WITH_FEW_FILES = [] if os.name == "nt" else ["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh"]


def app_on_a_laptop(module: str = "cclust_viz") -> AbstractContextManager[tuple[str, Popen[bytes]]]:
    """Serve the app by running `module`, and give its address and its process."""
    allow_many_open_files()  # This process holds the other end of every visitor's connection.
    port = free_port()
    command = [sys.executable, "-m", module, "--no-browser", f"--port={port}"]
    return serving([*_WITH_FEW_FILES, *command], port)
