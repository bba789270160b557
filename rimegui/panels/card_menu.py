"""What can be done with one cluster: the menu of its card."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QWidget

from core.base.formatting import shorten
from core.base.text import tr
from core.export.captions import titled
from core.jobs.explaining import Explanation
from core.model.editing import Merge, Split
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import label, literal
from rimegui.widgets.layouts import column
from rimegui.widgets.marks import cell_mark
from rimegui.widgets.tick_list import TickList

#: The menu lists so many other clusters, the nearest first. Any can be ticked in the dialog.
MOST_LISTED = 12
MOST_PARTS = 8
_LONGEST_NAME = 60


class CardMenu(QMenu):
    def __init__(self, state: AppState, cluster: int, *, rename: Callable[[], object], parent: QWidget) -> None:
        super().__init__(parent)
        explanation = state.explanation
        assert explanation
        self._state = state
        self._explanation = explanation
        self._cluster = cluster
        self.addAction(tr("Rename"), rename)
        self.addSeparator()
        self.merging = self.addMenu(tr("Merge with"))
        self.splitting = self.addMenu(tr("Split into"))
        self._list_other_clusters()
        rows = int(explanation.result.sizes[cluster])
        for parts in range(2, min(MOST_PARTS, rows) + 1):
            self.splitting.addAction(tr("{n} clusters", n=parts), partial(self._edit, Split(cluster, parts)))
        for menu in (self.merging, self.splitting):
            menu.setEnabled(not menu.isEmpty())
        self.aboutToHide.connect(self.deleteLater)

    def _list_other_clusters(self) -> None:
        model = self._explanation.model
        centres = self._explanation.result.fit.centres
        nearest_first = np.argsort(((centres - centres[self._cluster]) ** 2).sum(axis=1), kind="stable").tolist()
        others = [other for other in nearest_first if other != self._cluster]
        titles = titled(model.names)
        for other in others[:MOST_LISTED]:
            text = literal(shorten(titles[other], _LONGEST_NAME))
            action = self.merging.addAction(text, partial(self._edit, Merge((self._cluster, other))))
            action.setIcon(cell_mark(model.palette[other]))
        if len(others) > 1:
            self.merging.addSeparator()
            self.merging.addAction(tr("Several clusters…"), self._choose_several)

    def _edit(self, edit: Merge | Split) -> None:
        self._state.edit_clusters(edit, of=self._explanation.result)

    def _choose_several(self) -> None:
        owner = self.parentWidget()
        assert owner
        MergeDialog(self._state, self._explanation, self._cluster, owner.window()).open()


class MergeDialog(QDialog):
    def __init__(self, state: AppState, explanation: Explanation, cluster: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self._explanation = explanation
        self._titles = titled(explanation.model.names)
        self.setWindowTitle(tr("Merge clusters"))
        self.resize(460, 380)
        self.list = TickList(tr("Clusters"))
        self.list.fill(self._titles, ticked=[self._titles[cluster]])
        for place in range(len(self._titles)):
            self.list.item(place).setIcon(cell_mark(explanation.model.palette[place]))
        buttons = QDialogButtonBox()
        self.merge_button = buttons.addButton(tr("Merge"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        prompt = label(tr("Tick the clusters that are to become one. The others stay as they are."), wrap=True)
        self.setLayout(column(prompt, (self.list, 1), buttons, margin=14, gap=10))

        self.list.itemChanged.connect(self._refresh)
        buttons.accepted.connect(self._merge)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self._refresh()

    def _refresh(self) -> None:
        self.merge_button.setEnabled(len(self.list.ticked) > 1)

    def _merge(self) -> None:
        clusters = tuple(self._titles.index(title) for title in self.list.ticked)
        self._state.edit_clusters(Merge(clusters), of=self._explanation.result)
        self.accept()
