"""The saved form of a table. What was read is saved too, so that a later reader's rules cannot change it."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pyarrow as pa

from core.base.limits import check_memory, check_shape
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.project.archive import Json, Packer, Unpacker, require
from core.project.meanings import unpack_meaning
from core.project.number_styles import unpack_number_style
from core.table.meaning import Meaning
from core.table.number_style import PLAIN, DecimalBasis
from core.table.sheet_cells import Heading, SheetCells
from core.table.table import KINDS, Column, Part, ReadOptions, Source, Table
from core.table.writings import Writing, Writings

ENTRY = "table.parquet"
#: The column of that file which says of each row whether the workbook hid it.
_HIDDEN = "hidden"

#: A row group holds about this many values, so that saving pauses often, but no fewer rows than compress well.
VALUES_IN_A_GROUP = 2_000_000
FEWEST_ROWS_IN_A_GROUP = 5_000
#: Roughly what a cell takes once it is unpacked: its text, its offset and its number.
BYTES_FOR_A_CELL = 25


def pack_table(table: Table, packer: Packer, waiting: Progress, entry: str = ENTRY) -> Task[Json]:
    """`entry` names the file of its cells in the archive."""
    yield from _write_cells(table, packer, waiting, entry=entry)
    return {
        **_pack_source(table.source),
        "columns": [_pack_column(column) for column in table.columns],
        "notices": pack_notices(table.notices),
    }


def unpack_table(saved: Json, unpacker: Unpacker, waiting: Progress, entry: str = ENTRY) -> Task[Table]:
    parts = yield from _read_cells(len(saved["columns"]), unpacker, waiting, entry=entry)
    columns = tuple(_unpack_column(column, place, parts) for place, column in enumerate(saved["columns"]))
    require(columns)
    return Table(
        columns=columns,
        source=_unpack_source(saved),
        notices=unpack_notices(saved["notices"]),
        hidden_rows=tuple(np.flatnonzero(np.array(parts.get(_HIDDEN, ()), bool)).tolist()),
    )


def pack_notices(notices: Iterable[Notice]) -> list[Json]:
    return [
        {"text": str(notice), "warning": notice.warning, "preview": notice.preview, "rows": notice.rows}
        for notice in notices
    ]


def unpack_notices(saved: Iterable[Json]) -> tuple[Notice, ...]:
    return tuple(map(_unpack_notice, saved))


def _pack_source(source: Source) -> Json:
    packed: Json = {
        "name": source.name,
        "path": str(source.path.resolve()) if source.path else None,
        "options": asdict(source.options),
        "given": asdict(source.given),
        "sheets": source.sheets,
        "header": source.header,
    }
    if source.parts:
        packed["parts"] = [
            {"name": part.name, "rows": part.rows, "source": _pack_source(part.source)} for part in source.parts
        ]
    return packed


def _unpack_source(saved: Json) -> Source:
    parts = [
        Part(str(part["name"]), _unpack_source(part["source"]), int(part["rows"])) for part in saved.get("parts", ())
    ]
    return Source(
        name=str(saved["name"]),
        path=_local_path(saved["path"]),
        options=ReadOptions(**saved["options"]),
        sheets=tuple(saved["sheets"]),
        header=tuple(None if name is None else str(name) for name in saved.get("header", ())),
        parts=tuple(parts),
        given=ReadOptions(**(saved.get("given") or saved["options"])),
    )


def _pack_column(column: Column) -> Json:
    packed: Json = {
        "name": column.name,
        "kind": column.kind,
        "is_code": column.is_code,
        "decimal": column.decimal,
        "decimal_basis": column.decimal_basis,
        "hidden": column.hidden,
    }
    if column.day_first is not None:
        packed["day_first"] = column.day_first
    if column.number_style != PLAIN:
        packed["number_style"] = asdict(column.number_style)
    if column.meaning != Meaning():
        packed["meaning"] = asdict(column.meaning)
    if sheet_cells := column.sheet_cells:
        packed |= {"formats": sheet_cells.formats, "from_1904": sheet_cells.from_1904, "heading": sheet_cells.heading}
    if column.writings:
        packed["writings"] = [asdict(way) for way in column.writings.ways]
    return packed


def _parts_of(column: Column) -> dict[str, pa.ChunkedArray | np.ndarray]:
    """All that a column has for each of its rows."""
    parts = {"cells": column.cells, "values": column.values, "stored": column.stored}
    if sheet_cells := column.sheet_cells:
        parts |= {"formats": sheet_cells.format_of_row, "serials": sheet_cells.serials, "errors": sheet_cells.errors}
    if column.writings:
        parts["writings"] = column.writings.way_of_row
    return {name: values for name, values in parts.items() if values is not None}


def _write_cells(table: Table, packer: Packer, waiting: Progress, *, entry: str) -> Task[None]:
    # A command that saves no table need not wait for this.
    import pyarrow.parquet as pq

    parts = {
        f"{part} {place}": values
        for place, column in enumerate(table.columns)
        for part, values in _parts_of(column).items()
    }
    if table.hidden_rows:
        parts[_HIDDEN] = np.isin(np.arange(table.rows), table.hidden_rows)
    joined = pa.table(parts)
    group_rows = max(FEWEST_ROWS_IN_A_GROUP, VALUES_IN_A_GROUP // len(parts))
    with (
        packer.archive.open(entry, "w", force_zip64=True) as file,
        pq.ParquetWriter(
            file, joined.schema, compression="zstd", use_dictionary=False, write_statistics=False
        ) as writer,
    ):
        for first in range(0, table.rows, group_rows):
            writer.write_table(joined.slice(first, group_rows))
            yield Progress(waiting.phase, first / table.rows)


def _read_cells(columns: int, unpacker: Unpacker, waiting: Progress, *, entry: str) -> Task[dict[str, pa.ChunkedArray]]:
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(unpacker.archive.read(entry)))
    rows = file.metadata.num_rows
    require(rows)
    check_shape(rows, columns)
    check_memory(BYTES_FOR_A_CELL * rows * columns)
    groups = []
    for group in range(file.num_row_groups):
        groups.append(file.read_row_group(group))
        yield Progress(waiting.phase, group / file.num_row_groups)
    joined = pa.concat_tables(groups)
    return dict(zip(joined.column_names, joined.columns, strict=True))


def _unpack_column(saved: Json, place: int, parts: dict[str, pa.ChunkedArray]) -> Column:
    cells = parts[f"cells {place}"]
    stored = parts.get(f"stored {place}")
    values = parts.get(f"values {place}")
    require(values is not None or saved["kind"] != "number")
    require(cells.type == pa.string() and not cells.null_count)
    require(saved["kind"] in KINDS)
    require(saved["decimal"] in (".", ","))
    decimal_basis = saved.get("decimal_basis", "assumed")
    require(decimal_basis in get_args(DecimalBasis))
    return Column(
        name=str(saved["name"]),
        kind=saved["kind"],
        cells=cells,
        values=None if values is None else np.array(values, np.float64),
        is_code=saved["is_code"],
        stored=None if stored is None else np.array(stored, bool),
        decimal=saved["decimal"],
        decimal_basis=decimal_basis,
        number_style=unpack_number_style(saved.get("number_style")),
        day_first=bool(saved["day_first"]) if "day_first" in saved else None,
        hidden=bool(saved.get("hidden")),
        sheet_cells=_unpack_sheet_cells(saved, place, parts) if "formats" in saved else None,
        meaning=unpack_meaning(saved["meaning"]) if "meaning" in saved else Meaning(),
        writings=_unpack_writings(saved["writings"], parts[f"writings {place}"]) if "writings" in saved else None,
    )


def _unpack_writings(saved: list[Json], places: pa.ChunkedArray) -> Writings:
    way_of_row = np.array(places)
    require(way_of_row.dtype.kind == "u" and way_of_row.max() < len(saved))
    require(all(way["decimal"] in (".", ",") for way in saved))
    ways = [
        Writing(
            decimal=way["decimal"],
            number_style=unpack_number_style(way["number_style"]),
            day_first=None if way["day_first"] is None else bool(way["day_first"]),
            has_types=bool(way["has_types"]),
            counts_days=bool(way["counts_days"]),
        )
        for way in saved
    ]
    return Writings(ways=tuple(ways), way_of_row=way_of_row)


def _unpack_sheet_cells(saved: Json, place: int, parts: dict[str, pa.ChunkedArray]) -> SheetCells:
    formats = tuple(saved["formats"])
    format_of_row = np.array(parts[f"formats {place}"])
    serials = parts.get(f"serials {place}")
    errors = parts.get(f"errors {place}")
    require(all(each is None or type(each) in (str, int) for each in formats))
    require(format_of_row.dtype.kind == "u" and format_of_row.max() < len(formats))
    require(serials is None or not np.isinf(np.array(serials, np.float64)).any())
    return SheetCells(
        formats=formats,
        format_of_row=format_of_row,
        serials=None if serials is None else np.array(serials, np.float64),
        from_1904=bool(saved["from_1904"]),
        errors=None if errors is None else np.array(errors, bool),
        heading=_unpack_heading(saved["heading"]) if saved["heading"] else None,
    )


def _unpack_heading(saved: list[Any]) -> Heading:
    text, value, number_format = saved
    require(np.isfinite(value) and type(number_format) in (str, int))
    return Heading(str(text), float(value), number_format)


def _local_path(saved: str | None) -> Path | None:
    """A path to another computer would have this one go to the network as soon as it was looked at."""
    if not saved or str(Path(saved)).startswith(("\\\\", "//")):
        return None
    return Path(saved)


def _unpack_notice(saved: Json) -> Notice:
    text = Text("{text}", text=saved["text"])
    return Notice(text, warning=saved["warning"], preview=saved["preview"], rows=tuple(saved["rows"]))
