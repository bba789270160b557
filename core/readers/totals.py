"""Finds the rows that sum up or average others. The label alone does not decide: there is a company called Total."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from core.base import vocabulary
from core.base.arrays import Indices, Mask, Vector, spaced
from core.base.tasks import Task
from core.readers.cell_kinds import cell_kind
from core.readers.decimal_marks import evidence_in
from core.readers.numbers import parse_numbers
from core.readers.raw import RawTable, reading
from core.table.cells import rows_holding, take

_TOTAL_WORDS = vocabulary.words("rows.total")
_AVERAGE_WORDS = vocabulary.words("rows.average")
_SUMMARY_WORDS = _TOTAL_WORDS | _AVERAGE_WORDS
_SUMMARY_LABELS = [word + ending for word in _SUMMARY_WORDS for ending in ("", ":", "：")]

#: Labels are looked for all the way down this many of the first columns, and all across this many of the last rows.
_LABEL_COLUMNS = 2
_LAST_ROWS = 3
#: The labels are a category, such as the rating "Average", if more rows have one than this, and than one in so many.
_FEW_LABELS = 2
_LABEL_ONE_IN = 3
#: In a shorter table, a last row without a label may add up by chance.
_FEWEST_ROWS_FOR_UNLABELLED = 5

#: This many number columns are added up. Each has to be parsed in full, with the decimal mark that a sample shows.
_CHECKED_COLUMNS = 12
_SAMPLE_ROWS = 1_000
#: A labelled total may be rounded. Without a label, only an exact one is convincing.
_LABELLED_TOLERANCE = 0.01
_UNLABELLED_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Totals:
    rows: Indices
    #: The last labelled row, if it is called a total but does not add up.
    doubtful_row: int | None = None


@dataclass(frozen=True, eq=False)
class _NumberColumn:
    values: Vector
    #: The sum of the data rows above each row, and last that of them all.
    running_sums: Vector

    def sum_of(self, span: slice) -> float:
        return self.running_sums[span.stop] - self.running_sums[span.start]


@dataclass(frozen=True)
class _Candidate:
    row: int
    #: In lower case and without its colon. It is "" for a last row that has none.
    label: str
    is_at_end: bool


def find_totals(raw: RawTable, keep: Mask, number_columns: list[int]) -> Task[Totals]:
    """The totals and averages among the rows to `keep`."""
    candidates = _candidates(raw, keep, number_columns)
    if not candidates or not number_columns:
        return Totals(np.empty(0, np.int64))

    is_data = keep.copy()
    is_data[[candidate.row for candidate in candidates]] = False
    columns = []
    for place in number_columns[:_CHECKED_COLUMNS]:
        values = _parse(raw.columns[place].cells, raw.options.separator)
        running_sums = np.concatenate([[0], np.cumsum(np.where(is_data, np.nan_to_num(values), 0))])
        columns.append(_NumberColumn(values, running_sums))
        yield reading(0.0)

    rows: list[int] = []
    for candidate in candidates:
        previous_total = rows[-1] if rows else 0
        if _is_summary(candidate, columns, is_data=is_data, previous_total=previous_total):
            rows.append(candidate.row)
    last = candidates[-1]
    is_doubtful = last.label in _TOTAL_WORDS and last.row not in rows
    return Totals(np.array(rows, np.int64), doubtful_row=last.row if is_doubtful else None)


def _candidates(raw: RawTable, keep: Mask, number_columns: list[int]) -> list[_Candidate]:
    """The rows that look like totals or averages before anything is added up, in order."""
    kept_rows = np.flatnonzero(keep)
    labels = _labels_in_first_columns(raw, number_columns)
    if len(labels) > max(_FEW_LABELS, len(kept_rows) / _LABEL_ONE_IN):
        labels = {}
    labels |= _labels_in_last_rows(raw, kept_rows)
    last_rows = kept_rows[-_LAST_ROWS:].tolist()
    return [
        _Candidate(row, label.strip().lower().rstrip(":："), is_at_end=row in last_rows)
        for row, label in sorted(labels.items())
        if keep[row]
    ]


def _labels_in_first_columns(raw: RawTable, number_columns: list[int]) -> dict[int, str]:
    labels = {}
    for place, column in enumerate(raw.columns[:_LABEL_COLUMNS]):
        if place not in number_columns:
            for row in rows_holding(column.cells, _SUMMARY_LABELS).tolist():
                labels[row] = column.cells[row].as_py()
    return labels


def _labels_in_last_rows(raw: RawTable, kept_rows: Indices) -> dict[int, str]:
    """Here a label may be longer, as in "Total (3 shops)", and the very last row may have a blank instead."""
    labels = {}
    for row in kept_rows[-_LAST_ROWS:].tolist():
        cells = raw.row(row)
        texts = [cell for cell in cells if cell_kind(cell) in ("text", "date")]
        may_be_unlabelled = row == kept_rows[-1] and len(kept_rows) >= _FEWEST_ROWS_FOR_UNLABELLED
        if len(texts) == 1 and any(word in texts[0].lower() for word in _SUMMARY_WORDS):
            labels[row] = texts[0]
        elif may_be_unlabelled and not texts and "" in cells:
            labels[row] = ""
    return labels


def _parse(cells: pa.ChunkedArray, separator: str | None) -> Vector:
    """A column's numbers, before the file's decimal mark has been chosen."""
    usual_mark = "," if separator == ";" else "."
    sample = take(cells, spaced(len(cells), _SAMPLE_ROWS))
    return parse_numbers(cells, evidence_in(sample).mark or usual_mark)


def _is_summary(candidate: _Candidate, columns: list[_NumberColumn], is_data: Mask, previous_total: int) -> bool:
    row = candidate.row
    is_closing_total = candidate.label in _TOTAL_WORDS and candidate.is_at_end
    filled = [column for column in columns if not np.isnan(column.values[row])]
    nonzero = [column for column in filled if column.values[row] != 0]
    if not nonzero:
        return is_closing_total  # Formulas that were never calculated.
    if candidate.label in _AVERAGE_WORDS and not candidate.is_at_end:
        return False
    # A grand total covers all rows, and a subtotal those since the total before it.
    for span in (slice(0, len(is_data)), slice(previous_total, row)):
        if _adds_up(candidate, nonzero, is_data=is_data, span=span):
            return True
    # Totals of rows that were filtered away do not add up, but still tower over every row.
    return is_closing_total and all(
        column.values[row] > np.nanmax(column.values[is_data], initial=0) for column in filled
    )


def _adds_up(candidate: _Candidate, columns: list[_NumberColumn], is_data: Mask, span: slice) -> bool:
    """Whether a row is the sum, or the mean if its label says so, of the data in a span of rows."""
    count = int(is_data[span].sum()) if candidate.label in _AVERAGE_WORDS else 1
    tolerance = _LABELLED_TOLERANCE if candidate.label else _UNLABELLED_TOLERANCE
    agreeing = sum(
        np.isclose(column.values[candidate.row] * count, column.sum_of(span), rtol=tolerance, atol=0)
        for column in columns
    )
    if candidate.label in _TOTAL_WORDS:
        # Its other columns may hold means or ratios.
        return agreeing > 0
    return agreeing > len(columns) / 2
