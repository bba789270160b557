"""Reads days since 1970 from a cell of any type, as `table.dates.as_days` reads its text. What is no date is NULL.

It is all done by arithmetic: databases' own functions differ, and most fail the query on a date such as 30 February.
"""

from collections.abc import Sequence
from itertools import accumulate

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.sql_nodes import Branch, Node
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.export.sql.worded_dates import (
    Parts,
    named_parts,
    number_at,
    period_parts,
    spaced_out,
    starts_as,
    with_century,
    without_weekday,
)
from core.model.notations import Notation

_SEPARATORS = sorted({"/", "."} | vocabulary.words("dates.after_year") | vocabulary.words("dates.after_month"))
#: No date is longer, once its separators are dashes.
_CHARACTERS = 10
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
#: What `_days` would give the first day of 1970, if this were not taken off.
_DAYS_TO_1970 = 719_528
_SECONDS_IN_A_DAY = 86_400


def days_in(cell: Node, notation: Notation, stages: Stages, usual_year: int) -> Node:
    dialect = stages.dialect
    text = dialect.text(cell)
    if notation.day_first and notation.has_short_years and dialect.may_put_short_years_first:
        text = _as_it_was_written(cell, usual_year % 100, stages)
    year, month, day = _parts(text, notation, _is_day_first(cell, notation, stages), stages=stages)
    days = _days(stages.define("year", year), stages.define("month", month), stages.define("day", day))

    seconds = dialect.seconds_since_1970(cell)
    if notation.utc_offset is None or seconds is None:
        return days
    local_seconds = sql.shifted(seconds, 60 * notation.utc_offset)
    return sql.first_present(exp.Floor(this=sql.divided(local_seconds, sql.number(_SECONDS_IN_A_DAY))), days)


def _as_it_was_written(cell: Node, usual_year: int, stages: Stages) -> Node:
    """DuckDB stores 31/01/24 as 2031-01-24. A column's days are then nearer to our years than its years are."""
    dialect = stages.dialect
    text = dialect.text(cell)
    is_stored = sql.all_of(dialect.is_typed(cell), starts_as(text, "9999-99-99", dialect))

    def from_usual_year(start: int) -> Node:
        return exp.Abs(this=sql.shifted(number_at(text, start, 2), -usual_year))

    balance = exp.Sum(this=sql.when(is_stored, sql.minus(from_usual_year(9), from_usual_year(3))))
    is_reversed = sql.below(stages.source.over_all_rows(balance), sql.whole(0))
    return sql.when(sql.all_of(is_stored, is_reversed), sql.part_of(text, 3, 8), text)


def _parts(text: Node, notation: Notation, is_day_first: bool | Node, *, stages: Stages) -> Parts:
    """Three numbers are always read. The other forms lengthen the query, so only those that the column had are."""
    forms = notation.date_forms
    if not forms:
        return _numeric_parts(_dashed(text, _SEPARATORS, stages), is_day_first, stages)
    words = spaced_out(text, stages)
    if "weekday" in forms:
        words = without_weekday(words, stages)
    worded = []
    if "month name" in forms:
        worded.append(named_parts(words, stages))
    if "period" in forms:
        worded.append(period_parts(words, stages))
    numeric = _numeric_parts(_dashed(words, [" "], stages), is_day_first, stages)
    return Parts(
        year=sql.case([(sql.is_present(parts.month), parts.year) for parts in worded], numeric.year),
        month=sql.first_present(*(parts.month for parts in worded), numeric.month),
        day=sql.case([(sql.is_present(parts.month), parts.day) for parts in worded], numeric.day),
    )


def _dashed(text: Node, separators: Sequence[str], stages: Stages) -> Node:
    dashed = stages.dialect.replaced(sql.call("LTRIM", text), dict.fromkeys(separators, "-"))
    return stages.define("text", sql.part_of(dashed, 1, _CHARACTERS))


def _padded(text: Node, dialect: Dialect) -> Node:
    """With a zero before each of the first two numbers that has only one digit."""
    zero = dialect.string("0")

    def with_zero_after(count: int) -> Node:
        return sql.joined(sql.part_of(text, 1, count), zero, sql.part_of(text, count + 1, _CHARACTERS))

    padded = {
        "9999-9-": with_zero_after(5),
        "99-9-": with_zero_after(3),
        "9-99-": sql.joined(zero, text),
        "9-9-": sql.joined(zero, with_zero_after(2)),
    }
    return sql.case([(starts_as(text, shape, dialect), value) for shape, value in padded.items()], text)


def _is_day_first(cell: Node, notation: Notation, stages: Stages) -> bool | Node:
    """If the dates that we read did not show it, those in the database must."""
    if notation.day_first is not None:
        return notation.day_first
    dialect = stages.dialect
    text = sql.call("LTRIM", dialect.text(cell))
    # Nobody who writes dates with points puts the month first.
    signs = ("1[3-9][-/]*", "[23][0-9][-/]*", "[0-9][.]*", "[0-9][0-9][.]*")
    return stages.source.anywhere(sql.any_of(*(dialect.is_like(text, glob) for glob in signs)))


def _numeric_parts(dashed: Node, is_day_first: bool | Node, stages: Stages) -> Parts:
    dialect = stages.dialect
    text = stages.define("text", _padded(dashed, dialect))

    def at(start: int, length: int) -> Node:
        return number_at(text, start, length)

    def either(if_day_first: Node, otherwise: Node) -> Node:
        if isinstance(is_day_first, bool):
            return if_day_first if is_day_first else otherwise
        return sql.when(is_day_first, if_day_first, otherwise)

    def by_shape(values: dict[str, Node]) -> Node:
        return sql.case((starts_as(text, shape, dialect), value) for shape, value in values.items())

    years = {"9999-": at(1, 4), "99999999": at(1, 4), "99-99-9999": at(7, 4), "99-99-99": with_century(at(7, 2))}
    months = {"9999-99-": at(6, 2), "99999999": at(5, 2), "99-99-": either(at(4, 2), at(1, 2))}
    days = {"9999-99-99": at(9, 2), "9999-99-9": at(9, 1), "99999999": at(7, 2), "99-99-": either(at(1, 2), at(4, 2))}
    return Parts(by_shape(years), by_shape(months), by_shape(days))


def _days(year: Node, month: Node, day: Node) -> Node:
    last_year = sql.shifted(year, -1)
    leap_day = sql.minus(_leap_years_to(year), _leap_years_to(last_year))
    lengths: list[Branch] = [(sql.whole(number), sql.whole(days)) for number, days in enumerate(_MONTH_LENGTHS, 1)]
    lengths[1] = (sql.whole(2), sql.plus(sql.whole(_MONTH_LENGTHS[1]), leap_day))
    exists = sql.between(day, sql.whole(1), sql.lookup(month, lengths))

    earlier_days = accumulate(_MONTH_LENGTHS[:-1], initial=0)
    in_earlier_months = sql.lookup(month, ((sql.whole(n), sql.whole(days)) for n, days in enumerate(earlier_days, 1)))
    leap_days = _leap_years_to(sql.when(sql.below(sql.whole(2), month), year, last_year))
    since_year_0 = sql.total([sql.times(year, sql.whole(365)), leap_days, in_earlier_months, day])
    return sql.when(exists, sql.shifted(since_year_0, -_DAYS_TO_1970))


def _leap_years_to(year: Node) -> Node:
    fourths, hundredths, four_hundredths = (exp.Floor(this=sql.divided(year, sql.number(n))) for n in (4, 100, 400))
    return sql.plus(sql.minus(fourths, hundredths), four_hundredths)
