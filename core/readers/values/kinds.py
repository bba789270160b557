"""Works out what each column holds: numbers, categories, dates or free text."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector, spaced
from core.base.formatting import listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.base.workers import Workers
from core.readers.raw import RawColumn, RawTable, reading
from core.readers.values.cell_kinds import is_missing
from core.readers.values.date_pattern import are_dates
from core.readers.values.decimal_marks import choose_decimal, evidence_in
from core.readers.values.lookalikes import are_codes, are_lists
from core.readers.values.numbers import ANY_NUMBER, SIXTEEN_DIGITS, are_plain, other_mark, parse_numbers
from core.table.cells import holds_any_of, matches, take
from core.table.table import Column, Source, Table

#: Cells looked at to decide what to try on an entire column.
SAMPLE = 1_000

#: Rough processor cycles for one column, from which `Workers` decides whether it is worth a thread.
_SAMPLING_COST = 1e5
_EVIDENCE_COST = 1.9e5
_TYPING_COST = 1e5
_TYPING_COST_PER_ROW = 30

#: Such as 20240131. Fewer cells than this may be amounts that look so by chance.
_COMPACT_DATE = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
_FEWEST_COMPACT_DATES = 5

#: A column is parsed as numbers if more than this share of its sample are, or if the sample is too small to tell.
_PROMISING_SHARE = 0.3
_FEWEST_TELLING_CELLS = 20
#: A number column may have this share of stray text, or more if that is only a few words such as "tbc".
_MOST_STRAY_SHARE = 0.2
_FEW_SPELLINGS = 3
#: Numbers with at most this many values, in a sample of this size, may be the levels of a category.
_FEW_VALUES = 12
_SAMPLE_FOR_VALUES = 20_000
#: Among such numbers, repeated text is a further level if it fills more rows than this, and more than this share.
_RARE_STRAYS = 2
_RARE_STRAY_SHARE = 0.02

#: Digits that would not survive as a number: with a leading zero, or more than a float holds.
_CODE = r"^\s*'?(?:0[0-9]+|[0-9]{16,})\s*$"

#: A category may have one level for so many rows, but that limit is kept between the next two.
_ROWS_PER_LEVEL = 10
_LOWEST_LEVEL_LIMIT = 30
_HIGHEST_LEVEL_LIMIT = 200
#: Spellings merge into levels, but hardly more than this many into each.
_SPELLINGS_PER_LEVEL = 3
#: Text that seldom repeats, or is this many characters long on average, is free text.
_MOST_DISTINCT_SHARE = 0.7
_LONGEST_MEAN_LEVEL = 80

#: The notice about stray text quotes this many cells, cut to this length, and can show this many rows.
_STRAY_EXAMPLES = 3
_EXAMPLE_LENGTH = 24
_MOST_SHOWN_ROWS = 10_000

_NO_ROWS: Indices = np.empty(0, np.int64)


@dataclass(frozen=True, eq=False)
class _Numbers:
    """A column as it reads with one decimal mark."""

    values: Vector
    decimal: str
    #: The rows of stray text: neither a number nor a way to say that one is missing.
    strays: Indices


def type_table(raw: RawTable, source: Source) -> Task[Table]:
    notices = list(raw.notices)
    given_mark = raw.options.decimal
    with Workers() as workers:
        samples = yield from workers.map(_SAMPLING_COST, _sample, raw.columns, waiting=reading(0.0))
        text_samples = [_stored_as_text(column, sample) for column, sample in zip(raw.columns, samples, strict=True)]
        evidence = yield from workers.map(_EVIDENCE_COST, evidence_in, text_samples, waiting=reading(0.1))
        if given_mark:
            file_mark = given_mark
        else:
            file_mark, warnings = choose_decimal(text_samples, evidence, raw.options.separator)
            notices += warnings

        def type_column(place: int) -> tuple[Column, Indices]:
            own = evidence[place]
            return _type_column(
                raw.columns[place],
                samples[place],
                # A column that plainly has the other mark keeps it: files do get pasted together.
                decimal=given_mark or own.mark or file_mark,
                is_mark_known=bool(given_mark or own.point or own.comma),
                expects_point=not given_mark and (file_mark == "." or raw.options.separator == ","),
            )

        cost = _TYPING_COST + _TYPING_COST_PER_ROW * raw.rows
        typed = yield from workers.map(cost, type_column, range(len(raw.columns)), waiting=reading(0.5))
    notices += [_stray_notice(raw, column, strays) for column, strays in typed if len(strays)]
    return Table(
        columns=tuple(column for column, _ in typed),
        source=replace(source, options=replace(raw.options, decimal=file_mark), sheets=raw.sheets),
        notices=tuple(notices),
        hidden_rows=raw.hidden_rows,
    )


def _sample(column: RawColumn) -> pa.ChunkedArray:
    return take(column.cells, spaced(len(column.cells), SAMPLE))


def _stored_as_text(column: RawColumn, sample: pa.ChunkedArray) -> pa.ChunkedArray:
    """The sampled cells that can show the writer's decimal mark. The point in a stored number's text is our own."""
    if column.stored is None:
        return sample
    return sample.filter(~column.stored[spaced(len(column.cells), SAMPLE)])


def _type_column(
    raw: RawColumn, sample: pa.ChunkedArray, *, decimal: str, is_mark_known: bool, expects_point: bool
) -> tuple[Column, Indices]:
    """The column, and the rows of a number column that hold stray text."""
    column = Column(
        name=raw.name,
        kind=raw.kind or "text",
        cells=raw.cells,
        values=raw.values,
        stored=raw.stored,
        decimal=decimal,
        hidden=raw.hidden,
        sheet_cells=raw.sheet_cells,
        meaning=raw.meaning,
    )
    if raw.kind:
        return column, _NO_ROWS

    is_plain = are_plain(sample, decimal)
    filled = sample.filter(pc.not_equal(sample, "") if is_plain else ~is_missing(sample))
    if (not is_plain and are_dates(filled)) or _are_compact_dates(filled):
        return replace(column, kind="date"), _NO_ROWS
    # Compiling the patterns is spared for a column that lacks their characters.
    if holds_any_of(filled, b",") and are_lists(filled, expects_point):
        return _category_or_text(column, filled), _NO_ROWS

    if is_plain or _may_be_numbers(filled):
        numbers = _read_numbers(raw, decimal, is_mark_known)
        if _holds_numbers(raw.cells, numbers):
            if not _holds_codes(raw, numbers.values, filled):
                return replace(column, kind="number", values=numbers.values, decimal=numbers.decimal), numbers.strays
            column = replace(column, is_code=True)
    return _category_or_text(column, filled), _NO_ROWS


def _are_compact_dates(filled: pa.ChunkedArray) -> bool:
    # The first cell alone rules out nearly every column.
    if len(filled) < _FEWEST_COMPACT_DATES or not re.match(_COMPACT_DATE, filled[0].as_py()):
        return False
    return bool(matches(filled, _COMPACT_DATE).all())


def _may_be_numbers(filled: pa.ChunkedArray) -> bool:
    """Whether to parse the entire column. Text is the slowest to parse as numbers, and the least worth it."""
    return bool(len(filled) < _FEWEST_TELLING_CELLS or matches(filled, ANY_NUMBER).mean() > _PROMISING_SHARE)


def _read_numbers(raw: RawColumn, decimal: str, is_mark_known: bool) -> _Numbers:
    numbers = _read_with_mark(raw, decimal)
    if is_mark_known or not len(numbers.strays):
        return numbers
    # The sample may have missed the few cells that show the column's decimal mark.
    other = other_mark(decimal)
    if np.isnan(parse_numbers(take(raw.cells, numbers.strays), other)).all():
        return numbers
    with_other = _read_with_mark(raw, other)
    reads_more_cells = np.isnan(with_other.values).sum() < np.isnan(numbers.values).sum()
    return with_other if reads_more_cells else numbers


def _read_with_mark(raw: RawColumn, decimal: str) -> _Numbers:
    values = parse_numbers(raw.cells, decimal)
    if raw.stored is not None and decimal != ".":
        values = np.where(raw.stored, parse_numbers(raw.cells, "."), values)
    unread = np.flatnonzero(np.isnan(values))
    strays = unread[~is_missing(take(raw.cells, unread))] if len(unread) else _NO_ROWS
    return _Numbers(values, decimal, strays)


def _holds_numbers(cells: pa.ChunkedArray, numbers: _Numbers) -> bool:
    """Whether these are numbers with some stray text, rather than text with some numbers."""
    values = numbers.values
    number_count = len(values) - np.count_nonzero(np.isnan(values))
    stray_count = len(numbers.strays)
    if number_count <= stray_count:
        return False
    if stray_count <= 1:
        return True

    has_few_values = len(np.unique(values[spaced(len(values), _SAMPLE_FOR_VALUES)])) <= _FEW_VALUES
    spellings = len(pc.unique(take(cells, numbers.strays)))
    stray_share = stray_count / (number_count + stray_count)
    strays_are_common = stray_count > _RARE_STRAYS and stray_share > _RARE_STRAY_SHARE
    strays_repeat = spellings <= stray_count / 2
    if has_few_values and strays_are_common and strays_repeat:
        return False  # Categories such as 0, 1, 2 and "3+".
    return bool(stray_share <= _MOST_STRAY_SHARE or (spellings <= _FEW_SPELLINGS and not has_few_values))


def _holds_codes(raw: RawColumn, values: Vector, filled: pa.ChunkedArray) -> bool:
    """Whether the cells only look like numbers, or are all whole ones of which some would not survive as numbers."""
    if holds_any_of(filled, b"+eE") and are_codes(filled):
        return True
    if _has_fractions(values[spaced(len(values), SAMPLE)]):
        return False
    # One code anywhere decides. The sample also shows those that stand behind a space or an apostrophe.
    is_suspect = pc.or_(pc.starts_with(raw.cells, "0"), pa.array(np.abs(values) >= SIXTEEN_DIGITS))
    has_code = matches(raw.cells.filter(is_suspect), _CODE).any() or matches(_sample(raw), _CODE).any()
    return bool(has_code) and not _has_fractions(values)


def _has_fractions(values: Vector) -> bool:
    return bool((values % 1 > 0).any())


def _category_or_text(column: Column, filled: pa.ChunkedArray) -> Column:
    """A text column as a category, if it has a few short values that repeat. `filled` is from its sample."""
    rows = len(column.cells)
    most_levels = max(_LOWEST_LEVEL_LIMIT, min(_HIGHEST_LEVEL_LIMIT, rows // _ROWS_PER_LEVEL))
    # Finding the levels of free text is slow, and the sample can rule that out.
    if len(pc.unique(filled)) > _SPELLINGS_PER_LEVEL * most_levels:
        return column
    if len(filled) and pc.mean(pc.utf8_length(filled)).as_py() > _LONGEST_MEAN_LEVEL:
        return column
    category = replace(column, kind="category")
    levels = len(category.categories.levels)
    present = rows - category.missing
    values_repeat = levels <= max(_MOST_DISTINCT_SHARE * present, 1)
    return category if 0 < levels <= most_levels and values_repeat else column


def _stray_notice(raw: RawTable, column: Column, strays: Indices) -> Notice:
    examples = [
        Text("“{cell}” in {place}", cell=shorten(column.cells[row].as_py(), _EXAMPLE_LENGTH), place=raw.place(row))
        for row in strays[:_STRAY_EXAMPLES].tolist()
    ]
    text = plural(
        "“{column}” has {n:,} cell that is not a number and counts as blank: {examples}.",
        "“{column}” has {n:,} cells that are not numbers and count as blank, such as {examples}.",
        len(strays),
        column=column.name,
        examples=listing(examples),
    )
    return Notice(text, warning=True, rows=tuple(strays[:_MOST_SHOWN_ROWS].tolist()))
