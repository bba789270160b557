"""Ward's tree on its side, so that the tips' names can be read, and the line that cuts it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QPen, QWheelEvent

from core.analysis.dendrogram import Branch, Dendrogram
from core.base.text import tr
from core.export.captions import titled
from core.export.merges import tip_title
from rimegui.charts.base import chart_font
from rimegui.charts.canvas import Canvas, pen
from rimegui.charts.plot import Plot
from rimegui.widgets.marks import cluster_colour, draw_mark

#: In pixels: the least that a tip gets on screen, what it gets in a figure, and what the axis and the handle take.
_LINE_ON_SCREEN = 13
_LINE_ON_PAPER = 17
_AROUND_THE_TIPS = 85
#: In a figure that is too low for this many pixels to a tip, they lose their titles.
_LOWEST_TITLED_LINE = 10
#: The axis runs from and to these shares of the last merge's height, which leaves room for the marks and the line.
_AXIS_START = -0.025
_AXIS_END = 1.08
#: The room above the tips, for the handle, as a share of theirs, and at most this many lines.
_HEAD_SHARE = 0.07
_MOST_HEAD_LINES = 2
#: In pixels: the handle's height, how near to the line it can be grabbed, and the radii of the tips' marks.
_HANDLE_HEIGHT = 20
_GRIP = 10
_SMALLEST_MARK = 2.0
_LARGEST_MARK = 5.0

#: By how much each key changes K. The line moves as the arrow points.
_STEPS = {Qt.Key.Key_Left: 1, Qt.Key.Key_Right: -1, Qt.Key.Key_Plus: 1, Qt.Key.Key_Minus: -1}


@dataclass(frozen=True, eq=False)
class DendrogramData:
    dendrogram: Dendrogram
    #: The clusters'. There are none while the line is away from the result's cut.
    names: Sequence[str]


class DendrogramChart(Plot[DendrogramData]):
    """It says what the user does to the line, and is then given the next cut. Put it where it can scroll."""

    grabbed = Signal()
    #: The line was dragged to this height, or a key asked for so many more clusters.
    dragged = Signal(float)
    stepped = Signal(int)
    #: The line was let go of, or Enter was pressed.
    released = Signal()
    cancelled = Signal()

    def __init__(self, on_paper: bool = False) -> None:
        super().__init__(on_paper)
        self._panel = self.add_panel(self._draw)
        self._panel.vb.invertY()
        self._panel.vb.sigResized.connect(self._title_the_tips)
        #: Where the line is while it is being dragged.
        self._held_at: float | None = None
        #: How far beside the line it was grabbed, so that it does not jump to the pointer.
        self._grip_offset = 0.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def title(self) -> str:
        return tr("Dendrogram")

    @property
    def is_held(self) -> bool:
        return self._held_at is not None

    def legend(self) -> Sequence[tuple[int, str]]:
        return list(enumerate(titled(self.data.names))) if self.data else []

    def natural_size(self) -> QSize:
        tips = len(self.data.dendrogram.tips) if self.data else 0
        return QSize(1_000, max(420, 2 * _AROUND_THE_TIPS + _LINE_ON_PAPER * tips))

    def arrange(self, data: DendrogramData) -> None:
        dendrogram = data.dendrogram
        tips = len(dendrogram.tips)
        top = dendrogram.root.height or dendrogram.cut_height or 1.0
        head = min(_HEAD_SHARE * tips, _MOST_HEAD_LINES)
        self.setMinimumHeight(_AROUND_THE_TIPS + _LINE_ON_SCREEN * tips)
        self._panel.show_range(x=(_AXIS_START * top, _AXIS_END * top), y=(-0.4 - head, tips - 0.4))
        self.label_axes(self._panel, across=_caption(dendrogram))
        self.setAccessibleDescription(_handle_text(dendrogram))
        self._title_the_tips()

    def pixel_of(self, height: float, place: float) -> QPoint:
        return QPoint(self.mapFromScene(self._panel.vb.mapViewToScene(QPointF(height, place))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.data and event.button() == Qt.MouseButton.LeftButton and self._is_on_the_line(event):
            self.setFocus()
            self._held_at = self.data.dendrogram.cut_height
            self._grip_offset = self._height_under(event) - self._held_at
            self.grabbed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_held:
            self._drag_to(event)
        can_drag = self.is_held or self._is_on_the_line(event)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor if can_drag else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_held and event.button() == Qt.MouseButton.LeftButton:
            self.let_go()
            self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            self.let_go()
            self.cancelled.emit()
        elif key in _STEPS and not self.is_held:
            self.stepped.emit(_STEPS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.is_held:
            self.released.emit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel is left to the area that scrolls."""
        event.ignore()

    def let_go(self) -> None:
        """End a drag, without a signal."""
        self._held_at = None
        self.viewport().update()

    def _is_on_the_line(self, event: QMouseEvent) -> bool:
        """Or on its handle, which lies above the first tip."""
        if not self.data:
            return False
        dendrogram = self.data.dendrogram
        line = self.pixel_of(dendrogram.cut_height, -0.5)
        is_at_the_top = event.position().y() < line.y()
        reach = self._handle_width(dendrogram) if is_at_the_top else _GRIP
        return abs(event.position().x() - line.x()) <= reach

    def _height_under(self, event: QMouseEvent) -> float:
        return float(self._panel.vb.mapSceneToView(self.mapToScene(event.position().toPoint())).x())

    def _drag_to(self, event: QMouseEvent) -> None:
        (_, highest), _ = self._panel.vb.viewRange()
        height = self._height_under(event) - self._grip_offset
        self._held_at = min(max(height, 0.0), highest)
        self.dragged.emit(self._held_at)
        self.viewport().update()

    def _title_the_tips(self) -> None:
        if not self.data:
            return
        tips = self.data.dendrogram.tips
        has_room = not self.on_paper or self._panel.vb.height() >= _LOWEST_TITLED_LINE * len(tips)
        self._panel.y_ruler.name_places([tip_title(tip) for tip in tips] if has_room else [])

    def _draw(self, canvas: Canvas, data: DendrogramData) -> None:
        dendrogram = data.dendrogram
        cut = dendrogram.cut_height if self._held_at is None else self._held_at
        for merge in dendrogram.merges:
            places = [part.place for part in merge.parts]
            canvas.line([merge.height, merge.height], places, self._pen_of(merge))
            for part in merge.parts:
                # A cluster's colour ends at the cut.
                end = min(merge.height, cut) if merge.cluster is None and part.cluster is not None else merge.height
                canvas.line([end, merge.height], [part.place, part.place], self._pen_of(merge))
                canvas.line([part.height, end], [part.place, part.place], self._pen_of(part))
        self._draw_tips(canvas, dendrogram.tips)
        self._draw_cut(canvas, dendrogram, cut)

    def _pen_of(self, branch: Branch) -> QPen:
        if branch.cluster is None:
            return pen(self.theme.muted, 1.2)
        return pen(cluster_colour(branch.cluster), 1.8)

    def _draw_tips(self, canvas: Canvas, tips: Sequence[Branch]) -> None:
        """A mark's area grows with the tip's rows."""
        most_rows = max(tip.rows for tip in tips)
        for tip in tips:
            at = canvas.point(0, tip.place)
            radius = max(_SMALLEST_MARK, _LARGEST_MARK * (tip.rows / most_rows) ** 0.5)
            if tip.cluster is None:
                canvas.dot(at, radius, self.theme.surface, outline=pen(self.theme.muted))
            else:
                draw_mark(canvas.painter, tip.cluster, at=at, radius=radius)

    def _draw_cut(self, canvas: Canvas, dendrogram: Dendrogram, height: float) -> None:
        theme = self.theme
        is_active = self.hasFocus() and not self.on_paper
        canvas.vertical_line(height, pen(theme.text, 2 if is_active else 1.2, dashed=True))
        width = self._handle_width(dendrogram)
        left = min(max(canvas.x(height) - width / 2, 0), canvas.area.width() - width)
        handle = QRectF(left, 0, width, _HANDLE_HEIGHT)
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(QColor(theme.accent))
        canvas.painter.drawRoundedRect(handle, 5, 5)
        canvas.painter.setFont(chart_font(12, bold=True))
        canvas.text(handle, _handle_text(dendrogram), theme.on_accent)

    def _handle_width(self, dendrogram: Dendrogram) -> int:
        return QFontMetrics(chart_font(12, bold=True)).horizontalAdvance(_handle_text(dendrogram)) + _HANDLE_HEIGHT


def _caption(dendrogram: Dendrogram) -> str:
    if any(tip.cluster is None for tip in dendrogram.tips):
        return tr("Merge height · a hollow mark holds several clusters")
    return tr("Merge height")


def _handle_text(dendrogram: Dendrogram) -> str:
    return f"K = {dendrogram.k}"
