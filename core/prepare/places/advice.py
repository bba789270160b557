"""What can be said about a recipe's places before it is run, and the offer to group by one."""

import csv
import io
from collections.abc import Iterator
from functools import partial

import numpy as np

from core.base.arrays import Indices
from core.base.notices import MOST_SHOWN_ROWS, Fix, Notice
from core.base.text import Text, plural
from core.prepare.offers.offer import RecipeOffer, option
from core.prepare.places.missing import needs_a_place
from core.prepare.places.place import (
    Place,
    has_place,
    is_by_location,
    places_among,
    places_on_the_globe,
    with_place,
    without_places,
)
from core.prepare.recipe import Preparation, Recipe
from core.prepare.titles import Titles
from core.table.table import Table


def place_notices(table: Table, recipe: Recipe, titles: Titles) -> Iterator[Notice]:
    on_the_globe = places_on_the_globe(recipe.preparation)
    for place in places_among(recipe.preparation.columns):
        if place in on_the_globe:
            yield _on_the_globe(place, titles)
            rows = np.flatnonzero(~has_place(table, recipe.columns, place))
            yield from missing_place_notices(rows, recipe.preparation, place, titles)
        else:
            yield _scaled_apart(place, titles)


def _on_the_globe(place: Place, titles: Titles) -> Notice:
    text = Text(
        "“{latitude}” and “{longitude}” are a latitude and a longitude, and are measured on the globe.",
        latitude=titles.short(place.latitude),
        longitude=titles.short(place.longitude),
    )
    return Notice(text, fix=Fix(Text("They are not a place"), partial(without_places, names=place)), public=text)


def _scaled_apart(place: Place, titles: Titles) -> Notice:
    text = Text(
        "This scaling takes {names} for plain numbers, so a place may not be with its nearest centre.",
        names=titles.quoted(place),
    )
    fix = Fix(Text("Measure on the globe"), partial(Recipe.with_settings, scale="auto"))
    return Notice(text, warning=True, fix=fix, public=text)


def missing_place_notices(rows: Indices, preparation: Preparation, place: Place, titles: Titles) -> Iterator[Notice]:
    """One about the `rows` that are without the place, if there are any."""
    if not len(rows):
        return
    fact = plural(
        "{n:,} row has no place in {names}: a blank, 0 and 0, or a value that is not on the globe.",
        "{n:,} rows have no place in {names}: a blank, 0 and 0, or a value that is not on the globe.",
        len(rows),
        names=titles.quoted(place),
    )
    is_the_only_place = len(preparation.columns) == len(place)
    if preparation.blanks == "drop" or (needs_a_place(preparation) and is_the_only_place):
        text = Text("{fact} Such rows get no cluster.", fact=fact)
    elif preparation.blanks == "fill":
        text = Text("{fact} Such rows count as lying in the middle of all the places.", fact=fact)
    else:
        text = Text("{fact} Such rows are clustered by their other columns.", fact=fact)
    is_warning = is_by_location(preparation)
    yield Notice(text, warning=is_warning, rows=tuple(rows[:MOST_SHOWN_ROWS].tolist()), public=text)


def location_offers(default: Recipe) -> list[RecipeOffer]:
    """For the table's first place, if its `default` recipe clusters on more than that."""
    places = [place for place in places_among(default.columns) if default.role(place.latitude) != "ignore"]
    if not places or not _uses_more_than(default, places[0]):
        return []
    place = places[0]
    titles = Titles(default)
    detail = Text(
        "“{latitude}” and “{longitude}” are a place. Clustering on it alone gives areas, "
        "which the other columns then describe.",
        latitude=titles.short(place.latitude),
        longitude=titles.short(place.longitude),
    )
    offer = RecipeOffer(
        question=Text("Group by location?"),
        detail=detail,
        label=Text("Group by location"),
        declining_label=Text("Keep the other columns"),
        options=option("--columns", _as_list(place)),
        apply=partial(_by_location, place=place),
        suits=partial(_uses_more_than, place=place),
    )
    return [offer]


def _uses_more_than(recipe: Recipe, place: Place) -> bool:
    return place in places_among(recipe.columns) and not recipe.preparation.columns.keys() <= set(place)


def _by_location(recipe: Recipe, place: Place) -> Recipe:
    described = recipe.with_columns(recipe.names("use"), role="describe")
    return with_place(described, place).with_settings(scale="auto")


def _as_list(place: Place) -> str:
    """As the command line reads a list of columns."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(place)
    return line.getvalue()
