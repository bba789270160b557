"""The size and resolution of a figure."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from core.base.params import Params, param
from core.base.text import Text, tr
from rimegui.dialogs.base import dialog_layout
from rimegui.files.figures import SCREEN_DPI, Paper
from rimegui.widgets.controls import button, label
from rimegui.widgets.forms import Form
from rimegui.widgets.layouts import STRETCH, row

_PIXELS_PER_CM = SCREEN_DPI / 2.54
_NARROWEST_CM = 8.0
_LONGEST_CM = 100.0
_ON_THE_PAGE = Text("The figure's size on the page.")


@dataclass(frozen=True)
class _Size(Params):
    width: float = param(24.0, Text("Width (cm)"), help=_ON_THE_PAGE, low=_NARROWEST_CM, high=_LONGEST_CM)
    height: float = param(15.0, Text("Height (cm)"), help=_ON_THE_PAGE, low=6.0, high=_LONGEST_CM)
    dpi: int = param(
        300, Text("Dots per inch"), help=Text("For PNG only. Journals usually ask for 300."), low=50, high=1_200
    )

    @property
    def on_screen(self) -> QSize:
        return QSize(round(self.width * _PIXELS_PER_CM), round(self.height * _PIXELS_PER_CM))


class FigureSize(QDialog):
    """Unlike a `Dialog`, it outlives being closed, so that `paper` can be read."""

    def __init__(self, natural: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Figure size"))
        self._size = _Size(width=_in_centimetres(natural.width()), height=_in_centimetres(natural.height()))
        self.form = Form(_Size.settings(), self._set)
        self.form.show_values(self._size)
        self.pixels = label(role="muted")
        self.save_button = button(tr("Save…"), self.accept, "primary")
        self.save_button.setDefault(True)
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), self.save_button)
        self.setLayout(dialog_layout(self.form, self.pixels, buttons))
        self._show_pixels()

    @property
    def paper(self) -> Paper:
        return Paper(self._size.on_screen, self._size.dpi)

    def _set(self, name: str, value: Any) -> None:
        self._size = replace(self._size, **{name: value})
        self._show_pixels()

    def _show_pixels(self) -> None:
        pixels = self._size.on_screen * (self._size.dpi / SCREEN_DPI)
        self.pixels.setText(tr("As PNG: {width:,} × {height:,} pixels", width=pixels.width(), height=pixels.height()))


def _in_centimetres(pixels: int) -> float:
    """Within what the form allows for either side."""
    return min(_LONGEST_CM, max(_NARROWEST_CM, round(pixels / _PIXELS_PER_CM, 1)))
