"""Finds the ends of lines in a file's bytes, and rewrites text line by line."""

from collections.abc import Callable

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.raw import reading

#: Bytes that are rewritten between two reports of progress.
_STRETCH = 2**18


def line_end(data: Bytes, offset: int) -> int:
    """The offset just after the first line break from `offset` on, or else the end of the data."""
    return data.find(b"\n", offset) + 1 or len(data)


def rewrite_lines(data: Bytes, rewrite: Callable[[str], str]) -> Task[bytes]:
    """Put each line of UTF-8 text, without its break, through a function. The lines keep their numbers."""
    parts = []
    start = 0
    while start < len(data):
        end = line_end(data, start + _STRETCH)
        # Unlike a string, bytes are split only at the breaks that `csv` knows.
        lines = [rewrite(line.decode()) + "\n" for line in data[start:end].splitlines()]
        parts.append("".join(lines).encode())
        start = end
        yield reading(0.0)
    return b"".join(parts)
