"""A spread names a column after each value. One that only one or two rows have gets another name here."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.analysis.findings import Findings, first_findings, more_findings
from core.base.formatting import one_line
from core.base.names import unused_name
from core.base.tasks import Task, quietly
from core.export.exposed_rows import CHECKING
from core.export.rare_words import UNNAMED_LEVEL
from core.model.small_groups import FEWEST
from core.prepare.recipe import Recipe
from core.prepare.transform import Prepared
from core.readers.values.amounts import amounts
from core.steps.plan import Layout, MeasureColumn, Plan
from core.steps.running import take_steps
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Measure, RollUp, Value

#: Its multiples stand in for rare numbers and dates among the values that the steps look for.
_NO_SUCH_NUMBER = -1e30


def stand_ins_for(table: SteppedTable) -> Task[dict[str, str]]:
    """By name: what to call each column of a rare value."""
    stand_ins = {}
    taken = set(table.named)
    for place, layout in table.plan.layouts.items():
        measures = _roll_up(table.plan, place).measures
        rare = yield from _rare_values(table, place)
        for column in layout.measured:
            measure = measures[column.measure]
            if (value := (measure.spread_by, column.value)) in rare:
                unnamed = UNNAMED_LEVEL.format(number=rare.index(value) + 1)
                stand_ins[column.name] = unused_name(f"{one_line(measure.name)}: {unnamed}", taken)
    return stand_ins


def findings_with(stand_ins: Mapping[str, str], findings: Findings) -> Task[Findings]:
    """Whatever speaks of a column is worked out again, from a table that never had those names."""
    result = findings.result
    assert isinstance(result.table, SteppedTable)
    renamed = replace(
        result,
        table=_table_with(stand_ins, result.table),
        recipe=_recipe_with(stand_ins, result.recipe),
        prepared=prepared_with(stand_ins, result.prepared),
    )
    first = yield from first_findings(renamed)
    again = replace(
        findings,
        result=renamed,
        profiles=first.profiles,
        series=first.series,
        traits=first.traits,
        suggested=first.suggested,
        cautions=first.cautions,
        rules=None,
    )
    return (yield from quietly(more_findings(again, ["rules"] if findings.rules else []), CHECKING))


def prepared_with(stand_ins: Mapping[str, str], prepared: Prepared) -> Prepared:
    return replace(prepared, transform=prepared.transform.renamed(stand_ins))


def _roll_up(plan: Plan, place: int) -> RollUp:
    step = plan.stepping.steps[place]
    assert isinstance(step, RollUp)
    return step


def _rare_values(table: SteppedTable, place: int) -> Task[list[tuple[str | None, Value | None]]]:
    """Each with the formula that it is a value of. That a few lines are blank gives nothing away.

    A measure may be 0 or blank for a row that has the value, so the lines of each cell are counted afresh.
    """
    plan = table.plan
    step = _roll_up(plan, place)
    spread = [(step.measures[column.measure].spread_by, column.value) for column in plan.layouts[place].measured]
    values = [(by, value) for by, value in dict.fromkeys(spread) if by and value is not None]
    if not values:
        return []
    formulas = list(dict.fromkeys(by for by, _ in values))
    counting = replace(step, measures=tuple(Measure("Lines", "count()", by) for by in formulas))
    taken = {*step.keys, *table.lines.named}
    columns = [MeasureColumn(name=unused_name("Lines", taken), measure=formulas.index(by), value=v) for by, v in values]
    stepping = replace(plan.stepping, steps=(*plan.stepping.steps[:place], counting))
    like = replace(plan, stepping=stepping, layouts={**plan.layouts, place: Layout(carried=(), measured=(*columns,))})
    counted = yield from quietly(take_steps(table.lines, stepping, like), CHECKING)

    rare: list[tuple[str | None, Value | None]] = []
    for (by, value), column in zip(values, columns, strict=True):
        rows = np.count_nonzero(amounts(counted.named[column.name]))
        # After a refit, a value that no row has is the first table's, in which it may have been one row's.
        if rows < FEWEST and (rows or isinstance(value, str)):
            rare.append((by, value))
    return rare


def _table_with(stand_ins: Mapping[str, str], table: SteppedTable) -> SteppedTable:
    """Without its notices, which may quote the values."""

    def renamed(name: str) -> str:
        return stand_ins.get(name, name)

    return replace(
        table,
        columns=tuple(replace(each, name=renamed(each.name)) for each in table.columns),
        notices=(),
        plan=_plan_with(stand_ins, table.plan),
        counted_to=tuple(each._replace(column=renamed(each.column)) for each in table.counted_to),
        origins={renamed(name): origin for name, origin in table.origins.items()},
        made=frozenset(map(renamed, table.made)),
    )


def _plan_with(stand_ins: Mapping[str, str], plan: Plan) -> Plan:
    """No line has a value that stands in, so in another table such a column has none."""
    layouts = {}
    for place, layout in plan.layouts.items():
        numbers: dict[Value | None, int] = {}
        measured = []
        for column in layout.measured:
            if column.name in stand_ins:
                number = numbers.setdefault(column.value, len(numbers) + 1)
                is_text = isinstance(column.value, str)
                value = UNNAMED_LEVEL.format(number=number) if is_text else _NO_SUCH_NUMBER * number
                column = replace(column, name=stand_ins[column.name], value=value)
            measured.append(column)
        carried = tuple(stand_ins.get(name, name) for name in layout.carried)
        layouts[place] = Layout(carried=carried, measured=tuple(measured))
    return replace(plan, layouts=layouts)


def _recipe_with(stand_ins: Mapping[str, str], recipe: Recipe) -> Recipe:
    """Their labels are dropped with their names."""
    columns = {stand_ins.get(name, name): choice for name, choice in recipe.columns.items()}
    return recipe.with_all_columns(columns, recipe.truth and stand_ins.get(recipe.truth, recipe.truth))
