"""Takes one step after another, from the source's lines to the table that is labelled."""

from typing import NamedTuple

from core.base.formatting import one_line
from core.base.names import find_name
from core.base.sql_nodes import Node
from core.base.tasks import Progress, Task, portion
from core.base.text import Text
from core.engine.assigners.sql import WRITING
from core.export.sql.source import Source
from core.export.sql.stages import Stages
from core.export.sql.steps.counting_days import DayCounter
from core.export.sql.steps.inputs import input_of
from core.export.sql.steps.mentions import texts_by_column
from core.export.sql.steps.rolling_up import rolled_up
from core.export.sql.steps.rows import Rows
from core.model.replay import Replay
from core.steps.formulas.translating import condition_of, value_of
from core.steps.inputs import AS_READ
from core.steps.steps import Compute, RollUp


class Stepped(NamedTuple):
    #: Their source is the table that the steps make.
    stages: Stages
    #: Whether `only` has met different values in a row's lines. None if no step could.
    is_crowded: Node | None
    #: What the query's reader should know of the steps.
    notes: list[Text]


def take_steps(replay: Replay, stages: Stages) -> Task[Stepped]:
    """The stages' source is the table of the lines."""
    plan = replay.plan
    steps = plan.stepping.steps
    rows = yield from _lines(replay, stages)
    for place, step in enumerate(steps):
        yield Progress(WRITING, place / len(steps))
        if isinstance(step, RollUp):
            rolling_up = rolled_up(step, plan.layouts[place], rows)
            rows = yield from portion(rolling_up, place / len(steps), (place + 1) / len(steps))
        elif isinstance(step, Compute):
            name = find_name(step.name, rows.names) or one_line(step.name)
            rows = rows.with_column(rows.made_of(value_of(step.formula, rows), name))
        else:
            rows = rows.filtered(condition_of(step, rows))
    return Stepped(_as_a_source(rows, stages.source), rows.is_crowded, notes=_notes(rows))


def _notes(rows: Rows) -> list[Text]:
    notes = [Text("The table must hold the source’s lines, as the file had them: the query takes the steps itself.")]
    notes += rows.counter.notes()
    if rows.crowding is not None:
        notes.append(Text("A row gets no cluster where lines with different values fall into one of its cells."))
    return notes


def _lines(replay: Replay, stages: Stages) -> Task[Rows]:
    plan = replay.plan
    cells = stages.source.columns
    texts = texts_by_column(plan)
    operands = {}
    for name, field in plan.inputs.items():
        reading = plan.stepping.readings.get(name, AS_READ)
        notation = replay.notations.of(name)
        operands[name] = input_of(field, reading, notation=notation, named=texts.get(name, ()), stages=stages)
        yield Progress(WRITING, 0.0)
    return Rows(counter=DayCounter(plan), stages=stages, names=tuple(cells), operands=operands)


def _as_a_source(rows: Rows, lines: Source) -> Stages:
    stages = rows.stages
    columns: dict[str, Node] = {}
    numbers = {}
    for name in rows.names:
        operand = rows.operands.get(name)
        if operand is None:
            columns[name] = lines.columns[name]
        elif operand.cell is not None:
            columns[name] = operand.cell
        elif operand.field.type == "text":
            columns[name] = operand.term.node
        else:
            numbers[name] = value = operand.term.node
            is_date = operand.field.type == "date"
            columns[name] = stages.define("date", stages.dialect.date(value)) if is_date else value
    source = Source(table=stages.new_table(), columns=columns, is_renamed=True, numbers=numbers)
    return stages.continued(source, rows.is_kept)
