"""The saved form of a table. What was read is saved too, so that a later reader's rules cannot change it."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from core.base.limits import check_memory, check_shape
from core.base.notices import Notice
from core.base.tasks import Progress, Task
from core.base.text import Text
from core.project.archive import Packer, Unpacker, require
from core.project.models import Json
from core.table.table import KINDS, Column, ReadOptions, Source, Table

ENTRY = "table.parquet"


def pack_table(table: Table, packer: Packer, waiting: Progress) -> Task[Json]:
    parts = {
        f"{part} {place}": values
        for place, column in enumerate(table.columns)
        for part, values in (("cells", column.cells), ("values", column.values), ("stored", column.stored))
        if values is not None
    }
    whole, chunk = pa.table(parts), max(5_000, 2_000_000 // len(parts))
    with (
        packer.archive.open(ENTRY, "w", force_zip64=True) as file,
        pq.ParquetWriter(
            file, whole.schema, compression="zstd", use_dictionary=False, write_statistics=False
        ) as writer,
    ):
        for first in range(0, table.rows, chunk):
            writer.write_table(whole.slice(first, chunk))
            yield Progress(waiting.phase, first / table.rows)
    source = table.source
    return {
        "name": source.name,
        "path": source.path and str(source.path.resolve()),
        "options": asdict(source.options),
        "sheets": source.sheets,
        "columns": [
            {"name": x.name, "kind": x.kind, "is_code": x.is_code, "decimal": x.decimal} for x in table.columns
        ],
        "notices": [
            {"text": str(x), "warning": x.warning, "preview": x.preview, "rows": x.rows} for x in table.notices
        ],
    }


def unpack_table(saved: Json, unpacker: Unpacker, waiting: Progress) -> Task[Table]:
    file = pq.ParquetFile(pa.BufferReader(unpacker.archive.read(ENTRY)))
    rows, columns = file.metadata.num_rows, []
    check_shape(rows, len(saved["columns"]))
    check_memory(25 * rows * len(saved["columns"]))
    groups = []
    for group in range(file.num_row_groups):
        groups.append(file.read_row_group(group))
        yield Progress(waiting.phase, group / file.num_row_groups)
    joined = pa.concat_tables(groups)
    whole = dict(zip(joined.column_names, joined.columns, strict=True))
    for place, each in enumerate(saved["columns"]):
        cells = whole[f"cells {place}"]
        require(
            cells.type == pa.string()
            and not cells.null_count
            and each["kind"] in KINDS
            and each["decimal"] in (".", ",")
        )
        values = np.array(whole[f"values {place}"], np.float64) if each["kind"] == "number" else None
        stored = np.array(whole[f"stored {place}"], bool) if f"stored {place}" in whole else None
        columns.append(Column(str(each["name"]), each["kind"], cells, values, each["is_code"], stored, each["decimal"]))
    require(rows and columns)
    path = Path(saved["path"]) if saved["path"] else None
    # A path to another computer would have this one go to the network as soon as it was looked at.
    path = None if path and str(path).startswith(("\\\\", "//")) else path
    source = Source(str(saved["name"]), path, ReadOptions(**saved["options"]), tuple(saved["sheets"]))
    notices = [
        Notice(Text("{text}", text=x["text"]), x["warning"], None, x["preview"], tuple(x["rows"]))
        for x in saved["notices"]
    ]
    return Table(tuple(columns), source, tuple(notices))
