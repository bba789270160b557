"""The engine against its peers, side by side in one run.

uv run benchmarks/engine.py DATA_FOLDER [race optima lloyd large scaling cores stop ablation]
"""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from bkmeans import BKMeans
from common import data_set, fastest, generated, geometric_mean, heading, line, records, timed
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from core import cluster
from core.base.tasks import Task
from core.engine.fit import Fit
from core.engine.methods.running import run_method
from core.engine.methods.settings import RimeParams
from core.engine.search.kmeans_moves import KMeansMoves

SEEDS = range(5)
#: The proven optima are known to about this share.
OPTIMUM_TOLERANCE = 1e-5

#: Each takes the points, K and a seed, and returns the SSE that it reaches.
SOLVERS: dict[str, Callable[[np.ndarray, int, int], float]] = {
    "scikit-learn": lambda points, k, seed: KMeans(k, n_init=10, random_state=seed).fit(points).inertia_,
    "breathing": lambda points, k, seed: BKMeans(n_clusters=k, random_state=seed).fit(points).inertia_,
    "quick": lambda points, k, seed: cluster(points, k, effort="quick", seed=seed, threads=1).sse,
    "standard": lambda points, k, seed: cluster(points, k, seed=seed, threads=1).sse,
}

#: Rows, columns and K.
LLOYD_SHAPES = [
    (30_000, 2, 5), (30_000, 20, 50), (30_000, 200, 5), (100_000, 50, 20), (100_000, 200, 50),
    (300_000, 100, 8), (1_000_000, 2, 50), (1_000_000, 3, 5), (1_000_000, 10, 10), (1_000_000, 30, 25),
]  # fmt: skip
STOP_SHAPES = [(10_000_000, 10, 10), (1_000_000, 50, 100), (200_000, 20, 500), (20_000, 1_000, 50)]

#: Kind, rows, columns, groups and K. One without rows is a public data set.
LARGE_TABLES = [
    ("apart", 250_000, 10, 10, 10), ("apart", 1_000_000, 20, 8, 12), ("overlapping", 250_000, 50, 20, 20),
    ("overlapping", 1_000_000, 10, 10, 10), ("overlapping", 500_000, 4, 30, 8), ("far", 500_000, 10, 10, 12),
    ("skewed", 400_000, 8, 6, 15), ("uniform", 500_000, 2, 1, 25), ("uniform", 250_000, 10, 1, 10),
    ("uniform", 250_000, 4, 1, 7), ("uniform", 250_000, 20, 1, 5), ("skin", 0, 0, 0, 15),
]  # fmt: skip

#: K for each data set.
CORES_CASES = {"s3": 15, "page_blocks": 20, "pendigits": 15, "d15112": 25, "letter": 26, "shuttle": 10}


class Instance(NamedTuple):
    points: np.ndarray
    k: int
    #: The lowest that is known.
    best_sse: float


def race_instance(folder: Path, entry: dict[str, str]) -> Instance:
    """From a line of race.csv."""
    return Instance(data_set(folder, entry["dataset"], entry["scale"]), int(entry["k"]), float(entry["reference_sse"]))


def shape_of(points: np.ndarray) -> str:
    count, columns = points.shape
    return f"{count:,} × {columns:,}"


def race(folder: Path) -> None:
    """Gap above the best known SSE, and speed, on one thread."""
    gap_headings = [f"{name} gap" for name in [*SOLVERS, "HG-means"]]
    heading("Data, K", *gap_headings, "quick / scikit-learn", "standard / HG-means")
    all_gaps = []
    all_speeds = []
    for entry in records(folder / "race.csv"):
        points, k, best_sse = race_instance(folder, entry)
        gaps = []
        seconds = {}
        with threadpool_limits(1):
            for name, solve in SOLVERS.items():
                mean_sse, seconds[name] = np.mean([timed(solve, points, k, seed) for seed in SEEDS], axis=0)
                gaps.append(100 * (mean_sse / best_sse - 1))
        # HG-means is not run here. race.csv holds its gap, and its time as a multiple of scikit-learn's.
        gaps.append(float(entry["hgmeans_gap_percent"]))
        hg_means_seconds = seconds["scikit-learn"] * float(entry["hgmeans_time_in_sklearn10"])
        speeds = [seconds["scikit-learn"] / seconds["quick"], hg_means_seconds / seconds["standard"]]
        line([f"{entry['dataset']}, {k}", *(f"{gap:z.3f}%" for gap in gaps), *(f"{speed:.1f}×" for speed in speeds)])
        all_gaps.append(gaps)
        all_speeds.append(speeds)
    mean_gaps = [f"**{gap:.3f}%**" for gap in np.mean(all_gaps, axis=0)]
    mean_speeds = [f"**{geometric_mean(speeds):.1f}×**" for speeds in np.transpose(all_speeds)]
    line(["**Mean**", *mean_gaps, *mean_speeds])


def optima(folder: Path) -> None:
    """How many proven optima each effort finds, to 1e-5."""
    instances = [
        Instance(data_set(folder, entry["dataset"]), int(entry["k"]), float(entry["sse"]))
        for entry in records(folder / "certified.csv")
    ]

    def optima_found(effort: str, seed: int) -> int:
        return sum(
            cluster(points, k, effort=effort, seed=seed).sse <= best_sse * (1 + OPTIMUM_TOLERANCE)
            for points, k, best_sse in instances
        )

    heading("Effort", f"Optima found of {len(instances)}, by seed", "Seconds per instance")
    for effort in ("quick", "standard", "thorough"):
        runs = [timed(optima_found, effort, seed) for seed in SEEDS]
        by_seed = ", ".join(str(run.result) for run in runs)
        seconds = np.mean([run.seconds for run in runs]) / len(instances)
        line([effort, by_seed, f"{seconds:.3f}"])


def lloyd(folder: Path) -> None:
    """Thirty rounds from the same start, on all cores."""
    heading("Data", "Rows × columns", "K", "Speed / scikit-learn", "SSE differs by")
    speeds = []
    for (count, columns, k), kind in product(LLOYD_SHAPES, ("overlapping", "uniform")):
        points = generated(kind, count=count, columns=columns, groups=12)
        start = points[:k]
        theirs = fastest(2, KMeans(k, init=start, n_init=1, max_iter=30, tol=0).fit, points)
        ours = fastest(2, cluster, points, k=k, method="kmeans", start=start, max_rounds=30)
        speed = theirs.seconds / ours.seconds
        difference = abs(ours.result.sse / theirs.result.inertia_ - 1)
        line([kind, shape_of(points), k, f"{speed:.1f}×", f"{difference:.0e}"])
        speeds.append(speed)
    line(["**Mean**", "", "", f"**{geometric_mean(speeds):.1f}×**", ""])


def large(folder: Path) -> None:
    """The default against KMeans(n_init=10) on large tables, on all cores."""
    heading("Data", "Rows × columns", "K", "Seconds", "Speed / scikit-learn", "SSE / scikit-learn's")
    speeds = []
    for kind, count, columns, groups, k in LARGE_TABLES:
        points = generated(kind, count=count, columns=columns, groups=groups) if count else data_set(folder, kind)
        theirs = fastest(1, KMeans(k, n_init=10, random_state=0).fit, points)
        ours = fastest(1, cluster, points, k=k)
        speed = theirs.seconds / ours.seconds
        sse_ratio = ours.result.sse / theirs.result.inertia_
        line([kind, shape_of(points), k, f"{ours.seconds:.2f}", f"{speed:.0f}×", f"{sse_ratio:.6f}"])
        speeds.append(speed)
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.0f}×**", ""])


def scaling(folder: Path) -> None:
    """Ten times the rows, in 10 columns with K=10."""
    heading("Data", "Seconds at 1M", "Seconds at 10M", "Ratio", "Peak memory / matrix, itself included")
    for kind in ("apart", "overlapping", "uniform"):
        points = generated(kind, count=10_000_000, columns=10, groups=10)
        tenth_seconds = fastest(2, cluster, points[:1_000_000], k=10).seconds
        all_seconds = fastest(2, cluster, points, k=10).seconds
        tracemalloc.start()
        cluster(points, 10)
        _, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        memory = 1 + peak_bytes / points.nbytes
        line(
            [kind, f"{tenth_seconds:.3f}", f"{all_seconds:.2f}", f"{all_seconds / tenth_seconds:.1f}", f"{memory:.2f}"]
        )


def cores(folder: Path) -> None:
    """Two threads against one."""
    heading("Data", "Rows × columns", "K", "Seconds on one", "Two / one", "Same labels")
    cases = [(name, data_set(folder, name), k) for name, k in CORES_CASES.items()]
    for count in (5_000, 100_000, 1_000_000):
        cases.append(("overlapping", generated("overlapping", count=count, columns=10, groups=10), 12))
    speeds = []
    for name, points, k in cases:
        one = fastest(3, cluster, points, k=k, threads=1)
        two = fastest(3, cluster, points, k=k, threads=2)
        speed = one.seconds / two.seconds
        same = "yes" if np.array_equal(one.result.labels, two.result.labels) else "NO"
        line([name, shape_of(points), k, f"{one.seconds:.3f}", f"{speed:.2f}×", same])
        speeds.append(speed)
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.2f}×**", ""])


def stop(folder: Path) -> None:
    """The longest wait between two events, and how long closing the task takes in mid-run."""

    def default_run(points: np.ndarray, k: int) -> Task[Fit]:
        return run_method(points, k, "rime", params=RimeParams(), seed=0)

    heading("Rows × columns", "K", "Longest wait (s)", "Closing (s)")
    for count, columns, k in STOP_SHAPES:
        points = generated("overlapping", count=count, columns=columns, groups=20)
        event_times = [time.perf_counter()]
        event_times.extend(time.perf_counter() for _ in default_run(points, k))
        longest_wait = np.diff(event_times).max()

        task = default_run(points, k)
        for _ in range((len(event_times) + 1) // 2):
            next(task)
        line([shape_of(points), k, f"{longest_wait:.3f}", f"{timed(task.close).seconds:.3f}"])


def ablation(folder: Path) -> None:
    """The default's mean gap on the race with one part taken out, on the same budget of work."""
    instances = [race_instance(folder, entry) for entry in records(folder / "race.csv")]
    soft_rime = KMeansMoves.soft

    def mean_gap(**settings: object) -> str:
        gaps = [
            cluster(points, k, seed=seed, **settings).sse / best_sse - 1
            for (points, k, best_sse), seed in product(instances, SEEDS)
        ]
        return f"{100 * np.mean(gaps):.3f}%"

    def mean_gap_replacing(method: str, stand_in: Callable[..., object]) -> str:
        with patch.object(KMeansMoves, method, stand_in):
            return mean_gap()

    def restart(moves: KMeansMoves, particle: object, beta: float, seed: int) -> object:
        return moves.start(None, seed)

    def soft_rime_at(held_beta: float) -> Callable[..., object]:
        return lambda moves, particle, beta, seed: soft_rime(moves, particle, beta=held_beta, seed=seed)

    heading("Variant", "Mean gap")
    line(["Everything", mean_gap()])
    line(["Restarts in place of soft rime", mean_gap_replacing("soft", restart)])
    line(["No hard rime", mean_gap(puncture=0.0)])
    line(["β held at 1", mean_gap_replacing("soft", soft_rime_at(1.0))])
    line(["β held at 0", mean_gap_replacing("soft", soft_rime_at(0.0))])
    line(["Clones allowed, and no early end", mean_gap_replacing("alike", lambda moves, a, b: False)])
    line(["A population of 2", mean_gap(population=2)])
    line(["No search: K-means++, best of 10", mean_gap(method="kmeans++", restarts=10)])


def main() -> None:
    parts = {part.__name__: part for part in (race, optima, lloyd, large, scaling, cores, stop, ablation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds race.csv and certified.csv")
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    arguments = parser.parse_args()

    # Load both libraries' compiled code before anything is timed.
    points = generated("uniform", count=30_000, columns=2, groups=1)
    cluster(points, 3)
    KMeans(3).fit(points)
    for name in arguments.parts or parts:
        print(f"\n## {name}: {parts[name].__doc__}")
        parts[name](arguments.folder)


if __name__ == "__main__":
    main()
