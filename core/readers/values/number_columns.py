"""Reads a column as numbers, in the style that its cells show, and judges whether it is one of numbers."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector, spaced
from core.readers.raw import RawColumn
from core.readers.values.accounting import are_zeros, is_dash, is_lower_bound
from core.readers.values.currencies import currency_of_formats, usual_currency
from core.readers.values.ending_styles import may_have_endings, style_of_endings
from core.readers.values.numbers import other_mark, parse_numbers
from core.readers.values.styled import completed, parse_in_style, strays_in
from core.table.cells import holds_any_of, matches, take
from core.table.number_style import PLAIN, NumberStyle

#: Cells looked at to decide what to try on an entire column.
SAMPLE = 1_000

#: A number column may have this share of stray text, or more if that is only a few words such as "tbc".
_MOST_STRAY_SHARE = 0.2
FEW_SPELLINGS = 3
#: Endings turn text into numbers only if at most this share of the cells is left over with digits, as 18-24 is.
_MOST_UNREAD_FIGURES = 0.1
#: Numbers with at most this many values, in a sample of this size, may be the levels of a category.
_FEW_VALUES = 12
_SAMPLE_FOR_VALUES = 20_000
#: Among such numbers, repeated text is a further level if it fills more rows than this, and more than this share.
_RARE_STRAYS = 2
_RARE_STRAY_SHARE = 0.02


@dataclass(frozen=True, eq=False, kw_only=True)
class Numbers:
    """A column as it reads with one decimal mark and in one style."""

    values: Vector
    decimal: str
    style: NumberStyle
    strays: Indices


def read_in_style(raw: RawColumn, decimal: str, style: NumberStyle) -> Numbers:
    values = parse_in_style(raw.cells, raw.stored, decimal=decimal, style=style)
    return Numbers(values=values, decimal=decimal, style=style, strays=strays_in(raw.cells, values))


def read_numbers(
    raw: RawColumn, decimal: str, *, is_mark_known: bool, is_file_padded: bool, is_plain: bool = False
) -> Numbers | None:
    """None if the cells are text with some numbers, rather than numbers with some stray text.

    `is_plain` says that the column's sample is known to hold only bare numbers, which spares a second look at it.
    """
    numbers = _ordinary_numbers(raw, decimal, is_mark_known)
    numbers = _with_dashes(raw.cells, numbers, is_file_padded=is_file_padded, is_plain=is_plain)
    if len(numbers.strays):
        numbers = _with_endings(raw.cells, numbers)
    if not holds_numbers(raw.cells, numbers):
        return None
    return _with_truths(raw.cells, numbers) if len(numbers.strays) else numbers


def with_currency(style: NumberStyle, raw: RawColumn, filled: pa.ChunkedArray | None) -> NumberStyle:
    """That which the cells or their formats show. `filled` is from the sample, or None if that is of bare numbers."""
    if style.unit or style.form == "duration":
        return style
    currency = "" if filled is None else usual_currency(filled)
    if not currency and raw.sheet_cells:
        currency = currency_of_formats(raw.sheet_cells)
    return replace(style, unit=currency)


def _ordinary_numbers(raw: RawColumn, decimal: str, is_mark_known: bool) -> Numbers:
    numbers = read_in_style(raw, decimal, PLAIN)
    if is_mark_known or not len(numbers.strays):
        return numbers
    # The sample may have missed the few cells that show the column's decimal mark.
    other = other_mark(decimal)
    if np.isnan(parse_numbers(take(raw.cells, numbers.strays), other)).all():
        return numbers
    with_other = read_in_style(raw, other, PLAIN)
    reads_more_cells = np.isnan(with_other.values).sum() < np.isnan(numbers.values).sum()
    return with_other if reads_more_cells else numbers


def _with_dashes(cells: pa.ChunkedArray, numbers: Numbers, *, is_file_padded: bool, is_plain: bool) -> Numbers:
    """Where dashes are an accounting format's zeros, or one after a number is no minus."""
    values = numbers.values
    sample = spaced(len(values), SAMPLE)
    style = numbers.style
    # An accounting format pads all its cells, so the sample shows whether the column can have one.
    if not is_plain and holds_any_of(take(cells, sample), b" "):
        unread = _sample_of(cells, np.flatnonzero(np.isnan(values)))
        figures = take(cells, sample[~np.isnan(values[sample])])
        style = replace(style, dash_is_zero=are_zeros(unread.filter(is_dash(unread)), figures, is_file_padded))
    if is_lower_bound(cells, values, others=_sample_of(cells, numbers.strays)):
        style = replace(style, minus_is_bound=True)
    return _restyled(cells, numbers, style)


def _with_endings(cells: pa.ChunkedArray, numbers: Numbers) -> Numbers:
    """Where the strays are numbers with flags, magnitudes or units."""
    others = _sample_of(cells, numbers.strays)
    if not may_have_endings(others):
        return numbers
    bare = numbers.values[~np.isnan(numbers.values)]
    # The two samples keep their proportion.
    kept_share = len(others) / len(numbers.strays)
    found = style_of_endings(others, bare[spaced(len(bare), int(kept_share * len(bare)) + 1)], numbers.decimal)
    if found is None:
        return numbers
    style = replace(found, dash_is_zero=numbers.style.dash_is_zero, minus_is_bound=numbers.style.minus_is_bound)
    restyled = _restyled(cells, numbers, style)
    unread_figures = matches(take(cells, restyled.strays), "[0-9]").sum()
    leaves_few = unread_figures <= _MOST_UNREAD_FIGURES * np.count_nonzero(~np.isnan(restyled.values))
    return restyled if leaves_few or holds_numbers(cells, numbers) else numbers


def _with_truths(cells: pa.ChunkedArray, numbers: Numbers) -> Numbers:
    """Where the strays are yes and no among ones and zeros."""
    values = numbers.values
    if not ((values == 0) | (values == 1) | np.isnan(values)).all():
        return numbers
    restyled = _restyled(cells, numbers, replace(numbers.style, has_words=True))
    return restyled if len(restyled.strays) < len(numbers.strays) else numbers


def _restyled(cells: pa.ChunkedArray, numbers: Numbers, style: NumberStyle) -> Numbers:
    if style == numbers.style:
        return numbers
    values = completed(numbers.values, cells, decimal=numbers.decimal, style=style)
    return replace(numbers, values=values, style=style, strays=strays_in(cells, values))


def _sample_of(cells: pa.ChunkedArray, rows: Indices) -> pa.ChunkedArray:
    return take(cells, rows[spaced(len(rows), SAMPLE)])


def holds_numbers(cells: pa.ChunkedArray, numbers: Numbers) -> bool:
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
    return bool(stray_share <= _MOST_STRAY_SHARE or (spellings <= FEW_SPELLINGS and not has_few_values))
