"""Choosing what each column is for."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLineEdit, QListView, QMenu, QWidget

from core.base.formatting import readable
from core.base.text import Text, tr
from core.prepare.codes import code_text, codes_text
from core.prepare.recipe import ROLES
from rimegui.panels.column_list import ColumnDelegate, ColumnModel, role_chip_area
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, row

_ROLE_TIPS = {
    "use": Text("Cluster on the selected columns."),
    "describe": Text("Show the selected columns in the profiles, without clustering on them."),
    "ignore": Text("Leave the selected columns out. They are still exported."),
}


class ColumnPanel(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.model = ColumnModel(state)
        self.count = label(role="muted")
        self.search = QLineEdit(placeholderText=tr("Search columns"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search columns"))
        self.list = _column_list(self.model)
        self.role_buttons = {role: button(text, partial(self._change, role=role)) for role, text in ROLES.items()}
        for role, role_button in self.role_buttons.items():
            role_button.setToolTip(tip(_ROLE_TIPS[role]))
        self.more_button = tool("more", tr("More for the selected columns"), self._open_menu_under_button)

        heading = row(label(tr("Columns"), "heading"), STRETCH, self.count)
        equally_wide = [(role_button, 1) for role_button in self.role_buttons.values()]
        self.setLayout(column(heading, self.search, (self.list, 1), row(*equally_wide, self.more_button, gap=4)))

        self.search.textChanged.connect(self._filter)
        self.list.clicked.connect(self._open_menu_if_on_chip)
        self.list.customContextMenuRequested.connect(self._open_menu_in_list)
        self.list.selectionModel().selectionChanged.connect(self._refresh)
        state.table_changed.connect(self._reset)
        state.recipe_changed.connect(self._refresh)
        self._reset()

    @property
    def selected(self) -> list[str]:
        """With none selected, the columns that a search has found."""
        names = [self.model.names[index.row()] for index in self.list.selectionModel().selectedRows()]
        if not names and self.search.text().strip():
            return list(self.model.names)
        return names

    def _change(self, **changes: object) -> None:
        """`changes` are to fields of the selected columns' `ColumnChoice`."""
        self._state.set_recipe(self._state.recipe.with_columns(self.selected, **changes), Text("changing the columns"))

    def _reset(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._filter()

    def _filter(self) -> None:
        self.model.filter(self.search.text())
        self._refresh()

    def _refresh(self) -> None:
        recipe = self._state.recipe
        self.count.setText(tr("{used:,} of {total:,} used", used=len(recipe.names("use")), total=len(recipe.columns)))
        has_selection = bool(self.selected)
        for control in (*self.role_buttons.values(), self.more_button):
            control.setEnabled(has_selection)
        self.list.viewport().update()

    def _open_menu_if_on_chip(self, index: QModelIndex) -> None:
        pointer = self.list.viewport().mapFromGlobal(QCursor.pos())
        if role_chip_area(self.list.visualRect(index)).contains(pointer):
            self._open_menu_in_list(pointer)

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
        for role, text in ROLES.items():
            all_have_it = all(self._state.recipe.role(name) == role for name in names)
            self._offer(menu, text, checked=all_have_it, role=role)
        menu.addSeparator()
        self._offer_categories(menu, names)
        if len(names) == 1:
            self._offer_missing_code(menu, names[0])
            self._offer_limit(menu, names[0])
        menu.popup(on_screen)

    def _offer_categories(self, menu: QMenu, names: Sequence[str]) -> None:
        assert self._state.inspection
        table = self._state.inspection.table
        if all(table.named[name].kind == "number" for name in names):
            already = all(self._state.recipe.columns[name].kind == "category" for name in names)
            self._offer(menu, Text("Treat as categories"), checked=already, kind=None if already else "category")

    def _offer_missing_code(self, menu: QMenu, name: str) -> None:
        assert self._state.inspection
        chosen = self._state.recipe.columns[name].missing_codes
        suspected = next((suspect.value for suspect in self._state.inspection.facts[name].suspects.found), None)
        if chosen:
            self._offer(menu, Text("Treat {code} as blank", code=codes_text(chosen)), checked=True, missing_codes=())
        elif suspected is not None:
            self._offer(
                menu,
                Text("Treat {code} as blank", code=code_text(suspected)),
                checked=False,
                missing_codes=(suspected,),
            )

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


def _column_list(model: ColumnModel) -> QListView:
    view = QListView(uniformItemSizes=True)
    view.setAccessibleName(tr("Columns"))
    view.setModel(model)
    view.setItemDelegate(ColumnDelegate(view))
    view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
    view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.setMouseTracking(True)
    view.setMinimumHeight(96)
    return view
