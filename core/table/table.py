"""A table as it was read: every cell's text, and what each column turned out to hold.

Cells stay in Arrow arrays, which hold text at about its size in the file and convert it on all cores.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base import vocabulary
from core.base.arrays import Indices, Labels, Mask, Vector
from core.base.formatting import one_line
from core.base.notices import Notice
from core.base.remembering import remembered
from core.base.text import Text
from core.table.cells import rows_holding
from core.table.meaning import Kind, Meaning
from core.table.number_style import PLAIN, DecimalBasis, NumberStyle
from core.table.sheet_cells import SheetCells
from core.table.writings import Writing, Writings

KINDS: dict[str, Text] = {
    "number": Text("number"),
    "category": Text("category"),
    "date": Text("date"),
    "text": Text("text"),
}

#: Text that means "no value" among categories too. "NA" and "None" are real values there.
BLANKS = vocabulary.words("cells.blank") | {""}

#: Whether the day or the month comes first.
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means that the reader works it out."""

    sheet: str | None = None
    encoding: str | None = None
    #: One character, or "fixed" for columns of fixed width. A space stands for any run of spaces and tabs.
    separator: str | None = None
    #: The line or sheet row that holds the column names, from 1. With 0 there is none.
    header_row: int | None = None
    decimal: str | None = None
    #: For the columns of dates whose cells do not show it.
    date_order: DateOrder | None = None


def shared_options(options: Sequence[ReadOptions]) -> ReadOptions:
    """Those on which all of these agree."""
    values = {option.name: {getattr(each, option.name) for each in options} for option in fields(ReadOptions)}
    return ReadOptions(**{name: found.pop() for name, found in values.items() if len(found) == 1})


@dataclass(frozen=True)
class Source:
    """Where a table came from, and how it was read."""

    name: str
    #: None for pasted cells and for the samples. For a stack, that of its first part.
    path: Path | None
    #: The options that were in force, whether given or worked out. Those that do not apply are None.
    options: ReadOptions
    #: All the sheets of a workbook, the matrices of a MAT file, or the tables of a file that has several.
    sheets: tuple[str, ...] = ()
    #: Each column's name as the file has it, or None for a column that was dropped as empty. Empty if not known.
    header: tuple[str | None, ...] = ()
    #: The files or sheets that were stacked, in their order. Empty for a table that is no stack.
    parts: tuple["Part", ...] = ()
    #: The options that the user gave, with which to read the file again.
    given: ReadOptions = field(default=ReadOptions(), compare=False)
    #: The other sheets that seem to have the same columns, where the user chose none and a glance can tell.
    alike_sheets: tuple[str, ...] = field(default=(), compare=False)
    #: Whether a column's dates, as far as a glance can tell, do not show which number is the day.
    has_open_dates: bool = field(default=False, compare=False)

    @property
    def each_read(self) -> list["Source"]:
        """That of each part, or else just this."""
        return [part.source for part in self.parts] or [self]

    @property
    def has_date_order(self) -> bool:
        """Whether the reading has settled one, which then goes before a model's."""
        return any(source.options.date_order for source in self.each_read)

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that was read."""
        return tuple(dict.fromkeys(source.path for source in self.each_read if source.path))


@dataclass(frozen=True)
class Part:
    """One of the files or sheets of a stack."""

    #: What its rows have in the column that says where they came from.
    name: str
    source: Source
    #: How many rows of the stack are its own: none if it is empty, or repeats another part.
    rows: int


@dataclass(frozen=True, eq=False)
class Categories:
    """A column's different values, which are its levels, and which of them each row has."""

    #: Each row's position in `levels`, or -1 for a blank.
    codes: Labels
    levels: tuple[str, ...]

    def counts(self, rows: slice | Indices = slice(None)) -> Indices:
        """How many of these rows have each level."""
        # Blanks have the code -1, and so come first.
        return np.bincount(self.codes[rows] + 1, minlength=len(self.levels) + 1)[1:]


def number_as_level(value: float) -> str:
    # The "z" writes -0 as 0.
    return f"{value:z.15g}"


def level_key(text: str) -> str:
    """What spellings of one category share: "North", "north " and "NORTH". Single letters keep their case."""
    text = one_line(unicodedata.normalize("NFKC", text))
    return text.casefold() if len(text) > 1 else text


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    #: The source's text, untouched. An empty cell is "".
    cells: pa.ChunkedArray
    #: The values of numbers, with NaN for the blanks. A category has them too where the file stores it as codes.
    values: Vector | None = None
    #: Whether the cells only look like amounts: leading zeros, more than 15 digits, phone numbers or lot codes.
    is_code: bool = False
    #: Which cells the file stored as a number, date or truth value. None for a text file.
    stored: Mask | None = None
    #: The decimal mark of the numbers that are written as text.
    decimal: str = "."
    decimal_basis: DecimalBasis = "assumed"
    number_style: NumberStyle = PLAIN
    #: Whether 01/02/2024 is in February, should the cells not show it. A model knows from its own table.
    day_first: bool | None = None
    #: Whether the workbook hides the column.
    hidden: bool = False
    #: The cells' number formats and more, if the file gives any, as a workbook does.
    sheet_cells: SheetCells | None = None
    meaning: Meaning = field(default_factory=Meaning)
    #: Only where stacked files differ in how they write the column. It then overrules the fields of its own names.
    writings: Writings | None = None

    def take(self, rows: slice | Indices) -> "Column":
        """These rows, in this order. A slice copies nothing."""
        return replace(
            self,
            cells=self.cells[rows] if isinstance(rows, slice) else self.cells.take(rows),
            values=None if self.values is None else self.values[rows],
            stored=None if self.stored is None else self.stored[rows],
            sheet_cells=None if self.sheet_cells is None else self.sheet_cells.take(rows),
            writings=None if self.writings is None else self.writings.take(rows),
        )

    def by_writing(self) -> Iterator[tuple[Writing, Indices, "Column"]]:
        """For a column that has `writings`: each way, its rows, and those rows as a column that has only that."""
        assert self.writings
        for place, way in enumerate(self.writings.ways):
            rows = np.flatnonzero(self.writings.way_of_row == place)
            if len(rows):
                is_one_run = rows[-1] - rows[0] + 1 == len(rows)
                yield way, rows, self.take(slice(rows[0], rows[-1] + 1) if is_one_run else rows).written_as(way)

    def written_as(self, way: Writing) -> "Column":
        return replace(
            self,
            decimal=way.decimal,
            number_style=way.number_style,
            day_first=self.day_first if way.day_first is None else way.day_first,
            stored=self.stored if way.has_types else None,
            writings=None,
        )

    @remembered
    def missing(self) -> int:
        """How many rows have no value."""
        if self.values is not None:
            return int(np.isnan(self.values).sum())
        if self.kind == "category":
            return int((self.categories.codes < 0).sum())
        return len(rows_holding(self.cells, [""]))

    @remembered
    def categories(self) -> Categories:
        """The column's different values, in an order that does not depend on that of the rows."""
        if self.values is not None:
            return _categories_of_numbers(self.values)
        return _categories_of_text(self.cells)


def _categories_of_numbers(values: Vector) -> Categories:
    is_missing = np.isnan(values)
    distinct = np.unique(values[~is_missing])
    codes = np.where(is_missing, -1, np.searchsorted(distinct, values)).astype(np.int32)
    return Categories(codes, tuple(map(number_as_level, distinct)))


def _categories_of_text(cells: pa.ChunkedArray) -> Categories:
    encoded = pc.dictionary_encode(cells).combine_chunks()
    spellings = encoded.dictionary.to_pylist()
    spelling_of_row = encoded.indices.to_numpy()
    commonest = _commonest_spellings(spellings, np.bincount(spelling_of_row).tolist())
    # Python's own sort would hold the interpreter's lock, and so freeze the window, for as long as it takes.
    keys = pa.array([key for key in commonest if key not in BLANKS], pa.string())
    code_of_key = {key: code for code, key in enumerate(keys.sort().to_pylist())}
    code_of_spelling = np.array([code_of_key.get(level_key(spelling), -1) for spelling in spellings], np.int32)
    return Categories(code_of_spelling[spelling_of_row], tuple(commonest[key] for key in code_of_key))


def _commonest_spellings(spellings: list[str], counts: list[int]) -> dict[str, str]:
    """For each `level_key`, the spelling in which its level is shown."""
    totals: Counter[str] = Counter()
    for spelling, count in zip(spellings, counts, strict=True):
        totals[one_line(spelling)] += count
    commonest: dict[str, str] = {}
    for spelling, total in totals.items():
        key = level_key(spelling)
        rival = commonest.setdefault(key, spelling)
        if (total, spelling) > (totals[rival], rival):
            commonest[key] = spelling
    return commonest


@dataclass(frozen=True, eq=False)
class Table:
    """At least one column, all of one length, and no two of one name."""

    columns: tuple[Column, ...]
    source: Source
    #: What reading skipped, or had to guess.
    notices: tuple[Notice, ...] = ()
    #: The rows that the workbook hides or filters out, as ascending places among the table's rows.
    hidden_rows: tuple[int, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)

    @cached_property
    def named(self) -> dict[str, Column]:
        """The columns by name, in their order."""
        return {column.name: column for column in self.columns}

    def reads_as(self, other: "Table") -> bool:
        """Whether both were read with the same options, and have the same cells under the same names."""
        return self.source == other.source and self.has_cells_of(other)

    def has_cells_of(self, other: "Table") -> bool:
        """The same ones under the same names, wherever they were read from."""
        if list(self.named) != list(other.named):
            return False
        return all(column.cells.equals(other.named[column.name].cells) for column in self.columns)

    def take(self, rows: Indices) -> "Table":
        """These rows, in this order. The notices stay behind, since they point to the rows of the whole table."""
        hidden_rows = np.flatnonzero(np.isin(rows, self.hidden_rows))
        columns = tuple(column.take(rows) for column in self.columns)
        return Table(columns, self.source, hidden_rows=tuple(hidden_rows.tolist()))
