"""A table's cells as the window shows them, with labels in place of codes. Exports keep the source's cells."""

import math
from dataclasses import replace

import numpy as np

from core.prepare.value_titles import ValueTitles
from core.prepare.values import amounts_under, is_amount
from core.table.table import Column, level_key, number_as_level


def shown_cell(column: Column, row: int, titles: ValueTitles) -> str:
    """The label of the cell's value, or else its own text."""
    cell: str = column.cells[row].as_py()
    if not titles.wording.value_labels:
        return cell
    value = math.nan if column.values is None else column.values[row]
    level = cell if math.isnan(value) else number_as_level(value)
    title = titles.level(level)
    return cell if title == level else title


def reads_as_numbers(column: Column, titles: ValueTitles) -> bool:
    """Whether its cells are to be aligned as numbers are."""
    if column.values is None:
        return False
    return not (titles.is_scale if is_amount(column, titles.choice) else titles.words)


def for_sorting(column: Column, titles: ValueTitles) -> Column:
    """With values in the order that a reader expects: that of a scale, of the levels, or of the labels' alphabet."""
    choice = titles.choice
    if is_amount(column, choice):
        is_as_read = column.kind == "date" or (column.kind == "number" and not (choice.points or choice.missing_codes))
        return column if is_as_read else replace(column, kind="number", values=amounts_under(column, choice))
    if not titles.order and not titles.wording.value_labels:
        return column
    categories = column.categories
    levels = categories.levels

    def sort_key(code: int) -> tuple[int, bool, str]:
        """Levels without a label come after the others, in their own order."""
        title = titles.level(levels[code])
        is_bare = title == levels[code]
        return titles.place(levels[code]), is_bare, "" if is_bare else level_key(title)

    ranks = np.argsort(sorted(range(len(levels)), key=sort_key))
    # A blank's code is -1, which picks this last entry.
    return replace(column, kind="number", values=np.append(ranks, np.nan)[categories.codes])
