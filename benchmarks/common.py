"""What the benchmarks share: timing, data and Markdown tables."""

import csv
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

#: The last library's threads spin for a moment after it returns, and would be charged to the next one.
SETTLING_SECONDS = 0.2

#: The spread of the groups' centres, in standard deviations of a group: in each column for groups that lie apart,
#: and over all columns together for groups that overlap.
APART_SPREAD = 10.0
OVERLAPPING_SPREAD = 4
#: The groups' shares come from a Dirichlet distribution. A higher concentration makes them more even.
SHARE_CONCENTRATION = 3.0
#: Far rows lie in a few small groups, at about this distance in each column.
FAR_GROUPS = 4
FAR_GROUP_ROWS = 10
FAR_SPREAD = 300
#: Rows are shifted this many at a time, so that a second copy of the table is never held.
ROWS_AT_ONCE = 100_000


class Timed(NamedTuple):
    result: Any
    seconds: float


def timed(call: Callable[..., Any], *args: Any, **options: Any) -> Timed:
    start = time.perf_counter()
    result = call(*args, **options)
    return Timed(result, time.perf_counter() - start)


def fastest(repeats: int, call: Callable[..., Any], *args: Any, **options: Any) -> Timed:
    time.sleep(SETTLING_SECONDS)
    return min((timed(call, *args, **options) for _ in range(repeats)), key=lambda run: run.seconds)


def geometric_mean(values: Iterable[float]) -> float:
    return float(np.exp(np.mean(np.log(list(values)))))


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def data_set(folder: Path, name: str, scale: str = "none") -> np.ndarray:
    """A public data set without its true classes. `scale` is "none" or "zscore"."""
    rows = records(folder / f"{name}.csv")
    points = np.array([[cell for column, cell in row.items() if column != "class"] for row in rows], float)
    if scale == "zscore":
        deviation = points.std(axis=0)
        points = (points - points.mean(axis=0)) / np.where(deviation > 0, deviation, 1)
    return np.ascontiguousarray(points)


def generated(kind: str, count: int, columns: int, groups: int, seed: int = 0) -> np.ndarray:
    """Rows that are `apart`, `overlapping`, `uniform`, `skewed`, or overlapping with a few `far` rows."""
    rng = np.random.default_rng(seed)
    if kind == "uniform":
        return rng.random((count, columns))
    spread = APART_SPREAD if kind == "apart" else OVERLAPPING_SPREAD / np.sqrt(columns)
    centres = rng.normal(0, spread, (groups, columns))
    points = rng.standard_normal((count, columns))
    shares = rng.dirichlet(np.full(groups, SHARE_CONCENTRATION))
    labels = rng.choice(groups, count, p=shares)
    for first in range(0, count, ROWS_AT_ONCE):
        part = slice(first, first + ROWS_AT_ONCE)
        points[part] += centres[labels[part]]
    if kind == "far":
        far_rows = rng.choice(count, FAR_GROUPS * FAR_GROUP_ROWS, replace=False)
        points[far_rows] += rng.normal(0, FAR_SPREAD, (FAR_GROUPS, columns)).repeat(FAR_GROUP_ROWS, axis=0)
    if kind == "skewed":
        return np.exp(points / 2)
    return points


def heading(*names: str) -> None:
    """Begin a table."""
    print()
    line(names)
    line(["---"] * len(names))


def line(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
