"""Finds the rows that sum up or average others. The label alone does not decide: there is a company called Total."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from core.base import vocabulary
from core.base.arrays import Indices, Mask, Vector, spaced
from core.base.tasks import Task
from core.readers.layout.aggregates import CHECKED_COLUMNS, find_aggregate, rough_numbers
from core.readers.layout.figures import is_figure
from core.readers.raw import RawTable, reading
from core.readers.values.cell_kinds import cell_kind
from core.table.cells import rows_holding, take

_TOTAL_WORDS = vocabulary.words("rows.total")
_AVERAGE_WORDS = vocabulary.words("rows.average")
_SUMMARY_WORDS = _TOTAL_WORDS | _AVERAGE_WORDS
_SUMMARY_LABELS = [word + ending for word in _SUMMARY_WORDS for ending in ("", ":", "：")]
_HOLDS_SUMMARY_WORD = re.compile(vocabulary.any_word_of(_SUMMARY_WORDS), re.IGNORECASE)
#: As in "Total: Search", of which advertising reports end with several.
_NAMES_A_TOTAL = re.compile(rf"{vocabulary.any_of(_TOTAL_WORDS)}\s*[:：]\s*\w", re.IGNORECASE)
_MOST_NAMED_TOTALS = 20

#: Labels are looked for all the way down this many of the first columns, and all across this many of the last rows.
_LABEL_COLUMNS = 2
_LAST_ROWS = 3
#: The labels are a category, such as the rating "Average", if more rows have one than this, and than one in so many.
_FEW_LABELS = 2
_LABEL_ONE_IN = 3
#: In a shorter table, a last row without a label may add up by chance.
_FEWEST_ROWS_FOR_UNLABELLED = 5

#: Whether a column's values repeat, as ratings do, is judged from this many rows.
_SAMPLE_ROWS = 200
#: A labelled total may be rounded. Without a label, only an exact one is convincing.
_LABELLED_TOLERANCE = 0.01
_UNLABELLED_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False)
class Totals:
    rows: Indices
    #: The last labelled row, if it is called a total but does not add up.
    doubtful_row: int | None = None
    #: A row that was kept although it may be the sum or the mean of the others.
    suspicious_row: int | None = None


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
    #: Whether no other row has this label.
    is_unique: bool


def find_totals(raw: RawTable, keep: Mask, number_columns: list[int]) -> Task[Totals]:
    """The totals and averages among the rows to `keep`."""
    if not number_columns:
        return Totals(np.empty(0, np.int64))
    named_totals = yield from _closing_named_totals(raw, keep, number_columns)
    is_data = keep.copy()
    is_data[named_totals] = False
    candidates = _candidates(raw, is_data, number_columns)
    is_data[[candidate.row for candidate in candidates if candidate.label]] = False

    rows = list(named_totals)
    suspicious_row = None
    if aggregate := (yield from find_aggregate(raw, is_data, number_columns)):
        if aggregate.is_certain:
            rows.append(aggregate.row)
            is_data[aggregate.row] = False
        else:
            suspicious_row = aggregate.row
    candidates = [candidate for candidate in candidates if candidate.row not in rows]
    if not candidates:
        return Totals(np.array(sorted(rows), np.int64), suspicious_row=suspicious_row)

    is_data[[candidate.row for candidate in candidates]] = False
    columns = yield from _number_columns(raw, is_data, number_columns)
    for summary in _summaries(candidates, columns, is_data):
        if _may_be_a_rating(raw, summary, columns):
            suspicious_row = summary.row
        else:
            rows.append(summary.row)
    if suspicious_row in rows:
        suspicious_row = None
    last = candidates[-1]
    is_doubtful = last.label in _TOTAL_WORDS and last.is_unique and last.row not in rows
    return Totals(
        rows=np.array(sorted(rows), np.int64),
        doubtful_row=last.row if is_doubtful else None,
        suspicious_row=suspicious_row,
    )


def _closing_named_totals(raw: RawTable, keep: Mask, number_columns: list[int]) -> Task[list[int]]:
    """The last rows that are each called the total of something, if one of them is that of the rows above."""
    last_rows = np.flatnonzero(keep)[1:][-_MOST_NAMED_TOTALS:][::-1].tolist()
    rows = list(takewhile(lambda row: any(map(_NAMES_A_TOTAL.match, raw.row(row))), last_rows))
    if not rows:
        return []
    is_data = keep.copy()
    is_data[rows] = False
    columns = yield from _number_columns(raw, is_data, number_columns)
    for column in columns:
        total = column.sum_of(slice(0, len(keep)))
        if total and np.isclose(column.values[rows], total, rtol=_UNLABELLED_TOLERANCE, atol=0).any():
            return rows
    return []


def _number_columns(raw: RawTable, is_data: Mask, places: list[int]) -> Task[list[_NumberColumn]]:
    columns = []
    for place in places[:CHECKED_COLUMNS]:
        values = rough_numbers(raw.columns[place], raw.options.separator)
        running_sums = np.concatenate([[0], np.cumsum(np.where(is_data, np.nan_to_num(values), 0))])
        columns.append(_NumberColumn(values, running_sums))
        yield reading(0.0)
    return columns


def _candidates(raw: RawTable, keep: Mask, number_columns: list[int]) -> list[_Candidate]:
    """The rows that look like totals or averages before anything is added up, in order."""
    kept_rows = np.flatnonzero(keep)
    last_rows = kept_rows[-_LAST_ROWS:].tolist()
    labels = _labels_in_first_columns(raw, number_columns) | _labels_in_last_rows(raw, kept_rows, number_columns)
    labels = {row: _bare(label) for row, label in sorted(labels.items()) if keep[row]}
    counts = Counter(labels.values())

    def is_category(label: str) -> bool:
        if label in _AVERAGE_WORDS:
            return counts[label] > 1
        return counts[label] > _FEW_LABELS and counts[label] >= len(kept_rows) / _LABEL_ONE_IN

    return [
        _Candidate(row=row, label=label, is_at_end=row in last_rows, is_unique=counts[label] == 1)
        for row, label in labels.items()
        if not is_category(label)
    ]


def _bare(label: str) -> str:
    return label.strip().lower().rstrip(":：")


def _labels_in_first_columns(raw: RawTable, number_columns: list[int]) -> dict[int, str]:
    labels: dict[int, str] = {}
    for place, column in enumerate(raw.columns[:_LABEL_COLUMNS]):
        if place not in number_columns:
            rows = rows_holding(column.cells, _SUMMARY_LABELS)
            labels |= dict(zip(rows.tolist(), take(column.cells, rows).to_pylist(), strict=True))
    return labels


def _labels_in_last_rows(raw: RawTable, kept_rows: Indices, number_columns: list[int]) -> dict[int, str]:
    """Here a label may be longer, as in "Total (3 shops)", and the very last row may have a blank instead."""
    labels = {}
    for row in kept_rows[-_LAST_ROWS:].tolist():
        cells = raw.row(row)
        figures = {cells[place] for place in number_columns if is_figure(cells[place])}
        texts = [cell for cell in cells if cell not in figures and cell_kind(cell) in ("text", "date")]
        may_be_unlabelled = row == kept_rows[-1] and len(kept_rows) >= _FEWEST_ROWS_FOR_UNLABELLED
        if len(texts) == 1 and _HOLDS_SUMMARY_WORD.search(texts[0]):
            place = cells.index(texts[0])
            if place in number_columns or len(rows_holding(raw.columns[place].cells, [texts[0].lower()])) == 1:
                labels[row] = texts[0]
        elif may_be_unlabelled and not texts and "" in cells:
            labels[row] = ""
    return labels


def _summaries(candidates: list[_Candidate], columns: list[_NumberColumn], is_data: Mask) -> list[_Candidate]:
    """The candidates that do sum up. Where most rows of a label do not, the others only do by chance."""
    found: list[_Candidate] = []
    for candidate in candidates:
        previous_total = found[-1].row if found else 0
        if _is_summary(candidate, columns, is_data=is_data, previous_total=previous_total):
            found.append(candidate)
    labelled = Counter(candidate.label for candidate in candidates)
    summing = Counter(candidate.label for candidate in found)
    return [candidate for candidate in found if summing[candidate.label] >= labelled[candidate.label] / 2]


def _may_be_a_rating(raw: RawTable, candidate: _Candidate, columns: list[_NumberColumn]) -> bool:
    """Whether an "Average" stands among values that repeat, with whole numbers such as any middling row has."""
    if candidate.label not in _AVERAGE_WORDS:
        return False
    if any(column.values[candidate.row] % 1 > 0 for column in columns):
        return False
    place = [_bare(cell) for cell in raw.row(candidate.row)].index(candidate.label)
    sample = take(raw.columns[place].cells, spaced(raw.rows, _SAMPLE_ROWS)).to_pylist()
    texts = [cell for cell in sample if cell_kind(cell) == "text"]
    return len(set(texts)) <= len(texts) / 2


def _is_summary(candidate: _Candidate, columns: list[_NumberColumn], is_data: Mask, previous_total: int) -> bool:
    row = candidate.row
    is_closing_total = candidate.label in _TOTAL_WORDS and candidate.is_at_end and candidate.is_unique
    filled = [column for column in columns if not np.isnan(column.values[row])]
    nonzero = [column for column in filled if column.values[row] != 0]
    if not nonzero:
        return is_closing_total  # Formulas that were never calculated.
    if candidate.label in _AVERAGE_WORDS and not candidate.is_at_end:
        return False
    # A grand total covers all rows, and a subtotal those since the total before it.
    everything = slice(0, len(is_data))
    for span in (everything, slice(previous_total, row)):
        if _adds_up(candidate, nonzero, is_data=is_data, span=span):
            return True
    # Totals of rows that were filtered away do not add up, but exceed all the rows that are left together.
    return is_closing_total and all(column.values[row] > abs(column.sum_of(everything)) for column in filled)


def _adds_up(candidate: _Candidate, columns: list[_NumberColumn], is_data: Mask, span: slice) -> bool:
    """Whether a row is the sum, or the mean if its label says so, of the data in a span of rows."""
    count = int(is_data[span].sum()) if candidate.label in _AVERAGE_WORDS else 1
    tolerance = _LABELLED_TOLERANCE if candidate.label else _UNLABELLED_TOLERANCE
    agreeing = sum(
        np.isclose(column.values[candidate.row] * count, column.sum_of(span), rtol=tolerance, atol=0)
        for column in columns
    )
    if candidate.label in _TOTAL_WORDS and agreeing and np.count_nonzero(is_data[span]) > 1:
        # Its other columns may hold means or ratios. But any two rows may share a value, such as their year.
        return True
    return agreeing > len(columns) / 2
