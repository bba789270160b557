"""How much like the workbook's data a sheet is, judged by its first rows. A page of contents is a table too."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import python_calamine as calamine

from core.base import vocabulary
from core.readers.layout.header import HEAD_ROWS
from core.readers.values.cell_kinds import cell_kind

_FRONT_MATTER = vocabulary.words("sheets.front_matter")

#: So many columns are looked at.
_COLUMNS = 100
#: In a sheet's score, a number counts this many times as much as another cell, up to this many numbers in a row.
_NUMBER_SCORE = 10
_MOST_SCORED_NUMBERS = 4
#: A row with fewer cells is a title, or a setting and its value.
_FEWEST_SCORED_CELLS = 3
#: Below this score, a table is too small to be plainly the data.
_CONVINCING_SCORE = 200
#: Front matter scores no more than this, which is below any table with numbers, and above a sheet with only a title.
_FRONT_MATTER_SCORE = 20
#: A column of numbers has at least this many.
_FEWEST_NUMBERS = 2
#: A page of contents may number its entries, and one that is called so may give their pages or years too.
_NUMBER_COLUMNS_OF_CONTENTS = 1
_NUMBER_COLUMNS_OF_FRONT_MATTER = 2
#: A short table of text alone is data, such as a survey's, if so many of its columns have values that repeat.
_FEWEST_CATEGORY_COLUMNS = 3


class Likeness(NamedTuple):
    #: Whether the sheet plainly holds data, so that later ones need not even be loaded.
    is_data: bool
    #: Where no sheet does, the one with the highest score is read.
    score: int


def likeness_to_data(sheet: calamine.CalamineSheet, sheet_names: Collection[str]) -> Likeness:
    # The text of a date or a truth value is all that is needed of it.
    values = sheet.to_python(nrows=HEAD_ROWS) if sheet.height else []
    rows = [[str(cell).strip() for cell in row[:_COLUMNS]] for row in values]
    numbers = {cell for cell in set(chain.from_iterable(rows)) if cell_kind(cell) == "number"}
    is_number = [[cell in numbers for cell in row] for row in rows]
    score = len(rows) + sum(map(_row_score, rows, is_number))

    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)]
    number_columns = sum(
        sum(flags) >= max(_FEWEST_NUMBERS, len(cells) / 2)
        for flags, cells in zip(zip(*is_number, strict=True), columns, strict=True)
    )
    if number_columns <= _NUMBER_COLUMNS_OF_FRONT_MATTER and _is_called_front_matter(sheet.name, rows):
        return Likeness(is_data=False, score=min(score, _FRONT_MATTER_SCORE))
    other_sheets = set(sheet_names) - {sheet.name}
    if number_columns <= _NUMBER_COLUMNS_OF_CONTENTS and any(_lists(cells, other_sheets) for cells in columns):
        return Likeness(is_data=False, score=min(score, _FRONT_MATTER_SCORE))
    is_long = sheet.height > HEAD_ROWS
    has_categories = sum(map(_is_category, columns)) >= _FEWEST_CATEGORY_COLUMNS
    is_data = score >= _CONVINCING_SCORE and (number_columns > 0 or is_long or has_categories)
    return Likeness(is_data=is_data, score=score)


def _row_score(cells: list[str], is_number: list[bool]) -> int:
    score = _NUMBER_SCORE * min(sum(is_number), _MOST_SCORED_NUMBERS)
    filled = sum(map(bool, cells))
    return score + filled if filled >= _FEWEST_SCORED_CELLS else score


def _is_called_front_matter(name: str, rows: list[list[str]]) -> bool:
    """By its name, or by a title. The first of several cells would be a column's name, such as "Index"."""
    first_cells = next((filled for row in rows if (filled := [cell for cell in row if cell])), [])
    titles = first_cells if len(first_cells) == 1 else []
    return any(text.strip().lower() in _FRONT_MATTER for text in [name, *titles])


def _lists(cells: Sequence[str], sheets: set[str]) -> bool:
    """Whether a column names most of these sheets, once each. Its first cell is its own name."""
    counts = Counter(cells[1:])
    return sum(counts[sheet] == 1 for sheet in sheets) > len(sheets) / 2


def _is_category(cells: Sequence[str]) -> bool:
    return 1 < len(set(cells[1:])) <= len(cells) / 2
