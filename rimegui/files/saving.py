"""Saving the project, never over somebody else's changes without asking."""

from collections import deque
from collections.abc import Callable
from functools import partial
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
    """`then` is called once the project is written, and never if the user cancels or saving fails."""

    def __init__(self, state: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._window = window
        #: A save waits for the one before it, whose file would otherwise look like somebody else's change.
        self._waiting: deque[Callable[[], None]] = deque()
        state.jobs.changed.connect(self._start_waiting_saves)
        state.document_replaced.connect(self._forget_waiting_saves)

    @property
    def project_has_changed(self) -> bool:
        """Whether something else has changed or removed the project's file."""
        project = self._state.project_file
        return project is not None and not self._state.is_saving and project.has_changed()

    def save(self, then: Callable[[], object] | None = None) -> None:
        self._take_turn(partial(self._save_in_place, then))

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        kinds = {SUFFIX: tr("RimeCluster project")}
        if path := asking.file_to_save(self._window, tr("Save project"), stem=self._state.stem, kinds=kinds):
            self._take_turn(partial(self._write, path, then))

    def _take_turn(self, save: Callable[[], None]) -> None:
        if self._state.is_saving:
            self._waiting.append(save)
        else:
            save()

    def _start_waiting_saves(self) -> None:
        while self._waiting and not self._state.is_saving:
            save = self._waiting.popleft()
            save()

    def _forget_waiting_saves(self) -> None:
        self._waiting.clear()

    def _save_in_place(self, then: Callable[[], object] | None) -> None:
        path = self._state.project_path
        if not path:
            self.save_as(then)
            return
        answer = self._ask_about_change(path) if self.project_has_changed else Button.Yes
        if answer == Button.Yes:
            self._write(path, then)
        elif answer == Button.No:
            self.save_as(then)

    def _ask_about_change(self, path: Path) -> Button:
        """Yes is to save there all the same, and No to save elsewhere."""
        if path.exists():
            question = tr(
                "“{name}” has been changed by another program or window since you opened or saved it. Replace it?",
                name=path.name,
            )
            agreeing = tr("Replace it")
        else:
            question = tr("“{name}” has been moved or deleted. Save it where it was?", name=path.name)
            agreeing = tr("Save it there")
        return asking.ask(
            self._window,
            question,
            Button.Yes | Button.No | Button.Cancel,
            default=Button.No,
            labels={Button.Yes: agreeing, Button.No: tr("Save project as…")},
        )

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        def done() -> None:
            self._state.tell(Message(Text("Saved “{name}”.", name=path.name)))
            remember_file(path)
            if then:
                then()

        self._state.save(path, done)
