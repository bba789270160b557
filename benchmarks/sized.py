"""Size limits against k-means-constrained, side by side in one run, each on one thread.

uv run --with k-means-constrained benchmarks/sized.py DATA_FOLDER
"""

import math
import sys
import tracemalloc
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import data_set, generated, geometric_mean, heading, line, records, timed
from k_means_constrained import KMeansConstrained
from threadpoolctl import threadpool_limits

from core import cluster

SEEDS = range(5)
#: SSEs within this share of each other are the same.
ROUNDING = 1e-9


class Case(NamedTuple):
    name: str
    points: np.ndarray
    k: int
    smallest: int
    largest: int
    #: The peer's starts. Its default is 10.
    starts: int


def recorded_cases(folder: Path) -> Iterator[Case]:
    for row in records(folder / "sized.csv"):
        points = data_set(folder, row["dataset"], row["scale"])
        sizes = (int(row[name]) for name in ("k", "min_size", "max_size", "peer_n_init"))
        yield Case(row["dataset"], points, *sizes)


def other_cases(folder: Path) -> Iterator[Case]:
    """No setting of the search was chosen with these in view. The limits are multiples of an equal size."""
    tables = [
        ("pr1002", data_set(folder, "pr1002"), 14, 1, 1, 10),
        ("breast", data_set(folder, "breast"), 5, 0.8, 5, 10),
        ("ionosphere", data_set(folder, "ionosphere", "zscore"), 6, 1, 1, 10),
        ("r15", data_set(folder, "r15"), 9, 0.9, 1.1, 10),
        ("glass", data_set(folder, "glass", "zscore"), 6, 0.5, 2, 10),
        ("skin, every tenth row", data_set(folder, "skin")[::10].copy(), 8, 1, 1, 3),
        ("uniform", generated("uniform", 6_000, 2, 1, seed=7), 40, 1, 1, 3),
        ("overlapping", generated("overlapping", 15_000, 12, 9, seed=7), 9, 0.75, 1.25, 3),
        ("skewed", generated("skewed", 40_000, 6, 5, seed=7), 10, 0.5, 10, 1),
        ("apart", generated("apart", 5_000, 50, 7, seed=7), 16, 1, 1, 10),
    ]
    for name, points, k, low, high, starts in tables:
        equal = len(points) / k
        yield Case(name, points, k, math.floor(low * equal), min(len(points), math.ceil(high * equal)), starts)


def race(cases: Iterator[Case]) -> None:
    heading("Table", "Rows × columns", "K", "Sizes", "Peer's starts", "Peer's seconds", "Speed", "SSE, mean", "worst")
    speeds = []
    gaps = []
    for name, points, k, smallest, largest, starts in cases:
        model = KMeansConstrained(k, size_min=smallest, size_max=largest, n_init=starts, random_state=0)
        peer = timed(model.fit, points)
        runs = [timed(cluster, points, k, min_size=smallest, max_size=largest, threads=1, seed=seed) for seed in SEEDS]
        own_gaps = [run.result.sse / model.inertia_ - 1 for run in runs]
        speeds.append(peer.seconds / np.mean([run.seconds for run in runs]))
        gaps += own_gaps
        shape = "{:,} × {}".format(*points.shape)
        figures = [f"{peer.seconds:.2f}", f"{speeds[-1]:.0f}×", f"{np.mean(own_gaps):+.2%}", f"{max(own_gaps):+.3%}"]
        line([name, shape, k, f"{smallest:,} to {largest:,}", starts, *figures])
    higher = sum(gap > ROUNDING for gap in gaps)
    print(f"\nSpeed {geometric_mean(speeds):.0f}×, SSE {np.mean(gaps):+.2%}, higher in {higher} of {len(gaps)} runs.")


def large_tables() -> None:
    """The peer's graph of rows × K would take many minutes on these."""
    heading("Table", "Rows × columns", "K", "Seconds", "Memory beside the table, MB", "The table, MB")
    for kind, count, columns, k in [
        ("uniform", 100_000, 2, 50),
        ("overlapping", 100_000, 10, 50),
        ("overlapping", 100_000, 10, 500),
        ("overlapping", 1_000_000, 10, 50),
    ]:
        points = generated(kind, count, columns, groups=20)
        run = timed(cluster, points, k, equal_sizes=True, threads=1)
        assert np.ptp(run.result.sizes) == 0
        tracemalloc.start()
        cluster(points, k, equal_sizes=True, threads=1, effort="quick")
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        line(
            [kind, f"{count:,} × {columns}", k, f"{run.seconds:.1f}", f"{peak / 1e6:.0f}", f"{points.nbytes / 1e6:.0f}"]
        )


def main(folder: Path) -> None:
    warnings.simplefilter("ignore", FutureWarning)
    # Load the kernels before anything is timed.
    cluster(generated("skewed", count=30_000, columns=2, groups=2), 3, equal_sizes=True)
    cluster(generated("uniform", count=100, columns=2, groups=1), 3, min_size=1)
    with threadpool_limits(1):
        race(recorded_cases(folder))
        race(other_cases(folder))
        large_tables()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
