"""Turns the options that were given into the choices that `core` takes."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from core.base.errors import UserError
from core.base.text import Text
from core.engine.methods.catalogue import params_for
from core.prepare.inspection import Inspection
from core.prepare.recipe import Recipe
from core.table.table import ReadOptions
from rimegui.cli.column_choices import with_column_options
from rimegui.cli.entries import column_named
from rimegui.cli.options import method_settings


def chosen_reading(options: Namespace) -> ReadOptions:
    if options.header_row is not None and options.header_row < 0:
        raise UserError(Text("The header row counts from 1, and 0 means that there is none."))
    return ReadOptions(
        encoding=options.encoding,
        separator=options.separator,
        header_row=options.header_row,
        decimal=options.decimal,
        date_order=options.date_order,
    )


def chosen_recipe(options: Namespace, inspection: Inspection, start: Recipe | None = None) -> Recipe:
    """The table's default recipe, or `start`, changed wherever an option says so."""
    table = inspection.table
    settings = _given(options, Recipe.settings())
    for name, value in settings.items():
        if Recipe.settings()[name].names_a_column:
            settings[name] = column_named(table, value)
    recipe = (start or inspection.recipe).with_settings(**settings)
    if "case_weight" in settings:
        recipe = inspection.weighted_by(recipe, settings["case_weight"])
    params = params_for(recipe.search.method, _given(options, method_settings()))
    recipe = recipe.with_settings(params=params)
    recipe = with_column_options(recipe, options, inspection)
    if options.keep_aggregates:
        recipe = recipe.with_settings(aggregates=())
    if options.leave_out is not None:
        recipe = recipe.leaving_out(_rows(options.leave_out, table.rows))
    return recipe


def _given(options: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(options, name) for name in names if name in options}


def _rows(numbers: str, count: int) -> list[int]:
    """Source rows, from a list with commas that counts from 1."""
    rows = []
    for number in numbers.split(","):
        if not number.strip().isdecimal() or not 1 <= int(number) <= count:
            raise UserError(Text("“{value}” is not a row: give numbers from 1 to {n}.", value=number, n=count))
        rows.append(int(number) - 1)
    return rows
