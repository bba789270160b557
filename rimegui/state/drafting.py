"""Tries the column editor's edits off the window's thread, and enters them into the document as one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from core.base.tasks import Task
from core.base.text import Text
from core.jobs.explaining import Explanation
from core.jobs.rewording import new_wordings, reword
from core.model.history import HistoryEntry
from core.prepare.editing.draft import Draft, Preview, Step, for_each_column, preview
from core.prepare.editing.edits import ColumnEdits
from core.prepare.recipe import Recipe
from rimegui.state.advice import Advice, advice_on
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane


@dataclass(frozen=True, kw_only=True)
class _Readied:
    advice: Advice
    #: The run that was on screen, and the same in the recipe's words if those are new.
    run: HistoryEntry | None
    reworded: Explanation | None


class Drafting(QObject):
    #: Every step so far has been taken, and `preview` shows them.
    settled = Signal()
    #: After `get_ready`: entering will be quick.
    ready = Signal()
    #: With the `UserError`, such as a lack of memory.
    failed = Signal(object)

    def __init__(self, state: AppState, names: Sequence[str], parent: QObject) -> None:
        super().__init__(parent)
        assert state.inspection
        self._state = state
        self.edits = ColumnEdits(state.inspection, names)
        self.preview: Preview | None = None
        self._draft = Draft(state.recipe)
        #: The steps that the draft does not hold yet. A job is under way for the first so many.
        self._waiting: list[Step] = []
        self._under_way = 0
        self._readied: _Readied | None = None
        self._is_stopped = False
        self._start()

    @property
    def is_settled(self) -> bool:
        return self.preview is not None and not self._waiting

    def take(self, step: Step) -> None:
        """A job that is under way is left to end, since it may still be counting the values."""
        self._waiting.append(step)
        if not self._is_stopped and not self._state.jobs.is_busy(Lane.COLUMN_EDITOR):
            self._start()

    def get_ready(self) -> None:
        """Once settled. A step that is taken meanwhile is tried after it."""
        state = self._state
        known = None if state.is_rebuilding else state.explanation
        task = _get_ready(self.edits, self._draft.recipe, run=state.document.shown_run, known=known)
        state.jobs.start(Lane.COLUMN_EDITOR, task, self._note_ready)

    def enter(self) -> None:
        """As one edit. Unless it is ready, the window waits for the last steps, and the result keeps its words."""
        draft = self._draft
        for step in self._waiting:
            draft = draft.after(step)
        description = Text("editing the column") if len(self.edits.names) == 1 else Text("editing the columns")
        readied = self._readied
        if readied and readied.advice.recipe is draft.recipe and readied.run is self._state.document.shown_run:
            self._state.set_advised_recipe(readied.advice, description, readied.reworded)
        else:
            self._state.set_recipe(draft.recipe, description)

    def stop(self) -> None:
        """For good: a cell that loses the focus as its dialog closes would start another job."""
        self._is_stopped = True
        self._state.jobs.cancel(Lane.COLUMN_EDITOR)

    def _start(self) -> None:
        self._under_way = len(self._waiting)
        pool = self.preview.pool if self.preview else None
        task = preview(self.edits, self._draft, steps=tuple(self._waiting), pool=pool)
        self._state.jobs.start(Lane.COLUMN_EDITOR, task, self._note, failed=self.failed.emit)

    def _note(self, latest: Preview) -> None:
        self.preview = latest
        self._draft = latest.draft
        del self._waiting[: self._under_way]
        if self._waiting:
            self._start()
        else:
            self.settled.emit()

    def _note_ready(self, readied: _Readied) -> None:
        self._readied = readied
        if self._waiting:
            self._start()
        elif readied.run is not self._state.document.shown_run:
            # A run has ended meanwhile.
            self.get_ready()
        else:
            self.ready.emit()


def _get_ready(
    edits: ColumnEdits, recipe: Recipe, *, run: HistoryEntry | None, known: Explanation | None
) -> Task[_Readied]:
    advice = yield from _advise(edits, recipe)
    reworded = None
    if run and (wordings := new_wordings(run, recipe)):
        reworded = yield from reword(run, wordings, known)
    return _Readied(advice=advice, run=run, reworded=reworded)


def _advise(edits: ColumnEdits, recipe: Recipe) -> Task[Advice]:
    """The column list asks for the blanks of ignored columns too, so the inspection is made to remember them all."""
    yield from for_each_column(edits, lambda column: edits.inspection.blank_count(column.name, recipe))
    return advice_on(edits.inspection, recipe)
