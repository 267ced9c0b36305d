"""The files that pages offer for download, and the route that sends them.

A worker makes a file when it is first asked for, and the server keeps it gzipped.
"""

import asyncio
import hashlib
import secrets
import time
from collections.abc import AsyncIterator, Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary
from zlib import compressobj

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from cclust_viz.errors import InputError
from cclust_viz.ui import shared_work
from cclust_viz.workers import Share

Make = Callable[[], str | bytes | Iterable[str] | Iterable[bytes]]

_SECRET = secrets.token_bytes(32)
_LONGEST_WAIT = 10.0  # A proxy gives up on a silent server, so the browser is told to ask again.
_NOT_STORED = {"Cache-Control": "no-store"}
_PIECE_BYTES = 64 * 1024
_POLL_SECONDS = 0.05
_GZIP_FORMAT = 31  # This value of zlib's `wbits` asks for a gzip header.


@dataclass(eq=False)
class Offer:
    """A file that a browser can ask for by its `token`. `make` returns its content."""

    token: str
    make: Make
    slow: bool
    share: Share


_offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()


def offer(key: Hashable, make: Make, slow: bool, share: Share) -> Offer:
    """Offer a file for download, for as long as a session holds the returned object.

    The offer's token cannot be guessed, and equal keys get the same token.
    """
    token = hashlib.blake2b(ascii(key).encode(), key=_SECRET, digest_size=16).hexdigest()
    return _offers.setdefault(token, Offer(token, make, slow, share))


def gzipped(make: Make) -> bytes:
    """Make a file, and return its content compressed with gzip."""
    content = make()
    packer = compressobj(level=1, wbits=_GZIP_FORMAT)
    pieces = [content] if isinstance(content, str | bytes) else content
    packed = [packer.compress(piece.encode() if isinstance(piece, str) else piece) for piece in pieces]
    return b"".join([*packed, packer.flush()])


async def _gzipped_content(wanted: Offer) -> bytes | None:
    """Return an offered file from the cache or from a worker, or None if it is not ready in time."""
    key = ("file", wanted.token)
    if (results := shared_work.finished(key)) is None:
        work = shared_work.join(
            key, wanted.token, lambda: [partial(gzipped, wanted.make)], wanted.slow, wanted.share
        )
        deadline = time.monotonic() + _LONGEST_WAIT
        while not work.wait():
            if time.monotonic() > deadline:
                return None
            await asyncio.sleep(_POLL_SECONDS)
        try:
            results = work.results()
        finally:
            shared_work.leave(key, wanted.token)
    content: bytes = results[0]
    return content


async def _pieces(content: bytes) -> AsyncIterator[bytes]:
    """Yield the content in pieces. Sent whole, it would be copied into every connection's buffer."""
    for start in range(0, len(content), _PIECE_BYTES):
        yield content[start : start + _PIECE_BYTES]
        await asyncio.sleep(0)


async def send_when_made(wanted: Offer) -> Response:
    """Answer with the content that a worker makes. The status 202 tells the browser to ask again."""
    try:
        content = await _gzipped_content(wanted)
    except InputError as error:
        return PlainTextResponse(str(error), 400, _NOT_STORED)
    if content is None:
        return Response(status_code=202, headers=_NOT_STORED)
    headers = _NOT_STORED | {"Content-Encoding": "gzip", "Content-Disposition": "attachment"}
    return StreamingResponse(_pieces(content), headers=headers, media_type="application/octet-stream")


async def send_file(request: Request) -> Response:
    """Answer a request for an offered file."""
    wanted = _offers.get(request.query_params.get("token", ""))
    if wanted is None:
        return PlainTextResponse("This page is out of date. Reload it, and try again.", 404, _NOT_STORED)
    return await send_when_made(wanted)
