"""`core.cluster`, the function for scripts. It takes anything that looks like a table of numbers, and checks it."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Matrix, Vector
from core.base.errors import UserError
from core.base.sizes import Size, read_size
from core.base.tasks import finish
from core.base.text import Text
from core.engine.assigners.nearest_centre import NearestCentre
from core.engine.fit import Fit
from core.engine.methods.catalogue import check_abilities, params_for
from core.engine.methods.running import refine, run_method
from core.engine.methods.settings import KMeansParams
from core.engine.size_limits import SizeLimits


def cluster(
    points: ArrayLike,
    k: int,
    method: str = "rime",
    effort: str = "standard",
    seed: int = 0,
    threads: int | None = None,
    start: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    min_size: float | str | None = None,
    max_size: float | str | None = None,
    equal_sizes: bool = False,
    size_by: ArrayLike | None = None,
    **settings: object,
) -> Fit:
    """Cluster the rows of `points`, as they are given, into k clusters.

    `settings` are the method's own, such as `population` or `max_rounds`. With `method="kmeans"`, `start` gives
    the centres to begin from. The result does not depend on `threads`, which is all cores by default.
    `weights` say how many cases each row stands for, and the SSE is then the weighted sum. `min_size` and
    `max_size` are rows, or a text such as "5%". With `size_by`, sizes are the totals of those amounts.
    Bad input raises `UserError`, a `ValueError`.
    """
    params = params_for(method, {"effort": effort, **settings})
    matrix = _as_matrix(points, "points")
    _check_whole_number(k, "k", low=1)
    _check_whole_number(seed, "seed", low=0)
    if threads is not None:
        _check_whole_number(threads, "threads", low=1)
    cases = None if weights is None else _as_weights(weights, len(matrix))
    limits = None
    if min_size is not None or max_size is not None or equal_sizes:
        limits = SizeLimits(
            rows=len(matrix),
            smallest=_as_size(min_size),
            largest=_as_size(max_size),
            equal=bool(equal_sizes),
            weights=cases,
            amounts=None if size_by is None else _as_amounts(size_by, len(matrix)),
            name="size_by",
        )
    elif size_by is not None:
        raise UserError(Text("size_by needs min_size, max_size or equal_sizes."))
    if start is None:
        fitting = run_method(matrix, int(k), method, params, int(seed), threads, weights=cases, limits=limits)
        return finish(fitting)

    check_abilities(method, weights=cases is not None, limits=limits is not None)
    centres = _as_matrix(start, "start")
    columns = matrix.shape[1]
    if not isinstance(params, KMeansParams):
        raise UserError(Text("A start can only be given to the method “kmeans”."))
    if centres.shape != (k, columns) or not np.isfinite(centres).all():
        raise UserError(Text("start must hold {k} rows of {n} finite numbers.", k=k, n=columns))
    return finish(refine(matrix, NearestCentre(centres), max_rounds=params.max_rounds, threads=threads, weights=cases))


def _as_size(value: float | str | None) -> Size | None:
    return None if value is None else read_size(str(value))


def _as_amounts(values: ArrayLike, count: int) -> Vector:
    amounts = _as_column(values, "size_by", count)
    is_bad = ~(np.isfinite(amounts) & (amounts >= 0))
    if is_bad.any():
        row = int(is_bad.argmax())
        raise UserError(Text("size_by[{row}] is {value}. Each must be 0 or more.", row=row, value=amounts[row]))
    return amounts


def _as_weights(values: ArrayLike, count: int) -> Vector:
    weights = _as_column(values, "weights", count)
    is_bad = ~(np.isfinite(weights) & (weights > 0))
    if is_bad.any():
        row = int(is_bad.argmax())
        raise UserError(Text("weights[{row}] is {value}. Each must be a positive number.", row=row, value=weights[row]))
    return weights


def _as_column(values: ArrayLike, name: str, count: int) -> Vector:
    column = _as_matrix(values, name)
    if column.shape != (count, 1):
        raise UserError(Text("{name} must hold one number for each of the {n:,} rows.", name=name, n=count))
    return column[:, 0]


def _check_whole_number(value: object, name: str, low: int) -> None:
    if not isinstance(value, Integral) or int(value) < low:
        raise UserError(Text("{name} must be a whole number, {low} or more.", name=name, low=low))


def _as_matrix(values: ArrayLike, name: str) -> Matrix:
    """A flat list becomes one column, and a masked value becomes NaN."""
    not_a_table = UserError(Text("{name} must be a table of numbers, with at least one row and one column.", name=name))
    try:
        # numpy would only warn, and drop the imaginary parts.
        if np.iscomplexobj(values):
            raise TypeError
        numbers = np.asanyarray(values, np.float64)
        matrix = np.ascontiguousarray(np.ma.filled(numbers, np.nan))
    except (TypeError, ValueError):
        raise not_a_table from None
    if matrix.ndim > 2 or not matrix.size:
        raise not_a_table
    return matrix.reshape(len(matrix), -1)
