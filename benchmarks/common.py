"""What the benchmarks share: timing, data and Markdown tables."""

import csv
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np


def timed(call: Callable[..., Any], *args: Any, **options: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    result = call(*args, **options)
    return result, time.perf_counter() - start


def fastest(repeats: int, call: Callable[..., Any], *args: Any, **options: Any) -> tuple[Any, float]:
    # The last library's threads spin for a moment after it returns, and would be charged to this one.
    time.sleep(0.2)
    return min((timed(call, *args, **options) for _ in range(repeats)), key=lambda run: run[1])


def geometric_mean(values: Iterable[float]) -> float:
    return float(np.exp(np.mean(np.log(list(values)))))


def records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def data_set(folder: Path, name: str, scale: str = "none") -> np.ndarray:
    points = np.array(
        [[x for key, x in row.items() if key != "class"] for row in records(folder / f"{name}.csv")], float
    )
    if scale == "zscore":
        deviation = points.std(axis=0)
        points = (points - points.mean(axis=0)) / np.where(deviation > 0, deviation, 1)
    return np.ascontiguousarray(points)


def generated(kind: str, count: int, columns: int, groups: int, seed: int = 0) -> np.ndarray:
    """Rows that are `apart`, `overlapping`, `uniform`, `skewed`, or overlapping with forty `far` rows."""
    rng = np.random.default_rng(seed)
    if kind == "uniform":
        return rng.random((count, columns))
    spread = 10.0 if kind == "apart" else 4 / np.sqrt(columns)
    centres = rng.normal(0, spread, (groups, columns))
    points = rng.standard_normal((count, columns))
    labels = rng.choice(groups, count, p=rng.dirichlet(np.full(groups, 3.0)))
    for first in range(0, count, 100_000):
        points[first : first + 100_000] += centres[labels[first : first + 100_000]]
    if kind == "far":
        points[rng.choice(count, 40, replace=False)] += rng.normal(0, 300, (4, columns)).repeat(10, axis=0)
    return np.exp(points / 2) if kind == "skewed" else points


def heading(*names: str) -> None:
    print()
    line(names)
    line(["---"] * len(names))


def line(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
