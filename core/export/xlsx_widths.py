"""How wide a workbook's columns are made, in characters. A number that does not fit would show as ####."""

import math
import re
from collections.abc import Sequence

from core.export.xlsx_cells import CellTyper, TypedCell
from core.readers.sheets.number_formats import meaning_of
from core.table.sheet_cells import GENERAL
from core.table.table import Column

#: In a small table. Its numbers have not been formatted, so they are all taken as alike.
NUMBER_WIDTH = 10
TABLE_PADDING = 2
WIDEST_TABLE_COLUMN = 60
#: In the labelled table.
LABELLED_PADDING = 3
WIDEST_LABELLED_COLUMN = 45

#: The most that a built-in format shows: of a date with its time, and around a number's digits, as in ($0.00).
_BUILT_IN_DATE_WIDTH = 16
_BUILT_IN_NUMBER_WIDTH = 7
#: The parts of a format that take no room: colours, locales, quotation marks, escapes and digits that may be absent.
_UNSEEN = re.compile(r'\[[^\]]*\]|["\\_#]')
#: The name of a month or a day, and the longest of them.
_FULL_NAME = re.compile("mmmm|dddd", re.IGNORECASE)
_LONGEST_NAME = "Wednesday"
#: Digits take this much more room with the marks between their groups.
_GROUPING = 4 / 3


def table_widths(rows: Sequence[Sequence[object]]) -> list[int]:
    widths = []
    for column in range(max(map(len, rows))):
        cells = [row[column] for row in rows if column < len(row)]
        widest = max(len(cell) if isinstance(cell, str) else NUMBER_WIDTH for cell in cells)
        widths.append(min(widest + TABLE_PADDING, WIDEST_TABLE_COLUMN))
    return widths


def labelled_width(column: Column) -> int:
    """`column` has only the rows that are measured."""
    widths = [len(text) for text in [column.name, *column.cells.to_pylist()]]
    if column.sheet_cells and column.sheet_cells.formats != (GENERAL,):
        widths += map(_formatted_width, CellTyper(column).cells(slice(None)))
        if heading := column.sheet_cells.heading:
            widths.append(_formatted_width((heading.value, heading.number_format)))
    return min(max(widths) + LABELLED_PADDING, WIDEST_LABELLED_COLUMN)


def _formatted_width(cell: TypedCell) -> int:
    """Roughly, since a format from a workbook may show more than the cell's text has."""
    value, number_format = cell
    if not isinstance(value, float) or number_format == GENERAL:
        return 0
    is_number = meaning_of(number_format) == "number"
    if isinstance(number_format, int):
        width = _BUILT_IN_NUMBER_WIDTH if is_number else _BUILT_IN_DATE_WIDTH
    else:
        shown = _FULL_NAME.sub(_LONGEST_NAME, _UNSEEN.sub("", number_format))
        width = max(map(len, shown.split(";")))
    if is_number:
        width += math.ceil(_GROUPING * math.log10(abs(value) + 1))
    return width
