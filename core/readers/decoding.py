"""Bytes to text."""

import chardetng_py
import numpy as np
import pyarrow as pa
import webencodings

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.tasks import Task
from core.base.text import Text, system_locale
from core.readers.raw import reading

#: Bytes decoded between two reports of progress.
CHUNK = 2**22
#: The encoding is detected from about this many bytes, in each of this many places. All of a file would be too slow.
_SAMPLE_BYTES = 30_000
_SAMPLE_PLACES = 3
_LAST_ASCII = 127


def as_utf8(data: Bytes, encoding: str | None) -> Task[tuple[Bytes, str]]:
    """The text in UTF-8, perhaps after a byte order mark, and the name of the encoding that it was in."""
    if encoding in (None, "utf-8") and _is_utf8(data):
        return data, "utf-8"
    encoding = encoding or chardetng_py.detect(_non_ascii_sample(data), allow_utf8=True, tld=_country())
    if webencodings.lookup(encoding) is None:
        raise UserError(Text("“{name}” is not an encoding: try utf-8, gbk, big5 or windows-1252.", name=encoding))
    decoder = webencodings.IncrementalDecoder(encoding, errors="strict")
    parts = []
    for start in range(0, len(data), CHUNK):
        end = start + CHUNK
        try:
            parts.append(decoder.decode(data[start:end], final=end >= len(data)).encode())
        except UnicodeDecodeError as error:
            raise UserError(
                Text(
                    "Line {line:,} is not valid {encoding} text: choose the file's encoding in the import options.",
                    line=line_at(data, start + error.start),
                    encoding=error.encoding,
                )
            ) from None
        yield reading(start / len(data))
    # A byte order mark overrules the encoding that the decoder was given.
    return b"".join(parts), decoder.encoding.name


def line_at(data: Bytes, offset: int) -> int:
    """The line, from 1, that holds a byte."""
    return data[:offset].count(b"\n") + 1


def _is_utf8(data: Bytes) -> bool:
    """Arrow checks the file as one long cell, without copying it."""
    offsets = pa.py_buffer(np.array([0, len(data)], np.int64))
    try:
        pa.LargeStringArray.from_buffers(1, offsets, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _non_ascii_sample(data: Bytes) -> bytes:
    """Some complete lines from each of the first few chunks that are not ASCII."""
    samples = []
    for offset in range(0, len(data), CHUNK):
        chunk = np.frombuffer(data, np.uint8, count=min(CHUNK, len(data) - offset), offset=offset)
        if chunk.max() <= _LAST_ASCII:
            continue
        first_non_ascii = offset + int((chunk > _LAST_ASCII).argmax())
        start = data.rfind(b"\n", 0, first_non_ascii) + 1
        end = data.find(b"\n", first_non_ascii + _SAMPLE_BYTES) + 1 or len(data)
        samples.append(data[start:end])
        if len(samples) == _SAMPLE_PLACES:
            break
    return b"".join(samples)


def _country() -> bytes | None:
    """The user's country, as the top-level domain that the detector takes for a hint."""
    _, _, territory = system_locale().partition("_")
    country = territory[:2].lower()
    return country.encode() if country.isascii() and country.isalpha() else None
