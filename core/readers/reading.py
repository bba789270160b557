"""Opens a file by what it holds, whatever its name says."""

import codecs
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from core.base.errors import UserError
from core.base.files import Bytes, read_file
from core.base.limits import check_memory
from core.base.names import unused_name
from core.base.tasks import Task, portion
from core.base.text import Text, tr
from core.readers.decoding import as_utf8, line_at
from core.readers.formats.orange import read_delimited_or_orange
from core.readers.formats.signatures import SIGNATURE_BYTES, Format, format_of, other_than_a_table
from core.readers.raw import RawTable, no_rows
from core.readers.text.delimited import read_delimited
from core.readers.values.date_orders import with_date_order
from core.readers.values.kinds import type_table
from core.table.table import ReadOptions, Source, Table

if TYPE_CHECKING:
    from core.readers.sheets.workbook import KeptWorkbook

#: The endings of tables, which the installers offer to open. Reading never looks at a file's name.
EXTENSIONS = (
    *("csv", "tsv", "txt", "dat", "tab", "arff", "jsonl", "ndjson"),
    *("xlsx", "xlsm", "xlsb", "xls", "ods"),
    *("parquet", "sav", "zsav", "dta", "sas7bdat", "xpt", "mat"),
)
#: Endings that the file dialogs show too. Most such files are no tables, so the installers leave them to others.
GENERAL_EXTENSIONS = ("json", "zip", "gz", "tgz", "bz2", "xz", "tar")

_PACKED_FORMATS = (Format.ZIP, Format.GZIP, Format.BZIP2, Format.XZ, Format.TAR)
#: Archives may lie inside one another, as a tar does in a gzip, to this depth. One can be made to hold itself.
_DEEPEST_ARCHIVE = 3
#: Old Windows programs end a file with this.
_CTRL_Z = b"\x1a"
#: The characters with which these formats, or their comments, start.
_FIRST_OF_ARFF = b"@%"
_FIRST_OF_JSON = b"[{/#`"

#: Reading a text file takes about this many times its size in memory.
_MEMORY_PER_BYTE = 4
#: The share of the progress that has passed once the cells are read, and the share of that which is decoding.
_CELLS_READ = 0.7
_DECODED = 0.2

_AUTOMATIC = ReadOptions()


def read_table(path: Path, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    # Each stage lets go of its input, so that the file is never in memory more than twice.
    raw = yield from portion(_reader_for(read_file(path), options), 0.0, _CELLS_READ)
    return (yield from portion(_as_table(raw, path.name, path, given=options), _CELLS_READ, 1.0))


class TableFile:
    """A file of which several sheets or tables are read. It is loaded, and a workbook is unpacked, only once."""

    def __init__(self, path: Path) -> None:
        # Only a file of several sheets needs this library.
        from core.readers.sheets.workbook import KeptWorkbook

        self._path = path
        self._data = read_file(path)
        self._kept = KeptWorkbook()

    @property
    def hidden_sheets(self) -> list[str]:
        """They are known once a sheet has been read."""
        return self._kept.hidden_sheets

    def read(self, options: ReadOptions) -> Task[Table]:
        raw = yield from portion(_reader_for(self._data, options, kept=self._kept), 0.0, _CELLS_READ)
        return (yield from portion(_as_table(raw, self._path.name, self._path, given=options), _CELLS_READ, 1.0))


def read_pasted(text: str, options: ReadOptions = _AUTOMATIC) -> Task[Table]:
    if not text.strip():
        raise UserError(Text("The clipboard holds no table: copy the cells, with their column names, first."))
    raw = yield from read_delimited(text.encode(errors="replace"), options)
    return (yield from _as_table(raw, tr("Pasted table"), path=None, given=options))


def _reader_for(
    data: Bytes, options: ReadOptions, depth: int = 0, *, kept: "KeptWorkbook | None" = None
) -> Task[RawTable]:
    """The task that reads a file of this format. The heavier libraries are loaded only for the files that need them."""
    if not len(data):
        raise UserError(Text("The file is empty."))
    head = data[:SIGNATURE_BYTES]
    if what := other_than_a_table(head):
        raise UserError(Text("The file is {what}, not a table: save the table as CSV or XLSX.", what=what))
    file_format = format_of(head)
    if file_format is Format.TEXT:
        return _read_text(data, options)
    if file_format in _PACKED_FORMATS and not (file_format is Format.ZIP and _is_document(data)):
        from core.readers.formats.packed import read_packed

        if depth == _DEEPEST_ARCHIVE:
            raise UserError(Text("The archive holds only further archives: unpack it, and open the table in it."))
        return read_packed(data, file_format, options, read=partial(_reader_for, depth=depth + 1))
    # The libraries take only `bytes`.
    data = data[:]
    if file_format in (Format.XLS, Format.ZIP):
        from core.readers.sheets.workbook import read_workbook

        return read_workbook(data, options, kept)
    if file_format is Format.PARQUET:
        from core.readers.formats.parquet import read_parquet

        return read_parquet(data)
    if file_format is Format.MATLAB:
        from core.readers.formats.matlab import read_matlab

        return read_matlab(data, options)
    if file_format is Format.XPORT:
        from core.readers.formats.xport import read_xport

        return read_xport(data, options)
    from core.readers.formats.statistical import read_statistical

    return read_statistical(data, file_format, options)


def _is_document(data: Bytes) -> bool:
    from core.readers.sheets.archive import is_document

    return is_document(data)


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
    raw = yield from portion(_text_reader_for(data, options), _DECODED, 1.0)
    raw.options = replace(raw.options, encoding=encoding)
    return raw


def _text_reader_for(data: Bytes, options: ReadOptions) -> Task[RawTable]:
    """The first character spares most files the readers of ARFF and JSON."""
    # It is empty after a long run of spaces, and then may be anything.
    first = data[:SIGNATURE_BYTES].removeprefix(codecs.BOM_UTF8).lstrip()[:1]
    if first in _FIRST_OF_ARFF:
        from core.readers.formats import arff

        if arff.START.match(data):
            return arff.read_arff(data[:])
    if first in _FIRST_OF_JSON:
        from core.readers.formats import json_tables

        if json_tables.START.match(data):
            return json_tables.read_json(data, options)
    return read_delimited_or_orange(data[:-1] if data[-1:] == _CTRL_Z else data, options)


def _as_table(raw: RawTable, name: str, path: Path | None, *, given: ReadOptions) -> Task[Table]:
    if not raw.rows:
        raise no_rows()
    header = raw.header or tuple(column.name for column in raw.columns)
    taken: set[str] = set()
    for number, column in enumerate(raw.columns, 1):
        column.name = unused_name(column.name.strip() or f"Column {number}", taken)
    source = Source(name, path, raw.options, header=header, given=given, alike_sheets=raw.alike_sheets)
    table = yield from type_table(raw, source)
    table = with_date_order(table, given.date_order)
    pa.default_memory_pool().release_unused()
    return table
