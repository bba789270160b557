"""Draws a report's figures and writes it out. The command line loads Qt only for this."""

import base64
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication

from core.analysis.findings import Findings
from core.analysis.projection import Axis, principal_axes
from core.analysis.replay import Moment
from core.base.errors import UserError
from core.base.files import replacing
from core.base.tasks import Progress, Task, finish
from core.base.text import Text
from core.export.labelled import EXPORTING
from core.export.report import Report, build_report
from core.export.report_files import as_html, write_workbook
from core.model.model import Model
from core.prepare.inspection import Inspection
from rimegui.charts.base import Chart
from rimegui.charts.cloud import Cloud
from rimegui.charts.convergence import ConvergenceChart, ConvergenceData
from rimegui.charts.distributions import SilhouetteChart, SilhouetteData
from rimegui.charts.heatmap import HeatData, HeatMap
from rimegui.charts.scatter import MapChart, MapData
from rimegui.charts.sweep import SweepChart, SweepData
from rimegui.files.figures import SCREEN_DPI, Paper, contents, encoded, figure_image, memory_file
from rimegui.widgets.theme import add_bundled_fonts

FORMATS = (".pdf", ".html", ".htm", ".xlsx")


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


def write_report(report: Report, images: Mapping[str, QImage], path: Path) -> Task[None]:
    suffix = path.suffix.lower()
    if suffix not in FORMATS:
        raise UserError(Text("A report's name must end with .pdf, .html or .xlsx."))
    yield Progress(EXPORTING, 0.5)
    if suffix == ".xlsx":
        return (yield from write_workbook(report, path))
    if suffix == ".pdf":
        content = yield from _pdf(report, images)
    else:
        addresses = {
            name: "data:image/png;base64," + base64.b64encode(encoded(x)).decode() for name, x in images.items()
        }
        content = as_html(report, addresses).encode()
    with replacing(path) as file:
        file.write(content)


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


def write_report_alone(inspection: Inspection, findings: Findings, model: Model, path: Path) -> None:
    """Without a window."""
    report, result, images = build_report(inspection, findings, model), findings.result, {}
    if path.suffix.lower() != ".xlsx":
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        _app = QApplication.instance() or QApplication([])
        add_bundled_fonts()
        axes = finish(principal_axes(result.prepared))
        images = dict(report_figures(report, axes))
    finish(write_report(report, images, path))
