"""Quick ways through Arrow columns of text."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask

#: The spaces that stand around a word in a cell: those of ASCII, the no-break, the thin and the ideographic one.
_OUTER_SPACES = " \t\r\n\v\f\u00a0\u2009\u3000"
FIRST_BYTE_PAST_ASCII = 0x80


def take(cells: pa.ChunkedArray, rows: Indices) -> pa.ChunkedArray:
    """The cells of ascending rows, without the copy of the entire column that Arrow's own `take` makes."""
    chunk_starts = np.cumsum([0, *map(len, cells.chunks)])
    # The rows that lie in a chunk are those between two neighbouring cuts.
    cuts = np.searchsorted(rows, chunk_starts)
    parts = [
        chunk.take(rows[cuts[i] : cuts[i + 1]] - chunk_starts[i])
        for i, chunk in enumerate(cells.chunks)
        if cuts[i] < cuts[i + 1]
    ]
    return pa.chunked_array([pa.concat_arrays(parts)] if parts else [], pa.string())


def flags(values: pa.ChunkedArray) -> Mask:
    """An Arrow column of truth values as a numpy mask, with false for null."""
    return np.asarray(pc.fill_null(values, False).to_numpy(zero_copy_only=False), bool)


def matches(cells: pa.ChunkedArray, pattern: str) -> Mask:
    """Which cells hold a match of a regular expression, in the syntax of RE2."""
    return flags(pc.match_substring_regex(cells, pattern))


def is_blank(cells: pa.ChunkedArray) -> Mask:
    """Which cells are empty or hold only spaces."""
    return flags(pc.equal(pc.utf8_trim_whitespace(cells), ""))


def is_one_of(cells: pa.ChunkedArray, words: Collection[str]) -> Mask:
    """Which cells are one of these lower-case words, whatever their case and outer spaces."""
    return flags(pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(cells)), pa.array(list(words), pa.string())))


def bytes_of(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The cells' text laid end to end, and where each starts in it."""
    _, offset_buffer, text_buffer = cells.buffers()
    # A slice shares the buffers of the array that it was cut from.
    skipped_bytes = cells.offset * np.dtype(np.int32).itemsize
    offsets = np.frombuffer(offset_buffer, np.int32, count=len(cells) + 1, offset=skipped_bytes)
    text = np.frombuffer(text_buffer or b"", np.uint8)[offsets[0] : offsets[-1]]
    return text, offsets[:-1] - offsets[0]


def has_text(cells: pa.ChunkedArray) -> bool:
    """Whether any cell is not empty."""
    return any(len(bytes_of(chunk)[0]) for chunk in filter(len, cells.chunks))


def holds_any_of(cells: pa.ChunkedArray, characters: bytes) -> bool:
    """Whether any cell has one of these ASCII characters."""
    contents = (bytes_of(chunk)[0].tobytes() for chunk in filter(len, cells.chunks))
    return any(character in content for content in contents for character in characters)


def rows_holding(cells: pa.ChunkedArray, words: Collection[str]) -> Indices:
    """The rows for which `is_one_of` holds, for words that are rare in the column.

    A look at each cell's first and last byte rules out nearly all of them, in a tenth of the time that trimming takes.
    """
    candidates = _rows_with_ends_like(cells, words)
    return candidates[is_one_of(take(cells, candidates), words)]


def _rows_with_ends_like(cells: pa.ChunkedArray, words: Collection[str]) -> Indices:
    """The rows whose first byte could begin one of the words and whose last could end one, or else are of spaces."""
    can_start = _bytes_at(0, [*_OUTER_SPACES, *words])
    can_end = _bytes_at(-1, [*_OUTER_SPACES, *words])
    # Other spaces than these may follow a word, and all of them lie outside ASCII.
    can_end[FIRST_BYTE_PAST_ASCII:] = True

    rows = [np.empty(0, np.int64)]
    first_row = 0
    for chunk in filter(len, cells.chunks):
        text, starts = bytes_of(chunk)
        ends = np.append(starts[1:], np.int32(len(text)))
        is_candidate = starts == ends if "" in words else np.zeros(len(chunk), bool)
        if len(text):
            starting = np.flatnonzero(can_start.take(text.take(starts, mode="clip")))
            is_candidate[starting] |= can_end.take(text.take(ends[starting] - 1, mode="clip"))
        rows.append(first_row + np.flatnonzero(is_candidate))
        first_row += len(chunk)
    return np.concatenate(rows)


def _bytes_at(place: int, words: Collection[str]) -> Mask:
    """For each byte, whether one of the words has it at this place, in either case."""
    is_there = np.zeros(256, bool)
    for word in filter(None, words):
        is_there[word.encode()[place]] = True
        is_there[word.upper().encode()[place]] = True
    return is_there
