"""Bytes to text: chardetng names the encoding, and webencodings decodes it."""

import io
from itertools import islice

import chardetng_py
import numpy as np
import pyarrow as pa
import webencodings

from core.base.errors import UserError
from core.base.files import Bytes
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import reading

#: The encodings to choose from, and what users call them.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16",
    "gb18030": "GBK, GB18030 (简体中文)",
    "big5": "Big5 (繁體中文)",
    "shift_jis": "Shift-JIS (日本語)",
    "euc-kr": "EUC-KR (한국어)",
    "windows-1252": "Windows-1252 (Western)",
    "windows-1250": "Windows-1250 (Central European)",
    "windows-1251": "Windows-1251 (Кириллица)",
    "windows-1253": "Windows-1253 (Ελληνικά)",
    "windows-1254": "Windows-1254 (Türkçe)",
    "windows-1255": "Windows-1255 (Hebrew)",
    "windows-1256": "Windows-1256 (Arabic)",
    "windows-874": "Windows-874 (Thai)",
    "macintosh": "Mac Roman",
}
#: Bytes decoded at a time. No other thread runs meanwhile, so all of a large file would freeze the window.
CHUNK = 2**22
#: chardetng takes 0.1 s for a megabyte, so it is given only this many blocks of this size, of those that are not ASCII.
_SAMPLE_BLOCKS = 8
_BLOCK_BYTES = 2**13


def as_utf8(data: Bytes, encoding: str | None) -> Task[tuple[Bytes, str]]:
    """The text in UTF-8, perhaps after a byte order mark, and the name of the encoding that it was in."""
    if encoding in (None, "utf-8") and _is_utf8(data):
        return data, "utf-8"
    encoding = standard_name(encoding) if encoding else detect_encoding(data[:])
    decoder = webencodings.IncrementalDecoder(encoding, errors="strict")
    parts = []
    for start in range(0, len(data), CHUNK):
        end = min(start + CHUNK, len(data))
        try:
            parts.append(decoder.decode(data[start:end], final=end == len(data)).encode())
        except UnicodeDecodeError as error:
            raise _unreadable(data[: end - len(error.object) + error.start], encoding) from None
        yield reading(start / len(data))
    # A byte order mark overrules the encoding that the decoder was given.
    return b"".join(parts), decoder.encoding.name


def detect_encoding(data: bytes) -> str:
    file = io.BytesIO(data)
    blocks = iter(lambda: file.read(_BLOCK_BYTES) + file.readline(), b"")
    telling_blocks = (block for block in blocks if not block.isascii())
    sample = b"".join(islice(telling_blocks, _SAMPLE_BLOCKS))
    return standard_name(chardetng_py.detect(sample, allow_utf8=True))


def standard_name(encoding: str) -> str:
    known = webencodings.lookup(encoding)
    if known is None:
        names = ", ".join(ENCODINGS)
        raise UserError(Text("“{name}” is not a known encoding: choose one of {names}.", name=encoding, names=names))
    return str(known.name)


def line_at(data: Bytes, offset: int) -> int:
    """The line, from 1, that holds a byte of UTF-8."""
    before = data[:offset]
    return 1 + (before.count(b"\n") or before.count(b"\r"))


def _is_utf8(data: Bytes) -> bool:
    """Arrow checks the file as one long cell, without copying it."""
    offsets = pa.py_buffer(np.array([0, len(data)], np.int64))
    try:
        pa.LargeStringArray.from_buffers(1, offsets, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _unreadable(readable_part: bytes, encoding: str) -> UserError:
    text, used = webencodings.decode(readable_part, encoding)
    utf8 = text.encode()
    return UserError(
        Text(
            "Line {line:,} has a character that cannot be read as {encoding}: save the file as UTF-8 "
            "(in Excel: Save As, “CSV UTF-8”), or choose its encoding in the import options.",
            line=line_at(utf8, len(utf8)),
            encoding=used.name,
        )
    )
