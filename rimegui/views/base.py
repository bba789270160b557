"""What the tabs share."""

from PySide6.QtCore import Qt, QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rimegui.state.app_state import AppState


class View(QWidget):
    """Redraws only while it is in sight, and however fast the signals come, at most eight times a second while
    the engine needs the cores."""

    def __init__(self, state: AppState, *signals: SignalInstance) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._state, self._stale = state, True
        self._pause = QTimer(self, singleShot=True, interval=125)
        self._pause.timeout.connect(self._catch_up)
        for signal in signals:
            signal.connect(self.invalidate)
        state.jobs.changed.connect(self._catch_up)
        # A hidden view must not hold on to the last table.
        state.table_changed.connect(self.forget)

    def invalidate(self) -> None:
        self._stale = True
        if not (self._pause.isActive() and self._state.jobs.lanes.keys() & {"run", "compare"}):
            self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self._stale and self.isVisible():
            self._stale = False
            self._refresh()
            self._pause.start()

    def forget(self) -> None:
        """Let go of what belongs to the last table."""

    def _refresh(self) -> None:
        raise NotImplementedError
