"""Everything that the window shows. Controls call its methods; views listen to it, and never to each other."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.analysis.comparison import Comparison, ComparisonUpdate
from core.analysis.findings import Findings, FindingsUpdate
from core.analysis.projection import Projection, ProjectionReady
from core.base.arrays import Mask
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.jobs.explaining import Explanation, complete, explain_again
from core.jobs.running import compare, find_clusters, keep_best, on_the_map
from core.model.history import MOST_RUNS, HistoryEntry
from core.model.model import Model
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.project.project import Project
from core.run.recorder import Recorder
from core.run.result import Result
from rimegui.state.jobs import Jobs


@dataclass(frozen=True)
class Message:
    """A line for the banner, perhaps with a button."""

    text: object
    warning: bool = False
    offer: tuple[str, Callable[[], object]] | None = None
    #: For a question: what saying no does. A question stays up when messages are cleared.
    discard: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Selection:
    #: By source row.
    rows: Mask
    #: The cluster whose card was chosen, if that is how it was made.
    cluster: int | None = None
    #: The view that made it.
    origin: object = None


class AppState(QObject):
    table_changed = Signal()
    recipe_changed = Signal()
    #: Another result is on screen, or none.
    result_changed = Signal()
    #: The same result has new names or further findings.
    details_changed = Signal()
    #: A run began, made an iteration or ended.
    live_changed = Signal()
    selection_changed = Signal()
    comparison_changed = Signal()
    #: Something changed that saving would keep.
    edited = Signal()
    rows_wanted = Signal()
    message = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.jobs, self.undo = Jobs(self), QUndoStack(self)
        self.jobs.problem.connect(self.report)
        self.jobs.changed.connect(self._follow_run)
        self.inspection: Inspection | None = None
        self.recipe = Recipe()
        self.explanation: Explanation | None = None
        #: The runs on this table, oldest first, and which of them is on screen.
        self.history: list[HistoryEntry] = []
        self.current: int | None = None
        #: While a run lasts: its steps, and the projection that they move in.
        self.live: Recorder | None = None
        self.live_projection: Projection | None = None
        self.selection: Selection | None = None
        self.comparison: Comparison | None = None
        self.project_path: Path | None = None
        #: A model that was opened without rows.
        self.lone_model: Model | None = None
        self.view: dict[str, Any] = {}
        self.edits = self.saved_edits = 0
        #: Named models of tables that were open before, so that names survive opening a re-sorted copy.
        self._remembered: list[Model] = []

    @property
    def result(self) -> Result | None:
        return self.explanation.result if self.explanation else None

    @property
    def model(self) -> Model | None:
        return self.lone_model or (self.explanation.model if self.explanation else None)

    @property
    def stem(self) -> str:
        """What files made from this table are named after."""
        return Path(self.inspection.table.source.name).stem if self.inspection else "clusters"

    @property
    def is_running(self) -> bool:
        return self.live is not None

    @property
    def result_is_outdated(self) -> bool:
        return self.result is not None and self.result.recipe != self.recipe

    @property
    def is_unsaved(self) -> bool:
        return self.edits != self.saved_edits and bool(self.history or self.project_path)

    @property
    def notices(self) -> list[Notice]:
        cautions = self.explanation.findings.cautions if self.explanation else []
        found = [*cautions, *(self.inspection.notices(self.recipe) if self.inspection else [])]
        return sorted(found, key=lambda notice: not notice.warning)

    def report(self, error: UserError) -> None:
        self.message.emit(Message(error.text, warning=True))

    def set_table(
        self, inspection: Inspection, project: Project | None = None, explanation: Explanation | None = None
    ) -> None:
        self.jobs.cancel("run", "findings", "compare", "rows")
        self._remembered = [model for model in self._models() if model.typed][:MOST_RUNS]
        self.inspection, self.recipe = inspection, (project and project.recipe) or inspection.recipe
        self.history, self.current = (list(project.runs), project.current) if project else ([], None)
        self.view = dict(project.view) if project else {}
        self.comparison = self.project_path = self.lone_model = self.selection = None
        self.explanation, self.saved_edits = explanation, self.edits
        self.table_changed.emit()
        self.recipe_changed.emit()
        self.comparison_changed.emit()
        self._show(explanation)

    def as_project(self) -> Project:
        table = self.inspection.table if self.inspection else None
        return Project(
            self.explanation.model if self.explanation else None,
            table,
            self.recipe,
            list(self.history),
            self.current,
            dict(self.view),
        )

    def set_recipe(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.recipe = recipe
            self.recipe_changed.emit()
            self._edit()

    def run(self, recipe: Recipe | None = None) -> None:
        if self.inspection:
            self.set_recipe(recipe or self.recipe)
            self.follow(
                find_clusters(self.inspection.table, self.recipe, earlier=self.explanation, names_from=self._models())
            )

    def follow(self, run: Task[Explanation]) -> None:
        """Show a run of the panel's recipe as it goes, and then its result."""
        assert self.inspection
        task = on_the_map(run, self.explanation.projection if self.explanation else None)
        self.live, self.live_projection = Recorder(self.inspection.table, self.recipe), None
        self.jobs.start("run", task, self._add, self._note)
        self.message.emit(None)
        self.live_changed.emit()

    def stop(self) -> None:
        """End the run and keep its best so far. Stopping again gives that up too."""
        live, job = self.live, self.jobs.lanes.get("run")
        if live and job and job.watch and live.prepared and live.best is not None:
            self.jobs.start(
                "run", on_the_map(keep_best(live, names_from=self._models()), self.live_projection), self._add
            )
        elif live:
            self.jobs.cancel("run")
            self.message.emit(Message(Text("Stopped before any clusters were found.")))

    def go_back(self, index: int) -> None:
        def arrive(explanation: Explanation) -> None:
            self.current = index
            self.set_recipe(explanation.result.recipe)
            self._show(explanation)
            self._edit()

        self.live = None
        self.live_changed.emit()
        self.jobs.start("run", explain_again(self.history[index]), arrive)

    def rename(self, cluster: int, name: str) -> None:
        if self.explanation and name.strip() != self.explanation.model.names[cluster]:
            self.undo.push(_Rename(self, self.explanation.model, self.explanation.model.renamed(cluster, name)))

    def set_model(self, model: Model) -> None:
        assert self.explanation and self.current is not None
        self.explanation = self.explanation.with_names_of(model)
        self.history[self.current] = replace(self.history[self.current], model=model)
        self.details_changed.emit()
        self._edit()

    def select(self, selection: Selection | None) -> None:
        self.selection = selection if selection and selection.rows.any() else None
        self.selection_changed.emit()

    def compare(self, methods: list[str], runs: int) -> None:
        assert self.inspection
        task = compare(self.inspection.table, self.recipe, methods=methods, runs=runs, shown=self.result)
        self.jobs.start("compare", task, self._set_comparison, self._note_comparison)

    def _note_comparison(self, event: Progress) -> None:
        if isinstance(event, ComparisonUpdate):
            self._set_comparison(event.comparison)

    def _set_comparison(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.comparison_changed.emit()

    def _models(self) -> list[Model]:
        """Those that names may be carried from, newest first."""
        on_screen = [self.explanation.model] if self.explanation else []
        return [*on_screen, *(run.model for run in reversed(self.history)), *self._remembered]

    def _note(self, step: Progress) -> None:
        if self.live and type(step) is not Progress:
            self.live.note(step)
            if isinstance(step, ProjectionReady):
                self.live_projection = step.projection
            self.live_changed.emit()

    def _follow_run(self) -> None:
        if self.live and "run" not in self.jobs.lanes:
            self.live = self.live_projection = None
            self.live_changed.emit()

    def _add(self, explanation: Explanation) -> None:
        self.history = [*self.history[1 - MOST_RUNS :], explanation.history_entry]
        self.current, self.lone_model = len(self.history) - 1, None
        self.live = self.live_projection = None
        self._show(explanation)
        self.live_changed.emit()
        self._edit()

    def _show(self, explanation: Explanation | None) -> None:
        self.explanation, self.selection = explanation, None
        self.undo.clear()
        if explanation:
            task = complete(explanation)
            self.jobs.start("findings", task, lambda _: None, self._note_findings)
        self.result_changed.emit()
        self.selection_changed.emit()

    def _note_findings(self, event: Progress) -> None:
        if isinstance(event, FindingsUpdate):
            self._set_findings(event.findings)

    def _set_findings(self, findings: Findings) -> None:
        if self.explanation:
            self.explanation = replace(self.explanation, findings=findings)
            self.details_changed.emit()

    def _edit(self) -> None:
        self.edits += 1
        self.edited.emit()


class _Rename(QUndoCommand):
    def __init__(self, state: AppState, before: Model, after: Model) -> None:
        super().__init__(tr("renaming"))
        self._state, self._before, self._after = state, before, after

    def redo(self) -> None:
        self._state.set_model(self._after)

    def undo(self) -> None:
        self._state.set_model(self._before)
