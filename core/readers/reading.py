"""Opens a file by what it holds, whatever its name says."""

import re
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from core.base.errors import UserError
from core.base.files import Bytes, read_file
from core.base.limits import check_memory
from core.base.names import unused_name
from core.base.tasks import Task, portion
from core.base.text import Text, tr
from core.readers import arff
from core.readers.decoding import as_utf8, line_at
from core.readers.delimited import read_delimited
from core.readers.kinds import type_table
from core.readers.raw import RawTable, no_rows
from core.table.table import ReadOptions, Source, Table

#: What the file dialogs and the installers offer to open. Reading never looks at a file's name.
EXTENSIONS = ("csv", "tsv", "txt", "dat", "xlsx", "xlsm", "xlsb", "xls", "ods", "arff", "parquet", "sav", "zsav", "mat")

#: How the files start that people open by mistake, and what to call them.
_NOT_TABLES = {
    rb"\x89PNG": Text("an image (PNG)"),
    rb"\xff\xd8\xff": Text("an image (JPEG)"),
    rb"GIF8[79]a": Text("an image (GIF)"),
    rb"%PDF-": Text("a PDF document"),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ": Text("a compressed archive"),
    rb"SQLite format": Text("a database"),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table|head|meta)": Text("a web page or XML"),
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': Text("JSON"),
}
#: A file's format shows within this many bytes.
_SIGNATURE_BYTES = 1_000
_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
#: Where a MAT file gives its byte order, as "IM" or "MI".
_MAT_BYTE_ORDER = slice(126, 128)
#: Old Windows programs end a file with this.
_CTRL_Z = b"\x1a"

#: Reading a text file takes about this many times its size in memory.
_MEMORY_PER_BYTE = 4
#: The share of the progress that has passed once the cells are read, and the share of that which is decoding.
_CELLS_READ = 0.7
_DECODED = 0.2

_AUTOMATIC = ReadOptions()


def read_table(path: Path, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    # Each stage lets go of its input, so that the file is never in memory more than twice.
    raw = yield from portion(_reader_for(read_file(path), options), 0.0, _CELLS_READ)
    return (yield from portion(_as_table(raw, path.name, path), _CELLS_READ, 1.0))


def read_pasted(text: str, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    if not text.strip():
        raise UserError(Text("The clipboard holds no table: copy the cells, with their column names, first."))
    raw = yield from read_delimited(text.encode(errors="replace"), options)
    return (yield from _as_table(raw, tr("Pasted table"), path=None))


def _reader_for(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """The task that reads a file of this format. The heavier libraries are loaded only for the files that need them."""
    if not len(data):
        raise UserError(Text("The file is empty."))
    head = data[:_SIGNATURE_BYTES]
    for signature, what in _NOT_TABLES.items():
        if re.match(signature, head):
            raise UserError(Text("The file is {what}, not a table: save the table as CSV or XLSX.", what=what))
    # These libraries take only `bytes`, which `data[:]` is.
    if head.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE)):
        from core.readers.workbook import read_workbook

        return read_workbook(data[:], options)
    if head.startswith(b"PAR1\x15"):
        from core.readers.parquet import read_parquet

        return read_parquet(data[:])
    if head.startswith((b"$FL2", b"$FL3")):
        from core.readers.spss import read_spss

        return read_spss(data[:])
    if head.startswith(b"MATLAB ") and head[_MAT_BYTE_ORDER] in (b"IM", b"MI"):
        from core.readers.matlab import read_matlab

        return read_matlab(data[:], options)
    return _read_text(data, options)


def _read_text(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    check_memory(_MEMORY_PER_BYTE * len(data))
    data, encoding = yield from portion(as_utf8(data, options.encoding), 0.0, _DECODED)
    zero_byte = data.find(b"\0", 0)
    if zero_byte >= 0:
        raise UserError(
            Text(
                "Line {line:,} holds a zero byte: the file is damaged, is not a table, or needs its encoding chosen.",
                line=line_at(data, zero_byte),
            )
        )
    if arff.START.match(data):
        reader = arff.read_arff(data[:])
    else:
        reader = read_delimited(data[:-1] if data[-1:] == _CTRL_Z else data, options)
    raw = yield from portion(reader, _DECODED, 1.0)
    raw.options = replace(raw.options, encoding=encoding)
    return raw


def _as_table(raw: RawTable, name: str, path: Path | None) -> Task[Table]:
    if not raw.rows:
        raise no_rows()
    header = raw.header or tuple(column.name for column in raw.columns)
    taken: set[str] = set()
    for number, column in enumerate(raw.columns, 1):
        column.name = unused_name(column.name.strip() or f"Column {number}", taken)
    table = yield from type_table(raw, Source(name, path, raw.options, header=header))
    pa.default_memory_pool().release_unused()
    return table
