"""What a column's role is judged by: its names, its facts, and a sample of its rows."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Vector, spaced
from core.prepare.facts import ColumnFacts
from core.prepare.roles.names import Name
from core.table.table import Column, Table

#: The sample is of runs of rows from all through the table, so that it shows their order too.
_RUNS = 40
_ROWS_IN_A_RUN = 50


class Evidence:
    def __init__(self, column: Column, facts: ColumnFacts, place: int) -> None:
        self.column = column
        self.facts = facts
        #: Where the column stands in the table, from 0.
        self.place = place
        self.name = column.name
        self.rows = len(column.cells)
        self.present = self.rows - facts.missing
        self.distinct = facts.distinct or 0
        self.is_number = column.kind == "number"
        self.is_whole = self.is_number and facts.is_integer
        self.is_category = column.kind == "category"
        self.is_scale = self.is_number and column.meaning.measure == "ordinal"
        self.is_zero_or_one = self.is_whole and facts.low == 0 and facts.high == 1
        self.own_name = Name.of(column.name)
        label = column.meaning.wording.label
        #: The name and the label, either of which may say what the column is.
        self.names = (self.own_name, Name.of(label)) if label else (self.own_name,)
        #: Those that are not questions or sentences.
        self.short_names = tuple(name for name in self.names if name.is_short)

    def is_named(self, kind: str) -> bool:
        return any(name.is_one_of(kind) for name in self.names)

    def mentions(self, kind: str) -> bool:
        return any(name.mentions(kind) for name in self.names)

    @property
    def rows_per_value(self) -> float:
        return self.present / max(self.distinct, 1)

    @cached_property
    def sample(self) -> Vector:
        """The numbers of the sampled rows, or else a number for each different text. A blank is NaN."""
        starts = _starts_of_runs(self.rows)
        if self.column.values is not None:
            return np.concatenate([self.column.values[start : start + _ROWS_IN_A_RUN] for start in starts])
        # Slices, since `take` first joins all of a column's chunks.
        chunks = [chunk for start in starts for chunk in self.column.cells.slice(start, _ROWS_IN_A_RUN).chunks]
        cells = pa.concat_arrays(chunks)
        codes = pc.dictionary_encode(cells).indices.to_numpy()
        return np.where(pc.binary_length(cells).to_numpy() == 0, np.nan, codes)

    @cached_property
    def sampled_values(self) -> Vector:
        """The sample without its blanks. Where it has nothing else, the column's own first values stand in."""
        values = self.sample[~np.isnan(self.sample)]
        if len(values) or self.column.values is None:
            return values
        return self.column.values[~np.isnan(self.column.values)][: len(self.sample)]


def evidence_of(table: Table, facts: Mapping[str, ColumnFacts]) -> list[Evidence]:
    return [Evidence(column, facts[column.name], place) for place, column in enumerate(table.columns)]


def neighbours(column: Evidence, columns: Sequence[Evidence], reach: int = 1) -> list[Evidence]:
    """The columns up to `reach` places to either side. `columns` are all of the table's."""
    nearby = columns[max(0, column.place - reach) : column.place + reach + 1]
    return [other for other in nearby if other is not column]


class Pairing:
    """How the values of two columns go together, in the sampled rows that have both."""

    def __init__(self, first: Evidence, second: Evidence) -> None:
        has_both = ~np.isnan(first.sample + second.sample)
        self.rows = int(has_both.sum())
        self.firsts = len(set(first.sample[has_both].tolist()))
        self.seconds = len(set(second.sample[has_both].tolist()))
        self.pairs = len(set(zip(first.sample[has_both].tolist(), second.sample[has_both].tolist(), strict=True)))

    @property
    def is_one_to_one(self) -> bool:
        return self.pairs == self.firsts == self.seconds > 1

    @property
    def second_follows(self) -> bool:
        """Whether the second column varies, and each value of the first always comes with the same one of it."""
        return self.seconds > 1 and self.pairs == self.firsts < self.rows

    @property
    def never_repeats(self) -> bool:
        return self.pairs == self.rows > 0


def _starts_of_runs(rows: int) -> Indices:
    runs = max(1, -(-rows // _ROWS_IN_A_RUN))
    return spaced(runs, _RUNS) * _ROWS_IN_A_RUN
