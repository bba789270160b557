"""The settings of a run. Every control here comes from a declaration in `core`."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from core.base.formatting import abridge
from core.base.params import Params
from core.base.text import tr
from core.engine.methods.catalogue import METHODS
from core.prepare.recipe import ColumnChoice, Recipe
from rimegui.panels.columns import ColumnPanel
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, label, tip
from rimegui.widgets.forms import Form
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row


class SettingsPanel(QWidget):
    def __init__(self, state: AppState, columns: ColumnPanel) -> None:
        super().__init__()
        self._state, self._columns = state, columns
        settings = Recipe.settings()
        self._preparation = Form({"scale": settings["scale"]}, self._set)
        self.truth = Choice(tr("True labels"))
        self.truth.setToolTip(
            tip(tr("A column of known groups to score the clusters against. It is not clustered on."))
        )
        self._preparation.add(tr("True labels"), self.truth)
        self._main = Form({name: settings[name] for name in ("k", "method")}, self._set)
        self._general = Form({name: setting for name, setting in settings.items() if setting.advanced}, self._set)
        self._weight = Form(ColumnChoice.settings(), lambda name, value: columns.change(**{name: value}))
        self._weight_hint = label(role="muted", wrap=True)
        self._front, self._back = column(), column()
        self._method_forms: list[Form] = []
        self._kind: type[Params] | None = None

        self.advanced_button = QToolButton()
        self.advanced_button.setText(tr("Advanced"))
        self.advanced_button.setCheckable(True)
        self.advanced_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._advanced = frame(column(self._back, self._general, self._weight, self._weight_hint, gap=5))
        heading = label(tr("Method"), "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        toggle = row(self.advanced_button, STRETCH)
        self.setLayout(
            column(self._preparation, heading, self._main, self._front, toggle, self._advanced, STRETCH, gap=5)
        )

        self.truth.currentIndexChanged.connect(self._set_truth)
        self.advanced_button.toggled.connect(self._fold)
        columns.list.selectionModel().selectionChanged.connect(self._refresh)
        columns.search.textChanged.connect(self._refresh)
        state.recipe_changed.connect(self._refresh)
        self._fold()
        self._refresh()

    def control(self, name: str) -> Any:
        forms = (self._preparation, self._main, self._general, self._weight, *self._method_forms)
        return next(form.fields[name].widget for form in forms if name in form.fields)

    def _set(self, name: str, value: Any) -> None:
        recipe = self._state.recipe
        self._state.set_recipe(recipe.with_method(value) if name == "method" else recipe.with_settings(**{name: value}))

    def _set_param(self, name: str, value: Any) -> None:
        self._set("params", replace(self._state.recipe.search.params, **{name: value}))

    def _set_truth(self) -> None:
        self._state.set_recipe(self._state.recipe.with_truth(self.truth.value))

    def _fold(self) -> None:
        self._advanced.setVisible(self.advanced_button.isChecked())
        self.advanced_button.setIcon(icon("down" if self.advanced_button.isChecked() else "right"))

    def _refresh(self) -> None:
        recipe, inspection, selected = self._state.recipe, self._state.inspection, self._columns.selected
        if type(recipe.search.params) is not self._kind:
            self._kind, settings = type(recipe.search.params), recipe.search.params.settings()
            self._method_forms = [
                Form({name: x for name, x in settings.items() if x.advanced == advanced}, self._set_param)
                for advanced in (False, True)
            ]
            for layout, form in zip((self._front, self._back), self._method_forms, strict=True):
                empty(layout)
                layout.addWidget(form)
            forms = (self._main, self._method_forms[0], None, self._method_forms[1], self._general)
            order = [
                x
                for form in forms
                for x in ([field.widget for field in form.fields.values()] if form else [self.advanced_button])
            ]
            for before, after in pairwise(order):
                QWidget.setTabOrder(before, after)
        for form in self._method_forms:
            form.show_values(recipe.search.params)
        for form in (self._preparation, self._main, self._general):
            form.show_values(recipe)
        self.control("method").setToolTip(tip(METHODS[recipe.search.method].summary))
        facts = inspection.facts if inspection else {}
        classes = [name for name, x in facts.items() if 1 < (x.distinct or 0) <= 200 or name == recipe.truth]
        self.truth.fill([(tr("None"), None), *((abridge(name, 60), name) for name in classes)], recipe.truth)
        self._weight.setEnabled(bool(selected))
        self._weight.show_values(recipe.columns[selected[0]] if selected else ColumnChoice())
        self._weight_hint.setText(tr("For the selected columns.") if selected else tr("Select columns to weight them."))
