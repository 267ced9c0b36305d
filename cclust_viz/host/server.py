"""What the server adds to Streamlit: its own routes, and a guard against other sites."""

import asyncio
import gc
import gzip
import io
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import Any
from urllib.parse import urlsplit

import segno
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from cclust_viz import workers
from cclust_viz.errors import InputError
from cclust_viz.export.gif import MAX_REQUEST_BYTES, join_frames
from cclust_viz.host.launch import how_to_allow, is_loopback
from cclust_viz.host.lectures import LectureRoute, send_stop
from cclust_viz.host.open_files import allow_many_open_files
from cclust_viz.host.warm_up import load_libraries
from cclust_viz.paths import ASSETS, plotly_script
from cclust_viz.ui.component import urls
from cclust_viz.ui.crowd import SpacedArrivals
from cclust_viz.ui.internals.reruns import deliver_finished_runs, finish_callbacks
from cclust_viz.ui.offers import send_file

ICON = str(ASSETS / "page" / "icon.svg")
_MAX_QR_CHARACTERS = 2900
_CACHE_FOR_A_YEAR = {"Cache-Control": "public, max-age=31536000, immutable"}
_POLICY_VIOLATION = 1008  # The code with which a WebSocket is refused.
_DEFAULT_PORTS = {"http": 80, "https": 443}


class _Assets(StaticFiles):
    """The files in assets/, served with a header that lets browsers cache them."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Answer with a file, and add the header for caching."""
        response = super().file_response(*arguments, **options)
        response.headers.update(_CACHE_FOR_A_YEAR)
        return response


@cache
def _packed_plotly() -> bytes:
    """Return plotly.js, gzipped once.

    Streamlit would compress these 5 MB again for each visitor, while all the others wait.
    """
    return gzip.compress(plotly_script().read_bytes(), compresslevel=6)


def _plotly(_: Request) -> Response:
    headers = {**_CACHE_FOR_A_YEAR, "Content-Encoding": "gzip"}
    return Response(_packed_plotly(), headers=headers, media_type="text/javascript")


def _qr_code(request: Request) -> Response:
    """Answer with a QR code, as SVG, of the request's `link`."""
    link = request.query_params.get("link", "").encode()
    if not 0 < len(link) <= _MAX_QR_CHARACTERS:
        return PlainTextResponse("This link does not fit a QR code.", 400)
    picture = io.BytesIO()
    # The mask is fixed, because trying all eight is slow in Python, and scanners read any.
    segno.make_qr(link, mask=2).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def _gif(request: Request) -> Response:
    """Answer with a GIF that a worker joins from the frames in the request."""
    if not 0 < int(request.headers.get("content-length", 0)) <= MAX_REQUEST_BYTES:
        return PlainTextResponse("This run is too large for a GIF.", 413)
    job = workers.start([partial(join_frames, await request.body())], slow=True)
    while not job.wait(0):
        await asyncio.sleep(0.1)
    try:
        (gif,) = job.results()
    except InputError as error:
        return PlainTextResponse(str(error), 400)
    return Response(gif, media_type="image/gif")


def routes() -> list[BaseRoute]:
    """Return our own routes: Plotly, QR codes, GIFs, offered files, lectures and the assets."""
    # Windows can have .js registered as plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    # st.App does not add the base path itself.
    root = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    paths = {name: f"{root}/{path}" for name, path in urls().items()}
    return [
        Route(paths["plotly"], _plotly),
        Route(paths["qr"], _qr_code),
        Route(paths["gif"], _gif, methods=["POST"]),
        Route(paths["file"], send_file),
        Route(paths["stop"], send_stop),
        LectureRoute(f"{root}/lectures"),
        Mount(paths["assets"], _Assets(directory=ASSETS)),
    ]


def refusal(host: str, origin: str | None) -> str | None:
    """Return the reason to refuse a request with these Host and Origin headers, or None to answer it.

    A request is refused if another site made it, or if it reached a private server by an unknown name.
    """
    try:
        server_url = urlsplit(f"//{host}")
        page_url = urlsplit(origin or "")
        default_port = _DEFAULT_PORTS.get(page_url.scheme)
        server_site = (server_url.hostname, server_url.port or default_port)
        page_site = (page_url.hostname, page_url.port or default_port)
    except ValueError:
        return "The Host or Origin header is not an address."
    if origin is not None and server_site != page_site:
        return "This server answers its own pages only. A proxy must pass on the Host header, with its port."
    name = server_url.hostname or ""
    private = is_loopback(st.get_option("server.address") or "")
    if private and not is_loopback(name) and name != st.get_option("browser.serverAddress").lower():
        return f"This server does not answer to the name {name}. If it should, {how_to_allow(name)}"
    return None


class _RefuseOtherSites:
    """Middleware that turns away each request for which `refusal` gives a reason.

    It runs before Streamlit's own check, which looks up the public address when an origin is foreign.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            headers = MutableHeaders(scope=scope)
            reason = refusal(headers.get("host", ""), headers.get("origin"))
            if reason:
                if scope["type"] == "websocket":
                    return await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                return await PlainTextResponse(reason, 403)(scope, receive, send)
            if "origin" in headers:
                # Streamlit compares the two as text, so to it name:443 is foreign to https://name.
                headers["host"] = urlsplit(headers["origin"]).netloc
        await self._app(scope, receive, send)


MIDDLEWARE = [Middleware(_RefuseOtherSites), Middleware(SpacedArrivals)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Prepare the server for a class, however it was started. The first visitor finds a worker ready."""
    allow_many_open_files()
    deliver_finished_runs()
    finish_callbacks()
    workers.keep_warm(load_libraries)
    _packed_plotly()
    gc.freeze()  # Garbage collection stops every visitor, so it need not look through the libraries again.
    yield
