"""What the editor of a step needs worked out: the table that enters the step, suggestions for it, and a trial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TypeVar

import numpy as np

from core.base.errors import UserError
from core.base.formatting import abridge
from core.base.names import find_name
from core.base.notices import warnings_first
from core.base.tasks import Progress, Task, portion
from core.base.text import Text
from core.jobs.stepping import before_step, current_stepping, try_step
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.offers.spreads import suggested_spreads
from core.prepare.offers.suggesting import likely_keys, suggested_measures
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.roles.names import Name
from core.prepare.titles import Titles
from core.steps.choices.measures import spreads_for
from core.steps.choices.patterns import Listed
from core.steps.choices.values import ValueList, list_values
from core.steps.describing import step_text
from core.steps.formulas.mistakes import NoSuchColumn
from core.steps.inputs import AS_READ, fields_of
from core.steps.operands import SourceOperand
from core.steps.plan import Field
from core.steps.stepped_table import StepCount, SteppedTable
from core.steps.steps import Measure, RollUp, Step, StepError, Stepping, Value
from core.steps.telling_apart import CrowdedCells
from core.table.table import Table

T = TypeVar("T")

SUGGESTING = Progress(Text("Looking for measures…"), 0.0)
MOST_ROWS_SHOWN = 200
#: Of a column that tells a cell's lines apart, which seldom has more than a few.
MOST_VALUES_OFFERED = 500
#: In characters. A drop-down's list is no wider than this anyway.
_LONGEST_IN_A_LIST = 80


@dataclass(frozen=True, eq=False, kw_only=True)
class Incoming:
    """The table that enters a step."""

    table: Table
    fields: Mapping[str, Field]
    #: With the readings that hold for this table's columns.
    stepping: Stepping
    titles: Titles
    #: Each column's title in a list. For thousands of columns, these take too long for the window's thread.
    listed_titles: Mapping[str, str]
    #: For a roll-up: the ways to spread a measure with their titles, the likeliest first.
    spread_titles: Mapping[Listed, str]
    #: Whether its rows are the source's lines, for which no roll-up has been taken yet but one will be.
    has_lines: bool

    def name_of(self, written: str) -> str:
        """A step from a script may name a column in another case."""
        return find_name(written, self.fields) or written

    def operand(self, name: str) -> SourceOperand:
        reading = self.stepping.readings.get(name, AS_READ)
        return SourceOperand(field=self.fields[name], column=self.table.named[name], reading=reading)

    def labels(self, name: str) -> dict[Value, str]:
        """The words for a column's codes. The user's own go before the file's."""
        field = self.fields[name]
        titles = self.titles.values(name)
        labels: dict[Value, str] = {number: word for word, number in field.words.items()}
        labels.update(titles.wording.value_labels.items() if field.type == "text" else titles.words.items())
        return labels

    def list_values(self, name: str, named: Sequence[Value | None] = ()) -> Task[ValueList]:
        return list_values(self.operand(name), self.labels(name), named)


@dataclass(frozen=True, eq=False, kw_only=True)
class Suggestions:
    #: Of the incoming table.
    inspection: Inspection
    likely_keys: Sequence[str]
    #: Those that the measures are for. Empty if none were given and none is likely.
    keys: tuple[str, ...] = ()
    measures: Sequence[Measure] = ()
    #: The likeliest first.
    spreads: Sequence[Measure] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Trial:
    """What a drafted step makes. The whole table may be as large as the source, and is not kept."""

    #: The start of the table that the last step made. Its counts and its plan are that step's, for the whole.
    first_rows: SteppedTable
    #: In all the rows of a computed column, by its name.
    blanks: Mapping[str, int]
    #: The step's own, warnings first.
    notices: Sequence[Text]

    @property
    def count(self) -> StepCount:
        return self.first_rows.counts[-1]


class Crowded(UserError):
    """Several lines fall into one cell, and keeping one value of a column would set them apart, or begin to."""

    def __init__(self, text: Text, values: ValueList) -> None:
        super().__init__(text)
        self.values = values

    @property
    def likeliest(self) -> int:
        """The place of the value to keep: the total, or else the commonest, which leaves the fewest cells empty."""
        commonest = self.values.commonest(MOST_VALUES_OFFERED)
        totals = (place for place in commonest if Name.of(self.values.label(place)).is_one_of("long_tables.all"))
        return next(totals, commonest[0])


def incoming_at(inspection: Inspection, recipe: Recipe, place: int, *, is_roll_up: bool) -> Task[Incoming]:
    """`is_roll_up` is about the step that is drafted at this place."""
    table = yield from before_step(inspection, recipe, place)
    stepping = current_stepping(inspection, recipe)
    made = table.made if isinstance(table, SteppedTable) else frozenset()
    readings = {name: reading for name, reading in stepping.readings.items() if name not in made}
    are_roll_ups = [isinstance(step, RollUp) for step in stepping.steps]
    fields = fields_of(table, readings)
    titles = Titles(recipe if table is inspection.table else _worded_like(recipe, inspection.table, table))
    return Incoming(
        table=table,
        fields=fields,
        stepping=replace(stepping, readings=readings),
        titles=titles,
        listed_titles={name: abridge(titles.full(name), _LONGEST_IN_A_LIST) for name in fields},
        spread_titles=_spread_titles(table, fields, titles) if is_roll_up else {},
        has_lines=not any(are_roll_ups[:place]) and (is_roll_up or any(are_roll_ups[place:])),
    )


def suggest(table: Table, keys: tuple[str, ...], inspection: Inspection | None) -> Task[Suggestions]:
    """Without `keys`, for the likeliest. `inspection` is the table's, if it has been looked at."""
    yield SUGGESTING
    if inspection is None:
        inspection = yield from inspect_table(table)
    likely = likely_keys(inspection)
    keys = keys or tuple(likely[:1])
    if not keys:
        return Suggestions(inspection=inspection, likely_keys=likely)
    yield SUGGESTING
    measures = suggested_measures(inspection, keys)
    yield SUGGESTING
    spreads = suggested_spreads(inspection, keys, measures)
    return Suggestions(inspection=inspection, likely_keys=likely, keys=keys, measures=measures, spreads=spreads)


def try_steps(incoming: Incoming, steps: Sequence[Step], as_of: date | None) -> Task[Trial]:
    """The last step is the drafted one, and any before it are filters that it needs."""
    stepping = replace(incoming.stepping, as_of=as_of)
    table = incoming.table
    for place, step in enumerate(steps):
        table = yield from portion(try_step(table, step, stepping), place / len(steps), (place + 1) / len(steps))
    assert isinstance(table, SteppedTable)
    first_rows = np.arange(min(table.rows, MOST_ROWS_SHOWN))
    known = {str(notice) for notice in incoming.table.notices}
    return Trial(
        first_rows=replace(table, columns=tuple(column.take(first_rows) for column in table.columns)),
        blanks={name: table.named[name].missing for name, origin in table.origins.items() if origin == "computed"},
        notices=[notice.text for notice in warnings_first(table.notices) if str(notice) not in known],
    )


def blaming_the_draft(task: Task[T], incoming: Incoming, places: range) -> Task[T]:
    """The error of a step at one of these places is raised by itself, without saying which step that is."""
    try:
        return (yield from task)
    except StepError as error:
        cause = error.__cause__
        if error.step and error.place >= places.stop and isinstance(cause, NoSuchColumn):
            raise _needed_later(error.step, cause.name) from error
        if error.place not in places or not isinstance(cause, UserError):
            raise
    if isinstance(cause, CrowdedCells) and cause.columns:
        values = yield from incoming.list_values(cause.columns[0])
        raise Crowded(cause.text, values)
    raise cause


def _spread_titles(table: Table, fields: Mapping[str, Field], titles: Titles) -> dict[Listed, str]:
    categories = {column.name for column in table.columns if column.kind == "category"}
    return {way: way.pattern.name(titles.short(str(way.subject))) for way in spreads_for(fields, categories)}


def _needed_later(step: Step, name: str) -> UserError:
    text = Text(
        "The later step “{step}” needs the column “{name}”. Keep that column, or change that step first.",
        step=step_text(step),
        name=abridge(name),
    )
    return UserError(text)


def _worded_like(recipe: Recipe, last: Table, table: Table) -> Recipe:
    """A recipe that only words the columns of a table from which later steps make the `last`, as that one's does."""
    made = last.made if isinstance(last, SteppedTable) else frozenset()
    wordings = {column.name: column.meaning.wording for column in table.columns}
    wordings |= {name: recipe.wording(name) for name in wordings if name in last.named and name not in made}
    choices = dict.fromkeys(table.named, ColumnChoice())
    return Recipe().with_all_columns(choices).with_wordings(wordings)
