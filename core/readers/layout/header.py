"""Finds where a table starts, in the first rows of a text file or a sheet.

The data shows which columns hold numbers or dates. The header is the row above it that has words there instead.
"""

from dataclasses import dataclass
from itertools import pairwise

from core.readers.layout.head import Head, is_year
from core.readers.layout.stacked_names import Spans, joined_names, rows_of_names
from core.readers.layout.stand_ins import says_no_result
from core.readers.layout.subheadings import first_row_after_descriptions, is_doubtful, is_label_row
from core.readers.values.cell_kinds import cell_kind

#: How many rows are looked at.
HEAD_ROWS = 80
#: The user's choice that the table has no column names.
NO_HEADER = -1

#: The names may stand this many rows below a line such as "Year:, 2024".
_LONGEST_PREAMBLE = 15
#: A first row of numbers is held against this many later rows.
_ROWS_TO_COMPARE = 5
#: Any two numbers are evenly spaced, so a series needs this many.
_SHORTEST_SERIES = 3


@dataclass(frozen=True)
class Layout:
    """Positions among the first rows. Any others between the header and the data hold units or descriptions."""

    #: The first row of names.
    header: int | None
    first_data: int
    #: Each column's name, which may be made of several rows. Empty if there is no header.
    names: tuple[str, ...] = ()
    #: The further rows that went into the names.
    more_names: tuple[int, ...] = ()
    #: Whether the first row of data might hold units instead.
    is_doubtful: bool = False


def find_layout(cells: list[list[str]], header: int | None = None, spans: Spans | None = None) -> Layout:
    """Where the names and the data start in a table's first rows.

    `header` is the user's choice, if there is one: that row alone has the names, and all below it is data.
    `spans` are a sheet's merged cells.
    """
    head = Head(cells)
    if header is not None and header <= NO_HEADER:
        return Layout(header=None, first_data=head.used_rows[0])
    if header is not None:
        return Layout(header=header, first_data=header + 1, names=tuple(cells[header]))

    header = _fullest_row_of_names(head)
    if header is None:
        return Layout(header=None, first_data=_first_row_without_header(head))
    if not head.words(header) and _recurs_as_data(head, header):
        return Layout(header=None, first_data=_first_row_of_block(head, header))
    return _layout_around(head, header, spans or {})


def _layout_around(head: Head, header: int, spans: Spans) -> Layout:
    rows = rows_of_names(head, header, spans)
    names = joined_names(head, rows, spans)
    more_names = list(rows[1:])
    first_data = first_row_after_descriptions(head, rows)
    if is_label_row(head, first_data, rows):
        labels = head.labels(first_data)
        labels = {column: text for column, text in labels.items() if text not in head.below(first_data, column)}
        names = [labels.get(column, name) for column, name in enumerate(names)]
        more_names.append(first_data)
        first_data += 1
    return Layout(
        header=rows.start,
        first_data=first_data,
        names=tuple(names),
        more_names=tuple(more_names),
        is_doubtful=is_doubtful(head, first_data),
    )


def _fullest_row_of_names(head: Head) -> int | None:
    if _is_numbered_by_pandas(head, head.used_rows[0]):
        return head.used_rows[0]
    if not head.value_columns:
        return _first_full_row(head)

    first_values = _first_row_of_values(head)
    above_data = [row for row in head.wide_rows if row < first_values and not head.values(row)]
    candidates = [row for row in above_data if not _is_plainly_data(head, row)]
    candidates = [row for row in candidates if head.words(row)] or candidates
    candidates = [row for row in candidates if not _is_absent_below_names(head, row, candidates)]
    if _holds_the_names(head, first_values, candidates):
        return first_values
    if candidates:
        return _best_header(head, candidates)
    # The row just above the data may name a few of the columns.
    above = _first_row_without_header(head) - 1
    return above if above in head.used_rows and head.words(above) and head.filled[above] > 1 else None


def _is_numbered_by_pandas(head: Head, row: int) -> bool:
    """Whether a row is 0, 1, 2 and so on, after a blank for the index or over a column that holds no numbers."""
    texts = [cell.strip() for cell in head.cells[row]]
    has_index = not texts[0]
    numbers = texts[1:] if has_index else texts
    if len(numbers) < 2 or numbers != [str(number) for number in range(len(numbers))]:
        return False
    if has_index:
        return all(head.text(later, 0) for later in head.used_rows[1:])
    return any(head.value_columns.get(column) != "number" for column in head.labels(row).keys() | head.value_columns)


def _is_plainly_data(head: Head, row: int) -> bool:
    """Whether a row's words cannot be names. One sign is not enough, since a column may be called "Absent"."""
    words = list(head.words(row).values())
    if not words or row in head.year_rows:
        return False
    signs = [
        len(words) > 1 and len(set(words)) == 1,
        all(map(says_no_result, words)),
        head.has_label_of_data(row) or head.values(row) > 0,
        head.has_words_of_data(row),
    ]
    return sum(signs) > 1


def _is_absent_below_names(head: Head, row: int, candidates: list[int]) -> bool:
    """Whether a row says only that it has no values, and a row above it is full enough to be the header."""
    words = head.words(row).values()
    if not words or not all(map(says_no_result, words)):
        return False
    return any(head.filled[above] >= head.filled[row] for above in candidates if above < row)


def _recurs_as_data(head: Head, row: int) -> bool:
    """Whether the supposed names are ordinary values, in most of the columns whose values repeat."""
    if head.usual_width == 1:
        return False
    recurrences = []
    for column in head.labels(row):
        below = head.below(row, column)
        # A column of one value may be a box that was ticked, which holds its own name.
        if 1 < len(set(below)) <= len(below) / 2:
            recurrences.append(below.count(head.text(row, column)))
    return sum(recurrences) > 1 and sum(map(bool, recurrences)) > len(recurrences) / 2


def _first_row_of_block(head: Head, row: int) -> int:
    """Where the data starts if this row is data: the rows just above it may only have more blanks."""
    while row - 1 in head.wide_rows:
        row -= 1
    return row


def _first_full_row(head: Head) -> int:
    """The header of a table of text alone. It may leave one column unnamed, but a lone cell is a title."""
    fewest_names = 1 if head.usual_width == 1 else max(2, head.usual_width - 1)
    return next(row for row in head.wide_rows if head.filled[row] >= fewest_names)


def _first_row_of_values(head: Head) -> int:
    """The first wide row with a number or date in its place, passing over a preamble. It may lie past the last row."""
    first = next((row for row in head.wide_rows if head.values(row)), head.wide_rows[-1] + 1)
    if any(head.filled[row] >= head.usual_width for row in head.wide_rows if row < first):
        return first
    # Lines such as "Year:, 2024" look like data, but names follow them.
    for row in head.wide_rows:
        if first < row <= first + _LONGEST_PREAMBLE and _is_header_below_preamble(head, row):
            return next((later for later in head.wide_rows if later > row and head.values(later)), row + 1)
    return first


def _is_header_below_preamble(head: Head, row: int) -> bool:
    """Whether a row is all names, and is set apart from the lines above it or is wider than they are."""
    if head.values(row) or len(head.words(row)) != len(head.value_columns) or _is_plainly_data(head, row):
        return False
    if not head.filled[row - 1]:
        return True
    return all(
        head.filled[earlier] < head.filled[row] or head.cells[earlier][0].strip().endswith(":")
        for earlier in head.used_rows
        if earlier < row
    )


def _holds_the_names(head: Head, row: int, candidates: list[int]) -> bool:
    """Whether the first row with values is itself the header, as in "Country, 2022, 2023"."""
    if row >= len(head.cells) or any(head.filled[above] >= head.filled[row] - 1 for above in candidates):
        return False
    if head.words(row):
        return not _is_plainly_data(head, row)
    following = [head.cells[later] for later in head.wide_rows if later > row][:_ROWS_TO_COMPARE]
    return _names_are_numbers(head.cells[row], following, list(head.value_columns))


def _first_row_without_header(head: Head) -> int:
    """A row too sparse to be wide is still data if it holds only values, and so is one whose words stand for values."""
    first_values = _first_row_of_values(head)
    data_rows = (
        row
        for row in head.used_rows
        if row >= first_values or (head.values(row) and not head.words(row)) or _is_plainly_data(head, row)
    )
    return next(data_rows, head.used_rows[0])


def _best_header(head: Head, candidates: list[int]) -> int:
    """Of the unbroken block of text just above the data, the first of the fullest rows."""
    last = candidates[-1]
    first = last
    while head.usual_width > 1 and first - 1 in candidates:
        first -= 1

    def fullness(row: int) -> int:
        # A header often leaves its corner blank, and should not lose to the row below for that.
        has_blank_corner = head.kinds[row][0] == "blank" and row < last
        return head.filled[row] + 1 if has_blank_corner else head.filled[row]

    # One word all across a later row is no better a header for being fuller.
    rows = [row for row in range(first, last + 1) if row == first or not _repeats_one_word(head, row)]
    return max(rows, key=fullness)


def _repeats_one_word(head: Head, row: int) -> bool:
    words = head.words(row).values()
    return len(words) > 1 and len(set(words)) == 1 and head.filled[row - 1] >= head.filled[row] - 1


def _names_are_numbers(cells: list[str], following: list[list[str]], columns: list[int]) -> bool:
    """Whether a first row of numbers is years, or an even series such as 0, 1, 2, that no later row resembles."""
    if not _is_series(cells, columns) or any(_is_series(later, columns) for later in following):
        return False
    # A row that is too short has an empty cell there.
    texts = [row[column].strip() if column < len(row) else "" for row in [cells, *following] for column in columns]
    all_are_digits = all(len(text) == 1 and text.isdigit() for text in texts)
    all_are_years = all(len(text) == 4 and text.startswith(("19", "20")) for text in texts)
    return not all_are_digits and not (all_are_years and following)


def _is_series(cells: list[str], columns: list[int]) -> bool:
    try:
        numbers = [int(cells[column]) for column in columns]
    except (ValueError, IndexError):
        return False
    rises = {later - earlier for earlier, later in pairwise(numbers)}
    if all(is_year(str(number)) for number in numbers):
        return all(rise > 0 for rise in rises) or all(rise < 0 for rise in rises)
    rises_evenly = len(numbers) >= _SHORTEST_SERIES and len(rises) == 1 and min(rises) > 0
    # Without a label in its corner, only pandas' own numbering counts: 1, 2, 3 may be a row counter and ratings.
    is_labelled = cell_kind(cells[0]) != "number"
    return rises_evenly and (is_labelled or numbers[:2] == [0, 1])
