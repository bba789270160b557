"""Takes a roll-up: one row for each key, with the columns that come along and the measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector
from core.base.errors import UserError
from core.base.formatting import one_line, quoted_listing
from core.base.limits import check_shape
from core.base.names import find_name, name_key, unused_name
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.steps.calculation import Calculation
from core.steps.carrying import carry, if_constant, key_lines
from core.steps.database import Database
from core.steps.formulas.checking import columns_named
from core.steps.formulas.translating import value_of
from core.steps.groups import Groups, groups_by
from core.steps.key_notices import key_notices
from core.steps.measuring import MeasureScope, measure_all
from core.steps.operands import Operand
from core.steps.plan import Layout, MeasureColumn
from core.steps.spreading import Spread, spread_like, spread_of
from core.steps.stepped_table import Origin
from core.steps.steps import Measure, RollUp
from core.steps.working_table import TableScope, WorkingTable

#: Roughly the processor cycles for each line: to find its key's group, and to compare its cell with the group's.
_CYCLES_TO_GROUP = 150
_CYCLES_TO_CARRY = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class RolledUp:
    table: WorkingTable
    groups: Groups
    layout: Layout
    notices: list[Notice]


def roll_up(
    step: RollUp, lines: TableScope, *, database: Database, like: Layout | None, waiting: Progress
) -> Task[RolledUp]:
    table = lines.table
    keys = {name: table.columns[name] for name in _key_names(step, lines)}
    _check_measures(step.measures, list(keys))
    reading_dates = [
        database.workers.start(_CYCLES_TO_GROUP * table.rows, _read, each) for each in _dates_in(step, table)
    ]
    encoded = yield from database.workers.map(
        _CYCLES_TO_GROUP * table.rows, lambda key: key.encoded, keys.values(), waiting
    )
    for reading in reading_dates:
        yield from database.workers.collect(reading, waiting)
    groups = groups_by(encoded)
    if not groups.count:
        raise UserError(Text("No line has a value in {columns}.", columns=quoted_listing(keys)))

    spreads = yield from _spreads(step.measures, lines, groups, like)
    measured_columns = like.measured if like else _measure_columns(step.measures, spreads, list(keys))
    check_shape(groups.count, len(keys) + len(measured_columns))
    cells = {by: groups.split_by(spread.places, len(spread.values)) for by, spread in spreads.items()}
    scopes = []
    for measure in step.measures:
        own_cells = cells[measure.spread_by] if measure.spread_by else groups
        scopes.append(MeasureScope(measure, lines, groups, own_cells, Calculation(database, own_cells.count, waiting)))
    measured = yield from measure_all(database, scopes, waiting)

    measures: dict[str, Operand] = {}
    for column in measured_columns:
        values = measured.values[column.measure]
        if by := step.measures[column.measure].spread_by:
            spread = spreads[by]
            values = values.take(np.arange(groups.count) * len(spread.values) + spread.values.index(column.value))
        measures[column.name] = values.named(column.name)

    taken = {name_key(name) for name in measures}
    others = {
        name: column for name, column in table.columns.items() if name not in keys and name_key(name) not in taken
    }
    if like:
        others = {name: others[name] for name in like.carried if name in others}
    find = carry if like else if_constant
    cost = _CYCLES_TO_CARRY * table.rows
    finding_keys = [database.workers.start(cost, key_lines, key, groups) for key in keys.values()]
    found = yield from database.workers.map(cost, lambda column: find(column, groups), others.values(), waiting)
    carried = {name: each for name, each in zip(others, found, strict=True) if each}

    columns = {}
    for name, finding in zip(keys, finding_keys, strict=True):
        columns[name] = keys[name].take((yield from database.workers.collect(finding, waiting)))
    columns |= {name: others[name].take(each.lines) for name, each in carried.items()}
    origins: dict[str, Origin] = {name: "key" if name in keys else "carried" for name in columns}
    origins |= dict.fromkeys(measures, "measure")
    notices = [
        *key_notices(keys, groups),
        *(notice for spread in spreads.values() for notice in spread.notices),
        *measured.notices,
        *(_varied_notice(name, each.varied) for name, each in carried.items() if each.varied),
    ]
    return RolledUp(
        table=WorkingTable(rows=groups.count, columns=columns | measures, origins=origins),
        groups=groups,
        layout=Layout(carried=tuple(carried), measured=tuple(measured_columns)),
        notices=notices,
    )


def _key_names(step: RollUp, lines: TableScope) -> list[str]:
    if not step.keys:
        raise UserError(Text("Choose the column that there is to be one row for."))
    names = []
    for key in step.keys:
        name = find_name(key, lines.fields)
        if name is None:
            raise UserError(Text("The table has no column “{name}”.", name=key))
        lines.column(name)
        names.append(name)
    return names


def _dates_in(step: RollUp, table: WorkingTable) -> list[Operand]:
    """Those that the measures name. They are slow to read, and so are read while the keys are."""
    names = {name for measure in step.measures for name in columns_named(measure.formula, table.columns)}
    return [table.columns[name] for name in names if table.columns[name].field.type == "date"]


def _read(dates: Operand) -> Vector:
    return dates.numbers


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


def _varied_notice(name: str, rows: int) -> Notice:
    return Notice(
        plural(
            "“{column}” is no longer the same in all the lines of {n:,} row, which got its smallest value.",
            "“{column}” is no longer the same in all the lines of {n:,} rows, which got their smallest value.",
            rows,
            column=name,
        )
    )
