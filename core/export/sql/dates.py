"""Reads days since 1970 from a cell of any type, as `table.dates.as_days` reads its text. What is no date is NULL.

It is all done by arithmetic: databases' own functions differ, and most fail the query on a date such as 30 February.
"""

from itertools import accumulate

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.sql_nodes import Branch, Node
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.table.dates import as_date

_SEPARATORS = sorted({"/", "."} | vocabulary.words("dates.after_year") | vocabulary.words("dates.after_month"))
#: No date is longer, once its separators are dashes.
_CHARACTERS = 10
#: A year of two digits from this one on lies in the 1900s.
_CENTURY_PIVOT = 69
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
#: What `_days` would give the first day of 1970, if this were not taken off.
_DAYS_TO_1970 = 719_528
_SECONDS_IN_A_DAY = 86_400


def days_in(cell: Node, notation: Notation, stages: Stages, usual_day: float) -> Node:
    dialect = stages.dialect
    text = dialect.text(cell)
    if notation.day_first and notation.has_short_years and dialect.may_put_short_years_first:
        text = _as_it_was_written(cell, int(as_date(usual_day)[2:4]), stages)
    dashed = stages.define("text", _dashed(text, dialect))
    padded = stages.define("text", _padded(dashed, dialect))
    year, month, day = _parts(padded, _is_day_first(cell, notation, stages), dialect)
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
    is_stored = sql.all_of(dialect.is_typed(cell), _starts_as(text, "9999-99-99", dialect))

    def from_usual_year(start: int) -> Node:
        return exp.Abs(this=sql.shifted(_number_at(text, start, 2), -usual_year))

    balance = exp.Sum(this=sql.when(is_stored, sql.minus(from_usual_year(9), from_usual_year(3))))
    is_reversed = sql.below(stages.source.over_all_rows(balance), sql.whole(0))
    return sql.when(sql.all_of(is_stored, is_reversed), sql.part_of(text, 3, 8), text)


def _dashed(text: Node, dialect: Dialect) -> Node:
    return sql.part_of(dialect.replaced(sql.call("LTRIM", text), dict.fromkeys(_SEPARATORS, "-")), 1, _CHARACTERS)


def _starts_as(text: Node, shape: str, dialect: Dialect) -> Node:
    """In the shape, a 9 stands for any digit."""
    return dialect.is_like(text, shape.replace("9", "[0-9]") + "*")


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
    return sql.case([(_starts_as(text, shape, dialect), value) for shape, value in padded.items()], text)


def _is_day_first(cell: Node, notation: Notation, stages: Stages) -> bool | Node:
    """If the dates that we read did not show it, those in the database must."""
    if notation.day_first is not None:
        return notation.day_first
    dialect = stages.dialect
    text = sql.call("LTRIM", dialect.text(cell))
    # Nobody who writes dates with points puts the month first.
    signs = ("1[3-9][-/]*", "[23][0-9][-/]*", "[0-9][.]*", "[0-9][0-9][.]*")
    return stages.source.anywhere(sql.any_of(*(dialect.is_like(text, glob) for glob in signs)))


def _parts(text: Node, is_day_first: bool | Node, dialect: Dialect) -> tuple[Node, Node, Node]:
    """The year, the month and the day."""

    def at(start: int, length: int) -> Node:
        return _number_at(text, start, length)

    def either(if_day_first: Node, otherwise: Node) -> Node:
        if isinstance(is_day_first, bool):
            return if_day_first if is_day_first else otherwise
        return sql.when(is_day_first, if_day_first, otherwise)

    def by_shape(values: dict[str, Node]) -> Node:
        return sql.case((_starts_as(text, shape, dialect), value) for shape, value in values.items())

    century = sql.when(sql.below(at(7, 2), sql.whole(_CENTURY_PIVOT)), sql.whole(2000), sql.whole(1900))
    years = {"9999-": at(1, 4), "99999999": at(1, 4), "99-99-9999": at(7, 4), "99-99-99": sql.plus(at(7, 2), century)}
    months = {"9999-99-": at(6, 2), "99999999": at(5, 2), "99-99-": either(at(4, 2), at(1, 2))}
    days = {"9999-99-99": at(9, 2), "9999-99-9": at(9, 1), "99999999": at(7, 2), "99-99-": either(at(1, 2), at(4, 2))}
    return by_shape(years), by_shape(months), by_shape(days)


def _number_at(text: Node, start: int, length: int) -> Node:
    return sql.cast(sql.part_of(text, start, length), "DOUBLE")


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
