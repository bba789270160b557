"""The engine against its peers, side by side in one run.

uv run benchmarks/engine.py DATA_FOLDER [race optima lloyd large scaling cores stop ablation]
"""

import argparse
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np
from bkmeans import BKMeans
from common import data_set, fastest, generated, geometric_mean, heading, line, records, timed
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from core import cluster
from core.engine.methods.running import run_method
from core.engine.methods.settings import RimeParams
from core.engine.search.kmeans_moves import KMeansMoves

SEEDS = range(5)


def race(folder: Path) -> None:
    """Gap above the best known SSE, and speed, on one thread."""
    solvers = {
        "scikit-learn": lambda points, k, seed: KMeans(k, n_init=10, random_state=seed).fit(points).inertia_,
        "breathing": lambda points, k, seed: BKMeans(n_clusters=k, random_state=seed).fit(points).inertia_,
        "quick": lambda points, k, seed: cluster(points, k, effort="quick", seed=seed, threads=1).sse,
        "standard": lambda points, k, seed: cluster(points, k, seed=seed, threads=1).sse,
    }
    heading(
        "Data, K", *(f"{name} gap" for name in [*solvers, "HG-means"]), "quick / scikit-learn", "standard / HG-means"
    )
    gaps, speeds = [], []
    for entry in records(folder / "race.csv"):
        points, k = data_set(folder, entry["dataset"], entry["scale"]), int(entry["k"])
        with threadpool_limits(1):
            runs = [[timed(solve, points, k, seed) for seed in SEEDS] for solve in solvers.values()]
        sse, seconds = np.mean(runs, axis=1).T
        gaps.append([*(100 * (sse / float(entry["reference_sse"]) - 1)), float(entry["hgmeans_gap_percent"])])
        speeds.append([seconds[0] / seconds[2], seconds[0] * float(entry["hgmeans_time_in_sklearn10"]) / seconds[3]])
        line([f"{entry['dataset']}, {k}", *(f"{x:z.3f}%" for x in gaps[-1]), *(f"{x:.1f}×" for x in speeds[-1])])
    means = [f"**{x:.3f}%**" for x in np.mean(gaps, axis=0)]
    line(["**Mean**", *means, *(f"**{geometric_mean(x):.1f}×**" for x in np.transpose(speeds))])


def optima(folder: Path) -> None:
    """How many proven optima each effort finds, to 1e-5."""
    entries = [
        (data_set(folder, x["dataset"]), int(x["k"]), float(x["sse"])) for x in records(folder / "certified.csv")
    ]
    heading("Effort", f"Optima found of {len(entries)}, by seed", "Seconds per instance")
    for effort in ("quick", "standard", "thorough"):
        start = time.perf_counter()
        found = [
            sum(cluster(points, k, effort=effort, seed=seed).sse <= sse * (1 + 1e-5) for points, k, sse in entries)
            for seed in SEEDS
        ]
        line([effort, ", ".join(map(str, found)), f"{(time.perf_counter() - start) / len(SEEDS) / len(entries):.3f}"])


def lloyd(folder: Path) -> None:
    """Thirty rounds from the same start, on all cores."""
    heading("Data", "Rows × columns", "K", "Speed / scikit-learn", "SSE differs by")
    speeds = []
    for count, columns, k in [
        (30_000, 2, 5), (30_000, 20, 50), (30_000, 200, 5), (100_000, 50, 20), (100_000, 200, 50),
        (300_000, 100, 8), (1_000_000, 2, 50), (1_000_000, 3, 5), (1_000_000, 10, 10), (1_000_000, 30, 25),
    ]:  # fmt: skip
        for kind in ("overlapping", "uniform"):
            points = generated(kind, count, columns, 12)
            start = points[:k]
            theirs, slow = fastest(2, KMeans(k, init=start, n_init=1, max_iter=30, tol=0).fit, points)
            ours, fast = fastest(2, cluster, points, k, method="kmeans", start=start, max_rounds=30)
            speeds.append(slow / fast)
            line(
                [kind, f"{count:,} × {columns}", k, f"{speeds[-1]:.1f}×", f"{abs(ours.sse / theirs.inertia_ - 1):.0e}"]
            )
    line(["**Mean**", "", "", f"**{geometric_mean(speeds):.1f}×**", ""])


def large(folder: Path) -> None:
    """The default against KMeans(n_init=10) on large tables, on all cores."""
    heading("Data", "Rows × columns", "K", "Seconds", "Speed / scikit-learn", "SSE / scikit-learn's")
    speeds = []
    for kind, count, columns, groups, k in [
        ("apart", 250_000, 10, 10, 10), ("apart", 1_000_000, 20, 8, 12), ("overlapping", 250_000, 50, 20, 20),
        ("overlapping", 1_000_000, 10, 10, 10), ("overlapping", 500_000, 4, 30, 8), ("far", 500_000, 10, 10, 12),
        ("skewed", 400_000, 8, 6, 15), ("uniform", 500_000, 2, 1, 25), ("uniform", 250_000, 10, 1, 10),
        ("uniform", 250_000, 4, 1, 7), ("uniform", 250_000, 20, 1, 5), ("skin", 0, 0, 0, 15),
    ]:  # fmt: skip
        points = generated(kind, count, columns, groups) if count else data_set(folder, kind)
        theirs, slow = fastest(1, KMeans(k, n_init=10, random_state=0).fit, points)
        ours, fast = fastest(1, cluster, points, k)
        speeds.append(slow / fast)
        shape = f"{len(points):,} × {points.shape[1]}"
        line([kind, shape, k, f"{fast:.2f}", f"{speeds[-1]:.0f}×", f"{ours.sse / theirs.inertia_:.6f}"])
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.0f}×**", ""])


def scaling(folder: Path) -> None:
    """Ten times the rows, in 10 columns with K=10."""
    heading("Data", "Seconds at 1M", "Seconds at 10M", "Ratio", "Peak memory / matrix, itself included")
    for kind in ("apart", "overlapping", "uniform"):
        points = generated(kind, 10_000_000, 10, 10)
        small, big = (fastest(2, cluster, rows, 10)[1] for rows in (points[:1_000_000], points))
        tracemalloc.start()
        cluster(points, 10)
        peak = 1 + tracemalloc.get_traced_memory()[1] / points.nbytes
        tracemalloc.stop()
        line([kind, f"{small:.3f}", f"{big:.2f}", f"{big / small:.1f}", f"{peak:.2f}"])


def cores(folder: Path) -> None:
    """Two threads against one."""
    heading("Data", "Rows × columns", "K", "Seconds on one", "Two / one", "Same labels")
    named = [("s3", 15), ("page_blocks", 20), ("pendigits", 15), ("d15112", 25), ("letter", 26), ("shuttle", 10)]
    cases = [(name, data_set(folder, name), k) for name, k in named]
    cases += [("overlapping", generated("overlapping", count, 10, 10), 12) for count in (5_000, 100_000, 1_000_000)]
    speeds = []
    for name, points, k in cases:
        (one, slow), (two, fast) = (fastest(3, cluster, points, k, threads=threads) for threads in (1, 2))
        speeds.append(slow / fast)
        same = "yes" if np.array_equal(one.labels, two.labels) else "NO"
        line([name, f"{len(points):,} × {points.shape[1]}", k, f"{slow:.3f}", f"{speeds[-1]:.2f}×", same])
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.2f}×**", ""])


def stop(folder: Path) -> None:
    """The longest wait between two steps, and how long closing the task takes in mid-run."""
    heading("Rows × columns", "K", "Longest wait (s)", "Closing (s)")
    for count, columns, k in [(10_000_000, 10, 10), (1_000_000, 50, 100), (200_000, 20, 500), (20_000, 1_000, 50)]:
        task = run_method(generated("overlapping", count, columns, 20), k, "rime", RimeParams(), 0)
        times = [time.perf_counter()]
        for _ in task:
            times.append(time.perf_counter())
        task = run_method(generated("overlapping", count, columns, 20), k, "rime", RimeParams(), 0)
        for _ in times[::2]:
            next(task)
        longest = max(b - a for a, b in pairwise(times))
        line([f"{count:,} × {columns:,}", k, f"{longest:.3f}", f"{timed(task.close)[1]:.3f}"])


def ablation(folder: Path) -> None:
    """The default's mean gap on the race with one part taken out, on the same budget of work."""
    entries = records(folder / "race.csv")
    cases = [(data_set(folder, x["dataset"], x["scale"]), int(x["k"]), float(x["reference_sse"])) for x in entries]

    def gap(**settings: object) -> str:
        gaps = [cluster(points, k, seed=seed, **settings).sse / best - 1 for points, k, best in cases for seed in SEEDS]
        return f"{100 * np.mean(gaps):.3f}%"

    def gap_with(method: str, stand_in: object) -> str:
        with patch.object(KMeansMoves, method, stand_in):
            return gap()

    soft = KMeansMoves.soft
    heading("Variant", "Mean gap")
    line(["Everything", gap()])
    line(
        ["Restarts in place of soft rime", gap_with("soft", lambda self, particle, beta, seed: self.start(None, seed))]
    )
    line(["No hard rime", gap(puncture=0.0)])
    line(["β held at 1", gap_with("soft", lambda self, particle, beta, seed: soft(self, particle, 1.0, seed))])
    line(["β held at 0", gap_with("soft", lambda self, particle, beta, seed: soft(self, particle, 0.0, seed))])
    line(["Clones allowed, and no early end", gap_with("alike", lambda self, a, b: False)])
    line(["A population of 2", gap(population=2)])
    line(["No search: K-means++, best of 10", gap(method="kmeans++", restarts=10)])


def main() -> None:
    parts = {part.__name__: part for part in (race, optima, lloyd, large, scaling, cores, stop, ablation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds race.csv and certified.csv")
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    arguments = parser.parse_args()
    warm = generated("uniform", 30_000, 2, 1)
    cluster(warm, 3)
    KMeans(3).fit(warm)
    for name in arguments.parts or parts:
        print(f"\n## {name}: {parts[name].__doc__}")
        parts[name](arguments.folder)


if __name__ == "__main__":
    main()
