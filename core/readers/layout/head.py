"""The first rows of a text file or a sheet, and what they show about its columns."""

import re
from collections import Counter
from functools import cached_property

from core.base.errors import UserError
from core.base.text import Text
from core.readers.layout.stand_ins import is_label_like, says_no_result
from core.readers.values.cell_kinds import CellKind, kinds_of_rows

#: So many cells of each row are looked at.
_HEAD_COLUMNS = 100
#: Whole numbers in this range may be years that name columns.
_EARLIEST_YEAR = 1900
_LATEST_YEAR = 2100
#: Matches a cell that is empty but for separators, which is what saving a file with another separator leaves.
ONLY_SEPARATORS = r"^[,;|\s]*$"
_ONLY_SEPARATORS = re.compile(ONLY_SEPARATORS)


class Head:
    """A `row` is a position among the first rows."""

    def __init__(self, cells: list[list[str]]) -> None:
        self.cells = cells
        self.kinds = kinds_of_rows([_without_lone_separators(row[:_HEAD_COLUMNS]) for row in cells])
        #: How many cells of each row are not blank.
        self.filled = [sum(kind != "blank" for kind in kinds) for kinds in self.kinds]
        self.used_rows = [row for row, count in enumerate(self.filled) if count]
        if not self.used_rows:
            raise UserError(Text("The file is empty."))
        widths = sorted(self.filled[row] for row in self.used_rows if not self._is_comment(row)) or [1]
        #: The upper quartile of the filled cells, which neither titles nor a few blanks pull down.
        self.usual_width = widths[len(widths) * 3 // 4]
        #: The rows that are too full to be titles.
        self.wide_rows = [row for row in self.used_rows if self.filled[row] > self.usual_width / 2]
        # The first wide row is left out, since it is likely the header.
        self.value_columns = _value_columns([self.kinds[row] for row in self.wide_rows[1:] or self.wide_rows])
        #: The rows above the data whose numbers are years that name the columns.
        self.year_rows = self._year_rows()

    def text(self, row: int, column: int) -> str:
        """A cell without its outer spaces. A row that is too short has an empty one there."""
        cells = self.cells[row]
        return cells[column].strip() if column < len(cells) else ""

    def kind(self, row: int, column: int) -> CellKind:
        kinds = self.kinds[row]
        return kinds[column] if column < len(kinds) else "blank"

    def values(self, row: int) -> int:
        """In how many value columns the row has the number or date that belongs there."""
        return 0 if row in self.year_rows else len(self._columns_with_values(row))

    def words(self, row: int) -> dict[int, str]:
        """What else the row has in the value columns, which could be names, by column."""
        return {
            column: self.text(row, column)
            for column, kind in self.value_columns.items()
            if self.kind(row, column) not in ("blank", "missing")
            and (self.kind(row, column) != kind or row in self.year_rows)
        }

    def labels(self, row: int) -> dict[int, str]:
        """What the row has in the other columns, by column."""
        return {
            column: self.text(row, column)
            for column, kind in enumerate(self.kinds[row])
            if column not in self.value_columns and kind not in ("blank", "missing")
        }

    def below(self, row: int, column: int) -> list[str]:
        """A column's filled cells in the later rows, but for the rows that repeat this one, as a page's header does."""
        later_rows = (later for later in self.used_rows if later > row and self.cells[later] != self.cells[row])
        return [text for later in later_rows if (text := self.text(later, column))]

    def has_label_of_data(self, row: int) -> bool:
        """Whether one of the row's labels is like those of the rows that have values."""
        return any(
            is_label_like(label, [self.text(other, column) for other in self.rows_with_values])
            for column, label in self.labels(row).items()
        )

    def has_words_of_data(self, row: int) -> bool:
        """Whether a word that the row has in place of a value does the same further down, among the data."""
        words = set(self.words(row).values())
        first_data = min(self.rows_with_values, default=len(self.cells))
        later_rows = (later for later in self.used_rows if later > row and later >= first_data)
        return bool(words) and any(
            not words.isdisjoint(self.words(later).values()) and self.cells[later] != self.cells[row]
            for later in later_rows
        )

    def leaves_key_blank(self, row: int) -> bool:
        """Whether a row is blank under the first cell above it, where every later row has something, such as an ID."""
        column = min(self._filled_columns(row - 1), default=0)
        return not self.text(row, column) and all(self.text(later, column) for later in self.wide_rows if later > row)

    def is_data_without_values(self, row: int) -> bool:
        """Whether a row below the names shows that it is data, although it has no values."""
        has_stand_in = any(map(says_no_result, self.words(row).values()))
        return has_stand_in or self.has_label_of_data(row) or self.has_words_of_data(row)

    @cached_property
    def rows_with_values(self) -> list[int]:
        return [row for row in self.wide_rows if self.values(row)]

    def _is_comment(self, row: int) -> bool:
        return self.filled[row] == 1 and self.text(row, 0).startswith("# ")

    def _columns_with_values(self, row: int) -> list[int]:
        return [column for column, kind in self.value_columns.items() if self.kind(row, column) == kind]

    def _year_rows(self) -> list[int]:
        rows = []
        for row in self.used_rows:
            columns = self._columns_with_values(row)
            if self._names_by_year(row, columns):
                rows.append(row)
            elif columns and row in self.wide_rows:
                break
        return rows

    def _names_by_year(self, row: int, columns: list[int]) -> bool:
        """Whether a row has years over other figures, which either repeat or have a blank corner beside them."""
        texts = [self.text(row, column) for column in columns]
        if len(texts) < 2 or not all(map(is_year, texts)):
            return False
        figures = [text for column in columns for text in self.below(row, column)]
        if sum(map(is_year, figures)) >= len(figures) / 2:
            return False
        first_column = min(column for later in self.wide_rows for column in self._filled_columns(later))
        return len(set(texts)) < len(texts) or self.kind(row, first_column) == "blank"

    def _filled_columns(self, row: int) -> list[int]:
        return [column for column, kind in enumerate(self.kinds[row]) if kind != "blank"]


def is_year(text: str) -> bool:
    return len(text) == len(str(_LATEST_YEAR)) and text.isdecimal() and _EARLIEST_YEAR <= int(text) <= _LATEST_YEAR


def _without_lone_separators(cells: list[str]) -> list[str]:
    return [""] * len(cells) if _ONLY_SEPARATORS.match("".join(cells)) else cells


def _value_columns(rows: list[list[CellKind]]) -> dict[int, CellKind]:
    """The columns that mostly hold numbers or dates, and which of the two."""
    columns = {}
    for column in range(max(map(len, rows))):
        counts = Counter(kinds[column] for kinds in rows if column < len(kinds))
        kind: CellKind = "number" if counts["number"] >= counts["date"] else "date"
        if counts[kind] and counts[kind] >= counts["text"]:
            columns[column] = kind
    return columns
