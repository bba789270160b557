"""Works the window from a script, for the self-test, the screenshots and the benchmarks."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMessageBox

from rimegui.files.places import HOME_VARIABLE
from rimegui.state.lanes import Lane
from rimegui.window.main_window import MainWindow
from rimegui.window.workspace import Workspace

AnyDialog = TypeVar("AnyDialog", bound=QDialog)
#: A menu entry, a button or a function.
Action = QAction | QAbstractButton | Callable[[], object]

#: Long enough to compile the kernels on a slow computer, or to benchmark a million rows.
PATIENCE_SECONDS = 900
POLL_MS = 5


class Pilot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.window = MainWindow()
        self.state = self.window.state
        self.commands = self.window.commands
        #: What the next file dialog answers.
        self.file = ""
        #: Those that the window did not expect. The next pause raises the first.
        self.errors: list[BaseException] = []
        self.window.show()

    @property
    def space(self) -> Workspace:
        return self.window.build_workspace()

    def dialog(self, kind: type[AnyDialog]) -> AnyDialog:
        """The newest of this kind that is open."""
        open_dialogs = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        return open_dialogs[-1]

    def pause(self, milliseconds: int) -> None:
        """Let the window work."""
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()
        _delete_closed_widgets()
        if self.errors:
            raise self.errors[0]

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.pause(0)
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError("The window did not finish")
            self.pause(POLL_MS)

    def do(self, action: Action, file: str | Path = "") -> Path:
        """Do it, answer `file` if it asks for one, and wait for the work that it starts. Returns that file."""
        self.file = str(self.folder / file) if file else ""
        if isinstance(action, QAction):
            action.trigger()
        elif isinstance(action, QAbstractButton):
            action.click()
        else:
            action()
        self.until(lambda: set(self.state.jobs.busy_lanes) <= {Lane.AUTOSAVE})
        return Path(self.file)

    def close(self) -> None:
        self.state.jobs.shut_down()
        self.window.close()
        self.window.deleteLater()
        _delete_closed_widgets()


@contextmanager
def piloted() -> Iterator[Pilot]:
    """A window with settings of its own, in a folder that is removed afterwards."""
    _application = QApplication.instance() or QApplication([])
    # The folder's name has a space and Chinese in it, as many users' have.
    with (
        tempfile.TemporaryDirectory(prefix="rime 测试 ", ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, {HOME_VARIABLE: folder}),
    ):
        pilot = Pilot(Path(folder))
        with _answering_for(pilot):
            try:
                yield pilot
            finally:
                pilot.close()


@contextmanager
def _answering_for(pilot: Pilot) -> Iterator[None]:
    """Nobody is there to see an error or to answer the system's dialogs."""
    with (
        patch.object(sys, "excepthook", lambda kind, error, trace: pilot.errors.append(error)),
        patch.object(QFileDialog, "getOpenFileNames", lambda *_: ([pilot.file], "")),
        patch.object(QFileDialog, "getSaveFileName", lambda *_: (pilot.file, "")),
        patch.object(QFileDialog, "getExistingDirectory", lambda *_: pilot.file),
        patch.object(QMessageBox, "exec", lambda _: QMessageBox.StandardButton.Discard),
    ):
        yield


def _delete_closed_widgets() -> None:
    """Qt would leave that to its main event loop, which a script never enters."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
