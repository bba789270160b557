"""What was worked out from a series: its totals, means and extremes, and the same series on a scale from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Matrix, Vector
from core.base.text import Text
from core.prepare.recipe import ColumnChoice
from core.prepare.roles.default import Default, describe
from core.prepare.roles.evidence import Evidence
from core.prepare.series.finding import find_series
from core.table.table import Table

#: A summary may have been rounded, or worked out before the periods were: it is off by at most this share.
_ROUNDING = 0.02
#: It is one if it fits this share of the rows that are not zero, which must be at least so many.
_FITTING_SHARE = 0.9
_FEWEST_ROWS = 5
#: Summaries come first or last. So many of the other columns at each end of the table are looked at.
_MOST_AT_AN_END = 20


def find_series_summaries(table: Table, candidates: Sequence[Evidence]) -> dict[str, Default]:
    """`candidates` are the columns that could be clustered on. A summary would bring the size back into a shape."""
    numbers = {column.name: column for column in candidates if column.is_number}
    found = find_series(table, dict.fromkeys(numbers, ColumnChoice()))
    in_a_series = {name for series in found for name in series.columns}
    others = [column for name, column in numbers.items() if name not in in_a_series]
    if not found:
        return {}
    others = list(dict.fromkeys(others[:_MOST_AT_AN_END] + others[-_MOST_AT_AN_END:]))
    samples = {series: np.column_stack([numbers[name].sample for name in series.columns]) for series in found}
    summaries = [summary for values in samples.values() for summary in _summaries_of(values)]
    defaults = {
        column.name: describe(Text("Sums up the series"))
        for column in others
        if any(_fits(column.sample, summary) for summary in summaries)
    }
    for series in found[1:]:
        if _is_rescaled(samples[series], original=samples[found[0]]):
            defaults |= dict.fromkeys(series.columns, describe(Text("The series again, rescaled")))
    return defaults


def _is_rescaled(values: Matrix, original: Matrix) -> bool:
    """Whether each row is the original's, from 0 at its lowest to 1 at its highest. That makes shapes out of noise."""
    if values.shape != original.shape:
        return False
    lows = np.fmin.reduce(original, axis=1, keepdims=True)
    ranges = np.fmax.reduce(original, axis=1, keepdims=True) - lows
    errors = np.abs((original - lows) / np.where(ranges > 0, ranges, np.nan) - values)
    errors = errors[~np.isnan(errors)]
    return len(errors) > 0 and bool(np.mean(errors <= _ROUNDING) >= _FITTING_SHARE)


def _summaries_of(values: Matrix) -> list[Vector]:
    totals = np.nansum(values, axis=1)
    counts = np.maximum(np.count_nonzero(~np.isnan(values), axis=1), 1)
    return [totals, totals / counts, np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)]


def _fits(values: Vector, summary: Vector) -> bool:
    is_telling = np.abs(values) + np.abs(summary) > 0
    if np.count_nonzero(is_telling) < _FEWEST_ROWS:
        return False
    is_close = np.isclose(values[is_telling], summary[is_telling], rtol=_ROUNDING, atol=0)
    return bool(is_close.mean() >= _FITTING_SHARE)
