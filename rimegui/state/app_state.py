"""Everything that changes what the window shows. Controls call these methods. What views read is in `ReadableState`.

To add a kind of edit, give `Document` a method that returns the edited document, and call `_edit` with it here.
Undo, Redo, the title's mark and recovery then follow, also where the edit brings another table.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject

from core.analysis.comparison import Comparison, ComparisonUpdate
from core.base.errors import UserError
from core.base.tasks import Progress
from core.base.text import Text
from core.jobs.editing import edit_clusters
from core.jobs.explaining import Explanation
from core.jobs.running import compare, find_clusters
from core.jobs.stepping import Stepped
from core.model.editing import Edit, Merge
from core.model.history import MOST_RUNS, model_in
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.run.recorder import Recorder
from core.run.result import Result
from core.steps.steps import Stepping
from core.table.table import Table
from rimegui.state.advice import Advice, RecentAdvice
from rimegui.state.document import Document, LoneModel
from rimegui.state.lanes import Lane
from rimegui.state.left_names import names_left_behind
from rimegui.state.messages import Message
from rimegui.state.readable_state import ReadableState
from rimegui.state.released_tables import ReleasedTable
from rimegui.state.selection import Selection
from rimegui.state.stepper import Failed, has_stale_steps
from rimegui.state.undo import Gesture, UndoStack
from rimegui.state.unsaved import Baseline

_A_RUN = Text("the run")
_NEW_SETTINGS = Text("changing the settings")


class AppState(ReadableState):
    """A `description` completes "Undo …" in the Edit menu."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        #: What started the latest run, and what was on top of the undo stack once it had started.
        self._run_gesture = Gesture(_A_RUN)
        self._top_at_start_of_run: Gesture | None = None
        #: The edit for which the steps were last taken again. One Undo takes back both.
        self._retaken_for: Gesture | None = None

        self._jobs.problem.connect(self.report)
        self._saves.saved.connect(self.document_changed)
        self._explainer.result_changed.connect(self._announce_result)
        self._explainer.details_changed.connect(self.details_changed)
        self._explainer.rebuilding_started.connect(self.rebuilding_started)
        self._runner.changed.connect(self.live_changed)
        self._runner.finished.connect(self._add_run)
        self._stepper.changed.connect(self.stepping_changed)
        self._stepper.edited.connect(self._add_edit)

    # Opening and saving

    def finish_typing(self) -> None:
        """Shortcuts, menus, closing and a file that has loaded all leave the focus in a name that is being typed."""
        self.typing_finished.emit()

    def replace_document(self, document: Document, baseline: Baseline, explanation: Explanation | None = None) -> None:
        """Start afresh, with nothing to undo. `explanation` is that of the document's current run."""
        models = map(model_in, self._named())
        self._models_of_earlier_files = [model for model in models if model.typed][:MOST_RUNS]
        self._leave_table()
        self._stack = UndoStack(document)
        self._saves.start_afresh(baseline)
        self.document_replaced.emit()
        self._announce_table(explanation)

    def open_lone_model(self, lone_model: LoneModel) -> None:
        self.finish_typing()
        self._edit(self.document.with_lone_model(lone_model), Gesture(Text("opening the model")))

    def save(self, path: Path, done: Callable[[], object]) -> None:
        """Write the document as it is now. Edits that are made meanwhile stay unsaved."""
        self._stack.end_adjusting()
        self._saves.save(self.document, path, done)

    # Editing

    def set_recipe(self, recipe: Recipe, description: Text = _NEW_SETTINGS) -> None:
        gesture = Gesture(description)
        self._edit(self.document.with_recipe(recipe), gesture)
        self._retake_stale_steps(gesture)

    def set_advised_recipe(self, advice: Advice, description: Text, reworded: Explanation | None = None) -> None:
        """As `set_recipe`, where a job has worked out what will be said about it.

        `reworded` is the run on screen in the recipe's words. It takes that run's place, in the same edit.
        """
        self._advice.keep(advice)
        if not reworded:
            self.set_recipe(advice.recipe, description)
            return
        run = reworded.history_entry
        gesture = Gesture(description)
        self._stack.push(self.document.with_recipe(advice.recipe).with_current_run(run), gesture)
        self._explainer.show(run, reworded)
        self.recipe_changed.emit()
        self.document_changed.emit()
        self._retake_stale_steps(gesture)

    def adjust_setting(self, recipe: Recipe, label: Text, columns: Sequence[str] = ()) -> None:
        """Typing or spinning through the values of one setting, of the same `columns` if any, is undone at once."""
        before = self.document
        setting: Hashable = (label, *columns)
        self._stack.adjust(before.with_recipe(recipe), Text("changing “{setting}”", setting=label), setting)
        self._announce_edit(before)

    def rename(self, cluster: int, name: str) -> None:
        if self.explanation and not self.is_rebuilding:
            self._edit(self.document.with_name(cluster, name), Gesture(Text("renaming")))

    def edit_clusters(self, edit: Edit, *, of: Result) -> None:
        """Merge or split, which adds a run. Nothing happens if other clusters have come on screen meanwhile."""
        self.finish_typing()
        shown = self.explanation
        if not shown or shown.result is not of or self.is_rebuilding or self.is_running or self.is_stepping:
            return

        def show(edited: Explanation) -> None:
            if self.explanation and self.explanation.model is not shown.model:
                # A name was typed meanwhile.
                self.edit_clusters(edit, of=of)
            elif not self.is_rebuilding:
                description = Text("merging clusters") if isinstance(edit, Merge) else Text("splitting a cluster")
                self._show_new_run(self.document, edited, Gesture(description))

        self.clear_message()
        self._jobs.start(Lane.EDIT, edit_clusters(shown, edit), show)

    def go_back(self, place: int) -> None:
        """Show an earlier run, with its table and its settings."""
        self._runner.abandon()
        self._stepper.go_to_run(place)

    def set_stepping(self, stepping: Stepping, description: Text, failed: Failed = None) -> None:
        """Take other steps in a job, and then make one edit. An error or Stop leaves all as it was."""
        if stepping != self.recipe.stepping:
            self._stepper.take(stepping, description, failed=failed)

    def set_stepped(self, stepped: Stepped, description: Text) -> None:
        """As `set_stepping`, where a dialog has run the job."""
        self._stepper.abandon()
        self._stepper.enter(stepped, description)

    def set_lines(self, table: Table, description: Text, failed: Failed = None) -> None:
        """As `set_stepping`, for the same steps on another source."""
        self._stepper.take(self.recipe.stepping, description, lines=table, failed=failed)

    # Running

    def run(self, recipe: Recipe | None = None, description: Text = _A_RUN) -> None:
        """Run the panel's recipe, or change to another and run that. One Undo takes back both.

        While the steps are being changed, or if they must be taken again, it waits for their table.
        """
        if not self.inspection:
            return
        recipe = recipe or self.recipe
        if self._stepper.description:
            self.set_recipe(recipe, description)
            self._stepper.afterwards(self.run)
        elif self.document.open_offer:
            self.run_needs_answer.emit(recipe, description)
        elif has_stale_steps(self.document.with_recipe(recipe)):
            self.set_recipe(recipe, description)
            self._stepper.afterwards(lambda: self._start_run(self.recipe, _A_RUN))
        else:
            self._start_run(recipe, description)

    def cut_tree(self, k: int) -> None:
        """Cut the tree on screen elsewhere. Only K changes in the panel, whose other settings may be newer."""
        result = self.result
        if not result or self.is_rebuilding or self.is_stepping:
            return
        if k != result.fit.k or self.is_running:
            description = Text("cutting the tree at K = {k}", k=k)
            self._start_run(result.recipe.with_settings(k=k), description, in_panel=self.recipe.with_settings(k=k))

    def add_refit(self, explanation: Explanation) -> None:
        """A model's centres have settled on the open table. One Undo takes back that run and its settings."""
        refitted = self.document.with_recipe(explanation.result.recipe)
        self._show_new_run(refitted, explanation, Gesture(Text("the refit")))
        self.recipe_changed.emit()

    def stop(self) -> None:
        """End the run and keep its best so far. Stopping again gives that up too. A change of steps goes first."""
        if self.is_stepping:
            self._stepper.abandon()
        elif self._runner.can_keep_best:
            self._runner.keep_best()
        elif self.is_running:
            self._runner.abandon()
            self.tell(Message(Text("Stopped before any clusters were found.")))

    def compare(self, methods: Sequence[str], runs: int) -> None:
        assert self.inspection
        task = compare(self.inspection.table, self.recipe, methods=methods, runs=runs, shown=self.result)
        self._jobs.start(Lane.COMPARE, task, self._set_comparison, watch=self._note_comparison)

    # Undo and Redo

    @property
    def undo_description(self) -> Text | None:
        """None if there is nothing to undo."""
        if self._stepper.description:
            return self._stepper.description
        gesture = self._run_gesture if self._run_is_latest() else self._stack.last_gesture
        return gesture.description if gesture else None

    @property
    def redo_description(self) -> Text | None:
        gesture = self._stack.next_gesture
        return gesture.description if gesture else None

    def undo(self) -> None:
        """A run, an edit of the clusters or a change of steps that is under way is given up first.

        So is any edit that started the run.
        """
        if self._stepper.description:
            self._stepper.abandon()
            return
        if self._jobs.is_busy(Lane.EDIT):
            self._jobs.cancel(Lane.EDIT)
            return
        if self._run_is_latest():
            self._runner.abandon()
            if not self._run_changed_the_recipe():
                return
        self._travel(lambda: self._stack.previous_document, self._stack.undo)

    def redo(self) -> None:
        self._travel(lambda: self._stack.next_document, self._stack.redo)

    # Looking around and telling the user, which are not edits

    def note_view(self, **values: object) -> None:
        """Note the tab, the axes or the answer to an offer, for saving."""
        self._stack.set_view({**self.document.view, **values})
        self.view_changed.emit()

    def select(self, selection: Selection | None) -> None:
        self._selection = selection if selection and selection.rows.any() else None
        self.selection_changed.emit()

    def show_rows(self, rows: Sequence[int]) -> None:
        """Select these source rows, and bring them into view."""
        assert self.inspection
        self.select(Selection(np.isin(np.arange(self.inspection.table.rows), rows)))
        self.rows_wanted.emit()

    def tell(self, message: Message) -> None:
        self.message.emit(message)

    def report(self, error: UserError) -> None:
        self.tell(Message(error.text, warning=True))

    def clear_message(self) -> None:
        self.message.emit(None)

    def withdraw_question(self) -> None:
        self.question_withdrawn.emit()

    def _start_run(self, recipe: Recipe, description: Text, in_panel: Recipe | None = None) -> None:
        """The panel shows the recipe that is run, unless it is given another."""
        assert self.inspection
        self._stepper.abandon()
        self._jobs.cancel(Lane.EDIT)
        task = find_clusters(self.inspection.table, recipe, earlier=self.explanation, names_from=self._named())
        self._run_gesture = Gesture(description)
        self._edit(self.document.with_recipe(in_panel or recipe), self._run_gesture)
        self._top_at_start_of_run = self._stack.last_gesture
        known = self.explanation.projection if self.explanation else None
        self._runner.start(task, Recorder(self.inspection.table, recipe), known)
        self.clear_message()

    def _retake_stale_steps(self, gesture: Gesture) -> None:
        """A change of the steps that is under way reads the columns anew by itself."""
        if has_stale_steps(self.document) and not self._stepper.description:
            self._retaken_for = gesture
            self._stepper.take(self.recipe.stepping, gesture.description)

    def _add_edit(self, document: Document, description: Text) -> None:
        if self._retaken_for and self._retaken_for.description is description:
            self._edit(document, self._retaken_for)
        else:
            self._edit(document, Gesture(description))

    def _edit(self, document: Document, gesture: Gesture) -> None:
        self._move(document, partial(self._stack.push, document, gesture))

    def _travel(self, destination: Callable[[], Document], move: Callable[[], None]) -> None:
        """Undo or redo. A table that the stack has let go of is made again first."""

        def go_on(released: ReleasedTable, inspection: Inspection) -> None:
            self.finish_typing()
            if destination().released is released:
                self._stack.restore(released, inspection)
                self._move(destination(), move)

        if released := destination().released:
            self._stepper.make_again(released, go_on)
        else:
            self._stepper.abandon()
            self._move(destination(), move)

    def _move(self, destination: Document, move: Callable[[], None]) -> None:
        """`move` takes the undo stack to that document."""
        before = self.document
        if destination.inspection is before.inspection:
            move()
            self._announce_edit(before)
            return
        self._leave_table()
        move()
        self.clear_message()
        self._announce_table()

    def _leave_table(self) -> None:
        """End all work on it while it is still the document's, since views redraw as jobs end."""
        if self.inspection:
            self._stepper.remember(self.inspection)
        self._stepper.abandon()
        self._jobs.cancel(Lane.RUN, Lane.EDIT, Lane.COMPARE, Lane.SORT_ROWS, Lane.WITHHOLD)
        self._explainer.forget()
        self._advice = RecentAdvice()
        self._selection = None
        self._comparison = None

    def _announce_table(self, explanation: Explanation | None = None) -> None:
        """`explanation` is that of the document's current run, if it is at hand."""
        self.table_changed.emit()
        self.recipe_changed.emit()
        self.comparison_changed.emit()
        run = self.document.shown_run
        self._explainer.show(run if explanation else None, explanation)
        self._explainer.follow(run)
        self.document_changed.emit()

    def _announce_edit(self, before: Document) -> None:
        """Doing, undoing and redoing all end here, so the screen follows each of them alike."""
        after = self.document
        if after == before:
            return
        if before.lone_model and not after.lone_model:
            # It may still say that Apply uses that model.
            self.clear_message()
        self._explainer.follow(after.shown_run)
        if after.recipe != before.recipe:
            self.recipe_changed.emit()
        self.document_changed.emit()

    def _announce_result(self) -> None:
        self._jobs.cancel(Lane.EDIT)
        self._selection = None
        self.result_changed.emit()
        self.selection_changed.emit()

    def _run_is_latest(self) -> bool:
        """Whether a run is under way, and no edit has been made since it started."""
        return self.is_running and self._stack.last_gesture is self._top_at_start_of_run

    def _run_changed_the_recipe(self) -> bool:
        """Whether the edit on top of the stack is the one that started the run."""
        return self._stack.last_gesture is self._run_gesture

    def _add_run(self, explanation: Explanation) -> None:
        gesture = self._run_gesture if self._run_changed_the_recipe() else Gesture(_A_RUN)
        self._show_new_run(self.document, explanation, gesture)
        if left_behind := names_left_behind(self.document.runs):
            self.tell(Message(left_behind))

    def _show_new_run(self, document: Document, explanation: Explanation, gesture: Gesture) -> None:
        run = explanation.history_entry
        self._stack.push(document.with_run(run), gesture)
        self._explainer.show(run, explanation)
        self.document_changed.emit()

    def _note_comparison(self, event: Progress) -> None:
        if isinstance(event, ComparisonUpdate):
            self._set_comparison(event.comparison)

    def _set_comparison(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self.comparison_changed.emit()
