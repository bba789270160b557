"""Turns the options about columns into the edits that the window's column editor makes."""

from argparse import Namespace
from collections.abc import Mapping, Sequence

from core.base.errors import UserError
from core.base.text import Text
from core.prepare.editing.edits import ColumnEdits
from core.prepare.editing.kinds import ChosenKind, chosen_kind
from core.prepare.editing.offers import check_kind
from core.prepare.editing.orders import level_typed, typed_order
from core.prepare.editing.scales import first_points
from core.prepare.inspection import Inspection
from core.prepare.places.place import Place, with_place, without_places
from core.prepare.places.recognising import check_place
from core.prepare.recipe import ROLES, Recipe
from core.table.meaning import Point
from core.table.table import Table
from rimegui.cli.entries import column_named, columns_named, for_columns, listed, typed_number

#: The options that list the columns of a kind.
_KINDS: dict[str, ChosenKind] = {"numbers": "number", "ordered": "scale", "categories": "category"}


def with_column_options(recipe: Recipe, options: Namespace, inspection: Inspection) -> Recipe:
    """Labels come before codes, which may be given by them."""
    table = inspection.table
    recipe = _with_roles(recipe, options, table)
    recipe = _with_places(recipe, options, table)
    recipe = _with_wordings(recipe, options, inspection)
    recipe = with_meanings(recipe, options, inspection)
    recipe = recipe.with_columns(columns_named(table, *options.keep_extremes), limit=None)
    for names, value in for_columns(table, options.weight):
        # A weight that is typed holds even if it is 1, which a near-copy would otherwise share.
        recipe = recipe.with_columns(names, weight=typed_number(value), copy_group=None)
    return recipe.with_truth(column_named(table, options.truth)) if options.truth else recipe


def with_meanings(recipe: Recipe, options: Namespace, inspection: Inspection) -> Recipe:
    """The options that say what a column's values count as. Codes come before scales, which leave those out."""
    recipe = _with_codes(recipe, options.missing, inspection)
    recipe = _with_kinds(recipe, options, inspection)
    recipe = _with_orders(recipe, options, inspection)
    recipe = _with_points(recipe, options.points, inspection)
    return _with_reversed(recipe, columns_named(inspection.table, *options.reverse), inspection)


def _with_roles(recipe: Recipe, options: Namespace, table: Table) -> Recipe:
    if options.columns is not None:
        recipe = recipe.with_columns(recipe.names("use"), role="describe")
        recipe = recipe.with_columns(columns_named(table, options.columns), role="use")
    for role, names in _apart(options, list(ROLES), table).items():
        recipe = recipe.with_columns(names, role=role)
    for option, names in _apart(options, ["questions", "not-questions"], table).items():
        recipe = recipe.with_columns(names, is_question=option == "questions")
    return recipe


def _with_places(recipe: Recipe, options: Namespace, table: Table) -> Recipe:
    recipe = without_places(recipe, columns_named(table, *options.not_place))
    for entry in options.place:
        names = columns_named(table, entry)
        if len(names) != len(Place._fields):
            raise UserError(Text("--place needs two columns: a latitude, and then a longitude."))
        place = Place(*names)
        check_place(table, place)
        recipe = with_place(recipe, place)
    return recipe


def _with_wordings(recipe: Recipe, options: Namespace, inspection: Inspection) -> Recipe:
    table = inspection.table
    for names, label in for_columns(table, options.label):
        recipe = ColumnEdits(inspection, names).with_label(recipe, label)
    for names, unit in for_columns(table, options.unit):
        recipe = ColumnEdits(inspection, names).with_unit(recipe, unit)
    for names, entry in for_columns(table, options.value_label):
        edits = ColumnEdits(inspection, names)
        recipe = edits.with_value_label(recipe, *_level_and_label(entry, edits))
    return recipe


def _level_and_label(entry: str, edits: ColumnEdits) -> tuple[str, str]:
    """A level such as ">=50" may hold an equals sign itself."""
    if "=" not in entry:
        raise UserError(Text("“{entry}” needs a value and its label, as in --value-label Sex=1=Male.", entry=entry))
    ends = [place for place, character in enumerate(entry) if character == "="]
    for end in ends:
        if level := level_typed(edits.columns, entry[:end]):
            return level, entry[end + 1 :]
    raise UserError(Text("“{name}” has no value “{value}”.", name=edits.names[0], value=entry[: ends[0]]))


def _with_codes(recipe: Recipe, entries: Sequence[str], inspection: Inspection) -> Recipe:
    """They add to those that the file declares or that were found. An empty list takes all of them away."""
    for names, typed in for_columns(inspection.table, entries):
        if typed.strip():
            recipe = ColumnEdits(inspection, names).with_more_codes(recipe, typed)
        else:
            recipe = recipe.with_columns(names, missing_codes=())
    return recipe


def _with_kinds(recipe: Recipe, options: Namespace, inspection: Inspection) -> Recipe:
    for option, names in _apart(options, list(_KINDS), inspection.table).items():
        # One at a time, since columns that are listed together need not share their levels.
        for name in names:
            check_kind(inspection.table.named[name], recipe, _KINDS[option])
            recipe = ColumnEdits(inspection, [name]).with_kind(recipe, _KINDS[option])
    return recipe


def _with_orders(recipe: Recipe, options: Namespace, inspection: Inspection) -> Recipe:
    """An order makes a scale, except of a column that --categories names."""
    categories = columns_named(inspection.table, *options.categories)
    for names, typed in for_columns(inspection.table, options.order):
        scaled = ColumnEdits(inspection, [name for name in names if name not in categories])
        for column in scaled.columns:
            check_kind(column, recipe, "scale")
        edits = ColumnEdits(inspection, names)
        levels = typed_order(edits.columns, recipe, listed(typed))
        recipe = scaled.with_points(recipe, first_points(levels))
        recipe = ColumnEdits(inspection, [name for name in names if name in categories]).with_order(recipe, levels)
    return recipe


def _with_points(recipe: Recipe, entries: Sequence[str], inspection: Inspection) -> Recipe:
    for names, typed in for_columns(inspection.table, entries):
        values = [typed_number(value) for value in listed(typed)]
        for name in names:
            edits = _of_scale(name, recipe, inspection)
            levels = [point.level for point in edits.scale(recipe)]
            if len(levels) != len(values):
                raise UserError(
                    Text("--points needs {n:,} numbers for “{name}”: one for each level.", n=len(levels), name=name)
                )
            recipe = edits.with_points(recipe, tuple(map(Point, levels, values)))
    return recipe


def _with_reversed(recipe: Recipe, names: Sequence[str], inspection: Inspection) -> Recipe:
    """A rating that was read as a number becomes a scale."""
    for name in names:
        column = inspection.table.named[name]
        if chosen_kind(column, recipe.columns[name]) == "number":
            check_kind(column, recipe, "scale")
            recipe = ColumnEdits(inspection, [name]).with_kind(recipe, "scale")
        recipe = _of_scale(name, recipe, inspection).with_reversed_scales(recipe)
    return recipe


def _of_scale(name: str, recipe: Recipe, inspection: Inspection) -> ColumnEdits:
    if chosen_kind(inspection.table.named[name], recipe.columns[name]) != "scale":
        raise UserError(Text("“{name}” is not an ordered scale: give its levels with --order.", name=name))
    return ColumnEdits(inspection, [name])


def _apart(options: Namespace, rivals: Sequence[str], table: Table) -> Mapping[str, list[str]]:
    """The columns that each of these options lists. None may be in two."""
    lists = {option: columns_named(table, *getattr(options, option.replace("-", "_"))) for option in rivals}
    option_of: dict[str, str] = {}
    for option, names in lists.items():
        for name in names:
            if option_of.setdefault(name, option) != option:
                raise UserError(
                    Text("“{name}” is in both --{one} and --{other}.", name=name, one=option_of[name], other=option)
                )
    return lists
