"""Changing the steps, and trying one out."""

from dataclasses import dataclass, replace

from core.base.tasks import Task, portion
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.recipe import Recipe
from core.prepare.restepping import carried_over, readings_of
from core.steps.running import take_steps
from core.steps.stepped_table import SteppedTable, lines_of
from core.steps.steps import Step, Stepping
from core.table.table import Table

#: The share of the progress for the steps. The rest is for the look at their table.
_TAKEN = 0.8


@dataclass(frozen=True, eq=False)
class Stepped:
    """The table that steps have made, and the user's recipe for it."""

    inspection: Inspection
    recipe: Recipe


def with_steps(inspection: Inspection, recipe: Recipe, stepping: Stepping, lines: Table | None = None) -> Task[Stepped]:
    """Other steps on the same lines, or on other `lines`. The readings are those of the recipe, not of `stepping`."""
    stepping = replace(stepping, readings=readings_of(inspection.table, recipe))
    table = yield from portion(take_steps(lines or lines_of(inspection.table), stepping), 0.0, _TAKEN)
    after = yield from portion(inspect_table(table), _TAKEN, 1.0)
    return Stepped(after, carried_over(recipe, inspection, after))


def before_step(inspection: Inspection, recipe: Recipe, place: int) -> Task[Table]:
    """The table that enters the step at this place, or that a step after the last would get."""
    stepping = current_stepping(inspection, recipe)
    if place == len(stepping.steps) and (stepping == recipe.stepping or not stepping.steps):
        return inspection.table
    return (yield from take_steps(lines_of(inspection.table), replace(stepping, steps=stepping.steps[:place])))


def current_stepping(inspection: Inspection, recipe: Recipe) -> Stepping:
    """The recipe's, with the readings that its next change will have. Those of a table without steps are only here."""
    return replace(recipe.stepping, readings=readings_of(inspection.table, recipe))


def try_step(table: Table, step: Step, stepping: Stepping) -> Task[SteppedTable]:
    """One step on the table that enters it, with the date and the readings of `current_stepping`."""
    made = table.made if isinstance(table, SteppedTable) else frozenset()
    readings = {name: reading for name, reading in stepping.readings.items() if name not in made}
    tried = yield from take_steps(table, replace(stepping, steps=(step,), readings=readings))
    assert isinstance(tried, SteppedTable)
    return tried
