"""What to say of a column that a step names, where it is not simply misspelt: a roll-up may not have kept it."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.base.formatting import abridge, listing, one_line
from core.base.names import find_name
from core.base.text import Text
from core.steps.formulas.checking import check_measure, check_value
from core.steps.formulas.measures import USUAL_AGGREGATES, usual_measure
from core.steps.formulas.mistakes import NoSuchColumn
from core.steps.formulas.naming import did_you_mean
from core.steps.formulas.parsing import parsed
from core.steps.formulas.shapes import argument_of, column_of
from core.steps.inputs import fields_of
from core.steps.plan import Field, Layout, Plan
from core.steps.references import reference
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Compute, RollUp, Step
from core.steps.working_table import WorkingTable
from core.table.table import Table


@dataclass(frozen=True)
class _Lost:
    field: Field
    #: The one that did not keep it.
    roll_up: RollUp


def explained(mistake: NoSuchColumn, *, step: Step, table: WorkingTable, lines: Table, taken: Plan) -> NoSuchColumn:
    """The `table` that enters the `step` was made of these `lines` by the steps that were `taken`."""
    labelled = {column.label: name for name, column in table.columns.items() if column.label}
    if label := find_name(mistake.name, labelled):
        return mistake.saying(did_you_mean(mistake.name, labelled[label]))
    losses = _losses(lines, taken)
    name = find_name(mistake.name, losses)
    if name is None:
        return mistake
    lost = losses[name]
    is_key = isinstance(step, RollUp) and find_name(name, step.keys) is not None
    text = Text(
        "The roll-up to one row for each {keys} did not keep “{name}”. {advice}",
        keys=listing(lost.roll_up.keys),
        name=abridge(name),
        advice=Text("Roll up by “{name}” there too.", name=abridge(name)) if is_key else _advice(lost, table),
    )
    return mistake.saying(text)


def _advice(lost: _Lost, table: WorkingTable) -> Text:
    usual = USUAL_AGGREGATES[lost.field.type]
    for measure in lost.roll_up.measures:
        combined = column_of(argument_of(parsed(measure.formula), usual), [lost.field.name])
        if combined and measure.name in table.columns:
            return Text("Use its measure {measure}, or put this step before it.", measure=reference(measure.name))
    return Text("Add a measure such as {measure} to it, or put this step before it.", measure=usual_measure(lost.field))


def _losses(lines: Table, plan: Plan) -> dict[str, _Lost]:
    """An editor tries its step on a table that earlier steps have made, whose losses count too."""
    losses = _losses(lines.lines, lines.plan) if isinstance(lines, SteppedTable) else {}
    fields = fields_of(lines, plan.stepping.readings) | dict(plan.inputs)
    for place, step in enumerate(plan.stepping.steps):
        if isinstance(step, Compute):
            name = find_name(step.name, fields) or one_line(step.name)
            fields[name] = Field(name=name, type=check_value(step.formula, fields))
        elif isinstance(step, RollUp):
            kept = _fields_after(step, plan.layouts[place], fields)
            losses |= {name: _Lost(field, step) for name, field in fields.items() if name not in kept}
            fields = kept
    return losses


def _fields_after(step: RollUp, layout: Layout, fields: Mapping[str, Field]) -> dict[str, Field]:
    staying = {*(find_name(key, fields) for key in step.keys), *layout.carried}
    types = [check_measure(measure.formula, fields, bool(measure.spread_by)) for measure in step.measures]
    measured = {column.name: Field(name=column.name, type=types[column.measure]) for column in layout.measured}
    return {name: field for name, field in fields.items() if name in staying} | measured
