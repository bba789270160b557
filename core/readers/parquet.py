"""Parquet."""

import pyarrow as pa
import pyarrow.parquet as pq

from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import RawTable, damaged, from_arrow, reading


def read_parquet(data: bytes) -> Task[RawTable]:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        names = file.schema_arrow.names
        check_shape(file.metadata.num_rows, len(names))
        check_memory(40 * file.metadata.num_rows * len(names))
        batches = []
        for batch in file.iter_batches(1 + 2_000_000 // max(len(names), 1)):
            batches.append(batch)
            yield reading(0.0)
        table = pa.Table.from_batches(batches, file.schema_arrow)
        table.validate(full=True)
        columns = []
        for place, name in enumerate(names):
            # pandas saves its own row numbers under this name.
            if not name.startswith("__index_level_") or not pa.types.is_integer(table.column(place).type):
                columns.append(from_arrow(name, table.column(place)))
            yield reading(place / len(names))
    except (pa.ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
        raise damaged(Text("Parquet file")) from error
    return RawTable(columns)
