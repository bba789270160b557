"""The scan of an XLS workbook, which is one stream of records. Their names and layouts are from [MS-XLS].

xlrd finds the stream and reads its names and formats. It would take several times as long as calamine over the cells.
"""

import io
import struct
from array import array
from collections.abc import Mapping

import numpy as np
import xlrd
from xlrd.compdoc import CompDoc

from core.base.arrays import Indices
from core.readers.sheets.compound_file import compound_file
from core.readers.sheets.number_formats import formats_of_styles
from core.readers.sheets.records import Records, numbers_at
from core.readers.sheets.scan import NARROWEST_VISIBLE, Cells, Merges, Scan, columns_in, spread
from core.readers.sheets.squeezing import Squeeze

#: The stream's name since Excel 97, and before.
_STREAM_NAMES = ("Workbook", "Book")
_TYPE_AND_SIZE = struct.Struct("<HH")

#: BOF and EOF, which enclose the workbook's settings, each sheet, and each chart within a sheet.
_BEGIN = 0x809
_END = 0x0A
#: BoundSheet8: where a sheet begins, and its kind at byte 5.
_SHEET = 0x85
_WORKSHEET = 0
#: Format, which starts with its number, and XF, which has that of its format at byte 2.
_FORMAT = 0x41E
_STYLE = 0xE0
#: Dimensions: the rows and columns that a sheet claims to have.
_EXTENT = 0x200
#: Row: the row, and flags at byte 12.
_ROW = 0x208
_ROW_IS_HIDDEN = 0x20
#: ColInfo: the first and the last column, the width in 256ths of a character, a style, and flags at byte 8.
_COLUMNS = 0x7D
_COLUMNS_ARE_HIDDEN = 0x01
#: MergeCells: a count of two bytes, and so many rectangles of eight.
_MERGED_CELLS = 0xE5
_BYTES_IN_A_RECTANGLE = 8
#: Formula, RString, LabelSst, Number, Label, BoolErr and RK, and then Blank: the row, the column and the style.
_VALUES = (0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E)
_BLANK = 0x201
#: MulRk and MulBlank: the row, the first column, so many bytes for each cell, its style first, and the last column.
_NUMBERS = 0xBD
_BLANKS = 0xBE
_BYTES_IN_A_RUN = {_NUMBERS: 6, _BLANKS: 2}
_BYTES_AROUND_A_RUN = 6


class UnknownLayoutError(Exception):
    """xlrd does not understand the file. calamine is less strict, and may still read its values."""


class Xls:
    def __init__(self, data: bytes) -> None:
        try:
            book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
            container = CompDoc(data, logfile=io.StringIO())
            streams = (container.get_named_stream(name) for name in _STREAM_NAMES)
            self._stream = bytearray(next(filter(None, streams)))
            book.release_resources()
        except Exception as error:  # xlrd raises all sorts.
            raise UnknownLayoutError from error
        self._settings = _records(self._stream, 0)
        sheets = self._settings.of_type(_SHEET)
        worksheets = sheets[self._settings.numbers(sheets + 5, 1) == _WORKSHEET]
        beginnings = self._settings.numbers(worksheets, 4).tolist()
        self._sheets = {
            name: _records(self._stream, beginning)
            for name, beginning in zip(book.sheet_names(), beginnings, strict=True)
        }
        self.loaded_at_once = tuple(self._sheets)
        self._from_1904 = bool(book.datemode)
        # xlrd adds codes of its own for the built-in formats.
        defined = self._settings.numbers(self._settings.of_type(_FORMAT), 2).tolist()
        self._formats = formats_of_styles(
            numbers=(style.format_key for style in book.xf_list),
            codes={number: book.format_map[number].format_str for number in defined if number in book.format_map},
        )

    def scan(self, sheet: str) -> Scan:
        records = self._sheets[sheet]
        rows = records.of_type(_ROW)
        is_hidden = (records.numbers(rows + 12, 1) & _ROW_IS_HIDDEN) > 0
        return Scan(
            cells=_cells(records),
            formats=self._formats,
            from_1904=self._from_1904,
            hidden_rows=records.numbers(rows[is_hidden], 2),
            hidden_columns=_hidden_columns(records),
            merges=_merges(records),
        )

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        """The stream itself is changed. Every sheet is loaded at once, so by now each has been scanned."""
        self._settings.put(self._settings.of_type(_STYLE) + 2, 2, 0)
        for sheet, records in self._sheets.items():
            # calamine would set aside memory for whatever is claimed.
            is_extent = records.types == _EXTENT
            records.put(spread(records.starts[is_extent], records.sizes[is_extent]), 1, 0)
            if sheet in squeezes:
                _squeeze(records, squeezes[sheet])
        return compound_file(_STREAM_NAMES[0], self._stream)


def _records(stream: bytearray, beginning: int) -> Records:
    """Those from a beginning to its end, but for those of any chart between the two."""
    headers = array("i")
    position = beginning
    last_header = len(stream) - _TYPE_AND_SIZE.size
    depth = 0
    while position <= last_header:
        kind, size = _TYPE_AND_SIZE.unpack_from(stream, position)
        if kind == _BEGIN:
            depth += 1
        elif kind == _END:
            depth -= 1
            if depth <= 0:
                break
        elif depth == 1:
            headers.append(position)
        position += _TYPE_AND_SIZE.size + size
    content = np.frombuffer(stream, np.uint8)
    positions = np.asarray(headers)
    return Records(
        content=content,
        types=numbers_at(content, positions, 2).astype(np.uint16),
        starts=positions + _TYPE_AND_SIZE.size,
        sizes=numbers_at(content, positions + 2, 2).astype(np.int32),
    )


def _cells(records: Records) -> Cells:
    is_cell = np.isin(records.types, (*_VALUES, _BLANK, *_BYTES_IN_A_RUN))
    starts = records.starts[is_cell]
    types = records.types[is_cell]
    sizes = records.sizes[is_cell]
    counts = np.ones(len(starts), np.int32)
    steps = np.zeros(len(starts), np.int32)
    for kind, step in _BYTES_IN_A_RUN.items():
        is_run = types == kind
        counts[is_run] = (sizes[is_run] - _BYTES_AROUND_A_RUN) // step
        steps[is_run] = step
    place_in_run = spread(np.zeros_like(counts), counts)
    return Cells.found(
        rows=np.repeat(records.numbers(starts, 2), counts),
        columns=spread(records.numbers(starts + 2, 2), counts),
        styles=records.numbers(np.repeat(starts + 4, counts) + place_in_run * np.repeat(steps, counts), 2),
        filled=np.repeat(~np.isin(types, (_BLANK, _BLANKS)), counts),
    )


def _hidden_columns(records: Records) -> Indices:
    ranges = records.of_type(_COLUMNS)
    is_marked = (records.numbers(ranges + 8, 1) & _COLUMNS_ARE_HIDDEN) > 0
    hidden = ranges[is_marked | (records.numbers(ranges + 4, 2) / 256 < NARROWEST_VISIBLE)]
    return columns_in(zip(records.numbers(hidden, 2), records.numbers(hidden + 2, 2), strict=True))


def _merges(records: Records) -> Merges:
    is_list = records.types == _MERGED_CELLS
    counts = records.sizes[is_list] // _BYTES_IN_A_RECTANGLE
    place_in_list = spread(np.zeros_like(counts), counts)
    positions = np.repeat(records.starts[is_list] + 2, counts) + place_in_list * _BYTES_IN_A_RECTANGLE
    return Merges.listed(records, positions, size=2)


def _squeeze(records: Records, squeeze: Squeeze) -> None:
    cells = records.of_type(*_VALUES, _NUMBERS)
    is_run = records.types == _NUMBERS
    last_columns = records.starts[is_run] + records.sizes[is_run] - 2
    records.put(cells, 2, squeeze.new_rows(records.numbers(cells, 2)))
    for columns in (cells + 2, last_columns):
        records.put(columns, 2, squeeze.new_columns(records.numbers(columns, 2)))
