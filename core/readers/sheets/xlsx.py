"""The scan of an XLSX workbook, whose parts are XML (ECMA-376 part 1, section 18)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from xml.etree import ElementTree

import numpy as np

from core.base.arrays import Indices, Mask
from core.readers.sheets.addresses import column_letters
from core.readers.sheets.archive import Archive
from core.readers.sheets.likeness import texts_in_xml
from core.readers.sheets.number_formats import formats_of_styles
from core.readers.sheets.scan import NARROWEST_VISIBLE, SHEET_COLUMNS, Cells, Merges, Scan, counted_on
from core.readers.sheets.squeezing import Squeeze
from core.readers.sheets.tags import ABSENT, Tags, cut_before, parents

WORKBOOK = "xl/workbook.xml"
_STYLES = "xl/styles.xml"
#: This much of a sheet holds its first rows, or at least the names of a thousand columns.
_GLANCE_BYTES = 2**16
_TRUE = ("1", "true")

#: A cell whose formula has no value or an empty one, unless its result is text, which may rightly be empty.
_CELL_WITHOUT_RESULT = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Block:
    """Some whole rows of a sheet's XML."""

    tags: Tags
    #: What stands before the name of every tag, such as "x:". Mostly nothing does.
    prefix: bytes
    row_tags: Indices
    row_of_tag: Indices
    cell_tags: Indices
    #: Each cell's attribute that gives its address, which it may lack, and its row and column.
    addresses: Indices
    rows: Indices
    columns: Indices

    def named(self, name: bytes) -> Indices:
        return self.tags.named(self.prefix + name)


class Xlsx:
    loaded_at_once = ()

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        workbook = archive.xml(WORKBOOK)
        parts = archive.related_parts(WORKBOOK)
        self._parts = {
            sheet.get("name"): parts.get(_relationship(sheet), "") for sheet in workbook.findall(".//{*}sheet")
        }
        self._from_1904 = any(settings.get("date1904") in _TRUE for settings in workbook.findall("{*}workbookPr"))
        styles = archive.xml(_STYLES)
        self._formats = formats_of_styles(
            numbers=(_format_number(style) for style in styles.findall("{*}cellXfs/{*}xf")),
            codes={_format_number(each): each.get("formatCode", "") for each in styles.findall("{*}numFmts/*")},
        )

    def scan(self, sheet: str) -> Scan:
        cells = []
        hidden_rows = []
        is_hidden_column = np.zeros(SHEET_COLUMNS, bool)
        merges = []
        uncalculated = []
        for block in self._blocks(sheet):
            cells.append(_cells(block))
            hidden_rows.append(block.row_of_tag[_are_hidden(block.tags, block.row_tags, size=b"ht")])
            _mark_hidden_columns(block, is_hidden_column)
            merges.append(_merges(block))
            if len(block.named(b"f")):
                uncalculated += [address.decode() for address in _CELL_WITHOUT_RESULT.findall(block.tags.xml)]
        return Scan(
            cells=Cells.joined(cells),
            formats=self._formats,
            from_1904=self._from_1904,
            hidden_rows=np.concatenate(hidden_rows),
            hidden_columns=np.flatnonzero(is_hidden_column),
            merges=Merges.joined(merges),
            uncalculated=uncalculated,
        )

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        sheets = {self._parts[sheet]: self._squeezed(sheet, squeeze) for sheet, squeeze in squeezes.items()}
        return self._archive.with_parts({_STYLES: [b"<styleSheet></styleSheet>"], **sheets})

    def first_texts(self, sheet: str) -> list[list[str]]:
        return texts_in_xml(self._archive.start(self._parts[sheet], _GLANCE_BYTES))

    def _blocks(self, sheet: str) -> Iterator[_Block]:
        chunks = self._archive.chunks(self._parts[sheet])
        head = next(chunks, b"")
        root = re.search(rb"<(\w+:)?worksheet", head)
        prefix = (root and root[1]) or b""
        last_row = -1
        for xml in cut_before(b"<%srow" % prefix, chain([head], chunks)):
            block = _block(Tags(xml), prefix, last_row)
            last_row = int(block.row_of_tag[-1]) if len(block.row_of_tag) else last_row
            yield block

    def _squeezed(self, sheet: str, squeeze: Squeeze) -> Iterator[bytes]:
        """calamine goes by a cell's own address where it has one, so each filled cell is given its new one."""
        letters = [column_letters(column).encode() for column in range(len(squeeze.columns))]
        for block in self._blocks(sheet):
            filled = _are_filled(block)
            after_names = block.cell_tags[filled] + len(b"<%sc" % block.prefix)
            addresses = block.addresses[filled]
            _, after_letters = block.tags.letters(addresses)
            _, after_digits = block.tags.digits(after_letters)
            starts = np.where(addresses == ABSENT, after_names, addresses - len(' r="'))
            ends = np.where(addresses == ABSENT, after_names, after_digits + len('"'))
            rows = squeeze.new_rows(block.rows[filled]).tolist()
            columns = squeeze.new_columns(block.columns[filled]).tolist()
            new = [b' r="%s%d"' % (letters[column], row + 1) for row, column in zip(rows, columns, strict=True)]
            yield block.tags.edited(zip(starts.tolist(), ends.tolist(), new, strict=True))


def _relationship(sheet: ElementTree.Element) -> str:
    return next((value for key, value in sheet.attrib.items() if key.endswith("}id")), "")


def _format_number(element: ElementTree.Element) -> int:
    number = element.get("numFmtId", "")
    return int(number) if number.isdecimal() else 0


def _block(tags: Tags, prefix: bytes, last_row: int) -> _Block:
    """A row or a cell that does not say where it is follows the one before it."""
    row_tags = tags.named(prefix + b"row")
    row_of_tag = counted_on(tags.integers(tags.attribute(row_tags, b"r"), default=0) - 1, before=last_row)
    cell_tags = tags.named(prefix + b"c") if len(row_tags) else row_tags
    owners = parents(row_tags, cell_tags)
    addresses = tags.attribute(cell_tags, b"r")
    column_numbers, after_letters = tags.letters(addresses)
    row_numbers = tags.integers(after_letters)
    return _Block(
        tags=tags,
        prefix=prefix,
        row_tags=row_tags,
        row_of_tag=row_of_tag,
        cell_tags=cell_tags,
        addresses=addresses,
        rows=np.where(row_numbers == ABSENT, row_of_tag[owners], row_numbers - 1),
        columns=counted_on(column_numbers - 1, restarts=np.diff(owners, prepend=ABSENT) != 0),
    )


def _cells(block: _Block) -> Cells:
    styles = block.tags.integers(block.tags.attribute(block.cell_tags, b"s"), default=0)
    return Cells.found(rows=block.rows, columns=block.columns, styles=styles, filled=_are_filled(block))


def _merges(block: _Block) -> Merges:
    """Each is given as a range, such as "A2:A5"."""
    tags = block.tags
    merged = block.named(b"mergeCell")
    if not len(merged):
        return Merges()
    first_columns, position = tags.letters(tags.attribute(merged, b"ref"))
    first_rows, position = tags.digits(position)
    is_range = tags.start_with(position, b":")
    last_columns, position = tags.letters(position[is_range] + len(":"))
    return Merges(
        first_rows=first_rows[is_range] - 1,
        last_rows=tags.integers(position) - 1,
        first_columns=first_columns[is_range] - 1,
        last_columns=last_columns - 1,
    )


def _are_filled(block: _Block) -> Mask:
    """Which cells have a value or a text of their own."""
    is_filled = np.zeros(len(block.cell_tags), bool)
    if len(block.cell_tags):
        for name in (b"v", b"is"):
            is_filled[parents(block.cell_tags, block.named(name))] = True
    return is_filled


def _are_hidden(tags: Tags, elements: Indices, size: bytes) -> Mask:
    """Which rows or columns are marked as hidden, as those of a filter or a closed group are, or have no `size`."""
    marks = tags.attribute(elements, b"hidden")
    is_hidden = np.any([tags.start_with(marks, word.encode()) for word in _TRUE], axis=0)
    return is_hidden | _are_too_small(tags, tags.attribute(elements, size))


def _are_too_small(tags: Tags, sizes: Indices) -> Mask:
    is_too_small = tags.start_with(sizes, b"0")
    is_too_small[is_too_small] = [float(tags.text(size)) < NARROWEST_VISIBLE for size in sizes[is_too_small].tolist()]
    return is_too_small


def _mark_hidden_columns(block: _Block, is_hidden: Mask) -> None:
    tags = block.tags
    ranges = block.named(b"col")
    if not len(ranges):
        return
    # A sheet may hide all its columns but those that it lists.
    if _are_too_small(tags, tags.attribute(block.named(b"sheetFormatPr"), b"defaultColWidth")).any():
        is_hidden[:] = True
    firsts = tags.integers(tags.attribute(ranges, b"min"), default=1)
    lasts = tags.integers(tags.attribute(ranges, b"max"), default=0)
    for first, last, hidden in zip(firsts, lasts, _are_hidden(tags, ranges, size=b"width"), strict=True):
        is_hidden[first - 1 : last] = hidden
