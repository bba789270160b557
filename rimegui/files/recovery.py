"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from logging import getLogger
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.base.text import Text
from core.project.project import SUFFIX
from core.project.saving import save_project
from rimegui.files.places import data_folder
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane
from rimegui.state.messages import Message, Offer

#: The copy is written once the user has paused for this long. A crash loses what was done since the last pause.
PAUSE_MS = 1_500
#: A large table takes seconds to write, so the pause is a millisecond longer for each so many cells, up to a limit.
CELLS_FOR_A_MS = 3_000
MOST_EXTRA_PAUSE_MS = 20_000


class Recovery(QObject):
    """Each window keeps its unsaved work in a locked file. One whose lock has no living owner was left by a crash."""

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._path = data_folder("recovery") / f"{secrets.token_hex(8)}{SUFFIX}"
        self._restored: Path | None = None
        self._is_closed = False
        self._lock = _lock_for(self._path)
        self._lock.tryLock(0)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._update_copy)
        state.document_changed.connect(self._wait_for_a_pause)

    def offer(self, restore: Callable[[Path], object]) -> None:
        """Work is offered at every start, until it has been restored or discarded."""
        path = self._left_by_a_crash()
        if not path:
            return

        def accept() -> None:
            self._restored = path
            restore(path)

        text = Text("RimeCluster did not close properly last time. Your unsaved work was kept.")
        offer = Offer(Text("Restore it"), accept)
        self._state.tell(Message(text, warning=True, offer=offer, discard=partial(_remove, path)))

    def close(self) -> None:
        """Remove the copy, and keep none from now on."""
        self._is_closed = True
        self._pause.stop()
        _remove(self._path)
        if self._restored:
            _remove(self._restored)
        self._lock.unlock()

    def _left_by_a_crash(self) -> Path | None:
        """The newest, if there are several."""
        copies = self._path.parent.glob(f"*{SUFFIX}")
        for path in sorted(copies, key=lambda path: path.stat().st_mtime, reverse=True):
            lock = _lock_for(path)
            if lock.tryLock(0):
                lock.unlock()
                return path
        return None

    def _wait_for_a_pause(self) -> None:
        if self._is_closed or not self._state.inspection:
            return
        table = self._state.inspection.table
        cells = table.rows * len(table.columns)
        self._pause.start(PAUSE_MS + min(MOST_EXTRA_PAUSE_MS, cells // CELLS_FOR_A_MS))

    def _update_copy(self) -> None:
        state = self._state
        if not state.is_unsaved:
            state.jobs.cancel(Lane.AUTOSAVE)
            _remove(self._path)
        elif state.jobs.is_busy(Lane.RUN, Lane.AUTOSAVE):
            self._wait_for_a_pause()
        else:
            task = save_project(state.document.as_project(), self._path)
            state.jobs.start(Lane.AUTOSAVE, task, failed=getLogger(__name__).warning)


def _remove(path: Path) -> None:
    """With any half-written copy of it."""
    with suppress(OSError):
        for leftover in (path, *path.parent.glob(f".{path.name}.*")):
            leftover.unlink(missing_ok=True)


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    # However old a lock is, it holds for as long as its owner lives.
    lock.setStaleLockTime(0)
    return lock
