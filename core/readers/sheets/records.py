"""The records of the binary formats, XLS and XLSB, whose fields are read and changed for many records at once."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Indices


@dataclass(frozen=True, eq=False)
class Records:
    #: All the bytes, of which the records may be only a part.
    content: np.ndarray
    types: Indices
    #: Where each record's fields start, and how many bytes they take.
    starts: Indices
    sizes: Indices

    def of_type(self, *types: int) -> Indices:
        """The starts of the records of these types."""
        return self.starts[np.isin(self.types, types)]

    def numbers(self, positions: Indices, size: int) -> Indices:
        return numbers_at(self.content, positions, size)

    def put(self, positions: Indices, size: int, numbers: Indices | int) -> None:
        """Overwrite the numbers at these positions."""
        for byte in range(size):
            self.content[positions + byte] = (numbers >> 8 * byte) & 0xFF


def numbers_at(content: np.ndarray, positions: Indices, size: int) -> Indices:
    """The unsigned numbers of `size` bytes at these positions. Both formats put the lowest byte first."""
    numbers = np.zeros(len(positions), np.int64)
    for byte in range(size):
        numbers |= content[positions + byte].astype(np.int64) << 8 * byte
    return numbers
