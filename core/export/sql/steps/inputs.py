"""Reads the source's cells, of whichever type the importer gave them, as `core.steps.inputs` reads a file's."""

from collections.abc import Sequence

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.categories import points_in
from core.export.sql.dates import days_in
from core.export.sql.dialects import Dialect
from core.export.sql.level_keys import stored_keys
from core.export.sql.meanings import number_of_word, outside_of
from core.export.sql.numbers import number_in
from core.export.sql.stages import Stages
from core.export.sql.steps.rows import Operand
from core.export.sql.steps.texts import text_term
from core.model.inputs import answers_of
from core.model.notations import Notation
from core.steps.plan import Field
from core.steps.scope import Term
from core.steps.stand_in_dates import stand_ins_for
from core.steps.steps import Reading
from core.table.table import level_key

_POINT_ZERO = ".0"
#: Such as C536379 and 85123A, and unlike 12pcs.
_LETTERED_IDS = ("[A-Za-z]*[0-9]*", "[0-9][0-9][0-9][0-9]*[A-Za-z]")


def input_of(field: Field, reading: Reading, *, notation: Notation, named: Sequence[str], stages: Stages) -> Operand:
    """`named` are the texts that the steps may compare the column with."""
    cell = stages.source.columns[field.name]
    if field.type == "text":
        text = stages.define("text", _as_written(cell, [*notation.spellings, *named], stages.dialect))
        return Operand(field=field, term=text_term(text, field, stages), cell=cell)
    if field.type == "date":
        value = _without_stand_ins(days_in(cell, notation, stages, usual_year=notation.usual_year or 0), field, stages)
    elif reading.points:
        value = points_in(answers_of(field.name, reading), reading.points, notation=notation, stages=stages)
    else:
        value = _without_codes(_number_in(cell, field, notation=notation, stages=stages), reading, stages)
    term = Term(node=stages.define("value", sql.cast(value, "DOUBLE")), type=field.type)
    may_be_id = field.type == "number" and not field.words and not reading.as_numbers
    lettered_id = _lettered_id(cell, term.node, stages) if may_be_id else None
    return Operand(field=field, term=term, cell=cell, lettered_id=lettered_id)


def _number_in(cell: Node, field: Field, *, notation: Notation, stages: Stages) -> Node:
    number = number_in(cell, notation, stages, may_be_flag=True)
    if not field.words:
        return number
    numbers = {level_key(word): value for word, value in field.words.items()}
    return sql.first_present(number, number_of_word(cell, numbers, spellings=field.words, dialect=stages.dialect))


def _lettered_id(cell: Node, number: Node, stages: Stages) -> Node:
    dialect = stages.dialect
    text = sql.call("TRIM", dialect.text(cell))
    is_lettered = sql.any_of(*(dialect.is_like(text, glob) for glob in _LETTERED_IDS))
    key = dialect.by_code_point(sql.call("LOWER", text))
    return stages.define("id", sql.when(sql.all_of(sql.is_null(number), is_lettered), key))


def _as_written(cell: Node, spellings: Sequence[str], dialect: Dialect) -> Node:
    """An importer may have stored Yes as true, 007 as 7, or 536365 as 536365.0."""
    text = dialect.text(cell)
    has_point_zero = sql.all_of(dialect.is_typed(cell), dialect.is_like(text, "*[0-9][.]0"))
    length = sql.minus(exp.Length(this=text), sql.whole(len(_POINT_ZERO)))
    whole = exp.Substring(this=text, start=sql.whole(1), length=length)
    return sql.first_present(*stored_keys(cell, spellings, dialect, key_of=str), sql.when(has_point_zero, whole, text))


def _without_codes(number: Node, reading: Reading, stages: Stages) -> Node:
    if not reading.missing_codes:
        return number
    value = stages.define("value", number)
    conditions = outside_of(reading.missing_codes, value)
    return sql.when(sql.all_of(*conditions), value) if conditions else value


def _without_stand_ins(days: Node, field: Field, stages: Stages) -> Node:
    day = stages.define("day", days)
    stand_ins = stand_ins_for(field)
    is_date = sql.all_of(
        sql.below(sql.number(stand_ins.up_to), day),
        sql.below(day, sql.number(stand_ins.from_on)),
        sql.negated(sql.is_among(day, list(map(sql.number, stand_ins.between)))),
    )
    return sql.when(is_date, day)
