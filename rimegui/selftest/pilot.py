"""Works the window from a script, for the self-test, the screenshots and the benchmarks."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from rimegui.files.asking import HOME_VARIABLE
from rimegui.window import MainWindow


class Pilot:
    def __init__(self, folder: Path) -> None:
        self.folder, self.window = folder, MainWindow()
        self.state, self.commands = self.window.state, self.window.commands
        #: What the next file dialog answers.
        self.file = ""
        self.errors: list[BaseException] = []
        self.window.show()

    @property
    def space(self) -> Any:
        return self.window.workspace

    @property
    def dialog(self) -> Any:
        return next(each for each in reversed(self.window.findChildren(QDialog)) if each.isVisible())

    def pause(self, milliseconds: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.errors:
            raise self.errors[0]

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 900
        self.pause(0)
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("The window did not finish")
            self.pause(5)

    def do(self, action: Any, file: str | Path = "") -> Path:
        """Trigger a menu entry, click a button or call a function, and wait for the work that it starts."""
        self.file = str(self.folder / file) if file else ""
        (getattr(action, "trigger", None) or getattr(action, "click", action))()
        self.until(lambda: not self.state.jobs.lanes.keys() - {"autosave"})
        return Path(self.file)


@contextmanager
def piloted() -> Iterator[Pilot]:
    """A window with settings of its own, in a folder that is removed afterwards."""
    _app = QApplication.instance() or QApplication([])
    with (
        tempfile.TemporaryDirectory(prefix="rime 测试 ", ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, {HOME_VARIABLE: folder}),
    ):
        pilot = Pilot(Path(folder))
        with (
            patch.object(sys, "excepthook", lambda kind, error, trace: pilot.errors.append(error)),
            patch.object(QFileDialog, "getOpenFileName", lambda *_: (pilot.file, "")),
            patch.object(QFileDialog, "getSaveFileName", lambda *_: (pilot.file, "")),
            patch.object(QFileDialog, "getExistingDirectory", lambda *_: pilot.file),
            patch.object(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Discard),
        ):
            try:
                yield pilot
            finally:
                pilot.state.jobs.shut_down()
                pilot.window.close()
                pilot.window.deleteLater()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
