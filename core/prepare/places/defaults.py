"""What the places of a table change about its columns' defaults."""

from collections.abc import Mapping
from dataclasses import replace

from core.base.text import Text
from core.prepare.facts import ColumnFacts
from core.prepare.places.place import names_in
from core.prepare.places.recognising import find_places, unsigned_coordinates
from core.prepare.recipe import ColumnChoice, Coordinate, Role
from core.prepare.roles.default import Default, describe
from core.prepare.suspects import Suspects
from core.table.table import Table


def with_places(defaults: Mapping[str, Default], table: Table) -> dict[str, Default]:
    """A place that was set aside as a whole, as a survey tool's is, stays so."""
    changed = dict(defaults)
    places = find_places(table)
    for number, place in enumerate(places, 1):
        is_used = any(defaults[name].choice.role == "use" for name in place)
        role: Role = "use" if is_used else defaults[place.latitude].choice.role
        parts: list[tuple[Coordinate, str, Text]] = [
            ("latitude", place.latitude, Text("The latitude of a place")),
            ("longitude", place.longitude, Text("The longitude of a place")),
        ]
        for coordinate, name, reason in parts:
            codes = defaults[name].choice.missing_codes
            choice = ColumnChoice(role, missing_codes=codes, coordinate=coordinate, place=number)
            changed[name] = Default(choice, reason if is_used else defaults[place.latitude].reason)
    if places:
        changed |= dict.fromkeys(unsigned_coordinates(table), describe(Text("The place is used instead")))
    return changed | _categories_that_only_describe(changed, set(names_in(places)), table)


def as_coordinate(facts: ColumnFacts) -> ColumnFacts:
    """A far place is no typing error, and the stand-ins for a missing one are known from both its columns."""
    return replace(facts, suspects=Suspects(), limit=None)


def _categories_that_only_describe(
    defaults: Mapping[str, Default], coordinates: set[str], table: Table
) -> dict[str, Default]:
    """Categories make up for having few amounts, but a place needs no such help."""
    used = [name for name, default in defaults.items() if default.choice.role == "use"]
    others = [name for name in used if name not in coordinates]
    if len(others) == len(used) or any(table.named[name].kind == "number" for name in others):
        return {}
    reason = Text("The rows are grouped by location")
    return {name: Default(replace(defaults[name].choice, role="describe"), reason) for name in others}
