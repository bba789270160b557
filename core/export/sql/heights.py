"""Reads the inches of a height such as 5'11", as `readers.values.heights` does."""

from core.base import sql_nodes as sql
from core.base import vocabulary
from core.base.sql_nodes import Node
from core.export.sql.cutting import END, after, before, ended
from core.export.sql.stages import Stages
from core.readers.values.heights import INCHES_IN_A_FOOT

_DIGITS = "0123456789"


def inches_in(cell: Node, stages: Stages) -> Node:
    dialect = stages.dialect
    foot_words = sorted(vocabulary.words("units.foot"))
    inch_words = ["", *sorted(vocabulary.words("units.inch"))]
    text = stages.define("text", ended(dialect.replaced(dialect.text(cell), dict.fromkeys(" \r", "")), dialect))
    from_foot = stages.define("rest", after(text, _DIGITS, dialect))
    from_inches = stages.define("rest", after(from_foot, "".join(foot_words), dialect))
    from_inch = stages.define("rest", after(from_inches, f"{_DIGITS}.", dialect))

    feet = dialect.plain_number(before(text, from_foot, dialect))
    zero_and_inches = sql.joined(dialect.string("0"), before(from_inches, from_inch, dialect))
    inches = stages.define("part", dialect.plain_number(zero_and_inches))
    is_height = sql.all_of(
        sql.is_among(before(from_foot, from_inches, dialect), [dialect.string(word) for word in foot_words]),
        sql.is_among(from_inch, [dialect.string(word + END) for word in inch_words]),
        sql.below(inches, sql.number(INCHES_IN_A_FOOT)),
    )
    return sql.when(is_height, sql.plus(sql.times(feet, sql.number(INCHES_IN_A_FOOT)), inches))
