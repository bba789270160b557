"""From the files and options that were given to the table that is clustered, with its recipe."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from core.base.errors import UserError
from core.base.names import find_name
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.export.step_summaries import steps_grid
from core.jobs.sources import read_tables
from core.jobs.stepping import Stepped, with_steps
from core.prepare.inspection import Inspection, inspect_table
from core.prepare.offers.log_steps import Suggestion
from core.prepare.offers.suggesting import suggested_measures, suggested_steps
from core.prepare.recipe import Recipe
from core.steps.running import load_database_meanwhile
from core.steps.stepped_table import SteppedTable
from core.steps.steps import Compute, RollUp, Step, Stepping
from core.table.table import Table
from rimegui.cli.choices import chosen_reading, chosen_recipe
from rimegui.cli.column_choices import with_meanings
from rimegui.cli.entries import names_among
from rimegui.cli.source_options import for_the_rest, for_the_source
from rimegui.cli.step_choices import AskedRollUp, asked_steps
from rimegui.cli.terminal import drive, show_grid

NO_STEPS_TO_DATE = Text("--as-of is the date that days_since counts to, but there is no step that could count days.")


def reading(options: Namespace) -> Task[Table]:
    return read_tables(options.files, chosen_reading(options), sheets=options.sheet, all_sheets=options.all_sheets)


def chosen_table(options: Namespace) -> Stepped:
    asked = asked_steps(options.steps)
    if options.as_of and not asked:
        raise UserError(NO_STEPS_TO_DATE)
    if asked:
        load_database_meanwhile()
    inspection = drive(inspect_table(drive(reading(options))))
    if not asked:
        return Stepped(inspection, chosen_recipe(options, inspection))

    recipe = with_meanings(inspection.recipe, for_the_source(options, inspection.table), inspection)
    stepped = drive(_with_asked_steps(inspection, recipe, asked, Stepping(as_of=options.as_of)))
    remaining = for_the_rest(options, stepped.inspection.table)
    return replace(stepped, recipe=chosen_recipe(remaining, stepped.inspection, stepped.recipe))


def option_notices(options: Namespace, table: Table) -> list[Notice]:
    """About options that did nothing, or that would do what another notice speaks of."""
    sentences = []
    if table.source.alike_sheets:
        sentences.append(Text("Stack the sheets with --all-sheets."))
    if options.as_of and not (isinstance(table, SteppedTable) and table.counted_to):
        sentences.append(Text("--as-of changed nothing, since no days were counted with days_since."))
    return [Notice(sentence) for sentence in sentences]


def show_steps(table: Table) -> None:
    if isinstance(table, SteppedTable):
        show_grid(steps_grid(table))


def _with_asked_steps(
    inspection: Inspection, recipe: Recipe, asked: Sequence[Step | AskedRollUp], stepping: Stepping
) -> Task[Stepped]:
    caveats = []
    for step in asked:
        steps: Sequence[Step]
        if isinstance(step, AskedRollUp):
            suggestion = yield from _roll_up(step, inspection, recipe, stepping)
            steps = suggestion.steps
            caveats += [Notice(suggestion.caveat, warning=True)] if suggestion.caveat else []
        else:
            steps = [step]
        stepping = _followed_by(stepping, steps)
    stepped = yield from with_steps(inspection, recipe, stepping)
    return _with_notices(stepped, caveats) if caveats else stepped


def _followed_by(stepping: Stepping, steps: Sequence[Step]) -> Stepping:
    return replace(stepping, steps=(*stepping.steps, *steps))


def _with_notices(stepped: Stepped, notices: Sequence[Notice]) -> Stepped:
    table = stepped.inspection.table
    table = replace(table, notices=(*table.notices, *notices))
    return replace(stepped, inspection=replace(stepped.inspection, table=table))


def _roll_up(asked: AskedRollUp, source: Inspection, recipe: Recipe, earlier: Stepping) -> Task[Suggestion]:
    """The `earlier` steps are taken an extra time only where nothing less tells the columns or the measures."""
    follows_a_roll_up = any(isinstance(step, RollUp) for step in earlier.steps)
    entering = source
    if earlier.steps and (asked.lacks_measures or follows_a_roll_up):
        entering = (yield from with_steps(source, recipe, earlier)).inspection
    names = list(entering.table.named)
    if entering is source:
        for step in earlier.steps:
            if isinstance(step, Compute) and not find_name(step.name, names):
                names.append(step.name)

    keys = tuple(names_among(names, asked.keys))
    if not asked.lacks_measures:
        caveat = _about_a_lone_roll_up(source, keys) if _only_filters(earlier) else None
        return Suggestion(roll_up=RollUp(keys=keys, measures=tuple(asked.measures(names))), caveat=caveat)
    if not asked.options:
        return suggested_steps(entering, keys)

    # A spread is of the lines themselves, so they are not rolled up to orders first.
    computes = tuple(step for step in suggested_steps(entering, keys).preparing if isinstance(step, Compute))
    if computes:
        entering = (yield from with_steps(source, recipe, _followed_by(earlier, computes))).inspection
    measures = [measure for by in asked.spreads(names) for measure in suggested_measures(entering, keys, by)]
    roll_up = RollUp(keys=keys, measures=tuple(measures))
    return Suggestion(preparing=computes, roll_up=roll_up, caveat=_about_a_lone_roll_up(entering, keys))


def _only_filters(stepping: Stepping) -> bool:
    return not any(isinstance(step, Compute | RollUp) for step in stepping.steps)


def _about_a_lone_roll_up(entering: Inspection, keys: Sequence[str]) -> Text | None:
    pitfall = entering.offer.pitfall_for(keys) if entering.offer else None
    return Text("{pitfall} --per alone shows the steps that put this right.", pitfall=pitfall) if pitfall else None
