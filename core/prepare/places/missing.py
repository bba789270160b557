"""The rows that get no cluster for want of a place."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Indices, Mask
from core.prepare.places.place import has_place, is_by_location, places_on_the_globe
from core.prepare.recipe import Preparation
from core.table.table import Table


def needs_a_place(preparation: Preparation) -> bool:
    """Whether a row without any place is left out, since nothing else says where it belongs."""
    return preparation.blanks != "fill" and is_by_location(preparation)


def placeless_rows(table: Table, preparation: Preparation) -> Indices:
    lacks = [~has_place(table, preparation.columns, place) for place in places_on_the_globe(preparation)]
    return left_out_for(lacks, preparation)


def left_out_for(lacks: Sequence[Mask], preparation: Preparation) -> Indices:
    """`lacks` has, for each place on the globe, the rows that are without it."""
    if lacks and preparation.blanks == "drop":
        return np.flatnonzero(np.any(lacks, axis=0))
    if needs_a_place(preparation):
        return np.flatnonzero(np.all(lacks, axis=0))
    return np.empty(0, np.intp)
