"""Takes a roll-up, with the columns that the plan has settled."""

from collections.abc import Sequence
from dataclasses import replace

from core.base import sql_nodes as sql
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task
from core.engine.assigners.sql import WRITING
from core.export.sql.steps.groups import Cell, Groups, MeasureScope
from core.export.sql.steps.rows import Rows
from core.export.sql.steps.texts import compared
from core.model.step_columns import keys_of
from core.steps.formulas.translating import measure_of, value_of
from core.steps.plan import Layout
from core.steps.steps import RollUp, Value


def rolled_up(step: RollUp, layout: Layout, lines: Rows) -> Task[Rows]:
    keys = keys_of(step, lines.fields)
    groups = Groups(lines, keys)
    operands = {name: groups.carried(lines.operands[name]) for name in (*keys, *layout.carried)}
    rows = Rows(counter=lines.counter, stages=groups.stages, names=tuple(operands), operands=operands)

    measured = {}
    for place, measure in enumerate(step.measures):
        columns = [column for column in layout.measured if column.measure == place]
        places = _places(measure.spread_by, [column.value for column in columns], lines) if measure.spread_by else None
        for value_place, column in enumerate(columns):
            scope = MeasureScope(groups, None if places is None else Cell(places, value_place))
            term = measure_of(measure.formula, scope, is_spread=places is not None)
            measured[column.name] = rows.made_of(term, column.name)
            yield Progress(WRITING, len(measured) / len(layout.measured))
    operands = operands | {column.name: measured[column.name] for column in layout.measured}
    return replace(rows, names=tuple(operands), operands=operands, crowding=groups.crowding())


def _places(spread_by: str, values: Sequence[Value | None], lines: Rows) -> Node:
    """A column: the place of each line's value among these. It is NULL for a value that the plan has not met."""
    by = compared(lines.operand_of(value_of(spread_by, lines)).term)
    dialect = lines.stages.dialect

    def is_value(value: Value | None) -> Node:
        if value is None:
            return sql.is_null(by)
        return sql.equal(by, dialect.string(value) if isinstance(value, str) else sql.number(value))

    places = sql.case((is_value(value), sql.whole(place)) for place, value in enumerate(values))
    return lines.stages.define_once("spread", places)
