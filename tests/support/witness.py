"""Watches a window for work that goes without a question or an Undo.

It never asks the window what is unsaved. It keeps its own record of what the user has made and answered, and reads
the files for what they hold.
"""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from core.base.errors import UserError
from core.base.tasks import finish
from core.project.loading import open_project
from core.readers.reading import read_table
from support.driver import Button


class Work(NamedTuple):
    """What the user has chosen or typed, in a form that can be compared with a project's."""

    import_options: object
    recipe: object
    #: The labels and the typed names of each.
    runs: list
    #: Neither of these is ever in a file.
    name_in_editor: str | None = None
    #: A run, or a change of the steps.
    is_running: bool = False


def work_in(table, recipe, runs):
    summaries = [(run.result.fit.labels.tolist(), dict(run.model.typed)) for run in runs]
    return Work(table.source.options, recipe, summaries)


def work_in_file(path):
    try:
        project = finish(open_project(path))
    except UserError:
        return None
    return work_in(project.table, project.recipe, project.runs) if project.table else None


def content_of(path):
    return path.read_bytes() if path.exists() else None


class Witness:
    """What it objects to is added to `faults`. It is often called from Qt, which would swallow an exception."""

    def __init__(self, user, monkeypatch):
        self.user = user
        self.faults = []
        #: The file that something else has written or deleted, and what it then held.
        self._theirs = None
        #: Those that a crash has left, and that the user has neither restored nor discarded.
        self._crashed = set()
        #: What the last of them held. It may be discarded while it is being restored, and still arrive.
        self._crashed_work = None
        self._watch_dialogs(monkeypatch)
        self.watch_new_window()

    def watch_new_window(self):
        state = self.user.state
        self._as_opened = None
        self._runs_as_opened = None
        self._given_up = None
        self._may_stop_the_run = False
        self._runs = ()
        self._all_results = set()
        self._is_closed = False
        #: Whether the open table is in no file as it is: it was recovered, or read with options.
        self._is_recovered = False
        self._has_options = False
        #: Until the user has met the import options or saved, a question about untouched work has no excuse.
        self._may_ask = False
        self._has_met_options = False
        self._replace_document = state.replace_document
        self._shut_down = state.jobs.shut_down
        state.replace_document = self._check_replacing
        state.jobs.shut_down = self._check_closing
        state.document_changed.connect(self._check_names_stay)
        state.jobs.changed.connect(self._note_writing)
        self.user.window.banner.discard.clicked.connect(self._crashed.clear)

    def note_import_options(self):
        self._has_met_options = True

    def note_theirs(self, path):
        self._theirs = (path, content_of(path))

    def note_crashed(self, path):
        self._crashed.add(path)
        self._crashed_work = work_in_file(path)

    @property
    def awaits_recovery(self):
        return bool(self._crashed)

    def work(self):
        document = self.user.state.document
        if not document.inspection:
            return None
        work = work_in(document.inspection.table, document.recipe, document.runs)
        is_running = self.user.state.is_running or self.user.state.is_stepping
        return work._replace(name_in_editor=self._name_in_editor(), is_running=is_running)

    def is_only_in_the_window(self, *, apart_from_options=False):
        """Whether there is work that neither opening the source again nor the project's file would give."""
        work = self.work()
        if work is None:
            return False
        needs_no_saving = not self._is_recovered and (apart_from_options or not self._has_options)
        if needs_no_saving and work == self._as_opened:
            return False
        path = self.user.state.project_path
        return not path or work != work_in_file(path)

    def check_files(self):
        if self._theirs and content_of(self._theirs[0]) != self._theirs[1]:
            self.faults.append("Somebody else's project was overwritten without a question")
        if not all(path.exists() for path in self._crashed):
            self.faults.append("Recovered work was deleted, though it was neither restored nor discarded")

    def _name_in_editor(self):
        if not self.user.space:
            return None
        for editor in self.user.space.clusters.cards.findChildren(QLineEdit):
            if editor.isVisible() and editor.isModified() and editor.text().strip():
                return editor.text()
        return None

    def _watch_dialogs(self, monkeypatch):
        reply = QMessageBox.exec
        choose_file = QFileDialog.getSaveFileName

        def noting_answer(box):
            answer = reply(box)
            self._note_answer(box, answer)
            return answer

        def noting_file(*arguments):
            # The system's dialog asks about replacing a file itself.
            if self._theirs and self.user.file == self._theirs[0]:
                self._theirs = None
            return choose_file(*arguments)

        monkeypatch.setattr(QMessageBox, "exec", noting_answer)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", noting_file)

    def _note_answer(self, box, answer):
        question = box.text()
        if box.standardButtons() & Button.Discard and self.work() == self._as_opened and not self._has_excuse():
            self.faults.append("The user was asked about a table that they had not touched")
        if answer == Button.Discard or (answer == Button.Yes and "Quit without" in question):
            self._given_up = self.work()
        if answer == Button.Save and "under way" in box.informativeText():
            self._may_stop_the_run = True
        if answer == Button.Yes and self._theirs and self._theirs[0].name in question:
            self._theirs = None

    def _note_writing(self):
        if any(getattr(lane, "path", Path()).suffix == ".rime" for lane in self.user.state.jobs.busy_lanes):
            self._may_ask = True

    def _has_excuse(self):
        document = self.user.state.document
        has_touched_the_runs = (document.runs, document.current) != self._runs_as_opened
        return self._may_ask or self._is_recovered or has_touched_the_runs

    def _check_is_safe(self, how, *, apart_from_options=False):
        work = self.work()
        if work == self._given_up or not self.is_only_in_the_window(apart_from_options=apart_from_options):
            return
        path = self.user.state.project_path
        if self._may_stop_the_run and path and work._replace(is_running=False) == work_in_file(path):
            return
        self.faults.append(f"{how} lost work without a question")

    def _check_closing(self):
        if not self._is_closed:
            self._is_closed = True
            self._check_is_safe("Closing")
        self._shut_down()

    def _check_replacing(self, document, baseline, explanation=None):
        state = self.user.state
        source = document.inspection.table.source
        is_the_same_source = state.inspection is not None and state.inspection.table.source.path == source.path
        self._check_is_safe(f"Opening {source.name}", apart_from_options=is_the_same_source and self._has_met_options)

        self._runs = document.runs
        self._all_results = {run.result for run in document.runs}
        self._replace_document(document, baseline, explanation)

        self._as_opened = self.work()
        self._runs_as_opened = (document.runs, document.current)
        self._given_up = None
        self._may_stop_the_run = False
        self._may_ask = self._has_met_options
        self._is_recovered = not state.project_path and self._as_opened == self._crashed_work
        self._has_options = not state.project_path and _differs_from_automatic(source)
        if self._is_recovered:
            self._crashed.clear()
        if self._theirs and state.project_path == self._theirs[0] and work_in_file(self._theirs[0]) == self._as_opened:
            self._theirs = None

    def _check_names_stay(self):
        """When a run arrives, every name that was typed is still in some run."""
        state = self.user.state
        runs = state.document.runs
        is_new = bool(runs) and runs[-1].result not in self._all_results
        if is_new and not _names(self._runs) <= _names(runs):
            self.faults.append("A new run pushed a typed name out of the history")
        self._runs = runs
        self._all_results.update(run.result for run in runs)


def _names(runs):
    return {name for run in runs for name in run.model.typed.values()}


def _differs_from_automatic(source):
    if not source.path or not source.path.exists():
        return False
    try:
        return finish(read_table(source.path)).source.options != source.options
    except UserError:
        return True
