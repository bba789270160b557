"""SPSS SAV. Labelled scales stay numbers, and values declared missing keep their cell text."""

import io
from typing import Any

import numpy as np
import pyarrow as pa
import pyreadstat

from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import RawTable, damaged, from_arrow, reading


def read_spss(data: bytes) -> Task[RawTable]:
    try:
        _, declared = pyreadstat.read_sav(io.BytesIO(data), metadataonly=True, output_format="dict")
        rows, width = declared.number_rows or 0, declared.number_columns or 0
        check_shape(rows, width)
        check_memory(80 * rows * width)
        found, declared = pyreadstat.read_sav(io.BytesIO(data), user_missing=True, output_format="dict")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeDecodeError, OverflowError) as error:
        raise damaged(Text("SPSS file")) from error
    columns = []
    for name, cells in found.items():
        column = from_arrow(name or "", pa.chunked_array([pa.array(list(cells), from_pandas=True)]))
        if column.values is not None:
            spans: list[Any] = declared.missing_ranges.get(name, [])
            for span in spans:
                column.values[(column.values >= span["lo"]) & (column.values <= span["hi"])] = np.nan
        columns.append(column)
        yield reading(len(columns) / len(found))
    return RawTable(columns)
