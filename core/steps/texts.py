"""Text as steps compare it: as a spreadsheet does, without regard to case or to stray spaces."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Labels
from core.steps.plan import Field
from core.table.cells import FIRST_BYTE_PAST_ASCII, bytes_of

#: A run of these counts as one space: the tab, line breaks, and the plain, no-break and ideographic space.
SPACES = " \t\r\n\u00a0\u3000"

_RUN_OF_SPACES = f"[{SPACES}]+"
#: The bytes with which the spaces other than the plain one start, or two plain ones.
_SIGNS_OF_ODD_SPACES = (b"\t", b"\r", b"\n", b"\xc2\xa0", b"\xe3\x80\x80", b"  ")


@dataclass(frozen=True, eq=False)
class Encoded:
    """A column's different values in ascending order, and which of them each row has."""

    #: -1 for a blank.
    codes: Labels
    #: Doubles, or the keys of text.
    keys: pa.Array
    #: The values as they are shown. Of several spellings it has the first in the order of Unicode, as SQL's MIN does.
    shown: pa.Array
    #: How many of the values have several spellings.
    respelled: int = 0
    #: Whether each value is known to stand in just one kind of cell, which stray spaces would make two.
    is_uniform: bool = False

    def __len__(self) -> int:
        return len(self.keys)


def tidied(cells: pa.Array, field: Field) -> pa.Array:
    """With single spaces and no outer ones, and null for a blank."""
    content = bytes_of(cells)[0].tobytes() if len(cells) else b""
    # The pattern takes ten times as long as this look at the bytes. Its first byte alone is found quicker still.
    if any(sign[:1] in content and sign in content for sign in _SIGNS_OF_ODD_SPACES):
        cells = pc.replace_substring_regex(cells, _RUN_OF_SPACES, " ")
        cells = pc.ascii_trim(cells, " ")
    elif b" " in content:
        cells = pc.ascii_trim(cells, " ")
    is_blank = pc.is_in(_lowered(cells), pa.array(["", *field.blanks], pa.string()))
    return pc.if_else(is_blank, None, cells) if pc.any(is_blank).as_py() else cells


def keys_of(texts: pa.Array, field: Field) -> pa.Array:
    """`texts` are tidied."""
    return texts if field.keeps_case else _lowered(texts)


def all_tidied(cells: pa.ChunkedArray, field: Field) -> pa.ChunkedArray:
    return pa.chunked_array([tidied(chunk, field) for chunk in cells.chunks], pa.string())


def all_keys(cells: pa.ChunkedArray, field: Field) -> pa.ChunkedArray:
    return pa.chunked_array([keys_of(tidied(chunk, field), field) for chunk in cells.chunks], pa.string())


def key_of(text: str, field: Field) -> str | None:
    """None for a blank."""
    return keys_of(tidied(pa.array([text], pa.string()), field), field)[0].as_py()


def encode_texts(cells: pa.ChunkedArray, field: Field) -> Encoded:
    """Each spelling is tidied once, however many rows have it."""
    spelled = pc.dictionary_encode(cells, null_encoding="encode").combine_chunks()
    spellings = tidied(pc.fill_null(spelled.dictionary, ""), field)
    keys = keys_of(spellings, field)
    order = pc.sort_indices(
        pa.table([keys, spellings], ["key", "shown"]), [("key", "ascending"), ("shown", "ascending")]
    )
    # Nulls are sorted last.
    order = order.to_numpy()[: len(keys) - keys.null_count]
    sorted_keys = keys.take(order)
    sorted_spellings = spellings.take(order)
    is_new_key = _differ_from_the_last(sorted_keys)
    code_in_order = np.cumsum(is_new_key, dtype=np.int32) - 1
    is_respelling = _differ_from_the_last(sorted_spellings) & ~is_new_key

    code_of_spelling = np.full(len(keys), -1, np.int32)
    code_of_spelling[order] = code_in_order
    return Encoded(
        codes=code_of_spelling[spelled.indices.to_numpy()],
        keys=sorted_keys.filter(is_new_key),
        shown=sorted_spellings.filter(is_new_key),
        respelled=len(np.unique(code_in_order[is_respelling])),
        is_uniform=bool(is_new_key.all()),
    )


def encode_numbers(values: np.ndarray) -> Encoded:
    # Hashing is several times as fast as the sort of `np.unique`. Adding 0 turns -0 into 0.
    hashed = pc.dictionary_encode(pa.array(values + 0.0))
    distinct = hashed.dictionary.to_numpy()
    # NaN is sorted last.
    order = np.argsort(distinct)[: np.count_nonzero(~np.isnan(distinct))]
    code_of_value = np.full(len(distinct), -1, np.int32)
    code_of_value[order] = np.arange(len(order))
    keys = pa.array(distinct[order])
    return Encoded(codes=code_of_value[hashed.indices.to_numpy()], keys=keys, shown=keys)


def _lowered(texts: pa.Array) -> pa.Array:
    """Arrow lowers plain ASCII ten times as fast."""
    is_ascii = not len(texts) or bytes_of(texts)[0].max(initial=0) < FIRST_BYTE_PAST_ASCII
    return pc.ascii_lower(texts) if is_ascii else pc.utf8_lower(texts)


def _differ_from_the_last(texts: pa.Array) -> np.ndarray:
    differs = np.ones(len(texts), bool)
    differs[1:] = pc.not_equal(texts[1:], texts[:-1]).to_numpy(zero_copy_only=False)
    return differs
