"""How the cells of a model's columns were written, so that a database can read them as we did."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Vector, spaced
from core.base.text import Text
from core.model.small_groups import FEWEST
from core.prepare.features import Amount, Category, Feature
from core.prepare.transform import Transform
from core.readers.values.duration_styles import has_long_clocks, has_short_clocks
from core.readers.values.elapsed import HOUR
from core.readers.values.numbers import has_full_width_digits
from core.readers.values.styled import parse_column
from core.steps.inputs import AS_READ
from core.steps.plan import Field, Plan
from core.steps.stepped_table import SteppedTable
from core.table.cells import bytes_of, holds_any_of, matches, take
from core.table.dates import Dates, as_date, dates_in
from core.table.levels import UNKNOWN_LEVEL, truth_of
from core.table.meaning import MissingCode
from core.table.number_style import PLAIN, NumberStyle
from core.table.table import BLANKS, Column, Source, Table, level_key
from core.table.written_dates import Form

#: A column keeps this many of its commonest spellings. More would only lengthen the model and the query.
MOST_SPELLINGS = 2_000

#: Such as 8.404, which is a thousand times more where the decimal mark is the comma.
_ONE_POINT_GROUP = r"^\s*[-+]?[1-9][0-9]{0,2}\.[0-9]{3}\s*$"
_THOUSAND = 1_000
_UTC_OFFSET = re.compile(r":\d\d(?:[.,]\d+)? ?(?:Z|UTC|(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)\s*$")
_SHORT_YEAR = r"^\s*\d\d?[-/.]\d\d?[-/.]\d\d(?:\D|$)"
#: So many cells are looked at for what nearly all of a column's cells share.
_SAMPLE = 200


@dataclass(frozen=True, kw_only=True)
class Notation:
    """How one column was written. The defaults are for a column that was never seen, and accept the most."""

    #: Whole cells, and how many rows had each, from the commonest. For a category they are those of its levels and
    #: of its blanks. For numbers with a decimal comma they are the round thousands, such as 2.000.
    spellings: Mapping[str, int] = field(default_factory=dict)

    #: The decimal marks of numbers that are written as text, in the order in which to try them.
    decimals: tuple[str, ...] = (".", ",")
    #: Whether there may be full-width digits.
    full_width: bool = True
    #: Where the decimal mark is the comma: whether any cell has one, and whether any is written as 8.404 is.
    has_commas: bool = False
    has_point_groups: bool = False
    #: Whether the table had a number with a mark, or showed its mark elsewhere, so that the next is read by it too.
    is_mark_settled: bool = False
    style: NumberStyle = PLAIN
    #: For durations, which an importer may take for times: whether all are written as 6:18 is, and whether most are
    #: shorter than an hour.
    has_short_clocks: bool = False
    is_under_an_hour: bool = False

    #: Whether the user took as real what the file declared missing. Otherwise the next file's word counts too.
    overrules_declared_codes: bool = False

    #: Whether 01/02/2024 is in February. None if no date showed that.
    day_first: bool | None = None
    #: The ways in which dates are written, other than as three numbers.
    date_forms: tuple[Form, ...] = ()
    #: Whether dates are written as 31/01/24 is, which an importer may take for a day in 2031.
    has_short_years: bool = False
    #: Only for such dates: the year of the middle one.
    usual_year: int | None = None
    #: The minutes by which the usual time is ahead of UTC, if times say so.
    utc_offset: int | None = None


@dataclass(frozen=True, kw_only=True)
class Notations:
    #: By the name of a used column.
    columns: Mapping[str, Notation] = field(default_factory=dict)
    #: Only if the reader changed a name: its name for each of the file's columns, or None for one that it dropped.
    positions: tuple[str | None, ...] = ()
    #: The column that says which file each row of a stack came from. No file has it, so it has no position.
    stack_column: str | None = None

    def of(self, name: str) -> Notation:
        return self.columns.get(name, Notation())

    def without_rare(self, levels: Mapping[str, Collection[str]]) -> "Notations":
        """Without the spellings of these levels, by column, and without any that too few rows had."""
        columns = {name: _without_rare(notation, levels.get(name, ())) for name, notation in self.columns.items()}
        return replace(self, columns=columns)


def _without_rare(notation: Notation, levels: Collection[str]) -> Notation:
    keys = {level_key(level) for level in levels}
    common = {text: rows for text, rows in notation.spellings.items() if rows >= FEWEST and level_key(text) not in keys}
    return replace(notation, spellings=common)


def notations_of(table: Table, transform: Transform) -> Notations:
    columns = {}
    for feature in transform.features:
        column = table.named[feature.name]
        overrules = _overrules(column, feature.missing_codes)
        columns[feature.name] = replace(_notation_of(column, feature), overrules_declared_codes=overrules)
    if isinstance(table, SteppedTable):
        # No file has these columns. The model's `Replay` tells of the source's.
        return Notations(columns=columns)
    return _with_places(columns, table)


def notations_of_inputs(lines: Table, plan: Plan) -> Notations:
    """Of the source's columns that the steps read."""
    columns = {}
    for name, input_field in plan.inputs.items():
        column = lines.named[name]
        overrules = _overrules(column, plan.stepping.readings.get(name, AS_READ).missing_codes)
        columns[name] = replace(_input_notation(column, input_field), overrules_declared_codes=overrules)
    return _with_places(columns, lines)


def _overrules(column: Column, missing_codes: Collection[MissingCode]) -> bool:
    return not set(column.meaning.missing_codes).issubset(missing_codes)


def _input_notation(column: Column, field: Field) -> Notation:
    """Text has no spellings, which would list the customers, but for yes and no and words that count as numbers."""
    if field.type == "text":
        return Notation(spellings=_spellings_of_yes_and_no(column))
    if field.type == "date":
        return _date_notation(column)
    if column.values is not None:
        return _number_notation(column, column.values)
    if not field.words:
        return _number_notation(column, parse_column(column))
    known = {level_key(word) for word in field.words}
    return Notation(spellings={text: rows for text, rows in _counted(column.cells).items() if level_key(text) in known})


def _spellings_of_yes_and_no(column: Column) -> dict[str, int]:
    """Empty unless the column holds nothing else. An importer may store them as truth values, which read otherwise."""

    def are_all_truths(texts: Iterable[str]) -> bool:
        return all(level_key(text) in BLANKS or truth_of(text) is not None for text in texts)

    if not are_all_truths(take(column.cells, spaced(len(column.cells), _SAMPLE)).to_pylist()):
        return {}
    counted = _counted(column.cells)
    if not are_all_truths(counted):
        return {}
    return {text: rows for text, rows in counted.items() if truth_of(text) is not None}


def _with_places(columns: Mapping[str, Notation], table: Table) -> Notations:
    stack_column = next((column.name for column in table.columns if column.meaning.purpose == "source"), None)
    names = [name for name in table.named if name != stack_column]
    return Notations(columns=columns, positions=_positions(table.source.header, names), stack_column=stack_column)


def _positions(header: Sequence[str | None], names: Sequence[str]) -> tuple[str | None, ...]:
    if not header:
        return guessed_positions(names)
    if [cell for cell in header if cell is not None] == list(names):
        return ()
    remaining = iter(names)
    return tuple(None if cell is None else next(remaining) for cell in header)


def guessed_positions(names: Sequence[str]) -> tuple[str | None, ...]:
    """`Notations.positions` where the file's header is not known: the names, if any looks like one of the reader's."""
    has_blank = any(name == f"Column {number}" for number, name in enumerate(names, 1))
    has_repeat = not {f"{name} (2)" for name in names}.isdisjoint(names)
    return tuple(names) if has_blank or has_repeat else ()


def _notation_of(column: Column, feature: Feature) -> Notation:
    if column.values is not None:
        return _number_notation(column, column.values)
    if isinstance(feature, Amount) and feature.points:
        feature = feature.as_category()
    if isinstance(feature, Category):
        is_known = feature.source(column) != UNKNOWN_LEVEL
        return Notation(spellings=_counted(column.cells if is_known.all() else column.cells.filter(is_known)))
    if feature.style != "date":
        # Text that the user has chosen to read as numbers.
        return _number_notation(column, parse_column(column))
    return _date_notation(column)


def _date_notation(column: Column) -> Notation:
    dates = dates_in(column)
    sample = take(column.cells, spaced(len(column.cells), _SAMPLE))
    has_short_years = bool(matches(sample, _SHORT_YEAR).any())
    return Notation(
        day_first=dates.day_first,
        date_forms=dates.forms,
        has_short_years=has_short_years,
        usual_year=_usual_year(dates) if has_short_years else None,
        utc_offset=_usual_utc_offset(sample),
    )


def _usual_year(dates: Dates) -> int | None:
    if isinstance(dates.days, Text) or np.isnan(dates.days).all():
        return None
    return date.fromisoformat(as_date(float(np.nanmedian(dates.days)))).year


def _counted(cells: pa.ChunkedArray) -> dict[str, int]:
    counts = pc.value_counts(cells)
    counted = pa.table({"text": counts.field("values"), "rows": counts.field("counts")})
    commonest = counted.sort_by([("rows", "descending"), ("text", "ascending")]).slice(0, MOST_SPELLINGS)
    return dict(zip(commonest["text"].to_pylist(), commonest["rows"].to_pylist(), strict=True))


def _number_notation(column: Column, values: Vector) -> Notation:
    if column.number_style.form == "duration":
        return _duration_notation(column, values)
    notation = Notation(
        decimals=(".",),
        full_width=any(map(has_full_width_digits, column.cells.chunks)),
        is_mark_settled=_is_mark_settled(column),
        style=replace(column.number_style, has_words=False),
    )
    if column.decimal == ".":
        return notation
    if column.stored is not None and column.stored.any():
        # The point in a stored number's text is our own.
        has_text = not (column.stored | np.isnan(values)).all()
        return replace(notation, decimals=(",", ".")) if has_text else notation
    thousands = np.flatnonzero(np.abs(values) >= _THOUSAND)
    return replace(
        notation,
        decimals=(",",),
        spellings=_round_thousands(column.cells, values),
        has_commas=any((bytes_of(chunk)[0] == ord(",")).any() for chunk in column.cells.chunks),
        has_point_groups=bool(matches(take(column.cells, thousands), _ONE_POINT_GROUP).any()),
    )


def _duration_notation(column: Column, seconds: Vector) -> Notation:
    sample = take(column.cells, spaced(len(column.cells), _SAMPLE))
    return Notation(
        decimals=(".",),
        full_width=False,
        style=column.number_style,
        has_short_clocks=has_short_clocks(sample) and not has_long_clocks(sample),
        is_under_an_hour=bool((seconds < HOUR).sum() > (seconds >= HOUR).sum()),
    )


def _is_mark_settled(column: Column) -> bool:
    """The point in a stored number's text is our own, and says nothing about a file of text."""
    if column.stored is not None and column.stored.any():
        return False
    return column.decimal_basis != "assumed" or holds_any_of(column.cells, b".,")


def _round_thousands(cells: pa.ChunkedArray, values: Vector) -> dict[str, int]:
    """Cells such as 2.000, which a database may take for 2, where they outnumber those that are 2."""
    large = np.flatnonzero(np.abs(values) >= _THOUSAND)
    in_thousands = values[large] / _THOUSAND
    candidates = take(cells, large[in_thousands == np.rint(in_thousands)])
    counted = _counted(candidates.filter(matches(candidates, _ONE_POINT_GROUP)))
    rivals = Counter(values[np.isin(values, [float(text) for text in counted])].tolist())
    return {text: rows for text, rows in counted.items() if rows > rivals[float(text)]}


def _usual_utc_offset(sample: pa.ChunkedArray) -> int | None:
    offsets = Counter(_minutes_ahead(zone) for cell in sample.to_pylist() if (zone := _UTC_OFFSET.search(cell)))
    return offsets.most_common(1)[0][0] if offsets else None


def _minutes_ahead(zone: re.Match[str]) -> int:
    minutes = 60 * int(zone["hours"] or 0) + int(zone["minutes"] or 0)
    return -minutes if zone["sign"] == "-" else minutes


def in_own_date_order(notation: Notation, column: Column, source: Source) -> Notation:
    """For a column of another table. An order that was chosen for that table goes before the model's."""
    is_settled = source.has_date_order and column.day_first is not None
    return replace(notation, day_first=column.day_first) if is_settled else notation
