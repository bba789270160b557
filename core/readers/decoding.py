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

CHUNK = 1 << 22


def as_utf8(data: Bytes, encoding: str | None) -> Task[tuple[Bytes, str]]:
    """The text in UTF-8, perhaps after a byte order mark, and the name of the encoding that it was in."""
    if encoding in (None, "utf-8") and _is_utf8(data):
        return data, "utf-8"
    encoding = encoding or chardetng_py.detect(_telling_lines(data), allow_utf8=True, tld=_region())
    if webencodings.lookup(encoding) is None:
        raise UserError(Text("“{name}” is not an encoding: try utf-8, gbk, big5 or windows-1252.", name=encoding))
    decoder, parts = webencodings.IncrementalDecoder(encoding, errors="strict"), []
    for start in range(0, len(data), CHUNK):
        try:
            parts.append(decoder.decode(data[start : start + CHUNK], final=start + CHUNK >= len(data)).encode())
        except UnicodeDecodeError as error:
            raise UserError(
                Text(
                    "Line {line:,} is not valid {encoding} text: choose the file's encoding in the import options.",
                    line=data[: start + error.start].count(b"\n") + 1,
                    encoding=error.encoding,
                )
            ) from None
        yield reading(start / len(data))
    return b"".join(parts), decoder.encoding.name


def _is_utf8(data: Bytes) -> bool:
    ends = pa.py_buffer(np.array([0, len(data)], np.int64))
    try:
        pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _telling_lines(data: Bytes) -> bytes:
    """The first lines from each of a few places where the file is not ASCII. Detection is too slow for all of it."""
    found = []
    for start in range(0, len(data), CHUNK):
        chunk = np.frombuffer(data, np.uint8, min(CHUNK, len(data) - start), start)
        if chunk.max() > 127:
            at = start + int((chunk > 127).argmax())
            end = data.find(b"\n", at + 30_000)
            found.append(data[data.rfind(b"\n", 0, at) + 1 : end + 1 or None])
            if len(found) == 3:
                break
    return b"".join(found)


def _region() -> bytes | None:
    """The user's country, as the top-level domain that the detector takes for a hint."""
    country = system_locale().partition("_")[2][:2].lower()
    return country.encode() if country.isascii() and country.isalpha() else None
