"""Says that a step is being worked out, once that takes long enough to notice."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from rimegui.state.step_drafts import StepDraft
from rimegui.widgets.controls import label
from rimegui.widgets.layouts import row

#: Sooner, it would flash at each edit of a small table. Later, a large one's preview would seem to be the answer.
SHOWN_AFTER_MS = 400
_BAR_WIDTH = 120
_BAR_STEPS = 100


class WorkingSign(QWidget):
    def __init__(self, draft: StepDraft) -> None:
        super().__init__()
        self._draft = draft
        self.bar = QProgressBar(textVisible=False, maximum=_BAR_STEPS)
        self.bar.setFixedWidth(_BAR_WIDTH)
        self.phase = label(role="muted")
        self.setLayout(row(self.bar, self.phase, gap=10))
        self.hide()
        self._delay = QTimer(self, singleShot=True, interval=SHOWN_AFTER_MS)
        self._delay.timeout.connect(self.show)
        draft.progressed.connect(self._refresh)

    def _refresh(self) -> None:
        progress = self._draft.progress
        if progress is None:
            self._delay.stop()
            self.hide()
            return
        self.phase.setText(str(progress.phase))
        self.bar.setValue(round(progress.fraction * _BAR_STEPS))
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()
