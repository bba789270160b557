"""The line icons of resources/icons, by name and in any colour."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

ICONS = Path(str(files("resources") / "icons"))
#: In pixels, on a button.
ICON_SIDE = 18
#: The colour in the icons' files. It reads on light and on dark.
_GREY = "#7d8898"
#: The system shows the application's own icon at many sizes. The others need only 100% and 200% scaling.
_APP_SIDES = (16, 18, 32, 36, 64, 256)
_BUTTON_SIDES = (ICON_SIDE, 2 * ICON_SIDE)


@cache
def icon(name: str, colour: str | None = None) -> QIcon:
    sides = _APP_SIDES if name == "app" else _BUTTON_SIDES
    pictures = QIcon()
    for side in sides:
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, name, pixmap.rect(), colour or _GREY)
        pictures.addPixmap(pixmap)
    return pictures


def draw_icon(painter: QPainter, name: str, rect: QRect, colour: str) -> None:
    _renderer(name, colour).render(painter, rect)


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    drawing = (ICONS / f"{name}.svg").read_bytes()
    return QSvgRenderer(drawing.replace(_GREY.encode(), colour.encode()))
