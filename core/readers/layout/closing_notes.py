"""Finds the notes below a table, such as "Source: census" and "* provisional".

Notes start at a row that shows itself to be one. A row that merely lacks its values is data.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.base import vocabulary
from core.base.arrays import Indices, Mask, spaced
from core.readers.layout.figures import is_figure
from core.readers.layout.stand_ins import is_label_like, says_no_result
from core.readers.raw import RawTable
from core.readers.values.cell_kinds import cell_kind
from core.table.cells import take

#: Notes are looked for in this many of the last rows, and are held against this many rows of the data.
_TAIL_ROWS = 30
_SAMPLE_ROWS = 200
#: From this many words on, a cell may be a sentence. From this many on, it is too long for a name.
_FEWEST_WORDS = 3
_MANY_WORDS = 9
#: The signs that a legend explains, such as ":" and "p", are no longer than this.
_LONGEST_SIGN = 2

_NOTE_WORD = vocabulary.any_of(vocabulary.words("rows.note"))
#: "Source" and "Source census", but neither "Sourced" nor a title such as "Source Code".
_STARTS_WITH_NOTE_WORD = re.compile(rf"(?i:{_NOTE_WORD})(?:$|\d|\s*[^\w\s'-]|\s+\d|\s+[a-z][^A-Z]*$)")
_STARTS_WITH_NOTE_PHRASE = re.compile(vocabulary.any_word_of(vocabulary.words("rows.note_phrase")), re.IGNORECASE)
#: A footnote's mark or number, a comment, a rule, the fence of pasted code, or a count such as "(20 rows)".
_STARTS_WITH_MARK = re.compile(r"[*†‡§©※¹²³①-⑳]|#+(?!\w)|//|[-=_~.<`]{2}|[-–•] |[(\[（]?\w[)\]）]|\d[./] |\(\d+ \w")


@dataclass(frozen=True, eq=False)
class Notes:
    rows: Indices
    #: The rows at the end that were kept, but might be notes.
    doubtful_rows: Indices


@dataclass(frozen=True)
class _LastRow:
    """A row at the end that has no numbers and few cells."""

    filled: list[str]
    #: Of the first of them: whether its column holds numbers, and what the data has there.
    is_in_number_column: bool
    cells_above: list[str]
    follows_gap: bool
    has_words_for_numbers: bool
    is_below_numbers: bool

    @property
    def is_labelled_like_data(self) -> bool:
        return is_label_like(self.filled[0], self.cells_above)

    @property
    def has_label_and_words(self) -> bool:
        """Whether it has a label and words in place of its values, and is not a legend's entry for a sign."""
        label = self.filled[0]
        is_sign = label.isascii() and len(label) <= _LONGEST_SIGN and not label.istitle()
        return self.has_words_for_numbers and not self.is_in_number_column and not is_sign

    @property
    def says_no_result(self) -> bool:
        """Whether it has a word such as "absent" in place of its values."""
        if self.is_in_number_column:
            return says_no_result(self.filled[0])
        return self.has_label_and_words and any(map(says_no_result, self.filled[1:]))


def find_closing_notes(raw: RawTable, keep: Mask, number_columns: list[int]) -> Notes:
    """The notes among the rows to `keep`."""
    last_rows = _last_rows(raw, keep, number_columns)
    notes: list[int] = []
    doubtful = []
    for row, last_row in last_rows.items():
        if last_row.is_labelled_like_data:
            continue
        if notes or _starts_notes(last_row) or _is_continued(last_row, last_rows.get(row + 1)):
            notes.append(row)
        elif (last_row.follows_gap or len(last_row.filled[0].split()) > 1) and not last_row.says_no_result:
            doubtful.append(row)
    return Notes(rows=np.array(notes, np.int64), doubtful_rows=np.array(doubtful, np.int64))


def _last_rows(raw: RawTable, keep: Mask, number_columns: list[int]) -> dict[int, _LastRow]:
    """The rows below the last one that is plainly data, in order."""
    kept_rows = np.flatnonzero(keep)
    tail = {}
    # The first row is never a note.
    for row in kept_rows[1:][-_TAIL_ROWS:][::-1].tolist():
        cells = raw.row(row)
        follows_gap = not keep[row - 1]
        is_set_apart = _is_captioned(cells) or _is_split_prose(cells, number_columns)
        is_split_time = follows_gap and len(_filled(cells)) > 1 and _is_timestamp(_filled(cells))
        if not is_set_apart and not is_split_time and _is_data(cells, number_columns, follows_gap):
            break
        tail[row] = cells
    data_rows = kept_rows[: len(kept_rows) - len(tail)]
    sample = data_rows[spaced(len(data_rows), _SAMPLE_ROWS)]

    last_rows = {}
    for row, cells in sorted(tail.items()):
        if filled := _filled(cells):
            column = cells.index(filled[0])
            last_rows[row] = _LastRow(
                filled=filled,
                is_in_number_column=column in number_columns,
                cells_above=take(raw.columns[column].cells, sample).to_pylist(),
                follows_gap=not keep[row - 1],
                has_words_for_numbers=any(cells[place] for place in number_columns),
                is_below_numbers=bool(number_columns),
            )
    return last_rows


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _is_captioned(cells: list[str]) -> bool:
    """Whether a row is only a caption and its value, such as "Rows:" and "3", in a wider table."""
    filled = _filled(cells)
    return len(cells) > 2 and len(filled) == 2 and filled[0].endswith((":", "："))


def _is_split_prose(cells: list[str], number_columns: list[int]) -> bool:
    """Whether a row may be a note that was cut at its commas, as "Source: our logs, 2024" is."""
    if not number_columns or cells[-1]:
        return False
    if _has_numbers(cells, number_columns):
        return _has_colon(cells[0]) and bool(_STARTS_WITH_NOTE_WORD.match(cells[0]))
    return _has_colon(cells[0]) or _is_sentence(cells[0])


def _has_numbers(cells: list[str], number_columns: list[int]) -> bool:
    return any(is_figure(cells[column]) for column in number_columns)


def _is_data(cells: list[str], number_columns: list[int], follows_gap: bool) -> bool:
    if _has_numbers(cells, number_columns):
        return True
    if len(cells) == 1:
        # In a single column, only a gap sets a note apart.
        return not follows_gap
    return len(_filled(cells)) > len(cells) / 2


def _starts_notes(row: _LastRow) -> bool:
    openings = (_STARTS_WITH_NOTE_WORD, _STARTS_WITH_NOTE_PHRASE, _STARTS_WITH_MARK)
    if any(_stands_out(row, opening.match) for opening in openings):
        return True
    if _dates_the_report(row):
        return True
    if row.says_no_result or cell_kind(row.filled[0]) != "text":
        return False
    if row.is_in_number_column or (row.follows_gap and not row.has_label_and_words):
        return True
    # Below text alone, a sentence may be all that somebody answered.
    return _stands_out(row, _has_colon) or (row.is_below_numbers and _stands_out(row, _is_sentence))


def _dates_the_report(row: _LastRow) -> bool:
    """Whether a row only says when the file was made. Under other dates, it may be a day that has no values yet."""
    is_lone_date = len(row.filled) == 1 and cell_kind(row.filled[0]) == "date"
    if row.follows_gap:
        is_dated = is_lone_date or _is_timestamp(row.filled)
    else:
        is_dated = is_lone_date and row.is_below_numbers and _is_timestamp(row.filled)
    return is_dated and not any(cell_kind(cell) == "date" for cell in row.cells_above)


def _is_timestamp(cells: list[str]) -> bool:
    """Whether the cells are a date with its time, which may have been cut at its commas or before the time."""
    parts = [cell.strip() for cell in cells]
    return _has_colon(parts[-1]) and any(cell_kind(joint.join(parts)) == "date" for joint in (", ", " "))


def _stands_out(row: _LastRow, has_sign: Callable[[str], object]) -> bool:
    """A sign proves nothing in a column whose data has it too, as titles of films have colons."""
    return bool(has_sign(row.filled[0])) and not any(map(has_sign, row.cells_above))


def _is_continued(row: _LastRow, following: _LastRow | None) -> bool:
    """Whether a row starts a sentence that goes on in the next."""
    if following is None or len(row.filled) > 1 or row.says_no_result:
        return False
    text = following.filled[0]
    return row.filled[0][0].isupper() and text[0].islower() and _is_sentence(text) and _starts_notes(following)


def _has_colon(text: str) -> bool:
    return ":" in text or "：" in text


def _is_sentence(text: str) -> bool:
    """Whether a text reads as prose. A name has capitals, as "Bosnia and Herzegovina" does."""
    words = text.split()
    if "。" in text or len(words) >= _MANY_WORDS:
        return True
    return len(words) >= _FEWEST_WORDS and sum(word.islower() for word in words) > len(words) / 2
