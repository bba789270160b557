"""A table's steps with their rows, as a grid and as JSON. Both are quick to import, since `inspect` prints them."""

from collections.abc import Sequence

from core.base.formatting import one_line
from core.base.text import Text, tr
from core.export.grids import Cell, Grid, count
from core.steps.describing import step_text
from core.steps.stepped_table import StepCount, SteppedTable
from core.steps.steps import Compute, Measure, RollUp, Step
from core.table.dates import as_date
from core.table.table import Table


def steps_grid(table: SteppedTable) -> Grid:
    return grid_of_steps([step_lines(step) for step in table.plan.stepping.steps], table.counts)


def grid_of_steps(lines_of_steps: Sequence[Sequence[Text]], counts: Sequence[StepCount]) -> Grid:
    rows: list[list[Cell]] = [
        [count(number), "\n".join(map(str, lines)), count(rows.before), count(rows.after)]
        for number, (lines, rows) in enumerate(zip(lines_of_steps, counts, strict=True), 1)
    ]
    return Grid(tr("Steps"), [tr("Step"), tr("What it does"), tr("Rows before"), tr("Rows after")], rows)


def step_lines(step: Step) -> list[Text]:
    """What it does, and then each of its measures."""
    measures = step.measures if isinstance(step, RollUp) else ()
    return [step_text(step), *map(measure_text, measures)]


def measure_text(measure: Measure) -> Text:
    name = one_line(measure.name)
    formula = one_line(measure.formula)
    if measure.spread_by:
        return Text("{name} = {formula}, for each {by}", name=name, formula=formula, by=one_line(measure.spread_by))
    return Text("{name} = {formula}", name=name, formula=formula)


def steps_json(table: Table) -> dict[str, object]:
    """Empty for a table that no step made. Scripts rely on these keys."""
    if not isinstance(table, SteppedTable):
        return {}
    days = {counted.day for counted in table.counted_to}
    return {
        "lines": table.lines.rows,
        "steps": [_step_json(step, rows) for step, rows in zip(table.plan.stepping.steps, table.counts, strict=True)],
        "as_of": as_date(days.pop()) if len(days) == 1 else None,
        "counted_to": [{"column": column, "date": as_date(day)} for column, day in table.counted_to],
    }


def _step_json(step: Step, rows: StepCount) -> dict[str, object]:
    common = {"text": str(step_text(step)), "rows_before": rows.before, "rows_after": rows.after}
    if isinstance(step, Compute):
        return {"kind": "compute", **common, "name": step.name, "formula": step.formula}
    if not isinstance(step, RollUp):
        return {"kind": "filter", **common}
    measures = [{"name": each.name, "formula": each.formula, "spread_by": each.spread_by} for each in step.measures]
    return {"kind": "roll-up", **common, "keys": step.keys, "measures": measures, "without_key": rows.without_key}
