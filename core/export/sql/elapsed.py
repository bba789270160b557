"""Reads a duration's seconds from text, a time or an interval, as `readers.values.elapsed` reads its text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.cutting import END, after, before, ended, trimmed
from core.export.sql.dialects import Dialect
from core.export.sql.endings import figure_for
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.readers.values.elapsed import AROUND_WORDS, BEFORE_PARTS, DAY, HOUR, MINUTE, MOST_PARTS
from core.readers.values.units import seconds_by_word

_DIGITS = "0123456789.,"


class _Part(NamedTuple):
    #: NULL where the duration has ended.
    number: Node
    word: Node
    #: The seconds that the word stands for, or NULL.
    named: Node


def seconds_in(cell: Node, notation: Notation, stages: Stages) -> Node:
    dialect = stages.dialect
    text = stages.define("text", dialect.text(cell))
    parts, remainder = _parts_of(text, stages)
    units = _units_of(parts, HOUR if notation.style.clock_has_hours else MINUTE, stages)

    first = sql.times(parts[0].number, units[0])
    later = zip(parts[1:], units[1:], strict=True)
    rest = sql.total([_seconds_of_later(part, unit) for part, unit in later])
    is_negative = _is_negative(text, dialect)
    is_only_first_signed = sql.all_of(
        sql.equal(units[0], sql.number(DAY)),
        _is_colon(parts[1].word, dialect),
        sql.negated(dialect.is_like(text, "*-*-*")),
    )
    signed = sql.case(
        [
            (sql.all_of(is_negative, is_only_first_signed), sql.minus(rest, first)),
            (is_negative, exp.Neg(this=exp.Paren(this=sql.plus(first, rest)))),
        ],
        sql.plus(first, rest),
    )
    is_zero = sql.equal(trimmed(text, " \r", dialect), dialect.string("0"))
    seconds = sql.case([(is_zero, sql.number(0)), (_is_whole(text, remainder, dialect), signed)])
    return _put_right(seconds, cell, notation=notation, stages=stages)


def _parts_of(text: Node, stages: Stages) -> tuple[list[_Part], Node]:
    """Also returns what is left after them."""
    dialect = stages.dialect
    letters = "".join(sorted(set("".join(seconds_by_word()) + AROUND_WORDS + ":")))
    remainder = stages.define("rest", after(ended(text, dialect), BEFORE_PARTS, dialect))
    parts = []
    for _ in range(MOST_PARTS):
        from_word = after(remainder, _DIGITS, dialect)
        digits = stages.define("digits", dialect.replaced(before(remainder, from_word, dialect), {",": "."}))
        remainder = stages.define("rest", after(from_word, letters, dialect))
        word = stages.define("word", trimmed(before(from_word, remainder, dialect), AROUND_WORDS, dialect))
        named = stages.define("unit", figure_for(word, seconds_by_word(), dialect))
        parts.append(_Part(stages.define("part", dialect.plain_number(digits)), word, named))
    return parts, remainder


def _units_of(parts: Sequence[_Part], short_clock_unit: int, stages: Stages) -> list[Node]:
    """The seconds that each part counts. From one that makes no sense on, they are NULL."""
    dialect = stages.dialect
    clock_unit = sql.case(
        [
            (_is_colon(parts[1].word, dialect), sql.number(HOUR)),
            (_is_hour_or_minute(parts[1].named), parts[1].named),
        ],
        sql.number(short_clock_unit),
    )
    units = [stages.define("unit", sql.when(_is_colon(parts[0].word, dialect), clock_unit, parts[0].named))]
    for earlier, part in pairwise(parts):
        last = units[-1]
        follows_colon = _is_colon(earlier.word, dialect)
        has_no_word = sql.any_of(
            sql.is_among(part.word, [dialect.string(":"), dialect.string("")]),
            sql.all_of(follows_colon, sql.equal(part.named, units[0])),
        )
        are_sixtieths = sql.all_of(has_no_word, sql.below(part.number, sql.number(MINUTE)), _is_hour_or_minute(last))
        unit = sql.case(
            [
                (sql.all_of(_is_colon(part.word, dialect), sql.equal(last, sql.number(DAY))), sql.number(HOUR)),
                (are_sixtieths, sql.divided(last, sql.number(MINUTE))),
                (sql.all_of(sql.negated(follows_colon), sql.below(part.named, last)), part.named),
            ]
        )
        units.append(stages.define("unit", unit))
    return units


def _is_hour_or_minute(unit: Node) -> Node:
    return sql.is_among(unit, [sql.number(HOUR), sql.number(MINUTE)])


def _is_colon(word: Node, dialect: Dialect) -> Node:
    return sql.equal(word, dialect.string(":"))


def _seconds_of_later(part: _Part, unit: Node) -> Node:
    return sql.when(sql.is_null(part.number), sql.number(0), sql.times(part.number, unit))


def _is_negative(text: Node, dialect: Dialect) -> Node:
    return dialect.is_like(after(ended(text, dialect), " +PT", dialect), "[-−]*")


def _is_whole(text: Node, remainder: Node, dialect: Dialect) -> Node:
    """Whether nothing is left over, no number is lacking after a colon, and no M is a month."""
    bare = trimmed(text, " -\r", dialect)
    has_months = sql.all_of(dialect.is_like(bare, "P*M*"), sql.negated(dialect.is_like(bare, "P*T*")))
    is_odd = sql.any_of(has_months, dialect.is_like(bare, "P*M*T*"), dialect.is_like(bare, "*:"))
    return sql.all_of(sql.equal(remainder, dialect.string(END)), sql.negated(is_odd))


def _put_right(seconds: Node, cell: Node, *, notation: Notation, stages: Stages) -> Node:
    """An importer that takes 6:18 for a time stores 06:18:00, which is sixty times too long."""
    if notation.style.clock_has_hours or not (notation.has_short_clocks or notation.is_under_an_hour):
        return seconds
    dialect = stages.dialect
    text = dialect.text(cell)
    shows_long_clocks = sql.negated(dialect.is_like(text, "*:00"))
    if not notation.has_short_clocks:
        shows_long_clocks = sql.any_of(shows_long_clocks, dialect.is_like(text, "00:*"))
    is_misread = sql.all_of(dialect.is_typed(cell), sql.negated(stages.source.anywhere(shows_long_clocks)))
    return sql.divided(seconds, sql.when(is_misread, sql.number(MINUTE), sql.number(1)))
