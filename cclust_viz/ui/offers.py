"""Files that pages offer. A worker makes one when it is first asked for, and the server holds it packed."""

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
_PIECE = 1 << 16


@dataclass(eq=False)
class Offer:
    token: str
    make: Make
    slow: bool
    share: Share


_offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()


def offer(key: Hashable, make: Make, slow: bool, share: Share) -> Offer:
    """It stands for as long as a session holds it. Its token cannot be guessed, and is one for one key."""
    token = hashlib.blake2b(ascii(key).encode(), key=_SECRET, digest_size=16).hexdigest()
    return _offers.setdefault(token, Offer(token, make, slow, share))


def gzipped(make: Make) -> bytes:
    content, packer = make(), compressobj(level=1, wbits=31)
    pieces = [content] if isinstance(content, str | bytes) else content
    packed = [packer.compress(piece.encode() if isinstance(piece, str) else piece) for piece in pieces]
    return b"".join([*packed, packer.flush()])


async def _made(wanted: Offer) -> bytes | None:
    """None if it takes longer."""
    key = ("file", wanted.token)
    if (results := shared_work.finished(key)) is None:
        work = shared_work.join(
            key, wanted.token, lambda: [partial(gzipped, wanted.make)], wanted.slow, wanted.share
        )
        deadline = time.monotonic() + _LONGEST_WAIT
        while not work.wait():
            if time.monotonic() > deadline:
                return None
            await asyncio.sleep(0.05)
        try:
            results = work.results()
        finally:
            shared_work.leave(key, wanted.token)
    content: bytes = results[0]
    return content


async def _pieces(content: bytes) -> AsyncIterator[bytes]:
    """Sent whole, it would be copied into every connection's buffer."""
    for start in range(0, len(content), _PIECE):
        yield content[start : start + _PIECE]
        await asyncio.sleep(0)


async def send_file(request: Request) -> Response:
    headers = {"Cache-Control": "no-store"}
    if (wanted := _offers.get(request.query_params.get("token", ""))) is None:
        return PlainTextResponse("This page is out of date. Reload it, and try again.", 404, headers)
    try:
        content = await _made(wanted)
    except InputError as error:
        return PlainTextResponse(str(error), 400, headers)
    if content is None:
        return Response(status_code=202, headers=headers)
    headers |= {"Content-Encoding": "gzip", "Content-Disposition": "attachment"}
    return StreamingResponse(_pieces(content), headers=headers, media_type="application/octet-stream")
