"""Choosing what each column is for."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLineEdit, QListView, QMenu, QWidget

from core.base.text import tr
from core.prepare.recipe import ROLES
from rimegui.panels.column_list import ColumnDelegate, ColumnModel, chip_area
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import button, label, tip, tool
from rimegui.widgets.layouts import STRETCH, column, row


class ColumnPanel(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self.model = state, ColumnModel(state)
        self._count = label(role="muted")
        self.search = QLineEdit(placeholderText=tr("Search columns"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search columns"))
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName(tr("Columns"))
        self.list.setModel(self.model)
        self.list.setItemDelegate(ColumnDelegate(self.list))
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.setMouseTracking(True)
        self.list.setMinimumHeight(96)
        tips = {
            "use": tr("Cluster on the selected columns."),
            "describe": tr("Show the selected columns in the profiles, without clustering on them."),
            "ignore": tr("Leave the selected columns out. They are still exported."),
        }
        self.role_buttons = {role: button(text, partial(self.change, role=role)) for role, text in ROLES.items()}
        for role, each in self.role_buttons.items():
            each.setToolTip(tip(tips[role]))
        self._more = tool("more", tr("More for the selected columns"), self._menu_from_button)
        buttons = row(*((each, 1) for each in self.role_buttons.values()), self._more, gap=4)
        self.setLayout(
            column(row(label(tr("Columns"), "heading"), STRETCH, self._count), self.search, (self.list, 1), buttons)
        )

        self.search.textChanged.connect(self._search)
        self.list.clicked.connect(self._clicked)
        self.list.customContextMenuRequested.connect(self._menu_at)
        self.list.selectionModel().selectionChanged.connect(self._refresh)
        state.table_changed.connect(self._reset)
        state.recipe_changed.connect(self._refresh)
        self._reset()

    @property
    def selected(self) -> list[str]:
        """With none selected, the columns that a search has found."""
        names = [self.model.names[index.row()] for index in self.list.selectionModel().selectedRows()]
        return names or (list(self.model.names) if self.search.text().strip() else [])

    def change(self, **changes: Any) -> None:
        self._state.set_recipe(self._state.recipe.with_columns(self.selected, **changes))

    def _reset(self) -> None:
        self.search.blockSignals(True)
        self.search.clear()
        self.search.blockSignals(False)
        self._search()

    def _search(self) -> None:
        self.model.filter(self.search.text())
        self._refresh()

    def _refresh(self) -> None:
        recipe = self._state.recipe
        self._count.setText(tr("{used:,} of {total:,} used", used=len(recipe.names("use")), total=len(recipe.columns)))
        for each in (*self.role_buttons.values(), self._more):
            each.setEnabled(bool(self.selected))
        self.list.viewport().update()

    def _clicked(self, index: QModelIndex) -> None:
        at = self.list.viewport().mapFromGlobal(QCursor.pos())
        if chip_area(self.list.visualRect(index)).contains(at):
            self._menu_at(at)

    def _menu_from_button(self) -> None:
        self._open_menu(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _menu_at(self, at: QPoint) -> None:
        self._open_menu(self.list.viewport().mapToGlobal(at))

    def _open_menu(self, at: QPoint) -> None:
        inspection, recipe, names = self._state.inspection, self._state.recipe, self.selected
        if not inspection or not names:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def offer(text: object, checked: bool, **changes: Any) -> None:
            action = menu.addAction(str(text), partial(self.change, **changes))
            action.setCheckable(True)
            action.setChecked(checked)

        for role, text in ROLES.items():
            offer(text, all(recipe.role(name) == role for name in names), role=role)
        menu.addSeparator()
        if all(inspection.table.named[name].kind == "number" for name in names):
            already = all(recipe.columns[name].as_category for name in names)
            offer(tr("Treat as categories"), already, as_category=not already)
        code = recipe.columns[names[0]].missing_code
        if len(names) == 1 and (suspect := inspection.facts[names[0]].code if code is None else code) is not None:
            offer(
                tr("Treat {code:.15g} as blank", code=suspect),
                code is not None,
                missing_code=suspect if code is None else None,
            )
        menu.popup(at)
