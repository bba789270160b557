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
from core.readers.decoding import as_utf8
from core.readers.delimited import read_delimited
from core.readers.kinds import type_table
from core.readers.raw import RawTable, no_rows
from core.table.table import ReadOptions, Source, Table

EXTENSIONS = ("csv", "tsv", "txt", "dat", "xlsx", "xlsm", "xlsb", "xls", "ods", "arff", "parquet", "sav", "zsav", "mat")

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
_AUTOMATIC = ReadOptions()


def read_table(path: Path, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    # Each stage lets go of its input, so that the file is never in memory more than twice.
    raw = yield from portion(_read_format(read_file(path), options), 0.0, 0.7)
    return (yield from portion(_finish(raw, path.name, path), 0.7, 1.0))


def read_pasted(text: str, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    if not text.strip():
        raise UserError(Text("The clipboard holds no table: copy the cells, with their column names, first."))
    raw = yield from read_delimited(text.encode(errors="replace"), options)
    return (yield from _finish(raw, tr("Pasted table"), None))


def _read_format(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """The heavier libraries are loaded only for the files that need them."""
    if not len(data):
        raise UserError(Text("The file is empty."))
    head = data[:1000]
    for start, what in _NOT_TABLES.items():
        if re.match(start, head):
            raise UserError(Text("The file is {what}, not a table: save the table as CSV or XLSX.", what=what))
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from core.readers.workbook import read_workbook

        return (yield from read_workbook(data[:], options))
    if head.startswith(b"PAR1\x15"):
        from core.readers.parquet import read_parquet

        return (yield from read_parquet(data[:]))
    if head.startswith((b"$FL2", b"$FL3")):
        from core.readers.spss import read_spss

        return (yield from read_spss(data[:]))
    if head.startswith(b"MATLAB ") and head[126:128] in (b"IM", b"MI"):
        from core.readers.matlab import read_matlab

        return (yield from read_matlab(data[:], options))

    check_memory(4 * len(data))
    data, encoding = yield from portion(as_utf8(data, options.encoding), 0.0, 0.2)
    if (zero := data.find(b"\0", 0)) >= 0:
        problem = Text(
            "Line {line:,} holds a zero byte: the file is damaged, is not a table, or needs its encoding chosen."
        )
        raise UserError(problem.filled(line=data[:zero].count(b"\n") + 1))
    if arff.START.match(data):
        raw = yield from portion(arff.read_arff(data[:]), 0.2, 1.0)
    else:
        # Old Windows programs end a file with Ctrl+Z.
        raw = yield from portion(read_delimited(data[:-1] if data[-1:] == b"\x1a" else data, options), 0.2, 1.0)
    raw.options = replace(raw.options, encoding=encoding)
    return raw


def _finish(raw: RawTable, name: str, path: Path | None) -> Task[Table]:
    if not raw.columns or not len(raw.columns[0].cells):
        raise no_rows()
    taken: set[str] = set()
    for place, column in enumerate(raw.columns, 1):
        column.name = unused_name(column.name.strip() or f"Column {place}", taken)
    table = yield from type_table(raw, Source(name, path, raw.options))
    pa.default_memory_pool().release_unused()
    return table
