"""A chart as a figure for a paper or a slide: on white, with its title and legend, as PNG, SVG or PDF."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QObject, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.base.errors import UserError
from core.base.text import Text, tr
from rimegui.charts.base import Chart, chart_font
from rimegui.widgets.marks import draw_mark
from rimegui.widgets.theme import LIGHT

SCREEN_DPI = 96
_METRES_IN_AN_INCH = 0.0254
#: In pixels.
_MARGIN = 16
_TITLE_HEIGHT = 44
_LEGEND_LINE = 20
#: So that the chart keeps most of the figure, a legend has at most so many columns, in this share of the width.
_MOST_LEGEND_COLUMNS = 2
_LEGEND_SHARE = 0.42
#: XML 1.0 (section 2.2) has no way to write these, and Qt passes them through.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Paper:
    #: In pixels at 96 to the inch. None is the chart's own best size.
    size: QSize | None = None
    dpi: int = 300


def draw_figure(chart: Chart[Any], suffix: str, paper: Paper) -> QImage | bytes:
    """On the window's thread. `encoded` turns the answer into the file's contents."""
    size = paper.size or chart.natural_size()
    if suffix == ".png":
        return figure_image(chart, paper)
    if suffix == ".svg":
        return _svg(chart, size)
    if suffix == ".pdf":
        return _pdf(chart, size)
    raise UserError(Text("A figure's name must end with .png, .svg or .pdf."))


def encoded(figure: QImage | bytes) -> bytes:
    """A figure's file. Compressing a picture is slow, and may be done on any thread."""
    if isinstance(figure, bytes):
        return figure
    file = MemoryFile()
    figure.save(file, "PNG")  # type: ignore[call-overload]
    return file.contents()


class MemoryFile(QBuffer):
    """For Qt's writers, which want a device."""

    def __init__(self) -> None:
        super().__init__()
        self.open(QIODevice.OpenModeFlag.WriteOnly)

    def contents(self) -> bytes:
        return bytes(self.data().data())


def figure_image(chart: Chart[Any], paper: Paper) -> QImage:
    size = paper.size or chart.natural_size()
    scale = paper.dpi / SCREEN_DPI
    image = QImage(size * scale, QImage.Format.Format_RGB32)
    if image.isNull():
        raise UserError(Text("The picture would be too large: lower its size or resolution."))
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _draw(chart, painter, size)
    dots_per_metre = round(paper.dpi / _METRES_IN_AN_INCH)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return image


def _svg(chart: Chart[Any], size: QSize) -> bytes:
    file = MemoryFile()
    writer = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    writer.setOutputDevice(file)
    writer.setSize(size)
    writer.setViewBox(QRect(QPoint(), size))
    writer.setDescription("RimeCluster")
    writer.setResolution(SCREEN_DPI)
    writer.setTitle(chart.title)
    with QPainter(writer) as painter:
        _draw(chart, painter, size)
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", file.contents().decode()).encode()


def _pdf(chart: Chart[Any], size: QSize) -> bytes:
    """One page, exactly the size of the figure."""
    file = MemoryFile()
    writer = QPdfWriter(file)
    inches = QSizeF(size) / SCREEN_DPI
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(SCREEN_DPI)
    writer.setTitle(chart.title)
    with QPainter(writer) as painter:
        _draw(chart, painter, size)
    return file.contents()


def _draw(chart: Chart[Any], painter: QPainter, size: QSize) -> None:
    copy = chart.paper_copy()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.fillRect(QRect(QPoint(), size), QColor("white"))
    painter.setPen(QColor(LIGHT.text))
    area = QRectF(_MARGIN, _TITLE_HEIGHT, size.width() - 2 * _MARGIN, size.height() - _TITLE_HEIGHT - _MARGIN)
    _draw_title(painter, copy.title, int(area.width()))
    if legend := copy.legend():
        area = _draw_legend(painter, legend, area)
    copy.render_to(painter, area)
    assert isinstance(copy, QObject)
    copy.deleteLater()


def _draw_title(painter: QPainter, title: str, width: int) -> None:
    painter.setFont(chart_font(16, bold=True))
    text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, width)
    painter.drawText(QPointF(_MARGIN + 6, 29), text)


def _draw_legend(painter: QPainter, legend: Sequence[tuple[int, str]], area: QRectF) -> QRectF:
    """At the right of the area. Returns what is left of that for the chart."""
    lines = max(2, int(area.height() // _LEGEND_LINE) - 1)
    entries = _cut_to(legend, _MOST_LEGEND_COLUMNS * lines)
    columns = math.ceil(len(entries) / lines)
    painter.setFont(chart_font(12))
    metrics = QFontMetrics(chart_font(12))
    widest_text = max(metrics.horizontalAdvance(text) for _, text in entries)
    column_width = min(widest_text + 32, area.width() * _LEGEND_SHARE / columns)
    remaining = QRectF(area)
    remaining.setWidth(area.width() - column_width * columns)
    for place, (mark, text) in enumerate(entries):
        column, line = divmod(place, lines)
        at = QPointF(remaining.right() + 10 + column * column_width, area.top() + 18 + line * _LEGEND_LINE)
        if mark is not None:
            draw_mark(painter, mark, at=at, radius=5)
        fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(column_width) - 24)
        painter.drawText(at + QPointF(12, 4), fitted)
    return remaining


def _cut_to(legend: Sequence[tuple[int, str]], most: int) -> Sequence[tuple[int | None, str]]:
    """If there are too many, the last entry has no mark, and counts those that are left out."""
    if len(legend) <= most:
        return legend
    kept = legend[: most - 1]
    return [*kept, (None, tr("and {n:,} more", n=len(legend) - len(kept)))]
