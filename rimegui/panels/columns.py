"""Choosing what each column is for."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from core.base.formatting import readable
from core.base.text import Text, tr
from core.prepare.recipe import ROLES
from core.steps.stepped_table import SteppedTable
from rimegui.panels.column_list import ColumnList
from rimegui.panels.column_model import ColumnModel
from rimegui.panels.place_menu import add_place_entries
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, row

_ROLE_TIPS = {
    "use": Text("Cluster on the selected columns."),
    "describe": Text("Show the selected columns in the profiles, without clustering on them."),
    "ignore": Text("Leave the selected columns out. They are still exported."),
}


class ColumnPanel(QWidget):
    #: With the names of the columns to open in the editor.
    edit_wanted = Signal(object)

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.model = ColumnModel(state)
        self.count = label(role="muted")
        self.search = QLineEdit(placeholderText=tr("Search columns"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search columns"))
        self.list = ColumnList(self.model)
        self.edit_button = button(tr("Edit…"), self._edit_selected)
        self.edit_button.setToolTip(tip(tr("The selected columns' kind, label, missing codes and order of values.")))
        self.role_buttons = {role: button(text, partial(self._change, role=role)) for role, text in ROLES.items()}
        for role, role_button in self.role_buttons.items():
            role_button.setToolTip(tip(_ROLE_TIPS[role]))
        self.more_button = tool("more", tr("More for the selected columns"), self._open_menu_under_button)

        heading = row(label(tr("Columns"), "heading"), STRETCH, self.count)
        finding = row((self.search, 1), self.edit_button, gap=4)
        equally_wide = [(role_button, 1) for role_button in self.role_buttons.values()]
        self.setLayout(column(heading, finding, (self.list, 1), row(*equally_wide, self.more_button, gap=4)))

        self.search.textChanged.connect(self._filter)
        self.list.chip_clicked.connect(self._open_menu_in_list)
        self.list.edit_wanted.connect(self._edit_selected)
        self.list.customContextMenuRequested.connect(self._open_menu_in_list)
        self.list.selectionModel().selectionChanged.connect(self._refresh)
        state.table_changed.connect(self._reset)
        state.recipe_changed.connect(self._refresh)
        state.stepping_changed.connect(self._follow_steps)
        self._reset()

    @property
    def selected(self) -> list[str]:
        """With none selected, the columns that a search has found."""
        names = self.list.selected
        if not names and self.search.text().strip():
            return list(self.model.names)
        return names

    def _change(self, **changes: object) -> None:
        """`changes` are to fields of the selected columns' `ColumnChoice`."""
        self._state.set_recipe(self._state.recipe.with_columns(self.selected, **changes), Text("changing the columns"))

    def _edit_selected(self) -> None:
        if names := self.selected:
            self.edit_wanted.emit(names)

    def _reset(self) -> None:
        # Its own button goes away only if the field's signals are not blocked.
        self.search.clear()
        self._filter()
        self.list.scrollToTop()
        # Once the list of steps has taken its room.
        QTimer.singleShot(0, self, self._show_made_columns)

    def _show_made_columns(self) -> None:
        """What the steps have made comes after the columns that they kept, where it would be out of sight."""
        table = self._state.document.table
        made = table.made if isinstance(table, SteppedTable) else ()
        first = next((place for place, name in enumerate(self.model.names) if name in made), None)
        if first is not None:
            self.list.scrollTo(self.model.index(first), ColumnList.ScrollHint.PositionAtTop)

    def _follow_steps(self) -> None:
        """An editor that was opened on a table that is about to go would close with it, and lose what was typed."""
        self.setEnabled(not self._state.is_stepping)

    def _filter(self) -> None:
        self.model.filter(self.search.text())
        self._refresh()

    def _refresh(self) -> None:
        recipe = self._state.recipe
        self.count.setText(tr("{used:,} of {total:,} used", used=len(recipe.names("use")), total=len(recipe.columns)))
        has_selection = bool(self.selected)
        for control in (*self.role_buttons.values(), self.edit_button, self.more_button):
            control.setEnabled(has_selection)
        self.list.viewport().update()

    def _open_menu_under_button(self) -> None:
        self._open_menu(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft()))

    def _open_menu_in_list(self, at: QPoint) -> None:
        self._open_menu(self.list.viewport().mapToGlobal(at))

    def _open_menu(self, on_screen: QPoint) -> None:
        names = self.selected
        if not names:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Edit…"), self._edit_selected)
        menu.addSeparator()
        for role, text in ROLES.items():
            all_have_it = all(self._state.recipe.role(name) == role for name in names)
            self._offer(menu, text, checked=all_have_it, role=role)
        menu.addSeparator()
        add_place_entries(menu, self._state, names)
        if len(names) == 1:
            self._offer_limit(menu, names[0])
        menu.popup(on_screen)

    def _offer_limit(self, menu: QMenu, name: str) -> None:
        """The way back, once a typing error has been taken as real."""
        assert self._state.inspection
        chosen = self._state.recipe.columns[name].limit
        suggested = self._state.inspection.facts[name].limit
        if chosen is not None:
            self._offer(menu, _limit_text(chosen), checked=True, limit=None)
        elif suggested is not None:
            self._offer(menu, _limit_text(suggested), checked=False, limit=suggested)

    def _offer(self, menu: QMenu, text: Text, *, checked: bool, **changes: object) -> None:
        action = menu.addAction(str(text), partial(self._change, **changes))
        action.setCheckable(True)
        action.setChecked(checked)


def _limit_text(limit: float) -> Text:
    return Text("Treat values beyond {limit} as typing errors", limit=readable(limit))
