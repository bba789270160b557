"""The half of `AppState` that views read and listen to. They never listen to each other."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.analysis.comparison import Comparison
from core.analysis.projection import Projection
from core.base.names import file_stem
from core.base.notices import Notice, warnings_first
from core.jobs.explaining import Explanation
from core.model.history import HistoryEntry, Named
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.offers.offer import OfferNotice
from core.prepare.recipe import Recipe
from core.run.recorder import Recorder
from core.run.result import Result
from rimegui.state import unsaved
from rimegui.state.advice import Advice, RecentAdvice
from rimegui.state.document import Document, LoneModel
from rimegui.state.explainer import Explainer
from rimegui.state.jobs import Jobs
from rimegui.state.runner import Runner
from rimegui.state.saves import Saves
from rimegui.state.selection import Selection
from rimegui.state.stepper import Stepper
from rimegui.state.undo import UndoStack
from rimegui.state.unsaved import Baseline, ProjectFile


class ReadableState(QObject):
    #: Another file is open, with nothing to undo. `table_changed` follows.
    document_replaced = Signal()
    #: The table has other rows or columns: those of another file, or of other steps.
    table_changed = Signal()
    #: Work on the next table began or ended.
    stepping_changed = Signal()
    #: With a `Recipe` and a description: they were not run, since the table's offer has had no answer.
    run_needs_answer = Signal(object, object)
    recipe_changed = Signal()
    #: Another result is on screen, or none.
    result_changed = Signal()
    #: The same result has new names or further findings.
    details_changed = Signal()
    #: The document has gone to another run, whose result will follow.
    rebuilding_started = Signal()
    #: A run began, made an iteration or ended.
    live_changed = Signal()
    selection_changed = Signal()
    comparison_changed = Signal()
    #: The document was opened, edited or saved, or an edit was undone or redone.
    document_changed = Signal()
    view_changed = Signal()
    #: The selected rows should be brought into view.
    rows_wanted = Signal()
    #: With a `Message`, or None to clear the last.
    message = Signal(object)
    #: The `Message` that asks a question needs no answer any more.
    question_withdrawn = Signal()
    #: Whatever is still being typed should be entered now.
    typing_finished = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._jobs = Jobs(self)
        self._stack = UndoStack(Document())
        self._saves = Saves(self._jobs, Baseline(self.document), self)
        self._explainer = Explainer(self._jobs, self)
        self._runner = Runner(self._jobs, self._named, self)
        self._stepper = Stepper(self._jobs, lambda: self.document, self.typing_finished.emit, self)
        self._advice = RecentAdvice()
        self._selection: Selection | None = None
        self._comparison: Comparison | None = None
        #: Named models of files that were open before, so that names survive opening a re-sorted copy.
        self._models_of_earlier_files: list[Model] = []

    # The document

    @property
    def document(self) -> Document:
        return self._stack.document

    @property
    def inspection(self) -> Inspection | None:
        return self.document.inspection

    @property
    def recipe(self) -> Recipe:
        return self.document.recipe

    @property
    def history(self) -> Sequence[HistoryEntry]:
        return self.document.runs

    @property
    def current(self) -> int | None:
        return self.document.current

    @property
    def lone_model(self) -> LoneModel | None:
        return self.document.lone_model

    @property
    def view(self) -> Mapping[str, Any]:
        """It may come from a project file, so its values may be anything."""
        return MappingProxyType(self.document.view)

    @property
    def stem(self) -> str:
        """What files made from this table are named after."""
        return file_stem(self.inspection.table.source.name) if self.inspection else "clusters"

    # What is on screen

    @property
    def jobs(self) -> Jobs:
        return self._jobs

    @property
    def explanation(self) -> Explanation | None:
        return self._explainer.explanation

    @property
    def result(self) -> Result | None:
        return self.explanation.result if self.explanation else None

    @property
    def model(self) -> Model | None:
        """The one that is shown, which is what labels another table."""
        if self.lone_model:
            return self.lone_model.model
        return self.explanation.model if self.explanation else None

    @property
    def live(self) -> Recorder | None:
        """The iterations of the run that is under way."""
        return self._runner.recorder

    @property
    def live_projection(self) -> Projection | None:
        return self._runner.projection

    @property
    def selection(self) -> Selection | None:
        return self._selection

    @property
    def comparison(self) -> Comparison | None:
        return self._comparison

    @property
    def is_running(self) -> bool:
        return self.live is not None

    @property
    def is_stepping(self) -> bool:
        """Whether another table is being made."""
        return self._stepper.is_busy

    @property
    def is_rebuilding(self) -> bool:
        """Whether the document has gone to another run, which is not on screen yet."""
        return self._explainer.is_behind

    @property
    def is_settled(self) -> bool:
        """Whether no other result is on its way. Only then may the result be handed on."""
        return not (self.is_running or self.is_rebuilding or self.is_stepping)

    @property
    def result_is_outdated(self) -> bool:
        run = self.document.shown_run
        return run is not None and run.result.recipe != self.recipe

    @property
    def notices(self) -> list[Notice]:
        """Warnings first."""
        notices: list[Notice] = []
        if self.explanation:
            notices += self.explanation.findings.cautions
        if self.inspection:
            notices += self.advice_on(self.recipe).notices
        # The window has a place of its own for an offer.
        return warnings_first(notice for notice in notices if not isinstance(notice, OfferNotice))

    def advice_on(self, recipe: Recipe) -> Advice:
        assert self.inspection
        return self._advice.on(self.inspection, recipe)

    # What is saved

    @property
    def project_file(self) -> ProjectFile | None:
        return self._saves.baseline.project

    @property
    def project_path(self) -> Path | None:
        return self.project_file.path if self.project_file else None

    @property
    def is_unsaved(self) -> bool:
        return unsaved.is_unsaved(self.document, self._saves.baseline)

    @property
    def is_saving(self) -> bool:
        return self._saves.being_saved is not None

    def would_lose_work(self, *, is_reading_again: bool = False) -> bool:
        """Whether closing or replacing the document would."""
        return unsaved.would_lose_work(
            self.document,
            self._saves.baseline,
            being_saved=self._saves.being_saved,
            is_working=self.is_running or self._stepper.description is not None,
            is_reading_again=is_reading_again,
        )

    def _named(self) -> list[Named]:
        """Those that names may be carried from. The first that knows a group decides its name."""
        return [*self.document.named_runs, *self._models_of_earlier_files]
