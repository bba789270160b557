"""The steps that make the table, above its columns. With none, it is out of sight."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core.base.errors import UserError
from core.base.formatting import abridge
from core.base.text import Text, tr
from core.steps.formulas.mistakes import NoSuchColumn
from core.steps.steps import StepError
from rimegui.panels.step_list import StepList
from rimegui.panels.step_model import StepEntry, StepModel
from rimegui.state.app_state import AppState
from rimegui.state.messages import Message
from rimegui.state.table_words import counted_to_texts
from rimegui.widgets.controls import label, tool
from rimegui.widgets.layouts import STRETCH, column, row


class StepPanel(QWidget):
    #: With the place of the step, or None for the stack.
    edit_wanted = Signal(object)

    def __init__(self, state: AppState, add_menu: QMenu, parent: QWidget) -> None:
        super().__init__(parent)
        self._state = state
        self.model = StepModel()
        self.list = StepList(self.model)
        self.add_button = tool("add", tr("Add a step"))
        self.add_button.setProperty("role", "slim")
        self.add_button.setMenu(add_menu)
        self.add_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.counted_to = label(role="muted", wrap=True)
        heading = row(label(tr("Steps"), "heading"), STRETCH, self.add_button)
        self.setLayout(column(heading, self.list, self.counted_to, margin=(0, 0, 0, 4), gap=4))

        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.list.edit_wanted.connect(self._edit)
        self.list.removal_wanted.connect(self._remove)
        state.table_changed.connect(self._refresh)
        state.stepping_changed.connect(self._follow_job)
        self._refresh()

    def _refresh(self) -> None:
        table = self._state.document.table
        earlier = [entry.title for entry in self.model.entries]
        self.model.show(table)
        dates = counted_to_texts(table) if table else []
        self.counted_to.setText("\n".join(map(str, dates)))
        self.counted_to.setVisible(bool(dates))
        self.setHidden(not self.model.entries)
        new = [place for place, entry in enumerate(self.model.entries) if entry.title not in earlier]
        if earlier and new:
            self.list.scrollTo(self.model.index(new[-1]))

    def _follow_job(self) -> None:
        """While the steps are being changed, the list shows those that are about to go."""
        self.setEnabled(not self._state.is_stepping)

    def _open_menu(self, at: QPoint) -> None:
        entry = self.list.entry_at(at)
        if not entry:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Edit…"), partial(self._edit, entry))
        if entry.place is not None:
            menu.addAction(tr("Remove this step"), partial(self._remove, entry))
        self._state.table_changed.connect(menu.close)
        menu.popup(self.list.viewport().mapToGlobal(at))

    def _edit(self, entry: StepEntry) -> None:
        self.edit_wanted.emit(entry.place)

    def _remove(self, entry: StepEntry) -> None:
        stepping = self._state.recipe.stepping
        others = tuple(step for place, step in enumerate(stepping.steps) if place != entry.place)
        titles = [other.title for other in self.model.entries if other.place not in (None, entry.place)]

        def refuse(error: UserError) -> None:
            if not isinstance(error, StepError):
                self._state.report(error)
                return
            self._state.tell(Message(_why_it_stays(entry.title, titles[error.place], error), warning=True))

        self._state.set_stepping(replace(stepping, steps=others), Text("removing the step"), failed=refuse)


def _why_it_stays(step: str, later: str, error: StepError) -> Text:
    cause = error.__cause__
    if isinstance(cause, NoSuchColumn):
        return Text(
            "“{step}” was not removed, since the later step “{later}” needs its column “{name}”.",
            step=step,
            later=later,
            name=abridge(cause.name),
        )
    return Text(
        "“{step}” was not removed, since “{later}” needs it. {cause}", step=step, later=later, cause=cause or error.text
    )
