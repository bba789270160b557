"""The rows of another table that lack a model's places."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Indices, Mask
from core.base.notices import Notice
from core.model.matching import Match
from core.model.model import Model
from core.prepare.joints.on_globe import no_places
from core.prepare.places.advice import missing_place_notices
from core.prepare.places.globe import are_places
from core.prepare.places.missing import left_out_for
from core.prepare.places.place import Place, names_in, places_on_the_globe
from core.prepare.titles import Titles


class MissingPlaces:
    def __init__(self, model: Model, matches: Sequence[Match]) -> None:
        self._recipe = model.recipe
        self._matches = {match.feature.name: match for match in matches}
        self._lacks = {place: self._rows_without(place) for place in places_on_the_globe(model.recipe.preparation)}

    @property
    def left_out(self) -> Indices:
        """The rows that get no cluster for it."""
        rows = left_out_for(list(self._lacks.values()), self._recipe.preparation)
        if self._lacks and len(rows) == len(next(iter(self._lacks.values()))):
            raise no_places([self._matches[name].column.name for name in next(iter(self._lacks))])
        return rows

    @property
    def other_matches(self) -> list[Match]:
        """Coordinates are not held against their old medians, since a longitude has two ways to be written."""
        coordinates = names_in(self._lacks)
        return [match for name, match in self._matches.items() if name not in coordinates]

    @property
    def notices(self) -> list[Notice]:
        titles = Titles(self._recipe)
        return [
            notice
            for place, lacks in self._lacks.items()
            for notice in missing_place_notices(np.flatnonzero(lacks), self._recipe.preparation, place, titles)
        ]

    def _rows_without(self, place: Place) -> Mask:
        return ~are_places(self._matches[place.latitude].values, self._matches[place.longitude].values)
