"""A slider that can also move by itself, to replay a run."""

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QSlider

from core.base.text import tr
from rimegui.widgets.controls import tool
from rimegui.widgets.icons import icon

#: A replay lasts this long, unless its frames would then pass too fast to be drawn or too slowly to seem to move.
_REPLAY_MS = 6_000
_SHORTEST_FRAME_MS = 33
_LONGEST_FRAME_MS = 350


class Player(QObject):
    """Its owner lays out the button and the slider, and follows the slider's value."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.button = tool("run", tr("Replay the run"), self._play_or_pause)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Replay"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    def stop_at_end(self, last: int) -> None:
        """Let the slider go from 0 to `last`, and put it there without a signal."""
        self._pause()
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, last)
            self.slider.setValue(last)

    @property
    def _is_at_end(self) -> bool:
        return self.slider.value() == self.slider.maximum()

    def _play_or_pause(self) -> None:
        if self._timer.isActive():
            self._pause()
        else:
            self._play()

    def _play(self) -> None:
        if self._is_at_end:
            self.slider.setValue(0)
        frame_ms = _REPLAY_MS // (self.slider.maximum() + 1)
        self._timer.start(max(_SHORTEST_FRAME_MS, min(_LONGEST_FRAME_MS, frame_ms)))
        self.button.setIcon(icon("pause"))

    def _pause(self) -> None:
        self._timer.stop()
        self.button.setIcon(icon("run"))

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        if self._is_at_end:
            self._pause()
