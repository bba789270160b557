"""MATLAB MAT. Each matrix is offered as a sheet."""

import io
import math
import zlib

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
from core.readers.raw import RawTable, damaged, from_arrow, reading
from core.table.table import ReadOptions

_NUMERIC = ("double", "single", "int", "uint", "logical", "sparse")


def read_matlab(data: bytes, options: ReadOptions) -> Task[RawTable]:
    if data.startswith(b"MATLAB 7.3"):
        raise UserError(Text("MAT files of version 7.3 cannot be read: save it again with save(..., '-v7')."))
    try:
        shapes = {
            name: shape
            for name, shape, kind in scipy.io.whosmat(io.BytesIO(data))
            if kind.startswith(_NUMERIC) and len(shape) == 2 and math.prod(shape) > 1
        }
        if not shapes:
            raise UserError(Text("The MAT file holds no matrix of numbers: save the table as one, or as CSV."))
        name = options.sheet or max(shapes, key=lambda name: math.prod(shapes[name]))
        if name not in shapes:
            raise UserError(
                Text("There is no matrix “{name}”, only {names}.", name=name, names=listing(list(shapes), 12))
            )
        check_shape(*(shapes[name] if shapes[name][0] > 1 else shapes[name][::-1]))
        check_memory(50 * math.prod(shapes[name]))
        matrix = scipy.io.loadmat(io.BytesIO(data), variable_names=[name])[name]
    except UserError:
        raise
    except (scipy.io.matlab.MatReadError, zlib.error, OSError, ValueError, TypeError, LookupError) as error:
        raise damaged(Text("MAT file")) from error
    matrix = matrix.toarray() if scipy.sparse.issparse(matrix) else matrix
    if np.iscomplexobj(matrix):
        raise UserError(Text("The matrix “{name}” holds complex numbers, which cannot be clustered.", name=name))
    raw = RawTable([], ReadOptions(sheet=name), tuple(shapes))
    for values in matrix if len(matrix) == 1 else matrix.T:
        raw.columns.append(from_arrow("", pa.chunked_array([values.astype(values.dtype.newbyteorder("="))])))
        yield reading(len(raw.columns) / matrix.shape[1])
    if len(shapes) > 1 and options.sheet is None:
        text = Text("Read the matrix “{name}”, the largest of {n:,} in the file.", name=name, n=len(shapes))
        raw.notices.append(Notice(text, preview=True))
    return raw
