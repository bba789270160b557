"""Says how the numbers were read, wherever that took more than their digits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from core.base.arrays import Indices, Mask, spaced
from core.base.formatting import listing, quoted_listing, shorten
from core.base.notices import MOST_SHOWN_ROWS, Notice
from core.base.text import Text, plural
from core.readers.values.accounting import ends_in_minus, is_dash
from core.readers.values.cell_kinds import is_withheld
from core.readers.values.currencies import currencies_in
from core.readers.values.decimal_marks import THREE_DIGITS_AFTER_MARK
from core.readers.values.duration_styles import SHORT_CLOCK
from core.readers.values.endings import ending_key, parts_of
from core.readers.values.numbers import ZERO_DASH, parse_numbers
from core.readers.values.units import factors_of, is_currency, unit_of
from core.table.cells import matches, take
from core.table.table import Column

#: The notice about stray text quotes this many cells, cut to this length.
_STRAY_EXAMPLES = 3
_EXAMPLE_LENGTH = 24
#: An example is looked for among so many cells first, and only then in the entire column.
_FIRST_LOOK = 1_000

_Test = Callable[[pa.ChunkedArray], Mask]


@dataclass(frozen=True)
class ValueNotice(Notice):
    """One that no longer holds once numbers are read in another way."""

    #: The column whose stray text it is about. The others are about the whole table.
    column: str | None = None


def stray_notice(column: Column, strays: Indices, place: Callable[[int], Text]) -> ValueNotice:
    examples = [
        Text("“{cell}” in {place}", cell=_quotable(column, row), place=place(row))
        for row in strays[:_STRAY_EXAMPLES].tolist()
    ]
    text = plural(
        "“{column}” has {n:,} cell that is not a number and counts as blank: {examples}.",
        "“{column}” has {n:,} cells that are not numbers and count as blank, such as {examples}.",
        len(strays),
        column=column.name,
        examples=listing(examples),
    )
    return ValueNotice(text, warning=True, rows=tuple(strays[:MOST_SHOWN_ROWS].tolist()), column=column.name)


def style_notices(columns: Sequence[Column]) -> list[Notice]:
    """One for each way of writing numbers, however many columns have it."""
    numbers = [column for column in columns if column.kind == "number"]
    kinds = (
        _about_the_decimal_mark,
        _about_currencies,
        _about_flags,
        _about_sides,
        _about_shared_endings,
        _about_factors,
        _about_zeros,
        _about_durations,
    )
    return [notice for about in kinds for notice in about(numbers)]


def _about_the_decimal_mark(columns: Sequence[Column]) -> Iterator[Notice]:
    guessed = [column for column in columns if column.decimal_basis == "guessed"]
    for column, row in _examples(guessed, _matching(THREE_DIGITS_AFTER_MARK))[:1]:
        text = Text(
            "The file does not show whether its decimal mark is a point or a comma. "
            "“{example}” was read as {value:.15g}.",
            example=_quotable(column, row),
            value=_value(column, row),
        )
        yield ValueNotice(text, warning=True, preview=True)
    by_sizes = [column for column in columns if column.decimal_basis == "sizes"]
    for column, row in _examples(by_sizes, _matching(THREE_DIGITS_AFTER_MARK))[:1]:
        text = Text(
            "“{example}” was read as {value:.15g}: the other numbers in “{column}” show that it has no decimals.",
            example=_quotable(column, row),
            value=_value(column, row),
            column=column.name,
        )
        yield ValueNotice(text, preview=True)


def _about_currencies(columns: Sequence[Column]) -> Iterator[Notice]:
    for column in columns:
        style = column.number_style
        if style.unit and style.form not in ("units", "height") and len(currencies := currencies_in(column.cells)) > 1:
            text = Text(
                "“{column}” mixes currencies, which were not converted: {currencies}.",
                column=column.name,
                currencies=listing(currencies),
            )
            yield ValueNotice(text, warning=True)


def _about_flags(columns: Sequence[Column]) -> Iterator[Notice]:
    flagged = [example for column in columns for example in _examples([column], _flag_test(column))]
    withheld = [example for column in columns for example in _withheld_example(column)]
    found = {column.name for column, _ in flagged + withheld}
    names = quoted_listing(column.name for column in columns if column.name in found)
    if flagged and withheld:
        text = Text(
            "Figures with a flag, such as “{example}”, are used without it, and marks such as “{mark}” count as blank: "
            "{names}.",
            example=_quotable(*flagged[0]),
            mark=_quotable(*withheld[0]),
            names=names,
        )
    elif flagged:
        text = Text(
            "Figures with a flag, such as “{example}”, are used without it: {names}.",
            example=_quotable(*flagged[0]),
            names=names,
        )
    elif withheld:
        text = Text("Marks such as “{mark}” count as blank: {names}.", mark=_quotable(*withheld[0]), names=names)
    else:
        return
    yield ValueNotice(text)


def _flag_test(column: Column) -> _Test | None:
    style = column.number_style

    def has_flag(cells: pa.ChunkedArray) -> Mask:
        return np.isnan(parse_numbers(cells, column.decimal)) & ~is_dash(cells)

    if style.form == "flags" or (style.form == "sides" and not style.negative_side):
        return has_flag
    if style.minus_is_bound:
        return ends_in_minus
    return _matching(r"[<>≤≥~≈*†‡\[]|[0-9].*\+") if style.form in ("magnitudes", "units") else None


def _withheld_example(column: Column) -> list[tuple[Column, int]]:
    assert column.values is not None
    if not column.missing:
        return []
    blanks = np.flatnonzero(np.isnan(column.values))
    blanks = blanks[spaced(len(blanks), _FIRST_LOOK)]
    return [(column, int(row)) for row in blanks[is_withheld(take(column.cells, blanks))][:1]]


def _about_sides(columns: Sequence[Column]) -> Iterator[Notice]:
    for side in ("credit", "debit"):
        alike = [column for column in columns if column.number_style.negative_side == side]
        examples = [example for column in alike for example in _marked_example(column)]
        if not examples:
            continue
        column, row = examples[0]
        values = {
            "names": quoted_listing(column.name for column, _ in examples),
            "example": _quotable(column, row),
            "value": f"{_value(column, row):z,.12g}",
        }
        if side == "credit":
            text = Text(
                "Credits are negative and debits positive in {names}: “{example}” was read as {value}.", **values
            )
        else:
            text = Text(
                "Debits are negative and credits positive in {names}: “{example}” was read as {value}.", **values
            )
        yield ValueNotice(text)


def _marked_example(column: Column) -> list[tuple[Column, int]]:
    """One that its mark made negative, if there is any."""
    return _examples([column], _factor_test(column)) or _examples([column], _matching(r"\pL[. ]*$"))


def _about_shared_endings(columns: Sequence[Column]) -> Iterator[Notice]:
    with_units = [column for column in columns if column.number_style.form == "units"]
    examples = _examples(
        [column for column in with_units if not unit_of(column.number_style.unit)], _matching(r"[\pL/]")
    )
    for column, row in examples[:1]:
        text = Text(
            "Numbers are used without the text that follows them in {names}: “{example}” was read as {value:.12g}.",
            names=quoted_listing(column.name for column, _ in examples),
            example=_quotable(column, row),
            value=_value(column, row),
        )
        yield ValueNotice(text)


def _about_factors(columns: Sequence[Column]) -> Iterator[Notice]:
    scaled = [column for column in columns if column.number_style.form in ("magnitudes", "units", "height")]
    # A percentage is no amount in another unit.
    scaled = [column for column in scaled if not column.number_style.unit.startswith("%")]
    examples = [example for column in scaled for example in _examples([column], _factor_test(column))]
    for column, row in examples[:1]:
        text = Text(
            "Amounts were brought to one unit in {names}: “{example}” was read as {value}.",
            names=quoted_listing(column.name for column, _ in examples),
            example=_quotable(column, row),
            value=_with_its_unit(column, row),
        )
        yield ValueNotice(text)


def _with_its_unit(column: Column, row: int) -> str:
    """Without a currency, whose place depends on the language."""
    unit = "" if is_currency(column.number_style.unit) else column.meaning.wording.unit
    return f"{_value(column, row):,.12g} {unit}".rstrip()


def _factor_test(column: Column) -> _Test:
    if column.number_style.form == "height":
        return _matching("[0-9]")
    factors = factors_of(column.number_style)

    def is_scaled(cells: pa.ChunkedArray) -> Mask:
        endings = parts_of(cells).endings.combine_chunks().dictionary_encode()
        scales = [factors.get(ending_key(ending), 1) != 1 for ending in endings.dictionary.to_pylist()]
        return np.array(scales, bool)[endings.indices.to_numpy()]

    return is_scaled


def _about_zeros(columns: Sequence[Column]) -> Iterator[Notice]:
    examples = []
    for column in columns:
        assert column.values is not None
        if column.number_style.dash_is_zero or column.number_style.unit:
            zeros = np.flatnonzero(column.values == 0)[:_FIRST_LOOK]
            cells = take(column.cells, zeros)
            examples += [(column, int(row)) for row in zeros[is_dash(cells) | matches(cells, ZERO_DASH)][:1]]
    if examples:
        text = Text(
            "“{example}” is how an accounting format shows zero, and was read as 0 in {names}.",
            example=_quotable(*examples[0]),
            names=quoted_listing(column.name for column, _ in examples),
        )
        yield ValueNotice(text)


def _about_durations(columns: Sequence[Column]) -> Iterator[Notice]:
    durations = [column for column in columns if column.number_style.form == "duration"]
    if durations:
        names = quoted_listing(column.name for column in durations)
        yield ValueNotice(Text("Durations are used as numbers of seconds: {names}.", names=names))
    for has_hours in (False, True):
        alike = [column for column in durations if column.number_style.clock_has_hours == has_hours]
        for column, row in _examples(alike, _matching(SHORT_CLOCK))[:1]:
            yield ValueNotice(_about_a_short_clock(column, row))


def _about_a_short_clock(column: Column, row: int) -> Text:
    values = {"example": _quotable(column, row), "column": column.name}
    if column.number_style.clock_has_hours:
        return Text("“{example}” in “{column}” was read as hours and minutes.", **values)
    return Text("“{example}” in “{column}” was read as minutes and seconds.", **values)


def _examples(columns: Sequence[Column], test: _Test | None) -> list[tuple[Column, int]]:
    """For each column that has one, the first row with a value whose cell passes a test."""
    examples = []
    for column in columns if test else ():
        assert test and column.values is not None
        for rows in (slice(_FIRST_LOOK), slice(None)):
            found = np.flatnonzero(test(column.cells[rows]) & ~np.isnan(column.values[rows]))
            if len(found):
                examples.append((column, int(found[0])))
                break
    return examples


def _matching(pattern: str) -> _Test:
    return lambda cells: matches(cells, pattern)


def _quotable(column: Column, row: int) -> str:
    return shorten(column.cells[row].as_py(), _EXAMPLE_LENGTH)


def _value(column: Column, row: int) -> float:
    assert column.values is not None
    return float(column.values[row])
