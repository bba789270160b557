"""The other methods against their peers, side by side in one run.

uv run benchmarks/methods.py DATA_FOLDER
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import data_set, fastest, generated, geometric_mean, heading, line, timed
from sklearn.mixture import GaussianMixture

from core import cluster
from core.engine.search.population import PopulationScorer


def mixtures(folder: Path, seeds: int = 20) -> None:
    """Mean log-likelihood per row over the seeds, on z-scores with full covariances."""
    heading("Data, K", "Ours", "GaussianMixture(n_init=10)", "Seeds no worse", "Speed / scikit-learn")
    speeds = []
    for name, k in [
        ("iris", 3), ("wine", 3), ("seeds", 3), ("wdbc", 4), ("pima", 5), ("liver", 4), ("heart", 3), ("glass", 6),
        ("yeast", 8), ("page_blocks", 5),
    ]:  # fmt: skip
        points = data_set(folder, name, "zscore")
        ours = [timed(cluster, points, k, "mixture", seed=seed) for seed in range(seeds)]
        theirs = [timed(GaussianMixture(k, n_init=10, random_state=seed).fit, points) for seed in range(seeds)]
        mine = np.array([-fit.objective / len(points) for fit, _ in ours])
        other = np.array([model.score(points) for model, _ in theirs])
        speeds.append(sum(seconds for _, seconds in theirs) / sum(seconds for _, seconds in ours))
        no_worse = f"{(mine >= other - 1e-6).sum()} of {seeds}"
        line([f"{name}, {k}", f"{mine.mean():.4f}", f"{other.mean():.4f}", no_worse, f"{speeds[-1]:.1f}×"])
    line(["**Mean**", "", "", "", f"**{geometric_mean(speeds):.1f}×**"])


def _distances(points: np.ndarray, candidate: np.ndarray) -> np.ndarray:
    return np.array([((points - centre) ** 2).sum(axis=1) for centre in candidate.reshape(-1, points.shape[1])])


def _numpy_evaluate(scorer: PopulationScorer, population: np.ndarray):
    errors, empties = np.empty(len(population)), np.empty(len(population), int)
    for i, candidate in enumerate(population):
        distances = _distances(scorer.rows.points, candidate)
        errors[i] = distances.min(axis=0).sum()
        empties[i] = (np.bincount(distances.argmin(axis=0), minlength=len(distances)) == 0).sum()
        yield scorer.waiting
    return errors, empties


def _numpy_step(scorer: PopulationScorer, population: np.ndarray):
    points, moved = scorer.rows.points, population.copy()
    for candidate in moved:
        labels = _distances(points, candidate).argmin(axis=0)
        for j in np.unique(labels):
            candidate.reshape(-1, points.shape[1])[j] = points[labels == j].mean(axis=0)
        yield scorer.waiting
    return moved


def published() -> None:
    """Whole runs on 10,000 × 8 with K=5 on one thread, against the same rules evaluated in plain numpy."""
    heading("Method", "Seconds", "Speed / numpy")
    points = generated("overlapping", 10_000, 8, 5)
    for method in ("rime-classic", "rime-2023", "ga"):
        _, fast = fastest(2, cluster, points, 5, method, threads=1)
        with (
            patch.object(PopulationScorer, "evaluate", _numpy_evaluate),
            patch.object(PopulationScorer, "kmeans_step", _numpy_step),
        ):
            _, slow = timed(cluster, points, 5, method, threads=1)
        line([method, f"{fast:.2f}", f"{slow / fast:.0f}×"])


if __name__ == "__main__":
    cluster(generated("uniform", 100, 2, 1), 2, "mixture")
    mixtures(Path(sys.argv[1]))
    published()
