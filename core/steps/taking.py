"""Takes one step after another, and keeps track of where each line goes."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Labels
from core.base.errors import UserError
from core.base.formatting import one_line
from core.base.limits import check_shape
from core.base.names import find_name
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, plural
from core.readers.values.value_notices import ValueNotice
from core.steps.calculation import Calculation
from core.steps.counting_days import DayCounter
from core.steps.currency_notices import currency_notices
from core.steps.database import Database
from core.steps.date_notices import date_notices, open_order_notices
from core.steps.describing import TAKING, step_text
from core.steps.finishing import as_column
from core.steps.formulas.mistakes import NoSuchColumn
from core.steps.formulas.translating import condition_of, value_of
from core.steps.inputs import AS_READ, field_of
from core.steps.lost_columns import explained
from core.steps.made_meanings import with_meaning
from core.steps.operands import MadeOperand, SourceOperand
from core.steps.plan import Field, Layout, Plan
from core.steps.rolling_up import roll_up
from core.steps.stepped_table import NOWHERE, StepCount, SteppedTable
from core.steps.steps import Compute, Filter, NoRowKept, RollUp, Step, StepError, Stepping
from core.steps.working_table import TableScope, WorkingTable
from core.table.dates import day_number
from core.table.table import Table

#: Roughly the processor cycles that a column's cell takes to be copied or written.
_CYCLES_TO_FINISH = 100


def take_each_step(lines: Table, stepping: Stepping, like: Plan | None) -> Task[SteppedTable]:
    with Database() as database:
        taking = _Taking(lines, stepping, like, database)
        for place, step in enumerate(stepping.steps):
            waiting = Progress(TAKING, place / (len(stepping.steps) + 1))
            yield waiting
            try:
                yield from taking.take(step, place, waiting)
            except UserError as error:
                cause = taking.explained(error, place) if isinstance(error, NoSuchColumn) else error
                raise StepError(_about_the_step(cause, stepping, place), place, step) from cause
        return (yield from taking.finish(Progress(TAKING, len(stepping.steps) / (len(stepping.steps) + 1))))


def _about_the_step(error: UserError, stepping: Stepping, place: int) -> Text:
    if len(stepping.steps) == 1:
        return error.text
    return Text("Step {n} ({step}): {problem}", n=place + 1, step=step_text(stepping.steps[place]), problem=error.text)


class _Taking:
    def __init__(self, lines: Table, stepping: Stepping, like: Plan | None, database: Database) -> None:
        self._lines = lines
        self._stepping = stepping
        self._like = like
        self._database = database
        self._table = _first_table(lines, stepping, like)
        self._counter = DayCounter(as_of=stepping.as_of, lapses_after=like.as_of_lapses_after if like else None)
        self._row_of_line: Labels = np.arange(lines.rows, dtype=np.int32)
        self._leaving_step: Labels = np.full(lines.rows, NOWHERE, np.int32)
        self._inputs: dict[str, Field] = {}
        self._layouts: dict[int, Layout] = {}
        self._counts: list[StepCount] = []
        self._notices: list[Notice] = []
        #: For each of the source's columns of dates that a step has named.
        self._date_notices: dict[str, list[Notice]] = {}

    def take(self, step: Step, place: int, waiting: Progress) -> Task[None]:
        before = self._table
        scope = TableScope(before, Calculation(self._database, before.rows, waiting), self._counter)
        without_key = 0
        if isinstance(step, Compute):
            yield from self._compute(step, scope)
        elif isinstance(step, RollUp):
            without_key = yield from self._roll_up(step, scope, place, waiting)
        else:
            yield from self._filter(step, scope, place)
        self._counts.append(StepCount(before.rows, self._table.rows, without_key))
        carried = self._layouts[place].carried if place in self._layouts else ()
        for name in (*scope.named, *carried):
            if isinstance(before.columns[name], SourceOperand):
                self._inputs[name] = before.columns[name].field
        for name in scope.named:
            operand = before.columns[name]
            if isinstance(operand, SourceOperand) and operand.field.type == "date" and name not in self._date_notices:
                self._date_notices[name] = date_notices(operand)

    def explained(self, mistake: NoSuchColumn, place: int) -> NoSuchColumn:
        """Of the step at this place, which was being taken."""
        steps = self._stepping.steps
        taken = replace(self._plan(), stepping=replace(self._stepping, steps=steps[:place]))
        return explained(mistake, step=steps[place], table=self._table, lines=self._lines, taken=taken)

    def finish(self, waiting: Progress) -> Task[SteppedTable]:
        table = self._table
        source = self._lines.source
        # Exports write numbers with the source's mark only if that is a file of text.
        decimal = (source.options.separator and source.options.decimal) or "."
        columns = yield from self._database.workers.map(
            _CYCLES_TO_FINISH * table.rows, lambda operand: as_column(operand, decimal), table.columns.values(), waiting
        )
        about_reading = [self._moved(notice) for notice in self._lines.notices if self._still_matters(notice)]
        about_reading += [self._moved(notice) for notices in self._date_notices.values() for notice in notices]
        if self._layouts and not self._like and not self._counter.counted:
            about_reading += open_order_notices(self._lines, carried=table.columns)
        return SteppedTable(
            columns=tuple(columns),
            source=source,
            notices=(*about_reading, *self._notices, *self._counter.notices),
            hidden_rows=() if self._layouts else self._rows_of(self._lines.hidden_rows),
            lines=self._lines,
            plan=self._plan(),
            counts=tuple(self._counts),
            row_of_line=self._row_of_line,
            leaving_step=self._leaving_step,
            counted_to=tuple(self._counter.counted),
            origins=table.origins,
            made=frozenset(name for name, operand in table.columns.items() if isinstance(operand, MadeOperand)),
        )

    def _filter(self, step: Filter, scope: TableScope, place: int) -> Task[None]:
        is_kept = yield from scope.calculation.holds(condition_of(step, scope))
        if not is_kept.any():
            raise NoRowKept
        self._table = self._table.take(np.flatnonzero(is_kept).astype(np.int32))
        self._follow(np.where(is_kept, np.cumsum(is_kept, dtype=np.int32) - 1, np.int32(NOWHERE)), place)

    def _compute(self, step: Compute, scope: TableScope) -> Task[None]:
        table = self._table
        if not step.name.strip():
            raise UserError(Text("Give the new column a name."))
        name = find_name(step.name, table.columns) or one_line(step.name)
        made = yield from scope.calculation.made_of(value_of(step.formula, scope))
        made = with_meaning(made, name, step.formula, table.columns)
        self._table = replace(
            table, columns={**table.columns, name: made.named(name)}, origins={**table.origins, name: "computed"}
        )
        check_shape(table.rows, len(self._table.columns))

    def _roll_up(self, step: RollUp, scope: TableScope, place: int, waiting: Progress) -> Task[int]:
        """Returns how many lines have no key."""
        like = self._like.layouts[place] if self._like else None
        rolled = yield from roll_up(step, scope, database=self._database, like=like, waiting=waiting)
        self._table = rolled.table
        self._follow(rolled.groups.of_line, place)
        self._notices += rolled.notices
        self._notices += currency_notices(scope, rolled.groups)
        if not self._layouts:
            self._notices += self._hidden_line_notices()
        self._layouts[place] = rolled.layout
        return int(np.count_nonzero(rolled.groups.of_line < 0))

    def _follow(self, new_row_of_row: Labels, place: int) -> None:
        new_rows = new_row_of_row
        if place > 0:
            # A line that is out already has -1, which picks this last entry.
            new_rows = np.append(new_row_of_row, np.int32(NOWHERE))[self._row_of_line]
        self._leaving_step[(new_rows == NOWHERE) & (self._row_of_line != NOWHERE)] = place
        self._row_of_line = new_rows

    def _plan(self) -> Plan:
        if self._like:
            return replace(self._like, stepping=self._stepping)
        as_of = self._stepping.as_of
        return Plan(
            stepping=self._stepping,
            inputs={name: self._inputs[name] for name in self._lines.named if name in self._inputs},
            layouts=self._layouts,
            as_of_lapses_after=max(day_number(as_of), self._counter.latest) if as_of else None,
        )

    def _still_matters(self, notice: Notice) -> bool:
        """Stray text in a column of numbers does not, once the steps have read that as text or dropped it unread."""
        name = notice.column if isinstance(notice, ValueNotice) else None
        if name is None:
            return True
        if name in self._inputs and self._inputs[name].type != "text":
            return True
        return isinstance(self._table.columns.get(name), SourceOperand) and self._table.origins.get(name) != "key"

    def _moved(self, notice: Notice) -> Notice:
        return replace(notice, rows=self._rows_of(notice.rows)) if notice.rows else notice

    def _rows_of(self, lines: tuple[int, ...]) -> tuple[int, ...]:
        rows = np.unique(self._row_of_line[list(lines)])
        return tuple(rows[rows != NOWHERE].tolist())

    def _hidden_line_notices(self) -> list[Notice]:
        hidden = int(np.count_nonzero(self._row_of_line[list(self._lines.hidden_rows)] != NOWHERE))
        if not hidden:
            return []
        text = plural(
            "{n:,} line that the workbook hides or filters out is rolled up too. A filter step can leave it out.",
            "{n:,} lines that the workbook hides or filters out are rolled up too. A filter step can leave them out.",
            hidden,
        )
        return [Notice(text, warning=True, public=text)]


def _first_table(lines: Table, stepping: Stepping, like: Plan | None) -> WorkingTable:
    known = like.inputs if like else {}
    columns = {}
    for name, column in lines.named.items():
        reading = stepping.readings.get(name, AS_READ)
        field = known.get(name) or field_of(column, reading)
        columns[name] = SourceOperand(field=field, column=column, reading=reading)
    return WorkingTable(rows=lines.rows, columns=columns, origins={})
