"""Times of day, which are text to a formula."""

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.text import Text
from core.steps.formulas import arithmetic, texts
from core.steps.formulas.building import Builder
from core.steps.formulas.conversions import number_from
from core.steps.formulas.operands import Operand, counted, flag, number, refuse_quoted_column

_HOURS_ON_A_DIAL = 12
_LAST_HOUR = 23


def hour(builder: Builder, time: Operand) -> Operand:
    """From the two characters before the first colon."""
    refuse_quoted_column(time)
    if time.kind != "text":
        text = Text("HOUR needs a column of times such as 13:08. To a formula, a date is a whole day.")
        raise time.span.mistake(text)
    time = builder.repeatable(texts.lower(builder, time))

    def has(mark: str) -> Node:
        return texts.contains(builder, time, texts.written(builder, mark)).node

    colon = texts.search(builder, texts.written(builder, ":"), time)
    before_colon = texts.left(builder, time, arithmetic.subtract(builder, colon, number(1.0)))
    written = builder.once(number_from(builder, texts.right(builder, before_colon, number(2.0))).node)
    dial = sql.whole(_HOURS_ON_A_DIAL)
    is_afternoon = sql.all_of(has("pm"), sql.below(written, dial))
    is_after_midnight = sql.all_of(has("am"), sql.equal(written, dial))
    shift = sql.times(dial, sql.minus(flag(is_afternoon), flag(is_after_midnight)))
    return counted(sql.when(sql.between(written, sql.whole(0), sql.whole(_LAST_HOUR)), sql.plus(written, shift)))
