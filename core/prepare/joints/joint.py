"""What every way of preparing several amounts together has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from core.base.arrays import Mask, Matrix
from core.base.text import Text
from core.prepare.features import Amount


@dataclass(frozen=True, kw_only=True)
class Joint(ABC):
    """Makes the columns of the matrix for several amounts, from all their values in a row.

    Each of them keeps its `Amount`, unscaled, which reads its cells and has its median and its weight. A joint's fields
    are plain data, and are saved as they are. Its twin in SQL is listed in `export/sql/joints.py`.
    """

    #: The source columns.
    names: tuple[str, ...]

    #: Whether one blank leaves nothing known of the others.
    is_blank_as_a_whole: ClassVar[bool] = False

    @property
    def widths(self) -> tuple[int, ...]:
        """How many columns of the matrix go by each of the names."""
        return (1,) * len(self.names)

    @abstractmethod
    def prepared(self, values: Matrix, amounts: Sequence[Amount]) -> Matrix:
        """`values` are rows × names, with NaN for blanks. The result has none, and grows with the amounts' factors."""

    @abstractmethod
    def describe(self) -> Text:
        """In words that quote no row."""

    def blank(self, values: Matrix) -> Mask:
        """Rows × names: where the prepared values only stand in for what is not known."""
        is_blank = np.isnan(values)
        if self.is_blank_as_a_whole:
            is_blank[is_blank.any(axis=1)] = True
        return is_blank

    def original(self, prepared: Matrix, amounts: Sequence[Amount]) -> Matrix | None:
        """Undoes `prepared`, also for a mean of rows. None if that cannot be done."""
        return None

    def public(self) -> Self:
        """For a model-only file: the same preparation, without any figure that is one row's."""
        return self
