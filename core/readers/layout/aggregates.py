"""Finds a row at either end of a table that is the sum of all the others, whatever it is called: "World", say."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from core.base.arrays import Indices, Mask, Matrix, Vector, spaced
from core.base.tasks import Task
from core.readers.raw import RawColumn, RawTable, reading
from core.readers.values.decimal_marks import evidence_in
from core.readers.values.number_columns import read_numbers
from core.readers.values.numbers import parse_numbers
from core.table.cells import take

#: This many number columns are added up. Each has to be parsed in full, with the decimal mark that a sample shows.
CHECKED_COLUMNS = 12
_SAMPLE_ROWS = 1_000

#: An aggregate is looked for in this many rows at each end.
_END_ROWS = 3
#: Nothing is parsed in full unless such a row is as large as the others among this many rows together.
_TRIAL_ROWS = 40
#: Fewer rows than this, or fewer in a column that are not zero, add up by chance.
_FEWEST_ROWS = 5
_FEWEST_PARTS = 3
#: Published figures are rounded, so that their sum may be off by this share.
_TOLERANCE = 0.005
#: Each digit that agrees makes chance ten times less likely. With so many, in all columns together, a row is skipped,
#: and with so many it is pointed out. No column counts for more than so many.
_CONVINCING_DIGITS = 4
_SUSPICIOUS_DIGITS = 2
_MOST_DIGITS = 6


@dataclass(frozen=True)
class Aggregate:
    row: int
    is_certain: bool


def find_aggregate(raw: RawTable, is_data: Mask, number_columns: list[int]) -> Task[Aggregate | None]:
    """The row that adds up the rest of the data, if there is one."""
    rows = np.flatnonzero(is_data)
    places = number_columns[:CHECKED_COLUMNS]
    if len(rows) <= _FEWEST_ROWS or not places:
        return None
    suspects = _towering_rows(raw, rows, places)
    digits = np.zeros(len(suspects))
    for place in places if suspects else []:
        values = np.where(is_data, np.nan_to_num(rough_numbers(raw.columns[place], raw.options.separator)), 0)
        digits += [_agreeing_digits(values, row) for row in suspects]
        yield reading(0.0)
    if digits.max(initial=0) < _SUSPICIOUS_DIGITS:
        return None
    return Aggregate(suspects[digits.argmax()], is_certain=bool(digits.max() >= _CONVINCING_DIGITS))


def rough_numbers(column: RawColumn, separator: str | None) -> Vector:
    """A column's numbers, with their units and flags read, before the file's decimal mark has been chosen."""
    decimal = _likely_mark(column.cells, separator)
    numbers = read_numbers(column, decimal, is_mark_known=True, is_file_padded=False)
    return parse_numbers(column.cells, decimal) if numbers is None else numbers.values


def _likely_mark(cells: pa.ChunkedArray, separator: str | None) -> str:
    usual_mark = "," if separator == ";" else "."
    return evidence_in(take(cells, spaced(len(cells), _SAMPLE_ROWS))).mark or usual_mark


def _towering_rows(raw: RawTable, rows: Indices, places: list[int]) -> list[int]:
    """The rows at the ends that, in some column, are as large as a few dozen others together."""
    ends = np.union1d(rows[:_END_ROWS], rows[-_END_ROWS:])
    trial_rows = np.union1d(ends, rows[spaced(len(rows), _TRIAL_ROWS)])
    values = _trial_values(raw, trial_rows, places)
    # Dividing first keeps the sums of huge values finite.
    shares = values / len(trial_rows)
    others = shares.sum(axis=0) - shares
    has_parts = (values > 0).sum(axis=0) > _FEWEST_PARTS
    towers = has_parts & (values == values.max(axis=0)) & (shares >= (1 - _TOLERANCE) * others) & (others > 0)
    return np.intersect1d(ends, trial_rows[towers.any(axis=1)]).tolist()


def _trial_values(raw: RawTable, rows: Indices, places: list[int]) -> Matrix:
    """The sizes of these cells, with 0 for those that hold no number. Parsing them all at once is quicker."""
    chunks = [chunk for place in places for chunk in take(raw.columns[place].cells, rows).chunks]
    cells = pa.chunked_array([pa.concat_arrays(chunks)])
    values = parse_numbers(cells, _likely_mark(cells, raw.options.separator))
    return np.abs(np.nan_to_num(values)).reshape(len(places), len(rows)).T


def _agreeing_digits(values: Vector, row: int) -> float:
    """To how many digits a row's value is the sum of the others, or 0 if it is not."""
    value = values[row]
    if not value or np.count_nonzero(values) <= _FEWEST_PARTS:
        return 0.0
    parts = np.delete(values, row)
    # Beside small rows, either of two like giants is nearly the sum. So the small rows must be accounted for.
    beyond_the_largest = value - parts[np.abs(parts).argmax()]
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        error = abs((parts.sum() - value) / beyond_the_largest)
    if not error <= _TOLERANCE:
        return 0.0
    # A short number has only so many digits to agree in.
    written = len(f"{abs(value):.{_MOST_DIGITS - 1}e}".partition("e")[0].replace(".", "").rstrip("0"))
    size = max(np.log10(abs(value)), written - 1)
    return float(min(size, -np.log10(max(error, 10.0**-_MOST_DIGITS))))
