"""Takes a roll-up: one row for each key, with the columns that come along and the measures."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import call

import numpy as np

from core.base.errors import UserError
from core.base.formatting import one_line, quoted_listing
from core.base.limits import check_shape
from core.base.names import find_name, name_key, unused_name
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.workers import Workers
from core.steps.calculation import Calculation
from core.steps.carrying import come_along
from core.steps.database import Database
from core.steps.formulas.mistakes import Span
from core.steps.formulas.naming import columns_named, no_such_column
from core.steps.formulas.translating import value_of
from core.steps.groups import Groups, groups_by
from core.steps.key_notices import key_notices
from core.steps.measuring import MeasureScope, measure_all
from core.steps.operands import MadeOperand, Operand, SourceOperand
from core.steps.plan import Layout, MeasureColumn
from core.steps.spreading import Spread, spread_like, spread_of
from core.steps.stepped_table import Origin
from core.steps.steps import Measure, RollUp
from core.steps.working_table import TableScope, WorkingTable

#: Roughly the processor cycles that reading a key or a date takes for each line.
_CYCLES_TO_READ = 150


@dataclass(frozen=True, eq=False, kw_only=True)
class RolledUp:
    table: WorkingTable
    groups: Groups
    layout: Layout
    notices: list[Notice]


def roll_up(
    step: RollUp, lines: TableScope, *, database: Database, like: Layout | None, waiting: Progress
) -> Task[RolledUp]:
    keys = {name: lines.table.columns[name] for name in _key_names(step, lines)}
    _check_measures(step.measures, list(keys))
    groups = yield from _groups(keys, dates=_dates_in(step, lines.table), workers=database.workers, waiting=waiting)

    spreads = yield from _spreads(step.measures, lines, groups, like)
    measure_columns = like.measured if like else _measure_columns(step.measures, spreads, list(keys))
    check_shape(groups.count, len(keys) + len(measure_columns))
    cells = {by: groups.split_by(spread.places, len(spread.values)) for by, spread in spreads.items()}
    scopes = []
    for measure in step.measures:
        own_cells = cells[measure.spread_by] if measure.spread_by else groups
        calculation = Calculation(database, own_cells.count, waiting)
        scopes.append(MeasureScope(measure, lines=lines, keys=groups, cells=own_cells, calculation=calculation))
    measured = yield from measure_all(database, scopes, waiting)
    measures = {
        column.name: _values_of(column, step.measures[column.measure], measured.values[column.measure], spreads)
        for column in measure_columns
    }

    others = _may_come_along(lines.table, keys=keys, measures=measures, like=like)
    along = yield from come_along(
        keys, others, groups=groups, must_all_come=like is not None, workers=database.workers, waiting=waiting
    )
    origins: dict[str, Origin] = {
        **dict.fromkeys(along.keys, "key"),
        **dict.fromkeys(along.carried, "carried"),
        **dict.fromkeys(measures, "measure"),
    }
    spread_notices = [notice for spread in spreads.values() for notice in spread.notices]
    return RolledUp(
        table=WorkingTable(rows=groups.count, columns={**along.keys, **along.carried, **measures}, origins=origins),
        groups=groups,
        layout=Layout(carried=tuple(along.carried), measured=tuple(measure_columns)),
        notices=[*key_notices(keys, groups), *spread_notices, *measured.notices, *along.notices],
    )


def _groups(
    keys: Mapping[str, Operand], *, dates: Sequence[Operand], workers: Workers, waiting: Progress
) -> Task[Groups]:
    """Dates are slow to read, so those that will be needed are read meanwhile."""
    readings = [partial(getattr, key, "encoded") for key in keys.values()]
    readings += [partial(getattr, column, "numbers") for column in dates]
    yield from workers.map(_CYCLES_TO_READ * next(iter(keys.values())).rows, call, readings, waiting)
    groups = groups_by([key.encoded for key in keys.values()])
    if not groups.count:
        raise UserError(Text("No line has a value in {columns}.", columns=quoted_listing(keys)))
    return groups


def _values_of(column: MeasureColumn, measure: Measure, cells: MadeOperand, spreads: Mapping[str, Spread]) -> Operand:
    """The cells of a spread measure are those of the first key, then those of the second, and so on."""
    if measure.spread_by:
        values = spreads[measure.spread_by].values
        cells = cells.take(np.arange(values.index(column.value), cells.rows, len(values)))
    if cells.label:
        cells = replace(cells, own_label=cells.label + column.name.removeprefix(one_line(measure.name)))
    return cells.named(column.name)


def _may_come_along(
    table: WorkingTable, *, keys: Collection[str], measures: Collection[str], like: Layout | None
) -> dict[str, Operand]:
    if like:
        return {name: table.columns[name] for name in like.carried if name in table.columns}
    measured = {name_key(name) for name in measures}
    return {
        name: column
        for name, column in table.columns.items()
        if name not in keys and name_key(name) not in measured and not _is_a_stack_s(column)
    }


def _is_a_stack_s(operand: Operand) -> bool:
    """Next month's lines may come in one file, and then have no column for their file."""
    return isinstance(operand, SourceOperand) and operand.column.meaning.purpose == "source"


def _key_names(step: RollUp, lines: TableScope) -> list[str]:
    if not step.keys:
        raise UserError(Text("Choose the column that there is to be one row for."))
    names = []
    for key in step.keys:
        name = find_name(key, lines.fields)
        if name is None:
            raise no_such_column(key, lines.fields, Span())
        lines.column(name)
        names.append(name)
    return names


def _dates_in(step: RollUp, table: WorkingTable) -> list[Operand]:
    names = {name for measure in step.measures for name in columns_named(measure.formula, table.columns)}
    return [table.columns[name] for name in names if table.columns[name].field.type == "date"]


def _check_measures(measures: Sequence[Measure], keys: Sequence[str]) -> None:
    if not measures:
        raise UserError(Text("A roll-up needs at least one measure."))
    taken = {name_key(key) for key in keys}
    for measure in measures:
        if not measure.name.strip():
            raise UserError(Text("Give each measure a name."))
        if name_key(measure.name) in taken and not measure.spread_by:
            raise UserError(Text("Two columns would be called “{name}”: give one another name.", name=measure.name))
        if not measure.spread_by:
            taken.add(name_key(measure.name))


def _spreads(
    measures: Sequence[Measure], lines: TableScope, groups: Groups, like: Layout | None
) -> Task[dict[str, Spread]]:
    """By the formula that measures are spread by."""
    spreads: dict[str, Spread] = {}
    for place, measure in enumerate(measures):
        if not measure.spread_by or measure.spread_by in spreads:
            continue
        by = yield from lines.calculation.operand_of(value_of(measure.spread_by, lines))
        title = by.field.name or measure.spread_by
        if like:
            values = [column.value for column in like.measured if column.measure == place]
            spread = spread_like(values, by, title, groups)
        else:
            spread = spread_of(by, title, groups)
        _check_cells(groups.count, len(spread.values))
        spreads[measure.spread_by] = spread
    return spreads


def _check_cells(rows: int, columns: int) -> None:
    most_cells = np.iinfo(np.int32).max
    if rows * columns >= most_cells:
        raise UserError(
            Text(
                "A spread of {rows:,} rows by {columns:,} columns is too large: filter first.",
                rows=rows,
                columns=columns,
            )
        )


def _measure_columns(
    measures: Sequence[Measure], spreads: Mapping[str, Spread], keys: Sequence[str]
) -> list[MeasureColumn]:
    taken = {*keys, *(one_line(measure.name) for measure in measures if not measure.spread_by)}
    columns = []
    for place, measure in enumerate(measures):
        if not measure.spread_by:
            columns.append(MeasureColumn(name=one_line(measure.name), measure=place))
            continue
        spread = spreads[measure.spread_by]
        # A long table's indicators say it all, where "Value: Income" would only be longer.
        prefix = "" if len(measures) == 1 and _is_the_one_value(measure) else f"{one_line(measure.name)}: "
        for value, title in zip(spread.values, spread.titles, strict=True):
            columns.append(MeasureColumn(name=unused_name(prefix + title, taken), measure=place, value=value))
    return columns


def _is_the_one_value(measure: Measure) -> bool:
    return measure.formula.strip().lower().startswith("only(")
