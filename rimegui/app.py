"""Starts the window."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.base.no_pandas import keep_pandas_out

if TYPE_CHECKING:
    from rimegui.window.main_window import MainWindow

#: Long enough for the first window to be painted before the slow imports begin.
FIRST_PAINT_MS = 30


class FileOpener(QObject):
    """macOS hands over a double-clicked file as an event rather than an argument."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._open = window.opener.open_path
        application = QApplication.instance()
        assert application
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open(Path(event.file()))
            return True
        return False


def _arguments_for_qt(arguments: Sequence[str]) -> list[str]:
    """macOS also sends each argument, even the script's own name, as a file to open. Qt drops those that it was given.

    The source is `application:openFiles:` in Qt's qcocoaapplicationdelegate.mm.
    """
    # Qt reads options of its own even after "--", so it must not see a file whose name looks like one.
    files = [argument for argument in arguments if not argument.startswith("-")]
    # PySide crashes on a name that is not Unicode, which Linux allows.
    return [name.encode(errors="replace").decode() for name in (sys.argv[0], *files)]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("rimegui", description="Opens the RimeCluster window.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a project, or tables to stack")
    if arguments is None:
        arguments = sys.argv[1:]
    options = parser.parse_args(arguments)
    keep_pandas_out()
    application = QApplication(_arguments_for_qt(arguments))
    application.setApplicationName("RimeCluster")
    application.setDesktopFileName("rimecluster")

    # Imported late, so that --help and a mistyped option are answered at once.
    from rimegui.window.errors import ErrorHook
    from rimegui.window.main_window import MainWindow
    from rimegui.window.warming import settle_in

    window = MainWindow()
    if sys.platform == "darwin":
        FileOpener(window)
    sys.excepthook = ErrorHook(window)
    window.show()
    if options.files:
        window.opener.open_paths(options.files)
    QTimer.singleShot(FIRST_PAINT_MS, window, lambda: settle_in(window))
    return application.exec()
