"""Reads the dates that have words in them, as `table.written_dates` does. Some databases have no regular expressions,
so a date is taken apart from the left, a word or a number at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.table import calendar_words
from core.table.written_dates import CENTURY_PIVOT, SHORT_NAME

#: No date with its time is longer.
_CHARACTERS = 99
_YEAR_DIGITS = 4
_LONG_YEAR = "[12]999"
#: A number from this one on is a year of four digits.
_LEAST_LONG_YEAR = 1_000


class Parts(NamedTuple):
    """Numbers. Where the month is NULL, the text was no date of this form."""

    year: Node
    month: Node
    day: Node


def starts_as(text: Node, shape: str, dialect: Dialect) -> Node:
    """In the shape, a 9 stands for any digit."""
    return dialect.is_like(text, shape.replace("9", "[0-9]") + "*")


def number_at(text: Node, start: int, length: int) -> Node:
    return sql.cast(sql.part_of(text, start, length), "DOUBLE")


def with_century(short_year: Node) -> Node:
    century = sql.when(sql.below(short_year, sql.whole(CENTURY_PIVOT)), sql.whole(2000), sql.whole(1900))
    return sql.plus(short_year, century)


def spaced_out(text: Node, stages: Stages) -> Node:
    """As `calendar_words.spaced_out`. Three marks in a row leave two spaces, which the later steps pass over."""
    dialect = stages.dialect
    words = dialect.replaced(sql.call("LOWER", text), dict.fromkeys(calendar_words.MARKS, " "))
    words = dialect.replaced(words, {"  ": " "})
    return stages.define("text", sql.call("LTRIM", sql.call("RTRIM", words)))


def without_weekday(words: Node, stages: Stages) -> Node:
    return _without_first(words, calendar_words.weekdays(), stages)


def named_parts(words: Node, stages: Stages) -> Parts:
    """Of 31 jan 2024, jan 31 2024, 2024 jan 31 and the same without a day."""
    dialect = stages.dialect
    fillers = {f" {filler} ": " " for filler in sorted(vocabulary.words("calendar.filler"))}
    words = stages.define("text", dialect.replaced(words, fillers))
    before = stages.define("number", _leading_number(words, dialect))
    from_name = _without_first(_after_number(words, stages), vocabulary.words("calendar.ordinal"), stages)
    is_short = starts_as(from_name, "?" * SHORT_NAME + "9", dialect)
    name = stages.define("text", sql.when(is_short, sql.part_of(from_name, 1, SHORT_NAME), _first(from_name, dialect)))
    after_name = stages.define("text", _from(from_name, sql.plus(exp.Length(this=name), sql.whole(1))))
    first = stages.define("number", _leading_number(after_name, dialect))
    rest = stages.define("text", _after_first(after_name, dialect))
    has_time = sql.any_of(starts_as(rest, "9:", dialect), starts_as(rest, "99:", dialect))
    second = stages.define("number", sql.when(has_time, _closing_year(rest, dialect), _leading_number(rest, dialect)))

    # Each case gives the year and the day.
    cases = [
        (_is_long_year(before), before, sql.first_present(first, sql.whole(1))),
        (sql.is_present(before), first, before),
        (sql.any_of(_is_long_year(first), sql.equal(rest, dialect.string(""))), first, sql.whole(1)),
    ]
    year = stages.define("number", sql.case([(case, year) for case, year, _ in cases], second))
    return Parts(
        year=sql.when(_is_long_year(year), year, with_century(year)),
        month=stages.define("month", _looked_up(name, calendar_words.months(), dialect)),
        day=sql.case([(case, day) for case, _, day in cases], first),
    )


def period_parts(words: Node, stages: Stages) -> Parts:
    """Of 2024 q1, q1 2024 and 2024 01."""
    dialect = stages.dialect
    starts_with_year = starts_as(words, _LONG_YEAR, dialect)
    before_year = exp.Substring(this=words, start=sql.whole(1), length=_length_less(words, _YEAR_DIGITS))
    names = [
        (starts_with_year, _from(words, sql.whole(_YEAR_DIGITS + 1))),
        (_ends_in_year(words, dialect), sql.call("RTRIM", before_year)),
    ]
    name = stages.define("text", sql.case(names))
    return Parts(
        year=sql.when(starts_with_year, number_at(words, 1, _YEAR_DIGITS), _closing_year(words, dialect)),
        month=stages.define("month", _looked_up(name, calendar_words.periods(), dialect)),
        day=sql.whole(1),
    )


def _looked_up(name: Node, months: Mapping[str, int], dialect: Dialect) -> Node:
    names_by_month = defaultdict(list)
    for each, month in months.items():
        names_by_month[month].append(each)
    return sql.case(
        (_is_one_of(name, names, dialect), sql.whole(month)) for month, names in sorted(names_by_month.items())
    )


def _is_one_of(word: Node, names: Iterable[str], dialect: Dialect) -> Node:
    """SQLite's LOWER knows only ASCII, so the other letters are listed as capitals too."""
    spellings = {
        spelling.encode().lower().decode() for name in names for spelling in (name, name.title(), name.upper())
    }
    return sql.is_among(word, [dialect.string(spelling) for spelling in sorted(spellings)])


def _without_first(words: Node, unwanted: Collection[str], stages: Stages) -> Node:
    dialect = stages.dialect
    is_unwanted = _is_one_of(_first(words, dialect), unwanted, dialect)
    return stages.define("text", sql.when(is_unwanted, _after_first(words, dialect), words))


def _first(words: Node, dialect: Dialect) -> Node:
    length = sql.minus(_first_space(words, dialect), sql.whole(1))
    return exp.Substring(this=words, start=sql.whole(1), length=length)


def _after_first(words: Node, dialect: Dialect) -> Node:
    return _from(words, _first_space(words, dialect))


def _first_space(words: Node, dialect: Dialect) -> Node:
    space = dialect.string(" ")
    return exp.StrPosition(this=sql.joined(words, space), substr=space)


def _from(words: Node, start: Node) -> Node:
    return sql.call("LTRIM", exp.Substring(this=words, start=start, length=sql.whole(_CHARACTERS)))


def _leading_number(words: Node, dialect: Dialect) -> Node:
    """A year or a day, but not an hour."""
    return sql.case(
        [
            (starts_as(words, _LONG_YEAR, dialect), number_at(words, 1, _YEAR_DIGITS)),
            *((starts_as(words, shape, dialect), exp.Null()) for shape in ("999", "99:", "9:")),
            (starts_as(words, "99", dialect), number_at(words, 1, 2)),
            (starts_as(words, "9", dialect), number_at(words, 1, 1)),
        ]
    )


def _after_number(words: Node, stages: Stages) -> Node:
    branches = [(starts_as(words, "9" * digits, stages.dialect), sql.whole(digits + 1)) for digits in (4, 2, 1)]
    return stages.define("text", _from(words, sql.case(branches, sql.whole(1))))


def _ends_in_year(words: Node, dialect: Dialect) -> Node:
    return dialect.is_like(words, "*" + _LONG_YEAR.replace("9", "[0-9]"))


def _closing_year(words: Node, dialect: Dialect) -> Node:
    digits = exp.Substring(this=words, start=_length_less(words, _YEAR_DIGITS - 1), length=sql.whole(_YEAR_DIGITS))
    return sql.when(_ends_in_year(words, dialect), sql.cast(digits, "DOUBLE"))


def _length_less(words: Node, count: int) -> Node:
    return sql.minus(exp.Length(this=words), sql.whole(count))


def _is_long_year(number: Node) -> Node:
    return sql.below(sql.whole(_LEAST_LONG_YEAR - 1), number)
