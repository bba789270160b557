"""The menu that adds a step. On a rolled-up table it says which entries are for the lines, and which for the rows."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from core.base.text import tr
from rimegui.files.opening import Opener
from rimegui.panels.step_model import first_roll_up
from rimegui.state.app_state import AppState
from rimegui.state.offering import reopen_offer, take_recipe_offer
from rimegui.state.table_words import keys_text
from rimegui.widgets.controls import literal

if TYPE_CHECKING:
    from rimegui.dialogs.steps.opening import Kind


def open_step_editor(state: AppState, parent: QWidget, *, place: int, kind: "Kind | None" = None) -> None:
    """For a new step of this kind at that place, or else for the step that is there."""
    # Imported here, so that a table that needs no step does not wait for it.
    from rimegui.dialogs.steps.opening import edit_step

    edit_step(state, parent, place=place, kind=kind)


class StepMenu(QMenu):
    def __init__(self, state: AppState, opener: Opener, parent: QWidget) -> None:
        super().__init__(tr("&Table"), parent)
        self._state = state
        self._opener = opener
        self._parent = parent
        state.table_changed.connect(self._fill)
        state.stepping_changed.connect(self._enable)
        self._fill()

    def _fill(self) -> None:
        # Not `clear`, which would delete an entry from within its own call.
        for action in self.actions():
            self.removeAction(action)
            action.deleteLater()
        inspection = self._state.inspection
        if inspection and inspection.offer:
            self._add(str(inspection.offer.question), partial(reopen_offer, self._state))
        for offer in inspection.recipe_offers if inspection else ():
            self._add(str(offer.label), partial(take_recipe_offer, self._state, offer))
        if self.actions():
            self.addSeparator()
        end = len(self._state.recipe.stepping.steps)
        roll_up = first_roll_up(inspection.table) if inspection else None
        if inspection and roll_up is not None:
            self._add_around_roll_up(before=roll_up, after=end, keys=keys_text(inspection.table))
            self._add_step(tr("Roll up again…"), "roll_up", end)
        else:
            self._add_step(tr("Filter rows…"), "filter", end)
            self._add_step(tr("Compute a column…"), "compute", end)
            self._add_step(tr("Roll up…"), "roll_up", end)
        self._add_step(tr("Spread…"), "spread", end)
        self.addSeparator()
        self._stack_action = self._add(tr("Stack more files…"), self._opener.edit_stack)
        self._enable()

    def _add_around_roll_up(self, *, before: int, after: int, keys: str) -> None:
        self._add_step(tr("Filter the lines, before the roll-up…"), "filter", before)
        self._add_step(tr("Compute a column for each line…"), "compute", before)
        self.addSeparator()
        self._add_step(tr("Filter the rows, after the roll-up…"), "filter", after)
        self._add_step(tr("Compute a column for each {keys}…", keys=keys), "compute", after)
        self.addSeparator()

    def _add_step(self, text: str, kind: "Kind", place: int) -> None:
        self._add(text, partial(open_step_editor, self._state, self._parent, place=place, kind=kind))

    def _add(self, text: str, perform: Callable[[], object]) -> QAction:
        action = self.addAction(literal(text))
        action.triggered.connect(self._state.finish_typing)
        # The signal would pass on whether the action is checked.
        action.triggered.connect(lambda: perform())
        action.setMenuRole(QAction.MenuRole.NoRole)
        return action

    def _enable(self) -> None:
        can_add = self._state.inspection is not None and not self._state.is_stepping
        for action in self.actions():
            action.setEnabled(can_add)
        self._stack_action.setEnabled(can_add and self._opener.can_stack)
