"""The files that Apply stacks, each with a button that takes it away."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QToolButton, QWidget

from core.base.text import tr
from rimegui.widgets.controls import ElidedLabel, tip, tool
from rimegui.widgets.layouts import column, empty, frame, row, scrolling

_FILES_IN_A_LINE = 4
#: More lines than this scroll.
_MOST_LINES = 2
#: In pixels.
_LINE_HEIGHT = 30
_GAP = 4


class FileList(QWidget):
    """It is hidden while there is one file, which the heading names and which cannot be taken away."""

    #: With the file's place in the list.
    removed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.remove_buttons: list[QToolButton] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        for place in range(_FILES_IN_A_LINE):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(scrolling(frame(self._grid))))
        self.hide()

    def show_files(self, paths: Sequence[Path]) -> None:
        empty(self._grid)
        self.remove_buttons = []
        for place, path in enumerate(paths):
            self._grid.addWidget(self._entry(path, place), *divmod(place, _FILES_IN_A_LINE))
        lines = min((len(paths) - 1) // _FILES_IN_A_LINE + 1, _MOST_LINES)
        self.setFixedHeight(lines * (_LINE_HEIGHT + _GAP) - _GAP)
        self.setVisible(len(paths) > 1)

    def _entry(self, path: Path, place: int) -> QFrame:
        name = ElidedLabel()
        name.setText(path.name)
        name.setToolTip(tip(path))
        remove = tool("close", tr("Remove “{name}”", name=path.name), partial(self.removed.emit, place))
        self.remove_buttons.append(remove)
        entry = frame(row((name, 1), remove, margin=(8, 0, 2, 0), gap=2), "box")
        entry.setFixedHeight(_LINE_HEIGHT)
        return entry
