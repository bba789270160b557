"""Finds the lines that several of the stacked files have, as exports of periods that overlap do."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, spaced
from core.base.formatting import quoted_listing
from core.base.notices import MOST_SHOWN_ROWS, Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.base.workers import Workers
from core.readers.values.number_columns import SAMPLE
from core.table.cells import flags, take
from core.table.dates import dates_in
from core.table.table import Column

#: Lines are reported if chance, with the columns independent, would make less than this share of them equal.
_MOST_BY_CHANCE = 0.05
#: Rough processor cycles to compare a cell, for `Workers`.
_COST_PER_CELL = 200
#: For Fibonacci hashing: 2 to the 64th over the golden ratio. A product mixes only upwards, and the shift downwards.
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_HALF_OF_THE_BITS = np.uint64(32)


def overlap_notices(columns: Sequence[Column], rows_of: Mapping[str, int], waiting: Progress) -> Task[list[Notice]]:
    """`columns` are those that every part has. Each narrows down the lines that may be another part's too."""
    if len(rows_of) < 2 or not columns:
        return []
    counts = list(rows_of.values())
    part_of_row = np.repeat(np.arange(len(counts), dtype=np.min_scalar_type(len(counts))), counts)
    variety = {column: len(pc.unique(take(column.cells, spaced(len(part_of_row), SAMPLE)))) for column in columns}
    with Workers(1) as workers:
        sifting = workers.start(_COST_PER_CELL * len(part_of_row), _with_repeated_numbers, columns)
        rows = yield from workers.collect(sifting, waiting)
        groups: Indices = np.zeros(len(rows), np.int32)
        # Mostly each file has its own dates, and they rule out every line.
        for column in sorted(columns, key=lambda column: (column.kind == "date", variety[column]), reverse=True):
            if not len(rows):
                break
            narrow = partial(_narrowed, column, rows, groups=groups, part_of_row=part_of_row)
            rows, groups = yield from workers.collect(workers.start(_COST_PER_CELL * len(rows), narrow), waiting)
    if not len(rows):
        return []

    parts = part_of_row[rows]
    repeats = rows[parts != _first_parts(groups, parts)[groups]]
    pairs = (sum(counts) ** 2 - sum(count**2 for count in counts)) / 2
    log_by_chance = math.log(pairs) - sum(map(math.log, variety.values()))
    if log_by_chance > math.log(_MOST_BY_CHANCE * len(repeats)):
        return []
    names = list(rows_of)
    text = plural(
        "{n:,} line in {parts} is the same as one in an earlier file or sheet, and counts twice. "
        "Check whether {all_parts} overlap.",
        "{n:,} lines in {parts} are the same as lines in an earlier file or sheet, and count twice. "
        "Check whether {all_parts} overlap.",
        len(repeats),
        parts=quoted_listing(names[part] for part in np.unique(part_of_row[repeats])),
        all_parts=quoted_listing(names[part] for part in np.unique(parts)),
    )
    return [Notice(text, warning=True, rows=tuple(repeats[:MOST_SHOWN_ROWS].tolist()))]


def _with_repeated_numbers(columns: Sequence[Column]) -> Indices:
    """The rows whose numbers may all be another's too. Sorting a hash takes a fifth of the time that grouping does."""
    hashes = np.zeros(len(columns[0].cells), np.uint64)
    for column in columns:
        if column.values is not None:
            # Blanks, and zeros of either sign, then have the same bits.
            hashes ^= np.where(np.isnan(column.values), np.nan, column.values + 0.0).view(np.uint64)
            hashes ^= hashes >> _HALF_OF_THE_BITS
            hashes *= _GOLDEN_RATIO
    ascending = np.sort(hashes)
    repeated = ascending[1:][ascending[1:] == ascending[:-1]]
    return np.flatnonzero(flags(pc.is_in(pa.chunked_array([hashes]), pa.array(repeated))))


def _narrowed(column: Column, rows: Indices, *, groups: Indices, part_of_row: Indices) -> tuple[Indices, Indices]:
    """The rows that are still like one of another part, and for each a number that only rows like it share."""
    codes = _codes(_comparable(column, rows, part_of_row))
    if groups.any():
        codes = _codes(pa.chunked_array([groups.astype(np.int64) * (int(codes.max()) + 1) + codes]))
    parts = part_of_row[rows]
    is_shared = np.zeros(int(codes.max()) + 1, bool)
    is_shared[codes[parts != _first_parts(codes, parts)[codes]]] = True
    is_kept = is_shared[codes]
    return rows[is_kept], codes[is_kept]


def _first_parts(groups: Indices, parts: Indices) -> Indices:
    first = np.full(int(groups.max()) + 1, parts.max())
    np.minimum.at(first, groups, parts)
    return first


def _comparable(column: Column, rows: Indices, part_of_row: Indices) -> pa.ChunkedArray:
    if column.values is not None:
        values = column.values[rows]
        is_unread = np.isnan(values)
        if not is_unread.any():
            return pa.chunked_array([values])
        # Stray text tells lines apart too.
        return pc.if_else(is_unread, take(column.cells, rows), pa.array(values).cast(pa.string()))
    if column.kind == "date" and _is_written_differently(column, part_of_row):
        days = dates_in(column).days
        if not isinstance(days, Text):
            return pa.chunked_array([days[rows]])
    return column.cells if len(rows) == len(column.cells) else take(column.cells, rows)


def _is_written_differently(column: Column, part_of_row: Indices) -> bool:
    """Dates that are written alike are compared as text, which has the time of day too."""
    first_rows = np.searchsorted(part_of_row, np.arange(int(part_of_row[-1]) + 1, dtype=part_of_row.dtype))
    shapes = {re.sub(r"\w+", "0", text) for text in take(column.cells, first_rows).to_pylist()}
    return column.writings is not None or len(shapes - {""}) > 1


def _codes(values: pa.ChunkedArray) -> Indices:
    return np.concatenate([chunk.indices.to_numpy() for chunk in pc.dictionary_encode(values).chunks])
