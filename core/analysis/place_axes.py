"""The two axes on which the map shows a place."""

import math
from dataclasses import dataclass

import numpy as np

from core.analysis.projection import Axis
from core.base.arrays import Matrix, Vector
from core.base.text import tr
from core.prepare.joints.on_globe import OnGlobe
from core.prepare.places.layout import Layout, layout_of
from core.prepare.places.place import Place, coordinates_of, places_among
from core.prepare.recipe import Recipe
from core.prepare.titles import Titles
from core.prepare.transform import Prepared, Transform
from core.table.table import Table

#: The map starts on a place while at most so many other columns are used. With more, it would show little of them.
MOST_OTHER_COLUMNS = 4


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaceAxis(Axis):
    """Its `direction` holds only in the middle of the map, and is None unless the place was clustered on."""

    layout: Layout
    columns: Place
    is_across: bool
    transform: Transform | None = None

    def place(self, centres: Matrix) -> Vector | None:
        if self.transform is None:
            return None
        latitudes, longitudes = (self.transform.original(name, centres) for name in self.columns)
        assert latitudes is not None
        assert longitudes is not None
        across, up = self.layout.flat(latitudes, longitudes)
        return across if self.is_across else up


def leading_place(recipe: Recipe) -> Place | None:
    """The place that the map shows unless it is asked for something else."""
    used = recipe.preparation.columns
    places = places_among(used)
    return places[0] if places and len(used) - len(places[0]) <= MOST_OTHER_COLUMNS else None


def place_axes(table: Table, recipe: Recipe, prepared: Prepared, place: Place) -> tuple[PlaceAxis, PlaceAxis]:
    """Across and up. A row without the place is not drawn."""
    latitudes, longitudes = (values[prepared.rows] for values in coordinates_of(table, recipe.columns, place))
    layout = layout_of(latitudes, longitudes)
    is_used = place.latitude in prepared.transform.named
    transform = prepared.transform if is_used else None
    return axes_on(layout, layout.flat(latitudes, longitudes), place=place, titles=Titles(recipe), transform=transform)


def axes_on(
    layout: Layout,
    positions: tuple[Vector, Vector],
    *,
    place: Place,
    titles: Titles,
    transform: Transform | None = None,
) -> tuple[PlaceAxis, PlaceAxis]:
    """For marks that have been laid flat."""
    if layout.is_polar:
        title = tr("Kilometres from the North Pole") if layout.is_northern else tr("Kilometres from the South Pole")
        captions = [title, title]
        styles = ["number", "number"]
    else:
        captions = [titles.short(place.longitude), titles.short(place.latitude)]
        styles = ["longitude", "latitude"]
    directions = _east_and_north(layout, place, transform) if transform else [None, None]
    across, up = (
        PlaceAxis(
            title=captions[side],
            positions=positions[side],
            direction=directions[side],
            style=styles[side],
            layout=layout,
            columns=place,
            is_across=side == 0,
            transform=transform,
        )
        for side in range(2)
    )
    return across, up


def _east_and_north(layout: Layout, place: Place, transform: Transform) -> Matrix:
    """The two directions of the matrix that lie along the ground in the middle of the map."""
    columns = transform.places_of(place)
    directions = np.zeros((2, transform.width))
    if not isinstance(transform.joint_of.get(place.latitude), OnGlobe):
        directions[:, columns] = [[0, 1], [1, 0]]
        return directions
    up = math.pi / 2 if layout.is_polar else math.radians(layout.middle_latitude)
    around = math.radians(layout.middle_longitude)
    east = [0, -math.sin(around), math.cos(around)]
    north = [math.cos(up), -math.sin(up) * math.cos(around), -math.sin(up) * math.sin(around)]
    directions[:, columns] = [east, north]
    return directions
