"""Carries the user's choices across a change of the steps, from one table's recipe to the next one's."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.prepare.inspection import Inspection
from core.prepare.recipe import ColumnChoice, Recipe
from core.steps.inputs import AS_READ
from core.steps.stepped_table import NOWHERE, SteppedTable, lines_of, row_keys_of, row_of_each_line, stepping_of
from core.steps.steps import Reading
from core.table.table import Table


def readings_of(table: Table, recipe: Recipe) -> dict[str, Reading]:
    """How steps are to read the source's columns: as the recipe does, and as before for those that it has lost."""
    readings = dict(recipe.stepping.readings)
    for name, choice in recipe.columns.items():
        if _is_the_sources(table, name):
            as_numbers = choice.kind == "number" and table.named[name].kind != "number"
            points = () if choice.kind == "category" else choice.points
            readings[name] = Reading(as_numbers=as_numbers, missing_codes=choice.missing_codes, points=points)
    return {name: reading for name, reading in readings.items() if reading != AS_READ}


def carried_over(recipe: Recipe, before: Inspection, after: Inspection) -> Recipe:
    """The default recipe of `after`, with the settings of `recipe` and whatever it changed in the same columns."""
    default = after.recipe
    shared = [name for name in default.columns if _is_the_same_column(name, before, after)]
    columns = dict(default.columns) | {name: _carried_choice(name, recipe, before, after) for name in shared}
    columns |= _choices_for_returning_columns(after, set(shared))
    is_truth_chosen = recipe.truth != before.recipe.truth and recipe.truth in (None, *shared)
    truth = recipe.truth if is_truth_chosen else default.truth
    wordings = {name: default.wording(name) for name in default.columns}
    wordings |= {name: recipe.wording(name) for name in shared if recipe.wording(name) != before.recipe.wording(name)}

    keeps_aggregates = before.recipe.preparation.aggregates and not recipe.preparation.aggregates
    carried = replace(recipe, stepping=default.stepping).with_all_columns(columns, truth).with_wordings(wordings)
    return carried.with_settings(
        excluded=_same_rows(recipe.preparation.excluded, before.table, after.table),
        aggregates=() if keeps_aggregates else default.preparation.aggregates,
    )


def _is_the_same_column(name: str, before: Inspection, after: Inspection) -> bool:
    if name not in before.table.named or before.table.named[name].kind != after.table.named[name].kind:
        return False
    return _is_the_sources(before.table, name) == _is_the_sources(after.table, name)


def _carried_choice(name: str, recipe: Recipe, before: Inspection, after: Inspection) -> ColumnChoice:
    """What the user left as it was follows the new default. But a few rows may no longer show what a code means."""
    chosen = recipe.columns[name]
    old_default = before.recipe.columns[name]
    choice = after.recipe.columns[name]
    changes = {field: value for field, value in vars(chosen).items() if value != getattr(old_default, field)}
    if row_keys_of(before.table) != row_keys_of(after.table) and _is_the_sources(after.table, name):
        # What mattered for lines says nothing about customers.
        changes.pop("role", None)
        changes.pop("weight", None)
    if _is_the_sources(after.table, name) and (chosen.missing_codes or chosen.points):
        changes |= {"missing_codes": chosen.missing_codes, "points": chosen.points, "kind": chosen.kind}
    return replace(choice, **changes)


def _choices_for_returning_columns(after: Inspection, shared: set[str]) -> Mapping[str, ColumnChoice]:
    """A column that a roll-up had hidden gets back its missing codes and its points."""
    return {
        name: replace(after.recipe.columns[name], missing_codes=reading.missing_codes, points=reading.points)
        for name, reading in stepping_of(after.table).readings.items()
        if name in after.table.named and name not in shared and _is_the_sources(after.table, name)
    }


def _same_rows(rows: tuple[int, ...], before: Table, after: Table) -> tuple[int, ...]:
    """None are, if the lines or the keys are others."""
    if not rows or lines_of(before) is not lines_of(after) or row_keys_of(before) != row_keys_of(after):
        return ()
    same = np.unique(row_of_each_line(after)[np.isin(row_of_each_line(before), rows)])
    return tuple(same[same != NOWHERE].tolist())


def _is_the_sources(table: Table, name: str) -> bool:
    return not isinstance(table, SteppedTable) or name not in table.made
