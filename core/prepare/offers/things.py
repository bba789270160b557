"""What kind of thing a column identifies, by its name or else by the look of its values."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from core.base.arrays import spaced
from core.prepare.offers.columns import Columns, is_called
from core.prepare.roles.evidence import Evidence
from core.prepare.roles.identifiers import look_like_codes, names_an_id
from core.prepare.roles.names import Name, entries
from core.prepare.styles import style_of
from core.table.cells import is_blank, matches, take

#: One word with a digit in it, or an e-mail address.
_LIKE_AN_ID = r"^\s*(?:\S*[0-9]\S*|\S+@\S+)\s*$"
#: Such as 18-24, 65+, <5 and 10%.
_LIKE_A_BAND = r"^\s*(?:[0-9]{1,3}[-–][0-9]{1,3}|[<>≤≥].*|.*[+%])\s*$"
_SAMPLE = 300
_ID_SHARE = 0.9


class Thing(IntEnum):
    """In the order in which they are wanted as a key."""

    CUSTOMER = 0
    #: It has an ID, and nothing says of what.
    UNKNOWN = 1
    PRODUCT = 2
    SOURCE = 3
    ORDER = 4
    #: Any other text or code.
    OTHER = 5
    LINE = 6


class Form(IntEnum):
    """How a column's name speaks of its thing, from the surest to identify one."""

    #: "Customer ID"
    MARKED = 0
    #: "Customer"
    BARE = 1
    #: "Customer name"
    NAMED = 2
    #: Only its values look like IDs, if even they do.
    SILENT = 3


class Identity(NamedTuple):
    thing: Thing
    form: Form


#: "Order line" is a line before it is an order.
_LISTS = {
    Thing.LINE: "logs.line",
    Thing.CUSTOMER: "logs.customer",
    Thing.PRODUCT: "logs.product",
    Thing.SOURCE: "logs.source",
    Thing.ORDER: "logs.order",
}


def identities(columns: Columns) -> dict[Evidence, Identity]:
    """Of the columns that may identify something, in the table's order."""
    found = {column: _identity_of(column, columns) for column in columns.labels}
    return {column: identity for column, identity in found.items() if identity}


def _identity_of(column: Evidence, columns: Columns) -> Identity | None:
    named = next(filter(None, map(_named_identity, column.short_names)), None)
    if column.is_number and columns.is_used_number(column):
        return _identity_of_numbers(column, named)
    if named:
        return named
    if _is_a_place_or_class(column):
        return Identity(Thing.OTHER, Form.SILENT)
    if any(map(_is_marked, column.short_names)):
        return Identity(Thing.UNKNOWN, Form.MARKED)
    is_like_ids = look_like_codes(column) if column.is_number else _cells_look_like_ids(column)
    return Identity(Thing.UNKNOWN if is_like_ids else Thing.OTHER, Form.SILENT)


def _identity_of_numbers(column: Evidence, named: Identity | None) -> Identity | None:
    """For whole numbers that were taken for amounts."""
    if named and named.form == Form.MARKED:
        return named
    if column.facts.low < 0 or column.mentions("names.amount") or not look_like_codes(column):
        return None
    if named:
        return named
    return None if style_of(column.column) == "year" else Identity(Thing.UNKNOWN, Form.SILENT)


def _named_identity(name: Name) -> Identity | None:
    for form, marks in ((Form.MARKED, "logs.mark"), (Form.NAMED, "logs.naming")):
        for rest in _without(name, marks):
            if (thing := _thing_ending(rest)) is not None:
                return Identity(thing, form)
    things = (thing for thing, kind in _LISTS.items() if name.is_one_of(kind))
    return next((Identity(thing, Form.BARE) for thing in things), None)


def _thing_ending(name: Name) -> Thing | None:
    return next((thing for thing, kind in _LISTS.items() if name.ends_with(kind)), None)


def _without(name: Name, marks: str) -> Iterator[Name]:
    """What may be left once a mark is taken off either end, as a word or from within one, as in "Kundennummer"."""
    yield from (rest for rest in (name.before(marks), name.after(marks)) if rest)
    word = name.joined
    for cut in range(1, len(word)):
        if word[cut:] in entries(marks):
            yield Name([word[:cut]])
        if word[:cut] in entries(marks):
            yield Name([word[cut:]])


def _is_marked(name: Name) -> bool:
    return names_an_id(name) or name.ends_with("logs.mark")


def _is_a_place_or_class(column: Evidence) -> bool:
    """Postcodes, telephone numbers, regions and types look like IDs too."""
    kinds = ("names.code_system", "names.long_code", "names.category", "long_tables.place")
    return any(is_called(column, kind) for kind in kinds)


def _cells_look_like_ids(column: Evidence) -> bool:
    cells = take(column.column.cells, spaced(column.rows, _SAMPLE))
    filled = cells.filter(~is_blank(cells))
    is_like_an_id = matches(filled, _LIKE_AN_ID) & ~matches(filled, _LIKE_A_BAND)
    return bool(np.count_nonzero(is_like_an_id) > _ID_SHARE * len(filled))
