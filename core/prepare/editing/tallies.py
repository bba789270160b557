"""A column's different values and the rows of each, counted once, so that no edit needs a pass over the rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice

import numpy as np
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask, Vector
from core.base.formatting import one_line
from core.readers.values.amounts import amounts
from core.table.cells import is_one_of
from core.table.codes import are_coded, code_text, number_or_none
from core.table.meaning import MissingCode
from core.table.table import BLANKS, Column, level_key, number_as_level

#: Only a column's commonest spellings are sorted into levels. A million IDs would take seconds, and tell nothing.
MOST_SPELLINGS = 5_000


@dataclass(frozen=True, eq=False)
class Tally:
    #: One row for each different value or spelling, commonest first, without the blanks.
    column: Column
    #: How many of the source's rows each of those stands for.
    counts: Indices
    blanks: int

    @property
    def filled(self) -> int:
        return int(self.counts.sum())

    @cached_property
    def words(self) -> dict[str, tuple[str, int]]:
        """Each level's commonest spelling and its rows, by `level_key`. A column of numbers has none."""
        if self.column.values is not None:
            return {}
        spellings: dict[str, str] = {}
        rows: Counter[str] = Counter()
        for key, cell, count in zip(self._keys, self._commonest, self.counts, strict=False):
            spellings.setdefault(key, one_line(cell))
            rows[key] += int(count)
        return {key: (spellings[key], rows[key]) for key in rows}

    @property
    def unsorted(self) -> int:
        """How many spellings are too rare to be among the `words`."""
        return 0 if self.column.values is not None else max(0, len(self.counts) - MOST_SPELLINGS)

    @cached_property
    def numbers(self) -> Vector:
        """Each spelling as a number, or NaN. Not for dates."""
        return amounts(self.column)

    @cached_property
    def strays(self) -> set[str]:
        """The keys of those `words` that are not numbers. Not for dates."""
        return set(compress(self._keys, np.isnan(self.numbers))) if self.words else set()

    def are_coded(self, codes: Sequence[MissingCode]) -> Mask:
        """Which of the values are among the codes."""
        if self.column.values is not None:
            return are_coded(self.column.values, codes)
        is_coded = np.zeros(len(self.counts), bool)
        keys = {level_key(code_text(code)) for code in codes}
        if keys:
            is_coded[:MOST_SPELLINGS] = [key in keys for key in self._keys]
        if keys and self.unsorted:
            is_coded[MOST_SPELLINGS:] = is_one_of(self.column.cells[MOST_SPELLINGS:], keys)
        return is_coded

    @cached_property
    def _commonest(self) -> list[str]:
        return self.column.cells[:MOST_SPELLINGS].to_pylist()

    @cached_property
    def _keys(self) -> list[str]:
        return [level_key(cell) for cell in self._commonest]


def tally_of(column: Column) -> Tally:
    if column.values is None:
        spelling_of_row = pc.dictionary_encode(column.cells).combine_chunks().indices.to_numpy()
        _, rows, counts = np.unique(spelling_of_row, return_index=True, return_counts=True)
        is_filled = ~is_one_of(column.cells.take(rows), BLANKS)
    else:
        values, rows, counts = np.unique(column.values, return_index=True, return_counts=True)
        is_filled = ~np.isnan(values)
    commonest_first = np.argsort(-counts[is_filled], kind="stable")
    return Tally(
        column=column.take(rows[is_filled][commonest_first]),
        counts=counts[is_filled][commonest_first],
        blanks=int(counts[~is_filled].sum()),
    )


class Pool:
    """The tallies of several columns, and their levels together."""

    def __init__(self, tallies: Sequence[Tally]) -> None:
        self.tallies = tallies
        self.blanks = sum(tally.blanks for tally in tallies)
        self.filled = sum(tally.filled for tally in tallies)
        numeric = [tally for tally in tallies if tally.column.values is not None]
        values = np.concatenate([np.empty(0), *(tally.numbers for tally in numeric)])
        counts = np.concatenate([np.empty(0), *(tally.counts for tally in numeric)])
        #: The different values of the columns of numbers, from the lowest, and the rows of each.
        self.numbers, places = np.unique(values, return_inverse=True)
        self.number_counts = np.bincount(places, weights=counts).astype(np.int64)
        #: As `Tally.words`, the commonest first.
        self.words = _pooled_words(tallies)

    @cached_property
    def size(self) -> int:
        """How many different levels there are. Among very many, one may be counted twice."""
        twice = sum(self._rows_of_number(spelling) > 0 for spelling, _ in self.words.values())
        return len(self.numbers) + len(self.words) - twice + sum(tally.unsorted for tally in self.tallies)

    def rows_of(self, level: str) -> int:
        if not level:
            return self.blanks
        rows = self._rows_of_number(level)
        if level_key(level) in self.words:
            return rows + self.words[level_key(level)][1]
        rare = (tally.counts[tally.are_coded([level])].sum() for tally in self.tallies if tally.unsorted)
        return rows + int(sum(rare))

    def commonest(self, most: int) -> list[str]:
        """So many levels, the commonest first."""
        places = np.argsort(-self.number_counts, kind="stable")[:most]
        numbers = [(number_as_level(self.numbers[place]), self.number_counts[place]) for place in places]
        levels = sorted([*numbers, *islice(self.words.values(), most)], key=lambda entry: -entry[1])
        return list(dict.fromkeys(level for level, _ in levels))[:most]

    def _rows_of_number(self, level: str) -> int:
        number = number_or_none(level) if len(self.numbers) else None
        if number is None:
            return 0
        # A level has fewer digits than a float, so the value that it was written from may lie on either side.
        place = int(np.searchsorted(self.numbers, number))
        around = range(max(0, place - 1), min(place + 1, len(self.numbers)))
        return sum(int(self.number_counts[near]) for near in around if number_as_level(self.numbers[near]) == level)


def _pooled_words(tallies: Sequence[Tally]) -> dict[str, tuple[str, int]]:
    spellings: dict[str, str] = {}
    rows: Counter[str] = Counter()
    for tally in tallies:
        for key, (spelling, count) in tally.words.items():
            spellings.setdefault(key, spelling)
            rows[key] += count
    return {key: (spellings[key], count) for key, count in rows.most_common()}
