"""The limits on the clusters' sizes. One choice is always in view, and the rest only once it calls for them."""

from typing import Literal

from PySide6.QtWidgets import QWidget

from core.base.text import Text, tr
from core.prepare.recipe import Recipe, Search
from core.prepare.titles import Titles
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import Choice, tip
from rimegui.widgets.forms import Form
from rimegui.widgets.layouts import column

Sizing = Literal["any", "equal", "limits"]

_SIZES = Text("Sizes")
_SIZINGS: dict[Sizing, Text] = {"any": Text("Any"), "equal": Text("Equal"), "limits": Text("Within limits")}
_LIMITS = ("min_size", "max_size")


class SizeForm(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        #: Whether "Within limits" was chosen, and no limit has been typed yet.
        self._awaits_limits = False
        self.sizing = Choice(_SIZES)
        self.sizing.setToolTip(tip(tr("Make the clusters equally large, or keep each between two sizes.")))
        choice_form = Form({}, self._set_setting)
        choice_form.add(_SIZES, self.sizing)
        settings = Recipe.settings()
        self.form = Form({name: settings[name] for name in (*_LIMITS, "size_by")}, self._set_setting)
        self.setLayout(column(choice_form, self.form, gap=5))

        self.sizing.currentIndexChanged.connect(self._set_sizing)
        state.recipe_changed.connect(self._refresh)
        state.document_replaced.connect(self._start_afresh)
        state.typing_finished.connect(self.form.finish_typing)
        self._refresh()

    def _start_afresh(self) -> None:
        self._awaits_limits = False

    def _set_sizing(self) -> None:
        sizing: Sizing = self.sizing.value
        self._awaits_limits = sizing == "limits"
        recipe = self._state.recipe.with_settings(equal_sizes=sizing == "equal", **dict.fromkeys(_LIMITS))
        self._state.adjust_setting(recipe.with_settings(size_by=None) if sizing == "any" else recipe, _SIZES)
        self._refresh()

    def _set_setting(self, name: str, value: object) -> None:
        self._awaits_limits = self.sizing.value == "limits"
        recipe = self._state.recipe.with_settings(**{name: value})
        self._state.adjust_setting(recipe, Recipe.settings()[name].label)

    def _refresh(self) -> None:
        recipe = self._state.recipe
        sizing = self._sizing_of(recipe.search, is_measured=recipe.preparation.size_by is not None)
        self.sizing.fill([(str(text), name) for name, text in _SIZINGS.items()], sizing)
        inspection = self._state.inspection
        self.form.offer_columns(inspection.number_columns if inspection else (), Titles(recipe))
        self.form.show_values(recipe)
        self.form.setVisible(sizing != "any")
        for name in _LIMITS:
            self.form.set_offered(name, sizing == "limits" or recipe.setting(name) is not None)

    def _sizing_of(self, search: Search, *, is_measured: bool) -> Sizing:
        if search.equal_sizes:
            return "equal"
        return "limits" if search.has_limits or is_measured or self._awaits_limits else "any"
