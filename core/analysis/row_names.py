"""What to call a single row: by its cell in the column that names the rows, if there is one."""

from core.base.formatting import one_line
from core.base.text import tr
from core.prepare.recipe import Recipe
from core.steps.stepped_table import row_keys_of
from core.table.table import Column, Table

#: A column is judged by this many of its first cells.
CELLS_LOOKED_AT = 1_000
#: It names the rows if at least this share of them differ, which allows for namesakes and a few blanks.
DIFFERENT_SHARE = 0.9
#: Cells that are longer than this on average are comments.
LONGEST_NAME = 50


class RowNames:
    def __init__(self, table: Table, recipe: Recipe) -> None:
        keys = [table.named[key] for key in row_keys_of(table) if key in table.named]
        self._columns = keys or _naming_columns(table, recipe)[:1]

    def __getitem__(self, source_row: int) -> str:
        cells = [one_line(column.cells[source_row].as_py()) for column in self._columns]
        return " · ".join(filter(None, cells)) or tr("Row {row:,}", row=source_row + 1)


def _naming_columns(table: Table, recipe: Recipe) -> list[Column]:
    """Names come before codes, which have digits. A column of numbers counts only if it is the first, and ignored."""
    names = []
    codes = []
    for place, column in enumerate(table.columns):
        is_an_id = place == 0 and recipe.role(column.name) == "ignore"
        if column.kind not in ("text", "category") and not is_an_id:
            continue
        cells = column.cells[:CELLS_LOOKED_AT].to_pylist()
        different = set(cells) - {""}
        if len(different) < DIFFERENT_SHARE * len(cells) or sum(map(len, cells)) > LONGEST_NAME * len(cells):
            continue
        with_digits = sum(any(map(str.isdigit, cell)) for cell in different)
        if with_digits > len(different) / 2:
            codes.append(column)
        else:
            names.append(column)
    return names + codes
