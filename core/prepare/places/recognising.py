"""Finds the pairs of columns whose names and values are those of a latitude and a longitude."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Vector, spaced
from core.base.errors import UserError
from core.base.text import Text
from core.prepare.places.globe import are_places
from core.prepare.places.place import Place
from core.prepare.roles.names import Name, entries
from core.table.table import Column, Table

#: The values are judged by this many rows.
_SAMPLE = 5_000
#: This share of the different pairs must be places. A stand-in such as -999 counts once, however many rows have it.
_LEAST_SHARE_OF_PLACES = 0.75
#: There is only sea within so many degrees of 0, 0. Radians, z-scores and accelerations lie there.
_OPEN_SEA = 4.0
#: A shorter word than "latitude", or than its like, is an abbreviation. It needs a partner that is named just like it.
_SHORTEST_FULL_WORD = 7


@dataclass(frozen=True, kw_only=True)
class _Named:
    """A column whose name mentions a coordinate."""

    column: Column
    #: The entry of the vocabulary that it has.
    word: str
    #: What else it says, such as "pickup".
    rest: str

    @property
    def is_spelt_out(self) -> bool:
        return len(self.word) >= _SHORTEST_FULL_WORD or not self.word.isascii()


def find_places(table: Table) -> list[Place]:
    """In the order of their latitudes. Where the values show the names to be the wrong way round, the values decide."""
    unsigned = unsigned_coordinates(table)
    numbers = [column for column in table.columns if column.kind == "number" and column.name not in unsigned]
    places = (_place_of(latitude, longitude) for latitude, longitude in _named_pairs(numbers))
    return [place for place in places if place]


def named_pairs(table: Table) -> list[tuple[Column, Column]]:
    """The columns of any kind that are named as a latitude and its longitude."""
    return [(latitude.column, longitude.column) for latitude, longitude in _named_pairs(table.columns)]


def unsigned_coordinates(table: Table) -> list[str]:
    """The number columns of the pairs that lack the sign of the south or the west, and so are no place."""
    if not any(map(_has_negative_side, table.columns)):
        return []
    pairs = [pair for pair in named_pairs(table) if any(map(_has_negative_side, pair))]
    return [column.name for pair in pairs for column in pair if column.kind == "number"]


def are_likely_places(latitudes: Vector, longitudes: Vector) -> bool:
    is_at_sea = (np.abs(latitudes) <= _OPEN_SEA) & (np.abs(longitudes) <= _OPEN_SEA)
    return not is_at_sea.all() and _are_mostly_places(latitudes, longitudes)


def could_be_place(latitude: Column, longitude: Column) -> bool:
    """By their values alone."""
    if latitude.kind != "number" or longitude.kind != "number":
        return False
    return _are_mostly_places(*_different_pairs(latitude, longitude))


def check_place(table: Table, place: Place) -> None:
    """For one that the user names."""
    if not could_be_place(table.named[place.latitude], table.named[place.longitude]):
        raise UserError(
            Text(
                "“{latitude}” and “{longitude}” are not a place: a latitude comes first and runs from -90 to 90, "
                "and a longitude from -180 to 360.",
                **place._asdict(),
            )
        )


def _names_of(column: Column) -> list[Name]:
    return [Name.of(text) for text in (column.name, column.meaning.wording.label) if text]


def _has_negative_side(column: Column) -> bool:
    """Whether its cells say "73.2 W", which the reader takes for so many of a unit."""
    return column.number_style.unit.lstrip("° ") in ("S", "W")


def _named_pairs(columns: Sequence[Column]) -> list[tuple[_Named, _Named]]:
    names = [(column, _names_of(column)) for column in columns]
    latitudes = _mentioning("coordinates.latitude", names)
    return _pairs(latitudes, _mentioning("coordinates.longitude", names)) if latitudes else []


def _mentioning(kind: str, names: Sequence[tuple[Column, list[Name]]]) -> list[_Named]:
    longest_first = sorted(entries(kind), key=lambda word: (-len(word), word))
    found = []
    for column, own_names in names:
        mentions = (_mention(column, name, longest_first) for name in own_names)
        if mention := next(filter(None, mentions), None):
            found.append(mention)
    return found


def _mention(column: Column, name: Name, words: list[str]) -> _Named | None:
    """A word may be run together with another, as in "INTPTLAT", but does not lie inside one, as in "platform"."""
    for word in words:
        start = name.joined.find(word)
        if start < 0:
            continue
        edges = np.cumsum([0, *map(len, name.words)]).tolist()
        if start not in edges and start + len(word) not in edges:
            continue
        if not name.is_short or name.mentions("coordinates.not_a_place"):
            return None
        rest = name.joined[:start] + name.joined[start + len(word) :]
        return _Named(column=column, word=word, rest="" if rest in entries("coordinates.axis") else rest)
    return None


def _pairs(latitudes: list[_Named], longitudes: list[_Named]) -> list[tuple[_Named, _Named]]:
    """Those that are otherwise named alike. Failing any, the only two that are spelt out."""
    by_rest = defaultdict(list)
    for longitude in longitudes:
        by_rest[longitude.rest].append(longitude)
    pairs = [(latitude, by_rest[latitude.rest].pop(0)) for latitude in latitudes if by_rest[latitude.rest]]
    if (
        not pairs
        and len(latitudes) == len(longitudes) == 1
        and latitudes[0].is_spelt_out
        and longitudes[0].is_spelt_out
    ):
        pairs = [(latitudes[0], longitudes[0])]
    return [(latitude, longitude) for latitude, longitude in pairs if latitude.column is not longitude.column]


def _place_of(latitude: _Named, longitude: _Named) -> Place | None:
    latitudes, longitudes = _different_pairs(latitude.column, longitude.column)
    is_doubtful = longitude.word in entries("coordinates.doubtful")
    has_decimals = _have_decimals(latitudes, longitudes)
    if is_doubtful and not has_decimals:
        return None
    if are_likely_places(latitudes, longitudes):
        return Place(latitude.column.name, longitude.column.name)
    # Only values that no latitude can have are reason enough to overrule the names.
    is_overruled = has_decimals and not is_doubtful and not _are_mostly_places(latitudes, longitudes)
    if is_overruled and are_places(longitudes, latitudes).all():
        return Place(longitude.column.name, latitude.column.name)
    return None


def _different_pairs(first: Column, second: Column) -> tuple[Vector, Vector]:
    """Of a sample of the rows that have both, without 0, 0."""
    assert first.values is not None
    assert second.values is not None
    is_filled = ~np.isnan(first.values) & ~np.isnan(second.values) & ((first.values != 0) | (second.values != 0))
    rows = np.flatnonzero(is_filled)
    rows = rows[spaced(len(rows), _SAMPLE)]
    pairs = np.unique(np.column_stack([first.values[rows], second.values[rows]]), axis=0)
    return pairs[:, 0], pairs[:, 1]


def _are_mostly_places(latitudes: Vector, longitudes: Vector) -> bool:
    return len(latitudes) > 0 and are_places(latitudes, longitudes).mean() >= _LEAST_SHARE_OF_PLACES


def _have_decimals(*columns: Vector) -> bool:
    return all((values % 1 != 0).any() for values in columns)
