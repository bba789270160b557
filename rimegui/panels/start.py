"""What the window shows before a table is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from core.base.text import tr
from core.readers.samples import SAMPLES
from rimegui.files.opening import Opener
from rimegui.widgets.controls import ElidedLabel, button, label
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row


def _tile(title: str, detail: str, action: Callable[[], object]) -> QPushButton:
    tile, lines = button("", action, "tile"), (ElidedLabel("strong"), ElidedLabel("muted"))
    for line, text in zip(lines, (title, detail), strict=True):
        line.setText(text)
        line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    tile.setLayout(column(*lines, margin=(12, 6, 12, 6), gap=1))
    tile.setMinimumHeight(2 * tile.fontMetrics().height() + 18)
    tile.setAccessibleName(title)
    return tile


class StartPage(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        logo = label()
        logo.setPixmap(icon("app").pixmap(52, 52))
        tagline = label(tr("Find the groups in a table, understand them, and hand them on."), "muted")
        heading = row(logo, column(label("RimeCluster", "title"), tagline, gap=0), STRETCH, gap=14)

        self.open_button = button(tr("Open a file…"), opener.choose_file, "primary")
        prompt, formats = (
            label(tr("Drop a table here"), "strong"),
            label(tr("CSV, Excel, OpenDocument, Parquet, SPSS, ARFF or MATLAB"), "muted"),
        )
        for line in (prompt, formats):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.open_button, button(tr("Paste from the clipboard"), opener.paste), STRETCH, gap=8)
        drop = frame(column(prompt, formats, buttons, margin=26, gap=10), "drop")

        self.samples = {
            name: _tile(str(x.title), str(x.summary), partial(opener.open_sample, name)) for name, x in SAMPLES.items()
        }
        self._recent = column()
        lists = row(
            (column(label(tr("Try a sample"), "heading"), *self.samples.values(), STRETCH), 1),
            (column(label(tr("Recent files"), "heading"), self._recent, STRETCH), 1),
            gap=24,
        )
        page = frame(column(heading, drop, lists, gap=20))
        page.setMaximumWidth(900)
        self.setLayout(column(STRETCH, row(STRETCH, (page, 8), STRETCH), STRETCH, margin=16))

    def showEvent(self, event: QShowEvent) -> None:
        empty(self._recent)
        paths = self._opener.recent_files()[:5]
        for path in paths:
            self._recent.addWidget(_tile(path.name, str(path.parent), partial(self._opener.open_path, path)))
        if not paths:
            self._recent.addWidget(label(tr("Files that you open will be listed here."), "muted"))
