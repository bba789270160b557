"""What was decided and what looks wrong, each with its fix."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from core.base.notices import Fix, Notice
from core.base.text import Text, tr
from core.prepare.recipe import Recipe
from rimegui.state.app_state import AppState
from rimegui.state.messages import Offer
from rimegui.widgets.controls import button, label
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row, scrolling

#: Each is several widgets, which are made anew at every change of the settings.
MOST_NOTICES_SHOWN = 40

_PLAIN_RIME = Fix(Text("Use plain RIME-Kmeans"), partial(Recipe.with_method, method="rime"))


def notice_box(notice: Notice, offers: Sequence[Offer] = ()) -> QFrame:
    text = label(notice, wrap=True)
    text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    layout = column(text, margin=(10, 7, 8, 7), gap=2)
    if offers:
        links = [button(offer.label, offer.accept, "link") for offer in offers]
        layout.addLayout(row(*links, STRETCH))
    return frame(layout, "caution" if notice.warning else "box")


class NoticePanel(QWidget):
    def __init__(self, state: AppState, show_import_options: Callable[[], object]) -> None:
        super().__init__()
        self._state = state
        self._show_import_options = show_import_options
        self.heading = label(role="heading")
        self._list = column()
        self._content = frame(column(self._list, STRETCH))
        self._area = scrolling(self._content)
        self.setLayout(column(self.heading, (self._area, 1)))
        state.recipe_changed.connect(self._refresh)
        state.result_changed.connect(self._refresh)
        state.table_changed.connect(self._scroll_to_top)
        self._refresh()

    def height_needed(self) -> int:
        """To show every notice without scrolling."""
        around = self.height() - self._area.height()
        return around + self._content.heightForWidth(self._area.viewport().width())

    def _scroll_to_top(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def _refresh(self) -> None:
        result = self._state.result
        choice = result.fit.choice if result else None
        has_left_rime = choice is not None and choice.method != "rime"
        notices = self._state.notices
        if choice and has_left_rime:
            notices = [Notice(choice.sentence, fix=_PLAIN_RIME), *notices]
        self.heading.setText(tr("Notices ({n})", n=len(notices)) if notices else tr("Notices"))
        empty(self._list)
        for notice in notices[:MOST_NOTICES_SHOWN]:
            self._list.addWidget(notice_box(notice, self._offers_for(notice)))
        if not notices:
            self._list.addWidget(label(tr("Nothing needs your attention."), "muted"))
        if choice and not has_left_rime:
            self._list.addWidget(label(choice.sentence, "muted", wrap=True))

    def _offers_for(self, notice: Notice) -> list[Offer]:
        offers = []
        if notice.fix:
            offers.append(Offer(notice.fix.label, partial(self._apply_fix, notice.fix)))
        if notice.rows:
            offers.append(Offer(Text("Show the rows"), partial(self._state.show_rows, notice.rows)))
        if notice.preview:
            offers.append(Offer(Text("Import options…"), self._show_import_options))
        return offers

    def _apply_fix(self, fix: Fix[Recipe]) -> None:
        """Where there is a result, the fix is seen at once."""
        recipe = fix.apply(self._state.recipe)
        description = Text("“{button}”", button=fix.label)
        if self._state.explanation:
            self._state.run(recipe, description)
        else:
            self._state.set_recipe(recipe, description)
