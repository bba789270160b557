"""Takes a model's steps on another log. Importing this loads sqlglot."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.base.names import find_name, unused_name
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.model.filter_notices import filter_notices, refusal_of
from core.model.identifiers import with_new_identifiers
from core.model.inputs import reread_lines
from core.model.latest_period import on_latest_period
from core.model.matching import MissingColumns, found_names
from core.model.model import Model
from core.model.period_notices import period_notices
from core.model.replay import Replay
from core.model.step_columns import last_keys, made_columns, needed_columns, without_inputs
from core.steps.groups import groups_by
from core.steps.inputs import field_of
from core.steps.plan import Plan
from core.steps.running import take_steps
from core.steps.stacking import stack
from core.steps.stepped_table import NOWHERE, SteppedTable
from core.steps.steps import NoRowKept, StepError
from core.steps.texts import encode_texts
from core.table.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class Replayed:
    #: Its columns, and those of its lines, have the names that the steps know.
    table: SteppedTable
    #: The same lines under their own names.
    lines: Table
    #: Their own name for each of the columns that the steps got.
    own_names: Mapping[str, str]
    #: About what the filters have left out.
    filter_notices: list[Notice]
    #: Empty unless they cover much more or less time than the first lines, and that matters.
    period_notices: list[Notice]


def replay_steps(model: Model, lines: Table, mapping: Mapping[str, str], *, latest_period: bool) -> Task[Replayed]:
    assert model.replay
    replay = model.replay
    used = list(model.transform.named)
    needed = needed_columns(replay.plan, used)
    stack_column = replay.notations.stack_column
    if stack_column in needed and not lines.source.parts and not found_names([stack_column], lines, mapping):
        lines = yield from stack([lines])

    found = found_names([*needed, *replay.plan.inputs], lines, mapping)
    if missing := [name for name in needed if name not in found]:
        raise MissingColumns(missing)
    plan = without_inputs(replay.plan, replay.plan.inputs.keys() - found.keys())
    plan = with_new_identifiers(plan, {name: lines.named[own] for name, own in found.items()}, used)
    lines, plan = yield from reread_lines(lines, model, plan, own_names=found, needed=needed)

    own_names = _names_for_steps(lines, found)
    known_lines = _under_names(lines, own_names)
    replay = replace(replay, plan=plan)
    about_the_latest: list[Notice] = []
    if latest_period:
        replay, about_the_latest = on_latest_period(replay, known_lines)
    table = yield from _take_steps(replay, known_lines)
    return Replayed(
        table=table,
        lines=lines,
        own_names=own_names,
        filter_notices=[*filter_notices(replay, table), *about_the_latest],
        period_notices=period_notices(replay, table, used),
    )


def _take_steps(replay: Replay, lines: Table) -> Task[SteppedTable]:
    """Where a filter keeps nothing, the error says what dates the lines have."""
    plan = replay.plan
    try:
        table = yield from take_steps(lines, plan.stepping, like=plan)
    except StepError as error:
        if not isinstance(error.__cause__, NoRowKept):
            raise
        earlier_steps = replace(plan.stepping, steps=plan.stepping.steps[: error.place])
        before = yield from take_steps(lines, earlier_steps, like=plan)
        leaving = before.leaving_step if isinstance(before, SteppedTable) else np.full(lines.rows, NOWHERE, np.int32)
        raise refusal_of(replay, error.place, lines=lines, leaving_step=leaving) or error from None
    assert isinstance(table, SteppedTable)
    return table


def is_made_already(model: Model, table: Table, mapping: Mapping[str, str]) -> bool:
    """Whether the table is what the steps make, as our own export is, rather than what they start from.

    A measure may be named after its column, so that a column is there shows nothing unless no log had it.
    """
    assert model.replay
    plan = model.replay.plan
    used = list(model.transform.named)
    present = found_names(used, table, mapping)
    needed = needed_columns(plan, used)
    has_all_inputs = len(found_names(needed, table, mapping)) == len(needed)
    has_all_used = len(present) == len(used)
    shows_steps = _has_new_columns(present, model.replay)
    if has_all_inputs and not (plan.layouts and has_all_used):
        return False
    keys = _own_keys(plan, model.recipe.columns, table, mapping=mapping)
    if not keys:
        return shows_steps
    if has_all_inputs:
        shows_steps = _has_new_columns(found_names(model.recipe.columns, table, mapping), model.replay)
    return (shows_steps or (has_all_used and not has_all_inputs)) and not _repeat(keys, table)


def made_already_notice(model: Model) -> Notice:
    assert model.replay
    if model.replay.plan.layouts:
        return Notice(Text("This table is rolled up already, so its rows were labelled as they are, with no step."))
    return Notice(Text("This table has the computed columns already, so its rows were labelled with no step."))


def _has_new_columns(names: Collection[str], replay: Replay) -> bool:
    made = made_columns(replay.plan)
    return any(name in made and find_name(name, replay.columns) is None for name in names)


def _own_keys(plan: Plan, names: Collection[str], table: Table, *, mapping: Mapping[str, str]) -> list[str]:
    keys = last_keys(plan, names)
    found = found_names(keys, table, mapping)
    return list(found.values()) if len(found) == len(keys) else []


def _repeat(keys: Collection[str], table: Table) -> bool:
    columns = [table.named[name] for name in keys]
    groups = groups_by([encode_texts(column.cells, field_of(column)) for column in columns])
    return bool(groups.count and groups.sizes.max() > 1)


def _names_for_steps(lines: Table, found: Mapping[str, str]) -> dict[str, str]:
    """The lines' own name for each column that the steps get, in order.

    One column may stand for two of the plan's. One that has the name of another's stand-in gives way.
    """
    taken = {*found, *lines.named}
    own_names: dict[str, str] = {}
    for own in lines.named:
        names = [name for name, stand_in in found.items() if stand_in == own]
        if not names:
            names = [unused_name(own, taken) if own in found else own]
        own_names |= dict.fromkeys(names, own)
    return own_names


def _under_names(lines: Table, own_names: Mapping[str, str]) -> Table:
    if all(name == own for name, own in own_names.items()):
        return lines
    columns = tuple(replace(lines.named[own], name=name) for name, own in own_names.items())
    # The file's header no longer tells where each column is.
    return replace(lines, columns=columns, source=replace(lines.source, header=()))
