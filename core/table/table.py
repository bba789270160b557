"""A table as it was read: every cell's text, and what each column turned out to hold.

Cells stay in Arrow arrays, which hold text at about its size in the file and convert it on all cores.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Labels, Mask, Vector
from core.base.notices import Notice
from core.base.text import Text

Kind = Literal["number", "category", "date", "text"]
KINDS: dict[str, Text] = {
    "number": Text("number"),
    "category": Text("category"),
    "date": Text("date"),
    "text": Text("text"),
}

#: Text that means "no value" among categories too. "NA" and "None" are real values there.
BLANKS = frozenset({"", "?", "n/a", "#n/a", "null", "nan", "#value!", "#ref!", "#div/0!", "#name?", "#num!"})


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means that the reader works it out."""

    sheet: str | None = None
    encoding: str | None = None
    #: One character. A space stands for any run of spaces.
    separator: str | None = None
    #: The line or sheet row that holds the column names, from 1. With 0 there is none.
    header_row: int | None = None
    decimal: str | None = None


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None
    #: The options that were in force, whether given or worked out. Those that do not apply are None.
    options: ReadOptions
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Categories:
    #: Each row's position in `levels`, or -1 for a blank.
    codes: Labels
    levels: tuple[str, ...]


def level_key(text: str) -> str:
    """What spellings of one category share: "North", "north " and "NORTH". Single letters keep their case."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return text.casefold() if len(text) > 1 else text


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    #: The source's text, untouched. An empty cell is "".
    cells: pa.ChunkedArray
    #: A number column's values, with NaN for those that are missing.
    values: Vector | None = None
    #: Whether the cells are digits that would not survive as numbers: leading zeros, or more than 15 of them.
    is_code: bool = False
    #: Which cells the file stored as a number, date or truth value. None for a text file.
    stored: Mask | None = None
    #: The decimal mark of the numbers that are written as text.
    decimal: str = "."

    @cached_property
    def missing(self) -> int:
        if self.values is not None:
            return int(np.isnan(self.values).sum())
        if self.kind == "category":
            return int((self.categories.codes < 0).sum())
        return int(pc.sum(pc.equal(pc.utf8_trim_whitespace(self.cells), "")).as_py() or 0)

    @cached_property
    def categories(self) -> Categories:
        """The column's different values, in an order that does not depend on that of the rows."""
        if self.values is not None:
            distinct = np.unique(self.values[~np.isnan(self.values)])
            codes = np.where(np.isnan(self.values), -1, np.searchsorted(distinct, self.values)).astype(np.int32)
            return Categories(codes, tuple(f"{value:z.15g}" for value in distinct))
        encoded = pc.dictionary_encode(self.cells).combine_chunks()
        indices, spellings = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
        keys = [level_key(spelling) for spelling in spellings]
        counts: Counter[str] = Counter()
        for spelling, count in zip(spellings, np.bincount(indices).tolist(), strict=True):
            counts[" ".join(spelling.split())] += count
        # Each level is shown in its commonest spelling, which is written last.
        shown = {level_key(text): text for text in sorted(counts, key=lambda text: (counts[text], text))}
        places = {key: place for place, key in enumerate(sorted(shown.keys() - BLANKS))}
        codes = np.array([places.get(key, -1) for key in keys], np.int32)[indices]
        return Categories(codes, tuple(shown[key] for key in places))


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    source: Source
    notices: tuple[Notice, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)

    @cached_property
    def named(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}
