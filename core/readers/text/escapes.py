"""Backslashes before separators and quotation marks, as databases write them. A path's backslashes are left alone."""

import re

from core.base.files import Bytes
from core.base.tasks import Task
from core.readers.text.lines import rewrite_stretches


def join_escaped(cells: list[str], separator: str) -> list[str]:
    """The cells, if a separator after a backslash is a part of its cell. Only their number can show whether it is."""
    if "\\" not in "".join(cells):
        return cells
    joined = cells[:1]
    for cell in cells[1:]:
        backslashes = len(joined[-1]) - len(joined[-1].rstrip("\\"))
        if backslashes % 2:
            joined[-1] = joined[-1][:-1] + separator + cell
        else:
            joined.append(cell)
    return joined


def has_escaped_quotes(sample: str, separator: str) -> bool:
    """Whether a quoted cell goes on after a backslash and a quotation mark, which would end it in a plain CSV."""
    if '\\"' not in sample:
        return False
    goes_on = re.compile(rf'\\"[^"{re.escape(separator)}]')
    return any(goes_on.search(cell) for cell in _quoted_cell(separator).findall(sample))


def double_quotes(data: Bytes, separator: str) -> Task[bytes]:
    """Write the escaped quotation marks as CSV does."""
    quoted_cell = _quoted_cell(separator)

    def plain(escape: re.Match[str]) -> str:
        return '""' if escape[1] == '"' else escape[1]

    def rewrite_cell(cell: re.Match[str]) -> str:
        return re.sub(r'\\(["\\])', plain, cell[0])

    return rewrite_stretches(data, lambda lines: quoted_cell.sub(rewrite_cell, "\n".join(lines)))


def _quoted_cell(separator: str) -> re.Pattern[str]:
    inside = rf"[^\r\n{re.escape(separator)}]"
    return re.compile(rf'(?<!{inside})"(?:[^"\\\n]|\\.)*+"(?!{inside})')
