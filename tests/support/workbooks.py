"""Workbooks for tests, in each format, and plain views of their cells.

One sheet with every kind of cell exists in all four. No library writes XLS or ODS with all that it holds, so
tests/data/faults/every_kind.xls and .ods were saved by LibreOffice from the file that `write_xlsx` makes.
"""

import struct
import zipfile

import openpyxl
import xlsxwriter
from xlsxwriter.utility import xl_cell_to_rowcol

from support.tables import DATA

FAULTS = DATA / "faults"

#: Each column's name, number format and values. The table stands under a title, and starts in column B.
EVERY_KIND = [
    ("name", "General", ["a", "b", "c", "d"]),
    ("share", "0.0%", [0.158, 0.25, -0.5, 1]),
    ("secret", "General", [10, 20, 35, 45]),
    ("day", "yyyy-mm-dd", [45322, 45323, 45324.5, 45325]),
    ("time", "hh:mm:ss", [0.5, 0.25, 0, 0.75]),
    ("lasted", "[h]:mm:ss", [1.5, -0.25, 0.125, 10 + 0.5 / 86_400]),
    ("zip", "00000", [501, 12345, 7, 99]),
    ("digits", "General", ["007", "12", "1e5", "+49"]),
    ("member", "General", [True, False, True, True]),
]
NAMES_ROW = 2
#: In the sheet, counted from 0: the column "secret", and the row "c".
HIDDEN_COLUMN = 3
HIDDEN_ROW = 5
#: The last cell of an XLS sheet.
STRAY = "IV65536"


def every_kind_cells():
    """(row, column) → the value and its format."""
    cells = {(0, 1): ("Members", "General"), xl_cell_to_rowcol(STRAY): ("oops", "General")}
    for column, (name, number_format, values) in enumerate(EVERY_KIND, 1):
        cells[NAMES_ROW, column] = (name, "General")
        cells |= {(row, column): (value, number_format) for row, value in enumerate(values, NAMES_ROW + 1)}
    return cells


def every_kind(suffix, folder):
    if suffix in ("xls", "ods"):
        return FAULTS / f"every_kind.{suffix}"
    write = write_xlsx if suffix == "xlsx" else write_xlsb
    return write(
        folder / f"every_kind.{suffix}", every_kind_cells(), hidden_rows=[HIDDEN_ROW], hidden_columns=[HIDDEN_COLUMN]
    )


def cells_of_rows(rows, top=0, left=0):
    return {
        (row, column): (value, "General")
        for row, values in enumerate(rows, top)
        for column, value in enumerate(values, left)
    }


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def write_xlsx(path, cells, *, hidden_rows=(), hidden_columns=(), from_1904=False):
    """A format may be a built-in one's number. A value of None leaves only the format, and a set of one is an error."""
    with xlsxwriter.Workbook(path, {"date_1904": from_1904}) as book:
        sheet = book.add_worksheet("Data")
        for (row, column), (value, number_format) in cells.items():
            style = book.add_format({"num_format": number_format})
            if isinstance(value, set):
                sheet.write_error(row, column, *value, style)
            elif isinstance(value, str):
                sheet.write_string(row, column, value, style)
            else:
                sheet.write(row, column, value, style)
        for row in hidden_rows:
            sheet.set_row(row, options={"hidden": True})
        for column in hidden_columns:
            sheet.set_column(column, column, options={"hidden": True})
    return path


def with_part_changed(path, change, part="xl/worksheets/sheet1.xml"):
    """Rewrites the file, with `change` applied to the text of one of its parts."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    changed = change(parts[part].decode()).encode()
    assert changed != parts[part]
    return _zipped(path, parts | {part: changed})


def _zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def write_ods(path, **sheets):
    """Each sheet is the XML of its columns and rows."""
    with zipfile.ZipFile(FAULTS / "every_kind.ods") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    start = parts["content.xml"].partition(b"<office:body>")[0].decode()
    tables = "".join(f'<table:table table:name="{name}">{xml}</table:table>' for name, xml in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return _zipped(path, parts | {"content.xml": f"{start}{body}</office:document-content>"})


def sheet_cells(path, rows=None, columns=None):
    """The value, type and number format of each cell of the first sheet, as openpyxl reads them.

    A cell that is merged downwards is given in each of its rows, since an export has no merged cells.
    """
    sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
    merged = {place: each.start_cell for each in sheet.merged_cells.ranges for place in each.left}
    shown = (
        [merged.get((cell.row, cell.column), cell) for cell in row]
        for row in sheet.iter_rows(max_row=rows, max_col=columns)
    )
    return [[(cell.value, cell.data_type, cell.number_format) for cell in row] for row in shown]


def hidden_in(path):
    """The hidden rows and columns of the first sheet, counted from 0."""
    sheet = openpyxl.load_workbook(path).worksheets[0]
    rows = [row - 1 for row, dimensions in sheet.row_dimensions.items() if dimensions.hidden]
    ranges = [range(each.min - 1, each.max) for each in sheet.column_dimensions.values() if each.hidden]
    return sorted(rows), sorted(column for columns in ranges for column in columns)


def write_xlsb(path, cells, *, hidden_rows=(), hidden_columns=(), from_1904=False, merges=()):
    """The least that calamine and LibreOffice open. The records' numbers and layouts are those of [MS-XLSB]."""
    codes = list(dict.fromkeys(["General", *(code for _, code in cells.values())]))
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def relationships(**targets):
        entries = "".join(
            f'<Relationship Id="{kind}" Type="{office}/{kind}" Target="{target}"/>' for kind, target in targets.items()
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{entries}</Relationships>'

    settings = _record(153, struct.pack("<II", from_1904, 0) + _text(""))
    sheet = _record(156, struct.pack("<II", 0, 1) + _text("worksheet") + _text("Data"))
    parts = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        '<Default Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/></Types>',
        "_rels/.rels": relationships(officeDocument="xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": relationships(worksheet="worksheets/sheet1.bin", styles="styles.bin"),
        "xl/workbook.bin": _enclosed(131, settings + _enclosed(143, sheet) + _record(157, bytes(26))),
        "xl/styles.bin": _binary_styles(codes),
        "xl/worksheets/sheet1.bin": _binary_sheet(cells, codes, hidden_rows, hidden_columns, merges),
    }
    return _zipped(path, parts)


def _binary_styles(codes):
    numbers = [0, *range(164, 163 + len(codes))]
    formats = [
        _record(44, struct.pack("<H", number) + _text(code)) for number, code in zip(numbers, codes, strict=True)
    ]
    styles = [_record(47, struct.pack("<HH10xH", 0, number, 1)) for number in numbers]
    named_style = _record(47, struct.pack("<HH12x", 0xFFFF, 0))

    def counted(kind, records):
        return _enclosed(kind, b"".join(records), struct.pack("<I", len(records)))

    return _enclosed(278, counted(615, formats[1:]) + counted(626, [named_style]) + counted(617, styles))


def _binary_sheet(cells, codes, hidden_rows, hidden_columns, merges):
    records = []
    last_row = None
    for (row, column), (value, code) in sorted(cells.items()):
        if row != last_row:
            records.append(_record(0, struct.pack("<IIHxBxI", row, 0, 300, 0x10 * (row in hidden_rows), 0)))
        last_row = row
        place = struct.pack("<II", column, codes.index(code))
        if isinstance(value, str):
            records.append(_record(6, place + _text(value)))
        elif isinstance(value, bool):
            records.append(_record(4, place + bytes([value])))
        else:
            records.append(_record(5, place + struct.pack("<d", value)))
    rows, columns = zip(*cells, strict=True)
    extent = _record(148, struct.pack("<4I", min(rows), max(rows), min(columns), max(columns)))
    widths = b"".join(_record(60, struct.pack("<4IH", column, column, 2_000, 0, 1)) for column in hidden_columns)
    # A merged cell is its first and last row, and its first and last column.
    rectangles = b"".join(_record(176, struct.pack("<4I", *merge)) for merge in merges)
    merged = _enclosed(177, rectangles, struct.pack("<I", len(merges))) if merges else b""
    return _enclosed(129, extent + _enclosed(390, widths) + _enclosed(145, b"".join(records)) + merged)


def _enclosed(kind, content, fields=b""):
    """The record that ends a part has the next number after the one that begins it."""
    return _record(kind, fields) + content + _record(kind + 1, b"")


def _record(kind, fields):
    return _seven_bits_each(kind) + _seven_bits_each(len(fields)) + fields


def _seven_bits_each(number):
    return bytes([number]) if number < 128 else bytes([128 | number % 128]) + _seven_bits_each(number // 128)


def _text(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")
