"""Colours, icons and the marks by which clusters are told apart."""

import math
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QPainter,
    QPainterPath,
    QPalette,
    QPixmap,
    QPolygonF,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

ICONS = Path(str(files("resources") / "icons"))


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    text: str
    muted: str
    line: str
    edge: str
    hover: str
    selected: str
    accent: str
    on_accent: str
    caution: str
    warning: str
    good: str


LIGHT = Theme(
    window="#f4f6f9", surface="#ffffff", text="#1c2430", muted="#5d6878", line="#e0e5ec", edge="#c8d0db",
    hover="#e9edf3", selected="#dfebfa", accent="#1d5fae", on_accent="#ffffff", caution="#fdf1d8", warning="#9a5b00",
    good="#147a55",
)  # fmt: skip
DARK = Theme(
    window="#1b1f26", surface="#232831", text="#e4e8ee", muted="#9ba6b5", line="#333a46", edge="#48515f",
    hover="#2e3541", selected="#2a3d57", accent="#6fb1ff", on_accent="#0d1a2b", caution="#43381f", warning="#f0b64f",
    good="#5fd3a3",
)  # fmt: skip

#: Okabe and Ito's colour-blind-safe set, followed by three of Paul Tol's.
_COLOURS = [
    "#0f7fc0",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#b3a800",
    "#7d62c9",
    "#8c8c8c",
    "#a8385f",
]


def cluster_colour(cluster: int, alpha: float = 1.0) -> QColor:
    colour = QColor(_COLOURS[cluster % len(_COLOURS)])
    colour.setAlphaF(alpha)
    return colour


@cache
def _shape(kind: int) -> QPainterPath:
    path = QPainterPath()
    if not kind:
        path.addEllipse(QPointF(), 1, 1)
        return path
    corners, turn, radii = [
        (4, 45, [1.25]),
        (3, 0, [1.4]),
        (4, 0, [1.3]),
        (3, 180, [1.4]),
        (10, 0, [1.5, 0.7]),
        (8, 45, [1.5, 0.6]),
    ][kind - 1]
    angles = [math.radians(turn + 360 * i / corners) for i in range(corners)]
    path.addPolygon(
        QPolygonF([QPointF(math.sin(a), -math.cos(a)) * radii[i % len(radii)] for i, a in enumerate(angles)])
    )
    path.closeSubpath()
    return path


def draw_mark(painter: QPainter, cluster: int, at: QPointF, radius: float, alpha: float = 1.0) -> None:
    """Seven shapes against ten colours: no two of the first seventy clusters look alike."""
    painter.save()
    painter.translate(at)
    painter.scale(radius, radius)
    painter.fillPath(_shape(cluster % 7), cluster_colour(cluster, alpha))
    painter.restore()


@cache
def mark_pixmap(cluster: int, radius: float, ratio: float, alpha: float = 1.0) -> QPixmap:
    side = 2 * math.ceil(1.5 * radius)
    pixmap = QPixmap(math.ceil(side * ratio), math.ceil(side * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_mark(painter, cluster, QPointF(side / 2, side / 2), radius, alpha)
    return pixmap


def add_bundled_fonts() -> None:
    """The Linux archive brings fonts, for a system that has none, or none for Chinese."""
    folder, bare = files("resources") / "fonts", not QFontDatabase.families()
    if folder.is_dir():
        for font in folder.iterdir():
            QFontDatabase.addApplicationFont(str(font))
        if bare:
            QApplication.setFont(QFont("DejaVu Sans", 9))


class Look(QObject):
    """The theme in force. It follows the system unless the user has chosen one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme, self.choice, self._applied = LIGHT, "system", False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = DARK if self.choice == "dark" or (self.choice == "system" and system_is_dark) else LIGHT
        app = QApplication.instance()
        if not isinstance(app, QApplication) or (self._applied and theme is self.theme):
            return
        if not self._applied:
            app.setStyle("Fusion")
            add_bundled_fonts()
        self.theme, self._applied = theme, True
        palette, role = QPalette(QColor(theme.window)), QPalette.ColorRole
        for roles, colour in (
            ((role.Base, role.Button, role.ToolTipBase), theme.surface),
            ((role.Window, role.AlternateBase), theme.window),
            ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.text),
            ((role.Highlight, role.Link, role.Accent), theme.accent),
            ((role.HighlightedText,), theme.on_accent),
            ((role.PlaceholderText,), theme.muted),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.Text, role.WindowText, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, faded(theme.muted, 0.6))
        app.setPalette(palette)
        style = Template((files("resources") / "style.qss").read_text("utf-8"))
        app.setStyleSheet(style.substitute(asdict(theme), icons=ICONS.as_posix()))
        self.changed.emit()


@cache
def look() -> Look:
    return Look()


def faded(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer((ICONS / f"{name}.svg").read_bytes().replace(b"#7d8898", colour.encode()))


def draw_icon(painter: QPainter, name: str, rect: QRect, colour: str) -> None:
    _renderer(name, colour).render(painter, rect)


@cache
def icon(name: str, colour: str | None = None) -> QIcon:
    """A line icon. Its own grey reads on light and on dark."""
    found = QIcon()
    for side in (16, 18, 32, 36, 64, 256) if name == "app" else (18, 36):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw_icon(painter, name, pixmap.rect(), colour or "#7d8898")
        found.addPixmap(pixmap)
    return found
