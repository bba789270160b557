"""The choice of the column by which the rows of two tables are matched."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.base.formatting import abridge, listing
from core.base.text import tr
from core.model.comparing.id_columns import IdColumns, namesakes
from core.steps.stepped_table import row_keys_of
from core.table.table import Table
from rimegui.widgets.controls import Choice, label
from rimegui.widgets.layouts import STRETCH, row

_CHARACTERS = 18


class IdChooser(QWidget):
    """The second drop-down follows the first, where the second table has a column of that name."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.before = Choice(tr("ID column of the first table"), _CHARACTERS)
        self.after = Choice(tr("ID column of the second table"), _CHARACTERS)
        self._tables: tuple[Table, Table] | None = None
        self._renamed: Mapping[str, str] = {}
        self.setLayout(row(label(tr("Match the rows by")), self.before, label("="), self.after, STRETCH))
        self.before.currentIndexChanged.connect(self._follow)
        self.after.currentIndexChanged.connect(self.changed)

    @property
    def ids(self) -> IdColumns | None:
        """None until both are chosen."""
        if self.before.value and self.after.value:
            return IdColumns(self.before.value, self.after.value)
        return None

    @property
    def is_half_chosen(self) -> bool:
        return bool(self.before.value) != bool(self.after.value)

    def offer(self, before: Table, after: Table, renamed: Mapping[str, str]) -> None:
        """A choice that these tables allow stays."""
        self._tables = (before, after)
        self._renamed = renamed
        self.show_ids(self.ids)
        if self.is_half_chosen:
            self.show_ids(None)

    def show_ids(self, ids: IdColumns | None) -> None:
        self._fill(*(ids or (None, None)))

    def _fill(self, before: tuple[str, ...] | None, after: tuple[str, ...] | None) -> None:
        assert self._tables
        first, second = self._tables
        keys = row_keys_of(first)
        self.before.fill(_entries(first, keys), before)
        self.after.fill(_entries(second, namesakes(keys, second, self._renamed) or row_keys_of(second)), after)

    def _follow(self) -> None:
        assert self._tables
        chosen = self.before.value
        self._fill(chosen, namesakes(chosen, self._tables[1], self._renamed) if chosen else None)
        self.changed.emit()


def _entries(table: Table, keys: tuple[str, ...]) -> list[tuple[str, tuple[str, ...] | None]]:
    """Each column, and before them a roll-up's keys together."""
    choices = [(name,) for name in table.named]
    together = [keys] if len(keys) > 1 else []
    return [(tr("Choose a column"), None), *((listing([*map(abridge, names)]), names) for names in together + choices)]
