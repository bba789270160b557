"""Keeps a copy of unsaved work, and offers it back after a crash."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from logging import getLogger
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from core.base.text import Text, tr
from core.project.project import SUFFIX
from core.project.saving import save_project
from rimegui.files.asking import data_folder
from rimegui.files.saving import Saver
from rimegui.state.app_state import AppState, Message


class Recovery(QObject):
    """Each window keeps its unsaved work in a locked file. One whose lock has no living owner was left by a crash."""

    def __init__(self, state: AppState, saver: Saver, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._path = data_folder("recovery") / f"{secrets.token_hex(8)}{SUFFIX}"
        self._restored: Path | None = None
        self._lock = _lock_for(self._path)
        self._lock.tryLock(0)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        for signal in (state.edited, state.table_changed, saver.changed):
            signal.connect(self._schedule)

    def offer(self, restore: Callable[[Path], object]) -> None:
        """Work is offered at every start, until it has been restored or discarded."""

        def take(path: Path) -> None:
            self._restored = path
            restore(path)

        for path in sorted(self._path.parent.glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_for(path)
            if lock.tryLock(0):
                lock.unlock()
                text = Text("RimeCluster did not close properly last time. Your unsaved work was kept.")
                self._state.message.emit(
                    Message(text, True, (tr("Restore it"), partial(take, path)), partial(_remove, path))
                )
                return

    def close(self) -> None:
        self._timer.stop()
        for path in filter(None, (self._path, self._restored)):
            _remove(path)
        self._lock.unlock()

    def _schedule(self) -> None:
        # A large table takes seconds to write, so it waits for a longer pause.
        inspection = self._state.inspection
        self._timer.start(
            1_500 + min(20_000, inspection.table.rows * len(inspection.table.columns) // 3_000 if inspection else 0)
        )

    def _write(self) -> None:
        state = self._state
        if not state.is_unsaved:
            state.jobs.cancel("autosave")
            _remove(self._path)
        elif state.is_running or "autosave" in state.jobs.lanes:
            self._schedule()
        else:
            task = save_project(state.as_project(), self._path)
            state.jobs.start("autosave", task, lambda _: None, failed=getLogger(__name__).warning)


def _remove(path: Path) -> None:
    """With any half-written copy of it."""
    with suppress(OSError):
        for leftover in (path, *path.parent.glob(f".{path.name}.*")):
            leftover.unlink(missing_ok=True)


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    return lock
