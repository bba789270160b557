"""The settings of a run. Every control here comes from a declaration in `core`."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from core.base.formatting import abridge
from core.base.params import Params, Setting
from core.base.text import Text, tr
from core.engine.methods.catalogue import METHODS
from core.prepare.leaving_out import questions_of
from core.prepare.recipe import ColumnChoice, Recipe
from core.prepare.titles import Titles
from rimegui.panels.columns import ColumnPanel
from rimegui.panels.size_form import SizeForm
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, label, tip
from rimegui.widgets.forms import LONGEST_COLUMN_NAME, Form
from rimegui.widgets.icons import icon
from rimegui.widgets.layouts import STRETCH, column, empty, frame, row

#: A column with more distinct values is not offered as true labels.
MOST_TRUE_LABELS = 200
_TRUE_LABELS = Text("True labels")


class _Weighting(NamedTuple):
    """What becoming the case weight did to a column."""

    name: str
    before: ColumnChoice
    after: ColumnChoice


class SettingsPanel(QWidget):
    def __init__(self, state: AppState, columns: ColumnPanel) -> None:
        super().__init__()
        self._state = state
        self._columns = columns
        self._weighting: _Weighting | None = None
        self._build_forms()
        self._lay_out()

        self.truth.currentIndexChanged.connect(self._set_truth)
        self.advanced_button.toggled.connect(self._fold)
        columns.list.selectionModel().selectionChanged.connect(self._refresh)
        columns.search.textChanged.connect(self._refresh)
        state.recipe_changed.connect(self._refresh)
        self._fold()
        self._refresh()

    def control(self, name: str) -> QWidget:
        """That of the setting of this name."""
        forms = (
            self._scale_form,
            self._weight_form,
            self._main_form,
            self.sizes.form,
            self._advanced_form,
            self._column_form,
            *self._method_forms,
        )
        return next(form.fields[name].widget for form in forms if name in form.fields)

    def _build_forms(self) -> None:
        settings = Recipe.settings()
        self._scale_form = Form({"scale": settings["scale"]}, self._set_setting)
        self.truth = Choice(_TRUE_LABELS)
        self.truth.setToolTip(
            tip(tr("A column of known groups to score the clusters against. It is not clustered on."))
        )
        self._scale_form.add(_TRUE_LABELS, self.truth)
        self._weight_form = Form({"case_weight": settings["case_weight"]}, self._set_setting)
        self._main_form = Form({"k": settings["k"], "method": settings["method"]}, self._set_setting)
        self.sizes = SizeForm(self._state)
        self._advanced_form = Form(_only(settings, advanced=True), self._set_setting)
        self._column_form = Form(ColumnChoice.settings(), self._set_for_selected_columns)
        self.weight_hint = label(role="muted", wrap=True)
        #: The method's own settings, which are made anew when a method has others.
        self._method_forms: tuple[Form, ...] = ()
        self._kind_of_params: type[Params] | None = None

    def _lay_out(self) -> None:
        self._basic_method_place = column()
        self._advanced_method_place = column()
        self.advanced_button = QToolButton()
        self.advanced_button.setText(tr("Advanced"))
        self.advanced_button.setCheckable(True)
        self.advanced_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._advanced_part = frame(
            column(self._advanced_method_place, self._advanced_form, self._column_form, self.weight_hint, gap=5)
        )
        heading = label(tr("Method"), "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        basic = (self._scale_form, self._weight_form, heading, self._main_form, self._basic_method_place, self.sizes)
        self.setLayout(column(*basic, row(self.advanced_button, STRETCH), self._advanced_part, STRETCH, gap=5))

    def _set_setting(self, name: str, value: object) -> None:
        if name == "method":
            recipe = self._state.recipe.with_method(str(value))
        elif name == "case_weight":
            recipe = self._with_case_weight(cast(str | None, value))
        else:
            recipe = self._state.recipe.with_settings(**{name: value})
        self._state.adjust_setting(recipe, Recipe.settings()[name].label)

    def _with_case_weight(self, name: str | None) -> Recipe:
        """Stepping through the list must leave every column that was passed as it was."""
        assert self._state.inspection
        recipe = self._state.recipe
        if self._weighting and self._weighting.name == recipe.preparation.case_weight:
            former, before, after = self._weighting
            if recipe.columns[former] == after:
                recipe = recipe.with_columns([former], role=before.role, missing_codes=before.missing_codes)
        weighted = self._state.inspection.weighted_by(recipe, name)
        self._weighting = _Weighting(name, recipe.columns[name], weighted.columns[name]) if name else None
        return weighted

    def _set_method_setting(self, name: str, value: object) -> None:
        params = replace(self._state.recipe.search.params, **{name: value})
        self._state.adjust_setting(self._state.recipe.with_settings(params=params), params.settings()[name].label)

    def _set_for_selected_columns(self, name: str, value: object) -> None:
        selected = self._columns.selected
        recipe = self._state.recipe.with_columns(selected, **{name: value})
        self._state.adjust_setting(recipe, ColumnChoice.settings()[name].label, selected)

    def _set_truth(self) -> None:
        self._state.adjust_setting(self._state.recipe.with_truth(self.truth.value), _TRUE_LABELS)

    def _fold(self) -> None:
        is_open = self.advanced_button.isChecked()
        self._advanced_part.setVisible(is_open)
        self.advanced_button.setIcon(icon("down" if is_open else "right"))
        self._show_weight_if_wanted()

    def _show_weight_if_wanted(self) -> None:
        inspection = self._state.inspection
        is_called_for = bool(inspection and inspection.survey_weights) or bool(
            self._state.recipe.preparation.case_weight
        )
        self._weight_form.setVisible(is_called_for or self.advanced_button.isChecked())

    def _refresh(self) -> None:
        recipe = self._state.recipe
        params = recipe.search.params
        if type(params) is not self._kind_of_params:
            self._replace_method_forms(type(params))
        for form in self._method_forms:
            form.show_values(params)
        inspection = self._state.inspection
        self._weight_form.offer_columns(inspection.number_columns if inspection else (), Titles(recipe))
        self._show_weight_if_wanted()
        for form in (self._scale_form, self._weight_form, self._main_form, self._advanced_form):
            form.show_values(recipe)
        self.control("method").setToolTip(tip(METHODS[recipe.search.method].summary))
        self._advanced_form.set_offered("hidden_rows", bool(inspection and inspection.table.hidden_rows))
        self._advanced_form.set_offered("dropouts", bool(questions_of(recipe.preparation)))
        self._show_truth(recipe)
        self._show_selected_columns(recipe)

    def _replace_method_forms(self, kind: type[Params]) -> None:
        basic = Form(_only(kind.settings(), advanced=False), self._set_method_setting)
        advanced = Form(_only(kind.settings(), advanced=True), self._set_method_setting)
        self._kind_of_params = kind
        self._method_forms = (basic, advanced)
        for place, form in ((self._basic_method_place, basic), (self._advanced_method_place, advanced)):
            empty(place)
            place.addWidget(form)

        # The Tab key would otherwise come to new controls last.
        top_to_bottom = [
            *_controls_of(self._main_form),
            *_controls_of(basic),
            self.sizes.sizing,
            *_controls_of(self.sizes.form),
            self.advanced_button,
            *_controls_of(advanced),
            *_controls_of(self._advanced_form),
        ]
        for upper, lower in pairwise(top_to_bottom):
            QWidget.setTabOrder(upper, lower)

    def _show_truth(self, recipe: Recipe) -> None:
        entries: list[tuple[str, str | None]] = [(tr("None"), None)]
        if self._state.inspection:
            for name, facts in self._state.inspection.facts.items():
                could_be_labels = 1 < (facts.distinct or 0) <= MOST_TRUE_LABELS
                if could_be_labels or name == recipe.truth:
                    entries.append((abridge(name, LONGEST_COLUMN_NAME), name))
        self.truth.fill(entries, recipe.truth)

    def _show_selected_columns(self, recipe: Recipe) -> None:
        selected = self._columns.selected
        self._column_form.setEnabled(bool(selected))
        if selected:
            self._column_form.show_values(recipe.columns[selected[0]])
            self.weight_hint.setText(tr("For the selected columns."))
        else:
            self._column_form.show_values(ColumnChoice())
            self.weight_hint.setText(tr("Select columns to weight them."))


def _only(settings: Mapping[str, Setting], *, advanced: bool) -> dict[str, Setting]:
    return {name: setting for name, setting in settings.items() if setting.advanced == advanced}


def _controls_of(form: Form) -> list[QWidget]:
    return [field.widget for field in form.fields.values()]
