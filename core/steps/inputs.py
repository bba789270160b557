"""What a table's columns are to a formula: numbers, dates or text."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Vector, spaced
from core.readers.values.amounts import amounts, scores
from core.readers.values.cell_kinds import is_missing
from core.steps.plan import Field
from core.steps.stand_in_dates import are_old_dates, without_stand_ins
from core.steps.steps import Reading
from core.table.cells import is_blank, matches, take
from core.table.codes import code_text, number_or_none
from core.table.dates import as_days
from core.table.table import BLANKS, Column, Table

AS_READ = Reading()

#: So many cells show what kind of text a column holds.
_SAMPLE = 500
#: A column is of a kind of text if more than this share of its sample is.
_MOST = 0.5
#: Such as "a1Xz". In random IDs of both cases, about a third or more of even the short ones look so.
_MIXED_CASE_ID = r"^[\w-]*(?:[a-z][\w-]*[A-Z])[\w-]*$"
_SHARE_OF_MIXED_CASE = 0.3
#: Such as "C536379" or "85123A" among invoice numbers, and unlike "12pcs" among quantities.
_LETTERED_ID = r"^\s*(?:[A-Za-z]{1,4}[-_]?[0-9]{3,}[A-Za-z]?|[0-9]{4,}[A-Za-z]{1,2})\s*$"
#: Such as "13:08" or "1:08:00 PM", with no date before or after it.
_TIME_OF_DAY = r"^[0-9]{1,2}:[0-9]{2}(?::[0-9.,]+)? ?[A-Za-z.]{0,4}$"

#: A column is looked at once for each reading, and what was found goes when the column does.
_FIELDS: WeakKeyDictionary[Column, dict[Reading, Field]] = WeakKeyDictionary()


def fields_of(table: Table, readings: Mapping[str, Reading]) -> dict[str, Field]:
    return {column.name: field_of(column, readings.get(column.name, AS_READ)) for column in table.columns}


def field_of(column: Column, reading: Reading = AS_READ) -> Field:
    known = _FIELDS.setdefault(column, {})
    if reading not in known:
        known[reading] = _field_of(column, reading)
    return known[reading]


def numbers_of(column: Column, field: Field, reading: Reading = AS_READ) -> Vector:
    """For a field of numbers or dates, with NaN for a blank."""
    if field.type == "date":
        has_no_date = column.kind != "date" and is_missing(column.cells).all()
        return np.full(len(column.cells), np.nan) if has_no_date else without_stand_ins(as_days(column), field)
    if reading.points:
        return scores(column, reading.points, reading.missing_codes, column.meaning.wording.value_labels)
    return amounts(column, reading.missing_codes)


def _field_of(column: Column, reading: Reading) -> Field:
    name = column.name
    if reading.points:
        return Field(name=name, type="number", words=_words_of_points(column, reading))
    if column.kind == "date" and not _holds_only_times(column):
        return Field(name=name, type="date", has_old_dates=are_old_dates(_filled_sample(column)))
    if reading.as_numbers or (column.values is not None and not _has_lettered_ids(column, column.values)):
        return Field(name=name, type="number", words=_words_of_codes(column))
    sample = _filled_sample(column)
    blanks = _blanks(column, sample) | {code_text(code).lower() for code in reading.missing_codes}
    return Field(name=name, type="text", keeps_case=_are_mixed_case_ids(sample), blanks=tuple(sorted(blanks - {""})))


def _filled_sample(column: Column) -> pa.ChunkedArray:
    sample = pc.utf8_trim_whitespace(take(column.cells, spaced(len(column.cells), _SAMPLE)))
    return sample.filter(pc.not_equal(sample, ""))


def _holds_only_times(column: Column) -> bool:
    """The reader counts times of day among dates. To a formula they are text."""
    return _share(_filled_sample(column), _TIME_OF_DAY) > _MOST


def _words_of_codes(column: Column) -> dict[str, float]:
    numbers = {label: number_or_none(code) for code, label in column.meaning.wording.value_labels.items()}
    return {label: number for label, number in numbers.items() if label and number is not None}


def _words_of_points(column: Column, reading: Reading) -> dict[str, float]:
    labels = column.meaning.wording.value_labels
    words = {labels.get(point.level, point.level): point.value for point in reading.points if point.level}
    return {word: value for word, value in words.items() if number_or_none(word) is None}


def _has_lettered_ids(column: Column, values: Vector) -> bool:
    """The reader takes a few such cells for stray text, which would lose their orders or their customers."""
    unread = take(column.cells, np.flatnonzero(np.isnan(values)))
    if not len(unread) or is_blank(unread).all():
        return False
    strays = unread.filter(~is_missing(unread))
    if _share(strays, _LETTERED_ID) <= _MOST:
        return False
    return not ((values % 1 > 0) | (values < 0)).any()


def _blanks(column: Column, sample: pa.ChunkedArray) -> frozenset[str]:
    """Among a few categories, "None" and "NA" are values. Among IDs they would make one giant customer."""
    if column.kind == "category" and _share(sample, "[0-9]") <= _MOST:
        return BLANKS
    blanks = BLANKS | vocabulary.words("keys.none")
    if _share(sample, "^[A-Za-z]{2}$") <= _MOST:
        blanks |= vocabulary.words("keys.none_unless_a_code")
    if _share(sample, "[0-9]") > _MOST:
        blanks |= vocabulary.words("keys.nobody")
    return blanks


def _are_mixed_case_ids(sample: pa.ChunkedArray) -> bool:
    return _share(sample, _MIXED_CASE_ID) > _SHARE_OF_MIXED_CASE and _share(sample, "[0-9]") > _SHARE_OF_MIXED_CASE


def _share(cells: pa.ChunkedArray, pattern: str) -> float:
    return float(matches(cells, pattern).mean()) if len(cells) else 0.0
