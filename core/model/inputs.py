"""Reads the columns of another log as a model's steps read those of the first. No cell is changed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.model.matching import MOST_ROWS_BLANK_BY_CHANCE, as_answers, is_of_numbers, no_dates, no_numbers
from core.model.model import Model
from core.model.notations import Notation, Notations, in_own_date_order
from core.model.rereading import reread_numbers, reread_table, with_columns
from core.model.worded_numbers import with_these_words
from core.prepare.features import Category
from core.readers.raw import reading
from core.readers.values.cell_kinds import is_missing
from core.steps.inputs import AS_READ
from core.steps.plan import Field, Plan
from core.steps.steps import Reading
from core.table.codes import number_or_none
from core.table.dates import dates_in
from core.table.table import Column, Table, level_key


def reread_lines(
    lines: Table, model: Model, plan: Plan, *, own_names: Mapping[str, str], needed: Collection[str]
) -> Task[tuple[Table, Plan]]:
    """`own_names` are those of the lines for the plan's inputs, and for the used columns that no step touches.

    A column that is not `needed` only comes along, so where it holds something else now, it does so as text.
    """
    assert model.replay
    notations = model.replay.notations
    lines = yield from reread_table(lines, _notations_of_numbers(model, plan, own_names))
    inputs = dict(plan.inputs)
    columns = []
    notices = []
    for place, (name, field) in enumerate(plan.inputs.items()):
        yield reading(place / len(inputs))
        column = lines.named[own_names[name]]
        how = plan.stepping.readings.get(name, AS_READ)
        notation = in_own_date_order(notations.of(name), column, lines.source)
        try:
            column = _as_the_steps_read(column, field, notation=notation, how=how)
        except UserError:
            if name in needed:
                raise
            inputs[name] = Field(name=name, type="text")
        columns.append(column)
        if name in needed and not how.points:
            notices += _empty_column_notices(column)
    lines = with_columns(lines, columns)
    plan = _with_declared_codes(replace(plan, inputs=inputs), dict(zip(inputs, columns, strict=True)), notations)
    return replace(lines, notices=(*lines.notices, *notices)), plan


def _notations_of_numbers(model: Model, plan: Plan, own_names: Mapping[str, str]) -> dict[str, Notation]:
    assert model.replay
    notations = {}
    for name, own_name in own_names.items():
        if name not in plan.inputs:
            if is_of_numbers(model.transform.named[name]):
                notations[own_name] = model.notations.of(name)
        elif plan.inputs[name].type == "number":
            answers = answers_of(name, plan.stepping.readings.get(name, AS_READ))
            if answers.numeric:
                notations[own_name] = model.replay.notations.of(name)
    return notations


def answers_of(name: str, how: Reading) -> Category:
    """The levels of a scale. A plain number has none, and is `numeric`."""
    levels = tuple(point.level for point in how.points)
    is_numeric = all(number_or_none(level) is not None for level in levels if level)
    return Category(name=name, levels=levels, factor=1.0, numeric=is_numeric, missing_codes=how.missing_codes)


def _as_the_steps_read(column: Column, field: Field, *, notation: Notation, how: Reading) -> Column:
    """A few lines may not show what their column holds: a lone blank reads as text, and a lone "007" as a code."""
    if field.type == "text":
        return column
    if field.type == "date":
        return _as_dates(column, notation.day_first)
    if how.points:
        return as_answers(column, answers_of(field.name, how))
    if field.words and (column.values is None or column.missing):
        column = with_these_words(column, {level_key(word): number for word, number in field.words.items()}) or column
    if how.as_numbers and column.values is None:
        # The user chose to pass over whatever is no number.
        return column
    if as_numbers := reread_numbers(column):
        return as_numbers
    raise no_numbers(column)


def _as_dates(column: Column, day_first: bool | None) -> Column:
    if column.kind == "date":
        dates = column if day_first in (None, column.day_first) else replace(column, day_first=day_first)
    elif is_missing(column.cells).all():
        return column
    else:
        dates = replace(column, kind="date", values=None, is_code=False, day_first=day_first)
    days = dates_in(dates).days
    if column.kind != "date" and (isinstance(days, Text) or _are_mostly_unread(days, column)):
        raise no_dates(column)
    if isinstance(days, Text):
        raise UserError(days)
    return dates


def _are_mostly_unread(days: np.ndarray, column: Column) -> bool:
    is_unread = np.isnan(days) & ~is_missing(column.cells)
    return bool(is_unread.sum() > np.count_nonzero(~np.isnan(days)))


def _empty_column_notices(column: Column) -> list[Notice]:
    """It is no error, since a month may have no refund. But its sums are all 0."""
    rows = len(column.cells)
    if rows <= MOST_ROWS_BLANK_BY_CHANCE or not is_missing(column.cells[:MOST_ROWS_BLANK_BY_CHANCE]).all():
        return []
    if not is_missing(column.cells).all():
        return []
    return [Notice(Text("“{name}” is empty in this table, but the steps read it.", name=column.name), warning=True)]


def _with_declared_codes(plan: Plan, columns: Mapping[str, Column], notations: Notations) -> Plan:
    """A later wave may have a code for "missing" that the first did not."""
    readings = dict(plan.stepping.readings)
    for name, column in columns.items():
        how = readings.get(name, AS_READ)
        new_codes = [code for code in column.meaning.missing_codes if code not in how.missing_codes]
        if new_codes and not notations.of(name).overrules_declared_codes:
            readings[name] = replace(how, missing_codes=(*how.missing_codes, *new_codes))
    return replace(plan, stepping=replace(plan.stepping, readings=readings))
