"""Finds the ends of lines in a file's bytes, and rewrites text that is laid out for the eye with tabs between cells."""

import re
from collections.abc import Callable

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.raw import reading

#: Takes the place of a rule in rewritten text, so that later lines keep their numbers. No text file has a zero byte.
RULED_OUT = "\0"

#: How a comment starts, unlike "#1" and "#N/A".
COMMENT = r"#(?![^ \r\n#=-])"

#: Bytes that are rewritten between two reports of progress.
_STRETCH = 2**18

#: Dashes or box-drawing characters, with their junctions. "-" and "--" are not enough: they stand for missing values.
_RULE = re.compile(r"[-=_+|:\s\u2500-\u257f]*+")
_DASH_RUNS = tuple(dash * 3 for dash in "-=_─━═╌")


def line_end(data: Bytes, offset: int) -> int:
    """The offset just after the first line break from `offset` on, or else the end of the data."""
    return data.find(b"\n", offset) + 1 or len(data)


def is_rule(line: str) -> bool:
    """Whether a line is only drawn: above, under or between the rows."""
    return bool(_RULE.fullmatch(line)) and may_hold_a_rule(line)


def may_hold_a_rule(text: str) -> bool:
    return any(run in text for run in _DASH_RUNS)


def written_lines(text: str) -> list[str]:
    """The lines that are not empty, a rule or a comment."""
    return [line for line in text.splitlines() if line.strip() and not line.startswith("#") and not is_rule(line)]


def rewrite_stretches(data: Bytes, rewrite: Callable[[list[str]], str]) -> Task[bytes]:
    """Put UTF-8 text through a function that takes some lines without their breaks, and joins as many."""
    parts = []
    start = 0
    while start < len(data):
        end = line_end(data, start + _STRETCH)
        # Unlike a string, bytes are split only at the breaks that `csv` knows.
        lines = [line.decode() for line in data[start:end].splitlines()]
        parts.append(rewrite(lines).encode() + b"\n")
        start = end
        yield reading(0.0)
    return b"".join(parts)


def cells_to_tabs(data: Bytes, cut: Callable[[str], list[str]]) -> Task[bytes]:
    """Put tabs between the cells into which a function cuts each line."""

    def rewrite(lines: list[str]) -> str:
        return "\n".join(RULED_OUT if is_rule(line) else _with_tabs(cut(line)) for line in lines)

    return rewrite_stretches(data, rewrite)


def _with_tabs(cells: list[str]) -> str:
    line = "\t".join(cells)
    if '"' not in line and line.count("\t") < len(cells):
        return line
    return "\t".join('"' + cell.replace('"', '""') + '"' for cell in cells)
