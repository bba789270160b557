"""A short list of names, of which the user ticks some."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    """`itemChanged` says that the user has changed a tick."""

    def __init__(self, purpose: object) -> None:
        super().__init__()
        self.setAccessibleName(str(purpose))
        self.setSpacing(3)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def ticked(self) -> list[str]:
        return [item.text() for item in self._items() if item.checkState() == Qt.CheckState.Checked]

    def fill(self, names: Sequence[str], ticked: Collection[str]) -> None:
        """Without a signal. The list keeps its place if the names are the same."""
        with QSignalBlocker(self):
            if [item.text() for item in self._items()] != list(names):
                self.clear()
                self.addItems(names)
            for item in self._items():
                item.setCheckState(Qt.CheckState.Checked if item.text() in ticked else Qt.CheckState.Unchecked)

    def _items(self) -> list[QListWidgetItem]:
        return [self.item(place) for place in range(self.count())]
