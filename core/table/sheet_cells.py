"""What a workbook holds in a column's cells besides their text, so that an export can give the same cells back."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.base.arrays import Indices, Mask, Vector

#: A format's code, such as "0.0%", or the number of a built-in format. Those stay numbers, since how they look
#: depends on the computer: 14 is its short date, and 31 a Chinese, Japanese or Korean one.
NumberFormat = str | int
GENERAL = "General"


class Heading(NamedTuple):
    """A number or a date that stands as a column's name, as years and weeks do."""

    text: str
    value: float
    number_format: NumberFormat


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetCells:
    #: The number formats in use. None stands for one that is not known.
    formats: tuple[NumberFormat | None, ...]
    #: Each row's place in `formats`.
    format_of_row: Indices
    #: The days that the workbook counts for each date, time or duration, which its text only rounds. NaN for other
    #: cells, and None if there are no such cells.
    serials: Vector | None = None
    #: Whether dates count from 1904 rather than from 1900.
    from_1904: bool = False
    #: Which cells are error values, such as #N/A, rather than text that reads the same. None if none is.
    errors: Mask | None = None
    heading: Heading | None = None

    def take(self, rows: slice | Indices | Mask) -> "SheetCells":
        return replace(
            self,
            format_of_row=self.format_of_row[rows],
            serials=None if self.serials is None else self.serials[rows],
            errors=None if self.errors is None else self.errors[rows],
        )
