"""The entries of the columns' menu that say which columns are a place."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from core.base.text import Text, tr
from core.prepare.places.place import Place, places_among, with_place, without_places
from core.prepare.places.recognising import could_be_place
from core.prepare.titles import Titles
from rimegui.state.app_state import AppState
from rimegui.widgets.controls import literal

_CHANGING = Text("changing the columns")


def add_place_entries(menu: QMenu, state: AppState, selected: Sequence[str]) -> None:
    """One for each place that a selected column is in, and one for each order in which two could be a place."""
    assert state.inspection
    columns = state.inspection.table.named
    places = [place for place in places_among(state.recipe.columns) if not set(place).isdisjoint(selected)]
    orders = [Place(*selected), Place(*reversed(selected))] if len(selected) == len(Place._fields) else []
    possible = [each for each in orders if could_be_place(columns[each.latitude], columns[each.longitude])]
    titles = Titles(state.recipe)
    for place in dict.fromkeys([*places, *possible]):
        text = tr(
            "A place: latitude “{latitude}”, longitude “{longitude}”",
            latitude=titles.short(place.latitude),
            longitude=titles.short(place.longitude),
        )
        action = menu.addAction(literal(text), partial(_toggle, state, place))
        action.setCheckable(True)
        action.setChecked(place in places)


def _toggle(state: AppState, place: Place) -> None:
    recipe = state.recipe
    is_a_place = place in places_among(recipe.columns)
    state.set_recipe(without_places(recipe, place) if is_a_place else with_place(recipe, place), _CHANGING)
