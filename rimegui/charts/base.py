"""What every chart can do, so that any of them can be saved, copied or put in a report."""

from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QApplication

from core.base.palette import Palette
from core.export.captions import titled
from rimegui.widgets.theme import LIGHT, Theme, look

#: What a chart shows.
Data = TypeVar("Data")


def chart_font(pixels: int = 12, bold: bool = False) -> QFont:
    """Sized in pixels, so that it is the same on every device."""
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


class Chart(Generic[Data]):
    """Mixed into a widget whose constructor takes `on_paper`.

    A chart on paper is being drawn for a file: on white, and without what is selected.
    """

    data: Data | None = None
    on_paper = False

    @property
    def theme(self) -> Theme:
        return LIGHT if self.on_paper else look().theme

    @property
    def title(self) -> str:
        raise NotImplementedError

    def legend(self) -> Sequence[tuple[int, str]]:
        """The marks to explain beside a figure: each one's number, as for `draw_mark`, and its text."""
        return ()

    def natural_size(self) -> QSize:
        """That of its figure, unless the user asks for another."""
        return QSize(900, 560)

    def show_data(self, data: Data) -> None:
        raise NotImplementedError

    def clear_data(self) -> None:
        self.data = None

    def paper_copy(self) -> Self:
        """A new chart of the same data, so that drawing a figure does not disturb the one on screen."""
        assert self.data is not None
        copy = type(self)(on_paper=True)  # type: ignore[call-arg]
        copy.show_data(self.data)
        return copy

    def render_to(self, painter: QPainter, area: QRectF) -> None:
        """Draw a chart that is on paper."""
        raise NotImplementedError


def cluster_legend(names: Sequence[str], palette: Palette) -> list[tuple[int, str]]:
    return [(palette[cluster], title) for cluster, title in enumerate(titled(names))]
