"""Opens a workbook of any format, and loads its sheets without the empty space in them."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import python_calamine as calamine

from core.base.arrays import Indices
from core.readers.sheets import ods, xlsb, xlsx
from core.readers.sheets.archive import Archive, is_zip
from core.readers.sheets.likeness import NAME_ROWS
from core.readers.sheets.scan import Scan, Scanner
from core.readers.sheets.squeezing import Squeeze, plan_squeeze
from core.readers.sheets.strays import Strays, find_strays


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    values: calamine.CalamineSheet
    #: Where in the sheet each row and each column of the values is, from calamine's first row and column on.
    rows: Indices
    columns: Indices
    scan: Scan
    strays: Strays


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._scanner = _scanner_for(data)
        self._scans = {sheet: self._scanner.scan(sheet) for sheet in self._scanner.loaded_at_once}
        plans = {sheet: plan_squeeze(*_filled_places(scan)) for sheet, scan in self._scans.items()}
        self._squeezes = {sheet: squeeze for sheet, squeeze in plans.items() if squeeze}
        self._book = _opened(self._scanner.for_calamine(self._squeezes))

    @property
    def worksheets(self) -> list[calamine.SheetMetadata]:
        """The sheets of cells, without those of charts and macros."""
        return [sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]

    def load(self, name: str) -> Sheet:
        scan = self._scans.get(name) or self._scanner.scan(name)
        places = _filled_places(scan)
        squeeze = plan_squeeze(*places)
        book = self._book
        if squeeze and name not in self._squeezes:
            book = _opened(self._scanner.for_calamine({name: squeeze}))
        values = book.get_sheet_by_name(name, load_merged_cells=False)
        if values.height and scan.formats[0] is not None and not scan.cells.filled.any():
            # The sheet is written in a way that the scan does not know, so calamine must tell dates from numbers.
            values = _opened(self._data).get_sheet_by_name(name, load_merged_cells=False)
            scan = Scan()

        last_row, last_column = values.end or (-1, -1)
        rows = np.arange(last_row + 1)
        columns = np.arange(last_column + 1 - values.width, last_column + 1)
        if squeeze:
            rows = squeeze.rows[rows]
            columns = squeeze.columns[columns]
        return Sheet(values=values, rows=rows, columns=columns, scan=scan, strays=find_strays(*places))

    def first_texts(self, name: str) -> list[list[str]]:
        """What stands for each text in a sheet's first rows. Nothing, if that would take loading the sheet."""
        if isinstance(self._scanner, xlsx.Xlsx):
            return self._scanner.first_texts(name)
        if name not in self._scans:
            return []
        values = self.load(name).values
        rows = values.to_python(nrows=NAME_ROWS) if values.height else []
        return [[cell for cell in row if cell and isinstance(cell, str)] for row in rows]


class _Unscanned:
    """A workbook that is left to calamine, to read or to refuse."""

    loaded_at_once = ()

    def __init__(self, data: bytes) -> None:
        self._data = data

    def scan(self, sheet: str) -> Scan:
        return Scan()

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        return self._data


def _scanner_for(data: bytes) -> Scanner:
    if not is_zip(data):
        # Only this format needs xlrd.
        from core.readers.sheets import xls

        try:
            return xls.Xls(data)
        except xls.UnknownLayoutError:
            return _Unscanned(data)
    archive = Archive(data)
    if ods.CONTENT in archive:
        return ods.Ods(archive)
    if xlsx.WORKBOOK in archive:
        return xlsx.Xlsx(archive)
    if xlsb.WORKBOOK in archive:
        return xlsb.Xlsb(archive)
    return _Unscanned(data)


def _opened(data: bytes) -> calamine.CalamineWorkbook:
    return calamine.load_workbook(io.BytesIO(data))


def _filled_places(scan: Scan) -> tuple[Indices, Indices]:
    cells = scan.cells
    if cells.filled.all():
        return cells.rows, cells.columns
    return cells.rows[cells.filled], cells.columns[cells.filled]
