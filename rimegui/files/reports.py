"""Draws a report's figures and prints its PDF. The command line loads Qt only for this."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QMarginsF, QObject, QRectF, QSizeF, QUrl
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from core.analysis.place_axes import axes_on
from core.analysis.projection import Axis, Projection
from core.analysis.replay import Moment
from core.base.tasks import Progress, Task
from core.export.labelled import EXPORTING
from core.export.place_marks import PlaceMarks
from core.export.public import Public
from core.export.report import Report
from core.export.report_files import as_html
from core.export.series import SERIES_FIGURE
from rimegui.charts.base import Chart, Data
from rimegui.charts.cloud import Cloud
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.charts.dendrogram import DendrogramChart, DendrogramData
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.charts.scatter import MapChart, MapData
from rimegui.charts.series import SeriesChart, SeriesData
from rimegui.charts.silhouettes import SilhouetteChart, SilhouetteData
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.files.figures import SCREEN_DPI, MemoryFile, Paper, encoded, figure_image
from rimegui.widgets.theme import add_bundled_fonts

#: The next figure with its name, or None after the last.
Drawn = tuple[str, QImage] | None

#: Figures have twice the screen's resolution, except those so wide, in pixels, that they are shrunk to fit anyway.
_SHARP_DPI = 2 * SCREEN_DPI
_WIDE_FIGURE = 2_000
#: Drawing the figures counts as this share of an export's progress.
_DRAWING_SHARE = 0.5
_PAGE_MARGIN_MM = 16
#: In pixels of a PDF's page: the widest that a figure may be, and the height that it leaves for its section's heading.
_WIDEST_IN_PDF = 660
_HEADING_ROOM = 110


class QtReportPainter:
    """A `core.jobs.exporting.ReportPainter`."""

    def __init__(self, on_main_thread: Callable[[Callable[[], Drawn], Progress], Task[Drawn]]) -> None:
        """Charts are widgets, so `on_main_thread` must have the application's own thread call what it is given."""
        self._on_main_thread = on_main_thread

    def figures(self, report: Report, projection: Projection) -> Task[Mapping[str, QImage]]:
        drawing = report_figures(report, projection.axes)
        count = sum(len(section.figures) for section in report.sections)
        images: dict[str, QImage] = {}
        while True:
            waiting = Progress(EXPORTING, _DRAWING_SHARE * len(images) / count)
            drawn = yield from self._on_main_thread(lambda: next(drawing, None), waiting)
            if drawn is None:
                return images
            name, image = drawn
            images[name] = image

    def png(self, picture: QImage) -> bytes:
        return encoded(picture)

    def pdf(self, report: Report, figures: Mapping[str, QImage]) -> Task[bytes]:
        return _pdf(report, figures)


class _UnnumberedMap(MapChart):
    """With few columns, or unscaled ones, the numbers along the axes would tell the values of the outermost rows."""

    def arrange(self, data: MapData) -> None:
        super().arrange(data)
        for panel in self.panels:
            panel.x_ruler.fix_ticks([])
            panel.y_ruler.fix_ticks([])


def report_figures(report: Report, axes: Sequence[Axis]) -> Iterator[tuple[str, QImage]]:
    """Each figure by name. They must be drawn on the window's thread."""
    for section in report.sections:
        for name in section.figures:
            yield name, _figure_of(_chart(name, report, axes))


def _figure_of(chart: Chart[Any]) -> QImage:
    """The chart is disposed of."""
    assert isinstance(chart, QObject)
    chart.deleteLater()
    dpi = _SHARP_DPI if chart.natural_size().width() < _WIDE_FIGURE else SCREEN_DPI
    return figure_image(chart, Paper(dpi=dpi))


def _chart(name: str, report: Report, axes: Sequence[Axis]) -> Chart[Any]:
    """A report names only those figures that it has the findings for."""
    findings = report.public.findings
    names = report.public.names
    palette = report.public.palette
    result = findings.result
    match name:
        case "map" if report.public.marks:
            return _map_of_places(report.public, report.public.marks)
        case "map":
            # The legend would label the mark of a row that is nearly alone in its cluster.
            is_drawn = report.public.is_described[result.fit.labels]
            across, up = (replace(axis.under(findings.titles), positions=axis.positions[is_drawn]) for axis in axes[:2])
            cloud = Cloud(across.positions, up.positions, result.fit.labels[is_drawn])
            data = MapData(across, up, cloud=cloud, moment=Moment(result.fit.assigner), names=names, palette=palette)
            kind = MapChart if report.public.includes_small_groups else _UnnumberedMap
            return _showing(kind(on_paper=True), data)
        case "profiles":
            return _showing(HeatMap(on_paper=True), HeatData(findings.profiles, names, palette))
        case str() if name.startswith(SERIES_FIGURE):
            profile = findings.series[int(name.removeprefix(SERIES_FIGURE))]
            return _showing(SeriesChart(on_paper=True), SeriesData(profile, names, palette=palette))
        case "dendrogram":
            assert report.public.dendrogram
            return _showing(DendrogramChart(on_paper=True), DendrogramData(report.public.dendrogram, names))
        case "choose-k":
            assert result.sweep
            return _showing(SweepChart(on_paper=True), SweepData(result.sweep, result.fit.k))
        case "convergence":
            return _showing(ConvergenceChart(on_paper=True), ConvergenceData.of(result))
        case "silhouette":
            assert findings.silhouette
            return _showing(SilhouetteChart(on_paper=True), SilhouetteData(findings.silhouette, names, palette))
    raise KeyError(name)


def _map_of_places(public: Public, marks: PlaceMarks) -> Chart[MapData]:
    findings = public.findings
    across, up = axes_on(marks.layout, (marks.across, marks.up), place=marks.place, titles=findings.titles)
    cloud = Cloud(marks.across, marks.up, marks.labels)
    data = MapData(
        across, up, cloud=cloud, moment=Moment(findings.result.fit.assigner), names=public.names, palette=public.palette
    )
    kind = MapChart if public.includes_small_groups else _UnnumberedMap
    return _showing(kind(on_paper=True), data)


def _showing(chart: Chart[Data], data: Data) -> Chart[Data]:
    chart.show_data(data)
    return chart


def _pdf(report: Report, images: Mapping[str, QImage]) -> Task[bytes]:
    file = MemoryFile()
    writer = QPdfWriter(file)
    writer.setResolution(SCREEN_DPI)
    writer.setTitle(report.title)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(1, 1, 1, 1) * _PAGE_MARGIN_MM, QPageLayout.Unit.Millimeter)
    document = _laid_out(report, images, writer)
    page = document.pageSize()
    # QTextDocument can print itself, but only in one call, which could not be cancelled.
    with QPainter(writer) as painter:
        for number in range(document.pageCount()):
            if number > 0:
                writer.newPage()
                painter.translate(0, -page.height())
            document.drawContents(painter, QRectF(0, number * page.height(), page.width(), page.height()))
            yield Progress(EXPORTING, number / document.pageCount())
    return file.contents()


def _laid_out(report: Report, images: Mapping[str, QImage], writer: QPdfWriter) -> QTextDocument:
    """The report as one long strip of the writer's pages. A tall figure is narrowed until it fits on one."""
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    tallest = writer.height() - _HEADING_ROOM
    widths = {}
    for name, image in images.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        widths[name] = min(_WIDEST_IN_PDF, int(tallest * image.width() / image.height()))
    addresses = {name: name for name in images}
    document.setHtml(as_html(report, addresses, widths))
    document.setPageSize(QSizeF(writer.width(), writer.height()))
    return document


def windowless_painter() -> QtReportPainter:
    """For a process that has no window, and drives its tasks on its main thread. Qt starts at the first figure."""

    def on_this_thread(draw: Callable[[], Drawn], waiting: Progress) -> Task[Drawn]:
        yield waiting
        _start_qt()
        with _clearing_widgets_away():
            return draw()

    return QtReportPainter(on_this_thread)


@contextmanager
def _clearing_widgets_away() -> Iterator[None]:
    """Without an event loop, charts would be left to the cycle collector, which may run on any worker thread later.

    Qt's widgets must die on the thread that made them, or the process crashes, often as late as at its exit.
    """
    # That spares the collector a walk through everything older.
    gc.freeze()
    try:
        yield
    finally:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        gc.unfreeze()


@cache
def _start_qt() -> QCoreApplication:
    """The cache also keeps the application alive."""
    if sys.platform == "linux":
        # There may be no display.
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])
    add_bundled_fonts()
    return application
