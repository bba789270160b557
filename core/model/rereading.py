"""Reads another table's numbers as those of a model's table were read.

A few rows may not show their decimal mark, their unit or what their dashes mean, so the model's notation says it.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.model.notations import Notation
from core.readers.raw import reading
from core.readers.values.cell_kinds import is_missing
from core.readers.values.number_columns import SAMPLE
from core.readers.values.styled import parse_column, strays_in
from core.readers.values.unit_labels import with_unit
from core.readers.values.units import is_currency, is_same_unit
from core.readers.values.value_notices import ValueNotice, stray_notice, style_notices
from core.table.cells import take
from core.table.number_style import NumberStyle
from core.table.table import Column, Table

_FORMS_WITH_A_UNIT = ("units", "duration", "height")


def reread_table(table: Table, notations: Mapping[str, Notation]) -> Task[Table]:
    """`notations` are by this table's name for each column that the model uses as numbers. No cell is changed."""
    marks = {notation.decimals[0] for notation in notations.values() if notation.is_mark_settled}
    # A file has one decimal mark, so the columns that only describe follow those that are used.
    file_mark = marks.pop() if len(marks) == 1 else None
    columns = []
    for place, column in enumerate(table.columns):
        if column.name in notations:
            columns.append(_as_first_read(column, notations[column.name]))
        elif file_mark and column.kind == "number" and _is_mark_open(column):
            columns.append(_with_mark(column, file_mark, column.number_style))
        yield reading(place / len(table.columns))
    reread = with_columns(table, columns)
    if file_mark and reread is not table and all(map(_is_mark_open, table.columns)):
        # Exports write their own numbers with this mark.
        source = replace(table.source, options=replace(table.source.options, decimal=file_mark))
        reread = replace(reread, source=source)
    about_currencies = [
        _currency_notice(table.named[name], notation.style)
        for name, notation in notations.items()
        if _is_other_currency(table.named[name].number_style, notation.style)
    ]
    return replace(reread, notices=(*reread.notices, *about_currencies)) if about_currencies else reread


def with_columns(table: Table, reread: Iterable[Column]) -> Table:
    """With these in place of the columns of their names, and with the notices that then hold."""
    changed = {column.name: column for column in reread if column is not table.named[column.name]}
    if not changed:
        return table
    columns = tuple(changed.get(column.name, column) for column in table.columns)
    with_new_values = {name: new for name, new in changed.items() if new.values is not table.named[name].values}
    kept = [notice for notice in table.notices if _still_holds(notice, with_new_values)]
    about_strays = [notice for column in with_new_values.values() for notice in _stray_notices(column)]
    return replace(table, columns=columns, notices=(*kept, *style_notices(columns), *about_strays))


def reread_numbers(column: Column) -> Column | None:
    """None if a cell of a column of another kind is neither a number nor a way to say that one is missing."""
    if column.kind == "number":
        return column
    values = parse_column(column)
    if (np.isnan(values) & ~is_missing(column.cells)).any():
        return None
    return replace(column, kind="number", values=values)


def _as_first_read(column: Column, notation: Notation) -> Column:
    style = _style_for(column.number_style, notation.style)
    if notation.is_mark_settled and _is_mark_open(column):
        return _with_mark(column, notation.decimals[0], style)
    return _read_again(column, column.decimal, style)


def _with_mark(column: Column, decimal: str, style: NumberStyle) -> Column:
    """It is then no guess any more."""
    reread = _read_again(column, decimal, style)
    if reread is column and column.decimal_basis == "assumed":
        return column
    return replace(reread, decimal_basis="shown")


def _is_mark_open(column: Column) -> bool:
    is_typed = column.stored is not None and column.stored.all()
    return column.decimal_basis in ("guessed", "assumed") and not is_typed


def _style_for(own: NumberStyle, first: NumberStyle) -> NumberStyle:
    """The first table's, but a unit or a currency is never swapped, and flags or magnitudes that are new are read."""
    if first.form in _FORMS_WITH_A_UNIT:
        return first
    is_new = own.form in _FORMS_WITH_A_UNIT or _is_other_currency(own, first)
    if own.form != "plain" and (first.form == "plain" or is_new):
        return replace(own, dash_is_zero=own.dash_is_zero or first.dash_is_zero)
    return replace(
        first,
        unit=own.unit if is_new or not first.unit else first.unit,
        dash_is_zero=own.dash_is_zero or first.dash_is_zero,
        has_words=own.has_words,
        minus_is_bound=own.minus_is_bound or first.minus_is_bound,
    )


def _is_other_currency(own: NumberStyle, first: NumberStyle) -> bool:
    if not own.unit or not first.unit or own.unit == first.unit:
        return False
    return is_currency(own.unit) and is_currency(first.unit) and not is_same_unit(own.unit, first.unit)


def _read_again(column: Column, decimal: str, style: NumberStyle) -> Column:
    """A column that is mostly text in this style too is left as it is, and so are the codes of a category."""
    has_codes = column.values is not None and column.kind != "number"
    if has_codes or (decimal, style) == (column.decimal, column.number_style):
        return column
    values = _values_of(column, decimal, style)
    if column.kind != "number" and len(strays_in(column.cells, values)) > np.count_nonzero(~np.isnan(values)):
        return column
    reread = replace(column, kind="number", values=values, is_code=False, decimal=decimal, number_style=style)
    if style.unit == column.number_style.unit:
        return reread
    unitless = replace(column.meaning, wording=replace(column.meaning.wording, unit=""))
    return with_unit(replace(reread, meaning=unitless), take(column.cells, spaced(len(values), SAMPLE)))


def _values_of(column: Column, decimal: str, style: NumberStyle) -> Vector:
    values = parse_column(column, decimal=decimal, style=style)
    own = column.number_style
    if {own.form, style.form} == {"flags", "magnitudes"}:
        in_own_style = parse_column(column, decimal=decimal, style=own)
        return np.where(np.isnan(values), in_own_style, values)
    return values


def _still_holds(notice: Notice, with_new_values: Collection[str]) -> bool:
    if not isinstance(notice, ValueNotice):
        return True
    return notice.column is not None and notice.column not in with_new_values


def _stray_notices(column: Column) -> list[Notice]:
    if column.values is None:
        return []
    strays = strays_in(column.cells, column.values)
    return [stray_notice(column, strays, _place)] if len(strays) else []


def _place(row: int) -> Text:
    return Text("row {n:,}", n=row + 1)


def _currency_notice(column: Column, first: NumberStyle) -> Notice:
    text = Text(
        "“{column}” is in {currency} here, but the clusters were made from amounts in {first}. Nothing was converted.",
        column=column.name,
        currency=column.number_style.unit,
        first=first.unit,
    )
    return Notice(text, warning=True)
