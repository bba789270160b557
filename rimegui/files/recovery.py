"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from logging import getLogger
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.base.text import Text
from core.project.project import SUFFIX
from core.project.saving import save_project
from core.steps.stepped_table import lines_of
from rimegui.files.places import data_folder
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer

#: The copy is written once the user has paused for this long. A crash loses what was done since the last pause.
PAUSE_MS = 1_500
#: A large table takes seconds to write, so the pause is a millisecond longer for each so many cells, up to a limit.
CELLS_FOR_A_MS = 3_000
MOST_EXTRA_PAUSE_MS = 20_000
#: Writing the copy would slow a run, so it waits. But a long run is where a crash is likeliest, so not for good.
MOST_PAUSES_FOR_A_RUN = 10


class _Copy:
    """A file of unsaved work. Whoever holds its lock is the only one to write, offer or remove it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(f"{path}.lock")
        # However old a lock is, it holds for as long as its owner lives.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def remove(self) -> None:
        """With any half-written copy of it."""
        with suppress(OSError):
            for leftover in (self.path, *self.path.parent.glob(f".{self.path.name}.*")):
                leftover.unlink(missing_ok=True)


class Recovery(QObject):
    """Each window keeps its unsaved work in a locked file. One whose lock has no living owner was left by a crash."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._own = _Copy(data_folder("recovery") / f"{secrets.token_hex(8)}{SUFFIX}")
        self._own.claim()
        self._offered: _Copy | None = None
        #: It stays until this window's own copy has taken over from it.
        self._restored: _Copy | None = None
        self._is_closed = False
        self._pauses_for_a_run = 0
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._update_copy)
        state.document_changed.connect(self._wait_for_a_pause)

    def offer(self, restore: Callable[[Path, Callable[[], None]], object]) -> None:
        """Work is offered at every start, until it is on screen again or has been discarded.

        `restore` gets the file, and what to call once it is on screen.
        """
        offered = self._claim_one_left_by_a_crash()
        if not offered:
            return
        self._offered = offered
        text = Text("RimeCluster did not close properly last time. Your unsaved work was kept.")
        offer = Offer(Text("Restore it"), lambda: restore(offered.path, self._note_restored))
        self._state.tell(Message(text, warning=True, offer=offer, discard=offered.remove))

    def close(self) -> None:
        """Remove the copy, and keep none from now on."""
        self._is_closed = True
        self._pause.stop()
        self._own.remove()
        self._own.release()
        self._remove_restored()
        if self._offered:
            self._offered.release()

    def _claim_one_left_by_a_crash(self) -> _Copy | None:
        """The newest, if there are several."""
        for path in sorted(self._own.path.parent.glob(f"*{SUFFIX}"), key=_time_written, reverse=True):
            copy = _Copy(path)
            if copy.claim():
                return copy
        return None

    def _note_restored(self) -> None:
        self._restored = self._offered
        self._offered = None
        self._state.withdraw_question()

    def _remove_restored(self) -> None:
        if self._restored:
            self._restored.remove()
            self._restored.release()
            self._restored = None

    def _wait_for_a_pause(self) -> None:
        if self._is_closed or not self._state.inspection:
            return
        table = lines_of(self._state.inspection.table)
        cells = table.rows * len(table.columns)
        self._pause.start(PAUSE_MS + min(MOST_EXTRA_PAUSE_MS, cells // CELLS_FOR_A_MS))

    def _update_copy(self) -> None:
        state = self._state
        if not state.is_unsaved:
            state.jobs.cancel(Lane.AUTOSAVE)
            self._own.remove()
            self._remove_restored()
        elif state.jobs.is_busy(Lane.AUTOSAVE):
            self._wait_for_a_pause()
        elif state.is_running and self._pauses_for_a_run < MOST_PAUSES_FOR_A_RUN:
            self._pauses_for_a_run += 1
            self._wait_for_a_pause()
        else:
            self._write_copy()

    def _write_copy(self) -> None:
        self._pauses_for_a_run = 0
        takes_over = self._restored is not None

        def done(_: None) -> None:
            # A copy that was begun before the restoring is of other work.
            if takes_over:
                self._remove_restored()

        task = save_project(self._state.document.as_project(), self._own.path)
        self._state.jobs.start(Lane.AUTOSAVE, task, done, failed=getLogger(__name__).warning)


def _time_written(path: Path) -> float:
    """Another window may remove its copy at any moment."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
