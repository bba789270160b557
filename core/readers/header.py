"""Finds where a table starts, in the first rows of a text file or a sheet.

The data shows which columns hold numbers or dates. The header is the row above it that has words there instead.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from core.base.errors import UserError
from core.base.text import Text
from core.readers.cell_kinds import CellKind, cell_kind

#: How many rows are looked at, and how many of their cells.
HEAD_ROWS = 80
_HEAD_COLUMNS = 100
#: The user's choice that the table has no column names.
NO_HEADER = -1

#: The names may stand this many rows below a line such as "Year:, 2024".
_LONGEST_PREAMBLE = 15
#: A first row of numbers is held against this many later rows.
_ROWS_TO_COMPARE = 5
#: Whole numbers in this range may be years that name columns.
_EARLIEST_YEAR = 1900
_LATEST_YEAR = 2100
#: Any two numbers are evenly spaced, so a series needs this many.
_SHORTEST_SERIES = 3


@dataclass(frozen=True)
class Layout:
    """Positions among the first rows. Those between the header and the data hold units or descriptions."""

    #: The first row of names.
    header: int | None
    first_data: int
    #: Each column's name, which may be made of several rows. Empty if there is no header.
    names: tuple[str, ...] = ()


class _Head:
    """The first rows, and what their cells hold. A `row` is a position among them."""

    def __init__(self, cells: list[list[str]]) -> None:
        self.cells = cells
        self.kinds = [[cell_kind(cell) for cell in row[:_HEAD_COLUMNS]] for row in cells]
        #: How many cells of each row are not blank.
        self.filled = [sum(kind != "blank" for kind in kinds) for kinds in self.kinds]
        self.used_rows = [row for row, count in enumerate(self.filled) if count]
        if not self.used_rows:
            raise UserError(Text("The file is empty."))
        #: The upper quartile of the filled cells, which neither titles nor a few blanks pull down.
        self.usual_width = sorted(self.filled[row] for row in self.used_rows)[len(self.used_rows) * 3 // 4]
        #: The rows that are too full to be titles.
        self.wide_rows = [row for row in self.used_rows if self.filled[row] > self.usual_width / 2]
        # The first wide row is left out, since it is likely the header.
        self.value_columns = _value_columns([self.kinds[row] for row in self.wide_rows[1:] or self.wide_rows])

    def values(self, row: int) -> int:
        """In how many value columns the row has the number or date that belongs there."""
        kinds = self.kinds[row]
        return sum(kinds[column] == kind for column, kind in self.value_columns.items() if column < len(kinds))

    def words(self, row: int) -> int:
        """In how many value columns the row has something else, which could be a name."""
        kinds = self.kinds[row]
        return sum(
            kinds[column] not in (kind, "blank", "missing")
            for column, kind in self.value_columns.items()
            if column < len(kinds)
        )


def find_layout(cells: list[list[str]], header: int | None = None) -> Layout:
    """Where the names and the data start in a table's first rows. `header` is the user's choice, if there is one."""
    head = _Head(cells)
    if header is not None:
        return Layout(None, head.used_rows[0]) if header <= NO_HEADER else _named_by(head, header)
    if not head.value_columns:
        return _named_by(head, _first_full_row(head))

    first_values = _first_row_of_values(head)
    candidates = [row for row in head.wide_rows if row < first_values and not head.values(row)]
    candidates = [row for row in candidates if head.words(row)] or candidates
    if _holds_the_names(head, first_values, candidates):
        return _named_by(head, first_values)
    if not candidates:
        return _layout_without_wide_header(head, first_values)
    header = _best_header(head, candidates)
    return Layout(header, _first_row_after_units(head, header), names=tuple(cells[header]))


def _named_by(head: _Head, row: int) -> Layout:
    return Layout(header=row, first_data=row + 1, names=tuple(head.cells[row]))


def _value_columns(rows: list[list[CellKind]]) -> dict[int, CellKind]:
    """The columns that mostly hold numbers or dates, and which of the two."""
    columns = {}
    for column in range(max(map(len, rows))):
        counts = Counter(kinds[column] for kinds in rows if column < len(kinds))
        kind: CellKind = "number" if counts["number"] >= counts["date"] else "date"
        if counts[kind] and counts[kind] >= counts["text"]:
            columns[column] = kind
    return columns


def _first_full_row(head: _Head) -> int:
    """The header of a table of text alone. It may leave one column unnamed, but a lone cell is a title."""
    fewest_names = 1 if head.usual_width == 1 else max(2, head.usual_width - 1)
    return next(row for row in head.wide_rows if head.filled[row] >= fewest_names)


def _first_row_of_values(head: _Head) -> int:
    """The first wide row with a number or date in its place, passing over a preamble. It may lie past the last row."""
    first = next((row for row in head.wide_rows if head.values(row)), head.wide_rows[-1] + 1)
    if any(head.filled[row] >= head.usual_width for row in head.wide_rows if row < first):
        return first
    # Lines such as "Year:, 2024" look like data, but names follow them.
    for row in head.wide_rows:
        if first < row <= first + _LONGEST_PREAMBLE and _is_header_below_preamble(head, row):
            return next((later for later in head.wide_rows if later > row and head.values(later)), row + 1)
    return first


def _is_header_below_preamble(head: _Head, row: int) -> bool:
    """Whether a row is all names, and is set apart from the lines above it or is wider than they are."""
    if head.values(row) or head.words(row) != len(head.value_columns):
        return False
    if not head.filled[row - 1]:
        return True
    return all(
        head.filled[earlier] < head.filled[row] or head.cells[earlier][0].strip().endswith(":")
        for earlier in head.used_rows
        if earlier < row
    )


def _holds_the_names(head: _Head, row: int, candidates: list[int]) -> bool:
    """Whether the first row with values is itself the header, as in "Country, 2022, 2023"."""
    if row >= len(head.cells) or any(head.filled[above] >= head.filled[row] - 1 for above in candidates):
        return False
    if head.words(row):
        return True
    following = [head.cells[later] for later in head.wide_rows if later > row][:_ROWS_TO_COMPARE]
    return _names_are_numbers(head.cells[row], following, list(head.value_columns))


def _layout_without_wide_header(head: _Head, first_values: int) -> Layout:
    """The row just above the data may name a few of the columns. Otherwise there are no names."""
    above = first_values - 1
    if above in head.used_rows and head.words(above) and head.filled[above] > 1:
        return _named_by(head, above)
    # A row too sparse to be wide is still data, if it holds only values.
    data_rows = (row for row in head.used_rows if row >= first_values or (head.values(row) and not head.words(row)))
    return Layout(header=None, first_data=next(data_rows))


def _best_header(head: _Head, candidates: list[int]) -> int:
    """Of the unbroken block of text just above the data, the first of the fullest rows."""
    last = candidates[-1]
    first = last
    while head.usual_width > 1 and first - 1 in candidates:
        first -= 1

    def fullness(row: int) -> int:
        # A header often leaves its corner blank, and should not lose to the row below for that.
        has_blank_corner = head.kinds[row][0] == "blank" and row < last
        return head.filled[row] + 1 if has_blank_corner else head.filled[row]

    return max(range(first, last + 1), key=fullness)


def _first_row_after_units(head: _Head, header: int) -> int:
    row = header + 1
    while row in head.used_rows[:-1] and not head.values(row) and _gives_units(head, row):
        row += 1
    return row


def _gives_units(head: _Head, row: int) -> bool:
    """Whether a row under the names gives units or descriptions, rather than being data with a stray word."""
    cells = head.cells[row]
    kinds = head.kinds[row]
    filled = [column for column in head.value_columns if column < len(cells) and kinds[column] != "blank"]
    words = [cells[column].strip() for column in filled if kinds[column] == "text"]
    if len(words) > 1 or any(word[0] in "([（" for word in words):
        return True
    # One word, or dashes, will do if the row has no label of its own.
    label_kinds = [kind for column, kind in enumerate(kinds) if column not in head.value_columns]
    is_unlabelled = len(cells) > 1 and all(kind in ("blank", "missing") for kind in label_kinds)
    has_only_units = all(kinds[column] == "text" or set(cells[column].strip()) <= set("-–—") for column in filled)
    return is_unlabelled and bool(filled) and has_only_units


def _names_are_numbers(cells: list[str], following: list[list[str]], columns: list[int]) -> bool:
    """Whether a first row of numbers is years, or an even series such as 0, 1, 2, that no later row resembles."""
    if not _is_series(cells, columns) or any(_is_series(later, columns) for later in following):
        return False
    # A row that is too short has an empty cell there.
    texts = [row[column].strip() if column < len(row) else "" for row in [cells, *following] for column in columns]
    all_are_digits = all(len(text) == 1 and text.isdigit() for text in texts)
    all_are_years = all(len(text) == 4 and text.startswith(("19", "20")) for text in texts)
    return not all_are_digits and not all_are_years


def _is_series(cells: list[str], columns: list[int]) -> bool:
    try:
        numbers = [int(cells[column]) for column in columns]
    except (ValueError, IndexError):
        return False
    rises = {later - earlier for earlier, later in pairwise(numbers)}
    if all(_EARLIEST_YEAR <= number <= _LATEST_YEAR for number in numbers):
        return all(rise > 0 for rise in rises) or all(rise < 0 for rise in rises)
    rises_evenly = len(numbers) >= _SHORTEST_SERIES and len(rises) == 1 and min(rises) > 0
    # Without a label in its corner, only pandas' own numbering counts: 1, 2, 3 may be a row counter and ratings.
    is_labelled = cell_kind(cells[0]) != "number"
    return rises_evenly and (is_labelled or numbers[:2] == [0, 1])
