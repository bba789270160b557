"""The column editor's list of values. It shows an edit at once, and tells of it, so that it can be tried."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor

from core.base.formatting import percent, shorten
from core.base.text import Text, tr
from core.prepare.editing.distribution import Distribution, Level
from core.table.codes import number_or_none
from core.table.table import number_as_level
from rimegui.widgets.controls import tip
from rimegui.widgets.icons import icon
from rimegui.widgets.items import ALIGNMENT, DECORATION, TEXT, TOOLTIP, Index
from rimegui.widgets.theme import look

TICK = Qt.ItemDataRole.CheckStateRole
EDIT = Qt.ItemDataRole.EditRole
#: None is for columns that differ.
TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked, None: Qt.CheckState.PartiallyChecked}
#: In characters. Painting more would be slow, and no cell is that wide.
_LONGEST_LEVEL = 300


class Part(IntEnum):
    """The columns of the list."""

    VALUE = 0
    LABEL = 1
    POINT = 2
    CELLS = 3
    MISSING = 4


_HEADINGS = {
    Part.VALUE: Text("Value"),
    Part.LABEL: Text("Label"),
    Part.POINT: Text("Counts as"),
    Part.CELLS: Text("Cells"),
    Part.MISSING: Text("Missing"),
}


class LevelModel(QAbstractTableModel):
    #: Each with the level, and what it was given.
    ticked = Signal(str, bool)
    labelled = Signal(str, str)
    scored = Signal(str, float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.levels: list[Level] = []
        self.is_scale = False
        self.can_reorder = False
        self._may_be_coded = False
        self._cells = 1
        #: What the longest bar stands for, here or in the histogram. It is never 0.
        self.most_rows = 1

    def show(self, distribution: Distribution) -> None:
        """A list of the same length is not reset, so that a label that is being typed stays."""
        self.is_scale = distribution.kind == "scale"
        self.can_reorder = distribution.kind in ("scale", "category") and len(distribution.levels) > 1
        self._may_be_coded = distribution.may_be_coded
        self._cells = distribution.cells
        self.most_rows = max((level.rows for level in distribution.levels), default=0) or 1
        if distribution.histogram:
            self.most_rows = max(self.most_rows, int(distribution.histogram.counts.max()))
        self._replace(distribution.levels)

    def place_of(self, level: str | None) -> int | None:
        return next((place for place, listed in enumerate(self.levels) if listed.level == level), None)

    def counts(self, level: Level) -> bool:
        """Whether its cells have a value."""
        return not level.is_missing and level.fits

    def share_text(self, level: Level) -> str:
        return percent(level.rows / self._cells)

    # The order

    def move(self, place: int, to: int) -> None:
        # Qt wants the row before which it goes, counted before the move.
        self.beginMoveRows(QModelIndex(), place, place, QModelIndex(), to + 1 if to > place else to)
        self.levels.insert(to, self.levels.pop(place))
        self.endMoveRows()

    def reverse(self) -> None:
        self._replace(self.levels[::-1])

    def order(self, moved: str) -> list[str]:
        """A scale leaves out its missing codes, and the levels without a point that nobody has moved onto it."""
        if not self.is_scale:
            return [level.level for level in self.levels]
        counted = [level for level in self.levels if not level.is_missing]
        while counted and not counted[-1].points and counted[-1].level != moved:
            counted.pop()
        return [level.level for level in counted]

    # What Qt asks

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.levels)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Part)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == ALIGNMENT:
            return _alignment(Part(section))
        return str(_HEADINGS[Part(section)]) if role == TEXT else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if not index.isValid():
            return flags
        level = self.levels[index.row()]
        is_label = index.column() == Part.LABEL and bool(level.level)
        is_point = index.column() == Part.POINT and not level.is_missing
        return flags | Qt.ItemFlag.ItemIsEditable if is_label or is_point else flags

    def data(self, index: Index, role: int = TEXT) -> object:
        level = self.levels[index.row()]
        part = Part(index.column())
        if role == TEXT:
            return shorten(self._text(level, part), _LONGEST_LEVEL)
        if role == EDIT:
            return _typed_before(level, part)
        if role == TICK and part == Part.MISSING and self._can_tick(level):
            return TICKS[level.is_missing]
        if role == TOOLTIP:
            return self._tip(level, part)
        if role == DECORATION and part == Part.VALUE and self.can_reorder:
            return icon("grip")
        if role == Qt.ItemDataRole.ForegroundRole and not (self.counts(level) and level.level):
            return QColor(look().theme.muted)
        return _alignment(part) if role == ALIGNMENT else None

    # Edits

    def toggle(self, place: int) -> None:
        """A code that only some of the columns have goes to all of them first."""
        level = self.levels[place]
        if self._can_tick(level):
            self._change(place, replace(level, is_missing=not level.is_missing))
            self.ticked.emit(level.level, not level.is_missing)

    def enter(self, name: str, part: Part, typed: str) -> None:
        """By the level's name, since it may have moved while this was being typed."""
        place = self.place_of(name)
        number = number_or_none(typed)
        if place is None:
            return
        if part == Part.LABEL:
            self._change(place, replace(self.levels[place], labels=(typed,)))
            self.labelled.emit(name, typed)
        elif number is not None:
            self._change(place, replace(self.levels[place], points=(number,)))
            self.scored.emit(name, number)

    def _can_tick(self, level: Level) -> bool:
        return self._may_be_coded and bool(level.level)

    def _change(self, place: int, level: Level) -> None:
        self.levels[place] = level
        self.dataChanged.emit(self.index(place, 0), self.index(place, len(Part) - 1))

    def _replace(self, levels: Sequence[Level]) -> None:
        if levels and len(levels) == len(self.levels):
            self.levels = list(levels)
            self.dataChanged.emit(self.index(0, 0), self.index(len(levels) - 1, len(Part) - 1))
        else:
            self.beginResetModel()
            self.levels = list(levels)
            self.endResetModel()

    def _text(self, level: Level, part: Part) -> str:
        if part == Part.VALUE:
            return level.level or tr("(blank)")
        if part == Part.LABEL:
            return " / ".join(level.labels)
        if part == Part.POINT:
            return "–" if level.is_missing or not level.points else " / ".join(map(number_as_level, level.points))
        return f"{level.rows:,}" if part == Part.CELLS else ""

    def _tip(self, level: Level, part: Part) -> str | None:
        if part == Part.MISSING and level.is_missing is None:
            return tip(tr("A missing code in some of the columns."))
        if part == Part.POINT and len(level.points) > 1:
            return tip(tr("It counts differently from column to column."))
        if part == Part.POINT:
            return tip(tr("Double-click to type another number."))
        text = self._text(level, part)
        return tip(shorten(text, _LONGEST_LEVEL)) if text and part != Part.CELLS else None


def _typed_before(level: Level, part: Part) -> str:
    """What a cell's field starts with: nothing, where the columns differ."""
    texts = level.labels if part == Part.LABEL else [number_as_level(point) for point in level.points]
    return texts[0] if len(texts) == 1 else ""


def _alignment(part: Part) -> Qt.AlignmentFlag:
    if part in (Part.POINT, Part.MISSING):
        return Qt.AlignmentFlag.AlignCenter
    return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
