"""The embedded DuckDB that steps run on. It is handed columns, and can reach no file, extension or network."""

from collections.abc import Mapping
from functools import cache
from typing import Self, TypeAlias

import duckdb
import numpy as np
import pyarrow as pa
from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB

from core.base.tasks import Progress, Task
from core.base.workers import Workers, core_count

#: What a query calls the columns that it is handed.
ROWS = "rime_rows"

Array: TypeAlias = np.ndarray | pa.Array | pa.ChunkedArray

#: DuckDB gives each of its threads a batch at a time.
_BATCH_ROWS = 120_000
#: Roughly the processor cycles that a query takes for each row.
_CYCLES_FOR_A_ROW = 100

_LOCKED_DOWN: dict[str, str | bool | int | float | list[str]] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    # It would otherwise spill the user's rows into the working folder.
    "temp_directory": "",
    "lock_configuration": True,
}


@cache
def _instance(threads: int) -> duckdb.DuckDBPyConnection:
    """Starting one takes longer than the steps of a small table do, so all tasks share it. It holds no data."""
    return duckdb.connect(config={"threads": threads, **_LOCKED_DOWN})


class Database:
    """A connection for one task, whose rows no other can see. Leaving it ends the query that is under way."""

    def __init__(self) -> None:
        self.workers = Workers()
        self._connection = _instance(core_count()).cursor()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.interrupt()
        self.workers.__exit__()
        self._connection.close()

    def answer(self, query: exp.Select, columns: Mapping[str, Array], waiting: Progress) -> Task[pa.Table]:
        """The query selects from `ROWS`, and its rows come back in any order. NaN is handed over as NULL."""
        rows = pa.table({name: _as_arrow(values) for name, values in columns.items()})
        started = self.workers.start(_CYCLES_FOR_A_ROW * len(rows), self._answer, query.sql(DuckDB), rows)
        return (yield from self.workers.collect(started, waiting))

    def _answer(self, query: str, rows: pa.Table) -> pa.Table:
        # For a table, DuckDB would import pyarrow.dataset, and pandas if it is installed.
        stream = pa.RecordBatchReader.from_batches(rows.schema, rows.to_batches(_BATCH_ROWS))
        self._connection.register(ROWS, stream.__arrow_c_stream__())
        try:
            return self._connection.sql(query).to_arrow_table()
        except duckdb.OutOfMemoryException as error:
            raise MemoryError from error
        finally:
            self._connection.unregister(ROWS)


def _as_arrow(values: Array) -> pa.Array | pa.ChunkedArray:
    if not isinstance(values, np.ndarray):
        return values
    if values.dtype.kind != "f":
        return pa.array(values)
    is_blank = np.isnan(values)
    return pa.array(values, mask=is_blank if is_blank.any() else None)
