"""Tables for the column editor, with recipes that owe nothing to the defaults."""

from dataclasses import replace

from core.base.tasks import finish
from core.prepare.editing.draft import Draft, preview
from core.prepare.editing.edits import ColumnEdits
from core.prepare.recipe import ColumnChoice, Recipe
from core.table.meaning import Point
from support.columns import inspected

#: Words that no vocabulary knows as a scale, with 4, 3, 2 and 1 rows.
FRUIT = ["pear"] * 4 + ["fig"] * 3 + ["kiwi"] * 2 + ["nut"]


def scale(**values):
    return tuple(Point(level, value) for level, value in values.items())


def plain(**columns):
    """An inspection in whose default recipe every column is used as it was read."""
    inspection = inspected(**columns)
    return replace(inspection, recipe=Recipe().with_all_columns(dict.fromkeys(columns, ColumnChoice("use"))))


def editing(**columns):
    """The edits of all these columns, and the recipe to start from."""
    inspection = plain(**columns)
    return ColumnEdits(inspection, list(columns)), inspection.recipe


def previewed(edits, recipe):
    return finish(preview(edits, Draft(recipe)))
