"""The size and resolution of a figure."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from core.base.params import Params, param
from core.base.text import Text, tr
from rimegui.files.figures import SCREEN_DPI, Paper
from rimegui.widgets.controls import button, label
from rimegui.widgets.forms import Form
from rimegui.widgets.layouts import STRETCH, column, row

_PER_CM = SCREEN_DPI / 2.54


@dataclass(frozen=True)
class _Size(Params):
    width: float = param(24.0, Text("Width (cm)"), help=Text("The figure's size on the page."), low=8.0, high=100.0)
    height: float = param(15.0, Text("Height (cm)"), help=Text("The figure's size on the page."), low=6.0, high=100.0)
    dpi: int = param(
        300, Text("Dots per inch"), help=Text("For PNG only. Journals usually ask for 300."), low=50, high=1_200
    )


class FigureSize(QDialog):
    def __init__(self, natural: QSize, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Figure size"))
        width, height = (min(100.0, max(8.0, round(side / _PER_CM, 1))) for side in (natural.width(), natural.height()))
        self._size = _Size(width, height)
        self.form, self._pixels = Form(_Size.settings(), self._set), label(role="muted")
        self.form.show_values(self._size)
        self.save_button = button(tr("Save…"), self.accept, "primary")
        self.save_button.setDefault(True)
        self.setLayout(
            column(
                self.form,
                self._pixels,
                row(STRETCH, button(tr("Cancel"), self.reject), self.save_button),
                margin=14,
                gap=10,
            )
        )
        self._set("dpi", self._size.dpi)

    @property
    def paper(self) -> Paper:
        return Paper(QSize(round(self._size.width * _PER_CM), round(self._size.height * _PER_CM)), self._size.dpi)

    def _set(self, name: str, value: Any) -> None:
        self._size = replace(self._size, **{name: value})
        pixels = (self.paper.size or QSize()) * (self._size.dpi / SCREEN_DPI)
        self._pixels.setText(tr("As PNG: {width:,} × {height:,} pixels", width=pixels.width(), height=pixels.height()))
