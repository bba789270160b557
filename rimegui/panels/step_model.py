"""What the list of steps says of each."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, Qt

from core.base.text import Text, plural
from core.steps.describing import step_text
from core.steps.stacking import stack_text
from core.steps.stepped_table import StepCount, SteppedTable, lines_of
from core.steps.steps import RollUp
from core.table.table import Table
from rimegui.widgets.controls import tip
from rimegui.widgets.items import TEXT, TOOLTIP, Index

#: The rows of more parts than this would not fit on the stack's line.
_MOST_ADDED_UP = 3


@dataclass(frozen=True, kw_only=True)
class StepEntry:
    #: Among the recipe's steps. None for the stack, which makes the source that they start from.
    place: int | None
    title: str
    #: Its rows before and after.
    counts: str
    #: For the tooltip.
    details: tuple[str, ...] = ()


class StepModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[StepEntry] = []

    def show(self, table: Table | None) -> None:
        self.beginResetModel()
        self.entries = _entries_of(table) if table else []
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = TEXT) -> str | None:
        entry = self.entries[index.row()]
        if role == TEXT:
            return entry.title
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{entry.title}, {entry.counts}"
        if role == TOOLTIP:
            return tip("\n".join([entry.title, entry.counts, *entry.details]))
        return None


def first_roll_up(table: Table) -> int | None:
    """Its place among the steps. The rows that come before it are lines."""
    steps = table.plan.stepping.steps if isinstance(table, SteppedTable) else ()
    return next((place for place, step in enumerate(steps) if isinstance(step, RollUp)), None)


def _entries_of(table: Table) -> list[StepEntry]:
    roll_up = first_roll_up(table)
    lines = lines_of(table)
    entries = []
    if lines.source.parts:
        entries.append(_stack_entry(lines, are_lines=roll_up is not None))
    if not isinstance(table, SteppedTable):
        return entries
    for place, (step, count) in enumerate(zip(table.plan.stepping.steps, table.counts, strict=True)):
        counts = [_count_text(count, place=place, roll_up=roll_up)]
        if count.without_key:
            counts.append(Text("{n:,} without a key", n=count.without_key))
        measures = step.measures if isinstance(step, RollUp) else ()
        entry = StepEntry(
            place=place,
            title=str(step_text(step)),
            counts=" · ".join(map(str, counts)),
            details=tuple(f"{measure.name} = {measure.formula}" for measure in measures),
        )
        entries.append(entry)
    return entries


def _stack_entry(lines: Table, *, are_lines: bool) -> StepEntry:
    parts = lines.source.parts
    added_up = " + ".join(f"{part.rows:,}" for part in parts) if len(parts) <= _MOST_ADDED_UP else None
    total = _lines(lines.rows) if are_lines else _rows(lines.rows)
    return StepEntry(
        place=None,
        title=str(stack_text(lines.source)),
        counts=f"{added_up} → {total}" if added_up else str(total),
        details=tuple(f"{part.name}: {part.rows:,}" for part in parts),
    )


def _count_text(count: StepCount, *, place: int, roll_up: int | None) -> Text | str:
    if place == roll_up:
        return f"{_lines(count.before)} → {_rows(count.after)}"
    are_lines = roll_up is not None and place < roll_up
    return f"{count.before:,} → {_lines(count.after) if are_lines else _rows(count.after)}"


def _lines(count: int) -> Text:
    return plural("{n:,} line", "{n:,} lines", count)


def _rows(count: int) -> Text:
    return plural("{n:,} row", "{n:,} rows", count)
