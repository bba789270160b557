"""Cuts the table out of a grid of text, for text files and sheets alike. Whatever is left out is said."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.base.arrays import Indices, Mask, Vector, spaced
from core.base.formatting import listing, shorten
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text, plural
from core.readers.header import Layout
from core.readers.numbers import cell_kind, evidence, parse_numbers
from core.readers.raw import RawColumn, RawTable, no_rows, reading
from core.table.cells import flags, rows_holding, take

_TOTALS = [
    *("total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt", "gesamtergebnis"),
    *(
        "insgesamt",
        "zwischensumme",
        "somme",
        "total général",
        "sous-total",
        "totale",
        "totaal",
        "suma",
        "total general",
    ),
    *("razem", "итого", "всего", "合计", "总计", "小计", "总和", "合計", "總計", "総計", "小計", "합계"),
]
_AVERAGES = ["average", "mean", "avg", "mittelwert", "durchschnitt", "moyenne", "promedio", "平均", "平均值"]
_NOTE = re.compile(r"^\W|[:：。]|\S+ \S+ \S+|^(notes?|source|quelle|end|注|备注|说明|数据来源)", re.IGNORECASE)
_TAIL_ROWS = 30


def describe_head(head: list[list[str]], layout: Layout) -> list[Notice]:
    """Notices about what stood above the data."""
    top = layout.first if layout.header is None else layout.header
    titles, units = _quoted(head[:top]), _quoted(head[top + 1 : layout.first])
    notices = []
    if titles:
        notices.append(
            plural(
                "Skipped {n:,} line above the table: {text}.",
                "Skipped {n:,} lines above the table: {text}.",
                len(titles),
                text=listing(titles, 3),
            )
        )
    if units:
        notices.append(Text("Skipped units or descriptions under the column names: {text}.", text=listing(units, 3)))
    if layout.header is None:
        notices.append(Text("The table has no column names, so its first row was read as data."))
    return [Notice(text, preview=True) for text in notices]


def _quoted(rows: list[list[str]]) -> list[str]:
    lines = (" ".join(row).strip() for row in rows)
    return [f"“{shorten(line)}”" for line in lines if line]


def trim(raw: RawTable) -> Task[None]:
    """Drop empty rows, repeated names, totals and closing notes, and columns with neither name nor cells."""
    raw.columns = [
        column for column in raw.columns if column.name.strip() or not _is_blank(column.cells.slice(0, 99)).all()
        or not _is_blank(column.cells).all()
    ]  # fmt: skip
    if not raw.columns or not len(raw.columns[0].cells):
        raise no_rows()
    empty = _rows_like(raw, [""] * len(raw.columns))
    yield reading(0.0)
    keep = np.ones(len(raw.columns[0].cells), bool)
    keep[empty] = False
    if not keep.any():
        raise no_rows()
    if any(column.name for column in raw.columns) and len(raw.columns) > 1:
        repeated = _rows_like(raw, [column.name.strip() for column in raw.columns])
        _drop(raw, keep, repeated, Text("Skipped the column names where they are repeated, in {places}."))
    sample = spaced(len(keep), 100)
    kinds = [[cell_kind(cell) for cell in take(column.cells, sample).to_pylist()] for column in raw.columns[:100]]
    numeric = [c for c, found in enumerate(kinds) if found.count("number") > found.count("text") + found.count("date")]
    notes = _closing_notes(raw, keep, numeric)
    if len(notes):
        text = listing(_quoted([_row(raw, row) for row in notes]), 3)
        raw.notices.append(Notice(Text("Skipped notes below the table: {text}.", text=text)))
        keep[notes] = False
    yield reading(0.0)
    totals = yield from _totals(raw, keep, numeric)
    _drop(raw, keep, totals, Text("Skipped totals in {places}."))
    if not keep.any():
        raise no_rows()
    inside = int((empty < np.flatnonzero(keep)[-1]).sum())
    if inside:
        raw.notices.append(Notice(plural("Skipped {n:,} empty row.", "Skipped {n:,} empty rows.", inside)))
    if not keep.all():
        count = int(keep.sum())
        for column in raw.columns:
            column.cells = column.cells.slice(0, count) if keep[:count].all() else column.cells.filter(keep)
            column.stored = None if column.stored is None else column.stored[keep]
            yield reading(0.0)
        raw.lines = None if raw.lines is None else raw.lines[keep]


def _drop(raw: RawTable, keep: Mask, rows: Indices, sentence: Text) -> None:
    if len(rows):
        keep[rows] = False
        raw.notices.append(Notice(sentence.filled(places=listing([raw.place(row) for row in rows]))))


def _is_blank(cells: pa.ChunkedArray) -> Mask:
    return flags(pc.equal(pc.utf8_trim_whitespace(cells), ""))


def _row(raw: RawTable, row: int) -> list[str]:
    return [column.cells[int(row)].as_py().strip() for column in raw.columns]


def _rows_like(raw: RawTable, wanted: list[str]) -> Indices:
    """The rows whose cells are these, case and outer spaces aside. Each column narrows them down."""
    rows = None
    for column, text in zip(raw.columns, wanted, strict=True):
        cells = column.cells if rows is None else take(column.cells, rows)
        same = rows_holding(cells, [text.lower()])
        rows = same if rows is None else rows[same]
        if not len(rows):
            break
    assert rows is not None
    return rows


def _closing_notes(raw: RawTable, keep: Mask, numeric: list[int]) -> Indices:
    """Sparse rows at the end that read as notes. A last row that merely lacks its values stays."""
    width = len(raw.columns)
    tail = np.flatnonzero(keep)[1:][-_TAIL_ROWS:]
    start = len(keep)
    for row in tail[::-1]:
        cells = _row(raw, row)
        filled = [cell for cell in cells if cell]
        kinds = [cell_kind(cells[c]) for c in numeric]
        captioned = len(filled) == 2 and width > 2 and filled[0].endswith((":", "："))
        if not captioned and ("number" in kinds or len(filled) > max(1, width / 2) or (width == 1 and keep[row - 1])):
            break
        alone = len(filled) == 1 and _NOTE.search(filled[0]) and cell_kind(filled[0]) == "text"
        if captioned or alone or "text" in kinds or (not keep[row - 1] and cell_kind(filled[0]) == "text"):
            start = row
    # A lone word just above notes is one of them.
    while (
        start < len(keep)
        and start - 1 in tail
        and keep[start - 1]
        and width > 2
        and _is_lone_word(_row(raw, start - 1))
    ):
        start -= 1
    return tail[tail >= start]


def _is_lone_word(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and filled[0].isalpha()


def _totals(raw: RawTable, keep: Mask, numeric: list[int]) -> Task[Indices]:
    """Rows that sum up or average other rows. The label alone does not decide: there is a company called Total."""
    labels: dict[int, str] = {}
    words = [variant for word in _TOTALS + _AVERAGES for variant in (word, f"{word}:", f"{word}：")]
    kept = np.flatnonzero(keep)
    for c, column in enumerate(raw.columns[:2]):
        if c not in numeric:
            for row in rows_holding(column.cells, words):
                labels[int(row)] = column.cells[int(row)].as_py()
    if len(labels) > max(2, len(kept) / 3):
        labels = {}  # A category, such as the rating "Average".
    for row in kept[-3:]:
        cells = _row(raw, row)
        text = [cell for cell in cells if cell_kind(cell) in ("text", "date")]
        if len(text) == 1 and any(word in text[0].lower() for word in _TOTALS + _AVERAGES):
            labels[int(row)] = text[0]
        elif not text and row == kept[-1] and len(kept) > 4 and not all(cells):
            labels[int(row)] = ""
    labels = {row: label.strip().lower().rstrip(":：") for row, label in labels.items() if keep[row]}
    if not labels or not numeric:
        return np.empty(0, np.int64)

    data = keep.copy()
    data[list(labels)] = False
    columns = []
    for c in numeric[:12]:
        point, comma, _ = evidence(take(raw.columns[c].cells, spaced(len(keep), 1000)))
        european = comma > point or (comma == point and raw.options.separator == ";")
        columns.append(parse_numbers(raw.columns[c].cells, "," if european else "."))
        yield reading(0.0)
    sums = [np.concatenate([[0], np.cumsum(np.where(data, np.nan_to_num(values), 0))]) for values in columns]
    found, previous = [], 0
    for row, label in sorted(labels.items()):
        spans = [(0, len(data)), (previous, row)]
        if _sums_up(row, label, spans, columns, sums, data, at_end=row >= kept[-3:][0]):
            found.append(row)
            previous = row
        elif label in _TOTALS:
            doubt = Text("Kept {place}: it is labelled as a total but does not add up the rows.", place=raw.place(row))
            raw.notices += [Notice(doubt, warning=True)] if row == max(labels) else []
    return np.array(found, np.int64)


def _sums_up(
    row: int,
    label: str,
    spans: list[tuple[int, int]],
    columns: list[Vector],
    sums: list[Vector],
    data: Mask,
    at_end: bool,
) -> bool:
    given = [(values[row], running, values) for values, running in zip(columns, sums, strict=True)]
    given = [entry for entry in given if not np.isnan(entry[0])]
    named = label in _TOTALS
    if not any(value for value, _, _ in given):
        return named and at_end  # Formulas that were never calculated.
    for first, last in spans:
        count = int(data[first:last].sum()) if label in _AVERAGES else 1
        agree = [
            np.isclose(value * count, running[last] - running[first], rtol=0.01 if label else 1e-6, atol=0)
            for value, running, _ in given
            if value
        ]
        if (any(agree) if named else sum(agree) > len(agree) / 2) and (at_end or label not in _AVERAGES):
            return True
    # Totals of rows that were filtered away do not add up, but still tower over every row.
    return named and at_end and all(value > np.nanmax(values[data], initial=0) for value, _, values in given)


def columns_from(names: list[str], cells: list[pa.ChunkedArray]) -> list[RawColumn]:
    return [RawColumn(names[c] if c < len(names) else "", column) for c, column in enumerate(cells)]
