"""Saving projects, and asking about unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.base.text import Text, tr
from core.project.project import SUFFIX, Project
from core.project.saving import save_project
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.state.app_state import AppState, Message


class Saver(QObject):
    saved = Signal(object)
    #: Whether there is unsaved work may have changed.
    changed = Signal()

    def __init__(self, state: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window

    def adopt(self, path: Path | None) -> None:
        """What is open came from this project file, or with None is not saved anywhere."""
        self._state.project_path, self._state.saved_edits = path, self._state.edits if path else -1
        self.changed.emit()

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._state.project_path:
            self._write(self._state.project_path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        if path := self._choose(tr("Save project"), self._state.stem):
            self._write(path, then)

    def save_model(self) -> None:
        path = self._choose(tr("Save model only"), tr("{name} model", name=self._state.stem))
        if path and path == self._state.project_path:
            self._state.message.emit(
                Message(Text("That would replace the project and its rows: choose another name."), True)
            )
        elif path:
            message = Message(Text("Saved the clusters, without any rows, as “{name}”.", name=path.name))
            self._state.jobs.start(
                "save model",
                save_project(Project(self._state.model), path),
                lambda _: self._state.message.emit(message),
            )

    def before_replacing(self, proceed: Callable[[], object]) -> None:
        """Opening another table asks only about work that running again would not bring back."""
        state = self._state
        if state.project_path or any(run.model.typed for run in state.history):
            self.before_closing(proceed)
        else:
            proceed()

    def before_closing(self, proceed: Callable[[], object]) -> None:
        question = tr("Save your work on “{name}” as a project?", name=self._state.stem)
        answer = (
            asking.ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
            if self._state.is_unsaved
            else Button.Discard
        )
        if answer == Button.Save:
            self.save(proceed)
        elif answer == Button.Discard:
            proceed()

    def _choose(self, title: str, stem: str) -> Path | None:
        return asking.file_to_save(self._window, title, stem, {SUFFIX: tr("RimeCluster project")})

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        state, edits, inspection = self._state, self._state.edits, self._state.inspection

        def done(_: None) -> None:
            if state.inspection is inspection:
                state.project_path, state.saved_edits = path, edits
            state.message.emit(Message(Text("Saved “{name}”.", name=path.name)))
            self.saved.emit(path)
            self.changed.emit()
            if then:
                then()

        state.jobs.start(f"save {path}", save_project(state.as_project(), path), done)
