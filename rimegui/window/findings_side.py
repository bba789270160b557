"""The right side of the window: the clusters above the notices."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from rimegui.panels.clusters import ClusterPanel
from rimegui.panels.notices import NoticePanel
from rimegui.state.app_state import AppState
from rimegui.widgets.layouts import column, frame

_MARGIN = 10
#: The notices keep this share of the height, however many cards there are.
_LEAST_SHARE_FOR_NOTICES = 0.24


class FindingsSide(QSplitter):
    """The notices get whatever room the cards do not need, until the user drags the border."""

    def __init__(self, state: AppState, clusters: ClusterPanel, notices: NoticePanel) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._state = state
        self._clusters = clusters
        self._notices = notices
        self._was_dragged = False
        self.addWidget(frame(column(clusters, margin=_MARGIN)))
        self.addWidget(frame(column(notices, margin=_MARGIN)))

        # The panels know their heights only once Qt has laid them out.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._share_out)
        for signal in (state.recipe_changed, state.result_changed, state.details_changed):
            signal.connect(self._soon.start)
        self.splitterMoved.connect(self._note_dragging)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start()

    def _note_dragging(self) -> None:
        self._was_dragged = True

    def _share_out(self) -> None:
        if self._was_dragged or self._state.is_running:
            return
        total = sum(self.sizes())
        spare = total - self._clusters.height_needed(most=total) - 2 * _MARGIN
        wanted = self._notices.height_needed() + 2 * _MARGIN
        for_notices = max(min(wanted, spare), round(_LEAST_SHARE_FOR_NOTICES * total))
        self.setSizes([total - for_notices, for_notices])
