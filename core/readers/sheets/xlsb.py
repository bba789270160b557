"""The scan of an XLSB workbook, whose parts are binary records. Their names and layouts are from [MS-XLSB]."""

from array import array
from collections.abc import Mapping

import numpy as np

from core.base.arrays import Indices
from core.readers.sheets.archive import Archive
from core.readers.sheets.number_formats import formats_of_styles
from core.readers.sheets.records import Records
from core.readers.sheets.scan import NARROWEST_VISIBLE, Cells, Merges, Scan, columns_in, counted_on
from core.readers.sheets.squeezing import Squeeze
from core.table.sheet_cells import NumberFormat

WORKBOOK = "xl/workbook.bin"
_STYLES = "xl/styles.bin"

#: BrtRowHdr: the row, its style, its height at byte 8, and flags at byte 11.
_ROW = 0
_ROW_IS_HIDDEN = 0x10
#: BrtCellBlank to BrtFmlaError, and BrtCellRString: the column, and the style at byte 4.
_CELLS = (*range(1, 12), 62)
#: The same for the next column, which start with the style.
_SHORT_CELLS = tuple(range(12, 19))
_BLANKS = (1, 12)
#: BrtFmt: a format's number and its code.
_FORMAT = 44
#: BrtXF, with its format's number at byte 2. Those of cells follow BrtBeginCellXFs.
_STYLE = 47
_BEGIN_CELL_STYLES = 617
#: BrtColInfo: the first and the last column, the width in 256ths of a character, a style, and flags at byte 16.
_COLUMNS = 60
_COLUMNS_ARE_HIDDEN = 0x01
#: BrtMergeCell: a rectangle.
_MERGED_CELL = 176
#: BrtWbProp, which starts with flags.
_SETTINGS = 153
_FROM_1904 = 0x01
#: BrtBundleSh: from byte 8, the ID of a sheet's relationship and its name.
_SHEET = 156

#: A record's type and size are written seven bits to a byte. This bit says that another byte follows.
_MORE = 0x80
#: The length of a text that is not there.
_NO_TEXT = 0xFFFFFFFF


class Xlsb:
    loaded_at_once = ()

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        workbook = self._records(WORKBOOK)
        parts = archive.related_parts(WORKBOOK)
        self._parts = {}
        for start in workbook.of_type(_SHEET).tolist():
            relationship, end = _text_at(workbook, start + 8)
            name, _ = _text_at(workbook, end)
            self._parts[name] = parts.get(relationship, "")
        self._from_1904 = bool((workbook.numbers(workbook.of_type(_SETTINGS), 1) & _FROM_1904).any())
        self._formats = _formats(self._records(_STYLES))

    def scan(self, sheet: str) -> Scan:
        records = self._records(self._parts[sheet])
        rows = records.of_type(_ROW)
        is_hidden = (records.numbers(rows + 11, 1) & _ROW_IS_HIDDEN) > 0
        return Scan(
            cells=_cells(records),
            formats=self._formats,
            from_1904=self._from_1904,
            hidden_rows=records.numbers(rows[is_hidden], 4),
            hidden_columns=_hidden_columns(records),
            merges=Merges.listed(records, records.of_type(_MERGED_CELL), size=4),
        )

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        styles = self._records(_STYLES)
        styles.put(styles.of_type(_STYLE) + 2, 2, 0)
        parts = {_STYLES: styles}
        for sheet, squeeze in squeezes.items():
            records = self._records(self._parts[sheet])
            rows = records.of_type(_ROW)
            cells = records.of_type(*_CELLS)
            records.put(rows, 4, squeeze.new_rows(records.numbers(rows, 4)))
            records.put(cells, 4, squeeze.new_columns(records.numbers(cells, 4)))
            parts[self._parts[sheet]] = records
        return self._archive.with_parts({part: [records.content.tobytes()] for part, records in parts.items()})

    def _records(self, part: str) -> Records:
        content = self._archive.read(part)
        types = array("H")
        starts = array("I")
        sizes = array("I")
        position = 0
        end = len(content)
        while position < end:
            kind = content[position]
            size = content[position + 1]
            # This runs for every cell, whose type and size nearly always take one byte each.
            if (kind | size) < _MORE:
                position += 2
            else:
                kind, position = _number_at(content, position, most_bytes=2)
                size, position = _number_at(content, position, most_bytes=4)
            types.append(kind)
            starts.append(position)
            sizes.append(size)
            position += size
        return Records(
            content=np.frombuffer(bytearray(content), np.uint8),
            types=np.asarray(types),
            starts=np.asarray(starts),
            sizes=np.asarray(sizes),
        )


def _number_at(content: bytes, position: int, most_bytes: int) -> tuple[int, int]:
    """A record's type or size, and the position after it."""
    number = 0
    for count in range(most_bytes):
        byte = content[position + count]
        number |= (byte & ~_MORE) << 7 * count
        if byte < _MORE:
            break
    return number, position + count + 1


def _text_at(records: Records, position: int) -> tuple[str, int]:
    """A text that follows its length, and the position after it."""
    start = position + 4
    length = int.from_bytes(records.content[position:start].tobytes(), "little")
    end = start if length == _NO_TEXT else start + 2 * length
    return records.content[start:end].tobytes().decode("utf-16-le", "replace"), end


def _formats(styles: Records) -> list[NumberFormat]:
    definitions = styles.of_type(_FORMAT)
    codes = [_text_at(styles, start + 2)[0] for start in definitions.tolist()]
    is_for_cells = np.cumsum(styles.types == _BEGIN_CELL_STYLES) > 0
    return formats_of_styles(
        numbers=styles.numbers(styles.starts[is_for_cells & (styles.types == _STYLE)] + 2, 2).tolist(),
        codes=dict(zip(styles.numbers(definitions, 2).tolist(), codes, strict=True)),
    )


def _cells(records: Records) -> Cells:
    is_cell = np.isin(records.types, _CELLS + _SHORT_CELLS)
    starts = records.starts[is_cell]
    types = records.types[is_cell]
    row_starts = records.of_type(_ROW)
    owners = np.searchsorted(row_starts, starts) - 1
    is_short = np.isin(types, _SHORT_CELLS)
    stated_columns = np.where(is_short, -1, records.numbers(starts, 4))
    return Cells.found(
        rows=records.numbers(row_starts, 4)[owners],
        columns=counted_on(stated_columns, restarts=np.diff(owners, prepend=-1) != 0),
        styles=records.numbers(np.where(is_short, starts, starts + 4), 3),
        filled=~np.isin(types, _BLANKS),
    )


def _hidden_columns(records: Records) -> Indices:
    ranges = records.of_type(_COLUMNS)
    is_marked = (records.numbers(ranges + 16, 1) & _COLUMNS_ARE_HIDDEN) > 0
    hidden = ranges[is_marked | (records.numbers(ranges + 8, 4) / 256 < NARROWEST_VISIBLE)]
    return columns_in(zip(records.numbers(hidden, 4), records.numbers(hidden + 4, 4), strict=True))
