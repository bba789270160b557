"""SPSS, Stata and SAS. Cells keep their codes, and what the file says of them becomes each column's meaning."""

import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyreadstat

from core.base.errors import UserError
from core.base.limits import check_memory, check_shape
from core.base.tasks import Task
from core.base.text import Text
from core.base.workers import Workers
from core.readers.decoding import detect_encoding, standard_name
from core.readers.formats.sav_labels import has_stray_labels
from core.readers.formats.signatures import Format
from core.readers.formats.statistical_dates import SAS_CALENDAR, SPSS_CALENDAR, STATA_CALENDAR, Calendar, conversion_for
from core.readers.formats.statistical_meanings import meaning_of
from core.readers.formats.typed_columns import from_arrow
from core.readers.raw import RawColumn, RawTable, damaged, reading
from core.table.cells import flags
from core.table.table import ReadOptions

#: The memory that a cell takes while it is read, roughly. Each is a Python object at first.
_BYTES_PER_CELL = 80
#: Rough processor cycles to parse a byte of the file, from which `Workers` decides whether it is worth a thread.
_COST_PER_BYTE = 100
#: The share of the progress that has passed once the file is parsed.
_PARSED = 0.6
#: The encoding in which every byte is a character, so that the bytes can be had back.
_EVERY_BYTE = "iso-8859-1"
_SIGNS_OF_DAMAGE = (
    pyreadstat.ReadstatError,
    pyreadstat.PyreadstatError,
    ValueError,
    OverflowError,
    LookupError,
    TypeError,
)
#: ReadStat's words for text that is not in the encoding.
_UNCONVERTIBLE = "Unable to convert string"


@dataclass(frozen=True, kw_only=True)
class _Package:
    #: What a message calls its files.
    what: Text
    read: Callable[..., Any]
    calendar: Calendar
    #: Whether its files say which encoding they are in.
    names_encoding: bool = True


_STATA = _Package(
    what=Text("Stata file"), read=partial(pyreadstat.read_dta, user_missing=True), calendar=STATA_CALENDAR
)
_SAS = _Package(what=Text("SAS file"), read=partial(pyreadstat.read_sas7bdat, user_missing=True), calendar=SAS_CALENDAR)
_PACKAGES = {
    Format.SPSS: _Package(
        what=Text("SPSS file"), read=partial(pyreadstat.read_sav, user_missing=True), calendar=SPSS_CALENDAR
    ),
    Format.STATA: _STATA,
    Format.OLD_STATA: replace(_STATA, names_encoding=False),
    Format.SAS: _SAS,
    Format.XPORT: replace(_SAS, read=pyreadstat.read_xport, names_encoding=False),
}


@dataclass(frozen=True, eq=False)
class _Dataset:
    #: Each variable's values, by its name.
    variables: dict[str, list[Any]]
    #: pyreadstat's account of the variables: their labels, value labels, missing values, measures and formats.
    metadata: Any


class _StoppableFile(io.BytesIO):
    """Ends early once `halt` is raised. Being Python, `read` also lets the window's thread run during a long parse."""

    def __init__(self, data: bytes, halt: np.ndarray) -> None:
        super().__init__(data)
        self._halt = halt

    def read(self, size: int | None = -1) -> bytes:
        return b"" if self._halt[0] else super().read(size)


def read_statistical(data: bytes, file_format: Format, options: ReadOptions) -> Task[RawTable]:
    package = _PACKAGES[file_format]
    if file_format is Format.SPSS and has_stray_labels(data):
        raise damaged(package.what)
    encoding = standard_name(options.encoding) if options.encoding else None
    if encoding or package.names_encoding:
        dataset = yield from _load(data, package, encoding)
    else:
        dataset = yield from _load(data, package, _EVERY_BYTE)
        encoding = "utf-8"
        if text := _non_ascii_text(dataset):
            encoding = detect_encoding(text)
            del dataset
            dataset = yield from _load(data, package, encoding)

    raw = RawTable([], options=ReadOptions(encoding=encoding))
    for name in dataset.variables:
        column = _column(name, dataset, package.calendar)
        column.meaning = meaning_of(name, dataset.metadata, is_date=column.kind == "date")
        raw.columns.append(column)
        yield reading(_PARSED + (1 - _PARSED) * len(raw.columns) / len(dataset.variables))
    return raw


def _load(data: bytes, package: _Package, encoding: str | None) -> Task[_Dataset]:
    with Workers(1) as workers:

        def parse(only_metadata: bool) -> _Dataset:
            variables, metadata = package.read(
                _StoppableFile(data, workers.halt),
                metadataonly=only_metadata,
                encoding=encoding,
                disable_datetime_conversion=True,
                output_format="dict",
            )
            return _Dataset(variables, metadata)

        try:
            _check_size(parse(only_metadata=True).metadata, len(data))
            dataset = yield from workers.collect(workers.start(_COST_PER_BYTE * len(data), parse, False), reading(0.0))
        except UserError:
            raise
        except _SIGNS_OF_DAMAGE as error:
            if isinstance(error, UnicodeDecodeError) or _UNCONVERTIBLE in str(error):
                raise _unreadable_text(package) from error
            raise damaged(package.what) from error
    lengths = {len(values) for values in dataset.variables.values()}
    if len(lengths) != 1:
        raise damaged(package.what)
    check_shape(lengths.pop(), len(dataset.variables))
    return dataset


def _check_size(metadata: Any, file_bytes: int) -> None:
    width = metadata.number_columns or 0
    # XPORT does not count its rows, but gives each the same number of bytes.
    rows = metadata.number_rows or file_bytes // max(sum(metadata.variable_storage_width.values()), 1)
    check_shape(metadata.number_rows or 0, width)
    check_memory(_BYTES_PER_CELL * rows * width)


def _unreadable_text(package: _Package) -> UserError:
    return UserError(
        Text(
            "The {what} has a character that cannot be read: "
            "save it again as UTF-8, or choose its encoding in the import options.",
            what=package.what,
        )
    )


def _non_ascii_text(dataset: _Dataset) -> bytes:
    """Of a dataset that was read as `_EVERY_BYTE`: the bytes of each name, label and cell that is not ASCII."""
    metadata = dataset.metadata
    text_variables = [name for name, stored_as in metadata.readstat_variable_types.items() if stored_as == "string"]
    texts = chain(
        metadata.column_names,
        metadata.column_labels,
        *(labels.values() for labels in metadata.value_labels.values()),
        *(dict.fromkeys(dataset.variables[name]) for name in text_variables),
    )
    return "\n".join(text for text in texts if text and not text.isascii()).encode(_EVERY_BYTE, errors="ignore")


def _column(name: str, dataset: _Dataset, calendar: Calendar) -> RawColumn:
    metadata = dataset.metadata
    values = dataset.variables[name]
    stored_as = metadata.readstat_variable_types[name]
    if stored_as == "string":
        return from_arrow(name or "", pa.chunked_array([values], pa.string()))

    # Stata and SAS have missing values of their own, such as ".a", which arrive as letters among the numbers.
    letters = None
    if name in metadata.missing_user_values:
        letters = pa.array([f".{value}" if isinstance(value, str) else None for value in values], pa.string())
        values = [None if isinstance(value, str) else value for value in values]
    numbers = pa.array(values, pa.float32() if stored_as == "float" else None, from_pandas=True)
    column = from_arrow(name or "", pa.chunked_array([numbers]))

    convert = conversion_for(metadata.original_variable_types[name] or "", calendar)
    if convert and column.values is not None:
        dates = convert(numbers.to_numpy(zero_copy_only=False).astype(float))
        # A number that is too large for any calendar stays as it is.
        undated = pc.if_else(dates.is_null(), column.cells, None)
        column = from_arrow(column.name, pa.chunked_array([dates]))
        _write_over(column, undated)
    if letters is not None:
        _write_over(column, letters)
    return column


def _write_over(column: RawColumn, texts: pa.Array | pa.ChunkedArray) -> None:
    """Put these texts, where they are not null, in place of the cells."""
    assert column.stored is not None
    column.cells = pc.coalesce(texts, column.cells)
    column.stored &= flags(texts.is_null())
