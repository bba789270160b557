"""What calamine does not tell about a sheet: its extent, zeros that a format adds, and formulas without results."""

import io
import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree

import xlrd

from core.base.errors import UserError
from core.base.limits import MOST_SHEET_CELLS, MOST_UNPACKED_BYTES, check_memory, gigabytes
from core.base.text import Text

#: A number format such as 00000, perhaps followed by a space or by the sections for negative numbers.
_ZERO_FORMAT = re.compile(r"(0{2,})(?:_.|;.*)?")

# An XLSX sheet is searched as bytes, since parsing all of its XML again would take too long.
#: The start of a cell. The groups are its column's letters and its row's number.
_CELL = rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"'
_CELL_WITH_CONTENT = _CELL + rb"[^>/]*>"
#: A formula with no value or an empty one, unless its result is text, which may rightly be empty.
_CELL_WITHOUT_RESULT = _CELL + rb'(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
#: The last cell, as the sheet states it within so many bytes of its start.
_STATED_EXTENT = rb'dimension ref="\w+:([A-Z]+)(\d+)"'
_PREAMBLE_BYTES = 5_000
#: A sheet of more bytes is slow to search, so a plausible statement of its extent is believed.
_LARGE_SHEET_BYTES = 1e6

#: The memory that reading takes, roughly: for each byte of unpacked XML, and for each cell of a sheet's rectangle.
_BYTES_PER_UNPACKED_BYTE = 3
_BYTES_PER_CELL = 60

_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
#: The size of a sheet. An ODS file can claim to repeat a cell more often than that.
_SHEET_ROWS = 2**20
_SHEET_COLUMNS = 2**14


@dataclass
class Details:
    #: Row → column → the number of digits that the cell's format pads it to. Both count from 0.
    padded: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    #: The cells, such as "B3", that hold a formula but not its result.
    uncalculated: list[str] = field(default_factory=list)


def is_zip(data: bytes) -> bool:
    """XLSX and ODS files are zip archives, and XLS files are not."""
    return data.startswith(b"PK")


def check_archive(data: bytes) -> None:
    """Refuse a zip archive that is not a workbook, or that unpacks to too much."""
    if not is_zip(data):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not any(name.lower().startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise UserError(
            Text("The file is a zip archive or a document, not a table: unpack it, or save the table as XLSX.")
        )
    size = sum(entry.file_size for entry in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise UserError(
            Text(
                "The workbook unpacks to {size}, and the limit is {most}: save it as CSV.",
                size=gigabytes(size),
                most=gigabytes(MOST_UNPACKED_BYTES),
            )
        )
    check_memory(_BYTES_PER_UNPACKED_BYTE * size)


def sheet_details(data: bytes, sheet: str) -> Details:
    if not is_zip(data):
        return _xls_details(data, sheet)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        return _ods_details(archive.read("content.xml"), sheet)
    if "xl/workbook.xml" in archive.namelist():
        return _xlsx_details(archive, sheet)
    return Details()  # XLSB, whose parts are not XML.


def _padded_digits(number_format: str) -> int:
    """How many digits a format pads a number to with zeros, or 0 if it does not."""
    zeros = _ZERO_FORMAT.fullmatch(number_format)
    return len(zeros[1]) if zeros else 0


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _elements(archive: zipfile.ZipFile, part: str, path: str) -> list[ElementTree.Element]:
    if part not in archive.namelist():
        return []
    return ElementTree.fromstring(archive.read(part)).findall(path)


def _xlsx_details(archive: zipfile.ZipFile, sheet: str) -> Details:
    xml = _xlsx_sheet_xml(archive, sheet)
    _check_extent(xml)

    details = Details()
    formats = {
        number_format.get("numFmtId"): number_format.get("formatCode", "")
        for number_format in _elements(archive, "xl/styles.xml", "{*}numFmts/*")
    }
    for style_number, style in enumerate(_elements(archive, "xl/styles.xml", "{*}cellXfs/*")):
        if digits := _padded_digits(formats.get(style.get("numFmtId"), "")):
            for letters, row in re.findall(_CELL + rb'[^>]* s="%d"' % style_number, xml):
                details.padded[int(row) - 1][_column_number(letters) - 1] = digits
    if b"</f>" in xml:
        details.uncalculated = [(letters + row).decode() for letters, row in re.findall(_CELL_WITHOUT_RESULT, xml)]
    return details


def _xlsx_sheet_xml(archive: zipfile.ZipFile, sheet: str) -> bytes:
    """The workbook gives each sheet the ID of a relationship, and that names its part of the archive."""
    entry = next(entry for entry in _elements(archive, "xl/workbook.xml", ".//{*}sheet") if entry.get("name") == sheet)
    relationship_id = next(value for key, value in entry.attrib.items() if key.endswith("}id"))
    targets = {
        relationship.get("Id"): relationship.get("Target", "")
        for relationship in _elements(archive, "xl/_rels/workbook.xml.rels", "*")
    }
    target = targets[relationship_id]
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _check_extent(xml: bytes) -> None:
    """calamine sets aside memory for the entire rectangle, so one stray cell far away would end the process."""
    stated = re.search(_STATED_EXTENT, xml[:_PREAMBLE_BYTES])
    if stated and len(xml) > _LARGE_SHEET_BYTES and _column_number(stated[1]) * int(stated[2]) <= len(xml):
        return
    cells = re.findall(_CELL_WITH_CONTENT, xml)
    if not cells:
        return
    last_column = max({letters for letters, _ in cells}, key=_column_number)
    last_row = int(cells[-1][1])
    area = _column_number(last_column) * last_row
    if area > MOST_SHEET_CELLS:
        raise UserError(
            Text(
                "The sheet reaches to column {column} and row {row:,}, more than {most:,} cells: "
                "delete what lies outside the table.",
                column=last_column.decode(),
                row=last_row,
                most=MOST_SHEET_CELLS,
            )
        )
    check_memory(_BYTES_PER_CELL * area)


def _xls_details(data: bytes, sheet: str) -> Details:
    details = Details()
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
    except Exception:  # xlrd is stricter than calamine, and raises all sorts. The values do not depend on it.
        return details
    digits_of_format = {key: _padded_digits(entry.format_str or "") for key, entry in book.format_map.items()}
    digits_of_style = {number: digits_of_format.get(style.format_key) for number, style in enumerate(book.xf_list)}
    if not any(digits_of_style.values()):
        return details
    cells = book.sheet_by_name(sheet)
    for row in range(cells.nrows):
        for column in range(cells.row_len(row)):
            if digits := digits_of_style.get(cells.cell_xf_index(row, column)):
                details.padded[row][column] = digits
    return details


def _ods_details(xml: bytes, sheet: str) -> Details:
    """ODS keeps each cell's displayed text beside its value."""
    details = Details()
    if not re.search(rb"<text:p>0\d+<", xml):
        return details
    tables = ElementTree.fromstring(xml).iter(f"{_ODS_TABLE}table")
    table = next(table for table in tables if table.get(f"{_ODS_TABLE}name") == sheet)
    row = 0
    for cells in table.iter(f"{_ODS_TABLE}table-row"):
        repeats = int(cells.get(f"{_ODS_TABLE}number-rows-repeated", 1))
        if padded := _ods_padded_columns(cells):
            for repeat in range(min(repeats, _SHEET_ROWS)):
                details.padded[row + repeat] |= padded
        row += repeats
    return details


def _ods_padded_columns(cells: ElementTree.Element) -> dict[int, int]:
    """Column → digits, for the cells of a row that are displayed with a leading zero."""
    padded: dict[int, int] = {}
    column = 0
    for cell in cells:
        repeats = int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1))
        displayed = "".join(cell.itertext())
        if re.fullmatch(r"0\d+", displayed):
            padded |= dict.fromkeys(range(column, column + min(repeats, _SHEET_COLUMNS)), len(displayed))
        column += repeats
    return padded
