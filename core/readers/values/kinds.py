"""Works out what each column holds: numbers, categories, dates or free text."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Indices, Vector, spaced
from core.base.tasks import Task
from core.base.workers import Workers
from core.readers.raw import RawColumn, RawTable, reading
from core.readers.values.cell_kinds import is_missing
from core.readers.values.date_pattern import are_dates
from core.readers.values.decimal_marks import Mark, choose_marks, evidence_in
from core.readers.values.duration_styles import style_of_durations
from core.readers.values.ending_styles import may_have_endings, without_known_endings
from core.readers.values.heights import style_of_heights
from core.readers.values.lookalikes import are_codes, are_lists
from core.readers.values.number_columns import SAMPLE, Numbers, read_in_style, read_numbers, with_currency
from core.readers.values.numbers import ANY_NUMBER, CURRENCIES, DASHES, SIXTEEN_DIGITS, ZERO_DASH, are_plain
from core.readers.values.unit_labels import with_unit
from core.readers.values.value_notices import stray_notice, style_notices
from core.table.cells import holds_any_of, matches, take
from core.table.table import Column, Source, Table

#: Rough processor cycles for one column, from which `Workers` decides whether it is worth a thread.
_SAMPLING_COST = 1e5
_EVIDENCE_COST = 1.9e5
_TYPING_COST = 1e5
_TYPING_COST_PER_ROW = 30

#: Such as 20240131. Fewer cells than this may be amounts that look so by chance.
COMPACT_DATE = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
_FEWEST_COMPACT_DATES = 5

#: A column is parsed as numbers if more than this share of its sample are, or if the sample is too small to tell.
_PROMISING_SHARE = 0.3
_FEWEST_TELLING_CELLS = 20
#: A digit, a dash or a currency before any letter. It spares most text the long patterns.
_LIKE_A_NUMBER = f"^[^A-Za-z]*(?:[{DASHES}0-9０-９]|{vocabulary.any_of(CURRENCIES)})"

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

_NO_ROWS: Indices = np.empty(0, np.int64)


def type_table(raw: RawTable, source: Source) -> Task[Table]:
    given_mark = raw.options.decimal
    with Workers() as workers:
        samples = yield from workers.map(_SAMPLING_COST, _sample, raw.columns, waiting=reading(0.0))
        text_samples = [_stored_as_text(column, sample) for column, sample in zip(raw.columns, samples, strict=True)]
        evidence = yield from workers.map(_EVIDENCE_COST, evidence_in, text_samples, waiting=reading(0.1))
        if given_mark:
            file_mark = given_mark
            marks = [Mark(given_mark, "shown")] * len(samples)
        else:
            file_mark, marks = choose_marks(text_samples, evidence, raw.options.separator)
        is_file_padded = all(map(_is_padded, samples))

        def type_column(place: int) -> tuple[Column, Indices]:
            own = evidence[place]
            return _type_column(
                raw.columns[place],
                samples[place],
                mark=marks[place],
                is_mark_known=bool(given_mark or own.point or own.comma),
                expects_point=not given_mark and (file_mark == "." or raw.options.separator == ","),
                is_file_padded=is_file_padded,
            )

        cost = _TYPING_COST + _TYPING_COST_PER_ROW * raw.rows
        typed = yield from workers.map(cost, type_column, range(len(raw.columns)), waiting=reading(0.5))
    columns = tuple(column for column, _ in typed)
    about_strays = [stray_notice(column, strays, raw.place) for column, strays in typed if len(strays)]
    return Table(
        columns=columns,
        source=replace(source, options=replace(raw.options, decimal=file_mark), sheets=raw.sheets),
        notices=(*raw.notices, *style_notices(columns), *about_strays),
        hidden_rows=raw.hidden_rows,
    )


def _is_padded(sample: pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.not_equal(sample, pc.utf8_trim(sample, " "))).as_py())


def _sample(column: RawColumn) -> pa.ChunkedArray:
    return take(column.cells, spaced(len(column.cells), SAMPLE))


def _stored_as_text(column: RawColumn, sample: pa.ChunkedArray) -> pa.ChunkedArray:
    """The sampled cells that can show the writer's decimal mark. The point in a stored number's text is our own."""
    if column.stored is None:
        return sample
    return sample.filter(~column.stored[spaced(len(column.cells), SAMPLE)])


def _type_column(
    raw: RawColumn,
    sample: pa.ChunkedArray,
    *,
    mark: Mark,
    is_mark_known: bool,
    expects_point: bool,
    is_file_padded: bool,
) -> tuple[Column, Indices]:
    """The column, and the rows of a number column that hold stray text."""
    column = Column(
        name=raw.name,
        kind=raw.kind or "text",
        cells=raw.cells,
        values=raw.values,
        stored=raw.stored,
        decimal=mark.decimal,
        hidden=raw.hidden,
        sheet_cells=raw.sheet_cells,
        meaning=raw.meaning,
    )
    if raw.kind:
        return column, _NO_ROWS

    column = replace(column, decimal_basis=mark.basis)
    is_plain = are_plain(sample, mark.decimal)
    filled = sample.filter(pc.not_equal(sample, "") if is_plain else ~is_missing(sample))
    if not is_plain and (style := style_of_durations(raw, filled) or style_of_heights(filled)):
        return _number_column(column, read_in_style(raw, mark.decimal, style), filled)
    if (not is_plain and are_dates(filled)) or _are_compact_dates(filled):
        return replace(column, kind="date"), _NO_ROWS
    # Compiling the patterns is spared for a column that lacks their characters.
    if holds_any_of(filled, b",") and are_lists(filled, expects_point):
        return category_or_text(column, filled), _NO_ROWS

    if is_plain or _may_be_numbers(filled):
        numbers = read_numbers(
            raw, mark.decimal, is_mark_known=is_mark_known, is_file_padded=is_file_padded, is_plain=is_plain
        )
        if numbers and not holds_codes(raw, numbers.values, filled):
            style = with_currency(numbers.style, raw, None if is_plain else filled)
            return _number_column(column, replace(numbers, style=style), filled)
        column = replace(column, is_code=bool(numbers))
    return category_or_text(column, filled), _NO_ROWS


def _number_column(column: Column, numbers: Numbers, filled: pa.ChunkedArray) -> tuple[Column, Indices]:
    if numbers.decimal != column.decimal:
        column = replace(column, decimal=numbers.decimal, decimal_basis="shown")
    column = replace(column, kind="number", values=numbers.values, number_style=numbers.style)
    return with_unit(column, filled), numbers.strays


def _are_compact_dates(filled: pa.ChunkedArray) -> bool:
    # The first cell alone rules out nearly every column.
    if len(filled) < _FEWEST_COMPACT_DATES or not re.match(COMPACT_DATE, filled[0].as_py()):
        return False
    return bool(matches(filled, COMPACT_DATE).all())


def _may_be_numbers(filled: pa.ChunkedArray) -> bool:
    """Whether to parse the entire column. Text is the slowest to parse as numbers, and the least worth it."""
    if len(filled) < _FEWEST_TELLING_CELLS:
        return True
    if matches(filled, _LIKE_A_NUMBER).mean() <= _PROMISING_SHARE:
        return False
    if may_have_endings(filled) > _PROMISING_SHARE / 2:
        filled = without_known_endings(filled)
    return bool(matches(filled, f"{ANY_NUMBER}|{ZERO_DASH}").mean() > _PROMISING_SHARE)


def holds_codes(raw: RawColumn, values: Vector, filled: pa.ChunkedArray) -> bool:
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


def category_or_text(column: Column, filled: pa.ChunkedArray) -> Column:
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
