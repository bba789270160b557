"""Choosing what the map shows across and up."""

from collections.abc import Sequence

from core.analysis.projection import Axis, Projection, column_axis
from core.base.formatting import abridge
from core.base.text import tr
from core.prepare.recipe import Recipe
from core.table.table import Table
from rimegui.widgets.controls import Choice

#: The place of a principal component, or the name of a column.
AxisKey = int | str

#: An axis holds a number for every row. Keeping a few makes it quick to switch back.
_MOST_CACHED = 4


class AxisChooser:
    """Two drop-downs, and the axes that they stand for."""

    def __init__(self) -> None:
        self.across = Choice(tr("Across"), characters=6)
        self.up = Choice(tr("Up"), characters=6)
        #: Oldest first.
        self._cache: dict[tuple[Projection, str], Axis] = {}

    @property
    def chosen(self) -> list[AxisKey]:
        return [self.across.value, self.up.value]

    def forget(self) -> None:
        self._cache = {}

    def offer(
        self, table: Table, recipe: Recipe, *, projection: Projection, wanted: Sequence[AxisKey] | None
    ) -> tuple[Axis, Axis]:
        """List the axes that there are, select those `wanted` where they are among them, and return the selected.

        An axis is the same object each time, so the chart can tell when it need not zoom out again.
        """
        number_columns = [name for name in recipe.names("use", "describe") if table.named[name].kind == "number"]
        entries: list[tuple[str, AxisKey]] = []
        entries += [(tr("PC{number}", number=place + 1), place) for place in range(len(projection.axes))]
        entries += [(abridge(name), name) for name in number_columns]
        keys = [key for _, key in entries]

        defaults = _default_keys(recipe, projection, number_columns)
        if wanted is None:
            wanted = defaults
        for choice, key, default in zip((self.across, self.up), wanted, defaults, strict=False):
            choice.fill(entries, key if key in keys else default)

        across, up = (self._axis(key, table=table, recipe=recipe, projection=projection) for key in self.chosen)
        return across, up

    def _axis(self, key: AxisKey, *, table: Table, recipe: Recipe, projection: Projection) -> Axis:
        if isinstance(key, int):
            return projection.axes[key]
        if (projection, key) not in self._cache:
            still_of_use = [((owner, name), axis) for (owner, name), axis in self._cache.items() if owner is projection]
            self._cache = dict(still_of_use[-(_MOST_CACHED - 1) :])
            self._cache[projection, key] = column_axis(table, recipe, prepared=projection.prepared, name=key)
        return self._cache[projection, key]


def _default_keys(recipe: Recipe, projection: Projection, number_columns: Sequence[str]) -> Sequence[AxisKey]:
    """The first two principal components, except that two number columns need no projection."""
    used = recipe.names("use")
    if len(used) == projection.prepared.transform.width == 2 and set(used) <= set(number_columns):
        return used
    return [0, 1]
