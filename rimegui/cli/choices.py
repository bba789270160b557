"""Turns the options that were given into the choices that `core` takes."""

import csv
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.names import find_name
from core.base.text import Text
from core.engine.methods.catalogue import params_for
from core.prepare.codes import number_or_none, typed_codes
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.table.meaning import MissingCode
from core.table.table import ReadOptions, Table
from rimegui.cli.options import method_settings

MOST_COLUMNS_LISTED = 30


def chosen_reading(options: Namespace) -> ReadOptions:
    if options.header_row is not None and options.header_row < 0:
        raise UserError(Text("The header row counts from 1, and 0 means that there is none."))
    return ReadOptions(
        sheet=options.sheet,
        encoding=options.encoding,
        separator=options.separator,
        header_row=options.header_row,
        decimal=options.decimal,
    )


def chosen_recipe(options: Namespace, inspection: Inspection) -> Recipe:
    """The table's default recipe, changed wherever an option says so."""
    table = inspection.table
    recipe = inspection.recipe.with_settings(**_given(options, Recipe.settings()))
    params = params_for(recipe.search.method, _given(options, method_settings()))
    recipe = recipe.with_settings(params=params)
    if options.columns is not None:
        recipe = recipe.with_columns(recipe.names("use"), role="describe")
        recipe = recipe.with_columns(_columns(table, options.columns), role="use")
    if options.categories:
        recipe = recipe.with_columns(_columns(table, options.categories), kind="category")
    if options.keep_extremes:
        recipe = recipe.with_columns(_columns(table, options.keep_extremes), limit=None)
    if options.truth:
        recipe = recipe.with_truth(_column(table, options.truth))
    for name, value in pairs(options.weight):
        recipe = recipe.with_columns([_column(table, name)], weight=_number(value))
    for name, codes in _missing_codes(table, options.missing).items():
        recipe = recipe.with_columns([name], missing_codes=codes)
    if options.leave_out is not None:
        recipe = recipe.leaving_out(_rows(options.leave_out, table.rows))
    return recipe


def pairs(entries: Sequence[str]) -> list[tuple[str, str]]:
    """The name and the value of each NAME=VALUE. The name may hold equals signs."""
    found = []
    for entry in entries:
        name, equals_sign, value = entry.rpartition("=")
        if not equals_sign:
            raise UserError(Text("“{entry}” needs an equals sign, with a column's name before it.", entry=entry))
        found.append((name, value))
    return found


def _given(options: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names if name in options}


def _column(table: Table, name: str) -> str:
    found = find_name(name, table.named)
    if found is None:
        names = listing(list(table.named), MOST_COLUMNS_LISTED)
        raise UserError(Text("There is no column “{name}”. The columns are: {names}.", name=name, names=names))
    return found


def _columns(table: Table, names: str) -> list[str]:
    """A list with commas, in which a name that holds one goes in quotes."""
    if names in table.named:
        return [names]
    listed = next(csv.reader([names]), [])
    return [_column(table, name) for name in listed]


def _rows(numbers: str, count: int) -> list[int]:
    """Source rows, from a list with commas that counts from 1."""
    rows = []
    for number in numbers.split(","):
        if not number.strip().isdecimal() or not 1 <= int(number) <= count:
            raise UserError(Text("“{value}” is not a row: give numbers from 1 to {n}.", value=number, n=count))
        rows.append(int(number) - 1)
    return rows


def _missing_codes(table: Table, entries: Sequence[str]) -> dict[str, tuple[MissingCode, ...]]:
    """By column. Those that are given for one add up, and take the place of its default ones."""
    codes: dict[str, tuple[MissingCode, ...]] = {}
    for name, value in pairs(entries):
        column = table.named[_column(table, name)]
        given = typed_codes(column, value)
        earlier = codes.get(column.name, ()) if given else ()
        codes[column.name] = tuple(dict.fromkeys([*earlier, *given]))
    return codes


def _number(value: str) -> float:
    number = number_or_none(value)
    if number is None:
        raise UserError(Text("“{value}” is not a number.", value=value))
    return number
