"""A number for each cell that looks random and depends on the cell alone. Arrow has no such function."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.table.cells import bytes_of
from core.table.table import Column

Hashes = NDArray[np.uint64]

_WORD = 8
#: By how many of a word's bytes belong to the cell.
_MASKS = np.array([256**length - 1 for length in range(_WORD + 1)], np.uint64)
#: Odd, with well-mixed bits: 2**64 over the golden ratio.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
#: So many rows are hashed at a time, which keeps their arrays in the processor's cache.
_BLOCK = 16_384


def hashes_of(column: Column) -> Hashes:
    hashes = np.empty(len(column.cells), np.uint64)
    start = 0
    for chunk in column.cells.chunks:
        for offset in range(0, len(chunk), _BLOCK):
            cells = chunk.slice(offset, _BLOCK)
            rows = slice(start, start + len(cells))
            words = _words_of(cells) if column.values is None else column.values[rows].astype(float).view(np.uint64)
            # An empty cell and a 0, which may stand for all guests, would be in every sample. This puts them last.
            hashes[rows] = _mixed(_mixed(words)) - np.uint64(1)
            start = rows.stop
    return hashes


def _mixed(words: Hashes) -> Hashes:
    return (words ^ (words >> _HALF)) * _MULTIPLIER


def _words_of(cells: pa.Array) -> Hashes:
    """Of each cell's first, middle and last eight bytes: all of most IDs, and enough of an address or a UUID."""
    text, starts = bytes_of(cells)
    lengths = np.diff(starts, append=len(text))
    padded = np.concatenate([text, np.zeros(_WORD, np.uint8)])
    # The word that starts at each byte.
    words = np.ndarray(len(text) + 1, "<u8", buffer=padded, strides=(1,))
    first = words[starts] & _MASKS[np.minimum(lengths, _WORD)]
    if lengths.max() <= _WORD:
        return first
    spare = np.maximum(lengths - _WORD, 0)
    whole = _mixed(_mixed(first) + words[starts + spare // 2]) + words[starts + spare]
    return np.where(spare > 0, whole, first)
