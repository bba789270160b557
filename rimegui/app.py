"""Start-up, and what happens to an error that nobody expected."""

import argparse
import gc
import logging
import platform
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.base.version import VERSION

if TYPE_CHECKING:
    from rimegui.window import MainWindow


class ErrorHook:
    """Logs the error and shows it, once however often it repeats, and leaves the window working."""

    def __init__(self, window: "MainWindow") -> None:
        from rimegui.files.asking import data_folder

        self._window, self.log = window, data_folder("logs") / "rimecluster.log"
        with suppress(OSError):
            handler = RotatingFileHandler(self.log, maxBytes=2**20, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
            logging.getLogger().addHandler(handler)

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from rimegui.dialogs.texts import ErrorDialog

        if isinstance(error, UserError):
            return self._window.state.report(error)
        details = f"RimeCluster {VERSION} on {platform.platform()}\n\n" + "".join(traceback.format_exception(error))
        logging.getLogger(__name__).error(details)

        def show() -> None:
            if not any(dialog.isVisible() for dialog in self._window.findChildren(ErrorDialog)):
                ErrorDialog(details, self.log, self._window).show()

        # Not in the middle of whatever failed, which may be painting.
        QTimer.singleShot(0, self._window, show)


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event rather than an argument."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._open = window.opener.open_path
        app = QApplication.instance()
        assert app
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open(Path(event.file()))
            return True
        return False


def warm_up() -> Task[None]:
    """Compile or load the kernels and import the heavy libraries, while the user is choosing a file."""
    from core.engine.methods.warming import exercise_kernels, start_compiling, wait_for_kernels

    start_compiling()
    for module in ("scipy.optimize", "scipy.spatial", "core.engine.methods.running", "core.run.choose_k"):
        yield Progress(Text("Starting"), 0.0)
        import_module(module)
    yield from wait_for_kernels()
    exercise_kernels(["rime"])
    for module in ("scipy.stats", "sklearn.tree"):
        yield Progress(Text("Starting"), 0.0)
        import_module(module)


def settle_in(window: "MainWindow") -> None:
    window.build_workspace()
    # Modules live for good, and walking through them is most of what collecting garbage costs.
    window.state.jobs.start("warm", warm_up(), lambda _: gc.freeze())


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("rimegui", description="Opens the RimeCluster window.")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table or a project to open")
    options = parser.parse_args(arguments)
    app = QApplication(["RimeCluster"])
    app.setApplicationName("RimeCluster")
    app.setDesktopFileName("rimecluster")
    from rimegui.window import MainWindow

    window = MainWindow()
    if sys.platform == "darwin":
        FileOpener(window)
    sys.excepthook = ErrorHook(window)
    window.show()
    if options.file:
        window.opener.open_path(options.file)
    QTimer.singleShot(30, window, lambda: settle_in(window))
    return app.exec()
