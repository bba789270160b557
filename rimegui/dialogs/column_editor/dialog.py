"""The column editor's window. Nothing in the document changes before OK."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.base.formatting import abridge, listing
from core.base.text import tr
from core.prepare.editing.draft import Step
from core.prepare.short_titles import ShortTitles
from core.prepare.titles import LONGEST_IN_A_SENTENCE, Titles
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.dialogs.column_editor.meaning_form import MeaningForm
from rimegui.dialogs.column_editor.values_pane import ValuesPane
from rimegui.state.app_state import AppState
from rimegui.state.drafting import Drafting
from rimegui.widgets.controls import ElidedLabel, button, label, tip
from rimegui.widgets.layouts import STRETCH, column, row, scrolling

FORM_WIDTH = 300
#: In characters, which fill two lines. The tip has the whole name.
_LONGEST_NAME = 220
_MOST_COLUMNS_NAMED = 20


class ColumnEditor(Dialog):
    def __init__(self, state: AppState, names: Sequence[str], parent: QWidget) -> None:
        title = tr("Edit column") if len(names) == 1 else tr("Edit columns")
        super().__init__(title, parent, width=1_000, height=590)
        self._state = state
        self._drafting = Drafting(state, names, self)
        #: Whether OK was pressed, and waits for the edits to be worked out.
        self._is_leaving = False
        self.form = MeaningForm(self._drafting, state.recipe)
        self.values = ValuesPane(self._drafting)
        self.default_button = button(tr("Back to the default"), self._restore_defaults)
        self.default_button.setToolTip(tip(tr("As it was when the table was opened.")))
        self.default_button.setEnabled(False)
        self.cancel_button = button(tr("Cancel"), self.reject)
        self.ok_button = button(tr("OK"), self._leave, "primary")
        self.ok_button.setDefault(True)
        self._lay_out(names)
        first_field = self.form.label if len(names) == 1 else self.form.codes
        first_field.setFocus()

        self._drafting.settled.connect(self._refresh)
        self._drafting.ready.connect(self._enter)
        self.values.blocked.connect(self.form.point_at_problem)
        self.finished.connect(self._stop)
        state.typing_finished.connect(self._enter)
        state.table_changed.connect(self.reject)
        state.recipe_changed.connect(self.reject)

    def _lay_out(self, names: Sequence[str]) -> None:
        form = scrolling(self.form)
        form.setFixedWidth(FORM_WIDTH)
        body = row(form, (self.values, 1), gap=18)
        buttons = row(self.default_button, STRETCH, self.cancel_button, self.ok_button)
        self.setLayout(dialog_layout(column(*self._heading(names), gap=2), self.form.label_part, (body, 1), buttons))
        # One label would not tell several columns apart.
        self.form.label_part.setVisible(len(names) == 1)

    def _heading(self, names: Sequence[str]) -> list[QWidget]:
        if len(names) == 1:
            name = label(abridge(names[0], _LONGEST_NAME), "strong", wrap=True)
            name.setToolTip(tip(names[0]))
            return [name]
        titles = Titles(self._state.recipe)
        # Shortening the titles of thousands of columns would be slow.
        first = ShortTitles([titles.full(name) for name in names[:_MOST_COLUMNS_NAMED]]).within(LONGEST_IN_A_SENTENCE)
        named = ElidedLabel("muted")
        named.setText(listing([*first, *names[_MOST_COLUMNS_NAMED:]], _MOST_COLUMNS_NAMED))
        named.setToolTip(tip(named.text()))
        together = tr("{n:,} columns together. Only what you change here is changed.", n=len(names))
        return [label(together, "strong"), named]

    def _refresh(self) -> None:
        assert self._drafting.preview
        preview = self._drafting.preview
        self.default_button.setEnabled(not preview.is_default or bool(preview.draft.problems))
        if self._is_leaving:
            self._leave()

    def _restore_defaults(self) -> None:
        self._drafting.take(Step("default", self._drafting.edits.with_defaults, starts_afresh=True))

    def _leave(self) -> None:
        self.values.table.finish_typing()
        preview = self._drafting.preview
        self._is_leaving = True
        if not preview or not self._drafting.is_settled:
            return
        if preview.draft.problems:
            self._is_leaving = False
            self.form.point_at_problem()
        else:
            self._drafting.get_ready()

    def _enter(self) -> None:
        """Also when the document is about to be replaced or closed, so that the question covers these edits."""
        self.values.table.finish_typing()
        self.accept()
        self._drafting.enter()

    def _stop(self) -> None:
        self._drafting.stop()
        self._state.typing_finished.disconnect(self._enter)
        self._state.table_changed.disconnect(self.reject)
        self._state.recipe_changed.disconnect(self.reject)
