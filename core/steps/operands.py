"""The columns that a step works on. None is copied, read or written as text until that is needed."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from core.base.arrays import Indices, Vector
from core.base.remembering import remembered
from core.steps.inputs import numbers_of
from core.steps.plan import Field
from core.steps.steps import Reading
from core.steps.texts import Encoded, encode_numbers, encode_texts
from core.table.cells import take
from core.table.percentages import holds_percentages
from core.table.table import Column


class Operand:
    field: Field

    @property
    def rows(self) -> int:
        raise NotImplementedError

    @remembered
    def numbers(self) -> Vector:
        """Of numbers or dates, with NaN for a blank."""
        raise NotImplementedError

    @property
    def cells(self) -> pa.ChunkedArray:
        """Of text, or of any of the source's columns. They have not been tidied."""
        raise NotImplementedError

    @property
    def unit(self) -> str:
        raise NotImplementedError

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def is_share(self) -> bool:
        raise NotImplementedError

    def take(self, rows: Indices) -> "Operand":
        raise NotImplementedError

    @remembered
    def encoded(self) -> Encoded:
        if self.field.type == "text":
            return encode_texts(self.cells, self.field)
        return encode_numbers(self.numbers)


@dataclass(frozen=True, eq=False, kw_only=True)
class SourceOperand(Operand):
    """Some lines of one of the source's columns."""

    field: Field
    column: Column
    reading: Reading
    #: The line of each row. With None it has them all.
    lines: Indices | None = None

    @property
    def rows(self) -> int:
        return len(self.column.cells if self.lines is None else self.lines)

    @remembered
    def numbers(self) -> Vector:
        # The entire column is read, since the lines that are left may not show which number is the day.
        numbers = numbers_of(self.column, self.field, self.reading)
        return numbers if self.lines is None else numbers[self.lines]

    @property
    def cells(self) -> pa.ChunkedArray:
        return self.column.cells if self.lines is None else cells_at(self.column.cells, self.lines)

    @property
    def unit(self) -> str:
        return "s" if self.column.number_style.form == "duration" else self.column.meaning.wording.unit

    @property
    def label(self) -> str:
        return self.column.meaning.wording.label

    @property
    def is_share(self) -> bool:
        return not self.reading.points and holds_percentages(self.column)

    def take(self, rows: Indices) -> "SourceOperand":
        return replace(self, lines=rows if self.lines is None else self.lines[rows])


@dataclass(frozen=True, eq=False, kw_only=True)
class MadeOperand(Operand):
    """What a formula gave."""

    field: Field
    #: Numbers and days with NaN for a blank, or text with "".
    content: Vector | pa.ChunkedArray
    own_unit: str = ""
    own_label: str = ""
    own_is_share: bool = False

    @property
    def rows(self) -> int:
        return len(self.content)

    @remembered
    def numbers(self) -> Vector:
        return self.content

    @property
    def cells(self) -> pa.ChunkedArray:
        return self.content

    @property
    def unit(self) -> str:
        return self.own_unit

    @property
    def label(self) -> str:
        return self.own_label

    @property
    def is_share(self) -> bool:
        return self.own_is_share

    def take(self, rows: Indices) -> "MadeOperand":
        is_text = self.field.type == "text"
        return replace(self, content=cells_at(self.content, rows) if is_text else self.content[rows])

    def named(self, name: str) -> "MadeOperand":
        return replace(self, field=replace(self.field, name=name))


def cells_at(cells: pa.ChunkedArray, rows: Indices) -> pa.ChunkedArray:
    """The cells of rows in any order, without a copy of the entire column."""
    if (rows[1:] >= rows[:-1]).all():
        return take(cells, rows)
    order = np.argsort(rows)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return take(cells, rows[order]).take(places)
