"""MATLAB MAT. Each matrix is offered as a sheet."""

import io
import math
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np
import pyarrow as pa
import scipy.io
import scipy.sparse

from core.base.errors import UserError
from core.base.formatting import listing
from core.base.limits import check_memory, check_shape
from core.base.notices import Notice
from core.base.tasks import Task
from core.base.text import Text
from core.readers.formats.typed_columns import from_arrow
from core.readers.raw import MOST_LISTED_SHEETS, RawTable, damaged, reading
from core.table.table import ReadOptions

#: How the names of MATLAB's classes of numbers start.
_NUMBER_CLASSES = ("double", "single", "int", "uint", "logical", "sparse")
#: The name of the variable, a matrix of bytes, in which MATLAB keeps the contents of a file's objects.
_WORKSPACE = ""
#: The memory that a cell takes while it is read, roughly.
_BYTES_PER_CELL = 50
_SIGNS_OF_DAMAGE = (
    scipy.io.matlab.MatReadError,
    zlib.error,
    struct.error,
    OSError,
    ValueError,
    TypeError,
    LookupError,
    ArithmeticError,
    UnboundLocalError,
    NotImplementedError,
)

#: After the file's header, a variable is a tag and its parts, each with a tag of its own: a type and a length.
_HEADER_BYTES = 128
_TAG_BYTES = 8
#: The first part, whose tag scipy ignores.
_FLAGS_BYTES = 16
_COMPRESSED = 15
#: The types of integers, floats and UTF-8, which are all that a matrix's parts can have.
_PART_TYPES = frozenset([1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16])
#: More than a matrix's flags, shape and name take.
_MOST_DESCRIPTION_BYTES = 2**16


def read_matlab(data: bytes, options: ReadOptions) -> Task[RawTable]:
    if data.startswith(b"MATLAB 7.3"):
        raise UserError(Text("MAT files of version 7.3 cannot be read: save it again with save(..., '-v7')."))
    files = _variables(data)
    shapes = _matrix_shapes(files)
    name = options.sheet or max(shapes, key=lambda name: math.prod(shapes[name]))
    if name not in shapes:
        names = listing(list(shapes), MOST_LISTED_SHEETS)
        raise UserError(Text("There is no matrix “{name}”, only {names}.", name=name, names=names))
    matrix = _load_matrix(files[name], name, shapes[name])

    raw = RawTable([], options=ReadOptions(sheet=name), sheets=tuple(shapes))
    # A single row is read as a single column.
    columns = matrix if len(matrix) == 1 else matrix.T
    for values in columns:
        # Arrow takes only the native byte order.
        native = values.astype(values.dtype.newbyteorder("="))
        raw.columns.append(from_arrow("", pa.chunked_array([native])))
        yield reading(len(raw.columns) / matrix.shape[1])
    if len(shapes) > 1 and options.sheet is None:
        text = Text("Read the matrix “{name}”, the largest of {n:,} in the file.", name=name, n=len(shapes))
        raw.notices.append(Notice(text, preview=True))
    if _WORKSPACE in files:
        text = Text("Skipped the file's objects, such as MATLAB tables, which cannot be read: save those as CSV.")
        raw.notices.append(Notice(text))
    return raw


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        raise damaged(Text("MAT file")) from error


def _variables(data: bytes) -> dict[str, io.BytesIO]:
    """Each variable as a file of its own, so that one that scipy cannot read does not hide the others."""
    with _plain_errors():
        return dict(scipy.io.matlab.varmats_from_mat(io.BytesIO(data)))


def _matrix_shapes(files: dict[str, io.BytesIO]) -> dict[str, tuple[int, int]]:
    """The rows and columns of each matrix of numbers, without loading any."""
    variables: list[tuple[str, tuple[int, int], str]] = []
    for name, file in files.items():
        if name == _WORKSPACE:
            continue
        # scipy raises a TypeError for an object, which has no shape.
        with _plain_errors(), suppress(TypeError):
            variables += scipy.io.whosmat(file)
    shapes = {
        name: shape
        for name, shape, matlab_class in variables
        if matlab_class.startswith(_NUMBER_CLASSES) and len(shape) == 2 and math.prod(shape) > 1
    }
    if not shapes:
        raise UserError(Text("The MAT file holds no matrix of numbers: save the table as one, or as CSV."))
    return shapes


def _load_matrix(file: io.BytesIO, name: str, shape: tuple[int, int]) -> np.ndarray:
    rows, columns = shape if shape[0] > 1 else shape[::-1]
    check_shape(rows, columns)
    check_memory(_BYTES_PER_CELL * rows * columns)
    with _plain_errors():
        matrix = scipy.io.loadmat(_checked(file.getvalue(), _BYTES_PER_CELL * rows * columns))[name]
        if scipy.sparse.issparse(matrix):
            matrix = matrix.tocsc()
            matrix.check_format(full_check=True)
            matrix = matrix.toarray()
    if np.iscomplexobj(matrix):
        raise UserError(Text("The matrix “{name}” holds complex numbers, which cannot be clustered.", name=name))
    return matrix


def _checked(data: bytes, most_bytes: int) -> io.BytesIO:
    """A file of one matrix, uncompressed. scipy does not check a part's type, and a wrong one ends the process."""
    header = data[:_HEADER_BYTES]
    tag = struct.Struct("<II" if header.endswith(b"IM") else ">II")
    variable = data[_HEADER_BYTES:]
    if tag.unpack_from(variable)[0] == _COMPRESSED:
        variable = zlib.decompressobj().decompress(variable[_TAG_BYTES:], _MOST_DESCRIPTION_BYTES + most_bytes)
    offset = _TAG_BYTES + _FLAGS_BYTES
    while offset < len(variable):
        part_type, length = tag.unpack_from(variable, offset)
        # A part of up to four bytes lies inside its tag, and has its length in the upper half of the type.
        own_length, part_type = divmod(part_type, 2**16)
        if part_type not in _PART_TYPES:
            raise damaged(Text("MAT file"))
        offset += _TAG_BYTES if own_length else _TAG_BYTES + length + -length % _TAG_BYTES
    return io.BytesIO(header + variable)
