"""Which of a workbook's other sheets have the columns of one, judged by the text in their first rows."""

import html
import re
from collections.abc import Iterable

from core.base.names import are_alike

#: The columns' names are looked for among this many rows.
NAME_ROWS = 10
#: Fewer names are a title, or a setting and its value.
_FEWEST_NAMES = 2

_ROW_START = re.compile(r"<(?:\w+:)?row\b")
#: A cell of text, with the number of a shared string or with the text itself (ECMA-376 part 1, 18.18.11).
_TEXT_CELL = re.compile(r'\bt="(?:s|str|inlineStr)"[^>]*(?<!/)>(?:<[^>]*>)*([^<]*)')


def have_same_names(rows: Iterable[list[str]], other_rows: Iterable[list[str]]) -> bool:
    """Each row has only its cells of text. The first that has the most of them holds the names."""
    names, other_names = (max(each, key=len, default=[]) for each in (rows, other_rows))
    return len(names) >= _FEWEST_NAMES and are_alike(names, other_names)


def texts_in_xml(start: bytes) -> list[list[str]]:
    """From the start of an XLSX sheet. A shared string is given as its number, which spares loading them all."""
    rows = _ROW_START.split(start.decode(errors="replace"), maxsplit=NAME_ROWS + 1)[1 : NAME_ROWS + 1]
    return [[html.unescape(text) for text in _TEXT_CELL.findall(row)] for row in rows]
