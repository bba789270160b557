"""What the window shows before a table is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from core.base.text import tr
from core.readers.samples import SAMPLES
from rimegui.files.opening import Opener
from rimegui.files.places import recent_files
from rimegui.widgets.controls import ElidedLabel, button, label
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row

#: No more than there is room for beside the samples. The File menu has the rest.
MOST_RECENT_TILES = 5


class StartPage(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        self.open_button = button(tr("Open a file…"), opener.choose_file, "primary")
        drop_area = _drop_area(self.open_button, button(tr("Paste from the clipboard"), opener.paste))
        self.samples = {
            name: _tile(str(sample.title), str(sample.summary), partial(opener.open_sample, name))
            for name, sample in SAMPLES.items()
        }
        self._recent = column()

        samples = column(label(tr("Try a sample"), "heading"), *self.samples.values(), STRETCH)
        recent = column(label(tr("Recent files"), "heading"), self._recent, STRETCH)
        page = frame(column(_heading(), drop_area, row((samples, 1), (recent, 1), gap=24), gap=20))
        page.setMaximumWidth(900)
        self.setLayout(column(STRETCH, row(STRETCH, (page, 8), STRETCH), STRETCH, margin=16))

    def showEvent(self, event: QShowEvent) -> None:
        empty(self._recent)
        paths = recent_files()[:MOST_RECENT_TILES]
        for path in paths:
            self._recent.addWidget(_tile(path.name, str(path.parent), partial(self._opener.open_path, path)))
        if not paths:
            self._recent.addWidget(label(tr("Files that you open will be listed here."), "muted"))


def _heading() -> QLayout:
    logo = label()
    logo.setPixmap(icon("app").pixmap(52, 52))
    tagline = label(tr("Find the groups in a table, understand them, and hand them on."), "muted")
    return row(logo, column(label("RimeCluster", "title"), tagline, gap=0), STRETCH, gap=14)


def _drop_area(*buttons: QPushButton) -> QWidget:
    prompt = label(tr("Drop a table here, or several to stack them"), "strong")
    formats = label(tr("CSV, Excel, SPSS, Stata, SAS, JSON, Parquet and more, also zipped"), "muted")
    for line in (prompt, formats):
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(prompt, formats, row(STRETCH, *buttons, STRETCH, gap=8), margin=26, gap=10), "drop")


def _tile(title: str, detail: str, action: Callable[[], object]) -> QPushButton:
    """A button of two lines."""
    tile = button("", action, "tile")
    tile.setLayout(column(_tile_line(title, "strong"), _tile_line(detail, "muted"), margin=(12, 6, 12, 6), gap=1))
    tile.setMinimumHeight(2 * tile.fontMetrics().height() + 18)
    tile.setAccessibleName(title)
    return tile


def _tile_line(text: str, role: str) -> ElidedLabel:
    line = ElidedLabel(role)
    line.setText(text)
    line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return line
