"""What the charts share that give each cluster a line of its own."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QWheelEvent

from core.export.captions import titled
from rimegui.charts.base import Data
from rimegui.charts.canvas import Canvas
from rimegui.charts.plot import Plot

#: In pixels: the least that a cluster gets on screen, and what it gets in a figure.
_LINE_ON_SCREEN = 17
_LINE_ON_PAPER = 26
#: A figure grows no taller for more clusters than this.
_MOST_LINES_ON_PAPER = 100


class ByCluster(Plot[Data]):
    """Cluster j is drawn around the height j, from the top. It grows with them, so put it where it can scroll."""

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._cluster_count = 0
        self._panel = self.add_panel(self._draw)
        self._panel.vb.invertY()

    def natural_size(self) -> QSize:
        lines = min(self._cluster_count, _MOST_LINES_ON_PAPER)
        return QSize(900, max(360, 140 + _LINE_ON_PAPER * lines))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel is left to the area that scrolls."""
        event.ignore()

    def _list_clusters(self, names: Sequence[str]) -> None:
        self._cluster_count = len(names)
        self.setMinimumHeight(70 + _LINE_ON_SCREEN * len(names))
        self._panel.y_ruler.name_places(titled(names), longest=40 if self.on_paper else 28)
        self._panel.show_range(y=(-0.6, len(names) - 0.4))

    def _draw(self, canvas: Canvas, data: Data) -> None:
        raise NotImplementedError
