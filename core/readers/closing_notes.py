"""Finds the notes below a table, such as "Source: census" and "* provisional"."""

import re

import numpy as np

from core.base import vocabulary
from core.base.arrays import Indices, Mask
from core.readers.cell_kinds import cell_kind
from core.readers.raw import RawTable

#: Notes are looked for in this many of the last rows.
_TAIL_ROWS = 30

_READS_AS_NOTE = re.compile(
    "|".join(
        [
            r"^\W",  # A footnote's mark.
            r"[:：。]",  # A caption, or a Chinese sentence.
            r"\S+ \S+ \S+",  # Three words.
            "^" + vocabulary.any_of(vocabulary.words("rows.note")),
        ]
    ),
    re.IGNORECASE,
)


def find_closing_notes(raw: RawTable, keep: Mask, number_columns: list[int]) -> Indices:
    """Of the rows to `keep`, the sparse ones at the end that read as notes. One that merely lacks its values stays."""
    # The first row is never a note.
    tail = np.flatnonzero(keep)[1:][-_TAIL_ROWS:]
    first_note = None
    for row in tail[::-1]:
        cells = raw.row(row)
        follows_gap = not keep[row - 1]
        if _is_captioned(cells):
            first_note = row
        elif _is_data(cells, number_columns, follows_gap):
            break
        elif _is_note(cells, number_columns, follows_gap):
            first_note = row
    if first_note is None:
        return tail[:0]
    # A lone word just above notes is their heading.
    while first_note - 1 in tail and _is_lone_word(raw.row(first_note - 1)):
        first_note -= 1
    return tail[tail >= first_note]


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _is_captioned(cells: list[str]) -> bool:
    """Whether a row is only a caption and its value, such as "Rows:" and "3", in a wider table."""
    filled = _filled(cells)
    return len(cells) > 2 and len(filled) == 2 and filled[0].endswith((":", "："))


def _is_data(cells: list[str], number_columns: list[int], follows_gap: bool) -> bool:
    if any(cell_kind(cells[column]) == "number" for column in number_columns):
        return True
    if len(cells) == 1:
        # In a single column, only a gap sets a note apart.
        return not follows_gap
    return len(_filled(cells)) > len(cells) / 2


def _is_note(cells: list[str], number_columns: list[int], follows_gap: bool) -> bool:
    """Whether a sparse row without numbers shows that it is a note."""
    if any(cell_kind(cells[column]) == "text" for column in number_columns):
        return True
    filled = _filled(cells)
    if not filled or cell_kind(filled[0]) != "text":
        return False
    return follows_gap or (len(filled) == 1 and bool(_READS_AS_NOTE.search(filled[0])))


def _is_lone_word(cells: list[str]) -> bool:
    filled = _filled(cells)
    return len(cells) > 2 and len(filled) == 1 and filled[0].isalpha()
