"""R writes no name over its row names, so that each row has one cell more than the header."""

import re
from itertools import pairwise

from core.base import vocabulary
from core.base.errors import UserError
from core.base.names import name_key
from core.base.text import Text
from core.readers.text.records import Record

#: What the comma of 29,4 or 1,234.5 leaves on its two sides, when it is taken for a separator.
_WHOLE_PART = re.compile(r"[-+]?\d+")
_DECIMALS = re.compile(r"\d\d?")
_THOUSANDS = re.compile(r"\d{3}(?:\.\d+)?")


def has_row_names(names: list[str], rows: list[Record], *, separator: str, is_quoted: bool) -> bool:
    """Whether the first rows start with a cell that has no name. `is_quoted` says if the first has quotes around it."""
    full_rows = [row.cells for row in rows if len(row.cells) == len(names) + 1]
    # A closing separator gives one cell more too, but an empty one.
    if not names or len(full_rows) <= len(rows) / 2 or not any(cells[-1].strip() for cells in full_rows):
        return False
    row_names = [cells[0] for cells in full_rows]
    if not all(row_names) or sum(bool(cells[-1].strip()) for cells in full_rows) < min(2, len(full_rows)):
        return False
    if separator == "\t":
        return True
    # The other separators also occur within cells.
    if len(set(row_names)) < len(row_names):
        return False
    is_counter = row_names == [str(number + 1) for number in range(len(row_names))]
    if is_quoted or (is_counter and not _names_an_id(names[0])):
        return True
    columns = list(zip(*full_rows, strict=True))
    if _has_split_text(columns) or (separator == "," and _has_split_numbers(columns)):
        raise _ambiguous(rows[0].line)
    return True


def _names_an_id(name: str) -> bool:
    id_word = vocabulary.any_word_of(vocabulary.words("names.id") | vocabulary.words("names.maybe_id"))
    return bool(re.search(id_word, name_key(name).replace("_", " ")))


def _has_split_text(columns: list[tuple[str, ...]]) -> bool:
    """Whether one column starts with a space, and others do not, as the second half of "Smith, John" would."""
    spaced = [all(cell.startswith(" ") for cell in column) for column in columns[1:]]
    return any(spaced) and not all(spaced)


def _has_split_numbers(columns: list[tuple[str, ...]]) -> bool:
    # A file that has decimal points has no decimal commas.
    has_points = any(re.fullmatch(r"[-+]?\d*\.\d+", cell) for column in columns for cell in column)
    for left, right in pairwise(columns):
        if not all(map(_WHOLE_PART.fullmatch, left)):
            continue
        if not has_points and _could_be_decimals(right):
            return True
        if all(map(_THOUSANDS.fullmatch, right)) and all(len(cell.lstrip("-+")) <= 3 for cell in left):
            return True
    return False


def _could_be_decimals(cells: tuple[str, ...]) -> bool:
    """Decimals are either all of one length, or lose their closing zeros."""
    if not all(map(_DECIMALS.fullmatch, cells)):
        return False
    return len(set(map(len, cells))) == 1 or not any(cell.endswith("0") for cell in cells)


def _ambiguous(line: int) -> UserError:
    return UserError(
        Text(
            "From line {line:,} on, rows have one cell more than the header. If they start with row names, put a "
            "separator before the first column name. If not, put quotes around the cells that hold the separator.",
            line=line,
        )
    )
