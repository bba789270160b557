"""Opens a workbook of any format, and loads its sheets without the empty space in them."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import python_calamine as calamine

from core.base.arrays import Indices
from core.readers.sheets import ods, xlsb, xlsx
from core.readers.sheets.archive import Archive, is_zip
from core.readers.sheets.squeezing import Squeeze, plan_squeeze
from core.readers.sheets.strays import Strays, find_strays
from core.readers.sheets.survey import Survey, Surveyor


@dataclass(frozen=True, eq=False, kw_only=True)
class Sheet:
    values: calamine.CalamineSheet
    #: Where in the sheet each row and each column of the values is, from calamine's first row and column on.
    rows: Indices
    columns: Indices
    survey: Survey
    strays: Strays


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._surveyor = _surveyor_for(data)
        self._surveys = {sheet: self._surveyor.survey(sheet) for sheet in self._surveyor.loaded_at_once}
        plans = {sheet: plan_squeeze(*_filled_places(survey)) for sheet, survey in self._surveys.items()}
        self._squeezes = {sheet: squeeze for sheet, squeeze in plans.items() if squeeze}
        self._book = _opened(self._surveyor.for_calamine(self._squeezes))

    @property
    def worksheets(self) -> list[calamine.SheetMetadata]:
        """The sheets of cells, without those of charts and macros."""
        return [sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]

    def load(self, name: str) -> Sheet:
        survey = self._surveys.get(name) or self._surveyor.survey(name)
        places = _filled_places(survey)
        squeeze = plan_squeeze(*places)
        book = self._book
        if squeeze and name not in self._squeezes:
            book = _opened(self._surveyor.for_calamine({name: squeeze}))
        values = book.get_sheet_by_name(name, load_merged_cells=False)
        if values.height and survey.formats[0] is not None and not survey.cells.filled.any():
            # The sheet is written in a way that the survey does not know, so calamine must tell dates from numbers.
            values = _opened(self._data).get_sheet_by_name(name, load_merged_cells=False)
            survey = Survey()

        last_row, last_column = values.end or (-1, -1)
        rows = np.arange(last_row + 1)
        columns = np.arange(last_column + 1 - values.width, last_column + 1)
        if squeeze:
            rows = squeeze.rows[rows]
            columns = squeeze.columns[columns]
        return Sheet(values=values, rows=rows, columns=columns, survey=survey, strays=find_strays(*places))


class _Unsurveyed:
    """A workbook that is left to calamine, to read or to refuse."""

    loaded_at_once = ()

    def __init__(self, data: bytes) -> None:
        self._data = data

    def survey(self, sheet: str) -> Survey:
        return Survey()

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        return self._data


def _surveyor_for(data: bytes) -> Surveyor:
    if not is_zip(data):
        # Only this format needs xlrd.
        from core.readers.sheets import xls

        try:
            return xls.Xls(data)
        except xls.UnknownLayoutError:
            return _Unsurveyed(data)
    archive = Archive(data)
    if ods.CONTENT in archive:
        return ods.Ods(archive)
    if xlsx.WORKBOOK in archive:
        return xlsx.Xlsx(archive)
    if xlsb.WORKBOOK in archive:
        return xlsb.Xlsb(archive)
    return _Unsurveyed(data)


def _opened(data: bytes) -> calamine.CalamineWorkbook:
    return calamine.load_workbook(io.BytesIO(data))


def _filled_places(survey: Survey) -> tuple[Indices, Indices]:
    cells = survey.cells
    if cells.filled.all():
        return cells.rows, cells.columns
    return cells.rows[cells.filled], cells.columns[cells.filled]
