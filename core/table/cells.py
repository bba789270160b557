"""Quick ways through Arrow columns of text."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask


def take(cells: pa.ChunkedArray, rows: Indices) -> pa.ChunkedArray:
    """The cells of ascending rows, without the copy of the whole column that Arrow's own `take` makes."""
    ends = np.cumsum([0, *map(len, cells.chunks)])
    cuts = np.searchsorted(rows, ends)
    parts = [
        chunk.take(rows[cuts[i] : cuts[i + 1]] - ends[i])
        for i, chunk in enumerate(cells.chunks)
        if cuts[i] < cuts[i + 1]
    ]
    return pa.chunked_array([pa.concat_arrays(parts)] if parts else [], pa.string())


def flags(values: pa.ChunkedArray) -> Mask:
    """An Arrow column of truth values as a numpy mask, with false for null."""
    return np.asarray(pc.fill_null(values, False).to_numpy(zero_copy_only=False), bool)


def matches(cells: pa.ChunkedArray, pattern: str) -> Mask:
    return flags(pc.match_substring_regex(cells, pattern))


def bytes_of(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The cells' text laid end to end, and where each starts in it."""
    offsets = np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, 4 * cells.offset)
    return np.frombuffer(cells.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]], offsets[:-1] - offsets[0]


def rows_holding(cells: pa.ChunkedArray, words: Collection[str]) -> Indices:
    """The rows whose cell is one of these lower-case words, whatever its case and outer spaces.

    A look at each cell's first byte rules out nearly all of them, in a tenth of the time that trimming takes.
    """
    possible = np.zeros(256, bool)
    for start in [*" \t\r\n\u00a0\u2009\u3000", *(word[0] for word in words if word)]:
        possible[[start.encode()[0], start.upper().encode()[0]]] = True
    found, done = [np.empty(0, np.int64)], 0
    for chunk in filter(len, cells.chunks):
        text, starts = bytes_of(chunk)
        suspect = np.diff(starts, append=len(text)) == 0 if "" in words else np.zeros(len(chunk), bool)
        if len(text):
            suspect |= possible.take(text.take(starts, mode="clip"))
        found.append(done + np.flatnonzero(suspect))
        done += len(chunk)
    rows = np.concatenate(found)
    return rows[flags(pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(take(cells, rows))), pa.array(list(words))))]
