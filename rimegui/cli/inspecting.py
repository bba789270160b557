"""The `inspect` command. It has a file of its own, so that it does not wait for what the other commands import."""

import math
from argparse import Namespace

from core.base.formatting import shorten
from core.base.text import tr
from core.export.grids import Cell, Grid, amount, count
from core.export.inspection_json import inspection_json
from core.export.step_summaries import steps_json
from core.prepare.editing.kinds import kind_text
from core.prepare.inspection import Inspection
from core.prepare.recipe import ROLES, Recipe
from core.prepare.values import kind_of
from core.table.codes import codes_text
from core.table.table import Column
from rimegui.cli.sources import chosen_table, option_notices, show_steps
from rimegui.cli.terminal import say, show_grid, show_json, show_notices

#: In characters. The JSON has the whole label.
LONGEST_LABEL = 60


def inspect(options: Namespace) -> None:
    chosen = chosen_table(options)
    inspection = chosen.inspection
    notices = [*inspection.notices(chosen.recipe), *option_notices(options, inspection.table)]
    if options.json:
        content = inspection_json(inspection, chosen.recipe) | steps_json(inspection.table)
        show_json({**content, "notices": [str(notice) for notice in notices]})
    else:
        _show_columns(inspection, chosen.recipe)
        show_notices(notices)


def _show_columns(inspection: Inspection, recipe: Recipe) -> None:
    table = inspection.table
    heading = tr(
        "{name}: {rows:,} rows, {columns:,} columns",
        name=table.source.name,
        rows=table.rows,
        columns=len(table.columns),
    )
    say(heading)
    show_steps(table)
    header = [tr("Column"), tr("Kind"), tr("Blanks"), tr("Mean"), tr("Role"), tr("Why")]
    lines = [_column_line(inspection, recipe, column) for column in table.columns]
    # These come last, since they may be long, and only if a column has any.
    extras = {
        tr("Missing codes"): [codes_text(choice.missing_codes) for choice in recipe.columns.values()],
        tr("Label"): [shorten(recipe.wording(name).label, LONGEST_LABEL) for name in recipe.columns],
    }
    for title, texts in extras.items():
        if any(texts):
            header.append(title)
            lines = [[*line, text] for line, text in zip(lines, texts, strict=True)]
    show_grid(Grid("", header, lines))


def _column_line(inspection: Inspection, recipe: Recipe, column: Column) -> list[Cell]:
    choice = recipe.columns[column.name]
    is_number = kind_of(column, choice) == "number"
    return [
        column.name,
        str(kind_text(column, choice)),
        count(inspection.blank_count(column.name, recipe)),
        amount(inspection.mean(column.name, recipe) if is_number else math.nan, digits=4),
        str(ROLES[choice.role]),
        str(inspection.reason(recipe, column.name)),
    ]
