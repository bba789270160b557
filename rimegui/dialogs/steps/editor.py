"""The window in which a step is edited: its form, its preview, and OK. Nothing in the document changes before OK."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QToolButton, QWidget

from core.base.errors import UserError
from core.base.text import Text, tr
from core.jobs.drafted_steps import Incoming, Trial
from core.steps.formulas.mistakes import Mistake
from rimegui.dialogs.base import Dialog, dialog_layout
from rimegui.dialogs.steps.as_of import AsOfField
from rimegui.dialogs.steps.form import BadEntry, Pending, StepForm, Unfinished, set_tab_order
from rimegui.dialogs.steps.preview import StepPreview
from rimegui.dialogs.steps.working import WorkingSign
from rimegui.state.app_state import AppState
from rimegui.state.step_drafts import Proposal, StepDraft
from rimegui.widgets.controls import button, set_role
from rimegui.widgets.formula_box import FormulaBox
from rimegui.widgets.layouts import STRETCH, column, frame, row
from rimegui.widgets.placeholder import Placeholder

#: It fits a screen of 1366 by 768, with a title bar and a task bar.
WIDTH = 1_000
HEIGHT = 640


class Purpose(NamedTuple):
    title: Text
    make_form: Callable[[StepDraft, Incoming], StepForm]
    is_roll_up: bool


class StepEditor(Dialog):
    """`form`, `preview` and `as_of` are made once the table that enters the step is there."""

    form: StepForm
    preview: StepPreview
    as_of: AsOfField

    def __init__(self, state: AppState, draft: StepDraft, purpose: Purpose, parent: QWidget) -> None:
        super().__init__(str(purpose.title), parent, width=WIDTH, height=HEIGHT)
        self._state = state
        self.draft = draft
        draft.setParent(self)
        self._make_form = purpose.make_form
        self._is_open = False
        self._is_edited = False
        #: Whether OK was pressed, and waits for the form to be filled in or for the step to be taken.
        self._is_leaving = False
        #: Whether a formula's mistake waits for its list of completions to close.
        self._is_holding_back = False
        self._content = column()
        self._body = Placeholder(frame(self._content))
        self._body.say("")
        self.working = WorkingSign(draft)
        self.cancel_button = button(tr("Cancel"), self.reject)
        self.ok_button = button(tr("OK"), self._leave, "primary")
        self.ok_button.setDefault(True)
        buttons = row(self.working, STRETCH, self.cancel_button, self.ok_button)
        self.setLayout(dialog_layout((self._body, 1), buttons))

        draft.opened.connect(self._open)
        draft.tried.connect(self._show_trial)
        draft.failed.connect(self._show_problem)
        draft.ended.connect(self.accept)
        self.finished.connect(self._stop)
        state.typing_finished.connect(self._hand_over)
        draft.start(is_roll_up=purpose.is_roll_up)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, and otherwise OK."""
        focused = self.focusWidget()
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(focused, QPushButton | QToolButton):
            focused.click()
        else:
            super().keyPressEvent(event)

    def _open(self, incoming: Incoming) -> None:
        self.form = self._make_form(self.draft, incoming)
        self.preview = StepPreview(incoming)
        self.as_of = AsOfField(self.draft.as_of)
        self.form.extras.addWidget(self.as_of)
        self._content.addLayout(self.form.with_preview(self.preview))
        self.as_of.hide()
        self._is_open = True
        self._body.show_content()
        self.form.edited.connect(self._note_edit)
        self.form.changed.connect(self._refresh)
        self.as_of.edited.connect(self.form.note_edit)
        self.form.take_focus()
        self._refresh()

    def _note_edit(self) -> None:
        self._is_edited = True
        self._is_leaving = False

    def _proposal(self) -> Proposal:
        """Raises `Unfinished`."""
        steps = self.form.steps()
        needs_date = self.form.needs_date(steps)
        self.as_of.setVisible(needs_date)
        return Proposal(steps, self.as_of.value() if needs_date else self.draft.as_of)

    def _refresh(self) -> None:
        last = [self.as_of.choice, self.as_of.date, self.preview.remedy_button, self.preview.table]
        set_tab_order([*self.form.controls(), *last, self.cancel_button, self.ok_button])
        self._is_holding_back = False
        self._mark(None)
        self.form.point_at(None)
        try:
            proposal = self._proposal()
        except Unfinished as lack:
            self._show_lack(lack)
            return
        if self._is_leaving:
            self.draft.take(proposal)
        else:
            self.draft.try_out(proposal)

    def _show_lack(self, lack: Unfinished) -> None:
        self.draft.stop_trying()
        if isinstance(lack, Pending):
            return
        if isinstance(lack, BadEntry) or self._is_leaving:
            self.preview.show_problem(lack.text)
            self._mark(lack.control)
        else:
            self.preview.show_prompt(lack.text)
        if self._is_leaving:
            self._is_leaving = False
            lack.control.setFocus()

    def _mark(self, control: QWidget | None) -> None:
        for field in self.findChildren(QLineEdit):
            if field is control:
                set_role(field, "problem")
            elif field.property("role") == "problem":
                set_role(field, "")

    def _show_trial(self, trial: Trial) -> None:
        self.as_of.show_counted_to(trial.first_rows)
        self.preview.show_trial(trial, self.form.outcome(trial))

    def _show_problem(self, error: UserError) -> None:
        self._is_leaving = False
        if not self._is_open:
            self._body.say(error.text)
            self.ok_button.setEnabled(False)
            return
        completing = next((box for box in self.findChildren(FormulaBox) if box.choices.isVisible()), None)
        if completing and isinstance(error, Mistake):
            # Half a name is no mistake yet.
            self._is_holding_back = True
            completing.list_closed.connect(self._stop_holding_back, Qt.ConnectionType.UniqueConnection)
            self.preview.show_prompt(Text("Pick from the list with Enter, or go on typing."))
            return
        self.preview.show_problem(error.text, self.form.remedy_for(error))
        self.form.point_at(error)

    def _stop_holding_back(self) -> None:
        """By another try, since the list also closes when a completion is about to go in."""
        if self._is_holding_back:
            self._refresh()

    def _leave(self) -> None:
        if self._is_open and not self._is_leaving:
            self._is_leaving = True
            self._refresh()

    def _hand_over(self) -> None:
        """The document is about to be replaced or closed, and the question about losing work must cover this step."""
        if self._is_edited or self._is_leaving:
            with suppress(UserError):
                self.draft.hand_over(self._proposal())

    def _stop(self) -> None:
        self._is_holding_back = False
        self.draft.stop()
        self._state.typing_finished.disconnect(self._hand_over)
