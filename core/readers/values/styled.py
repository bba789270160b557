"""Reads a column's cells once its decimal mark and its style are known."""

import numpy as np
import pyarrow as pa

from core.base import vocabulary
from core.base.arrays import Indices, Mask, Vector
from core.readers.values.accounting import ends_in_minus, is_dash
from core.readers.values.cell_kinds import is_missing
from core.readers.values.elapsed import parse_durations
from core.readers.values.endings import parse_with_endings
from core.readers.values.heights import parse_heights
from core.readers.values.numbers import parse_numbers
from core.table.cells import is_one_of, take
from core.table.number_style import PLAIN, NumberStyle
from core.table.table import Column


def parse_in_style(cells: pa.ChunkedArray, stored: Mask | None, *, decimal: str, style: NumberStyle = PLAIN) -> Vector:
    """Each cell's value, or NaN. `stored` marks the numbers whose text, and so whose decimal point, is our own."""
    if style.form == "duration":
        return parse_durations(cells, style.clock_has_hours)
    if style.form == "height":
        return parse_heights(cells)
    values = parse_numbers(cells, decimal)
    if stored is not None and decimal != ".":
        values = np.where(stored, parse_numbers(cells, "."), values)
    return completed(values, cells, decimal=decimal, style=style)


def parse_column(column: Column, *, decimal: str | None = None, style: NumberStyle = PLAIN) -> Vector:
    """As `parse_in_style`, by default with the column's own mark. Stacked files that differ in theirs each keep it."""
    if column.writings is None or len({way.decimal for way in column.writings.ways}) == 1:
        return parse_in_style(column.cells, column.stored, decimal=decimal or column.decimal, style=style)
    values = np.empty(len(column.cells))
    for _, rows, alike in column.by_writing():
        values[rows] = parse_column(alike, style=style)
    return values


def completed(ordinary: Vector, cells: pa.ChunkedArray, *, decimal: str, style: NumberStyle) -> Vector:
    """The values of the ordinary numbers, with those that only the style can read."""
    if style == NumberStyle(unit=style.unit):
        return ordinary
    values = np.where(ends_in_minus(cells), np.abs(ordinary), ordinary) if style.minus_is_bound else ordinary.copy()
    unread = np.flatnonzero(np.isnan(values))
    others = take(cells, unread)
    if style.form != "plain":
        values[unread] = parse_with_endings(others, decimal, style)
    if style.has_words:
        values[unread[is_one_of(others, vocabulary.words("answers.saved_yes"))]] = 1
        values[unread[is_one_of(others, vocabulary.words("answers.saved_no"))]] = 0
    if style.dash_is_zero:
        values[unread[is_dash(others)]] = 0
    return values


def strays_in(cells: pa.ChunkedArray, values: Vector) -> Indices:
    """The rows of stray text: neither a number nor a way to say that one is missing."""
    unread = np.flatnonzero(np.isnan(values))
    return unread[~is_missing(take(cells, unread))] if len(unread) else unread
