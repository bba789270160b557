"""Reads a number from a cell of any type, as `readers.numbers` reads its text. What is no number is NULL."""

import unicodedata
from functools import partial

from sqlglot import exp

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.export.sql.dialects import Dialect
from core.export.sql.elapsed import seconds_in
from core.export.sql.endings import number_with_ending
from core.export.sql.formatted_numbers import formatted_number
from core.export.sql.heights import inches_in
from core.export.sql.stages import Stages
from core.model.notations import Notation
from core.readers.values.numbers import CURRENCIES, DASHES
from core.readers.values.units import is_same_unit
from core.table.number_style import NumberStyle

_NARROW = {wide: unicodedata.normalize("NFKC", wide) for wide in "０１２３４５６７８９．，－＋％（）＄"}
_THOUSAND = 1_000


def number_in(cell: Node, notation: Notation, stages: Stages, may_be_flag: bool = False) -> Node:
    """A column that `may_be_flag` holds few values, and so perhaps only 1 and 0, which can be stored as booleans."""
    style = notation.style
    if style.form == "duration":
        return seconds_in(cell, notation, stages)
    if style.form == "height":
        return inches_in(cell, stages)
    dialect = stages.dialect
    text = dialect.text(cell)
    if notation.full_width:
        text = stages.define("text", dialect.translated(text, _NARROW))

    if notation.decimals[0] == ".":
        readings = [dialect.plain_number(cell)]
    else:
        readings = [sql.when(dialect.is_typed(cell), _stored_number(cell, notation, stages))]
    if may_be_flag and dialect.has_booleans:
        readings.append(sql.when(dialect.is_typed(cell), truth_in(cell, dialect)))
    for decimal in notation.decimals:
        if decimal == "," or notation.full_width:
            readings.append(_bare_number(text, decimal, dialect))
        readings.append(formatted_number(cell, text, decimal=decimal, stages=stages))
    if style.minus_is_bound:
        ordinary = stages.define("value", sql.first_present(*readings))
        readings = [sql.when(dialect.is_like(text, "*[0-9]-*"), exp.Abs(this=ordinary), ordinary)]
    if zeros := _zero_dashes(style):
        squeezed = dialect.replaced(text, dict.fromkeys(" \u00a0\r", ""))
        readings.append(sql.when(sql.is_among(squeezed, [dialect.string(zero) for zero in zeros]), sql.number(0)))
    if style.form != "plain":
        read = partial(_written_number, decimal=notation.decimals[0], stages=stages)
        readings.append(number_with_ending(text, style, stages, read))
    return sql.first_present(*readings)


def _bare_number(text: Node, decimal: str, dialect: Dialect) -> Node:
    return dialect.plain_number(text if decimal == "." else dialect.replaced(text, {".": "?", ",": "."}))


def _written_number(text: Node, decimal: str, stages: Stages) -> Node:
    formatted = formatted_number(text, text, decimal=decimal, stages=stages)
    return sql.first_present(_bare_number(text, decimal, stages.dialect), formatted)


def _zero_dashes(style: NumberStyle) -> list[str]:
    """The cells that are zero in a column of this style, without their spaces."""
    currencies = [currency for currency in sorted(CURRENCIES) if style.unit and is_same_unit(currency, style.unit)]
    zeros = [zero for currency in currencies for dash in DASHES for zero in (currency + dash, dash + currency)]
    return [*zeros, *DASHES] if style.dash_is_zero else zeros


def truth_in(cell: Node, dialect: Dialect) -> Node:
    """1 or 0 for a boolean, and otherwise NULL."""
    truths = [(dialect.string("true"), sql.number(1)), (dialect.string("false"), sql.number(0))]
    return sql.lookup(dialect.text(cell), truths)


def _stored_number(cell: Node, notation: Notation, stages: Stages) -> Node:
    """Where the decimal mark is the comma, an importer that was not told so has stored 8.404 for 8,404."""
    dialect = stages.dialect
    stored = dialect.plain_number(cell)
    if not notation.has_point_groups:
        return stored
    stored = stages.define("stored", stored)
    signs = [sql.unequal(stored, exp.Floor(this=stored))]
    if notation.spellings:
        signs.append(sql.is_among(stored, [sql.number(float(text)) for text in notation.spellings]))
    is_misread = sql.any_of(*signs)
    if notation.has_commas:
        # Such an importer leaves cells with commas as text, and only SQLite's stores the others beside them.
        is_unread = sql.all_of(sql.negated(dialect.is_typed(cell)), dialect.is_like(dialect.text(cell), "*,*"))
        is_misread = sql.all_of(is_misread, stages.source.anywhere(is_unread))
    rounded = exp.Floor(this=sql.shifted(sql.times(stored, sql.number(_THOUSAND)), 0.5))
    return sql.when(is_misread, rounded, stored)
