"""The window's exports. Each asks where, takes a snapshot, and writes it in the background."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from core.base.errors import UserError
from core.base.files import check_not_source, make_folder
from core.base.tasks import Task
from core.base.text import Text, plural, tr
from core.export.grids import Grid, write_grid
from core.export.labelled import Labelled
from core.export.labelled_files import write_labelled
from core.jobs.exporting import export_everything, export_report, write_file
from rimegui.files import asking
from rimegui.state.app_state import AppState, Message
from rimegui.state.jobs import on_window_thread

if TYPE_CHECKING:
    from rimegui.charts.base import Chart
    from rimegui.files.reports import QtReportPainter


class Exporter(QObject):
    """The drawing code is imported where it is used, so that the first window does not wait for pyqtgraph."""

    def __init__(self, state: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window

    def export_rows(self, labelled: Labelled | None = None, parent: QWidget | None = None) -> None:
        outdated = labelled is None and self._state.result_is_outdated
        labelled = labelled or (self._state.explanation.labelled if self._state.explanation else None)
        if not labelled:
            return
        kinds = {".csv": tr("CSV"), ".xlsx": tr("Excel workbook")}
        stem = tr("{name} clusters", name=Path(labelled.table.source.name).stem)
        if path := self._choose(tr("Export labelled rows"), stem, kinds, parent):
            done = plural(
                "Exported {n:,} row to “{name}”.",
                "Exported {n:,} rows to “{name}”.",
                labelled.table.rows,
                name=path.name,
            )
            caveat = [tr("They are labelled by the result on screen, which is from earlier settings.")] * outdated
            self._write(path, write_labelled(labelled, path), done, caveat)

    def export_grid(self, grid: Grid) -> None:
        if path := self._choose(
            grid.title, f"{self._state.stem} {grid.title}", {".csv": tr("CSV"), ".xlsx": tr("Excel workbook")}
        ):
            self._write(path, write_grid(grid, path))

    def export_text(self, text: str, parent: QWidget) -> None:
        if path := self._choose(tr("Save SQL"), self._state.stem, {".sql": "SQL"}, parent):
            self._write(path, write_file(path, text.encode))

    def export_figure(self, chart: "Chart[Any]", ask_size: bool = False) -> None:
        from rimegui.dialogs.figure_size import FigureSize
        from rimegui.files.figures import Paper, draw_figure, encoded

        paper = Paper()
        if chart.data is None:
            return
        if ask_size:
            dialog = FigureSize(chart.natural_size(), self._window)
            if dialog.exec() != QDialog.DialogCode.Accepted:
                return
            paper = dialog.paper
        kinds = {".png": tr("PNG picture"), ".svg": tr("SVG drawing"), ".pdf": "PDF"}
        if path := self._choose(tr("Save figure"), f"{self._state.stem} {chart.title}", kinds):
            try:
                figure = draw_figure(chart, path.suffix.lower(), paper)
            except UserError as error:
                return self._state.report(error)
            self._write(path, write_file(path, lambda: encoded(figure)))

    def copy_figure(self, chart: "Chart[Any]") -> None:
        from rimegui.files.figures import Paper, figure_image

        if chart.data is not None:
            QApplication.clipboard().setImage(figure_image(chart, Paper(dpi=192)))
            self._state.message.emit(Message(Text("The figure is on the clipboard.")))

    def export_report(self) -> None:
        kinds = {".pdf": "PDF", ".html": tr("Web page"), ".xlsx": tr("Excel workbook")}
        inspection, explanation = self._state.inspection, self._state.explanation
        if (
            inspection
            and explanation
            and (path := self._choose(tr("Export report"), tr("{name} report", name=self._state.stem), kinds))
        ):
            self._write(path, export_report(inspection, explanation, path, painter=_painter()))

    def export_everything(self) -> None:
        """Into a new folder, so that nothing is replaced."""
        inspection, explanation = self._state.inspection, self._state.explanation
        if inspection and explanation and (parent := asking.folder_to_fill(self._window, tr("Export everything"))):
            try:
                folder = make_folder(parent, tr("{name} clusters", name=self._state.stem))
            except UserError as error:
                return self._state.report(error)
            self._write(folder, export_everything(inspection, explanation, folder, painter=_painter()))

    def _choose(self, title: str, stem: str, kinds: dict[str, str], parent: QWidget | None = None) -> Path | None:
        path = asking.file_to_save(parent or self._window, title, stem, kinds)
        try:
            if path and self._state.inspection:
                check_not_source(path, self._state.inspection.table.source.path)
        except UserError as error:
            self._state.report(error)
            return None
        return path

    def _write(self, path: Path, task: Task[Any], done: Text | None = None, more: Sequence[str] = ()) -> None:
        def tell(returned: object) -> None:
            notices = returned if isinstance(returned, list) else []
            sentences = [done or Text("Exported “{name}”.", name=path.name), *more, *notices]
            self._state.message.emit(Message(" ".join(map(str, sentences)), warning=len(sentences) > 1))

        self._state.jobs.start(f"export {path}", task, tell)


def _painter() -> "QtReportPainter":
    from rimegui.files.reports import QtReportPainter

    return QtReportPainter(on_window_thread)
