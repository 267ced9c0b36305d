"""Bytes to lines of text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs import limits

_CHUNK = 1 << 20
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")


def gunzip(data: bytes) -> bytes:
    try:
        # Measured first and kept second, so that a file that unpacks to gigabytes takes no memory.
        with gzip.open(io.BytesIO(data)) as stream:
            while stream.read(_CHUNK):
                if stream.tell() > limits.MAX_BYTES:
                    raise limits.too_many(limits.MAX_BYTES, "bytes once unpacked")
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short.") from None


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    """Adds to `notes` the encoding, if that is a guess."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    used = encoding or chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    if used is None:
        raise InputError("This is neither text nor a workbook. Unpack an archive first, or set encoding.")
    notes += [f"text read as {used}"] * (not encoding and not used.lower().startswith(("utf", "ascii")))
    try:
        return data.decode(used)
    except (LookupError, ValueError, TypeError):
        raise InputError(f"The file cannot be read with the encoding {quoted(used)}. Set encoding.") from None


def tidy(text: str) -> str:
    """One kind of line end, and none of the marks that editors add."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").removesuffix("\x1a")
    if control := _CONTROL.search(text):
        raise InputError(
            f"Line {line_at(text, control.start())} holds a control character, so this is not plain text. "
            "Save it as CSV in UTF-8, or set encoding."
        )
    return text


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """One at a time, so that the lines of a large file are never all in memory."""
    return enumerate((line[0] for line in re.finditer(r"(?m)^.*", text)), 1)


def content_lines(text: str) -> Iterator[str]:
    return (line for _, line in numbered_lines(text) if line.lstrip()[:1] not in "#%")
