"""Column names that take several rows: "Sales" over "Online" and "Shop", or a survey's question over its items.

A heading of several columns is merged across them, is followed by the blanks that merging leaves, or is repeated.
"""

import re
from collections.abc import Mapping
from itertools import pairwise

from core.base import vocabulary
from core.base.formatting import one_line
from core.readers.layout.head import Head

#: The last column of each merged cell, by the row and the column in which it starts.
Spans = Mapping[tuple[int, int], int]

_ANSWER_HEADINGS = vocabulary.words("rows.answer_heading")
#: What pandas writes for a blank in a header that it has read.
_UNNAMED = re.compile(r"Unnamed: \d+_level_\d+")
#: A caption with its value, such as "Unit: euros", or one that waits for it.
_CAPTION = re.compile("[:：]")
#: No header has more rows.
_MOST_ROWS = 5
#: About as many characters as the list of columns shows of a name.
_LONGEST_LEADING_HEADING = 30


def rows_of_names(head: Head, fullest: int, spans: Spans) -> range:
    """The rows that make up the names, of which one is known."""
    rows = range(fullest, fullest + 1)
    while len(rows) < _MOST_ROWS and rows.stop in head.used_rows[:-1] and _continues_below(head, rows, spans):
        rows = range(rows.start, rows.stop + 1)
    while len(rows) < _MOST_ROWS and rows.start - 1 in head.used_rows and _continues_above(head, rows, spans):
        rows = range(rows.start - 1, rows.stop)
    return _with_headings_above_a_title(head, fullest, spans) if len(rows) == 1 else rows


def _with_headings_above_a_title(head: Head, row: int, spans: Spans) -> range:
    """A row of names that repeat, and the row beyond some lone cells whose groups tell them all apart, if any does."""
    alone = range(row, row + 1)
    names = [name.strip() for name in head.cells[row] if name.strip()]
    if len(set(names)) == len(names):
        return alone
    upper = next((above for above in range(row)[::-1][:_MOST_ROWS] if head.filled[above] > 1), None)
    if upper is None:
        return alone
    both = range(upper, row + 1, row - upper)
    headings = _headings(head, both, spans)[0]
    joined = joined_names(head, both, spans)
    has_groups = _group_count(headings) > 1 and not any(map(_CAPTION.search, headings))
    return both if has_groups and _different(joined) == len(joined) else alone


def joined_names(head: Head, rows: range, spans: Spans) -> list[str]:
    """Each column's headings from the top down, as one name. A single row is left just as it is."""
    if len(rows) == 1:
        return list(head.cells[rows.start])
    names = []
    for *upper, last in zip(*_headings(head, rows, spans), strict=True):
        parts = upper if any(upper) and _is_answer_heading(last) else [*upper, last]
        names.append(_as_name(list(dict.fromkeys(one_line(part) for part in parts if part))))
    return names


def _as_name(parts: list[str]) -> str:
    """Long names are cut short where they are shown, so an item goes before a long question that it shares."""
    heading = " ".join(parts[:-1])
    return f"{parts[-1]} – {heading}" if len(heading) > _LONGEST_LEADING_HEADING else " ".join(parts)


def _headings(head: Head, rows: range, spans: Spans) -> list[list[str]]:
    """The rows, equally long, with each heading in all the columns that it covers."""
    width = max(len(head.cells[row]) for row in rows)
    written = [[_heading(head, row, column) for column in range(width)] for row in rows]
    headings = [list(cells) for cells in written]
    for level, row in enumerate(rows[:-1]):
        has_heading_below = [any(cells) for cells in zip(*written[level + 1 :], strict=True)]
        has_merged_cells = any(first_row == row and last > first for (first_row, first), last in spans.items())
        for start in (column for column in range(width) if written[level][column] and has_heading_below[column]):
            last = spans.get((row, start), start) if has_merged_cells else len(head.cells[row]) - 1
            for column in range(start + 1, min(last + 1, width)):
                starts_other_group = any(above[column] != above[start] for above in headings[:level])
                if written[level][column] or starts_other_group or not has_heading_below[column]:
                    break
                headings[level][column] = written[level][start]
        if not has_merged_cells:
            for column in _added_columns(head, written[level], below=written[level + 1]):
                headings[level][column] = ""
    return headings


def _added_columns(head: Head, written: list[str], below: list[str]) -> range:
    """The last columns, if they hold text and follow a group of figures that is already named like the one before."""
    starts = [column for column, heading in enumerate(written) if heading]
    if len(starts) < 2:
        return range(0)
    previous, last = starts[-2:]
    size = last - previous
    group = range(last, last + size)
    added = range(group.stop, len(written))
    is_complete = size > 1 and below[previous:last] == below[group.start : group.stop]
    has_figures = all(column in head.value_columns for column in group)
    adds_text = not any(column in head.value_columns for column in added)
    return added if is_complete and has_figures and adds_text else range(0)


def _heading(head: Head, row: int, column: int) -> str:
    text = head.text(row, column)
    return "" if _UNNAMED.fullmatch(text) else text


def _is_answer_heading(text: str) -> bool:
    return text.lower() in _ANSWER_HEADINGS


def _continues_below(head: Head, rows: range, spans: Spans) -> bool:
    """Whether the next row tells apart the columns that share a heading. It might be data, so that takes evidence."""
    row = rows.stop
    if head.values(row) and not _counts_within_groups(head, row):
        return False
    if _is_survey_subheading(head, row):
        return True
    if head.is_data_without_values(row) or not (len(head.words(row)) > 1 or head.leaves_key_blank(row)):
        return False
    longer = range(rows.start, row + 1)
    if not _group_count(_headings(head, longer, spans)[-2]):
        return False
    return _different(joined_names(head, longer, spans)) > _different(joined_names(head, rows, spans))


def _continues_above(head: Head, rows: range, spans: Spans) -> bool:
    """Whether the row above heads groups of columns, rather than being a title."""
    row = rows.start - 1
    if _is_survey_subheading(head, rows.start):
        return True
    longer = range(row, rows.stop)
    headings = _headings(head, longer, spans)[0]
    groups = _group_count(headings)
    if not groups or len(set(headings) - {""}) < 2:
        return False
    names = joined_names(head, rows, spans)
    is_unnamed = [not name.strip() for name in names]
    is_captioned = any(_CAPTION.search(heading) for heading in headings)
    tells_apart = _different(joined_names(head, longer, spans)) > _different(names)
    if tells_apart and (groups > 1 or not is_captioned):
        return True
    # The names below are different as they are. A title would start over the first of them.
    has_blank_corner = not headings[is_unnamed.index(False)]
    return groups > 1 and has_blank_corner and not is_captioned


def _is_survey_subheading(head: Head, row: int) -> bool:
    """Whether a row has "Response" under a question, where that is not an answer, and is no respondent's."""
    cells = [head.text(row, column) for column in range(len(head.cells[row]))]
    marked = [column for column, text in enumerate(cells) if _is_answer_heading(text)]
    if not marked or any(not head.text(row - 1, column) for column in marked):
        return False
    if any(cells[column] in head.below(row, column) for column in marked):
        return False
    return len(marked) > 1 or head.leaves_key_blank(row)


def _counts_within_groups(head: Head, row: int) -> bool:
    """Whether a row has 1, 2, 3, 1, 2, 3 or the like, as months have under their years, and no label."""
    texts = [text for column in head.value_columns if (text := head.text(row, column))]
    cycle = list(dict.fromkeys(texts))
    repeats = len(texts) // len(cycle)
    return len(cycle) > 1 and repeats > 1 and texts == cycle * repeats and head.leaves_key_blank(row)


def _group_count(headings: list[str]) -> int:
    """How many different headings cover neighbouring columns."""
    return len({heading for heading, following in pairwise(headings) if heading and heading == following})


def _different(names: list[str]) -> int:
    return len({name.strip() for name in names} - {""})
