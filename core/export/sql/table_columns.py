"""The columns that the user's table must have."""

from typing import NamedTuple

from core.model.model import Model


class TableColumns(NamedTuple):
    names: list[str]
    #: See `Notations.positions`.
    positions: list[str | None]
    #: Whether they end with the column that a stack added. No file has it, so it is asked for only if it counts.
    has_stack_column: bool


def table_columns(model: Model) -> TableColumns:
    replay = model.replay
    notations = replay.notations if replay else model.notations
    stack_column = notations.stack_column
    names = [name for name in (replay.columns if replay else model.recipe.columns) if name != stack_column]
    positions = list(notations.positions)
    if stack_column is None or not _depends_on(model, stack_column):
        return TableColumns(names, positions, has_stack_column=False)
    if positions:
        positions.append(stack_column)
    return TableColumns([*names, stack_column], positions, has_stack_column=True)


def _depends_on(model: Model, name: str) -> bool:
    used = list(model.transform.named)
    if model.replay is None:
        return name in used
    from core.model.step_columns import needed_columns

    return name in needed_columns(model.replay.plan, used)
