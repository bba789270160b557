"""The scan of an ODS workbook (OpenDocument 1.3 part 3, section 9.1).

One XML part holds all its sheets. Rows and cells do not say where they are, only how often they are repeated.
"""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from core.base.arrays import Indices, Mask, Vector
from core.readers.sheets.archive import Archive
from core.readers.sheets.scan import SHEET_COLUMNS, SHEET_ROWS, Cells, Merges, Scan, spread
from core.readers.sheets.squeezing import Squeeze, check_area
from core.readers.sheets.tags import ABSENT, Tags, cut_before, parents
from core.table.sheet_cells import NumberFormat

CONTENT = "content.xml"

_SHEET_TAG = re.compile(rb"<table:table\s[^>]*?table:name=([\"'])(.*?)\1")
_ROW = b"table:table-row"
_REPEATED_ROWS = b"table:number-rows-repeated"
_REPEATED_COLUMNS = b"table:number-columns-repeated"
#: A duration of ISO 8601, such as -PT36H00M00S, and how many of each of its units make a day.
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?")
_UNITS_IN_A_DAY = (1, 24, 1_440, 86_400)

#: ODS has no format codes, so these styles are told from a cell's type and from the text that it displays.
_MOST_PADDED_DIGITS = 30
_FORMATS: tuple[NumberFormat | None, ...] = (
    None,
    "0.00%",
    "hh:mm:ss",
    "[h]:mm:ss",
    *("0" * digits for digits in range(1, _MOST_PADDED_DIGITS + 1)),
)
_PERCENTAGE = _FORMATS.index("0.00%")
_TIME = _FORMATS.index("hh:mm:ss")
_LONG_TIME = _FORMATS.index("[h]:mm:ss")
_ONE_DIGIT = _FORMATS.index("0")


@dataclass(frozen=True, eq=False, kw_only=True)
class _Runs:
    """Rows, cells or columns, each of which stands for a run of equal ones."""

    tags: Indices
    #: The attribute that gives each one's count, which it may lack.
    attributes: Indices
    firsts: Indices
    counts: Indices


@dataclass(frozen=True, eq=False, kw_only=True)
class _Block:
    """Some whole rows of one sheet."""

    #: None for what comes before the first sheet.
    sheet: str | None
    tags: Tags
    rows: _Runs
    cells: _Runs
    #: Each cell's place among the rows.
    owners: Indices


class Ods:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._scans = {
            sheet: _scan(blocks)
            for sheet, blocks in groupby(self._blocks(), lambda block: block.sheet)
            if sheet is not None
        }
        self.loaded_at_once = tuple(self._scans)

    def scan(self, sheet: str) -> Scan:
        return self._scans.get(sheet, Scan())

    def for_calamine(self, squeezes: Mapping[str, Squeeze]) -> bytes:
        if not squeezes:
            return self._archive.data
        blocks = (_squeezed(block, squeezes.get(block.sheet or "")) for block in self._blocks())
        return self._archive.with_parts({CONTENT: blocks})

    def _blocks(self) -> Iterator[_Block]:
        sheet = None
        next_row = 0
        for xml in cut_before(b"<" + _ROW, self._archive.chunks(CONTENT)):
            done = 0
            for sheet_tag in _SHEET_TAG.finditer(xml):
                yield _block(sheet, Tags(xml[done : sheet_tag.start()]), next_row)
                done = sheet_tag.start()
                sheet = html.unescape(sheet_tag[2].decode())
                next_row = 0
            block = _block(sheet, Tags(xml[done:]), next_row)
            next_row += int(block.rows.counts.sum())
            yield block


def _runs(tags: Tags, elements: Indices, repeats: bytes, first: int = 0) -> _Runs:
    attributes = tags.attribute(elements, repeats)
    counts = tags.integers(attributes, default=1)
    return _Runs(tags=elements, attributes=attributes, firsts=first + np.cumsum(counts) - counts, counts=counts)


def _block(sheet: str | None, tags: Tags, next_row: int) -> _Block:
    rows = _runs(tags, tags.named(_ROW), _REPEATED_ROWS, first=next_row)
    cell_tags = np.sort(np.concatenate([tags.named(b"table:table-cell"), tags.named(b"table:covered-table-cell")]))
    cells = _runs(tags, cell_tags, _REPEATED_COLUMNS)
    owners = parents(rows.tags, cell_tags)
    first_of_own_row = np.searchsorted(owners, owners)
    cells.firsts[:] -= cells.firsts[first_of_own_row]
    return _Block(sheet=sheet, tags=tags, rows=rows, cells=cells, owners=owners)


def _scan(blocks: Iterator[_Block]) -> Scan:
    parts = []
    days = []
    hidden_rows = []
    hidden_columns = []
    merges = []
    count = 0
    for block in blocks:
        tags = block.tags
        types = tags.attribute(block.cells.tags, b"office:value-type")
        filled = np.flatnonzero(_are_filled(block, types))
        heights = block.rows.counts[block.owners[filled]]
        widths = block.cells.counts[filled]
        # A few bytes can repeat a cell all over the sheet.
        count += int((heights * widths.astype(float)).sum())
        check_area(count)
        each = np.repeat(filled, heights * widths)
        down, across = np.divmod(spread(np.zeros_like(filled), heights * widths), block.cells.counts[each])
        parts.append(
            Cells.found(
                rows=block.rows.firsts[block.owners[each]] + down,
                columns=block.cells.firsts[each] + across,
                styles=_styles(block, types)[each],
                filled=np.ones(len(each), bool),
            )
        )
        days.append(_days(block)[each])
        hidden_rows.append(_hidden(tags, block.rows, SHEET_ROWS))
        columns = _runs(tags, tags.named(b"table:table-column"), _REPEATED_COLUMNS)
        hidden_columns.append(_hidden(tags, columns, SHEET_COLUMNS))
        merges.append(_merges(block))
    cells = Cells.joined(parts)
    all_days = np.concatenate(days)
    _mark_times(cells, all_days)
    return Scan(
        cells=cells,
        formats=_FORMATS,
        days=None if np.isnan(all_days).all() else all_days,
        hidden_rows=np.concatenate(hidden_rows),
        hidden_columns=np.concatenate(hidden_columns),
        merges=Merges.joined(merges),
    )


def _merges(block: _Block) -> Merges:
    tags = block.tags
    if b"-spanned" not in tags.xml:
        return Merges()
    heights = tags.integers(tags.attribute(block.cells.tags, b"table:number-rows-spanned"), default=1)
    widths = tags.integers(tags.attribute(block.cells.tags, b"table:number-columns-spanned"), default=1)
    is_merged = (heights > 1) | (widths > 1)
    first_rows = block.rows.firsts[block.owners[is_merged]]
    first_columns = block.cells.firsts[is_merged]
    return Merges(
        first_rows=first_rows,
        last_rows=first_rows + heights[is_merged] - 1,
        first_columns=first_columns,
        last_columns=first_columns + widths[is_merged] - 1,
    )


def _are_filled(block: _Block, types: Indices) -> Mask:
    """Which cells have a type, a formula or a text."""
    tags = block.tags
    has_formula = tags.attribute(block.cells.tags, b"table:formula") != ABSENT
    is_filled = (types != ABSENT) | has_formula
    is_filled[~is_filled] = tags.start_with(tags.following(block.cells.tags[~is_filled]), b"<text:p")
    return is_filled


def _styles(block: _Block, types: Indices) -> Indices:
    tags = block.tags
    styles = np.where(tags.start_with(types, b"percentage"), _PERCENTAGE, 0)
    paragraphs = tags.following(block.cells.tags)
    texts = paragraphs + len("<text:p>")
    starts_with_zero = np.flatnonzero(tags.start_with(paragraphs, b"<text:p>0") & tags.start_with(types, b"float"))
    for cell in starts_with_zero[tags.integers(texts[starts_with_zero] + 1) != ABSENT].tolist():
        displayed = tags.xml[texts[cell] : tags.xml.index(b"<", texts[cell])]
        if displayed.isdigit() and len(displayed) <= _MOST_PADDED_DIGITS:
            styles[cell] = _ONE_DIGIT + len(displayed) - 1
    return styles


def _days(block: _Block) -> Vector:
    """The value of each cell that is a time. calamine reads only those within a day."""
    values = block.tags.attribute(block.cells.tags, b"office:time-value")
    days = np.full(len(values), np.nan)
    for cell in np.flatnonzero(values != ABSENT).tolist():
        if duration := _DURATION.fullmatch(block.tags.text(values[cell])):
            sign, *amounts = duration.groups()
            length = sum(float(amount or 0) / units for amount, units in zip(amounts, _UNITS_IN_A_DAY, strict=True))
            days[cell] = -length if sign else length
    return days


def _mark_times(cells: Cells, days: Vector) -> None:
    """One type serves times of day and durations. A column holds durations if any of them is no time of day."""
    is_time = ~np.isnan(days)
    columns_of_durations = np.unique(cells.columns[(days < 0) | (days >= 1)])
    cells.styles[is_time] = np.where(np.isin(cells.columns[is_time], columns_of_durations), _LONG_TIME, _TIME)


def _hidden(tags: Tags, runs: _Runs, limit: int) -> Indices:
    """The rows or columns that are hidden by hand, in a closed group or by a filter."""
    visibility = tags.attribute(runs.tags, b"table:visibility")
    is_hidden = tags.start_with(visibility, b"collapse") | tags.start_with(visibility, b"filter")
    firsts = runs.firsts[is_hidden]
    return spread(firsts, np.minimum(runs.counts[is_hidden], limit - firsts).clip(min=0))


def _squeezed(block: _Block, squeeze: Squeeze | None) -> bytes:
    """Each row and cell is repeated only as often as it is kept, which may be never."""
    if squeeze is None:
        return block.tags.edited([])
    rows = block.rows
    cells = block.cells
    row_counts = squeeze.new_rows(rows.firsts + rows.counts) - squeeze.new_rows(rows.firsts)
    cell_counts = squeeze.new_columns(cells.firsts + cells.counts) - squeeze.new_columns(cells.firsts)
    # calamine misplaces whatever follows a row that is repeated no times, so such a row is taken out.
    is_gone = row_counts == 0
    edits = [(tag, block.tags.after_element(tag), b"") for tag in rows.tags[is_gone].tolist()]
    row_counts[is_gone] = rows.counts[is_gone]
    cell_counts = np.where(is_gone[block.owners], cells.counts, cell_counts)
    edits += _recounted(block.tags, rows, counts=row_counts, repeats=_REPEATED_ROWS)
    edits += _recounted(block.tags, cells, counts=cell_counts, repeats=_REPEATED_COLUMNS)
    return block.tags.edited(edits)


def _recounted(tags: Tags, runs: _Runs, *, counts: Indices, repeats: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The edits that give the runs other counts."""
    _, ends = tags.digits(runs.attributes)
    for run in np.flatnonzero(counts != runs.counts).tolist():
        if runs.attributes[run] == ABSENT:
            after_name = tags.after_name(runs.tags[run])
            yield after_name, after_name, b' %s="%d"' % (repeats, counts[run])
        else:
            yield runs.attributes[run], ends[run], b"%d" % counts[run]
