"""A chart as a figure for a paper or a slide: on white, with its title and legend, as PNG, SVG or PDF."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.base.errors import UserError
from core.base.text import Text, tr
from rimegui.charts.base import Chart, chart_font
from rimegui.widgets.marks import draw_mark
from rimegui.widgets.theme import LIGHT

SCREEN_DPI = 96
FORMATS = (".png", ".svg", ".pdf")
_MARGIN, _TITLE, _LINE = 16, 44, 20


@dataclass(frozen=True)
class Paper:
    #: In pixels at 96 to the inch. None is the chart's own best size.
    size: QSize | None = None
    dpi: int = 300


def _draw(chart: Chart[Any], painter: QPainter, size: QSize) -> None:
    copy: Any = chart.paper_copy()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.fillRect(QRect(0, 0, size.width(), size.height()), QColor("white"))
    area = QRectF(_MARGIN, _TITLE, size.width() - 2 * _MARGIN, size.height() - _TITLE - _MARGIN)
    painter.setPen(QColor(LIGHT.text))
    painter.setFont(chart_font(16, bold=True))
    painter.drawText(
        QPointF(_MARGIN + 6, 29),
        painter.fontMetrics().elidedText(copy.title, Qt.TextElideMode.ElideRight, int(area.width())),
    )
    if legend := list(copy.legend()):
        per_column = max(2, int(area.height() // _LINE) - 1)
        if len(legend) > 2 * per_column:
            legend[2 * per_column - 1 :] = [(-1, tr("and {n:,} more", n=len(legend) - 2 * per_column + 1))]
        painter.setFont(chart_font(12))
        metrics, columns = QFontMetrics(chart_font(12)), math.ceil(len(legend) / per_column)
        width = min(max(metrics.horizontalAdvance(name) for _, name in legend) + 32, area.width() * 0.42 / columns)
        area.setWidth(area.width() - width * columns)
        for place, (mark, name) in enumerate(legend):
            at = QPointF(area.right() + 10 + place // per_column * width, area.top() + 18 + place % per_column * _LINE)
            if mark >= 0:
                draw_mark(painter, mark, at, 5)
            painter.drawText(
                at + QPointF(12, 4), metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(width) - 24)
            )
    copy.render_to(painter, area)
    copy.deleteLater()


def figure_image(chart: Chart[Any], paper: Paper) -> QImage:
    size, scale = paper.size or chart.natural_size(), paper.dpi / SCREEN_DPI
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    if image.isNull():
        raise UserError(Text("The picture would be too large: lower its size or resolution."))
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _draw(chart, painter, size)
    image.setDotsPerMeterX(round(paper.dpi / 0.0254))
    image.setDotsPerMeterY(round(paper.dpi / 0.0254))
    return image


@contextmanager
def memory_file() -> Iterator[QBuffer]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    yield buffer


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def encoded(figure: QImage | bytes) -> bytes:
    """A figure's file. Compressing a picture is slow, and may be done on any thread."""
    if isinstance(figure, bytes):
        return figure
    with memory_file() as buffer:
        figure.save(buffer, "PNG")  # type: ignore[call-overload]
        return contents(buffer)


def draw_figure(chart: Chart[Any], suffix: str, paper: Paper) -> QImage | bytes:
    if suffix not in FORMATS:
        raise UserError(Text("A figure's name must end with .png, .svg or .pdf."))
    if suffix == ".png":
        return figure_image(chart, paper)
    size = paper.size or chart.natural_size()
    with memory_file() as buffer:
        device: Any
        if suffix == ".svg":
            device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            device.setOutputDevice(buffer)
            device.setSize(size)
            device.setViewBox(QRect(0, 0, size.width(), size.height()))
            device.setDescription("RimeCluster")
        else:
            device = QPdfWriter(buffer)
            inches = QSizeF(size) / SCREEN_DPI
            device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
            device.setPageMargins(QMarginsF())
        device.setResolution(SCREEN_DPI)
        device.setTitle(chart.title)
        with QPainter(device) as painter:
            _draw(chart, painter, size)
        return contents(buffer)
