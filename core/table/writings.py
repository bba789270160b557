"""How each of a column's cells is written, where they come from files that differ in that."""

from dataclasses import dataclass, replace

from core.base.arrays import Indices
from core.table.number_style import NumberStyle


@dataclass(frozen=True, kw_only=True)
class Writing:
    """One file's way. The first three fields are those of a `Column`."""

    decimal: str
    number_style: NumberStyle
    day_first: bool | None
    #: Whether the file tells numbers from text, as a workbook does and a CSV file does not.
    has_types: bool
    #: Whether its dates are bare numbers of days, as a spreadsheet holds them.
    counts_days: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Writings:
    ways: tuple[Writing, ...]
    #: Each row's place in `ways`.
    way_of_row: Indices

    def take(self, rows: slice | Indices) -> "Writings":
        return replace(self, way_of_row=self.way_of_row[rows])
