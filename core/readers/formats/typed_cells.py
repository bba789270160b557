"""The text of an Arrow value of any type. No value is too odd to have one."""

import datetime
import json
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.readers.values.numbers import SIXTEEN_DIGITS
from core.table.cells import flags, holds_any_of, matches
from core.table.durations import duration_text

#: The decimal places of a second that each of Arrow's units holds.
_DECIMALS = {"s": 0, "ms": 3, "us": 6, "ns": 9}
_LONGEST_SECONDS = datetime.timedelta.max.days * 86_400
#: Bytes with one of these are not text, even if they are valid UTF-8.
_CONTROL_CHARACTER = r"[\x00-\x08\x0e-\x1f]"
_BINARY_TYPES = (pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary, pa.types.is_binary_view)


def as_cells(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values as cells, which are empty for a null or NaN."""
    return pc.fill_null(_format(values), "")


def _format(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Null stays null."""
    of_type = values.type
    if pa.types.is_dictionary(of_type):
        return _format(values.cast(of_type.value_type))
    if of_type == pa.uuid():
        return _texts([each and str(each) for each in values.to_pylist()])
    if isinstance(of_type, pa.BaseExtensionType):
        return _format(pa.chunked_array([chunk.storage for chunk in values.chunks], of_type.storage_type))
    if pa.types.is_nested(of_type):
        return _format_nested(values)
    if pa.types.is_duration(of_type):
        counts = values.cast(pa.int64()).to_pylist()
        return _texts([None if count is None else _duration(count, of_type.unit) for count in counts])
    if pa.types.is_temporal(of_type):
        return _format_moments(values)
    if pa.types.is_floating(of_type):
        return _format_floats(values)
    if any(is_binary(of_type) for is_binary in _BINARY_TYPES):
        return _format_bytes(values)
    return values.cast(pa.string())


def _texts(texts: list[str | None]) -> pa.ChunkedArray:
    return pa.chunked_array([texts], pa.string())


def _format_floats(values: pa.ChunkedArray) -> pa.ChunkedArray:
    text = pc.if_else(pc.is_nan(values), None, values.cast(pa.string()))
    if values.type != pa.float64() or not holds_any_of(text, b"+"):
        return text
    # Statistics packages keep IDs as floats, and Arrow would write 123456789012 as 1.23456789012e+11.
    is_whole = pc.and_(pc.equal(values, pc.floor(values)), pc.less(pc.abs(values), SIXTEEN_DIGITS))
    return pc.coalesce(pc.if_else(is_whole, values, None).cast(pa.int64(), safe=False).cast(pa.string()), text)


def _format_moments(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_timestamp(values.type) and values.type.tz:
        # Formatting in a time zone needs a database that Windows lacks.
        in_utc = _format_moments(values.cast(pa.timestamp(values.type.unit)))
        return pc.binary_join_element_wise(in_utc, "Z", "")
    text = values.cast(pa.string())
    # After the year 32767 Arrow writes "<value out of range>", but numpy can go on.
    if not pa.types.is_time(values.type) and holds_any_of(text, b"<"):
        is_far = flags(pc.starts_with(text, "<"))
        far_dates = pa.array(np.datetime_as_string(values.filter(is_far).to_numpy()).tolist())
        text = pc.replace_with_mask(text, pa.array(is_far), pc.replace_substring(far_dates, "T", " "))
    return pc.replace_substring_regex(text, r"\.0+$", "")  # 09:30:00.000 needs no fraction.


def _duration(count: int, unit: str) -> str:
    """Python's durations have no nanoseconds, so only the whole seconds go through one."""
    decimals = _DECIMALS[unit]
    seconds, rest = divmod(abs(count), 10**decimals)
    if seconds > _LONGEST_SECONDS:
        return f"{count} {unit}"
    sign = "-" if count < 0 else ""
    fraction = f".{rest:0{decimals}}".rstrip(".0")
    return sign + duration_text(datetime.timedelta(seconds=seconds)) + fraction


def _format_bytes(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """As text if they all are, as older writers store it, and otherwise in hexadecimal."""
    with suppress(pa.ArrowInvalid):
        text = values.cast(pa.string())
        if not matches(text, _CONTROL_CHARACTER).any():
            return text
    return _texts([None if each is None else f"0x{each.hex()}" for each in values.to_pylist()])


def _format_nested(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """As JSON."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    plain_values = (each for chunk in values.chunks for each in _plain_values(chunk))
    return _texts([None if each is None else encode(each) for each in plain_values])


def _plain_values(values: pa.Array) -> list[Any]:
    """Lists, dictionaries, numbers and text. Arrow's own `to_pylist` fails on a far date or a nanosecond."""
    of_type = values.type
    if pa.types.is_map(of_type):
        return _plain_values(values.cast(pa.list_(pa.struct([of_type.key_field, of_type.item_field]))))
    if pa.types.is_struct(of_type):
        names = [field.name for field in of_type]
        rows = zip(values.is_valid().to_pylist(), *map(_plain_values, values.flatten()), strict=True)
        return [dict(zip(names, fields, strict=True)) if is_valid else None for is_valid, *fields in rows]
    if pa.types.is_nested(of_type):
        items = iter(_plain_values(values.flatten()))
        lengths = pc.list_value_length(values).to_pylist()
        return [None if length is None else list(islice(items, length)) for length in lengths]
    if pa.types.is_integer(of_type) or pa.types.is_floating(of_type) or pa.types.is_boolean(of_type):
        return list(values.to_pylist())
    return list(_format(pa.chunked_array([values])).to_pylist())
