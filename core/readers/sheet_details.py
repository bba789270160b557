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

_ZEROS = re.compile(r"(0{2,})(?:_.|;.*)?")
_CELL = rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"'


@dataclass
class Details:
    #: Row → column → the number of digits that the cell's format pads it to. Both count from 0.
    padded: dict[int, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    uncalculated: list[str] = field(default_factory=list)


def check_archive(data: bytes) -> None:
    """Refuse a zip archive that is not a workbook, or that unpacks to too much."""
    if not data.startswith(b"PK"):
        return
    archive = zipfile.ZipFile(io.BytesIO(data))
    if not any(name.lower().startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise UserError(
            Text("The file is a zip archive or a document, not a table: unpack it, or save the table as XLSX.")
        )
    size = sum(entry.file_size for entry in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        sizes = {"size": gigabytes(size), "most": gigabytes(MOST_UNPACKED_BYTES)}
        raise UserError(Text("The workbook unpacks to {size}, and the limit is {most}: save it as CSV.", **sizes))
    check_memory(3 * size)


def sheet_details(data: bytes, sheet: str) -> Details:
    if not data.startswith(b"PK"):
        return _xls(data, sheet)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "content.xml" in archive.namelist():
        return _ods(archive.read("content.xml"), sheet)
    return _xlsx(archive, sheet) if "xl/workbook.xml" in archive.namelist() else Details()


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _xlsx(archive: zipfile.ZipFile, sheet: str) -> Details:
    def elements(name: str, path: str) -> list[ElementTree.Element]:
        return ElementTree.fromstring(archive.read(name)).findall(path) if name in archive.namelist() else []

    entry = next(x for x in elements("xl/workbook.xml", ".//{*}sheet") if x.get("name") == sheet)
    link = next(value for key, value in entry.attrib.items() if key.endswith("}id"))
    target = {x.get("Id"): x.get("Target", "") for x in elements("xl/_rels/workbook.xml.rels", "*")}[link]
    xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    _check_extent(xml)

    details = Details()
    formats = {x.get("numFmtId"): x.get("formatCode", "") for x in elements("xl/styles.xml", "{*}numFmts/*")}
    for style, x in enumerate(elements("xl/styles.xml", "{*}cellXfs/*")):
        if zeros := _ZEROS.fullmatch(formats.get(x.get("numFmtId"), "")):
            for letters, row in re.findall(_CELL + rb'[^>]* s="%d"' % style, xml):
                details.padded[int(row) - 1][_column_number(letters) - 1] = len(zeros[1])
    if b"</f>" in xml:
        unsaved = _CELL + rb'(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
        details.uncalculated = [(letters + row).decode() for letters, row in re.findall(unsaved, xml)]
    return details


def _check_extent(xml: bytes) -> None:
    """calamine sets aside memory for the whole rectangle, so one stray cell far away would end the process."""
    stated = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml[:5000])
    if stated and len(xml) > 1e6 and _column_number(stated[1]) * int(stated[2]) <= len(xml):
        return
    cells = re.findall(_CELL + rb"[^>/]*>", xml)
    if cells:
        widest = max({letters for letters, _ in cells}, key=_column_number)
        area = _column_number(widest) * int(cells[-1][1])
        if area > MOST_SHEET_CELLS:
            raise UserError(
                Text(
                    "The sheet reaches to column {column} and row {row:,}, more than {most:,} cells: "
                    "delete what lies outside the table.",
                    column=widest.decode(),
                    row=int(cells[-1][1]),
                    most=MOST_SHEET_CELLS,
                )
            )
        check_memory(60 * area)


def _xls(data: bytes, sheet: str) -> Details:
    details = Details()
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
    except Exception:  # xlrd is stricter than calamine, and raises all sorts. The values do not depend on it.
        return details
    formats = {key: _ZEROS.fullmatch(found.format_str or "") for key, found in book.format_map.items()}
    digits = {style: len(zeros[1]) for style, x in enumerate(book.xf_list) if (zeros := formats.get(x.format_key))}
    if digits:
        cells = book.sheet_by_name(sheet)
        for row in range(cells.nrows):
            for column in range(cells.row_len(row)):
                if cells.cell_xf_index(row, column) in digits:
                    details.padded[row][column] = digits[cells.cell_xf_index(row, column)]
    return details


def _ods(xml: bytes, sheet: str) -> Details:
    """ODS keeps each cell's displayed text beside its value."""
    details = Details()
    if not re.search(rb"<text:p>0\d+<", xml):
        return details
    space = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
    table = next(x for x in ElementTree.fromstring(xml).iter(f"{space}table") if x.get(f"{space}name") == sheet)
    row = 0
    for cells in table.iter(f"{space}table-row"):
        column, height = 0, int(cells.get(f"{space}number-rows-repeated", 1))
        for cell in cells:
            width, shown = int(cell.get(f"{space}number-columns-repeated", 1)), "".join(cell.itertext())
            if re.fullmatch(r"0\d+", shown):
                for repeat in range(min(height, 2**20)):
                    details.padded[row + repeat] |= dict.fromkeys(range(column, column + min(width, 2**14)), len(shown))
            column += width
        row += height
    return details
