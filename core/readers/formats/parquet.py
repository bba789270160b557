"""Parquet."""

import pyarrow as pa
import pyarrow.parquet as pq

from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.formats.typed_columns import from_arrow
from core.readers.raw import RawTable, damaged, reading

#: The memory that a cell takes while it is read, roughly.
_BYTES_PER_CELL = 40
#: Cells decoded between two reports of progress.
_BATCH_CELLS = 2_000_000


def read_parquet(data: bytes) -> Task[RawTable]:
    columns = []
    try:
        table = yield from _decode(data)
        for place, (name, values) in enumerate(zip(table.column_names, table.columns, strict=True)):
            is_pandas_row_number = name.startswith("__index_level_") and pa.types.is_integer(values.type)
            if not is_pandas_row_number:
                columns.append(from_arrow(name, values))
            yield reading(place / table.num_columns)
    except (pa.ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
        raise damaged(Text("Parquet file")) from error
    return RawTable(columns)


def _decode(data: bytes) -> Task[pa.Table]:
    # Spark's and Hive's timestamps would become nanoseconds, in which the year 9999 wraps round to 1816.
    file = pq.ParquetFile(pa.BufferReader(data), coerce_int96_timestamp_unit="us")
    rows = file.metadata.num_rows
    width = len(file.schema_arrow.names)
    check_shape(rows, width)
    check_memory(_BYTES_PER_CELL * rows * width)
    batches = []
    for batch in file.iter_batches(1 + _BATCH_CELLS // max(width, 1)):
        batches.append(batch)
        yield reading(0.0)
    table = pa.Table.from_batches(batches, file.schema_arrow)
    # A damaged file can decode to text that is not UTF-8.
    table.validate(full=True)
    return table
