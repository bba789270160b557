"""What a format's reader hands on: columns of text, and whatever the file itself says about them."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask, Vector
from core.base.errors import UserError
from core.base.notices import Notice
from core.base.tasks import Progress
from core.base.text import Text
from core.table.table import Kind, ReadOptions

READING = Text("Reading")


@dataclass
class RawColumn:
    name: str
    cells: pa.ChunkedArray
    stored: Mask | None = None
    #: The kind that the file declares, and the values that go with "number".
    kind: Kind | None = None
    values: Vector | None = None


@dataclass
class RawTable:
    columns: list[RawColumn]
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    notices: list[Notice] = field(default_factory=list)
    #: Each row's line in the file or row in the sheet.
    lines: Indices | None = None

    def place(self, row: int) -> Text:
        """Where the user will find a row."""
        number = row + 1 if self.lines is None else int(self.lines[row])
        return Text("line {n:,}", n=number) if self.options.separator else Text("row {n:,}", n=number)


def reading(progress: float) -> Progress:
    return Progress(READING, progress)


def no_rows() -> UserError:
    return UserError(Text("The table has column names but no data rows."))


def damaged(what: Text) -> UserError:
    return UserError(Text("The {what} is damaged or incomplete: save or download it again.", what=what))


def from_arrow(name: str, values: pa.ChunkedArray) -> RawColumn:
    """A column of a format that stores typed values."""
    kind = values.type
    if pa.types.is_dictionary(kind):
        return from_arrow(name, values.cast(kind.value_type))
    try:
        if pa.types.is_timestamp(kind) and kind.tz:
            # Formatting in a time zone needs a database that Windows lacks.
            text = pc.binary_join_element_wise(values.cast(pa.timestamp(kind.unit)).cast(pa.string()), "Z", "")
        elif pa.types.is_duration(kind):
            raise pa.ArrowNotImplementedError
        else:
            text = values.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):
        text = pa.chunked_array([[None if x is None else str(x) for x in values.to_pylist()]], pa.string())
    if pa.types.is_floating(kind):
        text = pc.if_else(pc.is_nan(values), "", text)
    if pa.types.is_timestamp(kind) or pa.types.is_time(kind):
        text = pc.replace_substring_regex(text, r"\.0+(Z?)$", r"\1")
    column = RawColumn(name, pc.fill_null(text, ""), np.zeros(len(values), bool))
    if pa.types.is_temporal(kind):
        column.kind, column.stored = "date", ~np.zeros(len(values), bool)
    elif pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_decimal(kind):
        # A float32 0.1 is 0.1 to its owner, not 0.10000000149.
        exact = text if kind == pa.float32() else values
        numbers = pc.cast(pc.if_else(pc.equal(text, ""), None, exact), pa.float64(), safe=False).to_numpy()
        if pa.types.is_floating(kind) or not (np.abs(numbers) >= 1e15).any():
            column.stored = np.isfinite(numbers)
            column.kind, column.values = "number", np.where(column.stored, numbers, np.nan)
    return column
