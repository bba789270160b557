"""Works out what each column holds, and which decimal mark the file uses."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector, spaced
from core.base.formatting import listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.base.workers import Workers
from core.readers.numbers import ANY_NUMBER, DATE, are_plain, evidence, is_missing, parse_numbers
from core.readers.raw import RawColumn, RawTable, reading
from core.table.cells import matches, take
from core.table.table import Column, Source, Table

#: Cells looked at to decide what to try on a whole column.
SAMPLE = 1_000
_CODE = r"^\s*'?(?:0[0-9]+|[0-9]{16,})\s*$"
_COMPACT_DATE = r"^(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])$"
_NONE: Indices = np.empty(0, np.int64)


def type_table(raw: RawTable, source: Source) -> Task[Table]:
    rows = len(raw.columns[0].cells)
    notices = list(raw.notices)
    with Workers() as workers:
        samples = yield from workers.map(1e5, _sample, raw.columns, reading(0.0))
        written = [
            sample if column.stored is None else sample.filter(~column.stored[spaced(rows, SAMPLE)])
            for column, sample in zip(raw.columns, samples, strict=True)
        ]
        votes = yield from workers.map(1.9e5, evidence, written, reading(0.1))
        decimal = raw.options.decimal or _choose_decimal(raw, written, votes, notices)

        def type_one(i: int) -> tuple[Column, Indices]:
            point, comma, _ = votes[i]
            # A column that plainly has the other mark keeps it: files do get pasted together.
            own = decimal if raw.options.decimal or point == comma else "." if point > comma else ","
            return _type_column(raw.columns[i], samples[i], own, settled=bool(raw.options.decimal or point or comma))

        typed = yield from workers.map(1e5 + 30 * rows, type_one, range(len(raw.columns)), reading(0.5))
    notices += [_stray_notice(raw, column, strays) for column, strays in typed if len(strays)]
    source = replace(source, options=replace(raw.options, decimal=decimal), sheets=raw.sheets)
    return Table(tuple(column for column, _ in typed), source, tuple(notices))


def _sample(column: RawColumn) -> pa.ChunkedArray:
    return take(column.cells, spaced(len(column.cells), SAMPLE))


def _choose_decimal(
    raw: RawTable, samples: list[pa.ChunkedArray], votes: list[tuple[int, int, int]], notices: list[Notice]
) -> str:
    point, comma, _ = np.sum([vote for vote, column in zip(votes, raw.columns, strict=True)], axis=0)
    if point != comma:
        return "." if point > comma else ","
    doubtful = next((sample for sample, vote in zip(samples, votes, strict=True) if vote[2]), None)
    if doubtful is None:
        return "."
    example = doubtful.filter(matches(doubtful, r"[0-9][.,][0-9]{3}"))[0].as_py()
    european = raw.options.separator == ";"
    # Among 17 and 950, 1.234 is more likely a thousand and some than a number with three decimals.
    decimal = "," if european and ("," in example or matches(doubtful, r"^-?[1-9][0-9]{0,2}$").any()) else "."
    if european or "," in example:
        value = parse_numbers(pa.chunked_array([[example]]), decimal)[0]
        text = Text(
            "The file does not show whether its decimal mark is a point or a comma. "
            "“{example}” was read as {value:.15g}.",
            example=shorten(example),
            value=value,
        )
        notices.append(Notice(text, warning=True, preview=True))
    return decimal


def _type_column(raw: RawColumn, sample: pa.ChunkedArray, decimal: str, settled: bool) -> tuple[Column, Indices]:
    """The column, and the rows of a number column that hold stray text."""
    plain = Column(raw.name, raw.kind or "text", raw.cells, raw.values, stored=raw.stored, decimal=decimal)
    if raw.kind:
        return plain, _NONE
    bare = are_plain(sample, decimal)
    filled = sample.filter(pc.not_equal(sample, "") if bare else ~is_missing(sample))
    if len(filled) and not bare and matches(filled, DATE).mean() >= 0.8:
        return replace(plain, kind="date"), _NONE
    if len(filled) > 4 and re.match(_COMPACT_DATE, filled[0].as_py()) and matches(filled, _COMPACT_DATE).all():
        return replace(plain, kind="date"), _NONE
    is_code = False
    # Text is the slowest to parse as numbers, and the least worth it.
    if bare or len(filled) < 20 or matches(filled, ANY_NUMBER).mean() > 0.3:
        values, strays, decimal = _read_numbers(raw, decimal, settled)
        if _holds_numbers(raw.cells, values, strays):
            is_code = _holds_codes(raw, values)
            if not is_code:
                return replace(plain, kind="number", values=values, decimal=decimal), strays
    return _category_or_text(replace(plain, is_code=is_code), filled), _NONE


def _read_numbers(raw: RawColumn, decimal: str, settled: bool) -> tuple[Vector, Indices, str]:
    other = "," if decimal == "." else "."
    values = _values(raw, decimal)
    blank = np.flatnonzero(np.isnan(values))
    strays = blank[~is_missing(take(raw.cells, blank))] if len(blank) else _NONE
    # The sample may have missed the few cells that show the column's decimal mark.
    if len(strays) and not settled and not np.isnan(parse_numbers(take(raw.cells, strays), other)).all():
        again = _values(raw, other)
        if np.isnan(again).sum() < len(blank):
            blank = np.flatnonzero(np.isnan(again))
            return again, blank[~is_missing(take(raw.cells, blank))], other
    return values, strays, decimal


def _values(raw: RawColumn, decimal: str) -> Vector:
    values = parse_numbers(raw.cells, decimal)
    if raw.stored is not None and decimal != ".":
        values = np.where(raw.stored, parse_numbers(raw.cells, "."), values)
    return values


def _holds_numbers(cells: pa.ChunkedArray, values: Vector, strays: Indices) -> bool:
    numbers = len(values) - np.count_nonzero(np.isnan(values))
    if len(strays) <= 1 or numbers <= len(strays):
        return bool(numbers > len(strays))
    few_values = len(np.unique(values[spaced(len(values), 20 * SAMPLE)])) <= 12
    spellings = len(pc.unique(take(cells, strays)))
    share = len(strays) / (numbers + len(strays))
    if few_values and len(strays) > 2 and share > 0.02 and spellings <= len(strays) / 2:
        return False  # Categories such as 0, 1, 2 and "3+".
    return bool(share <= 0.2 or (spellings <= 3 and not few_values))


def _holds_codes(raw: RawColumn, values: Vector) -> bool:
    some = values[spaced(len(values), SAMPLE)]
    if (some % 1 > 0).any():
        return False
    suspects = raw.cells.filter(pc.or_(pc.starts_with(raw.cells, "0"), pa.array(np.abs(values) >= 1e15)))
    first = take(raw.cells, spaced(len(values), SAMPLE))
    return bool(matches(suspects, _CODE).any() or matches(first, _CODE).any()) and not (values % 1 > 0).any()


def _category_or_text(column: Column, filled: pa.ChunkedArray) -> Column:
    rows = len(column.cells)
    most = max(30, min(200, rows // 10))
    if len(pc.unique(filled)) > 3 * most:
        return column
    category = replace(column, kind="category")
    levels, present = len(category.categories.levels), rows - category.missing
    wordy = len(filled) and pc.mean(pc.utf8_length(filled)).as_py() > 80
    return category if 0 < levels <= min(most, max(0.7 * present, 1)) and not wordy else column


def _stray_notice(raw: RawTable, column: Column, strays: Indices) -> Notice:
    examples = [
        Text("“{cell}” in {place}", cell=shorten(column.cells[int(row)].as_py(), 24), place=raw.place(int(row)))
        for row in strays[:3]
    ]
    text = plural(
        "“{column}” has {n:,} cell that is not a number and counts as blank: {examples}.",
        "“{column}” has {n:,} cells that are not numbers and count as blank, such as {examples}.",
        len(strays),
        column=column.name,
        examples=listing(examples),
    )
    return Notice(text, warning=True, rows=tuple(strays[:10_000].tolist()))
