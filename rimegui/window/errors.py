"""What happens to an error that nobody expected."""

import logging
import platform
import traceback
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer

from core.base.errors import UserError
from core.base.version import VERSION
from rimegui.dialogs.texts import ErrorDialog
from rimegui.files.places import data_folder
from rimegui.window.main_window import MainWindow

#: A longer log is set aside, replacing the one that was set aside before.
MOST_LOG_BYTES = 2**20


class ErrorHook:
    """A `sys.excepthook`. It logs the error and shows it, once however often it repeats, and the window goes on."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self.log = data_folder("logs") / "rimecluster.log"
        with suppress(OSError):
            handler = RotatingFileHandler(self.log, maxBytes=MOST_LOG_BYTES, backupCount=1, encoding="utf-8")
            handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
            logging.getLogger().addHandler(handler)

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, UserError):
            self._window.state.report(error)
            return
        details = f"RimeCluster {VERSION} on {platform.platform()}\n\n" + "".join(traceback.format_exception(error))
        logging.getLogger(__name__).error(details)
        # Not in the middle of whatever failed, which may be painting.
        QTimer.singleShot(0, self._window, partial(self._show, details))

    def _show(self, details: str) -> None:
        if not any(dialog.isVisible() for dialog in self._window.findChildren(ErrorDialog)):
            ErrorDialog(details, self.log, self._window).show()
