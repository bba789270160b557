"""What the tabs share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rimegui.charts.base import Chart
from rimegui.state.app_state import AppState
from rimegui.state.lanes import Lane

#: Makes the button that saves or copies a chart.
FigureButton = Callable[[Chart[Any]], QWidget]

#: The least time between redraws while the engine needs the cores. Shorter is smoother, and slows the run.
REDRAW_PAUSE_MS = 125


class View(QWidget):
    """A tab. Its signals mark it as stale, and it redraws once it is in sight and the engine can spare the time."""

    def __init__(self, state: AppState, *signals: SignalInstance) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._state = state
        self._stale = True
        self._pause = QTimer(self, singleShot=True, interval=REDRAW_PAUSE_MS)
        self._pause.timeout.connect(self._refresh_if_stale)
        for signal in signals:
            signal.connect(self.invalidate)
        state.jobs.changed.connect(self._refresh_if_stale)
        # A hidden view must not hold on to the last table.
        state.table_changed.connect(self.forget)

    def invalidate(self) -> None:
        self._stale = True
        engine_is_busy = self._state.jobs.is_busy(Lane.RUN, Lane.COMPARE)
        if not (engine_is_busy and self._pause.isActive()):
            self._refresh_if_stale()

    def forget(self) -> None:
        """Let go of what belongs to the last table."""

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_stale()

    def _refresh_if_stale(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self._refresh()
            self._pause.start()

    def _refresh(self) -> None:
        """Show the state as it is now, whatever has changed."""
        raise NotImplementedError
