"""Saving projects, and asking about unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from core.base.text import Text, tr
from core.project.project import SUFFIX
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.files.places import remember_file
from rimegui.state.app_state import AppState
from rimegui.state.messages import Message


class Saver(QObject):
    """`then` and `proceed` are called once the work is safe, and never if the user cancels or saving fails."""

    def __init__(self, state: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._window = window

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self._state.project_path:
            self._write(self._state.project_path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        if path := self._choose_file(tr("Save project"), self._state.stem):
            self._write(path, then)

    def before_replacing(self, proceed: Callable[[], object]) -> None:
        if self._state.replacing_loses_work:
            self._offer_to_save(proceed)
        else:
            proceed()

    def before_closing(self, proceed: Callable[[], object]) -> None:
        if self._state.is_unsaved:
            self._offer_to_save(proceed)
        else:
            proceed()

    def _offer_to_save(self, proceed: Callable[[], object]) -> None:
        question = tr("Save your work on “{name}” as a project?", name=self._state.stem)
        answer = asking.ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        if answer == Button.Save:
            self.save(then=proceed)
        elif answer == Button.Discard:
            proceed()

    def _choose_file(self, title: str, stem: str) -> Path | None:
        return asking.file_to_save(self._window, title, stem=stem, kinds={SUFFIX: tr("RimeCluster project")})

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        def done() -> None:
            self._state.tell(Message(Text("Saved “{name}”.", name=path.name)))
            remember_file(path)
            if then:
                then()

        self._state.save(path, done)
