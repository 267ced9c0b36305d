"""Bytes to lines of text."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator

from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files import limits

Lines = Iterator[tuple[int, str]]

_CHUNK = 1 << 20
_NUMBER_HEADING = re.compile(r'#[,;]"?\w')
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


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    from bs4.dammit import UnicodeDammit

    if encoding is not None:
        try:
            return data.decode(encoding), []
        except (LookupError, ValueError, TypeError):
            raise InputError(f"The file cannot be read with the encoding {quoted(encoding)}.") from None
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if decoded.unicode_markup is None or decoded.contains_replacement_characters:
        raise InputError(
            "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or set encoding."
        )
    guessed = not str(decoded.original_encoding).startswith("utf")
    return decoded.unicode_markup, [f"text read as {decoded.original_encoding}"] if guessed else []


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


def numbered_lines(text: str) -> Lines:
    """Split a chunk at a time, so that the lines of a large file are never all in memory."""
    limits.check_size(text.count("\n"), limits.MAX_LINES, "lines")
    start, number = 0, 1
    while start < len(text):
        end = text.find("\n", start + _CHUNK)
        end = len(text) if end < 0 else end
        lines = text[start:end].split("\n")
        longest = max(lines, key=len)
        subject = f"Line {number + lines.index(longest)} has"
        limits.check_size(len(longest), limits.MAX_LINE_LENGTH, "characters", subject)
        yield from enumerate(lines, number)
        start, number = end + 1, number + len(lines)


def is_comment(line: str) -> bool:
    """`#` as the heading of a column of row numbers starts no comment."""
    return line.lstrip(" ").startswith(("#", "%")) and not _NUMBER_HEADING.match(line)


def content_lines(text: str) -> Lines:
    return ((number, line) for number, line in numbered_lines(text) if line.strip() and not is_comment(line))
