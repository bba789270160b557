"""Reads what follows an option: lists, the names of columns, and NAME=VALUE."""

import csv
from collections.abc import Collection, Sequence

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.names import find_name
from core.base.text import Text
from core.table.codes import number_or_none
from core.table.table import Table

MOST_COLUMNS_LISTED = 30


def listed(text: str) -> list[str]:
    """A list with commas, in which an entry that holds one goes in quotes."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])


def typed_number(text: str) -> float:
    number = number_or_none(text)
    if number is None:
        raise UserError(Text("“{value}” is not a number.", value=text))
    return number


def column_named(table: Table, name: str) -> str:
    return name_among(table.named, name)


def name_among(names: Collection[str], name: str) -> str:
    found = find_name(name, names)
    if found is None:
        known = listing(list(names), MOST_COLUMNS_LISTED)
        raise UserError(Text("There is no column “{name}”. The columns are: {names}.", name=name, names=known))
    return found


def columns_named(table: Table, *lists: str) -> list[str]:
    return names_among(table.named, *lists)


def names_among(names: Collection[str], *lists: str) -> list[str]:
    return list(dict.fromkeys(name_among(names, name) for text in lists for name in typed_names(names, text)))


def typed_names(names: Collection[str], text: str) -> list[str]:
    """The entries of a list of columns, as they were typed. A list of one needs no quotes."""
    return [text] if find_name(text, names) else listed(text)


def splits(entry: str) -> list[tuple[str, str]]:
    """Each way to read NAME=VALUE, from the shortest name to the longest."""
    found = [(entry[:place], entry[place + 1 :]) for place, character in enumerate(entry) if character == "="]
    if not found:
        raise UserError(Text("“{entry}” needs an equals sign, with a column's name before it.", entry=entry))
    return found


def pairs(entries: Sequence[str]) -> list[tuple[str, str]]:
    """The name and the value of each NAME=VALUE. The name may hold equals signs."""
    return [splits(entry)[-1] for entry in entries]


def for_columns(table: Table, entries: Sequence[str]) -> list[tuple[list[str], str]]:
    """The columns and the value of each A,B=VALUE. Both may hold equals signs: the table's names decide."""
    return [_for_columns(table, entry) for entry in entries]


def _for_columns(table: Table, entry: str) -> tuple[list[str], str]:
    shortest, *longer = splits(entry)
    for names, value in reversed(longer):
        if find_name(names, table.named) or all(find_name(name, table.named) for name in listed(names)):
            return columns_named(table, names), value
    names, value = shortest
    return columns_named(table, names) or [column_named(table, names)], value
