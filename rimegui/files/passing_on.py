"""The files that are meant for other people: reports and model-only files."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.base.errors import UserError
from core.base.files import make_folder
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, tr
from core.export.public_model import PublicModel, Refusal, public_again
from core.jobs.explaining import Explanation
from core.jobs.exporting import export_everything, export_report, model_to_pass_on, save_model, withheld_from_report
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.project.project import SUFFIX
from core.run.result import Result
from rimegui.files import asking
from rimegui.files.exporting import Exporter
from rimegui.files.small_groups import Answer, ask_about_refusal, ask_about_withheld
from rimegui.state.app_state import AppState
from rimegui.state.lanes import FileLane, Lane
from rimegui.state.listing import Listing
from rimegui.state.messages import Message
from rimegui.state.window_calls import on_window_thread

if TYPE_CHECKING:
    from rimegui.files.reports import QtReportPainter

T = TypeVar("T")


class Publisher(QObject):
    """The drawing code is imported where it is used, so that the first window does not wait for pyqtgraph."""

    def __init__(self, state: AppState, exporter: Exporter, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._exporter = exporter
        self._window = window

    def export_report(self) -> None:
        self._settle_withholding(tr("So as to give no single row away, the report withholds this:"), self._write_report)

    def export_everything(self, listing: Listing) -> None:
        """`listing` is that of the Rows tab. The reports are of all the rows, whichever of them are exported."""
        rows = self._exporter.choose_rows(listing)
        # Another table may have arrived behind the question.
        if rows and rows.table is self._state.document.table:
            heading = tr("The labelled rows hide nothing. So as to give no single row away, the reports withhold this:")
            self._settle_withholding(heading, partial(self._write_everything, rows))

    def save_model(self) -> None:
        if explanation := self._state.explanation:
            self._start(model_to_pass_on(explanation), partial(self._settle_model, explanation.model, explanation))
        elif model := self._state.model:
            self._settle_model(model, None, public_again(model))

    def _start(self, task: Task[T], done: Callable[[T], None]) -> None:
        """What is exported is what is shown, so nothing is if other clusters or names have come on screen meanwhile."""
        model = self._state.model

        def go_on(outcome: T) -> None:
            if self._state.model is model:
                done(outcome)

        self._state.jobs.start(Lane.WITHHOLD, task, go_on)

    # Reports

    def _settle_withholding(self, heading: str, write: Callable[[Inspection, Explanation, bool], None]) -> None:
        """`write` is told whether to include small groups."""
        inspection = self._state.inspection
        explanation = self._state.explanation
        if not inspection or not explanation:
            return

        def ask(withheld: Sequence[Text]) -> None:
            answer = ask_about_withheld(self._window, heading, withheld)
            if answer is not Answer.CANCEL:
                write(inspection, explanation, answer is Answer.INCLUDE)

        self._start(withheld_from_report(inspection, explanation), ask)

    def _write_report(self, inspection: Inspection, explanation: Explanation, include_small_groups: bool) -> None:
        kinds = {".pdf": "PDF", ".html": tr("Web page"), ".xlsx": tr("Excel workbook")}
        stem = tr("{name} report", name=self._state.stem)
        path = self._exporter.choose_file(tr("Export report"), stem=stem, kinds=kinds)
        if not path:
            return
        task = export_report(
            inspection, explanation, path, painter=_painter(), include_small_groups=include_small_groups
        )
        done = Message(Text("Exported “{name}”.", name=path.name))
        self._state.jobs.start(FileLane(path), task, lambda _: self._state.tell(done))

    def _write_everything(
        self, rows: Listing, inspection: Inspection, explanation: Explanation, include_small_groups: bool
    ) -> None:
        """Into a new folder, so that nothing is replaced."""
        chosen = asking.folder_to_fill(self._window, tr("Export everything"))
        if not chosen:
            return
        try:
            folder = make_folder(chosen, tr("{name} clusters", name=self._state.stem))
        except UserError as error:
            self._state.report(error)
            return
        write = partial(export_everything, painter=_painter(), include_small_groups=include_small_groups)

        def with_those_rows() -> Task[list[Notice]]:
            labelled = yield from rows.labelled_rows()
            return (yield from write(inspection, explanation, folder, rows=labelled))

        self._exporter.write(folder, with_those_rows())

    # Model-only files

    def _settle_model(self, model: Model, explanation: Explanation | None, public: PublicModel | Refusal) -> None:
        """There is no explanation for a model that was opened without its rows."""
        if isinstance(public, Refusal):
            answer = ask_about_refusal(self._window, public)
            if answer is Answer.LEAVE_OUT and explanation:
                self._leave_out(public.rows, explanation.result)
        else:
            heading = tr("So as to give no single row away, the model-only file withholds this:")
            answer = ask_about_withheld(self._window, heading, public.withheld)
            if answer is Answer.WITHHOLD:
                self._write_model(public.model, includes_small_groups=False)
        if answer is Answer.INCLUDE:
            self._write_model(model, includes_small_groups=True)

    def _leave_out(self, rows: Sequence[int], result: Result) -> None:
        """With the result's own settings, since the rows might be no trouble under others."""
        if self._state.result is not result:
            return
        self._state.run(result.recipe.leaving_out(rows), Text("leaving rows out"))
        self._state.tell(Message(Text("Nothing has been saved yet: check the new clusters, and then save the model.")))

    def _write_model(self, model: Model, *, includes_small_groups: bool) -> None:
        state = self._state
        stem = tr("{name} model", name=state.stem)
        path = self._exporter.choose_file(tr("Save model only"), stem=stem, kinds={SUFFIX: tr("RimeCluster project")})
        if not path:
            return
        if path == state.project_path:
            state.tell(Message(Text("That would replace the project and its rows: choose another name."), warning=True))
            return
        if includes_small_groups:
            saved = Text("Saved the clusters, small groups included, as “{name}”.", name=path.name)
        else:
            saved = Text("Saved the clusters, without any rows, as “{name}”.", name=path.name)
        state.jobs.start(FileLane(path), save_model(model, path), lambda _: state.tell(Message(saved)))


def _painter() -> "QtReportPainter":
    from rimegui.files.reports import QtReportPainter

    return QtReportPainter(on_window_thread)
