"""Which pairs of columns a recipe takes for places, and their values."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from core.base.arrays import Mask, Vector
from core.prepare.places.globe import are_places
from core.prepare.recipe import ColumnChoice, Preparation, Recipe
from core.readers.values.amounts import amounts
from core.table.table import Table


class Place(NamedTuple):
    """The names of its two columns."""

    latitude: str
    longitude: str


def places_among(columns: Mapping[str, ColumnChoice]) -> list[Place]:
    """Two columns are a place only while both are plain numbers, and have the same role."""
    groups: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
    for name, choice in columns.items():
        if choice.coordinate and choice.kind in (None, "number") and not choice.points:
            groups[choice.place, choice.role][choice.coordinate] = name
    return [Place(**names) for names in groups.values() if len(names) == len(Place._fields)]


def places_on_the_globe(preparation: Preparation) -> list[Place]:
    """The used places that are measured as such. Whoever picks a scaling by hand wants every column treated by it."""
    return places_among(preparation.columns) if preparation.column_scale == "auto" else []


def names_in(places: Iterable[Place]) -> list[str]:
    return [name for place in places for name in place]


def is_by_location(preparation: Preparation) -> bool:
    """Whether places on the globe are all that is clustered on."""
    return 0 < len(names_in(places_on_the_globe(preparation))) == len(preparation.columns)


def with_place(recipe: Recipe, place: Place) -> Recipe:
    """It is used, and takes its columns from any other place."""
    recipe = without_places(recipe, place)
    number = 1 + max(choice.place for choice in recipe.columns.values())
    for coordinate, name in place._asdict().items():
        changes = {"coordinate": coordinate, "place": number, "kind": None, "points": (), "limit": None}
        recipe = recipe.with_columns([name], role="use", is_question=False, **changes)
    return recipe


def without_places(recipe: Recipe, names: Collection[str]) -> Recipe:
    """These columns, and those that they were paired with, are plain numbers again."""
    numbers = {recipe.columns[name].place for name in names if recipe.columns[name].coordinate}
    paired = [name for name, choice in recipe.columns.items() if choice.coordinate and choice.place in numbers]
    return recipe.with_columns(paired, coordinate=None, place=0)


def has_place(table: Table, columns: Mapping[str, ColumnChoice], place: Place) -> Mask:
    return are_places(*_as_written(table, columns, place))


def coordinates_of(table: Table, columns: Mapping[str, ColumnChoice], place: Place) -> tuple[Vector, Vector]:
    """Each row's latitude and longitude. Both are NaN where it has no place."""
    latitudes, longitudes = _as_written(table, columns, place)
    is_place = are_places(latitudes, longitudes)
    return np.where(is_place, latitudes, np.nan), np.where(is_place, longitudes, np.nan)


def _as_written(table: Table, columns: Mapping[str, ColumnChoice], place: Place) -> tuple[Vector, Vector]:
    latitudes, longitudes = (amounts(table.named[name], columns[name].missing_codes) for name in place)
    return latitudes, longitudes
