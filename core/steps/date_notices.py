"""Says which cells, in a column of dates, the steps cannot take as dates."""

from collections.abc import Collection

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices
from core.base.formatting import listing, shorten
from core.base.notices import MOST_SHOWN_ROWS, Notice
from core.base.text import Text, plural
from core.readers.values.cell_kinds import is_missing
from core.steps.operands import SourceOperand
from core.table.cells import take
from core.table.dates import as_date, as_days, days_of_serials, lacks_order, open_order
from core.table.table import Column, Table

#: A notice quotes this many different cells, cut to this length.
_EXAMPLES = 3
_EXAMPLE_LENGTH = 24


def date_notices(operand: SourceOperand) -> list[Notice]:
    """Their rows are the source's lines."""
    column = operand.column
    lines = np.flatnonzero(np.isnan(operand.numbers))
    if operand.lines is not None:
        lines = np.sort(operand.lines[lines])
    lines = lines[~is_missing(take(column.cells, lines))]
    if not len(lines):
        return []
    is_date = ~np.isnan(as_days(column)[lines])
    strays = lines[~is_date]
    return [
        *_about_strays(column, strays),
        *_about_day_numbers(column, strays),
        *_about_stand_ins(column, lines[is_date]),
    ]


def open_order_notices(lines: Table, carried: Collection[str]) -> list[Notice]:
    """For a roll-up that counts no days, perhaps only because its lines' dates could not be read."""
    if not any(source.has_open_dates for source in lines.source.each_read):
        return []
    columns = [column for column in lines.columns if column.kind == "date" and column.name not in carried]
    return [Notice(open_order(column.name), warning=True, preview=True) for column in columns if lacks_order(column)]


def _about_strays(column: Column, lines: Indices) -> list[Notice]:
    if not len(lines):
        return []
    cells = take(column.cells, lines)
    firsts = [int(lines[pc.index(cells, cell).as_py()]) for cell in pc.unique(cells)[:_EXAMPLES]]
    examples = [
        Text("“{cell}” in {place}", cell=_quotable(column, line), place=Text("row {n:,}", n=line + 1))
        for line in firsts
    ]
    text = plural(
        "“{column}” has {n:,} cell that is not a date and counts as blank: {examples}.",
        "“{column}” has {n:,} cells that are not dates and count as blank, such as {examples}.",
        len(lines),
        column=column.name,
        examples=listing(examples),
    )
    return [Notice(text, warning=True, rows=_shown(lines))]


def _about_day_numbers(column: Column, strays: Indices) -> list[Notice]:
    days = days_of_serials(take(column.cells, strays))
    places = np.flatnonzero(~np.isnan(days))
    if not len(places):
        return []
    text = Text(
        "Numbers such as “{cell}” in “{column}” are likely dates that have lost their format: a spreadsheet counts "
        "{date} so. Format them as dates there, and save the file again.",
        cell=_quotable(column, strays[places[0]]),
        column=column.name,
        date=as_date(days[places[0]]),
    )
    return [Notice(text, warning=True, rows=_shown(strays[places]))]


def _about_stand_ins(column: Column, lines: Indices) -> list[Notice]:
    if not len(lines):
        return []
    text = plural(
        "“{cell}” in “{column}” is taken to stand for no date, so {n:,} such cell counts as blank.",
        "“{cell}” in “{column}” is taken to stand for no date, so {n:,} such cells count as blank.",
        len(lines),
        cell=_quotable(column, lines[0]),
        column=column.name,
    )
    return [Notice(text, rows=_shown(lines))]


def _quotable(column: Column, line: int) -> str:
    return shorten(column.cells[int(line)].as_py(), _EXAMPLE_LENGTH)


def _shown(lines: Indices) -> tuple[int, ...]:
    return tuple(lines[:MOST_SHOWN_ROWS].tolist())
