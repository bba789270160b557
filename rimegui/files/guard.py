"""Asks about the user's work at the moment when something is ready to take it away."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from core.base.text import tr
from core.run.recorder import Recorder
from rimegui.files import asking
from rimegui.files.asking import Button
from rimegui.files.saving import Saver
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane

#: How often to look whether the user has finished with another question or a file dialog.
RETRY_MS = 50


@dataclass(eq=False)
class _Request:
    """Something that would take the document away, and what the user has said about it so far."""

    proceed: Callable[[], object]
    #: What the user is told under the question.
    consequence: str = ""
    is_reading_again: bool = False
    wants_saving: bool = False
    #: The run that was under way when the user was asked.
    run_given_up: Recorder | None = None


class Guard(QObject):
    """`proceed` is called once the work is safe or given up: never if the user cancels, or if saving fails.

    A file is asked about once it has loaded. So one that cannot be read asks nothing, and an edit that was made
    while it loaded counts.
    """

    def __init__(self, state: AppState, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._state = state
        self._saver = saver
        self._window = window
        #: Counts the requests. One that is waiting gives way to a later one.
        self._latest_turn = 0

    def before_replacing(self, proceed: Callable[[], object], *, newcomer: str, is_reading_again: bool = False) -> None:
        """`newcomer` names what is to be opened. For `is_reading_again`, see `unsaved.would_lose_work`."""
        consequence = tr("“{name}” is about to take its place.", name=newcomer)
        self._decide(_Request(proceed, consequence, is_reading_again), self._take_turn())

    def before_closing(self, proceed: Callable[[], object]) -> None:
        state = self._state
        state.finish_typing()
        if not state.jobs.is_writing:
            self._decide(_Request(proceed), self._take_turn())
        elif state.would_lose_work() and not state.is_saving:
            consequence = tr("A file that is still being written will be given up.")
            self._decide(_Request(proceed, consequence), self._take_turn())
        elif asking.confirm(self._window, tr("A file is still being written. Quit without it?")):
            proceed()

    def _take_turn(self) -> int:
        self._latest_turn += 1
        return self._latest_turn

    def _decide(self, request: _Request, turn: int) -> None:
        """Called again after each wait, since the user may have done more meanwhile."""
        if turn != self._latest_turn:
            return
        if asking.is_waiting_for_an_answer():
            # That answer is about the document that is open now.
            QTimer.singleShot(RETRY_MS, self, partial(self._decide, request, turn))
            return
        state = self._state
        state.finish_typing()
        has_new_run = state.is_running and state.live is not request.run_given_up
        if request.wants_saving and not has_new_run:
            self._save_what_is_left(request, turn)
        elif state.would_lose_work(is_reading_again=request.is_reading_again):
            self._ask(request)
        else:
            request.proceed()

    def _save_what_is_left(self, request: _Request, turn: int) -> None:
        if self._state.is_unsaved:
            self._saver.save(then=partial(self._decide, request, turn))
        else:
            request.proceed()

    def _ask(self, request: _Request) -> None:
        state = self._state
        request.run_given_up = state.live
        needs_another_file = self._saver.project_has_changed
        details = [request.consequence]
        if state.is_running:
            details.append(tr("The run that is under way will be given up."))
        if state.is_stepping:
            details.append(tr("The change to the steps that is under way will be given up."))
        if state.project_path and needs_another_file:
            name = state.project_path.name
            details.append(tr("“{name}” has been changed or removed, so you will be asked where to save.", name=name))

        if state.project_path and not needs_another_file:
            question = tr("Save your changes to “{name}”?", name=state.project_path.name)
        else:
            question = tr("Save your work on “{name}” as a project?", name=state.stem)
        answer = asking.ask(
            self._window,
            question,
            Button.Save | Button.Discard | Button.Cancel,
            default=Button.Save,
            detail=" ".join(filter(None, details)),
        )
        if answer == Button.Discard:
            request.proceed()
        elif answer == Button.Save:
            # This answer is the user's latest word, whatever has loaded or is loading behind the question.
            state.jobs.cancel(Lane.OPEN)
            request.wants_saving = True
            save = self._saver.save_as if needs_another_file else self._saver.save
            save(then=partial(self._decide, request, self._take_turn()))
