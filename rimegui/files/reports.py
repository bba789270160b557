"""Draws a report's figures and prints its PDF. The command line loads Qt only for this."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from core.analysis.projection import Axis, Projection
from core.analysis.replay import Moment
from core.base.tasks import Progress, Task
from core.export.labelled import EXPORTING
from core.export.report import Report
from core.export.report_files import as_html
from rimegui.charts.base import Chart
from rimegui.charts.cloud import Cloud
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.charts.distributions import SilhouetteChart, SilhouetteData
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.charts.scatter import MapChart, MapData
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.files.figures import SCREEN_DPI, Paper, contents, encoded, figure_image, memory_file
from rimegui.widgets.theme import add_bundled_fonts

#: The next figure with its name, or None after the last.
Drawn = tuple[str, QImage] | None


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
            waiting = Progress(EXPORTING, 0.5 * len(images) / count)
            drawn = yield from self._on_main_thread(lambda: next(drawing, None), waiting)
            if drawn is None:
                return images
            name, image = drawn
            images[name] = image

    def png(self, picture: QImage) -> bytes:
        return encoded(picture)

    def pdf(self, report: Report, figures: Mapping[str, QImage]) -> Task[bytes]:
        return _pdf(report, figures)


def report_figures(report: Report, axes: Sequence[Axis]) -> Iterator[tuple[str, QImage]]:
    """Each figure by name. They must be drawn on the window's thread."""
    findings, result, names = report.findings, report.findings.result, report.names
    across, up = axes[:2]
    cloud, moment = (
        Cloud(across.positions, up.positions, result.fit.labels),
        Moment(result.fit.assigner),
    )
    charts: dict[str, tuple[Any, object]] = {
        "map": (MapChart, MapData(across, up, cloud, moment, names)),
        "profiles": (HeatMap, HeatData(findings.profiles, names)),
        "choose-k": (SweepChart, result.sweep and SweepData(result.sweep, result.fit.k)),
        "convergence": (ConvergenceChart, ConvergenceData(result.trace, result.recipe.search.method)),
        "silhouette": (SilhouetteChart, findings.silhouette and SilhouetteData(findings.silhouette, names)),
    }
    for name in (name for section in report.sections for name in section.figures):
        kind, data = charts[name]
        chart: Chart[Any] = kind(on_paper=True)
        chart.show_data(data)
        yield name, figure_image(chart, Paper(dpi=192 if chart.natural_size().width() < 2_000 else 96))


def _pdf(report: Report, images: Mapping[str, QImage]) -> Task[bytes]:
    with memory_file() as buffer:
        writer = QPdfWriter(buffer)
        writer.setResolution(SCREEN_DPI)
        writer.setTitle(report.title)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(16, 16, 16, 16), QPageLayout.Unit.Millimeter)
        page, document = QSizeF(writer.width(), writer.height()), QTextDocument()
        document.documentLayout().setPaintDevice(writer)
        for name, image in images.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        widths = {name: min(660, int((page.height() - 110) * x.width() / x.height())) for name, x in images.items()}
        document.setHtml(as_html(report, {name: name for name in images}, widths))
        document.setPageSize(page)
        with QPainter(writer) as painter:
            for number in range(document.pageCount()):
                if number:
                    writer.newPage()
                    painter.translate(0, -page.height())
                document.drawContents(painter, QRectF(0, number * page.height(), page.width(), page.height()))
                yield Progress(EXPORTING, number / document.pageCount())
        return contents(buffer)


def windowless_painter() -> QtReportPainter:
    """For a process that has no window, and drives its tasks on its main thread. Qt starts at the first figure."""

    def here(draw: Callable[[], Drawn], waiting: Progress) -> Task[Drawn]:
        yield waiting
        _start_qt()
        return draw()

    return QtReportPainter(here)


@cache
def _start_qt() -> QCoreApplication:
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or QApplication([])
    add_bundled_fonts()
    return application
