"""All the lines of some of a table's keys.

Lines picked by their place would show few repeats among a million customers, and other ones once the file is sorted.
So keys are picked by a hash of their value, and the same lines in any order give the same sample.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector
from core.prepare.offers import groups
from core.prepare.offers.columns import Columns
from core.prepare.offers.hashing import Hashes, hashes_of
from core.prepare.roles.evidence import Evidence
from core.prepare.values import amounts_under
from core.table.cells import flags, take
from core.table.dates import dates_in
from core.table.table import BLANKS, Column

#: Each column that is looked at then takes about a millisecond.
LINES = 12_000
#: However many lines that takes. It is more than any offer needs.
_FEWEST_VALUES = 16
#: A sample with too few values is made this many times larger.
_GROWTH = 3
#: A few keys may have so many times the wanted lines before only some of those are kept.
_MOST_EXCESS = 4
_HASHES = 2**64


class Sample:
    """Its arrays have an entry for each of its lines."""

    def __init__(self, columns: Columns, rows: Indices) -> None:
        self._columns = columns
        self.rows = rows
        self._taken: dict[Evidence, Column] = {}
        self._codes: dict[Evidence, Indices] = {}

    def column(self, column: Evidence) -> Column:
        if column not in self._taken:
            self._taken[column] = _some_of(column.column, self.rows)
        return self._taken[column]

    def numbers(self, column: Evidence) -> Vector:
        """Without the default's missing codes."""
        return amounts_under(self.column(column), self._columns.default(column).choice)

    def days(self, column: Evidence) -> Vector | None:
        """None unless the column has dates that can be counted, as times of day cannot."""
        if counting := self._columns.as_dates.get(column.name):
            return counting.days(self.numbers(column))
        if column.column.kind != "date":
            return None
        days = dates_in(self.column(column)).days
        return days if isinstance(days, np.ndarray) and not np.isnan(days).all() else None

    def codes(self, column: Evidence) -> Indices:
        """The groups of its values. Times of one day differ."""
        if column.name in self._columns.as_dates:
            return self.day_codes(column)
        if column not in self._codes:
            self._codes[column] = _codes_of(self.column(column))
        return self._codes[column]

    def day_codes(self, column: Evidence) -> Indices:
        """The groups of its values as a formula sees them, in which the times of one day are alike."""
        days = self.days(column)
        return self.codes(column) if days is None else groups.codes_of(days)


def sample_by(columns: Columns, keys: Sequence[Evidence], then_by: Sequence[Evidence], lines: int = LINES) -> Sample:
    """About so many lines. Where a few keys have far more, it keeps only some values of the columns `then_by`."""
    rows = columns.table.rows
    if rows <= lines or not keys:
        return Sample(columns, np.arange(min(rows, lines)))
    picked = _lowest(_hashes(keys), lines)
    for column in then_by:
        if column not in keys and len(picked) > _MOST_EXCESS * lines:
            picked = picked[_lowest(hashes_of(_some_of(column.column, picked)), lines)]
    return Sample(columns, picked)


def _hashes(keys: Sequence[Evidence]) -> Hashes:
    hashes = hashes_of(keys[0].column)
    for key in keys[1:]:
        hashes += hashes_of(key.column)
    return hashes


def _some_of(column: Column, rows: Indices) -> Column:
    """As `Column.take`, without its copy of the entire column."""
    if len(rows) == len(column.cells):
        return column
    values = None if column.values is None else column.values[rows]
    return replace(column, cells=take(column.cells, rows), values=values, stored=None, sheet_cells=None)


def _lowest(hashes: Hashes, lines: int) -> Indices:
    """The places of about so many of the lowest hashes, with all that equal them."""
    limit = _HASHES * lines // len(hashes)
    while limit < _HASHES:
        places = np.flatnonzero(hashes < np.uint64(limit))
        if len(pc.unique(hashes[places])) >= _FEWEST_VALUES:
            return places
        limit *= _GROWTH
    return np.arange(len(hashes))


def _codes_of(column: Column) -> Indices:
    if column.values is not None:
        return groups.codes_of(column.values)
    encoded = pc.dictionary_encode(pc.utf8_lower(pc.utf8_trim_whitespace(column.cells))).combine_chunks()
    is_blank = flags(pc.is_in(encoded.dictionary, pc.cast(list(BLANKS), "string")))
    codes = encoded.indices.to_numpy()
    return np.where(is_blank[codes], -1, codes)
