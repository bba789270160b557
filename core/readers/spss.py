"""SPSS SAV. Labelled scales stay numbers, and values declared missing keep their cell text."""

import datetime
import io
import math
from typing import Any

import numpy as np
import pyarrow as pa
import pyreadstat

from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.readers.raw import RawTable, damaged, reading
from core.readers.typed_columns import from_arrow

#: The memory that a cell takes while it is read, roughly. Each is a Python object at first.
_BYTES_PER_CELL = 80
#: The formats of a number of seconds that is shown as a time.
_TIME_FORMATS = ("TIME", "DTIME")
_SECONDS_IN_A_DAY = 86_400


def read_spss(data: bytes) -> Task[RawTable]:
    try:
        _check_size(data)
        variables, metadata = pyreadstat.read_sav(io.BytesIO(data), user_missing=True, output_format="dict")
        variables |= _durations(data, metadata.original_variable_types)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeDecodeError, OverflowError) as error:
        raise damaged(Text("SPSS file")) from error
    columns = []
    for name, cells in variables.items():
        # With `from_pandas`, NaN becomes null.
        column = from_arrow(name or "", pa.chunked_array([pa.array(list(cells), from_pandas=True)]))
        if column.values is not None:
            missing_ranges: list[Any] = metadata.missing_ranges.get(name, [])
            for bounds in missing_ranges:
                column.values[(column.values >= bounds["lo"]) & (column.values <= bounds["hi"])] = np.nan
        columns.append(column)
        yield reading(len(columns) / len(variables))
    return RawTable(columns)


def _durations(data: bytes, formats: dict[str, str | None]) -> dict[str, list[datetime.timedelta | None]]:
    """The variables of times that do not all lie within a day. pyreadstat would drop their days."""
    names = [name for name, shown_as in formats.items() if (shown_as or "").startswith(_TIME_FORMATS)]
    if not names:
        return {}
    variables, _ = pyreadstat.read_sav(
        io.BytesIO(data), usecols=names, user_missing=True, disable_datetime_conversion=True, output_format="dict"
    )
    durations = {}
    for name, cells in variables.items():
        seconds = np.array(cells, float)
        if ((seconds < 0) | (seconds >= _SECONDS_IN_A_DAY)).any():
            durations[name] = [datetime.timedelta(seconds=each) if math.isfinite(each) else None for each in seconds]
    return durations


def _check_size(data: bytes) -> None:
    _, metadata = pyreadstat.read_sav(io.BytesIO(data), metadataonly=True, output_format="dict")
    rows = metadata.number_rows or 0
    width = metadata.number_columns or 0
    check_shape(rows, width)
    check_memory(_BYTES_PER_CELL * rows * width)
