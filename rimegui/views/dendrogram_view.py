"""The Dendrogram tab, which is there only for a result of Ward's method."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from core.analysis.dendrogram import TreeTop
from core.base.arrays import Indices
from core.base.formatting import paragraph
from core.base.text import tr
from core.export.merges import heights_sentence
from core.run.result import Result
from rimegui.charts.dendrogram import DendrogramChart, DendrogramData
from rimegui.state.app_state import AppState
from rimegui.views.base import FigureButton, View
from rimegui.widgets.controls import Choice, ElidedLabel, button, label
from rimegui.widgets.layouts import column, frame, row, scrolling
from rimegui.widgets.placeholder import Placeholder

#: The numbers of tips on offer. More would make a figure too long to use.
_TIP_COUNTS = (15, 30, 60, 120, 250)
#: Once the keys have rested this long, their cut is made. Several presses are then one run, and one Undo.
_KEYS_AT_REST_MS = 600


class DendrogramView(View):
    def __init__(self, state: AppState, figure_button: FigureButton, export_merges: Callable[[], None]) -> None:
        super().__init__(state, state.result_changed, state.details_changed, state.live_changed)
        self.chart = DendrogramChart()
        self.headline = ElidedLabel("strong")
        self.tips = Choice(tr("Branches"), characters=5)
        self.export_button = button(tr("Export the merges…"), export_merges)
        hint = tr("Drag the line, or press ← and →, to cut the tree elsewhere.")
        note = label(paragraph(hint, heights_sentence()), role="muted", wrap=True)
        note.setContentsMargins(12, 0, 12, 6)

        #: The result that is drawn, and the top of its tree.
        self._result: Result | None = None
        self._top: TreeTop | None = None
        self._keys_at_rest = QTimer(self, singleShot=True, interval=_KEYS_AT_REST_MS)

        controls = row(
            (self.headline, 1),
            label(tr("Branches"), "muted"),
            self.tips,
            self.export_button,
            figure_button(self.chart),
            margin=(12, 6, 6, 0),
        )
        self._body = Placeholder(frame(column(controls, (scrolling(self.chart), 1), note, gap=2)))
        self.setLayout(column(self._body))

        self.tips.activated.connect(self._choose_tips)
        self.chart.grabbed.connect(self._keys_at_rest.stop)
        self.chart.dragged.connect(self._preview_height)
        self.chart.stepped.connect(self._step)
        self.chart.released.connect(self._cut)
        self.chart.cancelled.connect(self._cancel)
        self._keys_at_rest.timeout.connect(self._cut)

    def forget(self) -> None:
        self._result = None
        self._top = None
        self._keys_at_rest.stop()
        self.chart.let_go()
        self.chart.clear_data()

    def _refresh(self) -> None:
        result = self._state.result
        if not result or not result.fit.tree:
            self.forget()
            self._body.say(tr("Working this out…"))
            return
        self._body.show_content()
        is_the_same_tree = self._result is not None and self._result.fit.tree is result.fit.tree
        if is_the_same_tree and (self.chart.is_held or self._keys_at_rest.isActive()):
            return
        if result is not self._result:
            self.forget()
            self._offer_tips(result.fit.tree.leaf_count)
            self._result = result
            self._top = TreeTop(result, tips=self.tips.value)
        # The line stays where it was put while its result is on the way.
        if not (self.chart.data and self._state.is_running):
            self._show_cut(result.fit.k)

    def _offer_tips(self, leaves: int) -> None:
        counts = sorted({min(count, leaves) for count in _TIP_COUNTS})
        self.tips.fill([(tr("Auto"), None), *((str(count), count) for count in counts)], current=self.tips.value)

    def _choose_tips(self) -> None:
        self.forget()
        self.invalidate()

    def _show_cut(self, k: int) -> None:
        explanation = self._state.explanation
        assert self._top
        assert explanation
        is_the_result = explanation.result is self._result and k == explanation.result.fit.k
        dendrogram = self._top.dendrogram(k)
        self.chart.show_data(DendrogramData(dendrogram, explanation.model.names if is_the_result else ()))
        self.headline.setText(_sizes_sentence(self._top.sizes_at(k)))

    def _preview_height(self, height: float) -> None:
        if self._top and self.chart.data and (k := self._top.k_at(height)) != self.chart.data.dendrogram.k:
            self._show_cut(k)

    def _step(self, more: int) -> None:
        if self._top and self.chart.data:
            self._show_cut(min(max(self.chart.data.dendrogram.k + more, 1), self._top.most_clusters))
            self._keys_at_rest.start()

    def _cut(self) -> None:
        self._keys_at_rest.stop()
        result = self._state.result
        if self.chart.data and self._result and result and result.fit.tree is self._result.fit.tree:
            self._state.cut_tree(self.chart.data.dendrogram.k)
        self.invalidate()

    def _cancel(self) -> None:
        self._keys_at_rest.stop()
        self.invalidate()


def _sizes_sentence(sizes: Indices) -> str:
    if len(sizes) == 1:
        return tr("All the rows in one cluster")
    return tr(
        "{k:,} clusters · smallest {fewest:,}, largest {most:,}", k=len(sizes), fewest=sizes.min(), most=sizes.max()
    )
