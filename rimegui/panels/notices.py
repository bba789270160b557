"""What was decided and what looks wrong, each with its fix."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from core.base.notices import Fix, Notice
from core.base.text import tr
from rimegui.state.app_state import AppState, Selection
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row, scrolling


def notice_box(notice: Notice, offers: Sequence[tuple[object, Callable[[], object]]] = ()) -> QFrame:
    text = label(notice, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    layout = column(text, margin=(10, 7, 8, 7), gap=2)
    if offers:
        layout.addLayout(row(*(button(words, action, "link") for words, action in offers), STRETCH))
    return frame(layout, "caution" if notice.warning else "box")


class NoticePanel(QWidget):
    def __init__(self, state: AppState, preview: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._preview = state, preview
        self._heading, self._list = label(role="heading"), column()
        self.setLayout(column(self._heading, (scrolling(frame(column(self._list, STRETCH))), 1)))
        state.recipe_changed.connect(self._refresh)
        state.result_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        notices = self._state.notices
        self._heading.setText(tr("Notices ({n})", n=len(notices)) if notices else tr("Notices"))
        empty(self._list)
        for notice in notices[:40]:
            offers: list[tuple[object, Callable[[], object]]] = []
            if notice.fix:
                offers.append((notice.fix.label, partial(self._fix, notice.fix)))
            if notice.rows:
                offers.append((tr("Show the rows"), partial(self._show_rows, notice.rows)))
            if notice.preview:
                offers.append((tr("Import options…"), self._preview))
            self._list.addWidget(notice_box(notice, offers))
        if not notices:
            self._list.addWidget(label(tr("Nothing needs your attention."), "muted"))

    def _fix(self, fix: Fix) -> None:
        """Where there is a result, the fix is seen at once."""
        recipe = fix.apply(self._state.recipe)
        (self._state.run if self._state.explanation else self._state.set_recipe)(recipe)

    def _show_rows(self, rows: Sequence[int]) -> None:
        assert self._state.inspection
        self._state.select(Selection(np.isin(np.arange(self._state.inspection.table.rows), rows)))
        self._state.rows_wanted.emit()
