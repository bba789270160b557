"""The light and the dark theme, and which of them is in force."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from rimegui.widgets.icons import ICONS


@dataclass(frozen=True)
class Theme:
    """Each colour is also a variable of resources/style.qss."""

    #: Behind the panels, and behind content such as charts, tables and fields.
    window: str
    surface: str
    text: str
    muted: str
    #: Between parts, and around controls.
    line: str
    edge: str
    #: Behind an item.
    hover: str
    selected: str
    accent: str
    on_accent: str
    #: Behind a warning, and of its text.
    caution: str
    warning: str
    good: str


LIGHT = Theme(
    window="#f4f6f9",
    surface="#ffffff",
    text="#1c2430",
    muted="#5d6878",
    line="#e0e5ec",
    edge="#c8d0db",
    hover="#e9edf3",
    selected="#dfebfa",
    accent="#1d5fae",
    on_accent="#ffffff",
    caution="#fdf1d8",
    warning="#9a5b00",
    good="#147a55",
)
DARK = Theme(
    window="#1b1f26",
    surface="#232831",
    text="#e4e8ee",
    muted="#9ba6b5",
    line="#333a46",
    edge="#48515f",
    hover="#2e3541",
    selected="#2a3d57",
    accent="#6fb1ff",
    on_accent="#0d1a2b",
    caution="#43381f",
    warning="#f0b64f",
    good="#5fd3a3",
)


def faded(colour: str, alpha: float) -> QColor:
    translucent = QColor(colour)
    translucent.setAlphaF(alpha)
    return translucent


class Look(QObject):
    """The theme in force. It follows the system unless the user has chosen one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme = LIGHT
        #: "system", "light" or "dark".
        self.choice = "system"
        self._applied = False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._apply()

    def _wanted_theme(self) -> Theme:
        if self.choice == "system":
            is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        else:
            is_dark = self.choice == "dark"
        return DARK if is_dark else LIGHT

    def _apply(self) -> None:
        application = QApplication.instance()
        if not isinstance(application, QApplication):
            return
        theme = self._wanted_theme()
        if not self._applied:
            application.setStyle("Fusion")
            add_bundled_fonts()
        elif theme is self.theme:
            return
        self.theme = theme
        self._applied = True
        application.setPalette(_palette(theme))
        application.setStyleSheet(_style_sheet(theme))
        self.changed.emit()


@cache
def look() -> Look:
    """The application's one `Look`."""
    return Look()


def add_bundled_fonts() -> None:
    """The Linux archive brings fonts, for a system that has none, or none for Chinese."""
    system_has_fonts = bool(QFontDatabase.families())
    folder = files("resources") / "fonts"
    if not folder.is_dir():
        return
    for font in folder.iterdir():
        QFontDatabase.addApplicationFont(str(font))
    if not system_has_fonts:
        QApplication.setFont(QFont("DejaVu Sans", 9))


def _palette(theme: Theme) -> QPalette:
    """For whatever the style sheet leaves to Qt."""
    Role = QPalette.ColorRole
    colours = {
        Role.Base: theme.surface,
        Role.Button: theme.surface,
        Role.ToolTipBase: theme.surface,
        Role.Window: theme.window,
        Role.AlternateBase: theme.window,
        Role.Text: theme.text,
        Role.WindowText: theme.text,
        Role.ButtonText: theme.text,
        Role.ToolTipText: theme.text,
        Role.Highlight: theme.accent,
        Role.Link: theme.accent,
        Role.Accent: theme.accent,
        Role.HighlightedText: theme.on_accent,
        Role.PlaceholderText: theme.muted,
    }
    palette = QPalette(QColor(theme.window))
    for role, colour in colours.items():
        palette.setColor(role, QColor(colour))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, faded(theme.muted, 0.6))
    return palette


def _style_sheet(theme: Theme) -> str:
    template = Template((files("resources") / "style.qss").read_text("utf-8"))
    return template.substitute(asdict(theme), icons=ICONS.as_posix())
