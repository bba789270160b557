"""Choosing what the map shows across and up."""

from collections.abc import Sequence

from core.analysis.place_axes import leading_place, place_axes
from core.analysis.projection import Axis, Projection, column_axis
from core.base.text import tr
from core.prepare.places.place import Place, places_among
from core.prepare.recipe import Description, Recipe
from core.prepare.titles import NO_TITLES, Titles
from core.prepare.values import kind_of
from core.table.table import Table
from rimegui.widgets.controls import Choice

#: The place of a principal component, or the name of a column.
AxisKey = int | str

#: An axis holds a number for every row. Keeping a few makes it quick to switch back.
_MOST_CACHED = 4
_LONGEST_TITLE = 40


class AxisChooser:
    """Two drop-downs, and the axes that they stand for."""

    def __init__(self) -> None:
        self.across = Choice(tr("Across"), characters=6)
        self.up = Choice(tr("Up"), characters=6)
        #: Oldest first.
        self._cache: dict[AxisKey, Axis] = {}
        #: The axes of the place that was last shown.
        self._of_place: dict[Place, tuple[Axis, Axis]] = {}
        #: What the cached axes, the titles and the entries are of.
        self._projection: Projection | None = None
        self._description: Description | None = None
        self._titles = NO_TITLES
        self._entries: list[tuple[str, AxisKey]] = []
        self._places: list[Place] = []

    @property
    def chosen(self) -> list[AxisKey]:
        return [self.across.value, self.up.value]

    def forget(self) -> None:
        self._cache = {}
        self._of_place = {}
        self._projection = None

    def offer(
        self, table: Table, recipe: Recipe, *, projection: Projection, wanted: Sequence[AxisKey] | None
    ) -> tuple[Axis, Axis]:
        """List the axes that there are, select those `wanted` where they are among them, and return the selected.

        An axis is the same object each time, so the chart can tell when it need not zoom out again.
        """
        if projection is not self._projection or recipe.description != self._description:
            self._start_afresh(table, recipe, projection)
        keys = [key for _, key in self._entries]

        defaults = _default_keys(recipe, projection, keys)
        if wanted is None:
            wanted = defaults
        for choice, key, default in zip((self.across, self.up), wanted, defaults, strict=False):
            choice.fill(self._entries, key if key in keys else default)

        if place := self._chosen_place():
            if place not in self._of_place:
                self._of_place = {place: place_axes(table, recipe, projection.prepared, place)}
            return self._of_place[place]
        across, up = (self._axis(key, table=table, recipe=recipe, projection=projection) for key in self.chosen)
        return across, up

    def _start_afresh(self, table: Table, recipe: Recipe, projection: Projection) -> None:
        """The projection stands for the recipe's preparation."""
        self._cache = {}
        self._of_place = {}
        self._projection = projection
        self._description = recipe.description
        self._titles = Titles(recipe)
        self._places = places_among(recipe.columns)
        self._entries = [(tr("PC{number}", number=place + 1), place) for place in range(len(projection.axes))]
        for name in recipe.names("use", "describe"):
            if kind_of(table.named[name], recipe.columns[name]) == "number":
                self._entries.append((self._titles.short(name, _LONGEST_TITLE), name))

    def _chosen_place(self) -> Place | None:
        """One whose longitude is across, and its latitude up."""
        return next((place for place in self._places if self.chosen == [place.longitude, place.latitude]), None)

    def _axis(self, key: AxisKey, *, table: Table, recipe: Recipe, projection: Projection) -> Axis:
        if key in self._cache:
            axis = self._cache.pop(key)
        elif isinstance(key, int):
            axis = projection.axes[key].under(self._titles)
        else:
            axis = column_axis(table, recipe, prepared=projection.prepared, name=key)
        self._cache = dict([*self._cache.items(), (key, axis)][-_MOST_CACHED:])
        return axis


def _default_keys(recipe: Recipe, projection: Projection, keys: Sequence[AxisKey]) -> Sequence[AxisKey]:
    """The first two principal components, except that a place or two number columns need no projection."""
    if place := leading_place(recipe):
        return [place.longitude, place.latitude]
    used = recipe.names("use")
    if len(used) == projection.prepared.transform.width == 2 and set(used) <= set(keys):
        return used
    return [0, 1]
