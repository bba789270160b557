"""Reads text such as 71.2 p, $1.2 M or 900 g, as `readers.values.endings` does."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.cutting import END, after, before, ended, trimmed
from core.export.sql.dialects import Dialect
from core.export.sql.stages import Stages
from core.readers.values.endings import AMONG_DIGITS, BEFORE_DIGITS, BOUNDS, FOOTNOTES, PLUS_OR_MINUS
from core.readers.values.units import UNCOMPARED, factors_of
from core.table.number_style import NumberStyle


def number_with_ending(text: Node, style: NumberStyle, stages: Stages, read: Callable[[Node], Node]) -> Node:
    """NULL if the ending is none of the style's. `read` gives the value of an ordinary number's text."""
    dialect = stages.dialect
    text = dialect.replaced(text, {PLUS_OR_MINUS: "±"})
    whole = stages.define("text", after(ended(text, dialect), f" {BOUNDS}", dialect))
    ending = stages.define("ending", after(after(whole, BEFORE_DIGITS, dialect), AMONG_DIGITS, dialect))
    number = stages.define("text", dialect.replaced(before(whole, ending, dialect), {"(": "-"}))
    key = stages.define("key", _key_of(ending, dialect))
    return sql.times(read(number), figure_for(key, factors_of(style), dialect))


def figure_for(key: Node, figures: Mapping[str, float], dialect: Dialect) -> Node:
    """NULL for any other key. Many keys share a figure, which is written once for them all."""
    keys_by_figure = defaultdict(list)
    for text, figure in figures.items():
        keys_by_figure[figure].append(dialect.string(text))
    return sql.case((sql.is_among(key, keys), sql.number(figure)) for figure, keys in sorted(keys_by_figure.items()))


def _key_of(ending: Node, dialect: Dialect) -> Node:
    bracket = dialect.string("[")
    note = exp.StrPosition(this=sql.joined(ending, bracket), substr=bracket)
    without_note = exp.Substring(this=ending, start=sql.whole(1), length=sql.minus(note, sql.whole(1)))
    return trimmed(dialect.replaced(without_note, dict.fromkeys(UNCOMPARED + END, "")), f"{FOOTNOTES}\r", dialect)
