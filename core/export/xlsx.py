"""Writes workbooks in which numbers are numbers that look as they did, and text is never a formula."""

import datetime
import math
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, BinaryIO, Self

from core.base.errors import UserError
from core.base.tasks import Progress, Task
from core.base.text import Text, tr
from core.base.workers import Workers
from core.export.labelled import EXPORTING, Labelled
from core.table.table import Column

MOST_ROWS, MOST_CHARACTERS = 1_048_575, 32_767
_DIGITS = str.maketrans("123456789", "000000000")
_SHAPE = re.compile(r"(?P<before>[^0.,]*)(?P<whole>[0.,'’\s]*?0?)(?P<after>[^0.,]*)")


def check_fits(rows: int) -> None:
    if rows > MOST_ROWS:
        raise UserError(
            Text("A sheet holds {most:,} rows and the table has {rows:,}: export it as CSV.", most=MOST_ROWS, rows=rows)
        )


@lru_cache(1_000)
def number_format(shape: str, decimal: str) -> str | None:
    """The format that shows a number as it was written. `shape` is that text with every digit a zero.

    None if it has more digits than a spreadsheet keeps.
    """
    if shape.count("0") > 17:
        return None
    parts = _SHAPE.fullmatch(shape.strip())
    if not parts:
        return "General"
    whole, _, fraction = parts["whole"].partition(decimal)
    digits = ("#,##0" if whole.strip("0") else "0") + ("." + fraction if fraction else "")
    before, after = (re.sub(r"""[-+−–()%'"]""", "", parts[side]) for side in ("before", "after"))
    shown = (
        (f'"{before}"' if before.strip() else "")
        + digits
        + "%" * ("%" in shape)
        + (f'"{after}"' if after.strip() else "")
    )
    if "(" in shape:
        return f"{shown};({shown})"
    return "General" if shown == "0" and len(whole) < 12 else shown


class Book:
    def __init__(self, file: BinaryIO) -> None:
        import xlsxwriter

        self._scratch = tempfile.TemporaryDirectory(prefix="rimecluster-", ignore_cleanup_errors=True)
        options = {"constant_memory": True, "tmpdir": self._scratch.name, "use_zip64": True}
        self._book = xlsxwriter.Workbook(file, options)
        self._bold = self._book.add_format({"bold": True})
        self._formats: dict[str, Any] = {"General": None}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for sheet in self._book.worksheets():
            with suppress(OSError):
                sheet.row_data_fh.close()
        self._scratch.cleanup()

    def save(self) -> Task[None]:
        from xlsxwriter.exceptions import FileCreateError

        with Workers(1) as workers:
            try:
                yield from workers.collect(workers.start(1e9, self._book.close), Progress(EXPORTING, 1.0))
            except FileCreateError as error:
                raise error.args[0] from None

    def add_sheet(self, name: str, rows: Sequence[Sequence[str | float | None]], formats: Sequence[str] = ()) -> None:
        """A small table under a bold first row."""
        sheet = self._book.add_worksheet(name[:31])
        for c in range(max(map(len, rows))):
            widest = max(len(str(row[c])) if isinstance(row[c], str) else 10 for row in rows if c < len(row))
            sheet.set_column(c, c, min(60, widest + 2))
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                if isinstance(cell, str):
                    self._text(sheet, r, c, cell, self._bold if r == 0 else None)
                elif cell is not None and math.isfinite(cell):
                    sheet.write_number(r, c, cell, self._format(formats[c] if c < len(formats) else "General"))

    def add_labelled(self, labelled: Labelled) -> Task[None]:
        count, names = labelled.table.rows, labelled.names
        check_fits(count)
        sheet = self._book.add_worksheet(tr("Rows"))
        for c, column in enumerate(labelled.part(slice(0, 50))):
            sheet.set_column(c, c, min(45, 3 + max(map(len, [column.name, *column.cells.to_pylist()]))))
            self._text(sheet, 0, c, column.name, self._bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, count, len(names) - 1)
        chunk = 1 + 5_000 // len(names)
        for first in range(0, count, chunk):
            columns = [self._cells(column) for column in labelled.part(slice(first, first + chunk))]
            for r, row in enumerate(zip(*columns, strict=True), first + 1):
                for c, (value, style) in enumerate(row):
                    if type(value) is str:
                        self._text(sheet, r, c, value, None)
                    elif type(value) is bool:
                        sheet.write_boolean(r, c, value)
                    elif type(value) is float:
                        sheet.write_number(r, c, value, style)
                    else:
                        sheet.write_datetime(r, c, value, style)
            yield Progress(EXPORTING, 0.9 * first / count)

    def _format(self, code: str) -> Any:
        if code not in self._formats:
            self._formats[code] = self._book.add_format({"num_format": code})
        return self._formats[code]

    def _cells(self, column: Column) -> list[tuple[Any, Any]]:
        """Each cell's value and format. What a sheet held as text stays text, even if it reads as a number."""
        texts = column.cells.to_pylist()
        if column.stored is not None:
            return [
                self._stored(text) if kept else (text, None) for text, kept in zip(texts, column.stored, strict=True)
            ]
        if column.values is None:
            return [(text, None) for text in texts]
        cells: list[tuple[Any, Any]] = []
        for text, value in zip(texts, column.values.tolist(), strict=True):
            code = None if math.isnan(value) else number_format(text.translate(_DIGITS), column.decimal)
            cells.append((value, self._format(code)) if code else (text, None))
        return cells

    def _stored(self, text: str) -> tuple[Any, Any]:
        if text in ("TRUE", "FALSE"):
            return text == "TRUE", None
        with suppress(ValueError):
            return float(text), self._format("0" if len(text) > 11 and text.isdigit() else "General")
        with suppress(ValueError):
            if text[2:3] == ":":
                return datetime.time.fromisoformat(text), self._format("hh:mm:ss")
            moment = datetime.datetime.fromisoformat(text)
            if moment.year > 1900 and not moment.tzinfo:
                return moment, self._format("yyyy-mm-dd" if len(text) == 10 else "yyyy-mm-dd hh:mm:ss")
        return text, None

    def _text(self, sheet: Any, row: int, column: int, text: str, style: Any) -> None:
        if len(text) > MOST_CHARACTERS:
            raise UserError(Text("A cell in row {row:,} is too long for a spreadsheet: export as CSV.", row=row))
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy this into the file as XML.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        elif text:
            sheet.write_string(row, column, text, style)
