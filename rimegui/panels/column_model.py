"""What the list in the column panel says of each column."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QAbstractListModel, Qt

from core.base.text import Text, plural, tr
from core.prepare.editing.kinds import kind_text
from core.prepare.editing.small_histogram import small_histogram
from core.prepare.recipe import ROLES, ColumnChoice, Recipe, Role
from core.prepare.titles import Titles
from rimegui.panels.fitted_titles import FittedTitles
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import tip
from rimegui.widgets.items import TEXT, TOOLTIP, Index


class ColumnModel(QAbstractListModel):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        #: Of the columns that the search has found.
        self.names: list[str] = []
        self._titled = state.recipe
        self._titles = FittedTitles(state.recipe)
        #: By column, the last that was drawn, after the choice, the order and the limit that it was made for.
        self._histograms: dict[str, tuple[tuple[ColumnChoice, Sequence[str], float | None], np.ndarray | None]] = {}
        state.table_changed.connect(self._forget_histograms)

    @property
    def titles(self) -> Titles:
        return self.fitted_titles.titles

    @property
    def fitted_titles(self) -> FittedTitles:
        """They take a pass over all the columns, so they are kept until a label changes."""
        recipe = self._state.recipe
        if recipe is not self._titled and _labels(recipe) != _labels(self._titled):
            self._titles = FittedTitles(recipe)
        self._titled = recipe
        return self._titles

    def filter(self, search: str) -> None:
        wanted = search.strip().casefold()
        recipe = self._state.recipe
        self.beginResetModel()
        self.names = [
            name
            for name in recipe.columns
            if wanted in name.casefold() or wanted in recipe.wording(name).label.casefold()
        ]
        self.endResetModel()

    def role_of(self, name: str) -> Role:
        return self._state.recipe.role(name)

    def histogram(self, name: str) -> np.ndarray | None:
        assert self._state.inspection
        recipe = self._state.recipe
        choice = recipe.columns[name]
        asked = (choice, recipe.wording(name).order, recipe.preparation.limit_of(choice))
        if name not in self._histograms or self._histograms[name][0] != asked:
            self._histograms[name] = (asked, small_histogram(self._state.inspection, recipe, name))
        return self._histograms[name][1]

    def details(self, name: str) -> str:
        return " · ".join(self.detail_parts(name))

    def detail_parts(self, name: str) -> list[str]:
        """The kind comes first, and the reason for the role last."""
        inspection = self._state.inspection
        assert inspection
        choice = self._state.recipe.columns[name]
        blanks = inspection.blank_count(name, self._state.recipe)

        parts = [kind_text(inspection.table.named[name], choice)]
        if blanks:
            parts.append(plural("{n:,} blank", "{n:,} blanks", blanks))
        if choice.weight != 1:
            parts.append(Text("weight {weight:g}", weight=choice.weight))
        elif self._state.recipe.preparation.weights.get(name, 1) != 1:
            parts.append(Text("shares a weight"))
        parts.append(inspection.reason(self._state.recipe, name))
        return [str(part) for part in parts]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.names)

    def data(self, index: Index, role: int = TEXT) -> str | None:
        name = self.names[index.row()]
        if role == TEXT:
            return self.titles.full(name)
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{self.titles.full(name)}, {ROLES[self.role_of(name)]}, {self.details(name)}"
        if role == TOOLTIP:
            return self._tooltip(name)
        return None

    def _forget_histograms(self) -> None:
        self._histograms.clear()

    def _tooltip(self, name: str) -> str:
        lines = [self.titles.with_name(name), self.details(name)]
        result = self._state.result
        if result and name in result.transform.named:
            lines.append(tr("In the last run: {treatment}", treatment=result.transform.describe(name)))
        return tip("\n".join(lines))


def _labels(recipe: Recipe) -> tuple[tuple[str, ...], dict[str, str]]:
    """All that the columns' titles depend on."""
    wordings = recipe.description.wordings
    return recipe.column_order, {name: wording.label for name, wording in wordings.items() if wording.label}
