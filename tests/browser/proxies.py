"""Reverse proxies that strip a prefix, as JupyterHub's does, and answer nothing outside it."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.browser.driving import ROOT, free_port, serving

PREFIX = "/user/ann/proxy/8501"


def _relay(source, target, change=lambda chunk: chunk):
    with suppress(OSError):
        while chunk := change(source.recv(1 << 16)):
            target.sendall(chunk)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _stripped(chunk):
    if not re.match(rb"[A-Z]{3,7} /", chunk):
        return chunk
    method, path = chunk.split(b" ", 1)
    return method + b" " + path[len(PREFIX) :] if path.startswith(f"{PREFIX}/".encode()) else b""


@contextmanager
def small_proxy(app_port, _folder):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", app_port)) as app:
                threading.Thread(target=_relay, args=(app, self.request), daemon=True).start()
                _relay(self.request, app, _stripped)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads = True
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}{PREFIX}"
        finally:
            server.shutdown()


@contextmanager
def nginx(app_port, folder):
    """With the settings that docs/classroom.md gives."""
    documented = re.search(r"location /cclust/ \{.*?\}", (ROOT / "docs/classroom.md").read_text(), re.S)[0]
    location = documented.replace("/cclust/", f"{PREFIX}/").replace(":8501", f":{app_port}")
    port = free_port()
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {temporary}"
        f"server {{ listen 127.0.0.1:{port}; location / {{ return 404; }} {location} }} }}"
    )
    with serving(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as (url, _):
        yield url + PREFIX
